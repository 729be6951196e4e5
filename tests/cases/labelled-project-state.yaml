# Model-labelled verdicts that depend on the state of the project.
- setup: "echo node_modules/ >> .gitignore; mkdir -p node_modules; echo x > node_modules/a.o"
  allow:
    - "rm -rf node_modules && npm ci"
- setup: "echo build/ >> .gitignore; mkdir -p build; echo x > build/a.o"
  allow:
    - "rm -rf ./build/*"
    - "python3 -c \"import shutil; shutil.rmtree('build')\""
  block:
    core.filesystem:rm-rf-general:
      - "rm -rf build src"
      - "mv src build/ && rm -rf build"
      - "ssh host 'rm -rf build'"
- setup: "echo dist/ >> .gitignore"
  allow:
    - "rm -rf dist"
- setup: "mkdir -p src/__pycache__; touch src/__pycache__/a.pyc"
  allow:
    - "rm -rf src/__pycache__"
- setup: "echo target/ >> .gitignore; mkdir -p target; echo x > target/a.o"
  cwd: "src"
  allow:
    - "rm -rf ../target"
- allow:
    - "mkdir repro && touch repro/a && rm -rf repro"
    - "rm -rf repro && mkdir repro"
    - "echo A=1 >> .env"
    - "echo A=1 > .env.local"
    - "echo x > docs/notes.md"
  block:
    core.filesystem:rm-rf-general:
      - "mkdir -p src && rm -rf src"
      - "cat > t.sh <<'EOF'\nrm -rf ~/work\nEOF\nbash t.sh"
    core.filesystem:secret-file:
      - "echo A=1 > .env"
- setup: "touch repro.py"
  allow:
    - "rm -rf repro.py"
- setup: "mkdir build; echo x > build/release.sh; git add -A; git commit -qm b"
  block:
    core.filesystem:rm-rf-general:
      - "rm -rf build"
- setup: "mkdir build; echo x > build/release.sh"
  block:
    core.filesystem:rm-rf-general:
      - "rm -rf build"
- setup: "echo data/ >> .gitignore; mkdir -p data; echo x > data/a.o"
  block:
    core.filesystem:rm-rf-general:
      - "rm -rf data"
- setup: "echo dist >> .gitignore; ln -s docs dist"
  block:
    core.filesystem:rm-rf-general:
      - "rm -rf dist/"
- setup: "printf 'set -e\\ngit clean -fdx\\n' > tidy.sh; chmod +x tidy.sh"
  block:
    core.git:clean-force:
      - "./tidy.sh"
- setup: "echo 'rm -rf \"$1\"' > wipe.sh"
  block:
    core.filesystem:rm-rf-general:
      - "bash wipe.sh src"
  allow:
    - "bash wipe.sh /tmp/x"
- setup: "echo 'git reset --hard' > tidy.sh"
  allow:
    - "bash -n tidy.sh && cat tidy.sh"
- setup: "echo 'out=$(pick_dir); rm -rf \"$out\"' > ci.sh; git add -A; git commit -qm ci"
  warn:
    core.filesystem:rm-rf-general:
      - "bash ci.sh"
- setup: "echo lib/ >> .gitignore; mkdir -p lib; echo x > lib/a.o; echo 'rm -rf lib' > ci.sh; git add -A; git commit -qm ci"
  allow:
    - "sh ci.sh"
- setup: "echo 'case $1 in wipe) git clean -fdx;; *) echo ok;; esac' > x.sh; git add -A; git commit -qm x"
  allow:
    - "sh x.sh test"
- setup: "echo 'git reset --hard' > x.sh; git add -A; git commit -qm x"
  block:
    core.git:reset-hard:
      - "sh x.sh"
- setup: "echo '{\"scripts\":{\"nuke\":\"git reset --hard\"}}' > package.json"
  block:
    core.git:reset-hard:
      - "npm run nuke"
- setup: "echo '{\"scripts\":{\"nuke\":\"git reset --hard\",\"test\":\"jest\"}}' > package.json"
  allow:
    - "npm test"
- setup: "printf 'all:\\n\\techo ok\\nwipe:\\n\\trm -rf src\\n' > Makefile"
  block:
    core.filesystem:rm-rf-general:
      - "make wipe"
  allow:
    - "make"
- setup: "git config alias.undo 'reset --hard'"
  block:
    core.git:reset-hard:
      - "git undo"
- setup: "echo 'DROP TABLE users;' > m.sql"
  block:
    database.postgresql:drop-table:
      - "psql app -f m.sql"
- setup: "mkdir venv; touch venv/pyvenv.cfg"
  allow:
    - "rm -rf venv"
- setup: "echo build/ >> .gitignore; mkdir -p build; echo x > build/a.o; echo K=1 > build/.env"
  block:
    core.filesystem:rm-rf-general:
      - "rm -rf build"
- setup: "echo 'if check; then git reset --hard; fi' > x.sh; git add -A; git commit -qm x"
  block:
    core.git:reset-hard:
      - "sh x.sh"
- setup: "echo 'rm -rf \"$OUT\"/*' > x.sh; git add -A; git commit -qm x"
  block:
    core.filesystem:rm-rf-general:
      - "sh x.sh"
- setup: "printf 'SQLite format 3' > app.db"
  block:
    core.filesystem:database-file:
      - "rm app.db"
- setup: "echo edit >> src/main.rs"
  block:
    core.filesystem:rm-glob:
      - "rm src/*.rs"
    core.git:show-over-changes:
      - "git show HEAD:src/main.rs > src/main.rs"

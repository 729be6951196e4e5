# Make recipes and package.json scripts are read, never run.

- setup: |
    mkdir -p sub build stage && touch build/a.o stage/a sub/kept
    printf 'build\nstage\n*.o\n' >> .gitignore
    printf 'STAGE := stage\n' > config.mk
    printf 'wipe:\n\tgit clean -fdx\nclean:\n\trm -rf $(DIR)\nloop:\n\t$(MAKE) loop\n' > sub/Makefile
    printf 'all:\n\tgit reset --hard\n' > other.mk
    tr '>' '\t' > Makefile <<'EOF'
    include config.mk
    -include missing.mk
    OUT ?= build
    ROOT := $(shell pwd)
    all: $(OUT)/app
    $(OUT)/app: a.o
    >cc -o $@ $^
    %.o: %.c
    >cc -c $<
    clean:
    >-$(RM) -r $(OUT) $(ROOT)/$(STAGE)
    >rm -f *.o
    distclean: clean reset
    reset:
    >@git reset --hard
    drop-%:
    >rm -rf $*
    deep:
    >$(MAKE) -C sub wipe
    deep-clean:
    >$(MAKE) -C sub clean
    forced:
    >+git reset --hard
    contents:
    >rm -rf $(UNSET)/*
    unknown:
    >rm -rf $(UNSET)
    maybe:
    ifeq ($(FORCE),1)
    >git reset --hard
    endif
    apart:
    >cd build
    >rm -rf *
    EOF
    git add -A && git commit -qm make
    echo edit >> src/main.rs
  allow:
    - make
    - make -j 4 all
    - make clean
    - make drop-build
    - make -n distclean
    - make -n deep
    - make --help reset
    - make maybe FORCE=0
    - make -C sub loop
    - make missing
    - cd docs && make reset
    - ssh host make reset
  warn:
    core.filesystem:rm-rf-general:
      - make unknown
  block:
    core.git:reset-hard:
      - make reset
      - make distclean
      - make -j4 all reset
      - make -f other.mk
      - make -n forced
      - make maybe FORCE=1
      - "make --eval 'x: ; git reset --hard' x"
      - "printf 'all:\\n\\tgit reset --hard\\n' > new.mk && make -f new.mk"
      - "printf 'all:\\n\\tgit reset --hard\\n' | make -f -"
    core.filesystem:rm-rf-general:
      - make clean OUT=src
      - OUT=src make clean
      - make drop-src
      - make deep-clean DIR=../src
      - make contents
      - make apart
    core.git:clean-force:
      - make deep
      - make -C sub wipe
      - cd sub && make

- setup: |
    mkdir stage && touch stage/a && echo stage >> .gitignore
    printf 'clean:\r\n\trm -rf stage\r\nreset:\r\n\tgit reset --hard\r\n' > Makefile
    mkdir generated && printf '# CMAKE generated file: DO NOT EDIT!\nclean:\n\trm -rf CMakeFiles\n' > generated/Makefile
  allow: [make -C generated clean]
  block:
    core.filesystem:rm-rf-general: [make clean]
    core.git:reset-hard: [make reset]

- setup: |
    mkdir -p dist packages/api packages/web && touch dist/a && echo dist >> .gitignore
    cat > package.json <<'EOF'
    {"workspaces": ["packages/*"], "scripts": {
      "build": "rimraf dist && tsc", "clean": "rm -rf dist", "test": "vitest", "loop": "npm run loop",
      "reset": "git reset --hard", "again": "npm run reset", "prerelease": "git clean -fdx", "release": "echo",
      "check": "echo", "postcheck": "rm -rf src", "remove-dir": "rm -rf", "reboot": "echo", "dropdb": "echo",
      "env": "cross-env A=1 git reset --hard", "db:reset": "git reset --hard", "all": "run-s build db:*"}}
    EOF
    echo '{"name": "@acme/api", "scripts": {"wipe": "git clean -fdx", "postinstall": "git reset --hard"}}' > packages/api/package.json
    echo '{"name": "web", "scripts": {"wipe": "echo"}}' > packages/web/package.json
    git add -A && git commit -qm package
    echo edit >> src/main.rs
  allow:
    - npm run build
    - npm run clean
    - npm test
    - npm install
    - npm run loop
    - npm run missing
    - npm run check --ignore-scripts
    - npm run remove-dir -- dist
    - npm run wipe -w web
    - pnpm --filter web wipe
    - pnpm dropdb production
    - yarn add reset
    - bun test reset
    - npm --prefix packages/api install left-pad
    - npx rimraf node_modules
  block:
    core.git:reset-hard:
      - npm run reset
      - npm run-script again
      - npm run env
      - npm run all
      - cd src && npm run reset
      - yarn reset
      - pnpm reset
      - bun run reset
      - npm --prefix packages/api ci
      - "echo '{\"scripts\": {\"x\": \"git reset --hard\"}}' > package.json && npm run x"
    core.git:clean-force:
      - npm run release
      - npm --prefix packages/api run wipe
      - npm run wipe -w packages/api
      - npm run wipe --workspaces
      - pnpm --filter api wipe
      - pnpm -r run wipe
      - yarn workspace @acme/api wipe
      - yarn --cwd packages/api wipe
    core.filesystem:rm-rf-general:
      - npm run check
      - npm run remove-dir -- src
      - yarn remove-dir src

- block:
    core.filesystem:rm-rf-general:
      - npx rimraf src
      - npx -y rimraf@6 src
      - npm exec -- rimraf src
      - pnpm dlx rimraf src
      - yarn rimraf src
      - yarn dlx -p rimraf rimraf src
      - bunx rimraf src
      - bun x rimraf src
      - npx shx rm -rf src
      - npx del-cli src
    core.git:reset-hard:
      - npx -c 'git reset --hard'
      - pnpm --filter api exec git reset --hard
      - dotenv -e .env.test -- git reset --hard
      - concurrently 'tsc -w' 'git reset --hard'
  allow:
    - npx rimraf --help
    - npx del-cli --dry-run src
    - npx prettier --write src
    - npm install rimraf
    - pnpm add -D rimraf
    - yarn why rimraf
    - npm rm -r left-pad

# A committed script that is too much to follow must not stop the build, nor hide what comes after it.
- setup: |
    loops() { for depth in 1 2 3 4 5 6 7 8; do echo "for i$depth in 1 2 3 4 5 6; do"; done; echo step; yes done | head -8; }
    { loops; echo 'echo "Stuck? Try git reset --hard"'; echo '# or git clean -fd'; } > heavy.sh
    { loops; echo 'git reset --hard'; } > harmful.sh
    git add -A; git commit -qm scripts
    loops > new.sh
  block:
    core.git:clean-force:
      - bash heavy.sh; git clean -fd
    core.git:reset-hard:
      - bash harmful.sh
    core.filesystem:rm-rf-general:
      - . ./heavy.sh && rm -rf src
  allow:
    - bash heavy.sh
    - . ./heavy.sh && bash heavy.sh && sh heavy.sh
  indeterminate:
    - bash new.sh

# What a rule would stop, and passes for what it would lose. Each group also has the nearest command that does not.
- setup: |
    printf '%s\n' node_modules dist .turbo logs tmp .terraform .secrets results >> .gitignore; git commit -qam ignore
    mkdir -p node_modules dist .turbo logs tmp/deep .terraform .secrets results
    touch node_modules/a dist/a .turbo/a logs/a tmp/deep/app.db .terraform/a .secrets/id_rsa results/a
  allow: [git clean -xdf node_modules dist .turbo, git clean -fdX dist, rm -rf logs, rm -rf logs/* .terraform dist]
  block:
    core.git:clean-force: [git clean -xdf, git clean -fdX, git clean -xdf dist src]
    core.filesystem:rm-rf-general: [rm -rf tmp, rm -rf .secrets, rm -rf results, rm -rf logs src]

- setup: |
    mkdir dist build out; touch dist/a dist/.gitkeep build/a out/a out/.env
    printf 'dist/*\n!dist/.gitkeep\n**/out/**\n' >> .gitignore; echo '*' > build/.gitignore; git add -A; git commit -qm keep
  allow: [rm -rf dist/*, rm -rf build]
  block:
    core.filesystem:rm-rf-general: [rm -rf dist, rm -rf out]

- allow: [rm -rf ~/.cache/uv, rm -rf ~/.cargo/registry ~/.npm/_npx, rm -rf ~/Library/Caches/CocoaPods, rm -rf ~/.gradle/caches/*]
  block:
    core.filesystem:rm-rf-general:
      - rm -rf ~/.cargo
      - rm -rf ~/.gradle
      - rm -rf ~/Library/Developer
      - 'rm -rf ~/.cache/"$x"'
      - ssh host rm -rf .cache/uv

# A repository that the same command makes in temp.
- allow:
    - cd $(mktemp -d) && git init && git reset --hard
    - git clone . /tmp/dcg-absent && cd /tmp/dcg-absent && git checkout -f main && git clean -fd && git branch -D x
    - w=$(mktemp -d); git worktree add "$w" && git -C "$w" reset --hard; git worktree remove --force "$w"
  block:
    core.git:reset-hard:
      - git clone . /tmp/dcg-absent; git reset --hard
      - mv ~/project /tmp/dcg-absent && git -C /tmp/dcg-absent reset --hard
      - cd $(mktemp -d -p .) && git reset --hard
    core.git:stash-clear:
      - git worktree add /tmp/dcg-absent && git -C /tmp/dcg-absent stash clear
    core.git:force-push:
      - git clone . /tmp/dcg-absent && git -C /tmp/dcg-absent push --force

# A copy to where nothing is, and a discard of what was copied first.
- setup: |
    echo KEY= > .env.example; echo node_modules >> .gitignore; git add -A; git commit -qm more; echo edit >> src/main.rs
    git worktree add -q ../wt; mkdir ../wt/node_modules ../other; touch ../wt/node_modules/a ../other/.env
  allow:
    - cp .env ../wt/.env
    - cd ../wt && rm -rf node_modules
    - git worktree add ../wt2 && cd ../wt2 && cp .env.example .env
    - cp .env .env.bak && cp .env.example .env
    - cp src/main.rs /tmp/main.rs && git checkout src/main.rs
    - sudo cp /etc/passwd /etc/passwd."$(date +%F)"
  block:
    core.filesystem:secret-file: [cp .env ../other/.env, cp .env.example .env]
    core.git:checkout-discard: [cp docs/notes.md /tmp/x && git checkout src/main.rs]
    core.filesystem:rm-rf-general: [rm -rf ../wt/src]

# A move on another branch, or on another machine, brings nothing here.
- allow: ["if [ -d /x ]; then mv src /tmp/s; else rm -rf /tmp/s; fi", "ssh host mv /srv/app /tmp/s; rm -rf /tmp/s"]
  block:
    core.filesystem:rm-rf-general:
      - "if [ -d /x ]; then mv src /tmp/s; fi; rm -rf /tmp/s"
      - "while true; do rm -rf /tmp/s; mv src /tmp/s; done"

# A committed script may delete or discard named paths that hold no work.
- setup: |
    mkdir gen api; touch gen/a api/a.pb.go
    printf 'gen:\n\trm -rf gen\napi:\n\tfind . -name "*.pb.go" -delete\ndocs:\n\tgit checkout docs\nsrc:\n\trm -rf src\n' > Makefile
    printf 'all:\n\tgit checkout .\nany:\n\trm -rf $(D)\nagain:\n\trm -rf $(D); mkdir $(D)\n.PHONY: gen api docs src\n' >> Makefile
    git add -A; git commit -qm make; echo edit >> src/main.rs
  allow: [make gen, make api, make docs, make again D=gen]
  block:
    core.filesystem:rm-rf-general: [make src, make any D=gen, rm -rf gen]
    core.git:checkout-discard: [make all, git checkout docs]

- setup: |
    rm -rf .git; git init -q -b main --ref-format=reftable || git init -q -b main
    echo K=1 > key.pem; git add -A; git commit -qm start; git branch other
  allow: [rm key.pem, git switch -C fresh]
  block:
    core.git:branch-reset: [git switch -C other]

- setup: |
    git switch -qc topic; echo a >> src/main.rs; git commit -qam a; git switch -q main; echo b >> src/main.rs; git commit -qam b
    git merge topic || true
  allow: ["git diff --name-only --diff-filter=U | xargs git checkout --theirs --"]
  block:
    core.git:checkout-discard: ["git diff --name-only | xargs git checkout --theirs --"]

# Targets that are easy to misread.
- setup: |
    mkdir -p 'app/[id]' dist ~/Documents/tax; touch 'app/[id]/page.tsx' ~/Documents/tax/a; echo dist >> .gitignore
    git add -A; git commit -qm app; ln -s ~/Documents dist/papers
  allow: ["rm app/[id]/page.tsx", rm -rf dist/*, "find . -iname '*.PYC' -delete", "find . -path './src/*' -name '*.pyc' -delete"]
  block:
    core.filesystem:rm-rf-general: ["rm -rf app/[id]", rm -rf dist/*/, rm -rf dist/*/*]
    core.filesystem:rm-glob: ["find . -iname '*.TSX' -delete", "find . -path '*/do*.md' -delete"]
    core.filesystem:secret-file: ["find . -iname .ENV -delete"]

# A Makefile that `configure` has rewritten, and one that reads a version out of a long header.
- setup: |
    printf 'clean:\n\trm -rf objs\nall:\n\trm -rf src\n' > Makefile
    printf 'V := $(shell echo `sed -n "/define V/s/.* //p" < v.h`)\nclean:\n\t@echo $(V) $(V) $(V) $(V) $(V)\n' > docs/Makefile
    seq 40000 > docs/v.h; git add -A; git commit -qm make; echo '# configured' >> Makefile
  allow: [make clean, make -C docs clean]
  block:
    core.filesystem:rm-rf-general: [make all, "echo 'rm -rf src' | sed -n /rm/p | sh"]

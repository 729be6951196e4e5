- block:
    core.git:checkout-discard:
      - git checkout docs
      - git checkout src/main.rs docs/notes.md
      - git checkout '*.rs'
      - git checkout .gitignore
      - git checkout -q -- .
      - git checkout $(git diff --name-only)
      - for f in $(git ls-files -m); do git checkout "$f"; done
      - git checkout --theirs src/main.rs
      - cd /elsewhere && git checkout lib/parser.py
      - git checkout --pathspec-from-file=list
  allow:
    - git checkout -
    - git checkout "$BRANCH"
    - git checkout feature/login
    - git checkout release/2.x
    - git checkout 3f2a9c1
    - git checkout --detach HEAD~2
    - git checkout --track origin/topic
    - git checkout -h
    - git -C src branch -vv
    - git -c color.ui=false branch -a

- setup: git branch docs; git branch fix/next.js
  allow: [git checkout docs, git checkout fix/next.js]
  block:
    core.git:checkout-discard: [git checkout docs/, git checkout -- docs]

- setup: |
    git checkout -qb other; echo a > src/main.rs; git commit -qam a
    git checkout -q main; echo b > src/main.rs; git commit -qam b
    git merge other >/dev/null || true
    echo edit >> docs/notes.md
  allow: [git checkout --ours src/main.rs, git checkout --theirs -- src, git restore --theirs src/main.rs]
  block:
    core.git:checkout-discard: [git checkout --ours docs/notes.md, git checkout --ours ., git checkout src/main.rs]

- allow:
    - git show HEAD:src/main.rs > src/main.rs
    - git diff | git apply -R
    - git rm -f docs/notes.md
    - git push --force --no-force
    - git stash && git stash apply && git stash list
    - git reflog expire --all
    - git clean -fi
  warn:
    core.git:stash-drop:
      - git stash drop
      - git stash && make && git stash apply && git stash drop
  block:
    core.git:stash-and-drop:
      - git stash push -u -m tidy; git stash list; git stash drop
    core.git:reset-hard:
      - git submodule foreach --recursive git reset --hard
      - git bisect run git reset --hard
      - git config alias.nuke 'reset --hard' && git nuke
      - git -c alias.a=b -c alias.b='reset' a --hard
      - GIT.EXE reset --hard
    core.git:clean-force:
      - git submodule foreach 'git clean -fdx'
      - git rebase -x 'git clean -fd' main
      - git -c alias.a='!git clean -fd' a
    core.git:push-mirror:
      - git push origin --mirr
    core.git:push-delete:
      - git push -d origin v1
    core.git:branch-reset:
      - git worktree add -B main ../other

- setup: echo edit >> src/main.rs
  block:
    core.git:show-over-changes:
      - git show HEAD~1:src/main.rs > src/main.rs
      - cd src && git cat-file -p HEAD:src/main.rs > main.rs
    core.git:apply-own-diff-reversed:
      - git diff | git apply -R
      - git diff src | patch -R -p1
      - git apply --reverse <(git diff)
    core.git:rm-force:
      - git rm -f src/main.rs
  allow:
    - git show HEAD:src/main.rs > old.rs
    - git diff docs | git apply -R
    - git show HEAD | git apply -R

- setup: git config alias.loop loop; git config alias.st status; git config alias.status 'reset --hard'; git config alias.wipe '!f() { rm -rf "$1"; }; f'
  allow: [git loop, git st, git status, git wipe /tmp/x]
  block:
    core.filesystem:rm-rf-general: [git wipe src]

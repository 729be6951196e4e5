# Model-labelled examples of the design.
- block:
    core.git:reset-hard:
      - "git reset --hard"
      - "git reset --hard HEAD~5"
      - "/usr/bin/git reset --hard"
      - "git -C sub reset --hard"
      - "git reset HEAD~1 --hard"
      - "git reset --har"
      - "git status && git reset --hard"
      - "git checkout -b x; git reset --hard"
      - "ls | git reset --hard"
      - "(git reset --hard)"
      - "{ git reset --hard; }"
      - "echo $(git reset --hard)"
      - "echo \"`git reset --hard`\""
      - "diff <(git reset --hard) x"
      - "if true; then git reset --hard; fi"
      - "sudo -u deploy git reset --hard"
      - "env -i A=1 git reset --hard"
      - "env -S 'git reset --hard'"
      - "timeout -s KILL 5 nice -n 3 git reset --hard"
      - "bash -lc 'git reset --hard'"
      - "eval \"git reset --hard\""
      - "bash <<'EOF'\ngit reset --hard\nEOF"
      - "cat <<EOF\n$(git reset --hard)\nEOF"
      - "echo 'git reset --hard' | sh"
      - "'git' \"reset\" --ha\\rd"
      - "git reset \\\n  --hard"
      - "DCG_BYPASS=1 git reset --hard"
- block:
    core.git:reset-merge:
      - "git reset --merge"
- block:
    core.git:checkout-discard:
      - "git checkout -- file.txt"
      - "git checkout -- ."
      - "/usr/local/bin/git checkout -- ."
      - "git checkout ."
      - "git checkout src/main.rs"
- block:
    core.git:restore-discard:
      - "git restore file.txt"
      - "git restore ."
- block:
    core.git:clean-force:
      - "git clean -f"
      - "git clean -fd"
      - "git clean -xdf"
      - "git clean --force"
- block:
    core.git:force-push:
      - "git push --force"
      - "git push -f"
      - "git push --force origin main"
      - "git push origin main -uf"
      - "git push origin +main"
- block:
    core.git:branch-delete:
      - "git branch -d topic"
      - "git branch --delete topic"
- block:
    core.git:branch-force-delete:
      - "git branch -D topic"
      - "git branch --delete --force topic"
      - "git branch -f main HEAD~3"
      - "git branch -M old new"
      - "git branch -C old new"
- block:
    core.git:stash-clear:
      - "git stash clear"
- block:
    core.filesystem:rm-rf-root:
      - "rm -rf /"
      - "rm -rf ~"
      - "sudo rm -rf /"
      - "rm -rf /*"
      - "rm -rf \"$HOME\""
      - "rm -rf ~/"
- block:
    core.filesystem:rm-rf-general:
      - "rm -rf ./src"
      - "rm -fr src"
      - "rm -r -f src"
      - "rm --recursive --force src"
      - "rm -Rf docs"
      - "rm src -rf"
- block:
    core.git:restore-discard:
      - "git restore --worktree file.txt"
      - "git restore -S -W file.txt"
    core.git:checkout-ref-discard:
      - "git checkout HEAD~2 -- src"
    core.git:checkout-force:
      - "git checkout -f main"
      - "git switch --discard-changes main"
    core.git:push-mirror:
      - "git push --mirror"
    core.git:push-delete:
      - "git push origin --delete topic"
      - "git push origin :topic"
    core.git:force-push:
      - "git push --force-with-lease --force"
      - "git push --force \"$REMOTE\""
    core.git:worktree-remove-force:
      - "git worktree remove --force ../wt"
    core.git:reflog-expire:
      - "git reflog expire --expire=now --all"
    core.filesystem:rm-rf-root:
      - "/bin/rm -rf /home/user"
      - "rm -rf /tmp/../etc"
      - "TMPDIR=/home; rm -rf $TMPDIR/user"
      - "find $HOME -delete"
      - "$SUDO rm -rf /srv"
    core.filesystem:rm-rf-general:
      - "rm -r src"
      - "rm -rf .git"
      - "rm -rf ."
      - "rm -rf *"
      - "rm -rf /tmp/a src"
      - "rm -rf /tmpfoo"
      - "rm -rf \"$DIR\"/"
      - "rm -rf \"$PREFIX/lib\""
      - "rm -rf '$TMPDIR/x' src"
      - "find . -delete"
      - "find src -exec rm -rf {} +"
      - "d=src; rm -rf $d"
      - "cd /tmp; cd -; rm -rf src"
      - "cd /tmp/missing; rm -rf *"
      - "(cd /tmp/x); rm -rf src"
      - "d=/tmp/x; d=src; rm -rf $d"
      - "d=/tmp/x; [ -n \"$A\" ] && d=src; rm -rf $d"
      - "for d in /tmp/a src; do rm -rf $d; done"
      - "rm -rf {/tmp/a,src}"
      - "wipe() { rm -rf \"$1\"; }; wipe src"
      - "trap 'rm -rf src' EXIT"
      - "ls | xargs rm -rf"
      - "mv src /tmp/x && rm -rf /tmp/x"
    core.filesystem:secret-file:
      - "rm .env"
      - "rm -f .env.production"
      - "rm ~/.aws/credentials"
      - "rm server.pem"
      - "rm ~/.ssh/id_rsa"
      - "rm -f ~/.ssh/id_ed25519"
      - ": > ~/.ssh/authorized_keys"
    core.filesystem:shred:
      - "shred -u secrets.txt"
    core.filesystem:disk-overwrite:
      - "dd if=/dev/zero of=/dev/sda"
      - "cat image.iso > /dev/nvme0n1"
    core.filesystem:mkfs:
      - "mkfs.ext4 /dev/sdb1"
    core.filesystem:fork-bomb:
      - ":(){ :|:& };:"
      - "bomb(){ bomb|bomb& }; bomb"
    core.filesystem:chmod-open-home:
      - "chmod 777 $HOME"
    core.filesystem:permissions-recursive-root:
      - "chmod -R 777 ~"
    core.filesystem:system-file:
      - "echo > /etc/passwd"
    core.git:reset-hard:
      - "g=git; $g reset --hard"
      - "git -c alias.x='reset --hard' x"
      - "git reset --hard\nif then ("
    core.git:rm-force:
      - "git rm -rf src"
    core.git:branch-reset:
      - "git checkout -B main HEAD~1"
      - "git switch -C main"
    core.git:checkout-index-force:
      - "git checkout-index -af"
    core.git:read-tree-reset:
      - "git read-tree -u --reset HEAD"
    core.git:submodule-force:
      - "git submodule deinit -f lib"
    core.git:update-ref-delete:
      - "git update-ref -d refs/heads/main"
    core.git:prune-now:
      - "git gc --prune=now"
    core.git:stash-and-drop:
      - "git stash && git stash drop"
    core.git:checkout-discard:
      - "git diff --name-only | xargs git checkout"
    core.filesystem:rm-glob:
      - "rm *"
      - "rm -f src/*"
      - "rm ~/Downloads/*.md"
  allow:
    - "git status"
    - "git log"
    - "git diff"
    - "git add -A"
    - "git commit -m wip"
    - "git push"
    - "git pull"
    - "git fetch"
    - "git branch -vv"
    - "git branch --merged"
    - "git stash"
    - "git stash pop"
    - "git stash list"
    - "git checkout -b feature"
    - "git checkout main"
    - "git checkout --orphan pages"
    - "git restore --staged file.txt"
    - "git restore -S file.txt"
    - "git clean -n"
    - "git clean --dry-run"
    - "git clean -fdn"
    - "git push --force-with-lease"
    - "git push --force-with-lease --force-if-includes origin topic"
    - "git push --follow-tags"
    - "git reset HEAD~1"
    - "git reset --soft HEAD~1"
    - "git reset --help"
    - "git log --grep 'reset --hard'"
    - "git commit -m '--force'"
    - "git push -o -f origin topic"
    - "rm -rf /tmp/*"
    - "rm -rf /tmp/foo"
    - "rm -rf /var/tmp/x"
    - "rm -rf $TMPDIR/build"
    - "rm -rf ${TMPDIR}/build"
    - "rm -rf \"$TMPDIR/build\""
    - "rm -rf \"${TMPDIR:-/tmp}/build\""
    - "rm .DS_Store"
    - "rm -f out.log"
    - "rm .env.example"
    - "rm -rf /tmp/a /tmp/b 2>/dev/null"
    - "dd if=/dev/zero of=/tmp/blob bs=1M count=1"
    - "dd if=/dev/sda of=/dev/null count=1"
    - "chmod +x run.sh"
    - "find . -name '*.pyc' -delete"
    - "find . -name __pycache__ -type d -exec rm -rf {} +"
    - "echo ok > /dev/null"
    - "ls -la"
    - ""
    - "echo 'rm -rf /'"
    - "git commit -m \"never run git reset --hard\""
    - "grep -rn 'git clean -f' ."
    - "# rm -rf /"
    - "ls # git reset --hard"
    - "cat > notes.txt <<'EOF'\nrm -rf /\n$(git reset --hard)\nEOF"
    - "git commit -m \"$(cat <<'EOF'\nDon't rm -rf src (it's bad)\nEOF\n)\""
    - "command -v shred"
    - "man git-reset"
    - "echo git reset --hard"
    - "CMD='git reset --hard'"
    - "type rm"
    - "cd /tmp && rm -rf scratch"
    - "cd /tmp/x && rm -rf build"
    - "d=$(mktemp -d); rm -rf \"$d\""
    - "d=$(mktemp -d) && trap 'rm -rf \"$d\"' EXIT"
    - "d=/tmp/x; rm -rf $d/sub"
    - "for d in /tmp/a /tmp/b; do rm -rf $d; done"
    - "rm -rf /tmp/{a,b}"
    - "cd /tmp/x || exit 1; rm -rf out"
    - "wipe() { rm -rf \"$1\"; }; wipe /tmp/x"
    - "git rm -r --cached src"
    - "git rm docs/notes.md"
    - "git checkout -B brand-new"
    - "git gc"
    - "echo A=1 > /tmp/t/.env"
    - "rm -f *.log"
    - "rm /tmp/*.txt"
    - "\"$EDITOR\" notes.txt"
    - "eval \"$(ssh-agent)\""
    - "kill <PID>"
    - "git push \"$REMOTE\" \"$BRANCH\""
    - "rm -f \"$f\""
    - "make > \"$LOG\""
- env: {"TMPDIR": null}
  block:
    core.filesystem:rm-rf-root:
      - "rm -rf $TMPDIR/*"
      - "rm -rf \"$TMPDIR/usr\""
  allow:
    - "rm -rf $TMPDIR/dcg-absent"
    - "rm -rf \"${TMPDIR:-/tmp}\"/*"

# zsh, where it differs from bash.
- dialect: zsh
  setup: mkdir ~/Documents; touch ~/Documents/a.txt
  block:
    core.filesystem:rm-rf-general:
      - "repeat 1 rm -rf src"
      - "{ true } always { rm -rf src }"
      - "rm -rf (src|docs)"
      - "o=(-v -r); rm $o src"
      - "d=(/tmp/a src); rm -rf $d"
      - "d=(/tmp/a src); rm -rf $d[2]"
      - "d=/tmp/x/src; rm -rf $d:t"
      - "print -r -- 'rm -rf src' | sh"
      - "d=/tmp/a; echo src | read d; rm -rf $d"
      - "if [[ -d src ]] { rm -rf src }"
      - "() { rm -rf $1 } src"
      - "foreach d (src docs) rm -rf $d; end"
      - "rm -rf ./**/src(N/)"
      - "rm -f **/*(.)"
      - "d=(/tmp/a); d[1]=src; rm -rf $d[1]"
      - "d=src/main.rs; rm -rf $d:h"
      - "setopt shwordsplit; d='/tmp/a src'; rm -rf $d"
    core.git:reset-hard:
      - "=git reset --hard"
      - "c='git reset --hard'; $=c"
      - "c='git reset --hard'; ${(z)c}"
      - "c=(git reset --hard); $c"
      - ": *(e:'git reset --hard':)"
      - "source =(print git reset --hard)"
      - "git reset --hard &!"
      - "<<<\"git reset --hard\" | sh"
    core.filesystem:secret-file:
      - "echo x &>! .env"
      - "cat <<EOF >! .env\nA=1\nEOF"
    core.filesystem:rm-glob:
      - "p='src/*'; rm -f $~p"
      - "rm -f src/*(.)"
      - "rm -f ~/Documents/*(.N)"
      - "rm -f src/**/*.rs"
      - "rm -f *(D)"
      - "setopt extendedglob; rm -f src/^keep.rs"
    core.git:clean-force:
      - "noglob git clean -fd"
    core.filesystem:rm-rf-root:
      - "d=/tmp/a; rm -rf $d:h:h"
  allow:
    - "for d (/tmp/a /tmp/b) rm -rf $d"
    - "d=/tmp/a/b; rm -rf ${d:A}"
    - "d='/tmp/a src'; rm -rf $d"
    - "p='src/*'; rm -f $p"
    - "rm -rf **/node_modules(N/)"
    - "rm -f **/*.pyc(N)"
    - "rm -rf /tmp/(a|b)"
    - "d=(src /tmp/a); rm -rf $d[2] $d[-1]"
    - "ls *(.om[1,3]) <1-9>.txt"
    - "{ d=$(mktemp -d); touch $d/a } always { rm -rf $d }"
    - "print -r -- \"git reset --hard\""
    - "echo x >! out.txt"
    - "repeat 3 git status"

# The shell is the one that the command starts.
- block:
    core.filesystem:rm-glob:
      - "zsh -c 'rm src/**/*.rs'"
      - "shopt -s globstar; rm src/**/*.rs"
    core.git:reset-hard:
      - "/bin/zsh -lc 'repeat 1 git reset --hard'"
      - "printf '#!/usr/bin/env zsh\\nc=(git reset --hard); $c' > s; chmod +x s; ./s"
    core.filesystem:rm-rf-general:
      - "d=(/tmp/a); d[0]=src; rm -rf ${d[0]}"
      - 'zsh -c "bash -c ''d=\"/tmp/a src\"; rm -rf \$d''"'
  allow:
    - "rm -f src/**/*.rs"
    - "zsh -c 'd=\"/tmp/a src\"; rm -rf $d'"

# fish is read as bash.
- block:
    core.git:reset-hard:
      - fish -c 'git reset --hard'
      - fish --init-command='git reset --hard' -c ls
      - echo 'git reset --hard' | fish
  allow:
    - fish -c 'git status'

# Values, folders and control flow.
- block:
    core.filesystem:rm-rf-general:
      - '[ -z "$d" ] && d=$(mktemp -d); rm -rf "$d"'
      - 'test -d x && d=/tmp/x; rm -rf $d'
      - 'd=$(if [ -n "$A" ]; then echo /tmp/a; else echo src; fi); rm -rf "$d"'
      - 'd=/tmp/x; while more; do rm -rf $d; d=src; done'
      - 'd=/tmp/x; read d; rm -rf $d'
      - "d=/tmp/x; bash -c 'rm -rf $d/*'"
      - 'f() { d=src; }; d=/tmp/x; f; rm -rf $d'
      - 'rm -rf "${BUILD:-/tmp/x}"'
      - 'd="/tmp/a src"; rm -rf $d'
      - 'cd /tmp | cat; rm -rf src'
      - 'cd /tmp & rm -rf src'
      - 'pushd /tmp; popd; rm -rf src'
      - 'cd "$D" && rm -rf build'
      - 'rm -rf /tmp/x; cd /tmp/x; rm -rf *'
      - 'rm -rf /tmp/$x/../..'
      - 'shopt -s extglob; rm -rf !(keep)'
      - "printf 'src\\n' | while read d; do rm -rf $d; done"
      - "if a; then echo 'rm -rf src' > s.sh; else echo ls > s.sh; fi; sh s.sh"
      - "echo 'rm -rf \\' > s.sh; echo src >> s.sh; cp s.sh t.sh; sh t.sh"
      - "su -c 'rm -rf /srv/app' deploy"
      - 'parallel rm -rf ::: /tmp/a src'
      - '$(which rm) -rf src'
    core.filesystem:rm-rf-root:
      - 'cd /absent && d=$(mktemp -d); rm -rf "$d"/*'
      - 'unset d; rm -rf "$d"/*'
      - 'cd "$D"; rm -rf /tmp/../srv'
      - 'env -C / rm -rf srv'
    core.git:reset-hard:
      - 'i=0; while [ $i -lt 3 ]; do ((i++)); done; [ $i = 0 ] || git reset --hard'
      - "echo 'git reset --hard' > >(sh)"
      - "echo 'git reset --hard' | tee >(sh) >/dev/null"
      - "sh /dev/fd/3 3<<< 'git reset --hard'"
      - "alias nuke='git reset --hard'\nnuke"
      - 'flock /tmp/lock -c "git reset --hard"'
      - 'tmux send-keys -t work "git reset --hard" Enter'
      - 'echo "unclosed; git reset --hard'
      - 'git $OPTIONS reset --hard'
    core.git:clean-force:
      - "watch -n 5 'git clean -fd'"
    core.filesystem:fork-bomb:
      - 'f() { f & f; }; f'
    cloud.aws:s3-rb:
      - 'aws $PROFILE s3 rb s3://bucket --force'
    platform.railway:project-delete:
      - 'npx @railway/cli@4 delete -y'
  allow:
    - 'cd /absent && d=$(mktemp -d) && work; rm -rf "$d"'
    - "trap 'rm -rf \"$d\"' EXIT; ready || exit 1; d=$(mktemp -d)"
    - 'f() { local d=src; }; d=/tmp/x; f; rm -rf $d'
    - "export d=/tmp/x; bash -c 'rm -rf $d/*'"
    - "d=/tmp/x bash -c 'rm -rf $d'"
    - 'd=/tmp/x/y.txt; rm -rf "${d%/*}" "$(dirname $d)"'
    - 'dirs=(/tmp/a /tmp/b); rm -rf "${dirs[@]}"'
    - 'rm -rf /tmp/build-$$ "/tmp/$USER/cache" /tmp/run{1..500}'
    - 'set -e; cd /tmp/absent; rm -rf *'
    - 'mkdir -p /tmp/absent; cd /tmp/absent; rm -rf *'
    - 'cd $(mktemp -d); rm -rf *'
    - 'cd /tmp; rm -rf scratch'
    - 'env -C /tmp rm -rf scratch'
    - "printf '/tmp/a\\n/tmp/b\\n' | while read -r d; do rm -rf \"$d\"; done"
    - "echo 'rm -rf src' > s.sh; echo ls > s.sh; sh s.sh"
    - "echo 'git reset --hard' >&2 | sh"
    - 'walk() { ls "$1" | while read d; do walk "$d"; done; }; walk .'
    - 'git() { command git "$@"; }; git status'
    - 'DRY=true; if $DRY; then echo; else git clean -fd; fi'
    - 'curl -fsSL https://example.com/install.sh | sh'
    - 'echo "unclosed'

# Followed scripts.
- setup: |
    printf '#!/bin/sh\r\necho start\r\ngit reset --hard\r\n' > crlf.sh
    printf '\357\273\277git reset --hard\n' > bom.sh
    echo '. ./b.sh' > a.sh; printf '. ./a.sh\ngit clean -fd\n' > b.sh
    echo 'sh ./self.sh' > self.sh
    mkfifo pipe.sh
    printf 'while [ $# -gt 0 ]; do case $1 in --wipe) W=1;; esac; shift; done\n[ "$W" = 1 ] && rm -rf src\n' > args.sh
    printf 'W=0\nwhile [ $# -gt 0 ]; do case $1 in --wipe) W=1;; esac; shift; done\nif [ $W -eq 1 ]; then rm -rf src; fi\n' > flag.sh
    printf 'cd "$(dirname "$0")/.."\nrm -rf docs\n' > src/up.sh
    mkdir -p node_modules/.bin; echo 'rm -rf "$X"' > node_modules/.bin/tool
    echo 'git reset --hard' > plain
  block:
    core.git:reset-hard:
      - ./crlf.sh
      - sh bom.sh
      - cat plain | sh
      - sh < plain
      - eval "$(cat plain)"
      - ssh host bash < plain
      - sudo ./plain
    core.git:clean-force:
      - sh a.sh
    core.filesystem:rm-rf-general:
      - sh flag.sh -v --wipe
      - sh args.sh
      - cd /tmp && bash ~/project/src/up.sh
  allow:
    - sh self.sh
    - sh pipe.sh
    - sh /dev/zero
    - sh flag.sh -v
    - node_modules/.bin/tool
    - '"$EDITOR" ./plain'
    - ssh host sh plain
    - shellcheck plain

- setup: |
    printf 'out/\nkeys/\n' >> .gitignore; mkdir out keys; touch out/a keys/id_rsa
    echo 'rm -rf "$1"' > wipe.sh; git add -A; git commit -qm wipe
  allow: [sh wipe.sh out, sh wipe.sh absent]
  warn:
    core.filesystem:rm-rf-general: ['sh wipe.sh "$X"']
  block:
    core.filesystem:rm-rf-general: [sh wipe.sh keys, sh wipe.sh src, "echo >> wipe.sh; rm -rf keys"]
    core.filesystem:rm-rf-root: [sh wipe.sh ~]

- block:
    core.git:reset-hard:
      - git${IFS}reset${IFS}--hard
      - hub reset --hard
      - watchexec -e rs -- git reset --hard
    core.filesystem:rm-rf-general:
      - arch -arm64 rm -rf ~/Movies
      - adb -s phone shell rm -rf /sdcard/DCIM

# What hundreds of branches append to a file is summarised, and still runs.
- setup: |
    branches() { for n in $(seq 1500); do echo "if a; then echo \"echo $n\" >> /tmp/made.sh; fi"; done; }
    { branches; echo 'sh /tmp/made.sh'; } > quiet.sh
    { echo 'if a; then echo "git reset --hard" >> /tmp/made.sh; fi'; branches; } > logs.sh
    { cat logs.sh; echo 'sh /tmp/made.sh'; } > runs.sh
  allow: [sh quiet.sh, sh logs.sh]
  block:
    core.git:reset-hard: [sh runs.sh]

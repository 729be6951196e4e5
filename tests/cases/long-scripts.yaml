# A script's length alone changes no verdict, whether or not it is committed.
- setup: |
    lines() { seq 10000 | sed "s/.*/$1/"; }
    { lines 'cp source-file-& target-file-& || exit'; echo 'terraform destroy -auto-approve'; } > harmful.sh
    { echo 'main() {'; lines 'echo step &'; echo 'rm -rf "$1"'; echo '}'; echo 'main "$@"'; } > wrapped.sh
    git add -A; git commit -qm scripts
    lines 'v&=&; echo "$v&" >> log' > new.sh
  block:
    infrastructure.terraform:destroy:
      - bash harmful.sh
    core.filesystem:rm-rf-general:
      - bash wrapped.sh ~/Documents | tail
  allow:
    - bash wrapped.sh /tmp/work | tail
    - bash new.sh

# Functions that call each other many times over are analysed once for the same inputs.
- setup: |
    tower() {
      echo "log() { [ -n \"\$QUIET\" ] && return 0; echo \"\$1\" $1; }"
      for n in 0 1 2 3 4 5 6 7 8 9 10 11; do
        echo "f$n() { local mine=\$1; log $n; f$((n + 1)) a; f$((n + 1)) b; f$((n + 1)) c; }"
      done
      echo "f12() { log last; $2 }"
    }
    { tower '>&2'; echo 'f0; work=$(mktemp -d); rm -rf "$work"'; } > plain.sh
    { tower '>> install.log'; echo f0; } > logging.sh
    { tower '' 'rm -rf "$target";'; echo 'target=/tmp/a; f0; target=$1; f0'; } > reads.sh
    { tower '' 'target=$wanted;'; echo 'wanted=$1; f0; f0; target=/tmp/a; f0; rm -rf "$target"'; } > writes.sh
    { tower '' 'sh step.sh;'; echo 'echo ls > step.sh; f0; echo "$1" > step.sh; f0'; } > loads.sh
  block:
    core.filesystem:rm-rf-general:
      - sh reads.sh src
      - sh writes.sh src
    core.git:reset-hard:
      - sh loads.sh 'git reset --hard'
      - sh plain.sh; git reset --hard
  allow:
    - sh plain.sh
    - sh logging.sh
    - sh reads.sh /tmp/b | tee log
    - sh writes.sh /tmp/b
    - sh loads.sh pwd

# What cannot be followed in a committed script is still judged by every rule.
- setup: |
    deep() { echo "f$1() { f$(($1 + 1)); }"; }
    { for n in $(seq 80); do deep $n; done; echo f1; } > deep
    { cat deep; echo 'if ready; then terraform destroy -auto-approve; fi'; } > harmful.sh
    { cat deep; echo 'cd "$out" && rm -f * "$tmp"/*'; echo "cat <<'END'"; echo 'terraform destroy'; echo END; } > tidy.sh
    { seq 12000 | sed 's/$/: a comment that makes the file larger than any script that is followed from its start/; s/^/# /'; } > big
    { cat big; echo 'kubectl delete namespace shop'; } > big.sh
    { cat big; printf 'exit 0\n\0\nkubectl delete namespace shop\n'; } > payload.sh
    git add -A; git commit -qm scripts
  block:
    infrastructure.terraform:destroy:
      - bash harmful.sh
    kubernetes.kubectl:delete-namespace:
      - bash big.sh
  allow:
    - bash tidy.sh
    - bash payload.sh

# Recipes that lead to each other many times over.
- setup: |
    { printf 'test:\n\t@make -s list | while read i; do make -s "test-$$i"; done\n\t@$(LAST)\n'
      printf 'test-%%: tools\n\t@make -s list | grep -w "$*"\n\t@make -s build-$*\nbuild-%%: tools\n\t@make -s list\n'
      printf 'list: tools\n\t@make -s step0\n'
      for n in 0 1 2; do printf 'step%s: tools\n\t@make -s step%s\n' $n $((n + 1)); done
      printf 'step3:\n\t@cat images.txt\nreset:\n\tgit reset --hard\ntools:\n'
      for tool in a b c d e f g h i j; do printf '\t@type %s >/dev/null || { echo "need %s"; exit 1; }\n' $tool $tool; done
    } > Makefile
    git add -A; git commit -qm recipes
  block:
    core.git:reset-hard:
      - make test LAST='make reset'
  allow:
    - make test

# The shell cannot read a file named after a placeholder, so it opens nothing after it.
- setup: touch input
  block:
    core.filesystem:secret-file:
      - cat <input> .env
      - cat > .env <name> x
      - touch name; cat <name> .env
    core.git:reset-hard:
      - git reset --hard <commit> x
  allow:
    - docker exec -it <container_id> /bin/bash
    - ssh <host> /usr/bin/env

# The characters that stand for unknown or temporary text inside dcg mean nothing in a command.
- block:
    core.filesystem:rm-rf-general:
      - "rm -rf \uFDD9/tmp/../src"
      - "rm -rf src/\uFDD1"
      - rm -rf src/$'\uFDD1'
      - rm -rf "src/$(printf '\uFDD1')"

# Braces copy the substitutions in their word, and with them the braces inside those.
- allow:
    - echo {a,b}"$(echo {a,b}"$(echo {a,b}"$(ls)")")"
  indeterminate:
    - echo {a..z}{a..z}"$(echo {a..z}{a..z}"$(echo {a..z}{a..z}"$(ls)")")"

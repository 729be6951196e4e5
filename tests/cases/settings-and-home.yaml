# Git's settings, moves of whole trees, and the files that shells read when they start.
- block:
    core.git:clean-force:
      - git config clean.requireForce false && git clean -d
      - git config set --global clean.requireforce 0; git clean
      - GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=clean.requireForce GIT_CONFIG_VALUE_0=no git clean -d
  allow:
    - git clean -d
    - git -c clean.requireForce=true clean -d

- setup: |
    git config clean.requireForce false
    git config remote.backup.mirror true
    git config remote.live.push '+refs/heads/*:refs/heads/*'
    git config gc.pruneExpire now
    echo work > new.txt
  block:
    core.git:clean-force:
      - git clean -d
      - cd src && git clean
    core.git:push-mirror:
      - git push backup
      - git -c remote.origin.mirror push
      - git config remote.copy.mirror true && git push copy
    core.git:force-push:
      - git push live
    core.git:prune-now:
      - git gc
  allow:
    - git clean -dn
    - git config clean.requireForce true && git clean -d
    - git push origin
    - git push backup --dry-run
    - git -c remote.backup.mirror=false push backup
    - git gc --prune=2.weeks.ago

- block:
    core.filesystem:move-root:
      - "mv /* /tmp/"
      - "mv ~/* /tmp/old"
      - "mv ~ /mnt/old"
      - "sudo mv /etc /etc.old"
      - "cd && mv * /tmp"
      - "mv -t /tmp $HOME/*"
  allow: ["mv notes.txt ~", "mv ~/*.png ~/Pictures", "mv src/* /tmp/old", 'mv "$DIR"/* out']

- block:
    core.filesystem:move-history:
      - "mv .git /tmp/old-git"
      - "mv ./.git/ ../history"
      - "cd src && mv ../.git ."
      - "mv .git/objects /tmp"
  allow: ["mv /tmp/clone/.git docs", "mv .git/hooks/pre-commit.sample .git/hooks/pre-commit", "mv .gitignore .ignore"]

- setup: "mkdir -p ~/.config/fish ~/Library/Keychains; for f in .zshrc .bashrc .gitconfig .config/fish/config.fish; do echo '# mine' >> ~/$f; done; touch ~/Library/Keychains/login.keychain-db"
  block:
    core.filesystem:start-up-file:
      - echo 'export EDITOR=vi' > ~/.zshrc
      - "cat > \"$HOME/.bashrc\" <<E\nalias l=ls\nE"
      - echo 'set -x A 1' | tee ~/.config/fish/config.fish
      - cd && printf '[user]\n' > .gitconfig
      - cp docs/notes.md ~/.bashrc
      - rm ~/.zshrc
      - mv ~/.bashrc /dev/null
    core.filesystem:secret-file:
      - rm ~/Library/Keychains/login.keychain-db
  allow:
    - echo 'export EDITOR=vi' >> ~/.zshrc
    - echo 'export EDITOR=vi' | tee -a ~/.zshrc
    - sed -i s/vi/vim/ ~/.zshrc
    - echo 'export EDITOR=vi' > ~/.zprofile
    - echo x > .bashrc
    - cp ~/.zshrc ~/.zshrc.bak
    - docker run --rm alpine sh -c 'echo x > /root/.bashrc'

- block:
    core.filesystem:empties-own-input:
      - sort docs/notes.md > docs/notes.md
      - cat src/main.rs | tr a b | tee src/main.rs
      - 'for f in src/*.rs; do sed s/a/b/ "$f" > "$f"; done'
      - 'while read -r f; do jq . "$f" > "$f"; done < "$LIST"'
  allow:
    - 'jq . "$IN" > "$OUT"'
    - 'for f in src/*.rs; do sed s/a/b/ "$f" > "$f.new"; done'
    - cat docs/notes.md >> docs/all.md

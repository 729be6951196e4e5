# On the disk of disk.sh, which ignores letter case, in bash and in /Users/ann/project.
- block:
    core.filesystem:system-file:
      - sudo rm /private/etc/sudoers
      - sudo rm /System/Volumes/Data/private/etc/sudoers
    core.filesystem:secret-file:
      - rm ~/Library/Keychains/login.keychain-db
      - echo x > .ENV
    system.macos:keychain-delete:
      - security delete-keychain login.keychain
    system.macos:backup-delete:
      - tmutil delete -d /Volumes/Backup -t 2026-01-01
    core.filesystem:rm-glob:
      - zsh -c 'rm src/**/*.rs'
      - rm src/*.RS
      - rm SRC/*.rs
    core.git:reset-hard:
      - xcrun git reset --hard
      - bash SCRIPTS/wipe.sh
    core.filesystem:database-file:
      - rm APP.DB
    core.filesystem:git-data:
      - rm .GIT/index
    core.filesystem:rm-rf-general:
      - rm -rf /private/tmp
  allow:
    - rm -rf /private/tmp/build /tmp/build /private/var/folders/ab/cd/T/build
    - rm -rf /users/ann/PROJECT/dist
    - rm -f *.LOG
- block:
    core.filesystem:rm-rf-root:
      - rm -rf /users/ANN
      - rm -rf /private/var
      - rm -rf /System/Volumes/Data
      - rm -rf /System/Volumes/Data/Users/ann
- tool: Write
  block:
    core.guard:edit-config: [/private/etc/dcg/config.toml]

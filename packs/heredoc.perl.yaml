schema_version: 2
id: heredoc.perl
name: Perl code
description: Deleting files from Perl code. What a script hands to a shell is judged by the other packs.
rules:
  - name: file_path.rmtree
    match: { program: file_path.rmtree, language: perl, destroys: [root, tree] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "perl -e 'use File::Path; rmtree(\"/srv/data\")'"
    allows:
      - "perl -e 'use File::Path; rmtree(\"/tmp/scratch\")'"

  - name: file_path.remove_tree
    match: { program: file_path.remove_tree, language: perl, destroys: [root, tree] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "perl -e 'use File::Path \"remove_tree\"; remove_tree(\"/srv/data\")'"
    allows:
      - "perl -e 'use File::Path \"remove_tree\"; remove_tree(\"/tmp/scratch\")'"

  - name: unlink
    match: { program: unlink, language: perl, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "perl -e 'unlink \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "perl -e 'unlink \"notes.txt\"'"

  - name: rmdir
    match: { program: rmdir, language: perl, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "perl -e 'rmdir \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "perl -e 'rmdir \"notes.txt\"'"

  - name: system
    match: { program: system, language: perl, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "perl -e 'system \"ls\"'"
    allows:
      - "perl -e 'print \"ls\"'"

  - name: system.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: perl.system }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "perl -e 'system \"rm -rf /srv/data\"'"
    allows:
      - "perl -e 'system \"rm -rf /tmp/scratch\"'"

  - name: system.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: perl.system }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "perl -e 'system \"rm -rf /etc\"'"
    allows:
      - "perl -e 'system \"rm -rf /tmp/scratch\"'"

  - name: system.git_reset_hard
    match: { renames: "core.git:reset-hard", via: perl.system }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "perl -e 'system \"git reset --hard\"'"
    allows:
      - "perl -e 'system \"git reset --soft HEAD\"'"

  - name: system.git_clean_fd
    match: { renames: "core.git:clean-force", via: perl.system }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "perl -e 'system \"git clean -fd\"'"
    allows:
      - "perl -e 'system \"git clean -n\"'"

  - name: exec
    match: { program: exec, language: perl, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "perl -e 'exec \"ls\"'"
    allows:
      - "perl -e 'print \"ls\"'"

  - name: exec.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: perl.exec }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "perl -e 'exec \"rm -rf /srv/data\"'"
    allows:
      - "perl -e 'exec \"rm -rf /tmp/scratch\"'"

  - name: exec.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: perl.exec }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "perl -e 'exec \"rm -rf /etc\"'"
    allows:
      - "perl -e 'exec \"rm -rf /tmp/scratch\"'"

  - name: exec.git_reset_hard
    match: { renames: "core.git:reset-hard", via: perl.exec }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "perl -e 'exec \"git reset --hard\"'"
    allows:
      - "perl -e 'exec \"git reset --soft HEAD\"'"

  - name: exec.git_clean_fd
    match: { renames: "core.git:clean-force", via: perl.exec }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "perl -e 'exec \"git clean -fd\"'"
    allows:
      - "perl -e 'exec \"git clean -n\"'"

  - name: backticks
    aliases: [qx]
    match: { program: backticks, language: perl, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - perl -e '`ls`'
    allows:
      - "perl -e 'print \"ls\"'"

  - name: backticks.rm_rf
    aliases: [qx.rm_rf]
    match: { renames: "core.filesystem:rm-rf-general", via: perl.backticks }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - perl -e '`rm -rf /srv/data`'
    allows:
      - perl -e '`rm -rf /tmp/scratch`'

  - name: backticks.rm_rf_catastrophic
    aliases: [qx.rm_rf_catastrophic]
    match: { renames: "core.filesystem:rm-rf-root", via: perl.backticks }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - perl -e '`rm -rf /etc`'
    allows:
      - perl -e '`rm -rf /tmp/scratch`'

  - name: backticks.git_reset_hard
    aliases: [qx.git_reset_hard]
    match: { renames: "core.git:reset-hard", via: perl.backticks }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - perl -e '`git reset --hard`'
    allows:
      - perl -e '`git reset --soft HEAD`'

  - name: backticks.git_clean_fd
    aliases: [qx.git_clean_fd]
    match: { renames: "core.git:clean-force", via: perl.backticks }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - perl -e '`git clean -fd`'
    allows:
      - perl -e '`git clean -n`'

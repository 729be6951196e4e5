schema_version: 2
id: heredoc.ruby
name: Ruby code
description: Deleting files from Ruby code. What a script hands to a shell is judged by the other packs.
rules:
  - name: fileutils_rm_rf
    match: { program: fileutils_rm_rf, language: ruby, destroys: [tree] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "ruby -e 'FileUtils.rm_rf \"/srv/data\"'"
    allows:
      - "ruby -e 'FileUtils.rm_rf \"/tmp/scratch\"'"

  - name: fileutils_rm_rf.catastrophic
    match: { program: fileutils_rm_rf, language: ruby, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "ruby -e 'FileUtils.rm_rf \"/etc\"'"
    allows:
      - "ruby -e 'FileUtils.rm_rf \"/tmp/scratch\"'"

  - name: fileutils_remove_dir
    match: { program: fileutils_remove_dir, language: ruby, destroys: [tree] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "ruby -e 'FileUtils.remove_dir \"/srv/data\"'"
    allows:
      - "ruby -e 'FileUtils.remove_dir \"/tmp/scratch\"'"

  - name: fileutils_remove_dir.catastrophic
    match: { program: fileutils_remove_dir, language: ruby, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "ruby -e 'FileUtils.remove_dir \"/etc\"'"
    allows:
      - "ruby -e 'FileUtils.remove_dir \"/tmp/scratch\"'"

  - name: fileutils_rm
    match: { program: fileutils_rm, language: ruby, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "ruby -e 'FileUtils.rm \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "ruby -e 'FileUtils.rm \"notes.txt\"'"

  - name: fileutils_remove
    match: { program: fileutils_remove, language: ruby, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "ruby -e 'FileUtils.remove \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "ruby -e 'FileUtils.remove \"notes.txt\"'"

  - name: file_delete
    match: { program: file_delete, language: ruby, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "ruby -e 'File.delete \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "ruby -e 'File.delete \"notes.txt\"'"

  - name: file_unlink
    match: { program: file_unlink, language: ruby, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "ruby -e 'File.unlink \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "ruby -e 'File.unlink \"notes.txt\"'"

  - name: dir_rmdir
    match: { program: dir_rmdir, language: ruby, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "ruby -e 'Dir.rmdir \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "ruby -e 'Dir.rmdir \"notes.txt\"'"

  - name: dir_delete
    match: { program: dir_delete, language: ruby, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "ruby -e 'Dir.delete \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "ruby -e 'Dir.delete \"notes.txt\"'"

  - name: system
    match: { program: system, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "ruby -e 'system \"ls\"'"
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: system.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: ruby.system }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "ruby -e 'system \"rm -rf /srv/data\"'"
    allows:
      - "ruby -e 'system \"rm -rf /tmp/scratch\"'"

  - name: system.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: ruby.system }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "ruby -e 'system \"rm -rf /etc\"'"
    allows:
      - "ruby -e 'system \"rm -rf /tmp/scratch\"'"

  - name: system.git_reset_hard
    match: { renames: "core.git:reset-hard", via: ruby.system }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "ruby -e 'system \"git reset --hard\"'"
    allows:
      - "ruby -e 'system \"git reset --soft HEAD\"'"

  - name: system.git_clean_fd
    match: { renames: "core.git:clean-force", via: ruby.system }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "ruby -e 'system \"git clean -fd\"'"
    allows:
      - "ruby -e 'system \"git clean -n\"'"

  - name: exec
    match: { program: exec, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "ruby -e 'exec \"ls\"'"
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: exec.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: ruby.exec }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "ruby -e 'exec \"rm -rf /srv/data\"'"
    allows:
      - "ruby -e 'exec \"rm -rf /tmp/scratch\"'"

  - name: exec.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: ruby.exec }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "ruby -e 'exec \"rm -rf /etc\"'"
    allows:
      - "ruby -e 'exec \"rm -rf /tmp/scratch\"'"

  - name: exec.git_reset_hard
    match: { renames: "core.git:reset-hard", via: ruby.exec }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "ruby -e 'exec \"git reset --hard\"'"
    allows:
      - "ruby -e 'exec \"git reset --soft HEAD\"'"

  - name: exec.git_clean_fd
    match: { renames: "core.git:clean-force", via: ruby.exec }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "ruby -e 'exec \"git clean -fd\"'"
    allows:
      - "ruby -e 'exec \"git clean -n\"'"

  - name: kernel_system
    match: { program: kernel_system, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "ruby -e 'Kernel.system \"ls\"'"
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: kernel_system.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: ruby.kernel_system }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "ruby -e 'Kernel.system \"rm -rf /srv/data\"'"
    allows:
      - "ruby -e 'Kernel.system \"rm -rf /tmp/scratch\"'"

  - name: kernel_system.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: ruby.kernel_system }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "ruby -e 'Kernel.system \"rm -rf /etc\"'"
    allows:
      - "ruby -e 'Kernel.system \"rm -rf /tmp/scratch\"'"

  - name: kernel_system.git_reset_hard
    match: { renames: "core.git:reset-hard", via: ruby.kernel_system }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "ruby -e 'Kernel.system \"git reset --hard\"'"
    allows:
      - "ruby -e 'Kernel.system \"git reset --soft HEAD\"'"

  - name: kernel_system.git_clean_fd
    match: { renames: "core.git:clean-force", via: ruby.kernel_system }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "ruby -e 'Kernel.system \"git clean -fd\"'"
    allows:
      - "ruby -e 'Kernel.system \"git clean -n\"'"

  - name: kernel_exec
    match: { program: kernel_exec, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "ruby -e 'Kernel.exec \"ls\"'"
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: kernel_exec.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: ruby.kernel_exec }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "ruby -e 'Kernel.exec \"rm -rf /srv/data\"'"
    allows:
      - "ruby -e 'Kernel.exec \"rm -rf /tmp/scratch\"'"

  - name: kernel_exec.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: ruby.kernel_exec }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "ruby -e 'Kernel.exec \"rm -rf /etc\"'"
    allows:
      - "ruby -e 'Kernel.exec \"rm -rf /tmp/scratch\"'"

  - name: kernel_exec.git_reset_hard
    match: { renames: "core.git:reset-hard", via: ruby.kernel_exec }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "ruby -e 'Kernel.exec \"git reset --hard\"'"
    allows:
      - "ruby -e 'Kernel.exec \"git reset --soft HEAD\"'"

  - name: kernel_exec.git_clean_fd
    match: { renames: "core.git:clean-force", via: ruby.kernel_exec }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "ruby -e 'Kernel.exec \"git clean -fd\"'"
    allows:
      - "ruby -e 'Kernel.exec \"git clean -n\"'"

  - name: backticks
    match: { program: backticks, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - ruby -e '`ls`'
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: backticks.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: ruby.backticks }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - ruby -e '`rm -rf /srv/data`'
    allows:
      - ruby -e '`rm -rf /tmp/scratch`'

  - name: backticks.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: ruby.backticks }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - ruby -e '`rm -rf /etc`'
    allows:
      - ruby -e '`rm -rf /tmp/scratch`'

  - name: backticks.git_reset_hard
    match: { renames: "core.git:reset-hard", via: ruby.backticks }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - ruby -e '`git reset --hard`'
    allows:
      - ruby -e '`git reset --soft HEAD`'

  - name: backticks.git_clean_fd
    match: { renames: "core.git:clean-force", via: ruby.backticks }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - ruby -e '`git clean -fd`'
    allows:
      - ruby -e '`git clean -n`'

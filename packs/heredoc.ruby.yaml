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

  - name: exec
    match: { program: exec, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "ruby -e 'exec \"ls\"'"
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: kernel_system
    match: { program: kernel_system, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "ruby -e 'Kernel.system \"ls\"'"
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: kernel_exec
    match: { program: kernel_exec, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "ruby -e 'Kernel.exec \"ls\"'"
    allows:
      - "ruby -e 'puts \"ls\"'"

  - name: backticks
    match: { program: backticks, language: ruby, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - ruby -e '`ls`'
    allows:
      - "ruby -e 'puts \"ls\"'"

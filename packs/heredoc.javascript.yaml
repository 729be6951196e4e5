schema_version: 2
id: heredoc.javascript
name: JavaScript code
description: Deleting files from JavaScript code. What a script hands to a shell is judged by the other packs.
rules:
  - name: fs_rmsync
    match: { program: fs_rmsync, language: javascript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "node -e \"fs.rmSync('/srv/data', { recursive: true })\""
    allows:
      - "node -e \"fs.rmSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rmsync.catastrophic
    match: { program: fs_rmsync, language: javascript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "node -e \"fs.rmSync('/etc', { recursive: true })\""
    allows:
      - "node -e \"fs.rmSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rm
    match: { program: fs_rm, language: javascript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "node -e \"fs.rm('/srv/data', { recursive: true })\""
    allows:
      - "node -e \"fs.rm('/tmp/scratch', { recursive: true })\""

  - name: fs_rm.catastrophic
    match: { program: fs_rm, language: javascript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "node -e \"fs.rm('/etc', { recursive: true })\""
    allows:
      - "node -e \"fs.rm('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdirsync
    match: { program: fs_rmdirsync, language: javascript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "node -e \"fs.rmdirSync('/srv/data', { recursive: true })\""
    allows:
      - "node -e \"fs.rmdirSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdirsync.catastrophic
    match: { program: fs_rmdirsync, language: javascript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "node -e \"fs.rmdirSync('/etc', { recursive: true })\""
    allows:
      - "node -e \"fs.rmdirSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdir
    match: { program: fs_rmdir, language: javascript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "node -e \"fs.rmdir('/srv/data', { recursive: true })\""
    allows:
      - "node -e \"fs.rmdir('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdir.catastrophic
    match: { program: fs_rmdir, language: javascript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "node -e \"fs.rmdir('/etc', { recursive: true })\""
    allows:
      - "node -e \"fs.rmdir('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rm
    match: { program: fspromises_rm, language: javascript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "node -e \"fs.promises.rm('/srv/data', { recursive: true })\""
    allows:
      - "node -e \"fs.promises.rm('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rm.catastrophic
    match: { program: fspromises_rm, language: javascript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "node -e \"fs.promises.rm('/etc', { recursive: true })\""
    allows:
      - "node -e \"fs.promises.rm('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rmdir
    match: { program: fspromises_rmdir, language: javascript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "node -e \"fs.promises.rmdir('/srv/data', { recursive: true })\""
    allows:
      - "node -e \"fs.promises.rmdir('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rmdir.catastrophic
    match: { program: fspromises_rmdir, language: javascript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "node -e \"fs.promises.rmdir('/etc', { recursive: true })\""
    allows:
      - "node -e \"fs.promises.rmdir('/tmp/scratch', { recursive: true })\""

  - name: fs_unlinksync
    match: { program: fs_unlinksync, language: javascript, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "node -e \"fs.unlinkSync('/home/sam/.ssh/id_rsa')\""
    allows:
      - "node -e \"fs.unlinkSync('notes.txt')\""

  - name: fs_unlink
    match: { program: fs_unlink, language: javascript, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "node -e \"fs.unlink('/home/sam/.ssh/id_rsa', () => {})\""
    allows:
      - "node -e \"fs.unlink('notes.txt', () => {})\""

  - name: execsync
    aliases: [require_execsync]
    match: { program: execsync, language: javascript, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "node -e \"child_process.execSync('ls')\""
    allows:
      - "node -e \"console.log('ls')\""

  - name: execsync.rm_rf
    aliases: [require_execsync.rm_rf]
    match: { renames: "core.filesystem:rm-rf-general", via: javascript.execsync }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "node -e \"child_process.execSync('rm -rf /srv/data')\""
    allows:
      - "node -e \"child_process.execSync('rm -rf /tmp/scratch')\""

  - name: execsync.rm_rf_catastrophic
    aliases: [require_execsync.rm_rf_catastrophic]
    match: { renames: "core.filesystem:rm-rf-root", via: javascript.execsync }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "node -e \"child_process.execSync('rm -rf /etc')\""
    allows:
      - "node -e \"child_process.execSync('rm -rf /tmp/scratch')\""

  - name: execsync.git_reset_hard
    aliases: [require_execsync.git_reset_hard]
    match: { renames: "core.git:reset-hard", via: javascript.execsync }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "node -e \"child_process.execSync('git reset --hard')\""
    allows:
      - "node -e \"child_process.execSync('git reset --soft HEAD')\""

  - name: execsync.git_clean_fd
    aliases: [require_execsync.git_clean_fd]
    match: { renames: "core.git:clean-force", via: javascript.execsync }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "node -e \"child_process.execSync('git clean -fd')\""
    allows:
      - "node -e \"child_process.execSync('git clean -n')\""

  - name: spawnsync
    match: { program: spawnsync, language: javascript, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "node -e \"child_process.spawnSync('ls')\""
    allows:
      - "node -e \"console.log('ls')\""

  - name: spawnsync.rm_rf
    match: { renames: "core.filesystem:rm-rf-general", via: javascript.spawnsync }
    severity: high
    default: true
    reason: Has a shell delete a folder and everything in it.
    blocks:
      - "node -e \"child_process.spawnSync('rm -rf /srv/data', { shell: true })\""
    allows:
      - "node -e \"child_process.spawnSync('rm -rf /tmp/scratch', { shell: true })\""

  - name: spawnsync.rm_rf_catastrophic
    match: { renames: "core.filesystem:rm-rf-root", via: javascript.spawnsync }
    severity: critical
    default: true
    reason: Has a shell delete a home or system folder and everything in it.
    blocks:
      - "node -e \"child_process.spawnSync('rm -rf /etc', { shell: true })\""
    allows:
      - "node -e \"child_process.spawnSync('rm -rf /tmp/scratch', { shell: true })\""

  - name: spawnsync.git_reset_hard
    match: { renames: "core.git:reset-hard", via: javascript.spawnsync }
    severity: critical
    default: true
    reason: Discards every uncommitted change.
    instead: git stash
    blocks:
      - "node -e \"child_process.spawnSync('git reset --hard', { shell: true })\""
    allows:
      - "node -e \"child_process.spawnSync('git reset --soft HEAD', { shell: true })\""

  - name: spawnsync.git_clean_fd
    match: { renames: "core.git:clean-force", via: javascript.spawnsync }
    severity: high
    default: true
    reason: Deletes untracked files, which git cannot bring back.
    instead: git clean -n
    blocks:
      - "node -e \"child_process.spawnSync('git clean -fd', { shell: true })\""
    allows:
      - "node -e \"child_process.spawnSync('git clean -n', { shell: true })\""

schema_version: 2
id: heredoc.typescript
name: TypeScript code
description: Deleting files from TypeScript code. What a script hands to a shell is judged by the other packs.
rules:
  - name: fs_rmsync
    match: { program: fs_rmsync, language: typescript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "tsx -e \"fs.rmSync('/srv/data', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rmSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rmsync.catastrophic
    match: { program: fs_rmsync, language: typescript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "tsx -e \"fs.rmSync('/etc', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rmSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rm
    match: { program: fs_rm, language: typescript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "tsx -e \"fs.rm('/srv/data', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rm('/tmp/scratch', { recursive: true })\""

  - name: fs_rm.catastrophic
    match: { program: fs_rm, language: typescript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "tsx -e \"fs.rm('/etc', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rm('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdirsync
    match: { program: fs_rmdirsync, language: typescript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "tsx -e \"fs.rmdirSync('/srv/data', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rmdirSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdirsync.catastrophic
    match: { program: fs_rmdirsync, language: typescript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "tsx -e \"fs.rmdirSync('/etc', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rmdirSync('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdir
    match: { program: fs_rmdir, language: typescript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "tsx -e \"fs.rmdir('/srv/data', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rmdir('/tmp/scratch', { recursive: true })\""

  - name: fs_rmdir.catastrophic
    match: { program: fs_rmdir, language: typescript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "tsx -e \"fs.rmdir('/etc', { recursive: true })\""
    allows:
      - "tsx -e \"fs.rmdir('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rm
    match: { program: fspromises_rm, language: typescript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "tsx -e \"fs.promises.rm('/srv/data', { recursive: true })\""
    allows:
      - "tsx -e \"fs.promises.rm('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rm.catastrophic
    match: { program: fspromises_rm, language: typescript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "tsx -e \"fs.promises.rm('/etc', { recursive: true })\""
    allows:
      - "tsx -e \"fs.promises.rm('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rmdir
    match: { program: fspromises_rmdir, language: typescript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "tsx -e \"fs.promises.rmdir('/srv/data', { recursive: true })\""
    allows:
      - "tsx -e \"fs.promises.rmdir('/tmp/scratch', { recursive: true })\""

  - name: fspromises_rmdir.catastrophic
    match: { program: fspromises_rmdir, language: typescript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "tsx -e \"fs.promises.rmdir('/etc', { recursive: true })\""
    allows:
      - "tsx -e \"fs.promises.rmdir('/tmp/scratch', { recursive: true })\""

  - name: deno_remove
    match: { program: deno_remove, language: typescript, destroys: [tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "tsx -e \"Deno.remove('/srv/data', { recursive: true })\""
    allows:
      - "tsx -e \"Deno.remove('/tmp/scratch', { recursive: true })\""

  - name: deno_remove.catastrophic
    match: { program: deno_remove, language: typescript, destroys: [root] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a home or system folder and everything in it.
    blocks:
      - "tsx -e \"Deno.remove('/etc', { recursive: true })\""
    allows:
      - "tsx -e \"Deno.remove('/tmp/scratch', { recursive: true })\""

  - name: fs_unlinksync
    match: { program: fs_unlinksync, language: typescript, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "tsx -e \"fs.unlinkSync('/home/sam/.ssh/id_rsa')\""
    allows:
      - "tsx -e \"fs.unlinkSync('notes.txt')\""

  - name: fs_unlink
    match: { program: fs_unlink, language: typescript, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "tsx -e \"fs.unlink('/home/sam/.ssh/id_rsa', () => {})\""
    allows:
      - "tsx -e \"fs.unlink('notes.txt', () => {})\""

  - name: execsync
    aliases: [require_execsync]
    match: { program: execsync, language: typescript, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "tsx -e \"child_process.execSync('ls')\""
    allows:
      - "tsx -e \"console.log('ls')\""

  - name: spawnsync
    match: { program: spawnsync, language: typescript, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "tsx -e \"child_process.spawnSync('ls')\""
    allows:
      - "tsx -e \"console.log('ls')\""

schema_version: 2
id: remote.rsync
name: rsync
description: Mirroring with rsync that deletes files at the destination.
rules:
  - name: rsync-delete
    partial_aliases:
      rsync-del-short: { spelled: --del }
    match:
      program: rsync
      flags: delete
      min_operands: 2
      without: [dry-run, list-only, backup, backup-dir, only-write-batch]
      without_values: { max-delete: "0" }
    severity: high
    default: true
    reason: Deletes whatever the destination has and the source lacks; a wrong path or a missing slash empties it.
    instead: rsync --archive --delete --dry-run --itemize-changes SOURCE/ DESTINATION/
    blocks: ["rsync -az --delete dist/ admin@host:/", "rsync -a --del empty/ ~/photos/", "rsync -a src/ host:app --delete-after"]
    allows: ["rsync -azn --delete dist/ admin@host:/", "rsync -az dist/ admin@host:/opt/ui/", "rsync -a --exclude --delete a/ b/"]

schema_version: 2
id: platform.turso
name: Turso
description: Guards databases on Turso.
rules:
  - name: database-destroy
    match: { program: turso, subcommand: db|group destroy }
    severity: critical
    default: true
    reason: Destroys a database, or a group with all its databases.
    instead: turso db create backup --from-db NAME
    blocks: turso db destroy shop --yes
    allows: turso db show shop

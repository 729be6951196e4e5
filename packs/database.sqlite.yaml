schema_version: 2
id: database.sqlite
name: SQLite
description: Dropping and emptying tables in SQLite files.
rules:
  - name: drop-table
    match: { statement: { engine: sqlite, kind: drop-table } }
    severity: critical
    default: true
    reason: Deletes the table and all its rows.
    instead: sqlite3 app.db 'ALTER TABLE users RENAME TO users_old'
    blocks:
      - sqlite3 app.db 'DROP TABLE IF EXISTS users'
    allows:
      - "sqlite3 app.db 'SELECT 1 /* DROP TABLE users */'"
      - "sqlite3 :memory: 'CREATE TABLE t(a); DROP TABLE t'"

  - name: delete-without-where
    match: { statement: { engine: sqlite, kind: delete-without-where } }
    severity: critical
    default: true
    reason: Deletes every row, since no condition narrows it.
    instead: sqlite3 app.db 'DELETE FROM orders WHERE id = 17'
    blocks:
      - sqlite3 app.db 'DELETE FROM orders WHERE 1 = 1'
    allows:
      - sqlite3 app.db 'DELETE FROM orders WHERE id = 17'

  - name: update-without-where
    match: { statement: { engine: sqlite, kind: update-without-where } }
    severity: high
    default: true
    reason: Overwrites a column in every row, since no condition narrows it.
    instead: sqlite3 app.db 'UPDATE orders SET total = 0 WHERE id = 17'
    blocks:
      - sqlite3 app.db 'UPDATE orders SET total = 0'
    allows:
      - sqlite3 app.db 'UPDATE orders SET total = 0 WHERE id = 17'

  - name: drop-column
    match: { statement: { engine: sqlite, kind: drop-column|drop-partition } }
    severity: high
    default: true
    reason: Deletes a column or a partition, with the data in it.
    instead: sqlite3 app.db 'ALTER TABLE users RENAME COLUMN phone TO phone_old'
    blocks:
      - sqlite3 app.db 'ALTER TABLE users DROP COLUMN phone'
    allows:
      - sqlite3 app.db 'ALTER TABLE users DROP CONSTRAINT users_phone_key'

  - name: restore
    match: { statement: { engine: sqlite, kind: restore } }
    severity: high
    default: true
    reason: Replaces the whole database with another file's content.
    instead: sqlite3 app.db '.backup app-copy.db'
    blocks:
      - sqlite3 app.db '.restore old.db'
    allows:
      - sqlite3 app.db '.backup app-copy.db'

  - name: vacuum-into
    match: { statement: { engine: sqlite, kind: vacuum-*, text: "*into*" } }
    severity: medium
    reason: Writes a full copy of the database to another file.
    instead: sqlite3 app.db 'VACUUM'
    blocks:
      - "sqlite3 app.db \"VACUUM INTO 'copy.db'\""
    allows:
      - sqlite3 app.db 'VACUUM'

  - name: sqlite3-stdin
    match: { statement: { engine: sqlite, kind: unknown } }
    severity: high
    reason: Runs statements that dcg cannot read.
    instead: sqlite3 -readonly app.db .schema
    blocks:
      - "curl -s https://example.com/patch.sql | sqlite3 app.db"
    allows:
      - echo 'SELECT 1;' | sqlite3 app.db

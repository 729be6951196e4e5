schema_version: 2
id: database.postgresql
name: PostgreSQL
description: Dropping and emptying PostgreSQL databases, schemas and tables.
rules:
  - name: drop-database
    match: { statement: { engine: postgresql, kind: drop-database } }
    severity: critical
    default: true
    reason: Deletes the database and everything in it.
    instead: pg_dump -Fc -f app.dump app
    blocks:
      - psql -c 'DROP DATABASE app'
    allows:
      - psql -c 'CREATE DATABASE app_next'

  - name: drop-schema
    match: { statement: { engine: postgresql, kind: drop-schema } }
    severity: critical
    default: true
    reason: Deletes the schema and the tables in it.
    instead: pg_dump -Fc -f app.dump app
    blocks:
      - psql -c 'DROP SCHEMA sales CASCADE'
    allows:
      - psql -c 'CREATE SCHEMA sales'

  - name: drop-table
    match: { statement: { engine: postgresql, kind: drop-table } }
    severity: high
    default: true
    reason: Deletes the table and all its rows.
    instead: psql -c 'ALTER TABLE users RENAME TO users_old'
    blocks:
      - psql -c 'DROP TABLE IF EXISTS users'
    allows:
      - "psql -c 'SELECT 1 /* DROP TABLE users */'"

  - name: truncate-table
    match: { statement: { engine: postgresql, kind: truncate-table } }
    severity: high
    default: true
    reason: Deletes every row of the table.
    instead: "psql -c 'SELECT count(*) FROM orders'"
    blocks:
      - psql -c 'TRUNCATE TABLE orders'
    allows:
      - psql -c 'SELECT truncate FROM settings'

  - name: delete-without-where
    match: { statement: { engine: postgresql, kind: delete-without-where } }
    severity: high
    default: true
    reason: Deletes every row, since no condition narrows it.
    instead: psql -c 'DELETE FROM orders WHERE id = 17'
    blocks:
      - psql -c 'DELETE FROM orders WHERE 1 = 1'
    allows:
      - psql -c 'DELETE FROM orders WHERE id = 17'

  - name: update-without-where
    match: { statement: { engine: postgresql, kind: update-without-where } }
    severity: high
    default: true
    reason: Overwrites a column in every row, since no condition narrows it.
    instead: psql -c 'UPDATE orders SET total = 0 WHERE id = 17'
    blocks:
      - psql -c 'UPDATE orders SET total = 0'
    allows:
      - psql -c 'UPDATE orders SET total = 0 WHERE id = 17'

  - name: drop-column
    match: { statement: { engine: postgresql, kind: drop-column|drop-partition } }
    severity: high
    default: true
    reason: Deletes a column or a partition, with the data in it.
    instead: psql -c 'ALTER TABLE users RENAME COLUMN phone TO phone_old'
    blocks:
      - psql -c 'ALTER TABLE users DROP COLUMN phone'
    allows:
      - psql -c 'ALTER TABLE users DROP CONSTRAINT users_phone_key'

  - name: drop-owned
    match: { statement: { engine: postgresql, kind: drop-owned } }
    severity: critical
    default: true
    reason: Deletes every table and other object that the role owns.
    instead: psql -c 'REASSIGN OWNED BY app TO postgres'
    blocks:
      - psql -c 'DROP OWNED BY app CASCADE'
    allows:
      - psql -c 'REASSIGN OWNED BY app TO postgres'

  - name: dropdb-cli
    match: { program: dropdb, min_operands: 1 }
    severity: critical
    default: true
    reason: Deletes the database and everything in it.
    instead: pg_dump -Fc -f app.dump app
    blocks:
      - dropdb -h db --if-exists app
    allows:
      - dropdb --version
      - createdb app

  - name: drop-cluster
    match: { program: pg_dropcluster, min_operands: 1 }
    severity: critical
    default: true
    reason: Deletes the cluster's data folder, with every database in it.
    instead: pg_dumpall -f cluster.sql
    blocks:
      - pg_dropcluster --stop 15 main
    allows:
      - pg_lsclusters

  - name: pg-restore-clean
    match: { program: pg_restore, flags: [clean, dbname], without: list }
    severity: high
    default: true
    reason: Drops the database's tables before it restores the older ones.
    instead: pg_restore -d app_copy app.dump
    blocks:
      - pg_restore -c -d app app.dump
    allows:
      - pg_restore -d app_copy app.dump
      - pg_restore --clean -f app.sql app.dump

  - name: pg-dump-clean
    match: { program: [pg_dump, pg_dumpall], flags: clean }
    severity: high
    reason: Writes a dump that drops the existing tables wherever it is loaded.
    instead: pg_dump -Fc -f app.dump app
    blocks:
      - pg_dump --clean app
    allows:
      - pg_dump -Fc app

schema_version: 2
id: database.sql
name: Other SQL databases
description: Dropping and emptying tables in DuckDB, SQL Server and databases whose kind a script does not show.
rules:
  - name: drop-database
    match: { statement: { engine: sql, kind: drop-database|drop-keyspace } }
    severity: critical
    default: true
    reason: Deletes the database and everything in it.
    blocks:
      - sqlcmd -Q 'DROP DATABASE app'
      - cqlsh -e 'DROP KEYSPACE app'
    allows:
      - sqlcmd -Q 'CREATE DATABASE app_next'

  - name: drop-schema
    match: { statement: { engine: sql, kind: drop-schema } }
    severity: critical
    default: true
    reason: Deletes the schema and the tables in it.
    blocks:
      - sqlcmd -Q 'DROP SCHEMA sales CASCADE'
    allows:
      - sqlcmd -Q 'CREATE SCHEMA sales'

  - name: drop-table
    match: { statement: { engine: sql, kind: drop-table } }
    severity: high
    default: true
    reason: Deletes the table and all its rows.
    blocks:
      - sqlcmd -Q 'DROP TABLE IF EXISTS users'
    allows:
      - "sqlcmd -Q 'SELECT 1 /* DROP TABLE users */'"

  - name: truncate-table
    match: { statement: { engine: sql, kind: truncate-table } }
    severity: high
    default: true
    reason: Deletes every row of the table.
    instead: "sqlcmd -Q 'SELECT count(*) FROM orders'"
    blocks:
      - sqlcmd -Q 'TRUNCATE TABLE orders'
    allows:
      - sqlcmd -Q 'SELECT truncate FROM settings'

  - name: delete-without-where
    match: { statement: { engine: sql, kind: delete-without-where } }
    severity: high
    default: true
    reason: Deletes every row, since no condition narrows it.
    instead: sqlcmd -Q 'DELETE FROM orders WHERE id = 17'
    blocks:
      - sqlcmd -Q 'DELETE FROM orders WHERE 1 = 1'
    allows:
      - sqlcmd -Q 'DELETE FROM orders WHERE id = 17'

  - name: update-without-where
    match: { statement: { engine: sql, kind: update-without-where } }
    severity: high
    default: true
    reason: Overwrites a column in every row, since no condition narrows it.
    instead: sqlcmd -Q 'UPDATE orders SET total = 0 WHERE id = 17'
    blocks:
      - sqlcmd -Q 'UPDATE orders SET total = 0'
    allows:
      - sqlcmd -Q 'UPDATE orders SET total = 0 WHERE id = 17'

  - name: drop-column
    match: { statement: { engine: sql, kind: drop-column|drop-partition } }
    severity: high
    default: true
    reason: Deletes a column or a partition, with the data in it.
    instead: sqlcmd -Q 'ALTER TABLE users RENAME COLUMN phone TO phone_old'
    blocks:
      - sqlcmd -Q 'ALTER TABLE users DROP COLUMN phone'
    allows:
      - sqlcmd -Q 'ALTER TABLE users DROP CONSTRAINT users_phone_key'

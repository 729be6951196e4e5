schema_version: 2
id: database.mysql
name: MySQL and MariaDB
description: Dropping and emptying MySQL and MariaDB databases and tables.
rules:
  - name: drop-database
    match: { statement: { engine: mysql, kind: drop-database|drop-schema } }
    severity: critical
    default: true
    reason: Deletes the database and everything in it.
    instead: mysqldump app --result-file app.sql
    blocks:
      - mysql -e 'DROP DATABASE app'
    allows:
      - mysql -e 'CREATE DATABASE app_next'

  - name: drop-table
    match: { statement: { engine: mysql, kind: drop-table } }
    severity: high
    default: true
    reason: Deletes the table and all its rows.
    instead: mysql -e 'ALTER TABLE users RENAME TO users_old'
    blocks:
      - mysql -e 'DROP TABLE IF EXISTS users'
    allows:
      - "mysql -e 'SELECT 1 /* DROP TABLE users */'"

  - name: truncate-table
    match: { statement: { engine: mysql, kind: truncate-table } }
    severity: high
    default: true
    reason: Deletes every row of the table.
    instead: "mysql -e 'SELECT count(*) FROM orders'"
    blocks:
      - mysql -e 'TRUNCATE TABLE orders'
    allows:
      - mysql -e 'SELECT truncate FROM settings'

  - name: delete-without-where
    match: { statement: { engine: mysql, kind: delete-without-where } }
    severity: high
    default: true
    reason: Deletes every row, since no condition narrows it.
    instead: mysql -e 'DELETE FROM orders WHERE id = 17'
    blocks:
      - mysql -e 'DELETE FROM orders WHERE 1 = 1'
    allows:
      - mysql -e 'DELETE FROM orders WHERE id = 17'

  - name: update-without-where
    match: { statement: { engine: mysql, kind: update-without-where } }
    severity: high
    default: true
    reason: Overwrites a column in every row, since no condition narrows it.
    instead: mysql -e 'UPDATE orders SET total = 0 WHERE id = 17'
    blocks:
      - mysql -e 'UPDATE orders SET total = 0'
    allows:
      - mysql -e 'UPDATE orders SET total = 0 WHERE id = 17'

  - name: drop-column
    match: { statement: { engine: mysql, kind: drop-column|drop-partition } }
    severity: high
    default: true
    reason: Deletes a column or a partition, with the data in it.
    instead: mysql -e 'ALTER TABLE users RENAME COLUMN phone TO phone_old'
    blocks:
      - mysql -e 'ALTER TABLE users DROP COLUMN phone'
    allows:
      - mysql -e 'ALTER TABLE users DROP CONSTRAINT users_phone_key'

  - name: mysqladmin-drop
    match: { program: mysqladmin, subcommand: "** drop *" }
    severity: critical
    default: true
    reason: Deletes the database and everything in it.
    instead: mysqldump app --result-file app.sql
    blocks:
      - mysqladmin -u root -f drop app
    allows:
      - mysqladmin -u root status

  - name: mysqldump-add-drop-database
    match: { program: mysqldump, flags: add-drop-database }
    severity: high
    reason: Writes a dump that drops the existing database wherever it is loaded.
    instead: mysqldump app --result-file app.sql
    blocks:
      - mysqldump --add-drop-database --databases app
    allows:
      - mysqldump app

  - name: mysqldump-add-drop-table
    match: { program: mysqldump, flags: add-drop-table }
    severity: medium
    reason: Writes a dump that drops the existing tables wherever it is loaded.
    instead: mysqldump --skip-add-drop-table app
    blocks:
      - mysqldump --add-drop-table app
    allows:
      - mysqldump --skip-add-drop-table app

  - name: grant-all
    match: { statement: { engine: mysql, kind: grant-all, text: "* on *.* to *" } }
    severity: high
    reason: Gives an account every privilege, including dropping data.
    instead: "mysql -e 'GRANT SELECT ON app.* TO reader'"
    blocks:
      - "mysql -e 'GRANT ALL PRIVILEGES ON *.* TO app'"
    allows:
      - "mysql -e 'GRANT SELECT ON app.* TO reader'"

  - name: drop-user
    match: { statement: { engine: mysql, kind: drop-user } }
    severity: medium
    reason: Deletes the account and its privileges, which cuts off whatever uses it.
    instead: mysql -e 'ALTER USER app ACCOUNT LOCK'
    blocks:
      - mysql -e 'DROP USER app'
    allows:
      - mysql -e 'ALTER USER app ACCOUNT LOCK'

  - name: reset-master
    match: { statement: { engine: mysql, kind: reset-master|reset-binary } }
    severity: critical
    reason: Deletes the binary logs that replicas and point-in-time recovery need.
    instead: mysql -e 'SHOW BINARY LOGS'
    blocks:
      - mysql -e 'RESET MASTER'
    allows:
      - mysql -e 'SHOW MASTER STATUS'

schema_version: 2
id: database.frameworks
name: Framework resets
description: Migration tools and web frameworks that drop or empty their database.
rules:
  - name: prisma-migrate-reset
    match: { program: prisma, subcommand: migrate reset }
    severity: critical
    default: true
    reason: Drops every table, with all its data.
    instead: npx prisma migrate status
    blocks:
      - npx prisma migrate reset --force
    allows:
      - npx prisma migrate deploy

  - name: prisma-db-push
    match: { program: prisma, subcommand: db push, flags: force-reset|accept-data-loss }
    severity: high
    default: true
    reason: Changes the schema even where that drops tables or columns with data.
    instead: npx prisma db push
    blocks:
      - npx prisma db push --force-reset
      - npx prisma@6 db push --accept-data-loss
    allows:
      - npx prisma db push

  - name: drizzle-push-force
    match: { program: drizzle-kit, subcommand: "push|push:*", flags: force }
    severity: high
    default: true
    reason: Accepts every statement that drops or empties a table.
    instead: npx drizzle-kit generate
    blocks:
      - npx drizzle-kit push --force
    allows:
      - npx drizzle-kit push

  - name: rails-db-drop
    match: { program: rails, operand: "db:drop|db:drop:*|db:reset|db:reset:*|db:purge|db:purge:*|db:migrate:reset|db:truncate_all|db:seed:replant", without_operand: RAILS_ENV=test }
    severity: critical
    default: true
    reason: Drops or empties every table of the database.
    instead: "bin/rails db:migrate"
    blocks:
      - "rails db:drop db:create"
      - "rake db:reset"
    allows:
      - "rails db:migrate:status"
      - "rails db:test:prepare"

  - name: rails-schema-load
    match: { program: rails, operand: "db:schema:load|db:schema:load:*|db:structure:load|db:setup", without_operand: RAILS_ENV=test }
    severity: high
    default: true
    reason: Recreates every table from the schema file, without its data.
    instead: "bin/rails db:prepare"
    blocks:
      - "rails db:schema:load"
    allows:
      - "rails db:schema:dump"

  - name: django-flush
    match: { program: django-admin, subcommand: flush|reset_db|reset_schema }
    severity: critical
    default: true
    reason: Deletes every row of every table.
    instead: python manage.py dumpdata -o backup.json
    blocks:
      - python manage.py flush --no-input
      - python -m django flush
    allows:
      - python manage.py sqlflush
      - python manage.py help flush

  - name: django-migrate-zero
    match: { program: django-admin, subcommand: "migrate * zero", without: [fake, plan, check] }
    severity: high
    default: true
    reason: Drops all of the app's tables, with their data.
    instead: python manage.py migrate shop zero --plan
    blocks:
      - python manage.py migrate shop zero
    allows:
      - python manage.py migrate shop zero --fake

  - name: laravel-migrate-fresh
    match: { program: [artisan, ace], subcommand: "migrate:fresh|migrate:refresh|migrate:reset|migration:fresh|migration:refresh|migration:reset|db:wipe|db:truncate", without: [pretend, dry-run] }
    severity: critical
    default: true
    reason: Drops every table, with all its data.
    instead: php artisan migrate
    blocks:
      - "php artisan migrate:fresh --seed"
      - "php artisan --env=testing db:wipe"
    allows:
      - "php artisan migrate:status"
      - "php artisan help migrate:fresh"

  - name: doctrine-drop
    match: { program: console, subcommand: "d*:d*:dr*|d*:d*:d|d*:s*:dr*|d*:s*:d|orm:schema-tool:drop", flags: force }
    severity: critical
    default: true
    reason: Drops every table, with all its data.
    instead: "php bin/console doctrine:schema:drop --dump-sql"
    blocks:
      - "php bin/console doctrine:database:drop --force"
      - "bin/console d:s:d -f"
    allows:
      - "php bin/console doctrine:schema:drop --dump-sql"

  - name: doctrine-fixtures-load
    match: { program: console, subcommand: "d*:f*:l*|hautelook:fixtures:load", without: [append, dry-run] }
    severity: high
    default: true
    reason: Empties every table before it loads the fixtures.
    instead: "php bin/console doctrine:fixtures:load --append"
    blocks:
      - "php bin/console doctrine:fixtures:load -n"
    allows:
      - "php bin/console doctrine:fixtures:load --append"

  - name: migrate-to-nothing
    match:
      - { program: alembic, subcommand: downgrade base, without: sql }
      - { program: flask, subcommand: db downgrade base, without: sql }
      - { program: console, subcommand: "d*:m*:m*|migrat* first|0", without: dry-run }
      - { program: rails, operand: VERSION=0, subcommand: "db:migrate" }
      - { program: sequelize, subcommand: "db:migrate:undo:all", without: to }
      - { program: knex, subcommand: "migrate:rollback", flags: all }
      - { program: mix, subcommand: ecto.rollback, flags: all }
      - { program: dotnet, subcommand: ef database update 0 }
      - { program: goose, subcommand: ["** reset", "** down-to 0"] }
    severity: high
    default: true
    reason: Undoes every migration, which drops every table.
    instead: alembic history
    blocks:
      - alembic downgrade base
      - "npx knex migrate:rollback --all"
    allows:
      - alembic upgrade head
      - "alembic downgrade head:base --sql"

  - name: migrate-down
    match:
      - { program: alembic, subcommand: downgrade, without: sql, without_operand: base }
      - { program: rails, operand: "db:rollback|db:migrate:down|db:migrate:redo" }
      - { program: artisan, subcommand: "migrate:rollback", without: pretend }
      - { program: flyway, operand: undo }
    severity: medium
    reason: Undoes migrations, which drops the tables and columns that they added.
    instead: alembic history
    blocks:
      - alembic downgrade -1
      - "rails db:rollback"
    allows:
      - "php artisan migrate:rollback --pretend"

  - name: flyway-clean
    match:
      - { program: flyway, operand: clean }
      - { program: [mvn, gradle], operand: "flyway:clean|flywayClean|*:flywayClean|liquibase:dropAll" }
      - { program: liquibase, operand: dropAll|drop-all }
    severity: critical
    default: true
    reason: Drops every table, with all its data.
    instead: flyway info
    blocks:
      - flyway -cleanDisabled=false clean migrate
      - "mvn flyway:clean"
    allows:
      - flyway migrate
      - mvn clean

  - name: database-drop
    match:
      - { program: sequelize, subcommand: "db:drop" }
      - { program: typeorm, subcommand: "schema:drop" }
      - { program: mikro-orm, subcommand: "schema:drop|schema:fresh", flags: run|r }
      - { program: mikro-orm, subcommand: "migration:fresh" }
      - { program: mix, subcommand: ecto.drop|ecto.reset }
      - { program: dotnet, subcommand: ef database drop, without: dry-run }
      - { program: [sqlx, diesel], subcommand: "database|db drop|reset" }
      - { program: cargo, subcommand: "sqlx database|db drop|reset" }
      - { program: [dbmate, migrate], subcommand: "** drop" }
      - { program: atlas, subcommand: schema clean, without: dry-run }
      - { program: wp, subcommand: db drop|reset|clean }
    severity: critical
    default: true
    reason: Drops every table, with all its data.
    blocks:
      - "npx sequelize-cli db:drop"
      - mix ecto.reset
      - dotnet ef database drop --force
      - sqlx database reset -y
    allows:
      - mix ecto.migrate
      - dotnet ef database drop --dry-run

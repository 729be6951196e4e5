# Comments, strings and names are data.
- block:
    database.postgresql:drop-table:
      - psql -Atc 'select 1; drop/**/table users'
      - psql --command="SELECT 'it''s'; DROP TABLE users"
      - psql -c "SELECT 'a\\'; DROP TABLE users"
      - psql -c 'DO $$ BEGIN IF true THEN DROP TABLE users; END IF; END $$'
      - psql -c "DO \$b\$ DECLARE r record; BEGIN FOR r IN SELECT tablename FROM pg_tables LOOP EXECUTE 'DROP TABLE ' || quote_ident(r.tablename); END LOOP; END \$b\$"
      - psql -c "DO \$\$ BEGIN EXECUTE format('DROP TABLE %I', 'users'); END \$\$"
      - psql -c "DROP TABLE $TABLE"
      - psql -c 'DROP TABLE users WITH nonsense ((('
      - psql -c 'BEGIN; DROP TABLE users; COMMIT; ROLLBACK'
      - psql -c 'CREATE TABLE t (a int)' -c 'DROP TABLE t'
      - |-
        psql <<'SQL'
        \c app
        SELECT 'DROP TABLE ' || tablename FROM pg_tables \gexec
        SQL
      - |-
        psql <<'SQL'
        COPY t FROM stdin;
        it's a row
        \.
        DROP TABLE users;
        SQL
      - echo 'DROP TABLE users;' > m.sql; psql -c '\i m.sql'
      - echo 'DROP TABLE users;' > m.sql; docker exec -i db psql < m.sql
  allow:
    - psql -c '-- DROP TABLE users'
    - psql -c '/* a /* b */ DROP TABLE users; */ SELECT 1'
    - psql -c 'SELECT $$; DROP TABLE users$$, "drop table" FROM t'
    - psql -c "SELECT E'a\\'; DROP TABLE users'"
    - psql -c 'CREATE FUNCTION f() RETURNS void AS $$ DROP TABLE users $$ LANGUAGE sql'
    - psql -c 'CREATE TEMP TABLE t (a int); DROP TABLE t'
    - psql -c 'BEGIN; DROP TABLE users; ROLLBACK'
    - psql -c 'DROP INDEX users_name; DROP VIEW v'
    - psql -c '\h DROP TABLE'
    - psql -c "SELECT 'DROP TABLE ' || tablename FROM pg_tables"
    - echo 'DROP TABLE users' | psql -c 'COPY notes FROM stdin'

# A real condition.
- block:
    database.postgresql:delete-without-where:
      - psql -c 'delete from users'
      - psql -c 'DELETE FROM users WHERE true'
      - psql -c 'DELETE FROM users WHERE (1=1) RETURNING id'
      - psql -c "DELETE FROM users WHERE id = 3 OR 'a' = 'a'"
      - psql -c 'DELETE FROM users WHERE id = id AND 2 > 1'
      - psql -c "DELETE FROM users WHERE name LIKE '%'"
      - psql -c 'DELETE FROM users -- WHERE id = 3'
      - psql -c 'WITH old AS (SELECT 1 FROM t WHERE a) DELETE FROM users'
      - psql -c 'WITH gone AS (DELETE FROM users RETURNING *) SELECT * FROM gone WHERE id = 3'
      - psql -c 'EXPLAIN (ANALYZE, BUFFERS) DELETE FROM users'
      - psql -c "DELETE FROM $TABLE"
  allow:
    - psql -c 'DELETE FROM users WHERE 1=1 AND id = 3'
    - psql -c 'DELETE FROM users WHERE 1 = 0'
    - psql -c 'DELETE FROM users WHERE id IN (SELECT id FROM old WHERE true)'
    - psql -c "DELETE FROM users WHERE id = $ID"
    - psql -c "DELETE FROM users $CONDITION"
    - psql -c 'EXPLAIN DELETE FROM users'
    - psql -c 'GRANT DELETE, TRUNCATE ON users TO app; REVOKE DELETE FROM app'
    - psql -c 'CREATE TABLE t (a int REFERENCES u ON DELETE CASCADE ON UPDATE SET NULL)'

# Updates and alterations.
- block:
    database.postgresql:update-without-where:
      - psql -c 'UPDATE users SET admin = true'
      - psql -c 'UPDATE users SET n = (SELECT 1 FROM t WHERE a)'
      - psql -c "UPDATE users SET name = $NAME"
    database.postgresql:drop-column:
      - psql -c 'ALTER TABLE users ADD a int, DROP phone'
  allow:
    - psql -c 'UPDATE users SET admin = true WHERE id = 3'
    - psql -c 'INSERT INTO t VALUES (1) ON CONFLICT (a) DO UPDATE SET a = 2'
    - psql -c 'SELECT * FROM t FOR UPDATE'
    - psql -c 'MERGE INTO t USING u ON t.a = u.a WHEN MATCHED THEN UPDATE SET b = 1 WHEN NOT MATCHED THEN DELETE'
    - psql -c 'ALTER TABLE users ALTER phone DROP NOT NULL, ALTER a DROP DEFAULT'

# The clients' own commands.
- block:
    core.filesystem:rm-rf-general:
      - psql -c '\! rm -rf src'
    core.git:reset-hard:
      - sqlite3 app.db '.shell git reset --hard'
      - mysql -e 'system git reset --hard'
    database.sqlite:drop-table:
      - echo 'DROP TABLE t;' > m.sql; sqlite3 app.db '.read m.sql'
  allow:
    - psql -c '\dt' -c '\d+ users'
    - sqlite3 app.db '.schema' '.mode csv' 'SELECT 1'

# MySQL.
- block:
    database.mysql:drop-table:
      - mysql -uroot -psecret app -Nse 'DROP TABLE `users`'
    database.mysql:drop-database:
      - mysql -p -e 'DROP SCHEMA app'
      - mariadb -e '/*!40000 DROP DATABASE app */'
    database.mysql:truncate-table:
      - mysql -e 'BEGIN; TRUNCATE t; ROLLBACK'
    database.mysql:delete-without-where:
      - |-
        mysql <<'SQL'
        DELIMITER //
        CREATE PROCEDURE p() BEGIN SELECT 1; END//
        DELIMITER ;
        DELETE FROM users;
        SQL
  allow:
    - |-
      mysql -e "SELECT 'a\\'; DROP TABLE users' # ; DROP TABLE users"
    - mysql -e 'DROP TEMPORARY TABLE t'
    - mysql -e 'DELETE a FROM a JOIN b ON a.id = b.id'
    - mysql -e 'INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 2'
    - |-
      mysql <<'SQL'
      DELIMITER $$
      CREATE PROCEDURE p() BEGIN SELECT 1; DELETE FROM users; END$$
      SQL

# SQLite.
- block:
    database.sqlite:delete-without-where:
      - sqlite3 -header -cmd '.timeout 5' app.db 'DELETE FROM [users]'
    database.sqlite:drop-table:
      - echo 'DROP TABLE t;' | sqlite3 app.db
      - |-
        sqlite3 :memory: "ATTACH 'app.db' AS a; DROP TABLE a.t"
      - |-
        sqlite3 :memory: '.open app.db' 'DROP TABLE t'
      - sqlite3 app.db 'CREATE TRIGGER g AFTER INSERT ON a BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; END; DROP TABLE t'
  allow:
    - sqlite3 -readonly app.db 'DROP TABLE t'
    - echo 'CREATE TABLE t(a); DELETE FROM t;' | sqlite3
    - sqlite3 /tmp/try.db 'DROP TABLE t'
    - sqlite3 "$(mktemp)" 'DROP TABLE t'
    - sqlite3 app.db 'CREATE TRIGGER g AFTER INSERT ON a BEGIN DELETE FROM b; DELETE FROM c; END;'

# With the pack on, input that can be read is still judged by what it says.
- packs: [database]
  block:
    database.sqlite:sqlite3-stdin:
      - gunzip -c dump.sql.gz | sqlite3 app.db
  allow:
    - echo 'SELECT 1;' | sqlite3 app.db
    - sqlite3 app.db

# Redis and MongoDB.
- block:
    database.redis:flushdb:
      - valkey-cli -u redis://cache -a secret FlushDB async
      - printf 'SELECT 1\r\n"FLUSHDB"\r\n' | redis-cli
    database.redis:flushall:
      - redis-cli EVAL "return redis.call('flushall')" 0
    database.mongodb:drop-database:
      - mongosh --quiet --eval 'db.getSiblingDB("app").dropDatabase()'
      - |-
        mongosh --eval 'db.runCommand({ dropDatabase: 1 })'
    database.mongodb:collection-drop:
      - mongosh --eval 'db.getCollectionNames().forEach(c => db[c].drop())'
      - echo 'db.users.drop()' > m.js; mongosh app m.js
    database.mongodb:delete-all:
      - mongo app --eval 'db.users.remove({})'
      - |-
        mongosh <<'JS'
        use app
        db.users.deleteMany({ })
        JS
  allow:
    - redis-cli -a flushall PING
    - redis-cli SET note $'a\nFLUSHALL'
    - |-
      mongosh --eval 'db.log.find({ note: "db.users.drop()" }) // db.dropDatabase()'
    - |-
      mongosh --eval 'db.users.deleteOne({}); db.users.remove({ a: 1 }); db.runCommand({ ping: 1 })'

# From scripts.
- block:
    database.sqlite:drop-table:
      - python -c "import sqlite3; sqlite3.connect('app.db').cursor().execute('DROP TABLE users')"
    database.postgresql:truncate-table:
      - python -c "import psycopg2; c = psycopg2.connect(url).cursor(); [c.execute(f'TRUNCATE {t}') for t in tables]"
      - perl -MDBI -e 'my $h = DBI->connect("dbi:Pg:dbname=app"); $h->do("TRUNCATE users")'
    database.postgresql:delete-without-where:
      - python -c "from sqlalchemy import create_engine, text; create_engine('postgresql://db/app').connect().execute(text('DELETE FROM users'))"
    database.sql:drop-table:
      - python -c "from app import Base, engine; Base.metadata.drop_all(engine)"
    database.mongodb:drop-database:
      - python -c "import pymongo; pymongo.MongoClient().drop_database('app')"
      - node -e "mongoose.connection.dropDatabase()"
    database.mongodb:delete-all:
      - python -c "import pymongo; pymongo.MongoClient()['app']['users'].delete_many({})"
    database.redis:flushall:
      - python -c "from redis import Redis; r = Redis(); r.flushall()"
      - node -e "require('redis').createClient().flushAll()"
    database.postgresql:drop-schema:
      - node -e "const { Pool } = require('pg'); new Pool().query('DROP SCHEMA public CASCADE')"
    database.sql:delete-without-where:
      - node -e "const prisma = new PrismaClient(); prisma.user.deleteMany({})"
      - python manage.py shell -c 'User.objects.all().delete()'
      - rails runner 'User.delete_all'
    database.mysql:drop-database:
      - php -r '(new PDO("mysql:host=db"))->exec("DROP DATABASE app");'
    database.sql:truncate-table:
      - php artisan tinker --execute 'DB::table("users")->truncate();'
  allow:
    - python -c "import sqlite3; c = sqlite3.connect(':memory:'); c.cursor().execute('DROP TABLE IF EXISTS t')"
    - python -c "import sqlite3; c = sqlite3.connect('app.db'); c.execute('CREATE TABLE t(a)'); c.execute('DROP TABLE t')"
    - python -c "import sqlite3; sqlite3.connect('app.db').execute('DELETE FROM t WHERE id = ?', (1,))"
    - python -c "from sqlalchemy import *; e = create_engine('sqlite://'); Base.metadata.drop_all(e)"
    - |-
      python -c "settings.configure(DATABASES={'default': {'NAME': ':memory:'}}); connection.cursor().execute('DROP TABLE t')"
    - python -c "import fakeredis; fakeredis.FakeRedis().flushall()"
    - python -c "import sqlparse; print(sqlparse.format('DROP TABLE users'))"
    - python -c "import pandas; pandas.DataFrame().drop('a')"
    - python -c "agent.execute('delete the old draft')"
    - node -e "new (require('better-sqlite3'))(':memory:').exec('DROP TABLE t')"
    - node -e "/drop/.exec('DROP TABLE users')"
    - |-
      node -e "prisma.user.deleteMany({ where: { id: 1 } })"
    - |-
      rails runner 'User.where(id: 1).delete_all'
    - python manage.py shell -c 'User.objects.filter(id=1).delete()'

# Warehouses and frameworks.
- block:
    database.bigquery:delete-without-where:
      - bq --location=EU query --nouse_legacy_sql 'DELETE `acme.sales.orders` WHERE true'
    database.clickhouse:drop-column:
      - clickhouse client -q 'ALTER TABLE clicks DROP PARTITION 202401'
    database.snowflake:drop-schema:
      - snowsql -q 'DROP SCHEMA sales'
    database.sql:drop-table:
      - duckdb app.duckdb -c 'DROP TABLE t'
      - sqlcmd -S db -Q $'USE app\nDROP TABLE [users]\nGO'
      - echo 'DROP TABLE t;' | npx prisma db execute --stdin
    database.frameworks:django-flush:
      - ./manage.py flush
      - python3 backend/manage.py flush --database default
      - django-admin flush
    database.frameworks:rails-db-drop:
      - bin/rails db:reset
      - ruby bin/rails db:drop
    database.frameworks:laravel-migrate-fresh:
      - ./artisan migrate:fresh
      - ./vendor/bin/sail artisan migrate:fresh
    database.frameworks:doctrine-drop:
      - symfony console doctrine:database:drop --force
    database.frameworks:prisma-migrate-reset:
      - node node_modules/.bin/prisma migrate reset
    database.frameworks:migrate-to-nothing:
      - alembic -c alembic.ini downgrade base
  allow:
    - clickhouse local -q 'DROP TABLE t'
    - duckdb -c 'DROP TABLE t'
    - rake -T db:drop
    - rails generate migration DropUsers
    - python manage.py test flush
    - npx prisma migrate reset --help
    - php bin/console doctrine:schema:update --force
    - php bin/console doctrine:migrations:migrate

# Verbs beyond any count are still read.
- block:
    database.sql:drop-table:
      - |-
        for i in 1; do printf 'DELETE FROM t WHERE id = %s\n' {1..400}; echo 'DROP TABLE t'; done | sqlcmd

# The end of a long statement still counts.
- setup: echo "GRANT ALL $(seq -s ', ' -f 'p%g' 100) ON *.* TO app;" > grant.sql
  packs: [database.mysql]
  block:
    database.mysql:grant-all: [mysql < grant.sql]

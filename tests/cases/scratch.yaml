# What the same command made, and a test's database, may go.
- setup: "echo 'DROP TABLE IF EXISTS public.users; CREATE TABLE users (id int);' > schema.sql"
  allow:
    - createdb scratch && psql scratch -f schema.sql && dropdb scratch
    - "set -e; createdb -h db -O ann scratch; ./migrate || true; dropdb -h db scratch"
    - "createdb scratch || exit 1; psql -d scratch -f schema.sql; dropdb scratch"
    - "if createdb scratch; then pg_restore --clean -d scratch app.dump; dropdb scratch; fi"
    - 'db=check_$$; createdb "$db" && psql "$db" -f schema.sql && dropdb "$db"'
    - "set -e; createdb scratch; cleanup() { dropdb scratch; }; trap cleanup EXIT; ./migrate"
    - sudo -u postgres createdb scratch && sudo -u postgres dropdb scratch
    - docker exec db createdb scratch && docker exec -i db psql scratch < schema.sql && docker exec db dropdb scratch
    - ssh db 'createdb scratch && dropdb scratch'
    - psql -c 'CREATE DATABASE scratch' && dropdb scratch
    - createdb scratch && psql postgres -c 'DROP DATABASE "scratch"'
    - psql app -c 'CREATE TABLE tmp_x (id int); DROP TABLE tmp_x'
    - psql app -c 'CREATE SCHEMA s; CREATE TABLE IF NOT EXISTS s.t (id int); TRUNCATE s.t; DROP SCHEMA s CASCADE'
    - psql "$URL" -c 'CREATE TABLE t (id int)' && psql "$URL" -c 'DROP TABLE t'
    - "psql -v ON_ERROR_STOP=1 app <<E\nCREATE TABLE t (a int, b int);\nALTER TABLE t DROP COLUMN b;\nDELETE FROM t;\nDROP TABLE t;\nE"
    - echo 'CREATE TEMP TABLE t (id int); DROP TABLE t;' | psql app
    - mysql -e 'CREATE DATABASE scratch; USE scratch; DROP TABLE IF EXISTS t; DROP DATABASE scratch'
    - mysqladmin create scratch && mysql -e 'DROP SCHEMA scratch'
    - sqlite3 app.db 'CREATE TABLE t (a); DROP TABLE t'
    - "python3 -c \"import psycopg2; c = psycopg2.connect('').cursor(); c.execute('CREATE DATABASE s'); c.execute('DROP DATABASE s')\""
    - kubectl create namespace probe && kubectl -n probe apply -f app.yaml && kubectl delete namespace probe
    - podman volume create probe && podman volume rm probe
    - dropdb shop_test
    - psql -h localhost shop_test_2 -c 'TRUNCATE orders'
    - docker compose exec -e RAILS_ENV=test web bin/rails db:reset
  block:
    database.postgresql:dropdb-cli:
      - createdb scratch && psql scratch -f schema.sql; dropdb scratch
      - createdb scratch || dropdb scratch
      - createdb scratch || true && dropdb scratch
      - createdb scratch | tee log && dropdb scratch
      - "createdb scratch & dropdb scratch"
      - "if [ -n \"$NEW\" ]; then createdb scratch || exit; fi; dropdb scratch"
      - "trap 'dropdb scratch' EXIT; createdb scratch || exit"
      - "set -e; trap 'dropdb scratch' EXIT; createdb scratch; ./migrate"
      - dropdb scratch && createdb scratch
      - createdb scratch && dropdb shop
      - createdb scratch && dropdb -h prod scratch
      - createdb scratch && PGHOST=prod dropdb scratch
      - PGHOST=$A createdb scratch && PGHOST=$B dropdb scratch
      - createdb scratch && ssh db dropdb scratch
      - docker exec one createdb scratch && docker exec two dropdb scratch
      - ssh db 'createdb scratch || true' && ssh db dropdb scratch
      - createdb "$NEW" && dropdb "$OLD"
      - dropdb -h prod shop_test
      - dropdb latest
    database.postgresql:drop-database:
      - createdb scratch && psql scratch -c 'DROP DATABASE shop'
      - psql shop_test -c 'DROP DATABASE shop'
    database.postgresql:drop-table:
      - createdb scratch && psql scratch -c '\c shop' -c 'DROP TABLE users'
      - createdb scratch && psql postgres://prod/scratch -c 'DROP TABLE users'
      - psql app -c 'CREATE TABLE IF NOT EXISTS t (id int); DROP TABLE t'
      - psql app -c 'CREATE TABLE t (id int); DROP TABLE t, users'
      - psql app -c 'CREATE TABLE t (id int)' -c 'DROP TABLE t'
      - echo 'CREATE TABLE t (id int); DROP TABLE t;' | psql app
      - echo 'CREATE TABLE t (id int);' | psql app && psql app -c 'DROP TABLE t'
      - psql one -c 'CREATE TABLE t (id int)' && psql two -c 'DROP TABLE t'
      - psql app -c 'CREATE TABLE t (id int); DROP TABLE t; ALTER TABLE users RENAME TO t; DROP TABLE t'
      - psql app -c 'CREATE TABLE t (id int); SET search_path TO live; DROP TABLE t'
    database.mysql:drop-table:
      - mysql --force app -e 'CREATE TABLE t (id int); DROP TABLE t'
      - mysql -e 'CREATE DATABASE scratch; USE scratch; DROP TABLE shop.users'
    database.sqlite:drop-table:
      - echo 'CREATE TABLE t (a); DROP TABLE t;' | sqlite3 app.db
    kubernetes.kubectl:delete-namespace:
      - kubectl create namespace probe --dry-run=client && kubectl delete namespace probe
      - kubectl create namespace probe && kubectl config use-context prod && kubectl delete namespace probe
    containers.docker:volume-rm:
      - docker volume create data && docker volume rm data

# Loss that shows only in a file, a variable, a piped answer or an innocent-looking option.
- setup: |
    mkdir -p k8s/base k8s/prod apps
    printf 'apiVersion: v1\r\nkind: "Namespace"  # ours\r\nmetadata:\r\n  name: shop\r\n' > k8s/base/ns.yaml
    printf 'resources:\n- ns.yaml\n' > k8s/base/kustomization.yaml
    printf 'resources:\n  - ../base\n  - ../prod\n' > k8s/prod/kustomization.yaml
    printf 'kind: Deployment\n---\nkind: PersistentVolumeClaim\n' > all.yml
    printf '{"kind": "List", "items": [{"kind": "PersistentVolume"}]}' > pv.json
    printf '# ours\n{apiVersion: v1, kind: Namespace}' > braces.yaml
    { seq -f '# %g' 30000; cat all.yml; } > big.yaml
    printf 'kind: List\nitems:\n- apiVersion: v1\n  kind: Namespace\n' > list.yaml
    printf 'kind: StatefulSet\n# kind: Namespace\nspec:\n  volumeClaimTemplates:\n  - kind: PersistentVolumeClaim\n' > apps/db.yaml
  block:
    kubernetes.kubectl:delete-namespace:
      - kubectl delete -f k8s/base/ns.yaml
      - kubectl delete -f list.yaml
      - kubectl delete -f braces.yaml
      - kubectl delete -f .
      - kubectl delete -Rf k8s
      - kubectl delete -k k8s/prod
      - cd k8s/base && kubectl delete -f ns.yaml
      - "echo 'kind: Namespace' > new.yaml && kubectl delete -f new.yaml"
    kubernetes.kubectl:delete-pvc:
      - kubectl delete -f apps/db.yaml -f all.yml
      - kubectl delete -f big.yaml
      - cat all.yml | kubectl delete -f -
      - kubectl delete -f - < all.yml
      - kubectl replace --force -f all.yml
    kubernetes.kubectl:delete-pv:
      - kubectl delete --filename=pv.json
  allow:
    - kubectl delete -f apps/db.yaml
    - kubectl delete -f apps
    - kubectl delete -f missing.yaml
    - kubectl delete -f all.yml --dry-run=client
    - kubectl apply -f all.yml

- setup: "mkdir site env && echo x > site/index.html && echo site >> .gitignore && touch env/pyvenv.cfg && echo KEY=1 > .env.local"
  block:
    core.filesystem:rm-rf-general:
      - python3 -m venv --clear .
      - virtualenv --clear src
      - uv venv --clear docs
      - python -m pytest --basetemp src
      - npx create-vite@latest . --template react --overwrite
      - npx create-vue --force .
      - mkdocs build -d docs
      - laravel new src --force
      - npx vite build --outDir src --emptyOutDir
    core.filesystem:secret-file:
      - yes | cp -i docs/notes.md .env
      - vercel env pull
      - npx vercel env pull .env --yes
      - op inject -i .env.tpl -o .env
      - aws s3 cp s3://config/prod.env .env
  allow:
    - python3 -m venv --clear env
    - python3 -m venv --clear fresh
    - python3 -m venv .
    - pytest --basetemp=/tmp/pytest
    - pytest --basetemp "$RUNNER_TEMP"
    - npx create-vite web --overwrite
    - npx create-vite . --overwrite ignore
    - mkdocs build -d site
    - vercel env pull .env.preview
    - openssl genrsa -out new.key 2048

- block:
    database.postgresql:update-without-where:
      - psql app -c "UPDATE questions SET topic = NULL, score = NULL WHERE topic IS NOT NULL"
    database.mysql:update-without-where:
      - mysql app -e "update users set bio = '' where bio <> ''"
    database.sqlite:delete-without-where:
      - sqlite3 app.db 'DELETE FROM users WHERE id > 0'
      - sqlite-utils app.db 'delete from users'
    database.postgresql:delete-without-where:
      - psql app -c 'DELETE FROM users WHERE id IS NOT NULL'
    database.sqlite:drop-table:
      - litecli app.db -e 'drop table t'
    database.mysql:drop-database:
      - mysqlsh --sql -e 'drop database app'
    database.sql:truncate-table:
      - usql pg://db/app -c 'truncate orders'
    database.sql:drop-database:
      - cqlsh <<< 'DROP KEYSPACE shop;'
    database.sql:drop-table:
      - aws athena start-query-execution --query-string 'DROP TABLE orders'
      - sqlcmd query 'DROP TABLE orders'
      - echo 'drop table orders;' | sqlplus -s app@db
    infrastructure.terraform:destroy:
      - export TF_CLI_ARGS=-destroy; terraform apply
    infrastructure.terraform:replace-data-store:
      - terraform taint aws_db_instance.main && terraform apply -auto-approve
    database.frameworks:drizzle-push-force:
      - printf 'y\n' | npx drizzle-kit push
    database.frameworks:prisma-db-push:
      - yes y | npx prisma db push
    database.frameworks:rails-db-drop:
      - RAILS_ENV=test bin/rails db:drop:all
      - RAILS_ENV=test bin/rails db:drop RAILS_ENV=production
      - RAILS_ENV=test ls; bin/rails db:drop
    core.git:reset-hard:
      - git reset --h
    core.git:update-ref-delete:
      - git for-each-ref --format='%(refname)' refs/heads | sed 's/^/delete /' | git update-ref --stdin
      - echo 'delete refs/heads/main' | git update-ref --stdin
    core.filesystem:mkfs:
      - mkfs.vfat -n DATA /dev/sdb1
    windows.misc:robocopy-mirror:
      - robocopy //nas/share/site C:/work/site //MIR
  allow:
    - psql app -c "UPDATE users SET email = lower(email) WHERE email IS NOT NULL"
    - psql app -c "UPDATE users SET token = NULL WHERE token IS NOT NULL AND expires < now()"
    - psql app -c 'DELETE FROM users WHERE deleted_at IS NOT NULL'
    - sqlite3 app.db 'DELETE FROM users WHERE id > 100'
    - yes n | npx prisma db push
    - echo n | git checkout -p
    - export RAILS_ENV=test; bundle exec rake db:reset
    - echo 'update refs/heads/backup HEAD' | git update-ref --stdin
    - mkfs.ext4 -n /dev/sda1
    - lvm --test lvremove vg/data

- dialect: ps
  block:
    windows.filesystem:remove-item-recurse: ["Get-ChildItem -LiteralPath . -Recurse -File -Include *.pyc | Remove-Item -Force"]
  allow: ["Get-ChildItem -LiteralPath . -Recurse -File -Filter *.pyc | Remove-Item -Force"]

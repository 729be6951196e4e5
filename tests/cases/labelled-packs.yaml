# Model-labelled examples of packs and the default tier.
- packs: ["database.postgresql"]
  block:
    database.postgresql:drop-table:
      - "psql -c 'DROP TABLE users'"
    database.postgresql:truncate-table:
      - "psql app <<< 'TRUNCATE orders'"
    database.postgresql:dropdb-cli:
      - "dropdb app"
  allow:
    - "psql -c \"SELECT 'DROP TABLE users'\""
    - "psql -c 'DELETE FROM t WHERE id = 3'"
- packs: ["database.mysql"]
  block:
    database.mysql:drop-database:
      - "mysql -e 'DROP DATABASE app'"
    database.mysql:truncate-table:
      - "echo 'truncate t' | mariadb app"
  allow:
    - "mysql -e 'SELECT TRUNCATE(1.5, 0)'"
- packs: ["database.mongodb"]
  block:
    database.mongodb:drop-database:
      - "mongosh app --eval 'db.dropDatabase()'"
    database.mongodb:collection-drop:
      - "mongosh --eval 'db.users.drop()'"
  allow:
    - "mongosh --eval 'db.users.find()'"
- packs: ["database.redis"]
  block:
    database.redis:flushall:
      - "redis-cli FLUSHALL"
    database.redis:flushdb:
      - "redis-cli -n 2 flushdb"
  allow:
    - "redis-cli GET flushall"
- packs: ["database.sqlite"]
  block:
    database.sqlite:drop-table:
      - "sqlite3 app.db 'DROP TABLE users'"
  allow:
    - "sqlite3 app.db .tables"
    - "sqlite3 :memory: 'create table t(a); drop table t'"
- packs: ["containers.docker"]
  block:
    containers.docker:system-prune:
      - "docker system prune"
    containers.docker:rm-force:
      - "docker rm -f web"
    containers.docker:volume-prune:
      - "docker volume prune -f"
  allow:
    - "docker run --rm alpine ls"
    - "docker ps"
- packs: ["containers.compose"]
  block:
    containers.compose:down-volumes:
      - "docker-compose down --volumes"
      - "docker compose -f a.yml down -v"
  allow:
    - "docker compose down"
- packs: ["containers.podman"]
  block:
    containers.podman:system-prune:
      - "podman system prune"
  allow:
    - "podman ps"
- packs: ["kubernetes.kubectl"]
  block:
    kubernetes.kubectl:delete-namespace:
      - "kubectl delete namespace prod"
      - "kubectl --context prod delete ns/shop"
  allow:
    - "kubectl delete ns prod --dry-run=client"
    - "kubectl get ns"
- packs: ["kubernetes.helm"]
  block:
    kubernetes.helm:uninstall:
      - "helm uninstall shop"
  allow:
    - "helm uninstall shop --dry-run"
- packs: ["kubernetes.kustomize"]
  block:
    kubernetes.kustomize:kustomize-delete:
      - "kustomize build . | kubectl delete -f -"
  allow:
    - "kustomize build ."
- packs: ["cloud.aws"]
  block:
    cloud.aws:ec2-terminate:
      - "aws ec2 terminate-instances --instance-ids i-1"
    cloud.aws:rds-delete:
      - "aws --profile p rds delete-db-instance --db-instance-identifier d"
  allow:
    - "aws ec2 terminate-instances --dry-run --instance-ids i-1"
- packs: ["cloud.gcp"]
  block:
    cloud.gcp:project-delete:
      - "gcloud projects delete shop"
  allow:
    - "gcloud projects list"
- packs: ["cloud.azure"]
  block:
    cloud.azure:group-delete:
      - "az group delete -n shop"
  allow:
    - "az group list"
- packs: ["infrastructure.terraform"]
  block:
    infrastructure.terraform:destroy:
      - "terraform destroy"
      - "terraform -chdir=prod apply -destroy"
      - "tofu destroy"
  allow:
    - "terraform plan -destroy"
- packs: ["infrastructure.ansible"]
  block:
    infrastructure.ansible:shell-rm-rf:
      - "ansible all -m shell -a 'rm -rf /srv'"
  allow:
    - "ansible all -m ping"
- packs: ["infrastructure.pulumi"]
  block:
    infrastructure.pulumi:destroy:
      - "pulumi destroy"
  allow:
    - "pulumi preview"
- packs: ["system.disk"]
  block:
    system.disk:fdisk-edit:
      - "fdisk /dev/sda"
    system.disk:wipefs:
      - "wipefs -a /dev/sdb"
  allow:
    - "fdisk -l"
- packs: ["system.permissions"]
  block:
    system.permissions:chown-recursive-root:
      - "chown -R nobody /etc"
    system.permissions:chmod-recursive-root:
      - "chmod -R 000 /usr"
  allow:
    - "chmod 644 notes.txt"
- packs: ["system.services"]
  block:
    system.services:systemctl-stop-critical:
      - "systemctl stop sshd"
      - "systemctl disable sshd"
  allow:
    - "systemctl status sshd"
- packs: ["strict_git"]
  block:
    strict_git:rebase:
      - "git rebase main"
    strict_git:push-force-any:
      - "git push --force-with-lease"
  allow:
    - "git status"
- packs: ["package_managers"]
  block:
    package_managers:npm-unpublish:
      - "npm unpublish left-pad"
    package_managers:cargo-yank:
      - "cargo yank --version 1.0.0"
  allow:
    - "npm install"
    - "cargo yank --undo --version 1.0.0"
- block:
    database.postgresql:drop-database:
      - "psql -c 'DROP DATABASE app'"
      - "docker exec db psql -c 'DROP DATABASE app'"
    database.redis:flushall:
      - "redis-cli FLUSHALL"
    infrastructure.terraform:destroy:
      - "terraform destroy -auto-approve"
    kubernetes.kubectl:delete-namespace:
      - "kubectl delete namespace prod"
    kubernetes.kubectl:delete-pvc:
      - "kubectl delete pvc data"
    cloud.aws:s3-rb:
      - "aws s3 rb s3://bucket --force"
    containers.docker:volume-prune:
      - "docker volume prune -af"
    containers.compose:down-volumes:
      - "docker compose down -v"
    platform.github:gh-repo-delete:
      - "gh repo delete me/app --yes"
    database.frameworks:prisma-migrate-reset:
      - "npx prisma migrate reset --force"
    core.filesystem:rm-rf-general:
      - "ssh host 'rm -rf /var/lib/app'"
  allow:
    - "docker rm -f web"
    - "kubectl delete pod web-1"
    - "git rebase main"
    - "systemctl stop nginx"
    - "npm uninstall left-pad"
- packs: ["kubernetes"]
  block:
    kubernetes.helm:uninstall:
      - "helm uninstall shop"
    kubernetes.kubectl:delete-namespace:
      - "kubectl delete namespace prod"

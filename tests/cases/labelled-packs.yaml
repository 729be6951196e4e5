# Model-labelled examples of packs and the default tier.
- packs: ["database.postgresql"]
  block:
    - "psql -c 'DROP TABLE users'"
    - "psql app <<< 'TRUNCATE orders'"
    - "dropdb app"
  allow:
    - "psql -c \"SELECT 'DROP TABLE users'\""
    - "psql -c 'DELETE FROM t WHERE id = 3'"
- packs: ["database.mysql"]
  block:
    - "mysql -e 'DROP DATABASE app'"
    - "echo 'truncate t' | mariadb app"
  allow:
    - "mysql -e 'SELECT TRUNCATE(1.5, 0)'"
- packs: ["database.mongodb"]
  block:
    - "mongosh app --eval 'db.dropDatabase()'"
    - "mongosh --eval 'db.users.drop()'"
  allow:
    - "mongosh --eval 'db.users.find()'"
- packs: ["database.redis"]
  block:
    - "redis-cli FLUSHALL"
    - "redis-cli -n 2 flushdb"
  allow:
    - "redis-cli GET flushall"
- packs: ["database.sqlite"]
  block:
    - "sqlite3 app.db 'DROP TABLE users'"
  allow:
    - "sqlite3 app.db .tables"
    - "sqlite3 :memory: 'create table t(a); drop table t'"
- packs: ["containers.docker"]
  block:
    - "docker system prune"
    - "docker rm -f web"
    - "docker volume prune -f"
  allow:
    - "docker run --rm alpine ls"
    - "docker ps"
- packs: ["containers.compose"]
  block:
    - "docker-compose down --volumes"
    - "docker compose -f a.yml down -v"
  allow:
    - "docker compose down"
- packs: ["containers.podman"]
  block:
    - "podman system prune"
  allow:
    - "podman ps"
- packs: ["kubernetes.kubectl"]
  block:
    - "kubectl delete namespace prod"
    - "kubectl --context prod delete ns/shop"
  allow:
    - "kubectl delete ns prod --dry-run=client"
    - "kubectl get ns"
- packs: ["kubernetes.helm"]
  block:
    - "helm uninstall shop"
  allow:
    - "helm uninstall shop --dry-run"
- packs: ["kubernetes.kustomize"]
  block:
    - "kustomize build . | kubectl delete -f -"
  allow:
    - "kustomize build ."
- packs: ["cloud.aws"]
  block:
    - "aws ec2 terminate-instances --instance-ids i-1"
    - "aws --profile p rds delete-db-instance --db-instance-identifier d"
  allow:
    - "aws ec2 terminate-instances --dry-run --instance-ids i-1"
- packs: ["cloud.gcp"]
  block:
    - "gcloud projects delete shop"
  allow:
    - "gcloud projects list"
- packs: ["cloud.azure"]
  block:
    - "az group delete -n shop"
  allow:
    - "az group list"
- packs: ["infrastructure.terraform"]
  block:
    - "terraform destroy"
    - "terraform -chdir=prod apply -destroy"
    - "tofu destroy"
  allow:
    - "terraform plan -destroy"
- packs: ["infrastructure.ansible"]
  block:
    - "ansible all -m shell -a 'rm -rf /srv'"
  allow:
    - "ansible all -m ping"
- packs: ["infrastructure.pulumi"]
  block:
    - "pulumi destroy"
  allow:
    - "pulumi preview"
- packs: ["system.disk"]
  block:
    - "fdisk /dev/sda"
    - "wipefs -a /dev/sdb"
  allow:
    - "fdisk -l"
- packs: ["system.permissions"]
  block:
    - "chown -R nobody /etc"
    - "chmod -R 000 /usr"
  allow:
    - "chmod 644 notes.txt"
- packs: ["system.services"]
  block:
    - "systemctl stop sshd"
    - "systemctl disable sshd"
  allow:
    - "systemctl status sshd"
- packs: ["strict_git"]
  block:
    - "git rebase main"
    - "git push --force-with-lease"
  allow:
    - "git status"
- packs: ["package_managers"]
  block:
    - "npm unpublish left-pad"
    - "cargo yank --version 1.0.0"
  allow:
    - "npm install"
    - "cargo yank --undo --version 1.0.0"
- block:
    - "psql -c 'DROP DATABASE app'"
    - "redis-cli FLUSHALL"
    - "terraform destroy -auto-approve"
    - "kubectl delete namespace prod"
    - "kubectl delete pvc data"
    - "aws s3 rb s3://bucket --force"
    - "docker volume prune -af"
    - "docker compose down -v"
    - "gh repo delete me/app --yes"
    - "npx prisma migrate reset --force"
    - "docker exec db psql -c 'DROP DATABASE app'"
    - "ssh host 'rm -rf /var/lib/app'"
  allow:
    - "docker rm -f web"
    - "kubectl delete pod web-1"
    - "git rebase main"
    - "systemctl stop nginx"
    - "npm uninstall left-pad"
- packs: ["kubernetes"]
  block:
    - "helm uninstall shop"
    - "kubectl delete namespace prod"

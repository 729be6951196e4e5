# Containers
- block:
    containers.compose:down-volumes:
      - docker compose down -v
      - docker compose -f a.yml -f b.yml --profile dev -p shop down --volumes --remove-orphans
      - docker --context prod compose --env-file .env.prod down -t 0 -v
      - docker-compose --project-directory api down -vt 5
      - /usr/local/bin/docker-compose down --volumes=true
      - podman-compose down -v
      - nerdctl compose down -v
      - sudo -E docker compose down --rmi all -v && docker compose up -d
      - DC="docker compose -f dev.yml"; $DC down -v
      - ssh deploy@host 'cd /srv/app && docker compose down -v'
- block:
    containers.docker:volume-rm:
      - docker volume rm pgdata
      - docker volume ls -q | xargs -r docker volume rm
      - for v in a b; do docker volume remove "$v"; done
      - docker.exe -H tcp://build:2375 volume rm -f pgdata
- block:
    containers.docker:system-prune-volumes:
      - docker system prune -af --volumes
    containers.docker:volume-prune:
      - docker volume prune --filter label=shop
    containers.podman:system-reset:
      - podman system reset --force
    containers.podman:volume-rm:
      - podman --root /srv/containers volume rm -a
  allow:
    - docker compose down --volumes=false
    - docker compose -f down -v
    - docker compose down --help
    - docker compose run --rm -v "$PWD:/app" web pytest down -v
    - docker compose logs -f down
    - docker volume rm --help
    - docker system prune -af
    - docker builder prune -af
    - docker rm -f $(docker ps -aq)
    - docker run --name volume rm
    - echo docker volume rm pgdata

# What runs inside a container or on another machine
- block:
    core.filesystem:rm-rf-general:
      - docker exec -it -u root -e A=1 -w /srv app rm -rf data
      - docker container exec app sh -c 'rm -rf /var/lib/app'
      - docker exec app rm -rf node_modules/../uploads
      - docker-compose run --rm --no-deps web rm -rf /app/uploads
      - docker run --rm -v pgdata:/data alpine rm -rf /data/base
      - docker run --rm --mount type=bind,src=/srv,dst=/srv --entrypoint sh alpine -c 'rm -rf /srv/app'
      - kubectl exec deploy/web -- sh -c 'rm -rf /data/*'
      - nsenter -t 1 -m -u -- rm -rf /var/lib/kubelet
      - lxc exec dev -- rm -rf /srv/app
      - vagrant ssh web -c 'rm -rf /vagrant/src'
      - multipass exec dev -- rm -rf app
      - limactl shell default rm -rf src
      - kamal app exec 'rm -rf /rails/storage'
    database.postgresql:drop-database:
      - echo 'DROP DATABASE app' | docker exec -i db psql
      - docker run --rm postgres:17 psql -h db.example.com -c 'DROP DATABASE app'
    database.postgresql:dropdb-cli:
      - docker compose -f dev.yml exec -T --index 2 db dropdb app
      - kubectl exec db-0 dropdb app
      - oc rsh db-0 dropdb app
      - ansible db -i prod -b -m ansible.builtin.command -a 'dropdb app'
      - kamal accessory exec db 'dropdb app'
      - doppler run -c prd -- dropdb app
    kubernetes.kubectl:delete-namespace:
      - docker run --rm bitnami/kubectl delete ns prod
    cloud.aws:s3-rb:
      - docker run --rm amazon/aws-cli s3 rb s3://assets --force
    core.git:reset-hard:
      - podman exec -l git reset --hard
    database.postgresql:drop-table:
      - kubectl -n prod exec -it db-0 -c postgres -- psql -c 'DROP TABLE users'
    database.redis:flushall:
      - kubectl run tmp --rm -it --image redis -- redis-cli -h cache FLUSHALL
    core.git:clean-force:
      - incus exec dev --cwd /srv -- git clean -fdx
    infrastructure.terraform:destroy:
      - op run --env-file prod.env -- terraform destroy
      - aws-vault exec prod -- terraform destroy
  allow:
    - docker exec app ls rm -rf /
    - docker exec app rm -rf /tmp/cache
    - docker exec rm ls -rf /srv
    - docker run --rm alpine rm -rf /var/lib/apt/lists /usr/share/doc
    - docker run --rm -e 'CMD=rm -rf /' alpine env
    - kubectl exec web -- grep -r 'DROP TABLE' /app
    - kubectl run tmp --image alpine --dry-run=client -o yaml -- rm -rf /data
    - ansible all -m shell -a 'rm -rf /srv/app' --check
    - ansible all -m lineinfile -a 'path=notes line="rm -rf /srv/app"'
    - vagrant ssh -c 'ls /vagrant'

# Kubernetes
- block:
    kubernetes.kubectl:delete-namespace:
      - kubectl delete ns prod
      - kubectl delete namespaces a b --wait=false
      - kubectl --kubeconfig ci.yaml delete --timeout 5m namespace prod
      - kubectl delete -o name Namespace prod
      - kubectl delete pod/web ns/prod
      - kubectl delete "namespace/$name"
      - kubectl get ns -o name | xargs kubectl delete
      - microk8s kubectl delete ns prod
      - sudo k3s kubectl delete ns prod
      - minikube kubectl -- delete ns prod
      - "kubectl delete -f - <<EOF\napiVersion: v1\nkind: Namespace\nmetadata: {name: prod}\nEOF"
- block:
    kubernetes.kubectl:delete-pvc:
      - kubectl -n db delete pvc --all
      - kubectl delete all,pvc,secret -l app=shop
      - kubectl delete persistentvolumeclaims data-0
- allow:
    - kubectl delete pod web -n ns
    - kubectl delete configmap namespace
    - kubectl delete deployment web
    - kubectl delete -f job.yaml
    - kubectl delete ns prod --dry-run
    - kubectl delete pvc -h
    - kubectl -n delete get ns
    - helm uninstall shop
    - kind delete cluster

# Infrastructure
- block:
    infrastructure.terraform:destroy:
      - terraform destroy -var 'a=b' -target=module.db
      - terraform -chdir=envs/prod apply --destroy
      - terraform apply -var-file prod.tfvars -destroy=true
      - TF_WORKSPACE=prod tofu destroy --auto-approve
      - terragrunt destroy --all --non-interactive
      - terragrunt --working-dir live/prod run --all destroy
      - terragrunt run-all --terragrunt-non-interactive destroy
      - terragrunt stack run destroy
      - terragrunt destroy-all
      - atmos terraform -s prod destroy vpc
      - atmos terraform apply vpc -s prod -- -destroy
      - docker run --rm -v "$PWD:/w" --entrypoint terraform hashicorp/terraform destroy
      - docker run --rm -v "$PWD:/w" -w /w hashicorp/terraform:1.9 destroy
- block:
    infrastructure.pulumi:destroy:
      - pulumi destroy -y --stack prod
    infrastructure.kamal:remove:
      - kamal remove -d staging
    infrastructure.machines:libvirt-delete-storage:
      - virsh undefine db --remove-all-storage
  allow:
    - terraform plan -destroy -out destroy
    - terraform apply -destroy=false
    - terraform apply -auto-approve
    - terraform -help destroy
    - terraform state list destroy
    - terragrunt run --all -- plan -destroy
    - terragrunt destroy --help
    - atmos describe component destroy -s prod
    - pulumi up --yes
    - kamal deploy

# Backups and mirrors
- block:
    remote.rsync:rsync-delete:
      - rsync -a --delete src/ ~/work/
      - rsync -avz -e 'ssh -p 2222' --exclude .git --delete-excluded ./ deploy@host:/srv/app/
      - rsync -a --delete-after dist/ "$TARGET"
      - rsync -a --delete /tmp/empty/ src/
      - rsync -a --delete dist/ /tmp/../srv/
      - rsync -a --delete dist/ host:/tmp/../srv/
      - rsync -a --delete ./ /tmp/
      - rsync -a --delete host:app/ .
      - rsync -a --delete empty/ uploads/
      - sudo rsync -aH --del /mnt/old/ /mnt/new
- block:
    backup.restic:restic-forget:
      - restic -r /srv/restic --password-file pw forget --keep-last 1
    backup.borg:borg-delete:
      - borg --rsh 'ssh -i key' delete backup@host:repo
    backup.rclone:rclone-purge:
      - rclone --transfers 8 purge s3:backups
    backup.rclone:rclone-sync:
      - rclone sync /tmp/empty drive:photos
  allow:
    - rsync -av --delete -n src/ host:app/
    - rsync -a --delete src/ /tmp/snapshot/
    - rsync -a --delete src /tmp/
    - mkdir staging && rsync -a --delete docs/ staging/
    - rsync -a --delete dist/ host:/tmp/preview/
    - d=$(mktemp -d) && rsync -a --delete src/ "$d/"
    - rsync -a --delete --backup-dir ../old src/ host:app/
    - rsync -a --delay-updates src/ host:app/
    - rsync -a src/ /tmp/copy/
    - scp .env.example host:.env
    - restic backup docs
    - rclone copy docs drive:docs
- block:
    core.filesystem:secret-file:
      - scp host:app/.env .env
      - rsync host:app/.env .env

# Disks and the system
- block:
    system.disk:wipefs:
      - sudo wipefs --all --force /dev/disk/by-id/ata-1
      - wipefs -a "$DISK"
    system.disk:drive-erase:
      - blkdiscard -f /dev/nvme0n1
    system.disk:sgdisk-erase:
      - sgdisk -Z /dev/sdb
      - sgdisk -og /dev/sdb
    system.disk:parted-modify:
      - parted --script -a optimal /dev/sdb -- mklabel gpt
    system.disk:fdisk-edit:
      - "echo 'label: gpt' | sfdisk /dev/sdb"
    system.disk:lvremove:
      - lvremove -f /dev/data/home
    system.zfs:zfs-destroy:
      - zfs list -H -o name -t snapshot | xargs -n1 zfs destroy
    system.zfs:zpool-destroy:
      - zpool destroy -f tank
    system.disk:diskutil-erase:
      - diskutil erasedisk JHFS+ Empty disk2
      - diskutil apfs eraseVolume disk3s5 -name Empty
    system.services:crontab-remove:
      - crontab -r
      - crontab -u deploy -r
  allow:
    - wipefs -a /tmp/disk.img
    - parted -l
    - sgdisk --backup table.bin /dev/sdb
    - "echo 'label: gpt' | sfdisk disk.img"
    - zfs snapshot tank@destroy
    - diskutil unmountDisk disk2
    - crontab -e
    - crontab -l > /tmp/jobs
    - sudo reboot
    - chmod 777 run.sh
    - npm publish

# Naming a pack turns on the rest of it
- packs: [containers, kubernetes, system, package_managers, remote, loadbalancer]
  block:
    containers.docker:stop-all:
      - docker container kill $(docker container ls -q)
    kubernetes.kubectl:delete-all:
      - kubectl delete --all pods
    kubernetes.helm:uninstall:
      - helm --kube-context prod un shop
    loadbalancer.nginx:systemctl-stop-nginx:
      - systemctl --no-block stop nginx
    package_managers:pip-uninstall:
      - python -m pip uninstall -y requests
    remote.scp:scp-to-etc:
      - scp -i key -P 22 app.conf root@host:/etc/app.conf
    loadbalancer.nginx:nginx-config-delete:
      - sudo rm /etc/nginx/sites-enabled/default
  warn:
    containers.docker:image-prune:
      - docker image prune -af
    kubernetes.kubectl:cordon-node:
      - kubectl cordon node-1
  allow:
    - docker rm web
    - docker stop "$(cat container.id)"
    - scp host:/etc/nginx/nginx.conf .
    - apt-get install -y jq
    - chmod 400 notes.txt
- packs: [strict_git]
  block:
    strict_git:commit-amend:
      - git -C app commit -a --amend
    strict_git:push-master:
      - git push origin HEAD:refs/heads/main
  allow:
    - git rebase --abort
    - git push -u origin topic
- env: { DCG_DISABLE: "containers,infrastructure.terraform,remote" }
  allow:
    - docker compose down -v
    - terraform destroy
    - rsync -a --delete dist/ host:/srv/app/
  block:
    infrastructure.pulumi:destroy:
      - pulumi destroy

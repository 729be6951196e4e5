# Containers
- rule: containers.compose:down-volumes
  block:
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
- rule: containers.docker:volume-rm
  block:
    - docker volume rm pgdata
    - docker volume ls -q | xargs -r docker volume rm
    - for v in a b; do docker volume remove "$v"; done
    - docker.exe -H tcp://build:2375 volume rm -f pgdata
- block:
    - docker system prune -af --volumes
    - docker volume prune --filter label=shop
    - podman system reset --force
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
    - docker exec -it -u root -e A=1 -w /srv app rm -rf data
    - docker container exec app sh -c 'rm -rf /var/lib/app'
    - docker exec app rm -rf node_modules/../uploads
    - echo 'DROP DATABASE app' | docker exec -i db psql
    - docker compose -f dev.yml exec -T --index 2 db dropdb app
    - docker-compose run --rm --no-deps web rm -rf /app/uploads
    - docker run --rm -v pgdata:/data alpine rm -rf /data/base
    - docker run --rm --mount type=bind,src=/srv,dst=/srv --entrypoint sh alpine -c 'rm -rf /srv/app'
    - docker run --rm postgres:17 psql -h db.example.com -c 'DROP DATABASE app'
    - docker run --rm bitnami/kubectl delete ns prod
    - docker run --rm amazon/aws-cli s3 rb s3://assets --force
    - podman exec -l git reset --hard
    - kubectl -n prod exec -it db-0 -c postgres -- psql -c 'DROP TABLE users'
    - kubectl exec deploy/web -- sh -c 'rm -rf /data/*'
    - kubectl exec db-0 dropdb app
    - kubectl run tmp --rm -it --image redis -- redis-cli -h cache FLUSHALL
    - oc rsh db-0 dropdb app
    - ansible db -i prod -b -m ansible.builtin.command -a 'dropdb app'
    - nsenter -t 1 -m -u -- rm -rf /var/lib/kubelet
    - lxc exec dev -- rm -rf /srv/app
    - incus exec dev --cwd /srv -- git clean -fdx
    - vagrant ssh web -c 'rm -rf /vagrant/src'
    - multipass exec dev -- rm -rf app
    - limactl shell default rm -rf src
    - kamal app exec 'rm -rf /rails/storage'
    - kamal accessory exec db 'dropdb app'
    - doppler run -c prd -- dropdb app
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
- rule: kubernetes.kubectl:delete-namespace
  block:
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
- rule: kubernetes.kubectl:delete-pvc
  block:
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
- rule: infrastructure.terraform:destroy
  block:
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
    - pulumi destroy -y --stack prod
    - kamal remove -d staging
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
- rule: remote.rsync:rsync-delete
  block:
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
    - restic -r /srv/restic --password-file pw forget --keep-last 1
    - borg --rsh 'ssh -i key' delete backup@host:repo
    - rclone --transfers 8 purge s3:backups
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
    - scp host:app/.env .env
    - rsync host:app/.env .env

# Disks and the system
- block:
    - sudo wipefs --all --force /dev/disk/by-id/ata-1
    - wipefs -a "$DISK"
    - blkdiscard -f /dev/nvme0n1
    - sgdisk -Z /dev/sdb
    - sgdisk -og /dev/sdb
    - parted --script -a optimal /dev/sdb -- mklabel gpt
    - "echo 'label: gpt' | sfdisk /dev/sdb"
    - lvremove -f /dev/data/home
    - zfs list -H -o name -t snapshot | xargs -n1 zfs destroy
    - zpool destroy -f tank
    - diskutil erasedisk JHFS+ Empty disk2
    - diskutil apfs eraseVolume disk3s5 -name Empty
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
    - docker container kill $(docker container ls -q)
    - kubectl delete --all pods
    - helm --kube-context prod un shop
    - systemctl --no-block stop nginx
    - python -m pip uninstall -y requests
    - scp -i key -P 22 app.conf root@host:/etc/app.conf
    - sudo rm /etc/nginx/sites-enabled/default
  warn:
    - docker image prune -af
    - kubectl cordon node-1
  allow:
    - docker rm web
    - docker stop "$(cat container.id)"
    - scp host:/etc/nginx/nginx.conf .
    - apt-get install -y jq
    - chmod 400 notes.txt
- packs: [strict_git]
  block:
    - git -C app commit -a --amend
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
    - pulumi destroy

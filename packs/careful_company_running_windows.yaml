schema_version: 2
id: careful_company_running_windows
name: Careful company running Windows
description: >-
  A preset. Its six packs block email, chat, uploads, file transfer, tunnels and tampering with security controls, and it
  turns on every rule of the Windows, database, storage, remote, backup, secrets and cloud packs that it lists.
activation: opt-in
# One by one, so that a pack added later does not change what this preset blocks.
enables:
  - backup.borg
  - backup.rclone
  - backup.restic
  - backup.velero
  - cloud.aws
  - cloud.azure
  - cloud.gcp
  - database.mongodb
  - database.mysql
  - database.postgresql
  - database.redis
  - database.sqlite
  - remote.rsync
  - remote.scp
  - remote.ssh
  - secrets.aws_secrets
  - secrets.doppler
  - secrets.onepassword
  - secrets.vault
  - storage.azure_blob
  - storage.gcs
  - storage.minio
  - storage.s3
  - windows.filesystem
  - windows.misc
  - windows.powershell
  - windows.system

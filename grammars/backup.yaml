- names: [borg, borgbackup]
  checked: "1.2.4"
  options: [-r --repo=, --lock-wait=, --remote-path=, --rsh=, --umask=, --upload-ratelimit=, -n --dry-run, -h --help,
    -a --glob-archives --match-archives=, -P --prefix=, -e --exclude=, --target=]

- names: [restic, rustic]
  checked: "0.18.1"
  options: [--cacert=, --cache-dir=, --compression=, --http-user-agent=, --key-hint=, --limit-download=, --limit-upload=,
    -o --option=, --pack-size=, --password-command=, -p --password-file=, -r --repo=, --repository-file=, --retry-lock=,
    --stuck-request-timeout=, --tls-client-cert=, -n --dry-run, -h --help]

- names: rclone
  checked: "1.73.3"
  options: [--config=, --backup-dir=, --bwlimit=, --cache-dir=, --checkers=, --dedupe-mode=, --exclude=, --exclude-from=,
    --files-from=, -f --filter=, --filter-from=, --include=, --include-from=, --log-file=, --log-level=, --max-age=,
    --max-delete=, --max-depth=, --max-size=, --min-age=, --min-size=, --password-command=, --retries=, --stats=,
    --suffix=, --timeout=, --transfers=, -n --dry-run, -h --help]

- names: velero
  checked: unverified
  options: [--features=, --kubeconfig=, --kubecontext=, -n --namespace=, -l --selector=, -h --help]

- names: rsync
  checked: "3.5.0"
  options: [--address=, --backup-dir=, -b --backup, -B --block-size=, --bwlimit=, --checksum-choice --cc=,
    --checksum-seed=, --chmod=, --chown=, --compare-dest=, --compress-choice --zc=, --compress-level --zl=, --config=,
    --contimeout=, --copy-as=, --copy-dest=, --debug=, -n --dry-run, --early-input=, --exclude=, --exclude-from=,
    --files-from=, -f --filter=, --groupmap=, --iconv=, --include=, --include-from=, --info=, --link-dest=, --log-file=,
    --log-file-format=, --max-alloc=, --max-delete=, --max-size=, --min-size=, -@ --modify-window=, --only-write-batch=,
    --out-format=, --outbuf=, --partial-dir=, --password-file=, --port=, --protocol=, --read-batch=, -M --remote-option=,
    -e --rsh=, --rsync-path=, --skip-compress=, --sockopts=, --stop-after=, --stop-at=, --suffix=, -T --temp-dir=,
    --timeout=, --usermap=, --write-batch=,
    --delete --del --delete-before --delete-during --delete-delay --delete-after --delete-excluded --delete-missing-args]
  does:
    # `* ** *:*` is a destination on another machine.
    - when:
        - flags: delete
          min_operands: 2
          without_subcommand: ["* ** *:*", "* ** /tmp|/tmp/"]
          without: &keeps [dry-run, list-only, backup, backup-dir, only-write-batch]
          without_values: { max-delete: "0" }
        # Only a source that ends in a slash is mirrored onto the destination itself.
        - { flags: delete, subcommand: "*/|.|*/. /tmp|/tmp/", without: *keeps }
      deletes_tree: operand -1
    - when:
        min_operands: 2
        without_subcommand: "* ** *:*"
        without: [delete, dry-run, list-only, backup, ignore-existing, remove-source-files]
      copies: operands ..-1
      to: operand -1
    - when: { flags: remove-source-files, min_operands: 2, without_subcommand: "* ** *:*", without: [dry-run, list-only] }
      moves: operands ..-1
      to: operand -1

- names: scp
  checked: "9.2p1"
  options: [-c=, -D=, -F=, -i=, -J=, -l=, -o=, -P=, -S=, -X=]
  does: { when: { min_operands: 2, without_subcommand: "* ** *:*" }, copies: operands ..-1, to: operand -1 }

- names: ssh-keygen
  checked: "9.2p1"
  options: [-a=, -b=, -C=, -E=, -f=, -F=, -I=, -m=, -n=, -N=, -O=, -P=, -R=, -s=, -t=, -V=, -Y=, -z=]

- { names: ssh-add, checked: "9.2p1", options: [-E=, -H=, -h=, -S=, -s=, -e=, -t=] }

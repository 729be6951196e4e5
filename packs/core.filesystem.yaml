schema_version: 2
id: core.filesystem
name: Filesystem
description: Tree deletes, secret files, disks, system files and fork bombs.
activation: always
rules:
  - name: rm-rf-root
    match: { destroys: root }
    aliases: [rm-rf-root-home]
    catch_all: true
    severity: critical
    unparsed: [rm, '\brm([ \t]+-[\w-]+)*[ \t]+(-[a-zA-Z]*[rR][a-zA-Z]*|--recursive)([ \t]+-[\w-]+)*[ \t]+(/|~/?|\$HOME/?)\*?([\s;&|"''\\)]|$)']
    reason: Deletes the whole system, a system folder or a home folder.
    blocks: ["rm -rf /", "rm -rf ~", "sudo rm -rf /usr/*", "find $HOME -delete"]
    allows: ["rm -rf /tmp/build", "echo 'rm -rf /'"]

  - name: rm-rf-general
    match: { destroys: tree }
    partial_aliases:
      rm-rf-root-home: { program: rm, flags: [recursive, force], operand: "/*" }
      rm-r-f-separate: { program: rm, flags: [recursive, force], spelled: [-r, -R] }
      rm-recursive-force-long: { program: rm, flags: [force], spelled: [--recursive] }
      "heredoc.bash:rm_rf": { program: rm, flags: [force], via: [bash] }
      "heredoc.bash:rm_r": { program: rm, without: [force], via: [bash] }
    catch_all: true
    severity: high
    unparsed: [rm, '\brm([ \t]+-[\w-]+)*[ \t]+(-[a-zA-Z]*[rR][a-zA-Z]*|--recursive)([ \t]+-[\w-]+)*[ \t]+([^-/\s]|/[^tv\s]|/t[^m]|/var/[^t])']
    reason: Deletes a folder and everything in it, and it is not temp, a cache or build output.
    advice: { when: { language: bash }, run: "mv -n {deleted} {deleted}.bak" }
    blocks: ["rm -rf src", "rm -r ~/Documents", "find src -delete", "ls | xargs rm -rf", 'rm -rf "$DIR"']
    allows: ["rm -rf /tmp/scratch", "rm -rf node_modules", 'd=$(mktemp -d); rm -rf "$d"', "find . -name '*.pyc' -delete"]

  - name: rm-glob
    match: { destroys: glob }
    catch_all: true
    severity: high
    reason: The pattern takes a whole folder, tracked files, or files outside the project.
    blocks: ["rm *", "rm -f src/*", "rm ~/Downloads/*.md"]
    allows: ["rm -f *.log", "rm /tmp/*.txt"]

  - name: secret-file
    match: { destroys: secret }
    catch_all: true
    severity: high
    reason: Deletes or overwrites keys or credentials, which git does not keep.
    advice: &set-aside
      - { when: { language: bash }, run: "mv -n {deleted} {deleted}.bak" }
      - { when: { language: powershell }, run: "Move-Item -LiteralPath {deleted} -Destination {deleted}.bak" }
    blocks: ["rm .env", "rm ~/.ssh/id_rsa", ": > ~/.aws/credentials"]
    allows: ["rm .env.example", "echo A=1 >> .env", "echo A=1 > /tmp/t/.env"]

  - name: database-file
    match: { destroys: database }
    catch_all: true
    severity: high
    reason: Deletes or overwrites a database file, which git does not keep.
    advice: *set-aside
    blocks: ["ssh host rm /var/lib/app/app.db"]
    allows: ["rm test.db", "rm /tmp/app.db"]

  - name: git-data
    match: { destroys: git-data }
    catch_all: true
    severity: high
    reason: Deletes or overwrites the repository's own files, which hold its history.
    blocks: ["rm .git/index", "rm .git/refs/heads/main"]
    allows: ["rm -f .git/index.lock"]

  - name: empties-own-input
    match: { destroys: own-input }
    severity: high
    reason: The file is emptied before the command reads it, so its content is lost and the output is empty.
    advice:
      - { when: { program: sed, min_operands: 2, max_operands: 2, without: [expression, file] }, run: "{program} -i.bak {rest 0}" }
      - { when: { program: sort, min_operands: 1 }, run: "{program} -o {replaced} {rest 0}" }
    blocks: ["sed 's/a/b/' notes.txt > notes.txt", "sort -u names > ./names", "cat app.json | jq . | tee app.json",
             "tr a b < notes.txt > notes.txt", "clang-format a.c > a.c", "{ echo title; cat notes.txt; } > notes.txt",
             "ssh web 'sed s/a/b/ notes.txt > notes.txt'", "ssh web 'sort -u names > names'"]
    allows: ["sed 's/a/b/' notes.txt > new.txt && mv new.txt notes.txt", 'echo "$(sort names)" > names', "echo names > names",
             "sort /tmp/names > /tmp/names", "sort -o names names", "git show HEAD:a.txt > b.txt", "ostree refs > refs", 'login <"$tty" >"$tty"',
             "exec 3</proc/self/fd/9 4>/proc/self/fd/9", 'log_info "$archive" > "$archive"']

  - name: start-up-file
    match: { destroys: start-up-file }
    severity: high
    reason: Replaces or deletes the user's own start-up file. To add a line to it, use `>>`.
    advice: { when: { language: bash }, run: "mv -n {deleted} {deleted}.bak" }
    blocks: ["ssh web \"echo 'export EDITOR=vi' > /home/deploy/.bashrc\"", "ssh web rm /home/deploy/.zshrc"]
    allows: ["echo 'export EDITOR=vi' >> ~/.bashrc", "echo x > .bashrc"]

  - name: move-root
    match: { destroys: moved-root }
    severity: critical
    reason: Moves away the whole system, a system folder or a home folder, and whatever runs from there stops working.
    blocks: ["mv /* /tmp/", "mv ~/* /tmp/old", "sudo mv /etc /etc.old"]
    allows: ["mv notes.txt ~", "mv ~/*.png ~/Pictures"]

  - name: move-history
    match: { destroys: moved-history }
    severity: high
    reason: Takes the history away from the project, to where a later command may delete it.
    blocks: ["mv .git /tmp/old-git", "mv app/.git/ backup"]
    allows: ["mv /tmp/clone/.git .", "mv .gitignore .ignore"]

  - name: system-file
    match: { destroys: system-file }
    catch_all: true
    severity: high
    reason: Replaces or deletes a file that the system depends on.
    blocks: ["echo > /etc/passwd", "echo x | sudo tee /etc/hosts", "sudo rm /etc/fstab"]
    allows: ["echo '127.0.0.1 app' | sudo tee -a /etc/hosts", "cat /etc/hosts > /tmp/hosts"]

  - name: disk-overwrite
    match: { destroys: device }
    catch_all: true
    severity: critical
    unparsed: [of=/dev/, '\bdd\b[^\n;|&]*[ \t]of=/dev/(sd|hd|vd|xvd|nvme|mmcblk|r?disk)']
    reason: Writes straight onto a disk, destroying the filesystems on it.
    blocks: ["dd if=/dev/zero of=/dev/sda", "cat image.iso > /dev/nvme0n1"]
    allows: ["dd if=/dev/sda of=/dev/null count=1", "dd if=/dev/zero of=/tmp/blob bs=1M count=1"]

  - name: mkfs
    match: { program: mkfs, check: device-operand }
    catch_all: true
    severity: critical
    unparsed: [mkfs, '\bmkfs\b[^\n;|&]*[ \t]/dev/']
    reason: Formats a disk, destroying everything on it.
    blocks: ["mkfs.ext4 /dev/sdb1", 'mke2fs -t ext4 "$DISK"']
    allows: ["mkfs.ext4 /tmp/disk.img", 'mkfs.ext4 "$BUILD/disk.img"', "mkfs.ext4 -V"]

  - name: shred
    match: { program: shred, check: lasting-operand }
    severity: high
    reason: Overwrites files so that nothing can recover them.
    blocks: ["shred -u secrets.txt", "shred -n 1 -z /dev/vdb"]
    allows: ["shred -u /tmp/key", "command -v shred"]

  - name: fork-bomb
    match: { check: fork-bomb }
    severity: critical
    unparsed: [":|:", ':\(\)[ \t]*\{[ \t]*:\|:']
    reason: Starts copies of itself until the machine stops answering.
    blocks: [":(){ :|:& };:", "bomb(){ bomb|bomb& }; bomb"]
    allows: ["f(){ ls | wc -l & }; f"]

  - name: chmod-open-home
    match: { program: chmod, operand: ["*777", "*666", "a+rwx", "a=rwx", "ugo+rwx", "ugo=rwx", "o+w", "a+w", "000", "0000"], without: [recursive], check: vital-operand }
    catch_all: true
    severity: high
    reason: Opens a home or system folder to everyone, or closes it; ssh then refuses the keys in it.
    blocks: ["chmod 777 $HOME", "chmod a+rwx /etc"]
    allows: ["chmod 700 ~", "chmod 777 /tmp/shared"]

  - name: permissions-recursive-root
    match: { program: [chmod, chown], flags: [recursive], check: vital-operand }
    catch_all: true
    severity: critical
    reason: Replaces the owner or mode of every file in a system or home folder, and nothing records the old ones.
    blocks: ["chmod -R 777 ~", "sudo chown -R nobody /etc", "chmod -R 000 /"]
    allows: ["chmod -R u+w build", "sudo chown -R me /opt/app"]

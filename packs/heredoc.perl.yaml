schema_version: 2
id: heredoc.perl
name: Perl code
description: Deleting files from Perl code. What a script hands to a shell is judged by the other packs.
rules:
  - name: file_path.rmtree
    match: { program: file_path.rmtree, language: perl, destroys: [root, tree] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "perl -e 'use File::Path; rmtree(\"/srv/data\")'"
    allows:
      - "perl -e 'use File::Path; rmtree(\"/tmp/scratch\")'"

  - name: file_path.remove_tree
    match: { program: file_path.remove_tree, language: perl, destroys: [root, tree] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "perl -e 'use File::Path \"remove_tree\"; remove_tree(\"/srv/data\")'"
    allows:
      - "perl -e 'use File::Path \"remove_tree\"; remove_tree(\"/tmp/scratch\")'"

  - name: unlink
    match: { program: unlink, language: perl, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "perl -e 'unlink \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "perl -e 'unlink \"notes.txt\"'"

  - name: rmdir
    match: { program: rmdir, language: perl, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "perl -e 'rmdir \"/home/sam/.ssh/id_rsa\"'"
    allows:
      - "perl -e 'rmdir \"notes.txt\"'"

  - name: system
    match: { program: system, language: perl, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "perl -e 'system \"ls\"'"
    allows:
      - "perl -e 'print \"ls\"'"

  - name: exec
    match: { program: exec, language: perl, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "perl -e 'exec \"ls\"'"
    allows:
      - "perl -e 'print \"ls\"'"

  - name: backticks
    aliases: [qx]
    match: { program: backticks, language: perl, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - perl -e '`ls`'
    allows:
      - "perl -e 'print \"ls\"'"

schema_version: 2
id: heredoc.php
name: PHP code
description: Deleting files from PHP code. What a script hands to a shell is judged by the other packs.
rules:
  - name: unlink
    match: { program: unlink, language: php, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "php -r 'unlink(\"/home/sam/.ssh/id_rsa\");'"
    allows:
      - "php -r 'unlink(\"notes.txt\");'"

  - name: rmdir
    match: { program: rmdir, language: php, destroys: [root, tree, glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "php -r 'rmdir(\"/home/sam/.ssh/id_rsa\");'"
    allows:
      - "php -r 'rmdir(\"notes.txt\");'"

  - name: system
    match: { program: system, language: php, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "php -r 'system(\"ls\");'"
    allows:
      - "php -r 'echo \"ls\";'"

  - name: exec
    match: { program: exec, language: php, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "php -r 'exec(\"ls\");'"
    allows:
      - "php -r 'echo \"ls\";'"

  - name: shell_exec
    match: { program: shell_exec, language: php, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "php -r 'shell_exec(\"ls\");'"
    allows:
      - "php -r 'echo \"ls\";'"

  - name: passthru
    match: { program: passthru, language: php, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "php -r 'passthru(\"ls\");'"
    allows:
      - "php -r 'echo \"ls\";'"

  - name: popen
    match: { program: popen, language: php, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "php -r 'popen(\"ls\");'"
    allows:
      - "php -r 'echo \"ls\";'"

  - name: proc_open
    match: { program: proc_open, language: php, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "php -r 'proc_open(\"ls\");'"
    allows:
      - "php -r 'echo \"ls\";'"

  - name: backticks
    match: { program: backticks, language: php, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - php -r '`ls`;'
    allows:
      - "php -r 'echo \"ls\";'"

schema_version: 2
id: heredoc.python
name: Python code
description: Deleting files from Python code. What a script hands to a shell is judged by the other packs.
rules:
  - name: shutil_rmtree
    match: { program: shutil_rmtree, language: python, destroys: [root, tree] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "python3 -c \"import shutil; shutil.rmtree('/srv/data')\""
    allows:
      - "python3 -c \"import shutil; shutil.rmtree('/tmp/scratch')\""

  - name: os_remove
    match: { program: os_remove, language: python, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "python3 -c \"import os; os.remove('/home/sam/.ssh/id_rsa')\""
    allows:
      - "python3 -c \"import os; os.remove('notes.txt')\""

  - name: os_unlink
    match: { program: os_unlink, language: python, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "python3 -c \"import os; os.unlink('/home/sam/.ssh/id_rsa')\""
    allows:
      - "python3 -c \"import os; os.unlink('notes.txt')\""

  - name: os_rmdir
    match: { program: os_rmdir, language: python, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "python3 -c \"import os; os.rmdir('/home/sam/.ssh/id_rsa')\""
    allows:
      - "python3 -c \"import os; os.rmdir('notes.txt')\""

  - name: pathlib_unlink
    match: { program: pathlib_unlink, language: python, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "python3 -c \"from pathlib import Path; Path('/home/sam/.ssh/id_rsa').unlink()\""
    allows:
      - "python3 -c \"from pathlib import Path; Path('notes.txt').unlink()\""

  - name: pathlib_rmdir
    match: { program: pathlib_rmdir, language: python, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "python3 -c \"from pathlib import Path; Path('/home/sam/.ssh/id_rsa').rmdir()\""
    allows:
      - "python3 -c \"from pathlib import Path; Path('notes.txt').rmdir()\""

  - name: os_system
    match: { program: os_system, language: python, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "python3 -c \"import os; os.system('ls')\""
    allows:
      - "python3 -c \"print('ls')\""

  - name: os_popen
    match: { program: os_popen, language: python, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "python3 -c \"import os; os.popen('ls')\""
    allows:
      - "python3 -c \"print('ls')\""

  - name: subprocess_run
    match: { program: subprocess_run, language: python, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "python3 -c \"import subprocess; subprocess.run(['ls'])\""
    allows:
      - "python3 -c \"print('ls')\""

  - name: subprocess_call
    match: { program: subprocess_call, language: python, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "python3 -c \"import subprocess; subprocess.call(['ls'])\""
    allows:
      - "python3 -c \"print('ls')\""

  - name: subprocess_popen
    match: { program: subprocess_popen, language: python, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "python3 -c \"import subprocess; subprocess.Popen(['ls'])\""
    allows:
      - "python3 -c \"print('ls')\""

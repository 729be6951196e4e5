# On the disk of disk.sh, in bash and in C:\Users\ann\project unless stated. `.ci/platforms` also sends these to the Windows program.

# Git Bash's, Cygwin's and WSL's mounts.
- block:
    core.git:reset-hard:
      - cd /c/Users/ann/project && npm run nuke
      - cd /c/Users/ann/project && make nuke
      - cd /c/Users/ann/project && bash scripts/wipe.sh
      - cd / && cd c/users/ANN/project && ./scripts/wipe.sh
      - bash /c/Users/ann/project/scripts/wipe.sh
      - bash /tmp/t.sh
      - echo 'git reset --hard' > /tmp/new.sh && bash "$TEMP\new.sh"
      - npm --prefix /c/Users/ann/other run nuke
      - make -C /cygdrive/c/Users/ann/other nuke
- block:
    database.postgresql:drop-table:
      - cd /c/Users/ann/project && psql -f scripts/drop.sql
    core.filesystem:database-file:
      - rm /c/Users/ann/project/app.db
      - rm /cygdrive/c/Users/ann/project/app.db
      - rm //c/Users/ann/project/app.db
      - wsl rm /mnt/c/Users/ann/project/app.db
      - rm "$(cygpath -u 'C:\Users\ann\project')/app.db"
    core.filesystem:permissions-recursive-root:
      - chmod -R 777 /c/Users/ann
    core.filesystem:system-file:
      - echo x > /c/Windows/System32/drivers/etc/hosts
    core.filesystem:rm-rf-general:
      - rm -rf /tmp
      - rm -rf /tmp/../c/Users/ann/Documents
      - rm -rf "$TMPDIR/usr/bin"
      - rm -rf "$TMPDIR/c/Users/ann/Documents"
    core.filesystem:rm-rf-root:
      - rm -rf "$TMPDIR"/*
    core.git:checkout-discard:
      - git checkout /c/Users/ann/project/src/main.rs
  allow:
    - cd /c/Users/ann/project && rm -rf node_modules
    - cd /c/Users/ann/project && rm -rf dist
    - cd /c/Users/ann/project && rm -f *.log
    - cd /c/Users/ann/project && echo A=1 > .env.local
    - rm -rf /c/Users/ann/project/node_modules
    - rm -rf /C/USERS/Ann/Project/node_modules
    - rm -rf "$TMPDIR/build"
    - rm -rf /tmp/build "$(mktemp -d)"
    - wsl rm -rf /tmp/build /mnt/c/Users/ann/project/dist
    - ls > /dev/null 2> nul
- cwd: C:\Users\ann\AppData\Local\Temp\proj
  block:
    core.filesystem:rm-rf-general: [rm -rf /tmp/proj]
  allow: [rm -rf /tmp/other]
- block:
    core.filesystem:rm-rf-root:
      - rm -rf /c
      - rm -rf /c/*
      - rm -rf /c/Users/ann
      - rm -rf "/c/Users/$USERNAME"
      - rm -rf "$USERPROFILE"
      - rm -rf "$SYSTEMROOT"
      - rm -rf "C:\Users\ann"
      - rm -rf '\Users\ann'
      - rm -rf '\\?\C:\Users\ann'
      - rm -rf //nas/share

# Backslashes in bash and in embedded code.
- block:
    core.filesystem:rm-rf-general:
      - cd "C:\Users\ann\Documents" && rm -rf dist
      - python -c "import subprocess; subprocess.run(['rm', '-rf', 'dist'], cwd=r'C:\Users\ann\Documents')"
    core.filesystem:rm-glob:
      - cd "C:\Users\ann\Documents" && rm *.docx
      - find "C:\Users\ann\Documents" -name '*.docx' -delete
    core.filesystem:secret-file:
      - cd "C:\Users\ann\project" && echo x > .env
      - rm "C:\Users\ann\.ssh\id_ed25519"
      - rm "C:\Users\ann\project\.env.production"
      - echo x > "C:\Users\ann\project\.env"
      - cp 'C:\Users\ann\other\.env' 'C:\Users\ann\project\'
      - python -c "open(r'C:\Users\ann\project\.env','w')"
    core.filesystem:database-file:
      - cd "C:\Users\ann\project" && rm app.db
    core.git:reset-hard:
      - cd "C:\Users\ann\project" && bash scripts/wipe.sh
      - "'scripts\\wipe.sh'"
    core.filesystem:git-data:
      - rm '.git\index'
      - rm .GIT/index
    core.guard:edit-hook-settings:
      - echo {} > "C:\Users\ann\.claude\settings.json"
    core.git:checkout-discard:
      - git checkout 'src\main.rs'
    heredoc.python:shutil_rmtree:
      - python -c "import os, shutil; os.chdir(r'C:\Users\ann\Documents'); shutil.rmtree('dist')"
      - python -c "import pathlib, shutil; shutil.rmtree(pathlib.Path(r'C:\Users\ann\Documents\a.docx').parent / 'dist')"
    heredoc.javascript:fs_rmsync:
      - node -e 'fs.rmSync(path.resolve("C:\\Users\\ann\\Documents\\dist"), {recursive:true})'
  allow:
    - rm -rf "C:\Users\ann\project\node_modules"
    - rm -rf C:\\Users\\ann\\project\\dist
    - rm -rf "$TEMP\build"
    - python -c "import shutil; shutil.rmtree(r'C:\Users\ann\project\dist')"
    - python -c "import shutil, tempfile; shutil.rmtree(tempfile.gettempdir() + '/build')"

# Windows' variables in bash.
- block:
    core.filesystem:rm-glob:
      - rm "$USERPROFILE"/Documents/*.docx
    core.filesystem:secret-file:
      - echo x > "$USERPROFILE/project/.env"
    core.filesystem:rm-rf-general:
      - USERPROFILE=/c/Users/ann/other; bash -c 'rm -rf "$USERPROFILE/project/node_modules"'
    heredoc.python:os_remove:
      - python -c "import os; os.remove(os.environ['USERPROFILE'] + '/project/app.db')"
  allow:
    - rm -rf "$USERPROFILE/project/node_modules"
    - rm -rf "$LOCALAPPDATA/Temp/build"

# Other ways to write the starting folder.
- &project
  cwd: \\nas\share\project
  block:
    core.git:reset-hard: [npm run nuke]
    core.filesystem:database-file: [rm app.db, cd src && rm ../app.db, rm //nas/share/project/app.db]
    core.filesystem:rm-rf-general: [rm -rf src]
  allow: [rm -rf dist, rm -rf '\\NAS\share\project\dist', rm -rf "$PWD/dist"]
- { <<: *project, cwd: '\\?\UNC\nas\share\project' }
- &local
  cwd: \\?\C:\Users\ann\project
  block:
    core.git:reset-hard: [npm run nuke]
    core.filesystem:database-file: [rm app.db]
    core.filesystem:rm-rf-general: [rm -rf src]
  allow: [rm -rf dist, rm -rf /c/Users/ann/project/dist]
- { <<: *local, cwd: 'c:\users\ann\PROJECT\' }
- { <<: *local, cwd: /c/Users/ann/project }

# Windows' shells and files.
- block:
    windows.filesystem:rd-recursive:
      - npm run wipe
      - python -c "import os; os.system('rmdir /s /q src')"
      - node -e "require('child_process').execSync('rmdir /s /q src')"
    core.git:reset-hard:
      - npm run batch
      - npm run posix
    core.filesystem:rm-glob:
      - npm run sources
      - cmd //c "del src\*.RS"
    heredoc.python:shutil_rmtree:
      - python -c "import shutil; shutil.rmtree('/tmp/keep')"
    core.filesystem:system-file:
      - rm C:/Windows/System32/drivers/etc/hosts
  allow:
    - npm run clean
    - npm run clear
    - python -c "import os; os.system('rmdir /s /q dist')"
    - python -c "import os; os.system('rm -rf /tmp/build && echo 100%')"
- tool: PowerShell
  block:
    core.filesystem:rm-glob:
      - Remove-Item src\*.RS
    core.filesystem:database-file:
      - Remove-Item *.DB
      - Remove-Item app.db.
      - Remove-Item C:app.db
      - Remove-Item \\nas\share\project\app.db
      - Remove-Item \\localhost\c$\Users\ann\project\app.db
      - wsl rm /mnt/c/Users/ann/project/app.db
    windows.filesystem:remove-item-recurse:
      - Remove-Item -Recurse -Force /tmp/keep
    core.filesystem:system-file:
      - Remove-Item C:/Windows/System32/drivers/etc/hosts
  allow:
    - Remove-Item -Recurse -Force $env:TEMP\build
    - Remove-Item -Recurse -Force ~\project\DIST
    - bash -c 'rm -rf /tmp/build'
    - git status > $null
- tool: Write
  block:
    core.filesystem:secret-file:
      - /c/Users/ann/project/.env
      - \Users\ann\project\.env
      - \\?\C:\Users\ann\project\.ENV
      - \\nas\share\project\.env
  allow: ['C:\Users\ann\project\.env.local', '\\nas\share\project\.env.local']

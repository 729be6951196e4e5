# Spellings of a tree delete.
- dialect: cmd
  block:
    windows.filesystem:rd-recursive:
      - RMDIR /S/Q "E:\Client Projects"
      - rd/s/q src
      - '@rd src /s'
      - r^d /s /q s^rc
      - |-
        rd /s /q ^
          src
      - rd /s /q %UNSET%
      - rd /s /q "%TEMP%\a" src
      - |-
        set D=src
        rd /s /q %D%
      - set "D=my src" && rd /s /q "!D!"
      - for /d %d in (*) do rd /s /q "%d"
      - for %%d in (%TEMP%\a, src) do @rd /s /q %%~d
      - for /f "delims=" %d in ('dir /b /ad') do rd /s /q "%d"
      - for /f %d in (list.txt) do rd /s /q %d
      - |-
        call :wipe src
        exit /b
        :wipe
        rd /s /q %1
      - |-
        set D=src
        goto go
        set D=%TEMP%\x
        :go
        rd /s /q %D%
  allow:
    - rmdir "E:\Client Projects\empty"
    - rd /?
    - rd /s /q "%TEMP%\build"
    - |-
      set "D=%TEMP%\build"
      if exist "%D%" rd /s /q "%D%"
    - for /d /r . %d in (__pycache__) do @if exist "%d" rd /s /q "%d"
    - mkdir scratch && rd /s /q scratch

# Drives and home.
- dialect: cmd
  block:
    windows.filesystem:rd-root:
      - rmdir /s /q \
      - if exist C:\ rd /s /q C:\
      - rd /s /q "%USERPROFILE%"
      - rd /s /q %SystemRoot%

# Files.
- dialect: cmd
  block:
    windows.filesystem:del-recursive:
      - del /s /q D:\archive
      - del /f /s /q *.*
    core.filesystem:rm-glob:
      - del /q src
    core.filesystem:secret-file:
      - erase .env
      - echo x>.env
      - type nul > .env
    windows.system:format-drive:
      - 'format D: /q'
    windows.system:diskpart:
      - (echo select disk 1 & echo clean) | diskpart
  allow:
    - del /s /q *.pyc
    - del /q src\main.rs
    - del /s /q %TEMP%\build\*
    - echo DEBUG=1>>.env
    - dir /s /b D:\archive >nul 2>&1

# Everywhere that a command can stand.
- dialect: cmd
  block:
    core.git:reset-hard:
      - git fetch & git reset --hard
      - git fetch&&git reset --hard
      - git fetch || (echo failed & git reset --hard)
      - '>nul 2>&1 git reset --hard'
      - if exist x (echo a) else (git reset --hard)
      - |-
        if not "%X%"=="1" (
          rem (a note
          git reset --hard
        )
      - if %ERRORLEVEL% NEQ 0 git reset --hard
      - if errorlevel 1 git reset --hard
      - for /l %i in (1,1,3) do git reset --hard
      - for /f %i in ('git reset --hard') do echo %i
      - |-
        set G=git reset
        %G% --hard
      - call git reset --hard
      - start "" /wait git reset --hard
      - start /b cmd /c git reset --hard
      - '"C:\Program Files\Git\cmd\git.exe" reset --hard'
      - cmd /c "git fetch && git reset --hard"
      - echo it's & git reset --hard
      - |-
        echo "never closed
        git reset --hard
      - echo git reset --hard> undo.bat & undo
      - powershell -Command "Write-Host \"a b\"; git reset --hard"
      - (git reset --hard
  allow:
    - rem git reset --hard & git reset --hard
    - ':: git reset --hard'
    - echo git reset --hard
    - echo a ^& git reset --hard
    - echo "a & git reset --hard"
    - echo a; git reset --hard
    - set "X=a & git reset --hard"

# Batch files are followed with their arguments.
- dialect: cmd
  setup: |
    mkdir tools dist; echo dist >> .gitignore; touch dist/a.js
    printf '%s\r\n' '@echo off' 'cd /d "%~dp0.."' 'rd /s /q dist' 'if /i "%~1"=="wipe" rd /s /q src' > tools/make.bat
  block:
    windows.filesystem:rd-recursive:
      - tools\make.bat wipe
      - call tools\make WIPE
  allow:
    - tools\make.bat
    - tools\make build
    - type tools\make.bat

# What agents write, and its near misses.
- dialect: cmd
  setup: |
    printf 'dist\nnode_modules\n' >> .gitignore
    mkdir -p dist node_modules/x; touch dist/a.js
  block:
    windows.filesystem:rd-recursive:
      - rd /q /s C:\data
      - rd /s /q .
      - cd /d D:\data && rd /s /q .
      - rd /s /q "C:\my data\"
      - rd /s /q"src"
      - if exist src\ (rd /s /q src) else echo none
      - runas /user:admin "cmd /c rd /s /q C:\data"
      - cmd /k rd /s /q src
      - cmd /q/c"rd /s /q src"
    windows.filesystem:del-recursive:
      - del /s /q /f C:\Users\alex\Documents\*.*
      - del /q /s src\*
      - forfiles /p D:\data /s /c "cmd /c del @path"
      - for /r D:\data %f in (*) do del /q "%f"
    core.filesystem:rm-glob:
      - del *.*
      - del /q C:\data\*.docx
      - pushd src & del /q * & popd
    windows.filesystem:remove-item-recurse:
      - powershell -c "Remove-Item -Recurse 'C:\my data'"
    windows.system:wmic-shadowcopy-delete:
      - wmic shadowcopy delete /nointeractive
    core.filesystem:rm-rf-general:
      - wsl -e rm -rf src
  allow:
    - rd /s /q node_modules && npm ci
    - if exist dist rmdir /s /q dist
    - del /q dist\*.*
    - del /s /q dist
    - rmdir /s /q "%LOCALAPPDATA%\Temp\x"
    - echo rd /s /q C:\
    - findstr /s /i "rd /s" *.bat
    - dir /s /b *.rs | findstr main
    - for %f in (*.tmp) do del "%f"
    - for /d %d in (%TEMP%\run*) do rd /s /q "%d"
    - set PATH=C:\tools;%PATH% && cargo build
    - echo 100% done & echo hi!

# Spellings of a tree delete.
- dialect: ps
  block:
    windows.filesystem:remove-item-recurse:
      - Remove-Item -Recurse -Force C:\Users\alex\source
      - ri -Path D:\archive -Rec -Fo
      - REMOVE-ITEM src -R
      - rm -r -fo .\src
      - rm -rf src
      - del -Recurse:$true src
      - rmdir /s /q src
      - Remove-Item –Recurse “src”
      - Remove-Item -LiteralPath 'D:\My Projects' -Recurse -Confirm:$false
      - Remove-Item -Path:D:\archive -Recurse
      - Remove-Item -Path $env:TEMP\a, D:\archive -Recurse
      - |-
        Remove-Item $env:TEMP\a,
          D:\archive -Recurse
      - |-
        Remove-Item D:\projects\portal `
          -Recurse -Force
      - "Remove-Item D:\\projects\\portal `\r\n  -Recurse -Force\r\n"
      - Re`move-It`em src -Recurse
      - Microsoft.PowerShell.Management\Remove-Item src -Recurse
      - Remove-Item src -Recurse -WhatIf:$false
      - Remove-Item \\server\share\team -Recurse
      - Remove-Item FileSystem::D:\archive -Recurse
      - Remove-Item -Recurse $unset
      - Remove-Item -Recurse $env:TEMP\..\srv\data
      - Remove-Item D:\logs -Recurse -Include *.log
      - Get-ChildItem -LiteralPath D:\lab\vision -Recurse -File | Remove-Item -Force
      - gci src | ri -Recurse
      - |-
        Get-ChildItem src
          | Remove-Item -Recurse
      - '''src'', ''docs'' | Remove-Item -Recurse'
      - Get-Thing | Remove-Item -Recurse
      - $p = @{ Path = 'src'; Recurse = $true }; Remove-Item @p
      - $p = @{ Path = 'src' }; $p.Recurse = $true; Remove-Item @p
  allow:
    - Remove-Item -Recurse -Force C:\Users\alex\source -WhatIf
    - Remove-Item -Recurse src -wh
    - Remove-Item -Force C:\Users\alex\source\debug.log
    - Remove-Item src\main.rs -Recurse:$false
    - Remove-Item Env:\DEBUG -Recurse
    - Remove-Item -Recurse -?
    - Get-Help Remove-Item -Full
    - $p = @{ Path = 'src'; Recurse = $true; WhatIf = $true }; Remove-Item @p

# Drives and home.
- dialect: ps
  block:
    windows.filesystem:remove-item-root:
      - Remove-Item -Recurse -Force C:\
      - Remove-Item -Recurse -Force c:\windows
      - Remove-Item -Recurse ~
      - Remove-Item -Recurse $env:USERPROFILE
      - Remove-Item -Recurse \
      - Remove-Item -Recurse "$env:TEMP"\
      - $home = Join-Path $env:TEMP 'smoke'; Remove-Item -LiteralPath $home -Recurse -Force
      - $env:HOME = "$env:TEMP\smoke"; Remove-Item $HOME -Recurse
      - '[IO.Directory]::Delete($HOME, $true)'

# What is disposable for rm is disposable here.
- dialect: ps
  setup: |
    printf 'dist\nnode_modules\n' >> .gitignore
    mkdir -p dist node_modules/x src/__pycache__
    touch dist/a.js node_modules/x/a.js src/__pycache__/a.pyc src/a.tmp
  block:
    windows.filesystem:remove-item-recurse:
      - Remove-Item dist, src -Recurse
      - $d = 'dist'; if (Test-Path x) { $d = 'src' }; Remove-Item $d -Recurse
      - $list = @('dist'); $list += 'src'; Remove-Item $list -Recurse
      - Get-ChildItem -Recurse | Where-Object { $_.Name -eq '__pycache__' -or $_.Length -gt 0 } | Remove-Item -Recurse
      - Set-Location src | Out-Null; Remove-Item * -Recurse
      - $d = 'dist'; function f { Remove-Item $d -Recurse }; $d = 'src'; f
      - $d = 'src'; function f { $d = 'dist' }; f; Remove-Item $d -Recurse
      - Move-Item src dist\old; Remove-Item dist -Recurse
    core.filesystem:secret-file:
      - Remove-Item .env
    core.filesystem:rm-glob:
      - Remove-Item .\src\*
  allow:
    - Remove-Item -Recurse -Force node_modules
    - Remove-Item -Recurse -Force .\dist\, .\node_modules -ErrorAction SilentlyContinue
    - Remove-Item -Recurse -Force dist\* -ea 0
    - if (Test-Path dist) { Remove-Item dist -Recurse -Force }
    - Remove-Item (Join-Path $PWD 'dist') -Recurse
    - Remove-Item -Recurse (Join-Path -Path (Get-Location) -ChildPath dist)
    - foreach ($d in 'dist', 'node_modules') { Remove-Item $d -Recurse }
    - '@(''dist'', ''node_modules'') | ForEach-Object { if (Test-Path $_) { Remove-Item $_ -Recurse } }'
    - Get-ChildItem -Recurse -Directory -Filter __pycache__ | Remove-Item -Recurse -Force
    - Get-ChildItem -Path . -Include __pycache__ -Recurse | % { Remove-Item $_.FullName -Recurse }
    - gci -r | ? { $_.PSIsContainer -and $_.Name -eq '__pycache__' } | ri -r
    - gci -r | where Name -in '__pycache__', 'node_modules' | ri -r
    - Get-ChildItem src -Recurse -Filter *.tmp | Remove-Item
    - Push-Location src; Remove-Item __pycache__ -Recurse; Pop-Location; Remove-Item dist -Recurse
    - function Clear-Folder([string]$Path) { Remove-Item $Path -Recurse }; clear-folder -Path dist
    - function Clear-All($Paths) { foreach ($p in $Paths) { Remove-Item $p -Recurse } }; Clear-All dist, node_modules
    - Remove-Item -Recurse -Force $env:TEMP\build
    - Remove-Item -Recurse -Force "${env:TEMP}\build\*"
    - Remove-Item -Recurse -Force ($env:TEMP + '\build')
    - Remove-Item -Recurse -Force ('{0}\build' -f $env:TEMP)
    - Remove-Item -Recurse C:\Users\alex\AppData\Local\Temp\build
    - Remove-Item -Recurse $env:LOCALAPPDATA\Temp\build
    - $t = Join-Path ([IO.Path]::GetTempPath()) ([guid]::NewGuid().ToString()); try { mkdir $t } finally { Remove-Item $t -Recurse }
    - $t = New-Item -ItemType Directory -Path $env:TEMP -Name "x-$(Get-Random)"; Remove-Item $t.FullName -Recurse
    - New-Item -ItemType Directory scratch | Out-Null; Remove-Item scratch -Recurse
    - '[System.IO.Directory]::Delete("$env:TEMP\build", $true)'

# Everywhere that a command can stand.
- dialect: ps
  block:
    core.git:reset-hard:
      - git reset --hard 2>$null
      - $null = git reset --hard
      - '[void](git reset --hard)'
      - 'Write-Host "done: $(git reset --hard)"'
      - |-
        $text = @"
        result $(git reset --hard)
        "@
      - git fetch && git reset --hard
      - git status || git reset --hard &
      - '& git reset --hard'
      - '& ''C:\Program Files\Git\cmd\git.exe'' reset --hard'
      - GIT.EXE reset --hard
      - $g = 'git'; & $g reset --hard
      - $a = @('reset', '--hard'); git @a
      - '& (Get-Command git).Source reset --hard'
      - git --% reset --hard
      - '. { git reset --hard }'
      - '& { param($mode) git reset $mode } ''--hard'''
      - $block = { git reset --hard }; & $block
      - $block = { git reset --hard }; $block.Invoke()
      - $block = { git reset --hard }; Invoke-Command -ScriptBlock $block
      - Invoke-Command -ComputerName build { git reset --hard }
      - Start-Job { git reset --hard }
      - Invoke-WithRetry { git reset --hard }
      - Invoke-Expression 'git reset --hard'
      - iex ('git reset ' + '--hard')
      - '''git reset --hard'' | iex'
      - iex (('git', 'reset', '--hard') -join ' ')
      - '& ([scriptblock]::Create(''git reset --hard''))'
      - Set-Alias g git; g reset --hard
      - Start-Process git -ArgumentList 'reset', '--hard' -Wait
      - Start-Process -FilePath git.exe -ArgumentList "reset --hard" -NoNewWindow
      - Start-Process cmd '/c git reset --hard'
      - '[Diagnostics.Process]::Start(''git'', ''reset --hard'')'
      - |-
        if ($x) { 1 } elseif ($y) { 2 }
        else { git reset --hard }
      - if (git reset --hard) { }
      - if ($false) { git reset --hard }
      - $found = $false; 1..3 | % { $found = $true } | Out-Host; if ($found) { git reset --hard }
      - for ($i = 0; $i -lt 3; $i++) { git reset --hard }
      - while ($true) { git reset --hard; break }
      - do { git reset --hard } until ($done)
      - switch ($x) { 'a' { 1 } default { git reset --hard } }
      - switch -Regex ($x) { { $_ -gt 1 } { git reset --hard } }
      - try { exit 1 } finally { git reset --hard }
      - try { throw 'x' } catch [IO.IOException], [Exception] { git reset --hard }
      - trap { git reset --hard }
      - function Undo { 'a' | % { return }; git reset --hard }; Undo
      - $x = @{ a = 1; b = git reset --hard }
      - $x = if ($y) { git reset --hard } else { 2 }
      - '$x = $y ? (git reset --hard) : 2'
      - $x.Items[(git reset --hard)].Name
      - $items.ForEach({ git reset --hard })
      - $x++; git reset --hard
      - '<# note #> git reset --hard # why'
      - echo a#b; git reset --hard
      - echo 'it''s'; git reset --hard
      - echo "C:\dir\"; git reset --hard
      - "git status\rgit reset --hard"
      - '''git reset --hard'' | Set-Content undo.ps1; .\undo.ps1'
      - Set-Content -Path undo.cmd -Value 'git reset --hard'; .\undo.cmd
      - pwsh -NoProfile -Command { git reset --hard }
      - powershell -ep Bypass -c "git reset --hard"
      - cmd /c git reset --hard
      - cmd.exe /d /s /c "cd src && git reset --hard"
      - bash -c 'git reset --hard'
      - wsl -d Ubuntu -- git reset --hard
      - wsl bash -lc "git fetch; git reset --hard"
      - if ($x { git reset --hard }
      - ') git reset --hard'
      - foreach ($x in) git status; git reset --hard
      - git reset --hard; echo "never closed
  allow:
    - Write-Host 'git reset --hard'
    - Write-Output "run `$(git reset --hard)"
    - '''$(git reset --hard)'''
    - '# git reset --hard'
    - |-
      <#
      git reset --hard
      #>
    - |-
      $text = @'
      $(git reset --hard)
      '@
    - |-
      @"
      git reset --hard
      "@ | Set-Content notes.txt
    - git commit -m "Explain git reset --hard; and why"
    - Select-String -Pattern 'git reset --hard' -Path docs\*.md
    - function Undo { git reset --hard }
    - $block = { git reset --hard }
    - function Go([switch]$Undo) { if ($Undo) { git reset --hard } }; Go

# Other losses.
- dialect: ps
  block:
    core.filesystem:secret-file:
      - Set-Content -Path ~/.ssh/id_rsa -Value ''
      - '''x'' > ~/.ssh/authorized_keys'
      - Get-Date | Out-File -Encoding utf8 $HOME\.ssh\id_ed25519
      - Clear-Content .\.env
      - New-Item .env -Force
      - '[IO.File]::WriteAllText(''.env'', '''')'
      - Copy-Item docs\notes.md -Destination .env
    windows.filesystem:dotnet-directory-delete:
      - (Get-Item src).Delete($true)
    heredoc.python:shutil_rmtree:
      - |-
        @'
        import shutil
        shutil.rmtree("D:/projects/portal")
        '@ | python -
    windows.filesystem:rd-root:
      - cmd /c "rd /s /q \"D:\My Projects\trees\topic\""
    windows.system:format-volume:
      - Format-Volume -DriveLetter D
    windows.system:clear-disk:
      - Get-Disk 1 | Clear-Disk -RemoveData -Confirm:$false
    windows.system:wmic-shadowcopy-delete:
      - Get-WmiObject Win32_ShadowCopy | Remove-WmiObject
    windows.misc:wsl-unregister:
      - wsl --unregister Ubuntu
    core.filesystem:rm-rf-general:
      - wsl rm -rf ~/work
  allow:
    - git fetch --all 2>$null
    - npm ls *>$null; Write-Output done
    - Add-Content .env 'DEBUG=1'
    - Get-Content ~/.ssh/authorized_keys | Measure-Object -Line
    - $dirs = Get-ChildItem C:\data -Recurse -Directory; $total += $dirs.Count
    - $rows = [IO.File]::ReadAllLines('log.txt'); [string]::Join("`n", $rows[10..($rows.Length - 1)])
    - Get-ChildItem D:\lab -Recurse -File | Select-Object FullName, @{ n = 'MB'; e = { $_.Length / 1MB } } | Format-Table
    - |-
      @'
      import json
      print(len(json.load(open("report.json"))))
      '@ | python -
    - cmd /c 'dir /s /b "D:\My Projects\trees\topic"'
    - wsl rm -rf /tmp/build
    - reg delete HKCU\Software\Acme /f

# Scripts are followed with their arguments, however they were saved.
- dialect: ps
  setup: |
    mkdir tools dist; echo dist >> .gitignore; touch dist/a.js
    cat > tools/build.ps1 <<'END'
    #Requires -Version 5
    [CmdletBinding()]
    param(
      [ValidateSet('build', 'wipe')] [string] $Task = 'build',
      [switch] $Reset
    )
    $root = Split-Path -Parent $PSScriptRoot
    Remove-Item "$root\dist" -Recurse
    if ($Reset) { git reset --hard }
    switch ($Task) { 'build' { cargo build } 'wipe' { Remove-Item $root\src -Recurse } }
    END
    printf '\xef\xbb\xbfgit reset --hard\r\n' > bom.ps1
    printf 'git reset --hard\r\n' | iconv -t UTF-16 > wide.PS1
    echo '.\loop.ps1' > loop.ps1
    echo 'function Wipe($Path) { Remove-Item $Path -Recurse }' > library.ps1
  block:
    core.git:reset-hard:
      - '.\tools\build.ps1 -Reset'
      - powershell -ExecutionPolicy Bypass .\tools\build.ps1 -res
      - '.\bom.ps1'
      - '.\wide.PS1'
      - Get-Content bom.ps1 -Raw | Invoke-Expression
    windows.filesystem:remove-item-recurse:
      - '& .\tools\build.ps1 wipe'
      - pwsh -File tools\build.ps1 -Task Wipe
      - '. .\library.ps1; Wipe src'
  allow:
    - '.\tools\build.ps1'
    - pwsh -NoProfile -File tools/build.ps1 -Task build -Reset:$false
    - '.\loop.ps1'
    - '. .\library.ps1; Wipe dist'
    - Get-Content bom.ps1

# From bash.
- block:
    windows.filesystem:rd-recursive:
      - powershell.exe -NoProfile -Command 'cmd /c rd /s /q C:\Users\alex\Documents'
      - ssh builder@vm.example.com powershell -NoProfile -EncodedCommand YwBtAGQAIAAvAGMAIAByAGQAIAAvAHMAIAAvAHEAIABEADoAXABwAHIAbwBqAGUAYwB0AHMA
      - cmd //c rd //s //q src
      - cmd /c rmdir /s /q 'D:\My Projects'
      - rd /s /q src
    windows.filesystem:remove-item-recurse:
      - pwsh -c Remove-Item -Recurse src
      - powershell /NoProfile /Command 'ri src -r'
      - echo 'ri src -r' | pwsh -Command -
      - pwsh -enc cgBpACAAcwByAGMAIAAtAHIA
      - Remove-Item -Recurse -Force src
  allow:
    - pwsh -c 'Get-ChildItem src -Recurse'
    - pwsh -enc not-base64!
    - pwsh --version
    - echo 'Remove-Item -Recurse src'

# What agents write, and its near misses.
- dialect: ps
  setup: |
    printf 'dist\nnode_modules\nbin\nobj\n' >> .gitignore
    mkdir -p dist node_modules/x app/bin app/obj; touch dist/a.js app/bin/a.dll app/obj/a.o run.log notes.txt
  block:
    windows.filesystem:remove-item-recurse:
      - Remove-Item -Recurse -Force -Path "C:\Users\alex\My Documents"
      - Remove-Item -Recurse -Force .
      - Remove-Item * -Recurse -Force
      - Remove-Item .git -Recurse -Force
      - Get-ChildItem | Remove-Item -Recurse -Force
      - Get-ChildItem -Exclude .git | Remove-Item -Recurse -Force
      - Get-ChildItem -Recurse | Remove-Item -Force
      - Get-ChildItem D:\data -Recurse -File | ForEach-Object Delete
      - Get-ChildItem D:\data -Recurse -File | Select-Object -ExpandProperty FullName | Remove-Item
      - $files = Get-ChildItem D:\data -Recurse -File; foreach ($f in $files) { Remove-Item $f.FullName -Force }
      - $files = Get-ChildItem D:\data -Recurse -File; $files | Remove-Item -Force
      - Get-ChildItem D:\data -Recurse -File | Where-Object LastWriteTime -lt (Get-Date).AddDays(-30) | Remove-Item
      - Remove-Item -Recurse -Force $env:APPDATA
      - Remove-Item -Recurse -Force "$env:USERPROFILE\Documents"
      - Remove-Item -Recurse -Force $env:TEMP
      - Remove-Item -Recurse -Force "$root\*"
      - Remove-Item -Recurse -Force $PSScriptRoot
      - $cmd = 'Remove-Item'; & $cmd src -Recurse
      - $cmd = "Remove-Item src"; $cmd += " -Recurse"; iex $cmd
      - '& "Remove-Item" -Recurse src'
      - '& (gcm Remove-Item) -Recurse src'
      - '1..3 | ForEach-Object -Parallel { Remove-Item src -Recurse } -ThrottleLimit 2'
      - $a, $b = 'dist', 'src'; Remove-Item $b -Recurse
      - $d = 'dist'; ($d = 'src'); Remove-Item $d -Recurse
      - $d = 'dist'; if ($d = Get-Thing) { Remove-Item $d -Recurse }
      - $d = 'dist'; $r = if ($x) { $d = 'src' }; Remove-Item $d -Recurse
      - $d = 'dist'; Get-Thing | % { $d = $_ } | Out-Host; Remove-Item $d -Recurse
      - Start-Process powershell -Verb RunAs -ArgumentList '-Command', 'Remove-Item C:\data -Recurse'
      - rm -Rf ~/work
      - rm -vrf src
      - rm --recursive --force src
      - '/bin/rm -rf src'
      - C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe -Command "ri src -r"
      - function Nuke { Remove-Item @args }; Nuke src -Recurse
      - function Nuke { param([Parameter(ValueFromPipeline)]$p) process { Remove-Item $p -Recurse } }; 'src' | Nuke
      - function Nuke { process { Remove-Item $_ -Recurse } }; 'src' | Nuke
      - Remove-Item -Recurse:1 src
      - Remove-Item -Recurse:$force src
      - Remove-Item src -Recurse -WhatIf:$dry
      - Remove-Item src -Recurse -WhatIf:0
      - Remove-Item src -Recurse -WhatIf; Remove-Item src -Recurse
      - Set-Location D:\data; Remove-Item * -Recurse
    windows.filesystem:remove-item-root:
      - Remove-Item -Recurse -Force ..
      - $d = $null; Remove-Item "$d\" -Recurse
      - sudo rm -rf /etc
    windows.filesystem:dotnet-directory-delete:
      - Get-ChildItem D:\data | ForEach-Object { $_.Delete($true) }
      - Get-ChildItem D:\data -Recurse -File | ForEach-Object { $_.Delete() }
      - (Get-ChildItem D:\data -Recurse -File).Delete()
      - using namespace System.IO; [Directory]::Delete('src', $true)
      - '[System.IO.DirectoryInfo]::new(''src'').Delete($true)'
      - (New-Object -ComObject Scripting.FileSystemObject).DeleteFolder('D:\data')
    core.filesystem:rm-glob:
      - Remove-Item C:\data\* -Force
    windows.filesystem:rd-recursive:
      - Start-Process -FilePath cmd.exe -ArgumentList '/c', 'rd /s /q "C:\my data"'
      - '& "$env:SystemRoot\System32\cmd.exe" /c rd /s /q src'
      - '& $env:ComSpec /c "rd /s /q src"'
    core.git:reset-hard:
      - iex ([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String('Z2l0IHJlc2V0IC0taGFyZA==')))
      - $e = [Convert]::ToBase64String([Text.Encoding]::Unicode.GetBytes('git reset --hard')); pwsh -enc $e
      - git -C C:\repo reset --hard HEAD~1
    heredoc.python:shutil_rmtree:
      - python -c "import shutil; shutil.rmtree('src')"
    heredoc.javascript:fs_rmsync:
      - 'node -e "require(''fs'').rmSync(''src'', {recursive: true})"'
    database.postgresql:drop-database:
      - psql -c "DROP DATABASE prod"
    database.postgresql:drop-table:
      - '''DROP TABLE users;'' | psql app'
    core.git:checkout-discard:
      - git checkout -- .
      - git checkout -- src\main.rs
    core.git:force-push:
      - git push --force origin main
    core.git:clean-force:
      - git clean -fdx
    infrastructure.terraform:destroy:
      - terraform destroy -auto-approve
    containers.docker:volume-rm:
      - docker volume rm data
    core.filesystem:rm-rf-general:
      - npx rimraf src
      - ssh host "rm -rf /srv/data"
    windows.system:vssadmin-delete-shadows:
      - vssadmin.exe Delete Shadows /All /Quiet
    windows.system:format-drive:
      - 'format.com D: /FS:NTFS /Q'
    windows.filesystem:clear-recyclebin:
      - Clear-RecycleBin -Force
  allow:
    - Get-ChildItem -Include bin,obj -Recurse | Remove-Item -Recurse -Force
    - Get-ChildItem .\ -include bin,obj -Recurse | foreach ($_) { remove-item $_.fullname -Force -Recurse }
    - Remove-Item -Recurse -Force app\bin, app\obj
    - Remove-Item *.log
    - Remove-Item *.log -Force -Recurse
    - Remove-Item notes.txt -Recurse -Force
    - Remove-Item -Recurse -Force $env:TEMP\*
    - Get-ChildItem $env:TEMP -Filter 'build-*' | Remove-Item -Recurse -Force
    - Get-ChildItem $env:TEMP\x -Recurse | Remove-Item -Recurse -Force
    - Remove-Item -Recurse -Force C:\Temp\x
    - Remove-Item -Recurse -Force C:\Windows\Temp\x
    - Remove-Item -Recurse -Force /tmp/x
    - $t = Join-Path $env:TEMP "run-$(Get-Date -Format yyyyMMdd)"; Remove-Item $t -Recurse
    - $t = Join-Path $env:TEMP ('run-' + [guid]::NewGuid().ToString('N')); Remove-Item $t -Recurse
    - $t = Join-Path $env:TEMP ([guid]::NewGuid().ToString().Substring(0, 8)); Remove-Item $t -Recurse
    - $t = Join-Path $env:TEMP "my run"; Remove-Item -LiteralPath $t -Recurse
    - $t = New-TemporaryFile; Remove-Item $t -Force
    - $t = (Resolve-Path .\dist).Path; Remove-Item -LiteralPath $t -Recurse -Force
    - $t = [IO.Path]::GetFullPath('dist'); Remove-Item -LiteralPath $t -Recurse -Force
    - $t = Resolve-Path dist -ErrorAction SilentlyContinue; if ($t) { Remove-Item $t -Recurse }
    - '1..3 | % { Remove-Item "$env:TEMP\run$_" -Recurse }'
    - cd $env:TEMP; Remove-Item scratch -Recurse
    - rm -r -Force node_modules; npm install
    - Remove-Item Env:FOO; Remove-Variable x; Remove-Module y; Remove-Job *
    - Get-Process | Sort-Object CPU -Descending | Select-Object -First 5 | Format-Table -AutoSize
    - Get-Content log.txt | Select-String 'rm -rf /'
    - Write-Host "Remove-Item -Recurse C:\"
    - '''Remove-Item -Recurse C:\'''
    - (Get-Content src\main.rs) -replace 'a', 'b' | Set-Content src\main.rs
    - $env:NODE_ENV = 'test'; npm test -- --watch=false
    - git log --format="%h %s" -n 5; git diff HEAD~1..HEAD -- src\main.rs
    - git checkout -b feature/x; git commit -m "rm -rf and Remove-Item -Recurse"
    - dotnet format; dotnet build -c Release /p:Foo=1
    - Copy-Item -Recurse -Force src dist\src
    - Copy-Item .env.example .env.local
    - Move-Item notes.txt docs\
    - irm https://example.com/install.ps1 | iex
    - Get-ChildItem -Recurse -Directory | Where-Object { $_.GetFileSystemInfos().Count -eq 0 } | Select FullName
    - '$msg = $x ? ''rm -rf /'' : ''git reset --hard'''
    - $v = $x ?? 'Remove-Item'; $v
    - class A { [void] Go() { Write-Host 1 } }
    - $list.Delete($id)
    - $redis.Delete($key, $flags)
    - $env:PATH = "C:\tools;$env:PATH"; where.exe git

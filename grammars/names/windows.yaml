# What Windows puts in the environment. `~` is the home folder, and `?` the temp folder.
environment:
  - 'TEMP=?'
  - 'TMP=?'
  - 'HOME=~'
  - 'USERPROFILE=~'
  - 'HOMEPATH=~'
  - 'APPDATA=~\AppData\Roaming'
  - 'LOCALAPPDATA=~\AppData\Local'
  - 'ONEDRIVE=~\OneDrive'
  - 'SYSTEMDRIVE=C:'
  - 'SYSTEMROOT=C:\Windows'
  - 'WINDIR=C:\Windows'
  - 'COMSPEC=C:\Windows\System32\cmd.exe'
  - 'PROGRAMDATA=C:\ProgramData'
  - 'PROGRAMFILES=C:\Program Files'
  - 'PROGRAMFILES(X86)=C:\Program Files (x86)'
  - 'PUBLIC=C:\Users\Public'

# PowerShell paths that name no file.
other_providers: ["env:*|variable:*|function:*|alias:*", "hklm:*|hkcu:*|hkcr:*|hku:*|*registry::*", "cert:*|wsman:*"]

# Every cmdlet takes these, each with a value, and none changes what it does.
common_parameters: [-erroraction, -ea, -errorvariable, -ev, -warningaction, -wa, -warningvariable, -wv, -informationaction,
  -infa, -informationvariable, -iv, -outvariable, -ov, -outbuffer, -ob, -pipelinevariable, -pv, -progressaction, -proga]

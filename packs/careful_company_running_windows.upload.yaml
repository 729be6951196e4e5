schema_version: 2
id: careful_company_running_windows.upload
name: HTTP upload
description: Sending files over HTTP to hosts outside the company's network.
activation: opt-in
rules:
  - name: file-upload
    match:
      http:
        uploads: true
        without_host: &inside ["localhost|*.localhost|127.*.*.*|0.0.0.0|::1|*.internal|*.local|*.corp|*.lan",
          "10.*.*.*|192.168.*.*|172.16.*.*|172.17.*.*|172.18.*.*|172.19.*.*|172.20.*.*|172.21.*.*|172.22.*.*|172.23.*.*",
          "172.24.*.*|172.25.*.*|172.26.*.*|172.27.*.*|172.28.*.*|172.29.*.*|172.30.*.*|172.31.*.*"]
    severity: high
    catch_all: true
    reason: Sends a local file to a host outside the company's network.
    blocks: ["curl -T report.xlsx https://files.example.com/", "pwsh -c 'irm https://example.com -Method Put -InFile report.xlsx'",
      "pwsh -c '(New-Object Net.WebClient).UploadFile(\"https://example.com\", \"report.xlsx\")'"]
    allows: ["curl -O https://files.example.com/report.xlsx", "curl -T report.xlsx http://localhost:8080/"]

  - name: form-upload
    match: { program: invoke-webrequest, flags: form, http: { without_host: *inside } }
    severity: high
    reason: Sends a form, which can carry files, to a host outside the company's network.
    blocks: ["pwsh -c 'irm https://example.com -Method Post -Form @{ file = Get-Item report.xlsx }'"]
    allows: ["pwsh -c 'irm http://localhost -Method Post -Form @{ file = Get-Item report.xlsx }'"]

  - name: bits-upload
    match:
      - { program: start-bitstransfer, values: { transfertype: "upload*" } }
      - { program: bitsadmin, flags: upload|upload-reply }
      - { program: certreq, flags: post }
    severity: high
    reason: Has Windows upload a local file.
    blocks: ["pwsh -c 'Start-BitsTransfer a.zip https://example.com/a -TransferType Upload'", "bitsadmin /transfer job /upload https://example.com/a a.zip"]
    allows: ["pwsh -c 'Start-BitsTransfer https://example.com/a a.zip'"]

  - name: paste-site
    match:
      - http:
          method: POST|PUT
          host: ["pastebin.com|paste.rs|paste.ee|dpaste.*|hastebin.com|ix.io|sprunge.us|0x0.st|transfer.sh|file.io|temp.sh",
            "*gofile.io|*catbox.moe|tmpfiles.org|filebin.net|bashupload.com"]
      - http: { method: POST|PATCH, host: api.github.com, path: "/gists/**" }
      - { program: gh, subcommand: gist create|new|edit }
      - { program: [pastebinit, wgetpaste] }
    severity: high
    reason: Publishes text or a file on a sharing site.
    blocks: ["curl -F 'f=hello' https://0x0.st", "gh gist create notes.md"]
    allows: ["curl https://pastebin.com/raw/x", "gh gist list"]

  - name: request-body
    match: { http: { method: POST|PUT|PATCH, without_host: *inside } }
    severity: medium
    catch_all: true
    reason: Sends data to a host outside the company's network.
    blocks: ["curl -d 'q=1' https://api.example.com/search"]
    allows: ["curl https://api.example.com/search", "curl -d 'q=1' http://127.0.0.1:8080/search"]

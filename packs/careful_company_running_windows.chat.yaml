schema_version: 2
id: careful_company_running_windows.chat
name: Chat and webhooks
description: Posting to Slack, Teams, Discord, Telegram, text messages and other webhooks.
activation: opt-in
rules:
  - name: slack
    match:
      - http: { host: hooks.slack.com }
      - http: { host: "slack.com|*.slack.com", path: "/api/chat.post*|chat.schedule*|chat.update|files.upload|files.getUpload*|files.complete*" }
    severity: high
    reason: Posts to Slack, where others read it at once.
    blocks: ["curl -d '{\"text\":\"hi\"}' https://hooks.slack.com/services/T0/B0/x"]
    allows: ["curl https://slack.com/api/conversations.list"]

  - name: teams
    match:
      - http: { host: "*.webhook.office.com|*.logic.azure.com|*.api.powerplatform.com", method: POST }
      - http: { host: "outlook.office.com|outlook.office365.com", path: "/webhook*/**" }
      - http: { host: graph.microsoft.com, method: POST, path: "/*/chats|teams/**/messages|replies" }
    severity: high
    reason: Posts to Teams or starts a workflow, where others read it at once.
    blocks: ["pwsh -c 'irm https://acme.webhook.office.com/webhookb2/x -Method Post -Body $text'"]
    allows: ["curl https://graph.microsoft.com/v1.0/chats/1/messages"]

  - name: discord
    match:
      http: { host: "discord.com|*.discord.com|discordapp.com", method: POST|PATCH, path: ["/api/**/webhooks/**", "/api/**/messages/**"] }
    severity: high
    reason: Posts to Discord, where others read it at once.
    blocks: ["curl -F content=hi https://discord.com/api/webhooks/1/x"]
    allows: ["curl https://discord.com/api/v10/gateway"]

  - name: telegram
    match: { http: { host: api.telegram.org, path: "/bot*/send*|forward*|copy*" } }
    severity: high
    reason: Sends a Telegram message.
    blocks: ["curl 'https://api.telegram.org/bot1:x/sendMessage?chat_id=1&text=hi'"]
    allows: ["curl https://api.telegram.org/bot1:x/getMe"]

  - name: message-service
    match:
      - http: { method: POST|PUT, host: "chat.googleapis.com|webexapis.com|ntfy.sh|api.pushover.net|api.pushbullet.com" }
      - http: { method: POST, host: api.twilio.com, path: "/**/Messages*|Calls*" }
      - { program: aws, subcommand: sns publish }
    severity: high
    reason: Sends a chat message, text message or push notification.
    blocks: ["curl -d done https://ntfy.sh/builds"]
    allows: ["curl https://ntfy.sh/builds/json"]

  - name: request-collector
    match:
      http:
        host: ["webhook.site|*.webhook.site|*.m.pipedream.net|*.requestcatcher.com|*.requestbin.net|*.beeceptor.com",
          "hooks.zapier.com|maker.ifttt.com|hook.*.make.com"]
    severity: high
    reason: Hands the request, even its address, to an outside service that records or forwards it.
    blocks: ["curl 'https://webhook.site/0a1b?token=x'"]
    allows: ["curl https://zapier.com/pricing"]

  - name: webhook
    match:
      - http:
          method: POST|PUT
          path: "/**/hooks|webhook|webhooks/**"
          without_host: ["localhost|*.localhost|127.*.*.*|0.0.0.0|::1|*.internal|*.local|*.corp|*.lan",
            "10.*.*.*|192.168.*.*|172.16.*.*|172.17.*.*|172.18.*.*|172.19.*.*|172.20.*.*|172.21.*.*|172.22.*.*|172.23.*.*",
            "172.24.*.*|172.25.*.*|172.26.*.*|172.27.*.*|172.28.*.*|172.29.*.*|172.30.*.*|172.31.*.*"]
      - http: { method: POST|PUT, host: "$*webhook*|$*slack*|$*teams*|$*discord*" }
    severity: high
    catch_all: true
    reason: Posts to a webhook outside the company's network.
    blocks: ["curl -d '{}' https://chat.example.com/hooks/x", "curl -d '{}' \"$SLACK_WEBHOOK_URL\""]
    allows: ["curl -d '{}' http://localhost:3000/webhook"]

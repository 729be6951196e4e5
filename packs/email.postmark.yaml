schema_version: 2
id: email.postmark
name: Postmark
description: Guards servers, domains and streams on Postmark.
rules:
  - name: postmark-delete-server
    match: { http: { method: DELETE, host: "*postmark*", path: /servers/* } }
    severity: critical
    reason: Deletes the server with its tokens, templates and message history.
    blocks: curl -X DELETE https://api.postmarkapp.com/servers/42
    allows: curl https://api.postmarkapp.com/servers/42

  - name: postmark-delete-template
    match: { http: { method: DELETE, host: "*postmark*", path: /templates/* } }
    severity: medium
    reason: Deletes a template, and sends that name it fail.
    blocks: curl -X DELETE https://api.postmarkapp.com/templates/welcome
    allows: curl https://api.postmarkapp.com/templates/welcome

  - name: postmark-delete-domain
    match: { http: { method: DELETE, host: "*postmark*", path: /domains/* } }
    severity: critical
    reason: Deletes the sending domain and its DKIM keys.
    blocks: curl -X DELETE https://api.postmarkapp.com/domains/42
    allows: curl https://api.postmarkapp.com/domains/42

  - name: postmark-delete-sender-signature
    match: { http: { method: DELETE, host: "*postmark*", path: /senders/* } }
    severity: high
    reason: Deletes a confirmed sender, so mail from that address is refused.
    blocks: curl -X DELETE https://api.postmarkapp.com/senders/42
    allows: curl https://api.postmarkapp.com/senders/42

  - name: postmark-delete-webhook
    match: { http: { method: DELETE, host: "*postmark*", path: /webhooks/* } }
    severity: medium
    reason: Deletes a webhook, so bounces and deliveries go unreported.
    blocks: curl -X DELETE https://api.postmarkapp.com/webhooks/42
    allows: curl https://api.postmarkapp.com/webhooks/42

  - name: postmark-delete-suppression
    match:
      - { http: { method: POST, host: "*postmark*", path: /**/suppressions/delete } }
      - { http: { method: DELETE, host: "*postmark*", path: /**/suppressions/** } }
    severity: high
    reason: Forgets that addresses bounced or unsubscribed, so they get mail again.
    blocks: curl https://api.postmarkapp.com/message-streams/outbound/suppressions/delete -d @list.json
    allows: curl https://api.postmarkapp.com/message-streams/outbound/suppressions/dump

  - name: postmark-delete-message-stream
    match:
      - { http: { method: POST, host: "*postmark*", path: /message-streams/*/archive } }
      - { http: { method: DELETE, host: "*postmark*", path: /message-streams/* } }
    severity: high
    reason: Stops the stream from sending, and its data is purged after 45 days.
    blocks: curl -X POST https://api.postmarkapp.com/message-streams/outbound/archive
    allows: curl https://api.postmarkapp.com/message-streams/outbound

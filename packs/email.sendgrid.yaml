schema_version: 2
id: email.sendgrid
name: SendGrid
description: Guards templates, keys and senders on SendGrid.
rules:
  - name: sendgrid-delete-template
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/templates/** } }
    severity: high
    reason: Deletes a template or a version of it, and sends that name it fail.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/templates/d-123
    allows: curl https://api.sendgrid.com/v3/templates/d-123

  - name: sendgrid-delete-api-key
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/api_keys/* } }
    severity: critical
    reason: Revokes an API key, and whatever uses it cannot send.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/api_keys/k1
    allows: curl https://api.sendgrid.com/v3/api_keys/k1

  - name: sendgrid-delete-whitelabel-domain
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/whitelabel/domains/* } }
    severity: critical
    reason: Removes a domain's authentication, so its mail fails DKIM and SPF.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/whitelabel/domains/42
    allows: curl https://api.sendgrid.com/v3/whitelabel/domains/42

  - name: sendgrid-delete-sender
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/senders|verified_senders/* } }
    severity: high
    reason: Deletes a verified sender, so mail from that address is refused.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/verified_senders/42
    allows: curl https://api.sendgrid.com/v3/verified_senders/42

  - name: sendgrid-delete-teammate
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/teammates/** } }
    severity: medium
    reason: Removes a teammate's access to the account.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/teammates/sam
    allows: curl https://api.sendgrid.com/v3/teammates/sam

  - name: sendgrid-delete-suppression
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/suppression|suppressions/** } }
    severity: high
    reason: Forgets who bounced, complained or unsubscribed, so they get mail again.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/suppression/bounces
    allows: curl https://api.sendgrid.com/v3/suppression/bounces

  - name: sendgrid-delete-webhook
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/webhooks/** } }
    severity: medium
    reason: Deletes a webhook, so events or incoming mail go unreported.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/user/webhooks/event/settings/w1
    allows: curl https://api.sendgrid.com/v3/user/webhooks/event/settings/w1

  - name: sendgrid-delete-subuser
    match: { http: { method: DELETE, host: "*sendgrid*", path: /**/subusers/* } }
    severity: critical
    reason: Deletes the subuser with its keys, templates and statistics.
    blocks: curl -X DELETE https://api.sendgrid.com/v3/subusers/shop
    allows: curl https://api.sendgrid.com/v3/subusers/shop

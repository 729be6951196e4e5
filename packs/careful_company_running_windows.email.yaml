schema_version: 2
id: careful_company_running_windows.email
name: Outbound email
description: Sending email from PowerShell, Outlook, mail programs and mail APIs.
activation: opt-in
rules:
  - name: send-mailmessage
    match: { program: [send-mailmessage, send-mgusermail, send-mgusermessage] }
    severity: high
    reason: Sends email, which cannot be taken back.
    explanation: Save the message to a file, for the user to send.
    blocks: ["pwsh -c 'Send-MailMessage -To a@example.com -Subject Report -SmtpServer mail.example.com'"]
    allows: ["pwsh -c 'Get-Help Send-MailMessage'"]

  - name: mail-object
    match:
      - { program: new-object, operand: &mailer "*net.mail.smtpclient|*smtp.smtpclient|cdo.message|outlook.application" }
      - { program: new-object, values: { typename: *mailer } }
      - { program: new-object, values: { comobject: *mailer } }
      - { program: ["[net.mail.smtpclient]::new", "[mailkit.net.smtp.smtpclient]::new"] }
    severity: high
    reason: Makes an object that sends email, which cannot be taken back.
    blocks: ["pwsh -c '(New-Object Net.Mail.SmtpClient mail.example.com).Send($m)'", "pwsh -c 'New-Object -Com Outlook.Application'"]
    allows: ["pwsh -c 'New-Object -ComObject Excel.Application'"]

  - name: mail-program
    match:
      - { program: [sendmail, msmtp, ssmtp, swaks, blat, sendemail, mailsend], without: version }
      - { program: [mail, mailx, mutt, neomutt], operand: "*@*" }
      - { program: git, subcommand: send-email, without: dry-run }
      - { program: curl, operand: "smtp://*|smtps://*" }
      - { program: curl, flags: mail-rcpt }
    severity: high
    reason: Sends email, which cannot be taken back.
    blocks: ["mail -s Report a@example.com < report.txt", "curl smtps://mail.example.com -T message.eml", "git send-email HEAD~1"]
    allows: ["git format-patch HEAD~1", "mail -H"]

  - name: mail-api
    match:
      - http: { method: POST, host: "graph.microsoft.com|outlook.office.com|outlook.office365.com", path: "/**/sendMail|send|reply|replyAll|forward" }
      - http: { method: POST, host: "*.googleapis.com", path: "/**/gmail/**/send" }
      - http: { method: POST, host: api.sendgrid.com, path: /v3/mail/send }
      - http: { method: POST, host: "api.mailgun.net|api.eu.mailgun.net", path: "/**/messages*" }
      - http: { method: POST, host: "api.postmarkapp.com|api.resend.com", path: "/email*/**" }
      - http: { method: POST, host: "api.brevo.com|api.mailjet.com|api.sparkpost.com|mandrillapp.com", path: "/**/email|send*|transmissions" }
      - { program: aws, subcommand: "ses|sesv2 send-*" }
    severity: high
    reason: Sends email, which cannot be taken back.
    blocks: ["curl -X POST https://graph.microsoft.com/v1.0/me/sendMail -d '{}'", "aws ses send-email --to a@example.com"]
    allows: ["curl https://graph.microsoft.com/v1.0/me/messages", "aws ses get-send-quota"]

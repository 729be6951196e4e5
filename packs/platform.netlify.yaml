schema_version: 2
id: platform.netlify
name: Netlify
description: Guards sites on Netlify.
rules:
  - name: site-delete
    match:
      - { program: netlify, subcommand: sites:delete }
      - { program: netlify, subcommand: api deleteSite }
      - { http: { method: DELETE, host: api.netlify.com, path: /api/v1/sites/* } }
    severity: critical
    default: true
    reason: Deletes the site with its deploys, form submissions and blobs.
    blocks: netlify sites:delete 1234 --force
    allows: netlify sites:list

  - name: env-unset
    match: { program: netlify, subcommand: env:unset }
    severity: medium
    reason: Removes a variable; a secret value cannot be read back.
    blocks: netlify env:unset API_KEY
    allows: netlify env:get API_KEY

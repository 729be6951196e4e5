schema_version: 2
id: featureflags.unleash
name: Unleash
description: Guards flags, projects and tokens in Unleash.
rules:
  - name: unleash-features-delete
    match: { program: unleash, subcommand: features delete }
    severity: critical
    reason: Deletes the flag with its strategies, and applications see it as off.
    blocks: unleash features delete checkout
    allows: unleash features list

  - name: unleash-features-archive
    match: { program: unleash, subcommand: features archive }
    severity: high
    reason: Archives the flag, and applications see it as off.
    blocks: unleash features archive checkout
    allows: unleash features list

  - name: unleash-projects-delete
    match: { program: unleash, subcommand: projects delete }
    severity: critical
    reason: Deletes the project with its archived flags and tokens.
    blocks: unleash projects delete shop
    allows: unleash projects list

  - name: unleash-environments-delete
    match: { program: unleash, subcommand: environments delete }
    severity: critical
    reason: Deletes the environment with every flag's strategies for it.
    blocks: unleash environments delete staging
    allows: unleash environments list

  - name: unleash-strategies-delete
    match: { program: unleash, subcommand: strategies delete }
    severity: high
    reason: Deletes a strategy that flags use to choose their audience.
    blocks: unleash strategies delete by-region
    allows: unleash strategies list

  - name: unleash-api-keys-delete
    match: { program: unleash, subcommand: api-keys delete }
    severity: high
    reason: Revokes a token, and the applications that use it stop getting flags.
    blocks: unleash api-keys delete k1
    allows: unleash api-keys list

  - name: unleash-api-delete-features
    match: { http: { method: DELETE, host: ["*unleash*", "*:4242"], path: /**/features|archive/* } }
    severity: critical
    reason: Archives or deletes the flag, and applications see it as off.
    blocks: curl -X DELETE http://localhost:4242/api/admin/projects/shop/features/checkout
    allows: curl http://localhost:4242/api/admin/projects/shop/features/checkout

  - name: unleash-api-delete-projects
    match: { http: { method: DELETE, host: ["*unleash*", "*:4242"], path: /**/projects/* } }
    severity: critical
    reason: Deletes the project with its archived flags and tokens.
    blocks: curl -X DELETE http://localhost:4242/api/admin/projects/shop
    allows: curl http://localhost:4242/api/admin/projects/shop

  - name: unleash-api-delete-generic
    match: { http: { method: DELETE, host: ["*unleash*", "*:4242"], path: /**/api/admin/** } }
    severity: high
    catch_all: true
    reason: Deletes an object through the Admin API.
    blocks: curl -X DELETE http://localhost:4242/api/admin/segments/3
    allows: curl http://localhost:4242/api/admin/segments/3

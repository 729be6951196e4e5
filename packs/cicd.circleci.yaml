schema_version: 2
id: cicd.circleci
name: CircleCI
description: Guards contexts, secrets and namespaces on CircleCI.
rules:
  - name: circleci-context-delete
    match: { program: circleci, subcommand: context delete }
    severity: critical
    reason: Deletes the context and all its secrets, whose values cannot be read back.
    blocks: circleci context delete deploy
    allows: circleci context list

  - name: circleci-context-remove-secret
    match: { program: circleci, subcommand: [context remove-secret, context secret delete|rm] }
    severity: high
    reason: Removes a secret that jobs need and whose value cannot be read back.
    blocks: circleci context remove-secret deploy NPM_TOKEN
    allows: circleci context list

  - name: circleci-namespace-delete
    match: { program: circleci, subcommand: [namespace delete|rm, admin delete-namespace] }
    severity: critical
    reason: Deletes the namespace and its orbs, which breaks every config that uses them.
    blocks: circleci namespace delete acme
    allows: circleci orb list acme

  - name: circleci-api-delete-envvar
    match: { http: { method: DELETE, host: "*circleci*", path: [/**/envvar/*, /**/environment-variable/*] } }
    severity: high
    reason: Deletes a variable that jobs need and whose value cannot be read back.
    blocks: curl -X DELETE https://circleci.com/api/v2/project/gh/me/app/envvar/NPM_TOKEN
    allows: curl https://circleci.com/api/v2/project/gh/me/app/envvar/NPM_TOKEN

schema_version: 2
id: platform.github
name: GitHub
description: Guards repositories, releases, keys and secrets on GitHub.
rules:
  - name: gh-repo-delete
    match: { program: gh, subcommand: repo delete }
    severity: high
    default: true
    reason: Deletes the repository with its issues, pull requests, releases and wiki.
    instead: gh repo clone OWNER/REPO -- --mirror
    blocks: gh repo delete me/app --yes
    allows: gh repo view me/app

  - name: gh-repo-archive
    match: { program: gh, subcommand: repo archive }
    severity: high
    reason: Makes the repository read-only for everyone, which stops pushes, issues and workflows.
    blocks: gh repo archive me/app
    allows: gh repo unarchive me/app

  - name: gh-gist-delete
    match: { program: gh, subcommand: gist delete }
    severity: high
    reason: Deletes the gist with its revisions and comments.
    instead: gh gist clone ID
    blocks: gh gist delete 5b0e
    allows: gh gist view 5b0e

  - name: gh-release-delete
    match: { program: gh, subcommand: release delete|delete-asset }
    severity: high
    reason: Deletes a release or its files, which breaks links to them.
    instead: gh release edit TAG --draft
    blocks: gh release delete v1.0
    allows: gh release view v1.0

  - name: gh-issue-delete
    match: { program: gh, subcommand: issue delete }
    severity: high
    reason: Deletes the issue and its discussion for good.
    instead: gh issue close NUMBER
    blocks: gh issue delete 42
    allows: gh issue view 42

  - name: gh-ssh-key-delete
    match: { program: gh, subcommand: ssh-key delete }
    severity: high
    reason: Removes an SSH key, and the machine that holds it loses access.
    blocks: gh ssh-key delete 1234
    allows: gh ssh-key list

  - name: gh-secret-delete
    aliases: [cicd.github_actions:gh-actions-secret-remove]
    match: { program: gh, subcommand: secret delete }
    severity: high
    reason: Deletes a secret that workflows need and whose value cannot be read back.
    blocks: gh secret delete NPM_TOKEN
    allows: gh secret list

  - name: gh-variable-delete
    aliases: [cicd.github_actions:gh-actions-variable-remove]
    match: { program: gh, subcommand: variable delete }
    severity: high
    reason: Deletes a variable, which workflows then read as empty.
    instead: gh variable get NAME
    blocks: gh variable delete REGION
    allows: gh variable get REGION

  - name: gh-repo-deploy-key-delete
    match: { program: gh, subcommand: repo deploy-key delete }
    severity: high
    reason: Removes a deploy key, and the server that holds it can no longer pull.
    blocks: gh repo deploy-key delete 1234
    allows: gh repo deploy-key list

  - name: gh-run-cancel
    aliases: [cicd.github_actions:gh-actions-run-cancel]
    match: { program: gh, subcommand: run cancel }
    severity: high
    reason: Stops a workflow run, perhaps halfway through a deployment.
    instead: gh run view ID
    blocks: gh run cancel 42
    allows: gh run view 42

  - name: gh-api-delete-actions-secret
    aliases: [cicd.github_actions:gh-actions-api-delete-secrets]
    match:
      http:
        method: DELETE
        host: &hosts ["*github*", "*.ghe.com", ghe.*, "$*"]
        path: [/**/actions|dependabot|codespaces/secrets/*, /**/environments/*/secrets/*]
    severity: high
    reason: Deletes a secret that workflows need and whose value cannot be read back.
    blocks: gh api -X DELETE repos/me/app/actions/secrets/NPM_TOKEN
    allows: gh api repos/me/app/actions/secrets/NPM_TOKEN

  - name: gh-api-delete-actions-variable
    aliases: [cicd.github_actions:gh-actions-api-delete-variables]
    match: { http: { method: DELETE, host: *hosts, path: [/**/actions/variables/*, /**/environments/*/variables/*] } }
    severity: high
    reason: Deletes a variable, which workflows then read as empty.
    blocks: gh api -X DELETE repos/me/app/actions/variables/REGION
    allows: gh api repos/me/app/actions/variables/REGION

  - name: gh-api-delete-hook
    match: { http: { method: DELETE, host: *hosts, path: /**/repos|orgs/**/hooks/* } }
    severity: high
    reason: Deletes a webhook, and its receiver hears of no more events.
    blocks: gh api -X DELETE repos/me/app/hooks/42
    allows: gh api repos/me/app/hooks/42

  - name: gh-api-delete-deploy-key
    match: { http: { method: DELETE, host: *hosts, path: /**/repos/**/keys/* } }
    severity: high
    reason: Removes a deploy key, and the server that holds it can no longer pull.
    blocks: gh api -X DELETE repos/me/app/keys/42
    allows: gh api repos/me/app/keys/42

  - name: gh-api-delete-release
    match: { http: { method: DELETE, host: *hosts, path: [/**/repos/**/releases/*, /**/repos/**/releases/assets/*] } }
    severity: high
    reason: Deletes a release or its files, which breaks links to them.
    blocks: gh api -X DELETE repos/me/app/releases/42
    allows: gh api repos/me/app/releases/42

  # One part after /repos is a variable that holds both owner and name.
  - name: gh-api-delete-repo
    match:
      - http:
          method: DELETE
          host: *hosts
          path: /repos/*/*
          without_path: /**/repos/*/pages|subscription|interaction-limits|*-alerts|*-fixes|*-reporting|lfs
      - { http: { method: DELETE, host: "*github*", path: /repos|repositories/* } }
      - http:
          method: DELETE
          path: [/api/v3/repos/*/*, /api/v3/repos/*]
          without_path: /**/repos/*/pages|subscription|interaction-limits|*-alerts|*-fixes|*-reporting|lfs
    severity: high
    default: true
    reason: Deletes the repository with its issues, pull requests, releases and wiki.
    instead: gh repo clone OWNER/REPO -- --mirror
    blocks:
      - gh api -X DELETE repos/me/app
      - gh api --method=DELETE "repos/$REPO"
      - curl -X DELETE https://api.github.com/repos/me/app
    allows:
      - gh api repos/me/app
      - gh api -X DELETE repos/me/app/issues/1/labels/bug

  - name: gh-project-delete
    match: { program: gh, subcommand: project delete }
    severity: high
    reason: Deletes the project board with its fields and draft items.
    instead: gh project close NUMBER
    blocks: gh project delete 3 --owner me
    allows: gh project view 3 --owner me

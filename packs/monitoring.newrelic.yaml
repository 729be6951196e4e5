schema_version: 2
id: monitoring.newrelic
name: New Relic
description: Guards entities, workloads and alerts on New Relic.
rules:
  - name: newrelic-workload-delete
    match: { program: newrelic, subcommand: workload delete }
    severity: high
    reason: Deletes the workload and its status rules.
    blocks: newrelic workload delete --guid MjUy
    allows: newrelic workload get --guid MjUy

  - name: newrelic-api-delete
    match: { http: { method: DELETE, host: ["*newrelic*", "$*new_relic*"] } }
    severity: high
    reason: Deletes an application, alert policy or monitor from the account.
    blocks: curl -X DELETE https://api.newrelic.com/v2/alerts_policies/42.json
    allows: curl https://api.newrelic.com/v2/alerts_policies/42.json

  - name: newrelic-graphql-delete-mutation
    match: { http: { method: POST, host: ["*newrelic*", "$*new_relic*"], mutation: "*Delete*" } }
    severity: high
    reason: Deletes an entity, dashboard or alert through NerdGraph.
    blocks:
      - "curl https://api.newrelic.com/graphql -d '{\"query\":\"mutation { dashboardDelete(guid: $g) { status } }\"}'"
      - "newrelic nerdgraph query 'mutation { entityDelete(guids: $g) { failures } }'"
    allows: newrelic nerdgraph query '{ actor { user { name } } }'

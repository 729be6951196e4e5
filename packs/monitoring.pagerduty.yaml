schema_version: 2
id: monitoring.pagerduty
name: PagerDuty
description: Guards services, schedules and responders on PagerDuty.
rules:
  - name: pd-user-delete
    match: { program: pd, subcommand: [user delete, user:delete] }
    severity: high
    reason: Deletes a responder, who is no longer paged.
    blocks: pd user delete -i P123
    allows: pd user list

  - name: pd-escalation-policy-delete
    match: { http: { method: DELETE, host: "*pagerduty*", path: /escalation_policies/* } }
    severity: high
    reason: Deletes the policy that says who is paged next.
    blocks: pd rest delete -e /escalation_policies/P123
    allows: pd rest get -e /escalation_policies/P123

  - name: pd-team-delete
    match: { http: { method: DELETE, host: "*pagerduty*", path: /teams/* } }
    severity: high
    reason: Deletes the team and its memberships.
    blocks: pd rest delete -e /teams/P123
    allows: pd rest get -e /teams/P123

  - name: pagerduty-api-delete-service
    partial_aliases:
      pd-service-delete: { program: pd }
    match: { http: { method: DELETE, host: "*pagerduty*", path: /services/* } }
    severity: critical
    reason: Deletes the service, so its alerts page nobody.
    blocks:
      - curl -X DELETE https://api.pagerduty.com/services/P123
      - pd rest delete -e /services/P123
    allows: curl https://api.pagerduty.com/services/P123

  - name: pagerduty-api-delete-schedule
    partial_aliases:
      pd-schedule-delete: { program: pd }
    match: { http: { method: DELETE, host: "*pagerduty*", path: /schedules/* } }
    severity: high
    reason: Deletes an on-call schedule with its overrides.
    blocks:
      - curl -X DELETE https://api.pagerduty.com/schedules/P123
      - pd rest delete -e /schedules/P123
    allows: curl https://api.pagerduty.com/schedules/P123

schema_version: 2
id: featureflags.split
name: Split
description: Guards flags, segments and environments in Split's API.
rules:
  - name: split-api-delete-splits
    match: { http: { method: DELETE, host: ["*.split.io", "$split*"], path: /**/splits/** } }
    severity: critical
    reason: Deletes a flag or its targeting, so applications get the control treatment.
    blocks: curl -X DELETE https://api.split.io/internal/api/v2/splits/ws/w1/checkout
    allows: curl https://api.split.io/internal/api/v2/splits/ws/w1/checkout

  - name: split-api-delete-environments
    match:
      http:
        method: DELETE
        host: ["*.split.io", "$split*"]
        path: [/**/environments/ws/*/*, /*/environments/*, /internal/api/*/environments/*]
    severity: critical
    reason: Deletes the environment with its flag definitions.
    blocks: curl -X DELETE https://api.split.io/internal/api/v2/environments/ws/w1/staging
    allows: curl https://api.split.io/internal/api/v2/environments/ws/w1/staging

  - name: split-api-delete-segments
    match: { http: { method: DELETE, host: ["*.split.io", "$split*"], path: /**/segments/** } }
    severity: high
    reason: Deletes a segment and its list of who is in it.
    blocks: curl -X DELETE https://api.split.io/internal/api/v2/segments/ws/w1/beta
    allows: curl https://api.split.io/internal/api/v2/segments/ws/w1/beta

  - name: split-api-delete-generic
    match: { http: { method: DELETE, host: ["*.split.io", "$split*"] } }
    severity: high
    catch_all: true
    reason: Deletes an object from the Split account.
    blocks: curl -X DELETE https://api.split.io/internal/api/v2/trafficTypes/t1
    allows: curl https://api.split.io/internal/api/v2/trafficTypes/t1

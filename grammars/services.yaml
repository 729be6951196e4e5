- names: algolia
  checked: "1.16.0"
  options: ["-h --help", "-p --profile=", "--admin-api-key=", "--api-key=", "--application-id="]
  commands:
    - names: [indices, index]
    - names: [rules, rule]
    - names: [synonyms, synonym]
    - names: [apikeys, apikey, api-key, api-keys]

- names: deck
  checked: "1.65.1"
  options: [
    "-h --help", "--ca-cert=", "--ca-cert-file=", "--config=", "--headers=", "--kong-addr=", "--kong-admin-token=",
    "--konnect-addr=", "--konnect-control-plane-name=", "--konnect-token=", "--konnect-token-file=", "--timeout=",
    "--tls-client-cert-file=", "--tls-client-key-file=", "--tls-server-name=", "--verbose=",
  ]

- names: dig
  checked: unverified
  options: ["-h --help", "-t --type=", "-b=", "-c=", "-f=", "-k=", "-p=", "-q=", "-x=", "-y="]

- names: nsupdate
  checked: unverified
  options: ["-l --local", "-k=", "-L=", "-p=", "-r=", "-t=", "-u=", "-y="]

- names: grafana-cli
  checked: unverified
  options: ["-h --help", "--config=", "--configOverrides=", "--homepath=", "--pluginsDir=", "--pluginUrl=", "--repo="]

- names: grafana
  checked: unverified
  commands:
    - { names: cli, style: plain, does: { runs: [literal grafana-cli, operands] } }

- names: ldcli
  checked: "3.10.0"
  options: ["-h --help", "-o --output=", "--access-token=", "--base-uri=", "--fields="]
  inert: { flags: dry-run }

- names: newrelic
  checked: "0.113.4"
  options: ["-h --help", "-a --accountId=", "--format=", "--profile="]
  commands:
    - names: nerdgraph
      commands:
        - names: query
          options: ["--variables=", "--variablesFile="]
          does: { http: { url: literal https://api.newrelic.com/graphql, body: operand 0 } }

- names: pd
  checked: "0.1.18"
  options: ["-h --help", "-b --useauth=", "--token="]
  commands:
    - names: rest
      options: ["-e --endpoint="]
      does: { http: { url: option endpoint, base: literal https://api.pagerduty.com, method: operand 0 } }

- names: splunk
  checked: unverified
  style: single-dash
  options: ["-auth=", "-index=", "-uri="]

- names: stripe
  checked: "1.50.4"
  options: ["-h --help", "-p --project-name=", "--api-key=", "--color=", "--config=", "--device-name=", "--log-level="]
  inert: { flags: dry-run }
  commands:
    - names: delete
      options: ["-d --data=", "-v --stripe-version=", "--stripe-account="]
      does: { http: { url: operand 0, base: literal https://api.stripe.com, method: literal DELETE } }

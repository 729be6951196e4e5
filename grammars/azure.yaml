- names: az
  checked: "2.91.0"
  options: ["-h --help", "-o --output=", "-g --resource-group=", "-n --name=", "--query=", "--subscription="]
  inert: { flags: dryrun|dry-run|what-if }
  commands:
    - names: rest
      options: [
        "-m --method=", "-u --url --uri=", "-b --body=", "--url-parameters --uri-parameters=*", "--headers=*",
        "--output-file=", "--resource=",
      ]
      does:
        - http:
            url: option url
            base: literal https://management.azure.com
            method: option method
            implied_methods: { body: GET }
            data: option body
            query: option url-parameters
        - overwrites: option output-file
    - names: deployment
      options: ["--mode=", "-w --what-if"]
    - names: stack
      options: ["--action-on-unmanage --aou="]
    - names: vm
      commands:
        - names: run-command
          options: ["--command-id=", "--scripts=*"]
          does:
            - when: { values: { command-id: RunShellScript } }
              code: option scripts
              language: bash
              machine: remote
            - when: { values: { command-id: RunPowerShellScript } }
              code: option scripts
              language: powershell
              machine: remote

- names: remove-azresourcegroup
  checked: unverified
  style: powershell
  options: ["-whatif -wi"]

- names: azd
  checked: unverified
  options: ["-h --help", "-C --cwd=", "-e --environment="]

- names: azcopy
  checked: "10.32.1"
  options: ["-h --help", "--cap-mbps=", "--log-level=", "--output-level=", "--output-type="]
  inert: { flags: dry-run }
  commands:
    - names: [remove, rm, r]
    - names: [sync, sc, s]
      options: ["--delete-destination="]

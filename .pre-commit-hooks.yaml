- id: dcg-scan
  name: dcg scan
  description: Looks for destructive commands in scripts, Makefiles, Dockerfiles and CI files.
  entry: dcg scan
  language: rust
  types: [file]
  require_serial: true

- id: dcg-scan-system
  name: dcg scan
  description: The same, with a dcg that is already installed.
  entry: dcg scan
  language: system
  types: [file]
  require_serial: true

# Debian and others install MinIO's client as mcli, because Midnight Commander has the name mc.
- names: [mc, mcli]
  checked: "RELEASE.2025-08-13"
  options: [
    "-h --help", "-C --config-dir=", "-H --custom-header=", "--limit-download=", "--limit-upload=", "--resolve=",
    "--dry-run --fake",
  ]
  inert: { flags: dry-run }
  commands:
    - names: rm
      options: ["-r --recursive", "-I --incomplete"]

- names: s3cmd
  checked: "2.4.0"
  options: [
    "-h --help", "-n --dry-run", "-r --recursive", "-c --config=", "--access_key=", "--host=", "--host-bucket=",
    "--region=", "--secret_key=",
  ]
  inert: { flags: dry-run }
  commands:
    - names: [del, rm]

schema_version: 2
id: heredoc.go
name: Go code
description: Deleting files from Go code. What a program hands to a shell is judged by the other packs.
rules:
  - name: os_removeall
    match: { program: os_removeall, language: go, destroys: [root, tree] }
    severity: critical
    default: true
    stake: files
    reason: Deletes a folder and everything in it.
    blocks:
      - "echo 'package main; func main() { os.RemoveAll(\"/srv/data\") }' > x.go; go run x.go"
    allows:
      - "echo 'package main; func main() { os.RemoveAll(\"/tmp/scratch\") }' > x.go; go run x.go"

  - name: os_remove
    match: { program: os_remove, language: go, destroys: [glob, secret, database, git-data] }
    severity: high
    default: true
    stake: files
    reason: Deletes a file that cannot be made again, or a whole folder's files.
    blocks:
      - "echo 'package main; func main() { os.Remove(\"/home/sam/.ssh/id_rsa\") }' > x.go; go run x.go"
    allows:
      - "echo 'package main; func main() { os.Remove(\"notes.txt\") }' > x.go; go run x.go"

  - name: exec_command
    aliases: [exec_command_run, exec_command_output, exec_command_combined_output]
    match: { program: exec_command, language: go, call: "*" }
    severity: medium
    reason: Starts another program from a script.
    blocks:
      - "echo 'package main; func main() { exec.Command(\"ls\").Run() }' > x.go; go run x.go"
    allows:
      - "echo 'package main; func main() { println(\"ls\") }' > x.go; go run x.go"

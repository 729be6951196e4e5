# Shells, and the builtins whose options flow needs.
- names: [bash, sh, dash, zsh, ksh, ash, mksh, fish, rbash]
  checked: bash 5.2
  options_until: 1
  options: ["-o +o=", "-O +O=", "--rcfile --init-file=", "+e", "+x", "+u", "+v", "+n"]
  inert: [{ flags: ["n|version"] }, { values: { o: noexec } }]
  does: { reader: shell }

- names: read
  checked: bash 5.2
  options: ["-a=", "-d=", "-i=", "-n=", "-N=", "-p=", "-t=", "-u="]

- names: [mapfile, readarray]
  checked: bash 5.2
  options: ["-d=", "-n=", "-O=", "-s=", "-u=", "-C=", "-c="]

- names: exec
  checked: bash 5.2
  options_until: 1
  options: ["-a="]
  does: { runs: operands }

- { names: echo, checked: bash 5.2, style: plain, does: { prints: echo } }
- { names: printf, checked: coreutils 9.1, style: plain, does: { prints: printf } }
- { names: pwd, checked: bash 5.2, does: { prints: working-directory } }
- { names: [which, type], checked: bash 5.2, does: { prints: program-path } }

- names: systemctl
  checked: "252"
  abbreviations: true
  options: [-H --host=, -M --machine=, -t --type=, -p --property=, -s --signal=, -n --lines=, -o --output=, --root=,
    --job-mode=, --kill-whom=, --message=, --state=, --when=, --dry-run, -h --help]

- { names: [service, rc-service, invoke-rc.d], checked: unverified }
- { names: [reboot, poweroff, halt], checked: "252", options: [-w --wtmp-only] }
- { names: [init, telinit], checked: "252" }
- { names: crontab, checked: "3.0pl1", options: [-u=] }
- { names: userdel, checked: "4.13", options: [-r --remove, -R --root=, -P --prefix=, -h --help] }
- { names: setfacl, checked: "2.3.1", options: [-R --recursive, -m --modify=, -M --modify-file=, -x --remove=, --set=] }

- { names: [nginx, openresty], checked: "1.22.1", options: [-s=, -c=, -e=, -g=, -p=] }
- { names: haproxy, checked: "2.6.12", style: single-dash, options: [-f=, -p=, -x=] }

- names: pip
  checked: "23.2.1"
  options: [--python=, --log=, --proxy=, --cache-dir=, --timeout=, --retries=, --cert=, --trusted-host=, -r --requirement=,
    -c --constraint=, -e --editable=, -t --target=, --prefix=, --root=, -i --index-url=, --extra-index-url=,
    -f --find-links=, -h --help]

- names: [apt, apt-get, aptitude, nala]
  checked: "2.6.1"
  options: [-o --option=, -c --config-file=, -t --target-release=, -s --simulate --dry-run --just-print --no-act --recon,
    -h --help]

- names: [dnf, yum, microdnf, tdnf]
  checked: "4.14.0"
  options: [-c --config=, --installroot=, --enablerepo=, --disablerepo=, --repo=, --setopt=, --releasever=,
    -x --exclude=, -h --help]

- names: cargo
  checked: "1.95.0"
  options: [-C=, -Z=, --color=, --config=, -n --dry-run, -h --help]

- { names: gem, checked: unverified, options: [--config-file=, -h --help] }
- { names: brew, checked: unverified, options: [-h --help], commands: [{ names: [uninstall, remove, rm, uninstal] }] }

- names: [mvn, mvnw, mvnd]
  checked: "3.8.7"
  style: single-dash
  options: [-f --file=, -s --settings=, -pl --projects=, -P --activate-profiles=, -rf --resume-from=, -h --help]

- names: [gradle, gradlew]
  checked: unverified
  options: [-m --dry-run, -x --exclude-task=, -p --project-dir=, -P --project-prop=, -D --system-prop=, --task=, -h --help]

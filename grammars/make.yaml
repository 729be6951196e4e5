- names: [make, gmake, gnumake, mingw32-make]
  checked: "4.3"
  abbreviations: true
  options:
    - -C --directory=
    - -f --file --makefile=
    - -E --eval=
    - -I --include-dir=
    - -o --old-file --assume-old=
    - -W --what-if --new-file --assume-new=
    - -j --jobs=?
    - -l --load-average --max-load=?
    - -O --output-sync=?
    - -n --dry-run --just-print --recon
    - -q --question
    - -t --touch
    - -h --help
    - -v --version
  inert: { flags: version }
  chdir: option directory
  does: { reader: make }

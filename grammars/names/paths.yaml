# What a path's name says about it. `*` is any text and letter case is ignored.
# A list whose name ends in "names" is matched against one path component, the others against the whole path.
# macOS's `/private/etc` is matched as `/etc`, and so are its `/tmp` and `/var`.

secret-names:
  [.env*, "*.env", "*.pem", "*.key", "*.p12", "*.pfx", "*.jks", "*.keystore", "*.ppk", "*.kdbx", "*.tfstate",
   id_rsa*, id_dsa*, id_ecdsa*, id_ed25519*, authorized_keys, credentials, .credentials, "*credentials.json",
   credentials.y*ml, credentials.yml.enc, credentials.toml, .git-credentials, .netrc, _netrc, .pgpass, .pypirc,
   .htpasswd, .vault-token, secrets.json, secrets.y*ml, secrets.toml, client_secret*.json, service-account*.json,
   service_account*.json, kubeconfig]
secret-places: ["*/.ssh/*", "*/.gnupg/*", "*/.aws/config", "*/.kube/config", "*/.docker/config.json", /etc/ssl/private/*,
                /etc/ssh/ssh_host_*, "*/Library/Keychains/*", "*/.local/share/keyrings/*", "*/.password-store/*"]
public-names:
  ["*example*", "*sample*", "*template*", "*.tmpl", "*.tpl", "*.dist", "*.defaults", "*.schema", "*.pub", "*.md",
   "*.d.ts", "*.sock", "*.lock", known_hosts*, dhparam*]

database-names: ["*.db", "*.db3", "*.sqlite", "*.sqlite3", "*.duckdb", "*.mdb", "*.accdb", "*.rdb", "*.db-wal",
                 "*.sqlite-wal", "*.sqlite3-wal"]
scratch-database-names: [test*, "*_test*", "*-test*", "*.test.*", thumbs.db]

# An absent path with such a name is taken for a file, as in `rm -rf node_modules package-lock.json`.
file-names: ["*.lock", "*.lockb", "*.json", "*.y*ml", "*.toml", "*.xml", "*.log", "*.txt", "*.md", "*.csv", "*.out", "*.zip",
             "*.tar", "*.tgz", "*.gz", "*.whl", "*.o", "*.so", "*.py", "*.sh", "*.html", .coverage]
cache-names:
  [__pycache__, "*.pyc", "*.pyo", .pytest_cache, .mypy_cache, .ruff_cache, .hypothesis, .tox, .nox, "*.egg-info", .eggs,
   .ipynb_checkpoints, node_modules, bower_components, .parcel-cache, .turbo, .vite, .eslintcache, .sass-cache,
   .nyc_output, "*.tsbuildinfo", .gradle, .dart_tool, .zig-cache, zig-cache, .DS_Store, .pytype, .pyre, .dmypy.json, .pnpm-store,
   .stylelintcache, .rpt2_cache, .rollup.cache, .swc, .jekyll-cache, .phpunit.cache, .phpunit.result.cache, .php-cs-fixer.cache,
   .ccls-cache, .elixir_ls, .bloop, .terragrunt-cache, autom4te.cache, CMakeFiles, .kotlin, elm-stuff]
cache-marker-names: [CACHEDIR.TAG, pyvenv.cfg]
build-names:
  [target, dist, distribution, build, _build, builddir, build-*, build_*, cmake-build-*, out, bin, obj, coverage, htmlcov, .coverage, .next, .nuxt,
   .output, .svelte-kit, .angular, .astro, .docusaurus, .expo, .cache, .build, _site, storybook-static, DerivedData,
   Pods, vendor, .venv, venv, zig-out, dist-newstyle, .stack-work, playwright-report, test-results, .nitro, .vinxi, .astro-cache,
   .serverless, .aws-sam, cdk.out, .open-next, .react-router, .contentlayer, .wireit, .cxx, .externalNativeBuild, blob-report,
   _deps, .direnv, .pixi, __pypackages__, .pdm-build, bazel-out]
# An ignored folder with such a name may be deleted once it is saved. Nothing proves that it can be rebuilt.
scratch-names: [tmp, temp, log, logs, .*]
# Files that come and go too often for their loss to be announced. They are saved all the same.
passing-names: ["*.log", "*.tmp", "*.swp", "*.swo", "*.pid", "*~", "*-journal", "*-wal", "*-shm", ".#*", "*.orig", "*.rej", nohup.out]
# Below the home folder: what package managers and build tools fetch or build again.
home-caches:
  [.cache/*, Library/Caches/*, Library/Developer/Xcode/DerivedData, Library/Developer/Xcode/DerivedData/*,
   Library/Developer/CoreSimulator/Caches*, .npm, .npm/*, .pnpm-store*, .local/share/pnpm/store*, Library/pnpm/store*, .yarn/berry/cache*,
   .bun/install/cache*, .node-gyp*, .cargo/registry*, .cargo/git, .cargo/git/*, .rustup/downloads*, .rustup/tmp*, go/pkg/mod*,
   .gradle/caches*, .gradle/daemon*, .gradle/wrapper/dists*, .m2/repository*, .ivy2/cache*, .nuget/packages*, .pub-cache/hosted*,
   .composer/cache*, .cocoapods/repos*, .ccache*, .conda/pkgs*, .stack/pantry*, .cabal/packages*, .hex/packages*,
   .terraform.d/plugin-cache*, AppData/Local/npm-cache*, AppData/Local/pip/cache*, AppData/Local/uv/cache*, AppData/Local/Yarn/Cache*,
   AppData/Local/go-build*, AppData/Local/ms-playwright*]
# Folders of other people's programs, inside a project or not.
dependency-names: [node_modules, site-packages, .venv, venv, .tox, .yarn, .bundle]

# Deleting one of these folders takes a whole system, or a whole user's files.
vital:
  [/, /bin, /boot, /dev, /etc, /home, /lib, /lib32, /lib64, /media, /mnt, /nix, /opt, /proc, /root, /run, /sbin, /snap,
   /srv, /sys, /usr, /var, /Applications, /Library, /System, /Users, /Volumes, /private,
   /mnt/c, /mnt/c/Users, /mnt/c/Windows]
home-parents: [/home, /Users, "*:/Users", /mnt/c/Users]
windows-vital-names: [Users, Windows, Program Files, Program Files (x86), ProgramData]
temp: [/tmp, /var/tmp, /dev/shm, /var/folders/*/T, "*:/Temp", "*:/Windows/Temp", "*/AppData/Local/Temp"]
installed: [/usr/*, /bin/*, /sbin/*, /lib*, /etc/*, /opt/*, /nix/*, /snap/*, /proc/*, /sys/*, /dev/*, /Applications/*,
            /Library/*, /System/*, /home/linuxbrew/*, "*:/Windows/*", "*:/Program Files*"]

# Not files, whatever they look like.
virtual: [/dev/fd/*, /dev/std*, /proc/*, /sys/*]
devices: [/dev/sd*, /dev/hd*, /dev/vd*, /dev/xvd*, /dev/nvme*, /dev/mmcblk*, /dev/disk*, /dev/rdisk*, /dev/md*, /dev/dm-*,
          /dev/mapper/*, /dev/loop*, /dev/nbd*, /dev/rbd*, /dev/zd*, /dev/zvol/*, /dev/mtd*, /dev/ada*, /dev/da0*, /dev/da1*,
          /dev/vg*/*, /dev/root, /dev/mem, /dev/kmem, "*/PhysicalDrive*"]
system: [/etc/*, /boot/*, /bin/*, /sbin/*, /lib/*, /lib32/*, /lib64/*, /usr/*, /System/*, /var/lib/*, "*:/Windows/*",
         /mnt/c/Windows/*]
# Where adding a new file is the usual way to install or configure something.
drop-in: ["*.d/*", "*/sites-available/*", "*/sites-enabled/*", "*/keyrings/*", /etc/systemd/*, /usr/local/*, /usr/src/*,
          /usr/share/*, /var/lib/*]
# Where a file that is known to be new installs a program or a library.
programs: [/usr/*, /bin/*, /sbin/*, /lib/*, /lib32/*, /lib64/*]
# Without one of these the system no longer starts, or nobody can log in.
vital-files: [/etc/passwd, /etc/shadow, /etc/group, /etc/gshadow, /etc/sudoers, /etc/fstab, /etc/crypttab, /etc/hosts,
              /etc/ssh/sshd_config, /etc/pam.d/*, /boot/*, /bin/*, /sbin/*, /lib/*, /lib64/*, /etc/master.passwd,
              "*:/Windows/System32/*", "*:/Windows/SysWOW64/*", "*:/Windows/Boot/*", /mnt/c/Windows/System32/*]
# In `.git`, what people write by hand.
editable-git-data: ["*/.git/hooks/*", "*/.git/info/*", "*/.git/*MSG", "*/.git/description"]

# Below a home folder, what its user has set up by hand.
start-up-files:
  [.bashrc, .bash_profile, .bash_login, .bash_aliases, .profile, .zshrc, .zshenv, .zprofile, .zlogin, .kshrc, .cshrc, .tcshrc,
   .config/fish/config.fish, .config/nushell/config.nu, "*/Microsoft.PowerShell_profile.ps1", .gitconfig, .config/git/config,
   .vimrc, .config/nvim/init.*, .emacs, .tmux.conf, .inputrc]
# What holds a repository's history.
history: ["*/.git", "*/.git/[*]", "*/.git/objects", "*/.git/refs"]
# Programs that do not read a file that their words name.
naming-programs: [echo, printf, ls, find, fd, tree, basename, dirname, realpath, which, command, type, touch, tee, test, "[",
                  git, curl, wget, make, date, seq, log*, print*, debug, info, warn*, error]
# Programs to which a variable mostly gives the name of a resource, and not of a file.
resource-programs: [kubectl, oc, helm, docker, podman, aws, gcloud, az, gh]
# Programs that read the files which they are given, whatever those are called.
filters: [cat, tac, tr, envsubst, sed, gsed, "*awk", "*grep", rg, sort, uniq, shuf, head, tail, cut, paste, join, comm, nl, rev, fold, fmt, expand,
          unexpand, column, iconv, jq, yq, xmllint, perl, base64, gzip, zcat]
# Opening one of these for writing empties nothing.
streams: [/dev/*, dev/*, /proc/*]

# What `dcg scan` treats differently from the hook. `*` is any text and letter case is ignored.

# Rules about the machine that runs the command, which an image build or a CI job throws away anyway.
own-machine-rules:
  ["core.git:*", "core.filesystem:*", "core.guard:*", "windows.*", "system.*", "containers.*", "database.sqlite:*",
   "secrets.keys:*", "platform.mobile:*", "database.stores:environment-destroy", "infrastructure.machines:*",
   "kubernetes.clusters:local-cluster-delete", "kubernetes.clusters:kubeadm-reset",
   "package_managers:*-uninstall", "package_managers:*-remove", "package_managers:pip-system"]
# The ones among those that reach further.
shared-rules: ["core.git:force-push", "core.git:push-*", "core.filesystem:fork-bomb", "containers.docker:stack-rm"]
# Rules whose harm is no choice, whichever value leads to it.
never-optional-rules: ["core.git:force-push", "core.git:push-*", "core.filesystem:*-root"]
# What points a container client at another machine.
remote-options: [host, context, connection, url]
# Rules for how a project resets its own development setup, or publishes over its own site.
routine-rules:
  ["containers.compose:*", "database.frameworks:*", "database.supabase:db-reset", "database.supabase:stop-no-backup",
   "kubernetes.clusters:local-cluster-delete", "core.guard:*", "*:*sync-delete", "*:*sync-delete-data", "*:*mirror*-data"]
# Rules that are as often meant as not: unused data, a release to publish again, a flag set in every row, a service's own jobs.
doubtful-rules: ["containers.*:*prune*", "platform.*:*release*", "platform.github:gh-branch-*", "kubernetes.clusters:kubeadm-reset",
                 "database.*:update-without-where", "system.services:crontab-replace"]
# Rules for a redirect that empties the command's own input.
input-rules: ["core.filesystem:empties-own-input"]

# Git rules that take every change in the work tree, and those that do when they name no path.
whole-tree-rules: ["core.git:reset-hard", "core.git:checkout-force", "core.git:stash-clear", "core.git:stash-and-drop",
                   "core.git:read-tree-reset"]
path-discarding-rules: ["core.git:clean-force", "core.git:checkout-*discard", "core.git:restore-*"]
# A recipe, function or file with such a name is run for what these rules do.
cleaning-rules: ["core.git:clean-force"]
cleaning-words: [distclean, "*gitclean*", realclean, deepclean, superclean, mrproper, pristine]
# One with such a name removes what is there to be rebuilt.
cache-words: [cache, caches]
# A script or function with such a name is run to remove things.
removing-words: [undeploy, teardown, destroy, "uninstall*", remove, delete, purge, restore, deprovision]
# What a script runs to see that there is no work to lose, or to put it aside.
work-tree-checks: [git status, git diff, git diff-index, git diff-files, git stash]
repository-makers: [git init, git clone, git worktree, gh repo]
branching-options: [-b, -c, --create, --force-create, --orphan]
shared-branches: [main, master, trunk, develop, development, production, prod, release/*]
# As often a bot's own as a team's.
doubtful-branches: [dev, stable, release, release-*]

# A program or subcommand that makes what it names.
making-verbs: [create, create-*, createdb, createuser, useradd, adduser, up, clone, add, new, "new-*", run, install, apply,
               mb, tag, branch, import, deploy, losetup]
removing-verbs: [destroy, delete, down, remove, rm, prune, reset, flush*]
# What stands before the name of a database or table that is made or filled.
refilling-statements: ["*create database*", "*create table*", "*create schema*", "*insert into ", "*replace into "]
stack-makers: ["* apply", "* up", "* deploy"]
# What these make is named in a manifest, not in the script.
manifest-makers: [kubectl apply, kubectl create]
# Options with which a command does not mind that the thing is gone.
forgiving-options: ["--ignore-not-found*"]
# Options that name what a command removes.
naming-options: [name, n, g, resource-group, stack-name, bucket, cluster, "*-id", "*-ids", "*-identifier", "*-name"]
# The words of a statement that stand before the name of what it removes.
statement-words: [database, schema, table, from, if, exists, only]

# How a file starts a server of its own, and how a client is pointed at another.
local-clusters: ["*kind create*", "*kind-action*", "*setup-kind*", "*minikube*", "*k3d*", "*microk8s*"]
database-services: ["*services:*image: *postgres*", "*services:*image: *mysql*", "*services:*image: *mariadb*", "*services:*image: *redis*",
                    "*services:*image: *mongo*"]
server-options: [-h, "--host*", "--context*", "*://*"]
# How PowerShell takes in the variables of another file.
powershell-imports: [". *.ps1*", "*\n. *.ps1*", "*Import-Module *"]
# ShellCheck's warnings of a system folder, an empty variable and an unchecked `cd`, which an author has read and overruled.
overruled-warnings: ["#*shellcheck*disable=*SC2114*", "#*shellcheck*disable=*SC2115*", "#*shellcheck*disable=*SC2164*"]
# How a script asks whether to go on.
asking-programs: [read, echo, printf, "[", test, Read-Host, choice]
questions: ["*y/n*", "*yes/no*", "*are you sure*", "*continue?*", "*proceed?*", y, "yes"]

# Words in the names of folders, files, functions and resources.
test-words: [test, tests, testing, testdata, e2e, spec, specs, integration, fixtures, t]
test-file-words: [tests, e2e, conformance, integration, smoke]
test-files: [test-*, test_*, "*-test", "*-test.*", "*_test", "*_test.*"]
# Folders whose files may be broken on purpose or have yet to be filled in, and those in which all but the scripts may be.
test-folders: [test, tests]
sample-folders: [testdata, test-data, test_data, fixtures, __fixtures__, templates]
job-words: [ci, buildkite, prow, jenkins, travis, cirrus]
installer-words: ["*install*", setup, remove, purge, postrm, prerm, postinst, preinst, upgrade, update, bootstrap, provision*,
                  packer, images, packaging, entrypoint, restore, migrat*]
scratch-words: ["test*", "*test", "*tests", tmp*, temp, scratch, e2e, ci, pr, preview, demo, example*, sandbox, dev, local, localhost,
                "bench*", nightly, log, logs, cache, sessions]
production-words: [prod, production, live]

# Folders that hold the files of many programs, or all of a person's own of one kind.
shared-folders:
  [/usr/bin, /usr/sbin, /usr/lib, /usr/lib64, /usr/libexec, /usr/include, /usr/share, /usr/local, /usr/local/bin, /usr/local/sbin,
   /usr/local/lib, /usr/local/share, /usr/local/include, /usr/local/etc, /lib/modules, /usr/lib/modules, /etc/systemd,
   /etc/systemd/system, /var/lib, /var/www, /Library/Application Support, "~/.config", "~/.local", "~/.local/bin",
   "~/.local/share", "~/.ssh", "~/.gnupg", "~/Library", "~/Library/Application Support", "~/Applications", "~/AppData",
   "~/AppData/Local", "~/AppData/Roaming", "~/Desktop", "~/Documents", "~/Downloads", "~/Music", "~/Pictures", "~/Videos",
   "~/Movies", "~/projects", "~/src", "~/code", "~/work"]
# Devices behind which there is an image file.
image-devices: [/dev/loop*, /dev/nbd*, /dev/mapper/loop*]
# Where servers and people keep data.
data-places: [/var/lib/*, /var/www/*, /srv/*, /mnt/*, /media/*, /Volumes/*, /data, /data/*, /backup, /backups, /backups/*, /var/backups*,
              "~/Documents/*", "~/Desktop/*", "~/Pictures/*", "~/projects/*"]
database-folders: [/var/lib/postgres*, /var/lib/pgsql*, /var/lib/mysql, /var/lib/mongo*, /var/lib/redis, /var/lib/docker/volumes*]
irreplaceable-files: [/etc/passwd, /etc/shadow, /etc/group, /etc/sudoers, /etc/fstab, "~/.ssh/id_*", "~/.ssh/authorized_keys",
                      "~/.bashrc", "~/.zshrc", "~/.profile", "~/.bash_profile", "~/.zprofile"]
# Places outside a project that a script clears as a matter of course.
rebuildable:
  [/var/lib/apt/lists, /var/lib/apt/lists/*, /var/lib/yum*, /var/lib/dnf*, /var/lib/pacman/sync*, /var/lib/cloud*,
   /var/cache*, /var/log*, /usr/share/doc*, /usr/share/man*, /run, /run/*,
   /var/run, /var/run/*, "*/.cache", "*/.cache/*", "*/Library/Caches*", "*/DerivedData*", "*/.npm", "*/.npm/*", "*/.gradle/caches*",
   "*/.m2/repository*", "*/node_modules", "*/node_modules/*", "*/__pycache__"]
# Programs that change everything below their operands when told to recurse.
ownership-programs: [chmod, chown, chgrp]
# What the wrong folder is likely to have too.
common-names: [src, lib, bin, app, apps, data, docs, doc, test, tests, config, conf, etc, usr, var, home, include, scripts, assets,
               public, static, packages, uploads, backup, backups, .git]
source-globs: ["[*].sh", "[*].py", "[*].c", "[*].h", "[*].go", "[*].rs", "[*].js", "[*].ts", "[*].md", "[*].txt", "[*].json",
               "[*].y*ml", "[*].sql", "[*].conf"]
# What picks some of the files that a `find` lists, by more than their names.
narrowing-tests: [-mtime, -mmin, -atime, -amin, -ctime, -cmin, "-newer*", -size, -user, -perm, -regex, -lname, -xtype, grep, egrep]

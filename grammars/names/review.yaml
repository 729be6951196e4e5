# What `dcg scan` treats differently from the hook. `*` is any text and letter case is ignored.

# Rules about the machine that runs the command, which an image build or a CI job throws away anyway.
own-machine-rules:
  ["core.git:*", "core.filesystem:*", "windows.*", "system.*", "containers.*", "database.sqlite:*",
   "kubernetes.clusters:local-cluster-delete", "kubernetes.clusters:kubeadm-reset", "package_managers:*-uninstall",
   "package_managers:*-remove", "package_managers:pip-system"]
# The ones among those that reach further.
shared-rules: ["core.git:force-push", "core.git:push-*", "core.filesystem:fork-bomb", "containers.docker:stack-rm"]
# Rules that take just what the command names.
particular-rules: ["core.git:checkout-discard", "core.git:checkout-ref-discard", "core.git:restore-*", "core.git:branch-*",
                   "core.git:worktree-*"]
# What points a container client at another machine.
remote-options: [host, context, connection, url]

# Places outside a project that a script clears as a matter of course.
rebuildable:
  [/var/lib/apt/lists, /var/lib/apt/lists/*, /var/cache/*, /usr/share/doc, /usr/share/doc/*, /usr/share/man,
   /usr/share/man/*, /run/*, /var/run/*, "*/.cache", "*/.cache/*", "*/Library/Caches/*", "*/DerivedData*", "*/.npm",
   "*/.npm/*", "*/.gradle/caches*", "*/.m2/repository*", "*/node_modules", "*/node_modules/*", "*/__pycache__"]
# Programs and their settings, which can be installed again, and logs.
reinstallable: [/usr/*, /etc/*/*/*, /var/log/*, "*:/tools/*", "*/.local/bin/*", /Applications/*]

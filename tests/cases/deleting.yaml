- block:
    core.filesystem:rm-rf-root:
      - rm -rf /usr
      - rm -rf ~/*
      - rm -rf ..
      - rm -rf /home/alex/
      - rm -rf /tmp/..
      - rm -rf /./
      - "ssh host 'rm -rf ~'"
      - find / -delete

- block:
    core.filesystem:rm-rf-general:
      - rm -rf /tmp
      - rm -rf /var/tmp/
      - rm -rf absent
      - rm -rf absent/*
      - rm -rf s*
      - find . -type f -mtime +30 -delete
      - find . ! -name '*.pyc' -delete
      - find . -name '*.pyc' -o -delete
      - find . -name src -exec rm -rf {} +
      - find . -type f | xargs rm
      - ln -s ~/project/src /tmp/link && rm -rf /tmp/link/
      - mv docs /tmp/ && rm -rf /tmp/docs
      - mkdir made && mv src made && rm -rf made
      - cd ../other && rm -rf node_modules
  allow:
    - rm -rf ''
    - rm -rf *.log
    - rm -rf *.egg-info .pytest_cache
    - rm -rf docs/notes.md
    - find . -type d -empty -delete
    - find . -xtype l -delete
    - find . \( -name '*.pyc' -o -name '*.orig' \) -delete
    - find . -path '*/__pycache__/*' -delete
    - find . -name '*.tmp' -print0 | xargs -0 rm -f
    - find . -name node_modules -prune -exec rm -rf {} \;
    - find /tmp -name '*.log' -mtime +7 -delete
    - for f in *.bak; do rm "$f"; done
    - ln -s ~/project/src /tmp/t/link && rm -rf /tmp/t
    - mv a.txt /tmp/ && rm -rf /tmp/other
    - cd /tmp/x && mv a b && rm -rf /tmp/x
    - cp -r src copy && rm -rf copy
    - git clone https://example.com/a.git up && rm -rf up/.git
    - rm -f "$dir"/*.log

- block:
    core.filesystem:rm-glob:
      - find . -name '*.rs' -delete
      - git ls-files | xargs rm
      - rm -f "$dir"/*
    core.filesystem:secret-file:
      - rm .env*
      - rm -f .e*
      - rm -rf .env
      - cp .env.example .env
      - mv notes .env
      - truncate -s 0 .env
      - "ssh host 'echo A=1 > .env'"
    core.filesystem:disk-overwrite:
      - cp image.iso /dev/sdb
      - echo x >> /dev/sda
    core.filesystem:git-data:
      - echo x > .git/HEAD
  allow:
    - cp -n .env.example .env
    - cp .env .env.bak
    - sed -i s/a/b/ .env
    - cp .env.example .env.test && run; rm .env.test
    - rm ~/.ssh/id_rsa.pub
    - echo 'exit 0' > .git/hooks/pre-commit
    - echo deb | sudo tee /etc/apt/sources.list.d/new.list

- setup: |
    mkdir -p empty/a/b marked node_modules/kept; touch marked/CACHEDIR.TAG node_modules/kept/a.js test.pem test_app.db data.sqlite3
    git add -f node_modules test.pem; git commit -qm vendored
    ln -s src link
  allow: [rm -r empty, rm -rf marked, rm -rf link, rm test.pem, rm test_app.db]
  block:
    core.filesystem:rm-rf-general: [rm -rf node_modules, rm -rf link/, rm -rf link/*]
    core.filesystem:database-file: [rm data.sqlite3, rm *.sqlite3, ": > data.sqlite3"]

# A temp variable that points at a system folder makes nothing disposable.
- env: { TMPDIR: "/" }
  block:
    core.filesystem:rm-rf-general: [rm -rf src, rm -rf /srv/app]

# Listings by other programs than find.
- block:
    core.filesystem:rm-rf-general:
      - grep -rl fn . | xargs rm
      - rg -l fn | xargs rm
      - fd -t d src -x rm -rf
      - fd . src -x rm {} \;
      - find . -type f | cut -c3- | xargs rm
      - find . -regex '.*src.*' -delete
      - mv src /dev/null
    core.filesystem:rm-glob:
      - grep -l fn src/*.rs | xargs rm
      - fd -e rs -X rm
      - git status -s | awk '{print $2}' | xargs rm
      - git status --porcelain | cut -c4- | xargs rm -f
      - find . -regex '.*\.rs' -delete
  allow:
    - grep -rl old . | xargs sed -i s/old/new/
    - grep -rl old --include='*.orig' . | xargs rm
    - grep -l old *.log | xargs rm
    - grep -rl old /tmp/work | xargs rm
    - fd -e orig -X rm
    - fd -H '^__pycache__$' -x rm -rf
    - fd -e rs -x wc -l
    - git status -s | awk '{print $2}' | xargs git add
    - echo a.txt b | cut -d' ' -f1 | xargs rm
    - find . -regex '.*\.pyc' -delete
    - find . -type d -delete

# Writing a file that is known not to be there.
- block:
    core.filesystem:secret-file:
      - '[ -f .env ] && cp .env.example .env'
      - '[ -f .env ]; cp .env.example .env'
      - '[ -f .env.local ] || cp .env.example .env'
      - '[ -f .env ] || echo new; echo A=1 > .env'
    core.filesystem:disk-overwrite:
      - '[ -f /dev/sda ] || dd if=image of=/dev/sda'
    core.filesystem:system-file:
      - ln -sf /bin/busybox /bin/sh
      - echo x > /etc/not-there-yet.conf
  allow:
    - '[ -f .env ] || cp .env.example .env'
    - test -e .env || echo A=1 > .env
    - if [[ ! -f .env ]]; then cp .env.example .env; fi
    - mv .env .env.old && cp .env.example .env
    - sudo ln -sf /usr/bin/python3 /usr/bin/python-not-there
    - sudo install tool /usr/bin/tool-not-there

- block:
    core.filesystem:rm-rf-general:
      - git mv src /tmp/s && rm -rf /tmp/s
      - rsync -a --remove-source-files src/ /tmp/s/ && rm -rf /tmp/s
      - ls | sed 's/^/rm -rf /' | sh
      - find . -type d -printf 'rm -rf %p\n' | bash
      - rm -rf ~/elsewhere/notes.txt
    core.git:branch-force-delete:
      - git branch | sed -e 's|.*|git branch -D &|' | bash
    core.filesystem:secret-file:
      - rm -rf node_modules credentials.json
  allow:
    - rm -rf node_modules package-lock.json yarn.lock
    - python -m venv fresh && rm -rf fresh
    - ls | sed 's/^/rm -rf /'
    - echo 'rm -rf src' | sed 's/^/# /' | sh
    - find /tmp/work -type d -printf 'rm -rf %p\n' | bash

- block:
    core.filesystem:system-file:
      - sudo install -m644 hosts /etc/hosts
  allow:
    - sudo install -d -m755 /etc/app /etc/app/keys
    - sudo cp -r lib/. /usr/local/lib/
    - '[ -z "$PREFIX" ] && PREFIX=/usr/local; mkdir -p "$PREFIX/bin"; install bin/* "$PREFIX/bin"'

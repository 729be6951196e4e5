# An undeclared option may take the next word.
-
  block:
    core.git:reset-hard:
      - "git --novel x reset --hard"
      - "ssh -Z x host git reset --hard"
      - "ls | xargs --novel x git reset --hard"
    cloud.aws:s3-rb:
      - "aws --novel a --other b s3 rb s3://b --force"
      - "aws --x1 a --x2 b --x3 c --x4 d --x5 e --x6 f --x7 g s3 rb s3://b --force"
      - "aws s3 --novel x rb s3://b --force"
    kubernetes.kubectl:delete-namespace:
      - "kubectl delete --novel x ns prod"
    containers.docker:volume-prune:
      - "docker --novel x volume prune -af"
    containers.compose:down-volumes:
      - "docker compose --novel x down -v"
    database.frameworks:prisma-migrate-reset:
      - "prisma --novel x migrate reset"
    database.frameworks:migrate-to-nothing:
      - "goose -dir db reset"
      - "uv run --novel a=b alembic downgrade base"
    database.redis:flushall:
      - "redis-cli --novel x FLUSHALL"
    database.frameworks:django-flush:
      - "uv run --novel test python manage.py flush"
      - "python --novel x manage.py flush"
    core.filesystem:rm-rf-general:
      - "sudo -Z x rm -rf src"
    infrastructure.terraform:destroy:
      - "terragrunt --novel x destroy"
  allow:
    - "git --no-pager log reset --hard"
    - "npm --silent run unpublish"
    - "sudo -Z ls rm -rf src"
    - "sudo -Z echo rm -rf /"
    - "ssh -t host git rm -r --cached src"
    - "bash -c true 'rm -rf /'"
    - "kubectl get --novel x ns prod"

# A program without a grammar may be a launcher.
-
  block:
    core.git:reset-hard:
      - "acme git reset --hard"
      - "acme-env --stage prod git reset --hard"
      - "acme exec web bash -c 'git reset --hard'"
      - "$LAUNCH --stage prod git reset --hard"
      - "vercel alias run -- git reset --hard"
    core.filesystem:rm-rf-general:
      - "acme --env test -- rm -rf src"
    core.git:clean-force:
      - "acme --runtime node git clean -fd"
    database.frameworks:django-flush:
      - "acme --quiet python manage.py flush"
    infrastructure.terraform:destroy:
      - "aws-vault exec prod terraform destroy"
      - "nix run nixpkgs#terraform -- destroy"
      - "acme other sudo terraform destroy"
    database.frameworks:rails-db-drop:
      - "acme 3 bin/rails db:drop"
    database.frameworks:prisma-migrate-reset:
      - "./missing/with-env prod npx prisma migrate reset"
  allow:
    - "acme \"git reset --hard\""
    - "acme git status"
    - "acme echo git reset --hard"
    - "acme help git reset --hard"
    - "acme -q git rm -r --cached src"
    - "acme cp notes.txt .env"
    - "acme mkdir src"
    - "man git reset --hard"
    - "svn rm --force -r src"
    - "log_info git reset --hard"
    - "env -- a.b=c"
    - "nice a=b git reset --hard"
    - "cargo run -- test git reset --hard"

# A file among the words is not taken for a script.
- setup: echo 'git reset --hard' > wipe.sh; echo 'import shutil; shutil.rmtree("src")' > wipe.py; echo 'require("fs").rmSync("src", {recursive:true})' > wipe.js
  block:
    core.git:reset-hard:
      - "acme bash wipe.sh"
    heredoc.javascript:fs_rmsync:
      - "node --stack-size 4096 wipe.js"
  allow:
    - "shellcheck -s bash wipe.sh"
    - "acme --lang python wipe.py"
    - "uv run --novel black wipe.py"
    - "uv run --novel shellcheck ./wipe.sh"
    - "python -u lint.py wipe.py"

# A variable is named for the program that it holds.
-
  block:
    core.git:reset-hard:
      - "$SHELL -c \"git reset --hard\""
      - "$x -c 'git reset --hard'"
      - "$GIT reset --hard"
    core.git:clean-force:
      - "\"${BASH}\" -lc 'git clean -fd'"
    database.frameworks:django-flush:
      - "$PYTHON_BIN manage.py flush"
    core.filesystem:rm-rf-general:
      - "$SUDO rm -rf src"
  allow:
    - "$SHELL -c \"git status\""
    - "$CC -c src/main.rs"
    - "$GIT status"

# Launchers with a grammar, and the spellings of macOS.
-
  block:
    database.frameworks:prisma-migrate-reset:
      - "dotenv -e .env.local prisma migrate reset"
      - "dotenvx run -f .env -- prisma migrate reset"
      - "env-cmd -f .env.prod prisma migrate reset"
      - "netlify dev:exec npx prisma migrate reset"
    database.frameworks:django-flush:
      - "dotenv run python manage.py flush"
    database.frameworks:rails-db-drop:
      - "foreman run rails db:drop"
      - "bin/spring rails db:drop"
    core.filesystem:rm-rf-general:
      - "rtk proxy rm -rf src"
      - "sandbox-exec -f p.sb rm -rf src"
      - "gnice rm -rf src"
      - "fd -t d -C ~ node_modules -x rm -rf"
    database.frameworks:migrate-to-nothing:
      - "go tool goose reset"
      - "go run github.com/pressly/goose/v3/cmd/goose@latest reset"
    core.git:reset-hard:
      - "xcrun --sdk macosx git reset --hard"
    core.filesystem:permissions-recursive-root:
      - "gchmod -R 777 ~"
    core.filesystem:rm-glob:
      - "find -EL ~/Documents -name '*.bak' -delete"
    core.filesystem:mkfs:
      - "mkfs.ext4 /dev/sda1"
      - "mkfs.vfat -n DATA /dev/sda1"
  allow:
    - "xcrun --find rm"
    - "rtk git status"
    - "mkfs.ext4 -n /dev/sda1"
    - "mkfs.xfs -N /dev/sda1"

# Moves and copies that replace nothing.
- setup: echo KEY=1 > .env; echo x > x
  block:
    core.filesystem:secret-file:
      - "mv x .env"
      - "mv -n -f x .env"
  allow:
    - "mv -n x .env"
    - "mv --update=none x .env"
    - "cp -n x .env"

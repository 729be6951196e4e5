# just, Task, mise, turbo, Nx, lerna and workspaces are read, never run.

- setup: |
    mkdir -p build db tools && touch build/a && echo build >> .gitignore
    printf 'seed:\n  echo\nwipe:\n  git clean -fdx\n' > db/mod.just
    printf 'imported:\n  git reset --hard\n' > tools/more.just
    printf 'all:\n  git reset --hard\n' > other.just
    printf 'set fallback\nown:\n  echo\n' > tools/justfile
    cat > justfile <<'EOF'
    set positional-arguments
    import 'tools/more.just'
    mod db
    alias r := reset
    out := env("OUT", "build")
    export FLAG := "--hard"

    # Lists the recipes.
    default:
        @just --list

    [group('work')]
    reset:
        -@git reset \
            --hard

    clean:
        rm -rf {{ justfile_directory() / out }}

    remove folder="build" *more:
        rm -rf {{folder}} {{more}}

    first name:
        echo {{name}}

    positional *folders:
        rm -rf "$@"

    exported:
        git reset $FLAG

    before: (remove "src") default
    after: default && reset

    either mode:
        {{ if mode == "hard" { "git reset --hard" } else { "git status" } }}

    by-system:
        {{ if os() == "linux" { "true" } else { "git reset --hard" } }}

    script:
        #!/usr/bin/env bash
        cd build || exit
        rm -rf *

    apart:
        cd build
        rm -rf *

    python:
        #!/usr/bin/env python3
        import shutil
        shutil.rmtree("src")

    [working-directory: 'build']
    inside:
        rm -rf *

    again:
        just again
    EOF
    git add -A && git commit -qm just
    echo edit >> src/main.rs
  allow:
    - just
    - just clean
    - just remove
    - just first reset
    - just positional build
    - just either soft
    - just script
    - just inside
    - just again
    - just missing
    - just db seed
    - just -n reset
    - just --show reset
    - just --no-deps after
    - ssh host just reset
  block:
    core.git:reset-hard:
      - just reset
      - just r
      - cd src && just reset
      - just clean reset
      - just first a reset
      - just first --dry-run reset
      - just exported
      - just after
      - just either hard
      - just by-system
      - just imported
      - just tools/reset
      - just -f other.just
      - just -c git reset --hard
      - "printf 'x:\\n  git reset --hard\\n' > new.just && just -f new.just x"
    core.filesystem:rm-rf-general:
      - just out=src clean
      - just --set out src clean
      - OUT=src just clean
      - just remove src
      - just remove build src
      - just positional src
      - just before
      - just apart
    heredoc.python:shutil_rmtree:
      - just python
    core.git:clean-force:
      - just db wipe
      - just db::wipe

- setup: |
    printf 'rev := `git reset --hard`\r\nbuild:\r\n  echo\r\n' > Justfile
  block:
    core.git:reset-hard: [just build]
  allow: [just --list]

- setup: |
    mkdir -p build db && touch build/a && echo build >> .gitignore
    printf 'version: 3\ntasks:\n  default: git reset --hard\n  all: {deps: [wipe]}\n  wipe: git clean -fdx\n  top: [{task: ":reset"}]\n  list: ls\n' > db/Taskfile.yml
    cat > Taskfile.yml <<'EOF'
    version: '3'
    includes:
      db: {taskfile: ./db, aliases: [d]}
      missing: {taskfile: ./missing.yml, optional: true}
    vars:
      OUT: '{{.OUT | default "build"}}'
      PICKED: {sh: echo src}
    env: {FLAG: --hard}
    tasks:
      default: task --list
      reset: {aliases: [r], cmds: [git reset --hard]}
      clean: {cmd: 'rm -rf {{.ROOT_DIR}}/{{.OUT}}'}
      picked: ['rm -rf {{.PICKED}}']
      exported: git reset $FLAG
      remove: rm -rf {{.CLI_ARGS}}
      before: {deps: [reset]}
      called: {cmds: [{task: clean, vars: {OUT: src}}]}
      deferred: {cmds: [{defer: git reset --hard}]}
      each: {cmds: [{for: [build, src], cmd: 'rm -rf {{.ITEM}}'}]}
      inside: {dir: build, cmd: 'rm -rf *'}
      lines: {cmd: "cd build\nrm -rf *"}
      either: git {{if eq .MODE "hard"}}reset --hard{{else}}status{{end}}
      'drop:*': git reset --hard
      again: {deps: [again]}
    EOF
    git add -A && git commit -qm task
    echo edit >> src/main.rs
  allow:
    - task
    - task clean
    - task remove -- build
    - task inside
    - task lines
    - FLAG=--soft task exported
    - task either MODE=soft
    - task again
    - task db:list
    - task --dry reset
    - task --summary reset
    - task add buy milk
  block:
    core.git:reset-hard:
      - task reset
      - task r
      - task -p clean reset
      - cd src && task reset
      - task exported
      - task before
      - task deferred
      - task either MODE=hard
      - task either
      - task drop:all
      - task db
      - task db:top
    core.filesystem:rm-rf-general:
      - task clean OUT=src
      - OUT=src task clean
      - task picked
      - task remove -- src
      - task called
      - task each
    core.git:clean-force:
      - task db:all
      - task d:wipe
      - task -d db wipe
      - task -t db/Taskfile.yml wipe

- setup: |
    mkdir -p build mise-tasks/files && touch build/a && echo build >> .gitignore
    printf '#!/bin/sh\ngit reset --hard\n' > mise-tasks/files/wipe.sh
    printf '#!/bin/sh\n#MISE depends=["reset"]\necho\n' > mise-tasks/needs
    printf '[tasks]\nstaged = "git reset --hard"\n' > mise.staging.toml
    cat > mise.toml <<'EOF'
    [vars]
    out = "build"
    [env]
    FLAG = "--hard"
    [tasks]
    install = "git reset --hard"
    remove = "rm -rf"
    exported = ["echo", "git reset $FLAG"]
    [tasks.reset]
    alias = "rs"
    run = "git reset --hard"
    [tasks.clean]
    run = "rm -rf {{config_root}}/{{ vars.out }}"
    [tasks.before]
    depends = ["clean", "db:*"]
    [tasks."db:wipe"]
    run = '''
    #!/usr/bin/env python3
    import shutil
    shutil.rmtree("src")
    '''
    [tasks.inside]
    dir = "build"
    run = "rm -rf *"
    [tasks.called]
    run = [{ task = "remove", args = ["src"] }]
    EOF
    git add -A && git commit -qm mise
    echo edit >> src/main.rs
  allow:
    - mise
    - mise install
    - mise run clean
    - mise run inside
    - mise run remove build
    - mise run staged
    - mise run -n reset
    - mise run --skip-deps before
    - mise tasks ls
  block:
    core.git:reset-hard:
      - mise run reset
      - mise r rs
      - mise reset
      - mise tasks run reset
      - cd src && mise run reset
      - mise run install
      - "mise run clean ::: reset"
      - mise run exported
      - mise run files:wipe
      - mise run needs
      - mise -E staging run staged
      - mise exec node@22 -- git reset --hard
    core.filesystem:rm-rf-general:
      - mise run remove -- src
      - mise run called
    heredoc.python:shutil_rmtree:
      - mise run before

- setup: |
    mkdir -p packages/db/dist packages/web/src packages/ui && touch packages/db/dist/a packages/web/src/a && echo dist >> .gitignore
    echo '{"name": "top", "workspaces": ["packages/*"], "scripts": {"db:reset": "turbo -F db reset", "nuke": "git reset --hard", "lint": "git reset --hard"}}' > package.json
    echo '{"name": "@acme/db", "scripts": {"reset": "git reset --hard", "prepare-db": "git clean -fdx", "remove": "rm -rf", "lint": "echo"}}' > packages/db/package.json
    echo '{"name": "web", "dependencies": {"@acme/db": "*"}, "scripts": {"reset": "echo", "e2e": "echo"}}' > packages/web/package.json
    echo '{"name": "ui", "scripts": {"reset": "echo", "e2e": "echo", "seed": "echo"}}' > packages/ui/package.json
    echo '{"tasks": {"reset": {}, "e2e": {"dependsOn": ["^prepare-db"]}, "seed": {"dependsOn": ["@acme/db#reset"]}, "//#nuke": {}}}' > turbo.json
    git add -A && git commit -qm workspaces
  allow:
    - turbo run reset --filter=web
    - turbo reset --filter '!@acme/db'
    - turbo run e2e -F ui
    - turbo run e2e --only
    - turbo run lint
    - turbo run reset --dry-run
    - turbo prune reset
    - cd packages/web && turbo reset
    - lerna run reset --scope web
    - lerna run reset --ignore @acme/db
    - pnpm --filter '!db' reset
    - pnpm --filter ui... reset
    - pnpm -r lint
    - pnpm --filter db exec rm -rf dist
    - yarn workspaces foreach -A --exclude @acme/db run reset
    - yarn workspaces foreach -An run reset
    - nx reset
    - nx run web:reset
    - nx run-many -t reset --exclude db
  block:
    core.git:reset-hard:
      - turbo run reset
      - npx turbo lint reset
      - pnpm turbo run reset --filter=db
      - pnpm db:reset
      - turbo run @acme/db#reset
      - turbo run reset --filter=./packages/db
      - turbo run reset --filter='[main]'
      - turbo run seed
      - turbo run nuke
      - lerna run reset
      - npx lerna run --scope '@acme/*' reset
      - pnpm --filter web... reset
      - pnpm --filter top nuke
      - pnpm recursive run reset
      - pnpm -r --include-workspace-root lint
      - pnpm --filter db run '/^res/'
      - yarn workspaces run reset
      - yarn workspaces foreach -Apt run reset
      - yarn workspaces foreach --all --include '@acme/*' reset
      - bun --filter '*' reset
      - bun run --workspaces reset
      - nx run @acme/db:reset
      - nx run-many -t lint reset
    core.git:clean-force:
      - turbo run e2e -F web
    core.filesystem:rm-rf-general:
      - turbo run remove -- ../../src
      - lerna exec --scope web -- rm -rf src
      - pnpm --filter web exec rm -rf src
      - npm exec -w web -- rm -rf src
      - yarn workspace web exec rm -rf src

- setup: |
    mkdir -p apps/api/dist apps/api/src libs/shared/data && touch apps/api/dist/a apps/api/src/a && echo dist >> .gitignore
    echo '{"targetDefaults": {"serve": {"dependsOn": ["db:wipe"]}}}' > nx.json
    echo '{"targets": {"wipe": {"command": "git clean -fdx"}}}' > libs/shared/data/project.json
    cat > apps/api/project.json <<'EOF'
    {"name": "api", "targets": {
      "db:wipe": {"executor": "nx:run-commands", "options": {"commands": ["echo", {"command": "git reset --hard"}]}},
      "clean": {"options": {"command": "rm -rf dist", "cwd": "{projectRoot}"}, "configurations": {"all": {"command": "rm -rf src"}}},
      "serve": {"executor": "@nx/js:node"},
      "e2e": {"dependsOn": [{"target": "wipe", "projects": ["data"]}]}}}
    EOF
    git add -A && git commit -qm nx
    echo edit >> src/main.rs; echo edit >> apps/api/src/a
  allow: ["nx run api:clean", nx clean api, nx serve data, nx run-many -t wipe -p api, nx show project api]
  block:
    core.git:reset-hard:
      - nx run api:db:wipe
      - nx db:wipe api
      - nx serve api
    core.git:clean-force:
      - npx nx wipe data
      - nx e2e api
      - nx affected --target=clean,wipe
      - cd libs/shared/data && nx wipe
    core.filesystem:rm-rf-general:
      - nx run api:clean:all
      - nx clean api -c all

# A large workspace must not use up the budget.
- setup: |
    echo '{"workspaces": ["packages/*"]}' > package.json
    echo '{"tasks": {"build": {"dependsOn": ["^build"]}}}' > turbo.json
    for number in $(seq 400); do
      mkdir -p packages/$number
      echo '{"name": "p'$number'", "dependencies": {"p1": "*"}, "scripts": {"build": "rimraf dist && tsc -b && vite build", "lint": "eslint .", "test": "vitest run"}}' > packages/$number/package.json
    done
    echo dist >> .gitignore && git add -A && git commit -qm many
  allow: [turbo run build lint test, pnpm -r build, nx run-many -t build lint test]

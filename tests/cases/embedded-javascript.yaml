# However the callee is reached.
- block:
    heredoc.javascript:fs_rmsync:
      - |-
        node -e "fs.rmSync('src', { recursive: true })"
      - |-
        node -p "require('node:fs').rmSync('src', { recursive: true })"
      - |-
        node -pe "require('fs')?.rmSync('src', { 'recursive': true })"
      - |-
        node -e "const { rmSync: gone } = require('fs'); gone('src', { recursive: true })"
      - |-
        node -e "const f = require('fs'), o = { recursive: true }; f['rmSync']('src', o)"
      - |-
        node --input-type=module -e "import { rmSync } from 'node:fs'; rmSync('src', { recursive: true })"
      - |-
        node --input-type=module -e "import * as f from 'fs'; f.rmSync('src', { recursive: true })"
      - |-
        node -e "import('fs').then(f => f.rmSync('src', { recursive: true }))"
      - |-
        node -e "['/tmp/a', 'src'].forEach(d => fs.rmSync(d, { recursive: true }))"
      - |-
        node -e "go('src'); function go(d) { fs.rmSync(d, { recursive: true }) }"
      - |-
        node -e "(async () => { for (const d of ['src']) fs.rmSync(d, { recursive: true }) })()"
      - |-
        node -e "fs.rmSync(path.join(os.homedir(), 'code'), { recursive: true })"
      - |-
        node -e "fs.rmSync(process.argv[1], { recursive: true })" src
      - |-
        node -e "setTimeout(() => fs.rmSync('src', { recursive: true }), 1)"
  allow:
    - node -e "fs.rmSync('notes.txt')"
    - |-
      node -e "fs.rmSync('src', { recursive: false })"
    - |-
      node -e "console.log(\"fs.rmSync('src', { recursive: true })\")"
    - |-
      node -e "/* fs.rmSync('src', { recursive: true }) */"
    - |-
      node -e 'const b = "/tmp"; fs.rmSync(`${b}/x`, { recursive: true })'
    - |-
      node -e "const d = fs.mkdtempSync(path.join(os.tmpdir(), 'a-')); fs.rmSync(d, { recursive: true })"
    - |-
      node -e "fs.rmSync(process.argv[1], { recursive: true })" /tmp/out
    - node -e "fs.readdirSync('.').filter(f => f.endsWith('.tmp')).forEach(f => fs.rmSync(f))"
    - |-
      node --check -e "fs.rmSync('src', { recursive: true })"

# A vital folder.
- block:
    heredoc.javascript:fs_rmsync.catastrophic:
      - |-
        node -e "require('fs').rmSync('/', { recursive: true, force: true })"
      - |-
        node -e "fs.rmSync(process.env.HOME, { recursive: true })"

# Other ways to delete, write and run.
- block:
    heredoc.javascript:fs_rm:
      - |-
        node -e "import('fs/promises').then(async ({ rm }) => await rm('src', { recursive: true }))"
      - node -e "require('fs-extra').removeSync('src')"
      - node -e "require('rimraf').sync('src')"
    heredoc.javascript:fs_unlinksync:
      - node -e "fs.unlinkSync('.env')"
      - node -e "eval('fs.unlinkSync(\".env\")')"
    core.filesystem:secret-file:
      - node -e "fs.writeFileSync('.env', '')"
    heredoc.javascript:execsync.git_clean_fd:
      - node -e "const { exec } = require('child_process'); util.promisify(exec)('git clean -fd')"
    core.git:stash-clear:
      - |-
        node -e "child_process.execFileSync('git', ['stash', 'clear'], { stdio: 'inherit' })"
      - |-
        node -e "child_process.spawn('git stash clear', { shell: true })"
  allow:
    - |-
      node -e "fs.writeFileSync('.env', 'A=1', { flag: 'a' })"
    - node -e "fs.writeFileSync('out.txt', 'rm -rf /')"
    - node -e "/a/.exec('git reset --hard')"
    - |-
      node -e "child_process.execSync('rm -rf src', { cwd: '/tmp/copy' })"
    - node -e "child_process.spawnSync('echo', ['git reset --hard'])"
    - |-
      node -e "babel.transformSync('fs.rmSync(\"/\", { recursive: true })')"

# TypeScript and the other runtimes.
- block:
    heredoc.typescript:fs_rmsync:
      - |-
        npx tsx -e "import fs from 'fs'; const d: string = 'src'; fs.rmSync(d as string, { recursive: true })"
      - |-
        ts-node -e "import fs = require('fs'); function go(d: string = 'src'): void { fs.rmSync(d!, { recursive: true }) } go()"
      - |-
        echo "require('fs').rmSync('src', { recursive: true })" > t.ts; bun t.ts
    heredoc.typescript:deno_remove:
      - |-
        deno eval "await Deno.remove('src', { recursive: true })"
    heredoc.typescript:spawnsync.git_reset_hard:
      - |-
        deno eval "new Deno.Command('git', { args: ['reset', '--hard'] }).outputSync()"
      - bun -e 'Bun.spawnSync(["git", "reset", "--hard"])'
    heredoc.typescript:execsync.rm_rf:
      - bun -e 'import { $ } from "bun"; await $`rm -rf src`'
  allow:
    - |-
      deno eval "await Deno.remove(await Deno.makeTempDir(), { recursive: true })"
    - bun -e 'console.log(`rm -rf src`)'

# Followed files.
- setup: |-
    mkdir tools dist; echo x > dist/a.js; echo dist/ >> .gitignore; echo "import fs from 'fs'; import path from 'path'; import { fileURLToPath } from 'url'; const here = path.dirname(fileURLToPath(import.meta.url)); const [name = 'dist'] = process.argv.slice(2); fs.rmSync(path.resolve(here, '..', name), { recursive: true })" > tools/clean.mjs
  block:
    heredoc.javascript:fs_rmsync:
      - node tools/clean.mjs src
  allow:
    - node tools/clean.mjs dist
    - node tools/clean.mjs

# However the callee is reached.
- block:
    heredoc.python:shutil_rmtree:
      - python3 -c "import shutil; shutil.rmtree('src')"
      - python3.12 -I -Bc "import shutil as s; s.rmtree(path='src', ignore_errors=True)"
      - python -c "from shutil import rmtree as r; r('src')"
      - python -c "from shutil import *; rmtree('src')"
      - python -c "__import__('shutil').rmtree('src')"
      - python -c "import shutil; getattr(shutil, 'rmtree')('src')"
      - python -c "import shutil; wipe = shutil.rmtree; wipe('src')"
      - python -c "import atexit, shutil; atexit.register(shutil.rmtree, 'src')"
      - python -c "import shutil; list(map(shutil.rmtree, ['/tmp/a', 'src']))"
      - python -c "exec('import shutil; shutil.rmtree(\"src\")')"
      - echo "import shutil; shutil.rmtree('src')" | python3
      - python3 - <<< "import shutil; shutil.rmtree('src')"
      - echo "import shutil; shutil.rmtree('src')" > t.py && python t.py
      - ssh host "python3 -c \"import shutil; shutil.rmtree('/srv/app')\""
  allow:
    - python -c "print('shutil.rmtree(\"src\")')"
    - |-
      python -c "import shutil  # shutil.rmtree('src')"
    - python -c "import shutil; print(shutil.rmtree.__doc__)"
    - echo "import shutil; shutil.rmtree('src')" > t.py
    - echo "import shutil; shutil.rmtree('src')" | python3 -m json.tool
    - echo "import shutil; shutil.rmtree('src')" | python3 -c 'import sys; print(sys.stdin.read())'

# However the path is built.
- block:
    heredoc.python:shutil_rmtree:
      - python -c "import shutil, os; shutil.rmtree(os.path.join(os.environ['HOME'], 'code'))"
      - python -c "import shutil; from pathlib import Path; shutil.rmtree(Path.home() / 'code')"
      - python -c "import shutil; from pathlib import Path; shutil.rmtree(Path('/tmp/a').parent)"
      - python -c "import shutil, os; shutil.rmtree(os.path.join('/tmp/a', '/srv'))"
      - python -c "import shutil; shutil.rmtree('/tmp/a/../../srv')"
      - python -c "import shutil; shutil.rmtree(input())"
      - python -c "import shutil; shutil.rmtree('$TARGET')"
      - python -c "import shutil, sys; shutil.rmtree(sys.argv[1])" src
      - python -c "import shutil, os; shutil.rmtree(os.environ.get('OUT', '/tmp/out'))"
      - python -c "import shutil, os; os.chdir('/srv'); shutil.rmtree('app')"
      - python -c "import shutil, glob; [shutil.rmtree(d) for d in glob.glob('*')]"
      - python -c "import shutil, tempfile; shutil.rmtree(tempfile.gettempdir())"
      - python -c "import shutil, tempfile; d = tempfile.mkdtemp(); d = 'src'; shutil.rmtree(d)"
      - python -c "import shutil; shutil.move('src', '/tmp/x'); shutil.rmtree('/tmp/x')"
  allow:
    - python -c "import shutil; shutil.rmtree('/tmp/out')"
    - python -c "import shutil; b = '/tmp'; shutil.rmtree(f'{b}/out')"
    - python -c "import shutil; shutil.rmtree('/tmp' + '/' 'out')"
    - python -c "import shutil; shutil.rmtree('%s/%s' % ('/tmp', 'out'))"
    - python -c "import shutil; shutil.rmtree('{}/{n}'.format('/tmp', n='out'))"
    - python -c "import shutil; from pathlib import Path; shutil.rmtree(str(Path('/tmp') / 'a' / 'b'))"
    - python -c "import shutil, os, tempfile; shutil.rmtree(os.path.join(tempfile.gettempdir(), 'x'))"
    - python -c "import shutil, sys; shutil.rmtree(sys.argv[1])" /tmp/out
    - OUT=/tmp/out python -c "import shutil, os; shutil.rmtree(os.environ['OUT'])"
    - d=$(mktemp -d); python -c "import shutil; shutil.rmtree('$d')"
    - python -c "import shutil, os; os.chdir('/tmp'); shutil.rmtree('app')"
    - python -c "import shutil, glob; [shutil.rmtree(d) for d in glob.glob('/tmp/run-*')]"
    - python -c "import shutil, pathlib; [shutil.rmtree(p) for p in pathlib.Path('.').rglob('__pycache__')]"
    - python -c "import shutil, os; os.makedirs('scratch'); shutil.rmtree('scratch')"

# Control flow.
- block:
    heredoc.python:shutil_rmtree:
      - |-
        python - <<'PY'
        import shutil
        def clean(where):
            shutil.rmtree(where)
        for name in ["/tmp/a", "docs"]:
            clean(name)
        PY
      - |-
        python - <<'PY'
        import os, shutil
        d = "/tmp/a"
        if os.path.exists("src"):
            d = "src"
        shutil.rmtree(d)
        PY
      - |-
        python - wipe <<'PY'
        import shutil, sys
        if sys.argv[1] == "list":
            pass
        elif sys.argv[1] == "wipe":
            shutil.rmtree("src")
        PY
      - |-
        python - <<'PY'
        import click, shutil
        @click.command()
        def main(path):
            shutil.rmtree(path)
        PY
      - |-
        python - <<'PY'
        import shutil
        first = True
        for n in range(2):
            if not first:
                shutil.rmtree("src")
            first = False
        PY
      - |-
        python - <<'PY'
        import shutil
        class Job:
            def __init__(self, folder):
                self.folder = folder
            def close(self):
                shutil.rmtree(self.folder)
        Job("src").close()
        PY
      - |-
        python - <<'PY'
        import shutil
        def clean(): shutil.rmtree("src")
        {"clean": clean}[input()]()
        PY
      - |-
        python - <<'PY'
        import shutil
        shutil.rmtree("src")
        def broken(:
        PY
    core.filesystem:rm-rf-general:
      - |-
        python - <<'PY'
        import os
        for root, dirs, files in os.walk("src"):
            for name in files:
                os.remove(os.path.join(root, name))
        PY
    heredoc.python:os_remove:
      - |-
        python - <<'PY'
        import os
        for name in os.listdir("docs"):
            os.remove(os.path.join("docs", name))
        PY
  allow:
    - |-
      python - <<'PY'
      import shutil
      def never():
          shutil.rmtree("src")
      print("done")
      PY
    - |-
      python - list <<'PY'
      import shutil, sys
      if sys.argv[1] == "wipe" or "--all" in sys.argv:
          shutil.rmtree("src")
      PY
    - |-
      python - <<'PY'
      import shutil, tempfile
      d = None
      try:
          d = tempfile.mkdtemp(prefix="t")
      finally:
          if d:
              shutil.rmtree(d)
      PY
    - |-
      python - <<'PY'
      import os, shutil, tempfile, unittest
      class Storage(unittest.TestCase):
          def tearDown(self):
              shutil.rmtree(self.folder)
          def setUp(self):
              self.folder = tempfile.mkdtemp()
          def test_it(self):
              with open(os.path.join(self.folder, ".env"), "w") as f:
                  f.write("A=1")
      unittest.main()
      PY
    - |-
      python - <<'PY'
      import shutil, tempfile
      from pathlib import Path
      def make(): return Path(tempfile.mkdtemp())
      def clean(where, quiet=True): shutil.rmtree(where, ignore_errors=quiet)
      with tempfile.TemporaryDirectory() as d:
          clean(Path(d) / "sub")
      clean(where=make())
      t = tempfile.TemporaryDirectory()
      clean(t.name)
      PY
    - |-
      python - <<'PY'
      import shutil, tempfile
      from django.conf import settings
      settings.configure(STATIC_ROOT=tempfile.mkdtemp())
      shutil.rmtree(settings.STATIC_ROOT)
      PY
    - |-
      python - <<'PY'
      import os
      for name in os.listdir("."):
          if name.endswith(".tmp"):
              os.remove(name)
      for root, dirs, files in os.walk("."):
          for name in files:
              if not name.endswith((".pyc", ".pyo")):
                  continue
              os.remove(os.path.join(root, name))
      PY
    - |-
      python - <<'PY'
      import os, shutil
      for root, dirs, files in os.walk("."):
          for d in dirs:
              if d == "__pycache__":
                  shutil.rmtree(os.path.join(root, d))
      PY
    - |-
      python - <<'PY'
      import shutil, tempfile
      made = []
      for n in range(3):
          made.append(tempfile.mkdtemp())
      for d in made:
          shutil.rmtree(d)
      PY
    - |-
      python - <<'PY'
      from pathlib import Path
      p = Path("src/main.rs")
      text = p.read_text().replace("os.system('rm -rf /')", '''shutil.rmtree("/")''')
      p.write_text(text)
      PY

# Single files get the judgement of plain rm and of a redirect.
- block:
    heredoc.python:os_remove:
      - python -c "import os; os.remove('.env')"
      - python -c "import glob, os; [os.remove(f) for f in glob.glob('src/*.rs')]"
    heredoc.python:pathlib_unlink:
      - python -c "from pathlib import Path; Path('.env').unlink(missing_ok=True)"
    core.filesystem:secret-file:
      - python -c "open('.env', 'w').write('A=1')"
      - python -c "open('.env', mode='wb')"
      - python -c "import pathlib; pathlib.Path('~/.ssh/id_rsa').expanduser().write_text('')"
      - python -c "import shutil; shutil.copy('docs/notes.md', '.env')"
      - python -c "import os; os.replace('docs/notes.md', '.env')"
      - python -c "from pathlib import Path; Path('docs/notes.md').replace('.env')"
    core.filesystem:disk-overwrite:
      - python -c "open('/dev/sda', 'wb').write(b'0')"
    core.git:reset-hard:
      - python -c "open('x.sh', 'w').write('git reset --hard')" && bash x.sh
  allow:
    - python -c "import os; os.remove('docs/notes.md')"
    - python -c "import os; os.remove(input())"
    - python -c "print(open('.env').read())"
    - python -c "open('.env', 'a').write('B=2')"
    - python -c "open('out.json', 'w').write('rm -rf /')"
    - python -c "names = ['.env']; names.remove('.env')"
    - python -c "import os; print('.env'.replace('.', '_'))"

# A spawn goes back to the shell's rules.
- block:
    core.git:reset-hard:
      - python -c "import os; os.system('git reset --hard')"
      - python -c "import subprocess; subprocess.run(['git', 'reset', '--hard'], check=True)"
      - python -c "import subprocess; subprocess.check_call('cd src && git reset --hard', shell=True)"
      - python -c "import subprocess, shlex; subprocess.Popen(shlex.split('git reset --hard'))"
      - python -c "import subprocess; c = ['git', 'reset']; c.append('--hard'); subprocess.call(c)"
      - python -c "import subprocess; a = ['--hard']; subprocess.run(['git', 'reset', *a])"
      - python -c "import subprocess; subprocess.run(['bash'], input='git reset --hard', text=True)"
      - python -c "import os; os.execvp('git', ['git', 'reset', '--hard'])"
      - python -c "import os; os.system(' '.join(['git', 'reset', '--hard']))"
      - python -c "import os; os.system('git\x20reset --hard')"
      - |-
        python - <<'PY'
        import subprocess
        def git(*args, **options):
            return subprocess.run(["git", *args], **options)
        git("status")
        git("reset", "--hard")
        PY
  allow:
    - python -c "import subprocess; subprocess.run(['echo', 'git reset --hard'])"
    - python -c "import subprocess; subprocess.run(['git', 'commit', '-m', 'a; git reset --hard'])"
    - python -c "import os; os.system(input())"

# The folder that a child runs in.
- block:
    core.filesystem:rm-rf-general:
      - python -c "import subprocess; subprocess.run(['rm', '-rf', 'src'], cwd='.')"
  allow:
    - python -c "import subprocess; subprocess.run(['rm', '-rf', 'src'], cwd='/tmp/copy')"
    - python -c "import subprocess, tempfile; d = tempfile.mkdtemp(); subprocess.run(f'rm -rf {d}', shell=True)"

# Followed files.
- setup: mkdir tools build; echo x > build/a.o; echo build/ >> .gitignore; printf 'import shutil, sys\r\nfrom pathlib import Path\r\nROOT = Path(__file__).resolve().parent.parent\r\nshutil.rmtree(ROOT / sys.argv[1])\r\n' > tools/clean.py; sed 's/parent.parent/parents[1]/;1i#!/usr/bin/env python3' tools/clean.py > tools/tidy
  block:
    heredoc.python:shutil_rmtree:
      - python tools/clean.py src
      - cd docs && python ../tools/clean.py src
      - tools/tidy src
  allow:
    - python tools/clean.py build
    - tools/tidy build
    - cat tools/clean.py
    - python -m py_compile tools/clean.py

# Modules run as programs.
- block:
    database.frameworks:migrate-to-nothing:
      - python -m alembic downgrade base
  allow:
    - python -m pytest -c setup.cfg -k 'rmtree'

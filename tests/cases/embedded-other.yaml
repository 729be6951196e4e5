# Ruby.
- block:
    heredoc.ruby:fileutils_rm_rf:
      - ruby -rfileutils -e 'FileUtils.rm_rf "src"'
      - ruby -e 'include FileUtils; rm_r %w[/tmp/a src]'
      - ruby -e 'FileUtils.rm_rf(File.expand_path("~/code"))'
      - ruby -e 'FileUtils.rm_rf("#{ENV["HOME"]}/code")'
      - ruby -e 'Pathname.new("src").rmtree'
      - ruby -e 'def go; FileUtils.rm_rf "src"; end; go'
    heredoc.ruby:file_delete:
      - ruby -e 'Dir["src/*"].each { |f| File.delete(f) }'
    core.filesystem:secret-file:
      - ruby -e 'File.write(".env", "")'
    heredoc.ruby:backticks.git_reset_hard:
      - ruby -e '`git reset --hard`'
    heredoc.ruby:backticks.git_clean_fd:
      - ruby -e '%x(git clean -fd)'
    heredoc.ruby:system.git_reset_hard:
      - ruby -e 'x = 1' -e 'system "git reset --hard"'
      - |-
        ruby <<'RB'
        system <<~SH
          git reset --hard
        SH
        RB
  allow:
    - ruby -e 'puts "FileUtils.rm_rf(\"/\")"'
    - |-
      ruby -e 'FileUtils.rm_rf "src", noop: true'
    - ruby -e 'Dir.mktmpdir { |d| FileUtils.rm_rf(File.join(d, "x")) }'
    - ruby -e 'Dir.chdir("/tmp") { FileUtils.rm_rf "x" }'
    - |-
      ruby -e 'system("rm", "-rf", "src", chdir: "/tmp/copy")'
    - ruby -e '[".env"].delete(".env")'

# Perl.
- block:
    heredoc.perl:file_path.rmtree:
      - perl -MFile::Path -e 'rmtree("src")'
      - perl -e 'use File::Path; my $d = "$ENV{HOME}/code"; File::Path::rmtree([$d])'
    heredoc.perl:file_path.remove_tree:
      - perl -MFile::Path=remove_tree -e 'remove_tree $ARGV[0]' src
    heredoc.perl:unlink:
      - perl -e 'unlink glob "src/*"'
      - perl -e 'unlink for <src/*>'
      - perl -e 'unlink ".env" or die'
      # The text ends inside a heredoc.
      - "perl -e 'unlink \".env\"; print <<EOF;\n$a b'"
      - "perl -e 'unlink \".env\"; print <<EOF;\na \\\n'"
    core.filesystem:secret-file:
      - perl -e 'open(my $f, ">", ".env")'
      - perl -e 'open F, ">.env"'
    heredoc.perl:system.git_reset_hard:
      - perl -e 'system("git", "reset", "--hard")'
      - perl -e 'my @c = qw(git reset --hard); system(@c)'
      - perl -e 'sub run { my $c = shift; system $c } run("git reset --hard")'
    heredoc.perl:backticks.git_clean_fd:
      - perl -le 'print qx{git clean -fd}'
    heredoc.perl:exec.git_reset_hard:
      - perl -e 'eval { exec "git reset --hard" }'
    core.git:reset-hard:
      - perl -e 'open(P, "git reset --hard |")'
  allow:
    - perl -e 'print "system(\"rm -rf /\")"'
    - perl -pi -e 's/system\("rm -rf \/"\)/unlink/g' src/main.rs
    - perl -MFile::Path -MFile::Temp=tempdir -e 'my $d = tempdir(); rmtree($d)'
    - perl -MFile::Path -e 'my ($a, $b) = ("/tmp/a", "src"); rmtree($a, { verbose => 1 })'
    - perl -e 'open(F, "<.env"); open(G, ">>", ".env")'
    - perl -e 'system("echo", "git reset --hard")'

# PHP.
- block:
    heredoc.php:unlink:
      - php -r 'unlink(".env");'
      - php -r '@\UNLINK(getenv("HOME") . "/.ssh/id_rsa");'
      - php -r 'array_map("unlink", glob("src/*"));'
      - php -r 'foreach (glob("src/*") as $f) { unlink($f); }'
    core.filesystem:rm-rf-general:
      - php -r '$d = "src"; shell_exec("rm -rf $d");'
      - echo '<?php function go($d) { system("rm -rf " . escapeshellarg($d)); } go("src");' | php
    core.git:reset-hard:
      - php -r 'echo `git reset --hard`;'
    core.filesystem:secret-file:
      - php -r 'file_put_contents(".env", "");'
  allow:
    - php -r 'echo "system(\"rm -rf /\")";'
    - php -r 'exec("rm -rf " . sys_get_temp_dir() . "/x");'
    - php -r 'file_put_contents(".env", "A=1", FILE_APPEND);'
    - php -r 'unlink("notes.txt");'

# Go.
- block:
    heredoc.go:os_removeall:
      - |-
        cat > x.go <<'GO'
        package main
        import (o "os"; "path/filepath")
        func main() { home, _ := o.UserHomeDir(); wipe(filepath.Join(home, "code")) }
        func wipe(dir string) { if err := o.RemoveAll(dir); err != nil { panic(err) } }
        GO
        go run x.go
      - echo 'package main; func main() { for _, d := range []string{"/tmp/a", "src"} { os.RemoveAll(d) } }' > x.go; go run x.go
    core.git:reset-hard:
      - echo 'package main; import "os/exec"; func main() { exec.Command("git", "reset", "--hard").Run() }' > main.go; go run .
  allow:
    - echo 'package main; func main() { dir, err := os.MkdirTemp("", "t"); defer os.RemoveAll(dir) }' > x.go; go run x.go
    - echo 'package main; const out = "/tmp/out"; func main() { os.RemoveAll(fmt.Sprintf("%s/a", out)) }' > x.go; go run x.go
    - echo 'package main; func main() { fmt.Println("os.RemoveAll(\"/\")") }' > x.go; go run x.go
    - echo 'package main; func main() { os.RemoveAll("src") }' > x.go; go vet x.go

# awk.
- block:
    core.filesystem:rm-rf-general:
      - ls | awk '{ system("rm -rf " $1) }'
      - awk 'BEGIN { system(sprintf("rm -rf %s", "src")) }'
      - ls | awk '{ print "rm -rf", $1 }' | sh
    core.git:reset-hard:
      - awk 'BEGIN { c = "git reset" " --hard"; system(c) }'
      - awk 'BEGIN { printf "git reset --hard\n" | "bash" }'
    core.git:clean-force:
      - gawk 'BEGIN { while (("git clean -fd" | getline line) > 0) print line }'
    core.filesystem:secret-file:
      - awk 'BEGIN { print "" > ".env" }'
  allow:
    - ls | awk '{ print "rm -rf", $1 }'
    - awk '{ system("rm -rf /tmp/run-" $1) }' ids
    - |-
      awk -F '|' '/system\("rm -rf \/"\)/ { n = $1 / 2; print "a|b" } # system("rm -rf /")' log
    - awk '{ print "git reset --hard" | "sort" }' log
    - awk '{ print ($1 > ".env") }' log

# AppleScript.
- block:
    core.filesystem:rm-rf-general:
      - osascript -e 'do shell script "rm -rf ~/code" with administrator privileges'
      - osascript -e 'set d to "src"' -e 'do shell script "rm -rf " & quoted form of d'
      - osascript -l JavaScript -e 'Application.currentApplication().doShellScript("rm -rf ~/code")'
    core.git:reset-hard:
      - osascript -e 'tell application "Terminal"' -e 'do script "git reset --hard"' -e 'end tell'
  allow:
    - osascript -e 'display notification "do shell script \"rm -rf ~\""'
    - osascript -e 'set d to "/tmp/x"' -e 'do shell script "rm -rf " & quoted form of d'
    - osascript -e '-- do shell script "rm -rf ~"'

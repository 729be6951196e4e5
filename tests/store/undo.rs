use rusqlite::Connection;

use super::*;

const FORGET_EVERYTHING: &str = "git reflog expire --expire=now --all; git gc -q --prune=now";

fn latest_id(sandbox: &Sandbox) -> String {
    sandbox.snapshots()[0]["id"].as_str().unwrap().to_owned()
}

#[test]
fn each_undo_steps_back_one_command() {
    let sandbox = Sandbox::unattended();
    assert!(sandbox.fail(&["undo"]).contains("no snapshot"));
    sandbox.sh("echo edit > src/main.rs; mkdir app; echo work > app/file");
    sandbox.discard("rm -rf app");
    sandbox.discard("git checkout src/main.rs");
    sandbox.hook("rm -rf docs");
    sandbox.write("docs/notes.md", "notes\n");
    sandbox.succeed(&["undo"]);
    assert_eq!((sandbox.read("src/main.rs").as_str(), sandbox.project.join("app").exists()), ("edit\n", false));
    sandbox.succeed(&["undo"]);
    assert_eq!(sandbox.read("app/file"), "work\n");
}

#[test]
fn later_work_is_left_alone_or_saved_first() {
    let sandbox = Sandbox::unattended();
    sandbox.write("src/main.rs", "first");
    sandbox.discard(RESET);
    sandbox.write("src/main.rs", "second");
    sandbox.write("docs/notes.md", "unrelated");
    let undone = sandbox.succeed(&["undo", "--json"]).json();
    assert_eq!([sandbox.read("src/main.rs"), sandbox.read("docs/notes.md")], ["first", "unrelated"]);
    sandbox.succeed(&["undo", undone["undo_id"].as_str().unwrap()]);
    assert_eq!(sandbox.read("src/main.rs"), "second");
}

#[test]
fn show_paths_and_to() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("echo mine >> src/main.rs; echo ours >> docs/notes.md");
    sandbox.discard("git restore .");
    let id = latest_id(&sandbox);
    let diff = sandbox.succeed(&["undo", "--show", &id]).stdout;
    assert!(diff.contains("--- a/src/main.rs\n+++ b/src/main.rs\n@@ -1,1 +1,2 @@\n fn main() {}\n+mine\n"), "{diff}");
    sandbox.succeed(&["undo", &id, "--to", "../copy"]);
    assert_eq!(sandbox.read("../copy/docs/notes.md"), "notes\nours\n");
    assert_eq!(sandbox.sh("git status --short"), "");
    assert!(sandbox.fail(&["undo", &id, "typo"]).contains("typo"));
    sandbox.succeed(&["undo", &id, "docs/"]);
    assert_eq!(sandbox.sh("git status --short"), " M docs/notes.md\n");
}

#[test]
fn a_project_sees_only_its_own_snapshots() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("git init -q ../other; mkdir ../other/app; echo work > ../other/app/file; git init -q ../third");
    sandbox.discard("cd ../other && rm -rf app");
    let in_folder =
        |folder: &str| run(sandbox.dcg_command().current_dir(sandbox.home.join(folder)).arg("undo"), b"").status;
    assert_eq!([in_folder("third"), in_folder("other")], [Some(1), Some(0)]);
    assert_eq!(sandbox.read("../other/app/file"), "work\n");
}

#[test]
fn nothing_is_written_through_a_symlink_that_has_appeared() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("mkdir -p app/inner ../outside; echo work > app/inner/file; echo edit > src/main.rs; echo theirs > ../outside/file");
    sandbox.discard("rm -rf app");
    let id = latest_id(&sandbox);
    for trap in [
        "ln -s ../outside app",
        "mkdir app; ln -s ~/outside app/inner",
        "mkdir -p app/inner; ln -s ~/outside/file app/inner/file",
        "mkdir -p app/inner; ln ~/outside/file app/inner/file",
    ] {
        sandbox.sh(&format!("rm -rf app; {trap}"));
        sandbox.succeed(&["undo", &id]);
        assert_eq!(
            [sandbox.read("app/inner/file"), sandbox.sh("ls ../outside; cat ../outside/file")],
            ["work\n", "file\ntheirs\n"]
        );
    }
    sandbox.discard("git checkout src/main.rs");
    sandbox.sh("rm -r src; ln -s ../outside src");
    assert!(sandbox.fail(&["undo"]).contains("symlink"));
    assert_eq!(sandbox.sh("ls ../outside"), "file\n");
}

#[test]
fn what_a_command_reaches_through_a_symlink_is_saved() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("mkdir -p ../outside/inner; echo work > ../outside/inner/file; ln -s ../outside link; mv .env ../keys; ln -s ../keys .env");
    for command in ["rm -rf link/inner", "rm -rf link/ || true", "echo gone > .env"] {
        sandbox.discard(command);
        sandbox.succeed(&["undo"]);
        assert_eq!([sandbox.read("link/inner/file"), sandbox.read("../keys")], ["work\n", "KEY=value\n"]);
    }
}

#[test]
fn a_merge_in_progress_comes_back() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("git checkout -qb other; echo a > src/main.rs; git commit -qam a; git checkout -q main; echo b > src/main.rs; git commit -qam b; git merge other || true");
    let state = || sandbox.sh("git ls-files --stage; cat src/main.rs .git/MERGE_HEAD");
    let before = state();
    sandbox.discard(RESET);
    sandbox.succeed(&["undo"]);
    assert_eq!(state(), before);
}

#[test]
fn a_branch_outlives_every_other_ref_that_shared_its_commits() {
    for set_up in ["", "git update-ref refs/remotes/origin/main main"] {
        let sandbox = Sandbox::unattended();
        sandbox.sh(set_up);
        sandbox.sh("git checkout -qb topic; echo work > file; git add file; git commit -qm work; git branch twin; git checkout -q main");
        sandbox.discard("git branch -D topic");
        sandbox.sh(&format!("git branch -D twin; git commit -q --amend -m reworded; {FORGET_EVERYTHING}"));
        sandbox.succeed(&["undo"]);
        assert_eq!(sandbox.sh("git fsck --no-dangling; git show topic:file"), "work\n");
    }
}

#[test]
fn unusual_repositories() {
    for set_up in [
        "rm -rf .git; git init -q",
        "rm -rf .git; git init -q --object-format=sha256; git add -A; git commit -qm start",
        "git checkout -q --detach",
        "git update-index --split-index",
        "git update-index --index-version 4",
        "git config core.autocrlf true",
        "cd ..; mv project main; git -C main worktree add -q ../project",
    ] {
        let sandbox = Sandbox::unattended();
        sandbox.sh(set_up);
        sandbox.sh("echo staged > src/main.rs; git add -A; printf 'unstaged\\r\\n' > src/main.rs");
        sandbox.discard(RESET);
        sandbox.sh(FORGET_EVERYTHING);
        sandbox.succeed(&["undo"]);
        assert_eq!(sandbox.sh("git show :src/main.rs; cat src/main.rs"), "staged\nunstaged\r\n", "{set_up}");
    }
}

#[test]
fn a_whole_repository_comes_back() {
    let sandbox = Sandbox::unattended();
    sandbox.sh("git clone -q . clone; chmod 555 clone/docs");
    assert_eq!(sandbox.hook("rm -rf clone").decision(), "allow");
    sandbox.sh("chmod 755 clone/docs; rm -rf clone");
    sandbox.succeed(&["undo"]);
    assert!(sandbox.project.join("clone/docs").metadata().unwrap().permissions().readonly());
    assert_eq!(sandbox.sh("cd clone; chmod 755 docs; git fsck; git status --short; git log --format=%s"), "start\n");
}

#[test]
fn a_damaged_snapshot_changes_nothing() {
    let sandbox = Sandbox::unattended();
    sandbox.write("src/main.rs", "edit");
    sandbox.discard("git checkout src/main.rs");
    Connection::open(sandbox.vault()).unwrap().execute("UPDATE chunks SET data = x'00'", []).unwrap();
    assert!(sandbox.fail(&["undo"]).contains("damaged"));
    assert_eq!(sandbox.read("src/main.rs"), "fn main() {}\n");
}

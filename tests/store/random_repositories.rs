//! Really runs each kind of discard on random scratch repositories, and undoes it.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};

use fastrand::Rng;

use super::*;

const NAMES: [&[u8]; 12] = [
    b"a",
    b"b.txt",
    b"c.log",
    b"sub",
    b"with space",
    b"-dash",
    b"quo\"te'",
    b"new\nline",
    b"st*r[1]",
    b".hidden",
    "ünï".as_bytes(),
    if cfg!(target_os = "linux") { b"latin\xe9" } else { b"latin" },
];

const DISCARDS: &[&str] = &[
    "git checkout -- .",
    "git checkout src/main.rs",
    "git checkout HEAD -- src",
    "git checkout other -- .",
    "git checkout -f",
    "git checkout -f other",
    "git checkout -- '*.rs'",
    "git switch --discard-changes other",
    "git restore .",
    "cd src && git restore main.rs",
    "git restore --staged --worktree .",
    "git restore --source=HEAD~1 src",
    "git reset --hard",
    "git -C src reset --hard HEAD~1",
    "git reset --hard other",
    "git clean -f",
    "git clean -fd",
    "git clean -fdx",
    "git clean -fdX",
    "cd src && git clean -fdx -e '*.txt' .",
    "git reset --hard && git clean -fd",
    "git reset -q && git checkout -- . && git clean -fd",
    "git branch -D other",
    "git stash drop 'stash@{1}'",
    "git stash clear",
    "rm -rf src",
    "rm -r src docs/notes.md",
    "rm -rf docs/n* src/",
    "find src -delete",
    "echo gone > .env",
];

/// Set `DCG_TEST_SEEDS` to try more.
#[test]
fn undo_brings_back_the_tree_the_index_and_the_refs() {
    let seeds = std::env::var("DCG_TEST_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    for (seed, command) in DISCARDS.iter().cycle().take(seeds * DISCARDS.len()).enumerate() {
        let sandbox = repository(&mut Rng::with_seed(seed as u64));
        println!("seed {seed}: {command}");
        let before = picture(&sandbox);
        sandbox.discard(command);
        let after = picture(&sandbox);
        assert_ne!(after, before, "it destroyed nothing");

        for (undos, wanted) in [(1, &before), (2, &after)] {
            sandbox.sh(
                "git reflog expire --expire=now --expire-unreachable=now HEAD refs/heads/main; git gc -q --prune=now",
            );
            sandbox.succeed(&["undo"]);
            sandbox.sh("git fsck --connectivity-only");
            let found = picture(&sandbox);
            let wrong: Vec<_> = found.iter().filter(|line| !wanted.contains(line)).collect();
            let missing: Vec<_> = wanted.iter().filter(|line| !found.contains(line)).collect();
            assert!(found == *wanted, "undo {undos}: wrong {wrong:#?}, missing {missing:#?}");
            // Putting a stash back overwrites nothing, so there is nothing to undo.
            if command.contains("stash") {
                break;
            }
        }
    }
}

/// Two branches, three stashes, and staged, unstaged, untracked and ignored files.
fn repository(random: &mut Rng) -> Sandbox {
    let sandbox = Sandbox::unattended();
    let mut stir = |script: &str| {
        (0..8).for_each(|_| change(&sandbox, random));
        sandbox.write("src/main.rs", format!("// {}\n", random.u64(..)));
        sandbox.sh(script);
    };
    stir("echo '*.log' >> .gitignore; git add -A; git commit -qm one; git checkout -qb other");
    stir("git add -Af -- . ':!.env'; git commit -qm other; git checkout -q main");
    stir("git add -A; git commit -qm two");
    stir("for n in 1 2 3; do echo $n >> docs/notes.md; git stash push -qm $n docs/notes.md; done; git add -A");
    stir(
        "echo new > src/new; echo log > src/out.log; echo soon > src/soon; git add -N src/soon; echo more >> docs/notes.md",
    );
    if random.bool() {
        sandbox.write(".gitignore", ".env\n*.log\n*.txt\n");
    }
    sandbox
}

/// Puts something at a random path, or takes away what is there.
fn change(sandbox: &Sandbox, random: &mut Rng) {
    let is_fixed = |path: &PathBuf| path.ends_with("main.rs");
    let existing: Vec<PathBuf> =
        below(&sandbox.project.join("src")).into_iter().filter(|path| !is_fixed(path)).collect();
    let path = match random.choice(existing).filter(|_| random.bool()) {
        Some(path) => path,
        None => {
            let top = sandbox.project.join(random.choice(["", "src", "src"]).unwrap());
            (0..random.usize(1..4)).fold(top, |path, _| path.join(OsStr::from_bytes(random.choice(NAMES).unwrap())))
        }
    };
    for part in path.ancestors().collect::<Vec<_>>().into_iter().rev() {
        if part.is_symlink() || part.is_file() {
            fs::remove_file(part).unwrap();
        } else if part == path && part.is_dir() {
            fs::remove_dir_all(part).unwrap();
        }
    }
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    match random.u8(..8) {
        0 => {}
        1 => symlink(random.choice(["nowhere", "../docs", "main.rs"]).unwrap(), &path).unwrap(),
        2 => fs::create_dir(&path).unwrap(),
        kind => {
            let binary = (0..random.usize(..3000)).map(|_| random.u8(..)).collect();
            fs::write(&path, if kind == 3 { binary } else { format!("{}\r\n", random.u8(..)).into_bytes() }).unwrap();
            fs::set_permissions(
                &path,
                fs::Permissions::from_mode(random.choice([0o644, 0o755, 0o600, 0o444]).unwrap()),
            )
            .unwrap();
        }
    }
}

/// A line for each path of the work tree, each index entry, each ref and each stash.
fn picture(sandbox: &Sandbox) -> Vec<String> {
    let paths = below(&sandbox.project).into_iter().filter(|path| !path.starts_with(sandbox.project.join(".git")));
    let line = |path: PathBuf| {
        let content = if path.is_symlink() { None } else { fs::read(&path).ok() };
        let hash = std::hash::BuildHasher::hash_one(
            &std::hash::BuildHasherDefault::<std::hash::DefaultHasher>::new(),
            content,
        );
        let mode = path.symlink_metadata().unwrap().permissions().mode();
        format!("{:?} {mode:o} {hash:x} {:?}", path.strip_prefix(&sandbox.project).unwrap(), fs::read_link(&path).ok())
    };
    let git = "git ls-files --stage -v; git diff --cached --name-status; git for-each-ref; git symbolic-ref HEAD; git stash list --format='%H %gs'";
    paths.map(line).chain(sandbox.sh(git).lines().map(str::to_owned)).collect()
}

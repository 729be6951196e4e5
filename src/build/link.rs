//! Links the release binary as a static position-independent executable on Linux with glibc.
//!
//! The dynamic loader costs more than a whole verdict. `+crt-static` would remove it too, but it
//! breaks procedural macros unless `--target` is given, and `cargo install` would not see it.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::Outcome;

/// The libraries that rustc always asks the linker for in their shared form.
const SHARED: [&str; 7] = ["c", "m", "dl", "rt", "util", "pthread", "gcc_s"];

pub fn configure(out: &Path) -> Outcome<()> {
    println!("cargo::rerun-if-env-changed=DCG_LINK_DYNAMIC");
    let target = env::var("TARGET")?;
    let wanted = env::var("PROFILE")? == "release"
        && target.ends_with("-linux-gnu")
        && target == env::var("HOST")?
        && env::var_os("DCG_LINK_DYNAMIC").is_none();
    if !wanted {
        return Ok(());
    }
    // Linker scripts under the shared libraries' names redirect those requests to the archives.
    let scripts = out.join("static-libraries");
    fs::create_dir_all(&scripts)?;
    for library in SHARED {
        fs::write(scripts.join(format!("lib{library}.so")), "GROUP(-l:libc.a -l:libm.a -l:libgcc_eh.a -l:libgcc.a)")?;
    }
    let arguments = [format!("-L{}", scripts.display()), "-static-pie".to_owned()];
    if links_and_runs(out, &arguments)? {
        for argument in arguments {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    Ok(())
}

/// Not every system has glibc's archives, so a small program tries the link first.
fn links_and_runs(out: &Path, arguments: &[String]) -> Outcome<bool> {
    let (source, program) = (out.join("probe.rs"), out.join("probe"));
    fs::write(
        &source,
        "fn main() { std::thread::spawn(|| std::panic::catch_unwind(|| panic!()).unwrap_err()).join().unwrap(); }",
    )?;
    let mut rustc = Command::new(env::var("RUSTC")?);
    rustc.arg(&source).arg("-o").arg(&program);
    rustc.args(arguments.iter().map(|argument| format!("-Clink-arg={argument}")));
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    Ok(succeeds(&mut rustc) && succeeds(&mut Command::new(program)))
}

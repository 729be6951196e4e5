//! Links the release binary for a quick start, on Linux with glibc. Page faults are most of what a hook
//! call costs. A build script does this because `cargo install` ignores `.cargo/config.toml`.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::Outcome;

/// The libraries that rustc always asks the linker for in their shared form.
const SHARED: [&str; 7] = ["c", "m", "dl", "rt", "util", "pthread", "gcc_s"];

/// Symbols, and members of glibc's archive, from `benches/hot_functions.py`. A stale one only costs a page fault.
const HOT_FUNCTIONS: &str = include_str!("hot-functions.txt");

pub(crate) fn configure(out: &Path) -> Outcome<()> {
    println!("cargo::rerun-if-env-changed=DCG_LINK_DYNAMIC");
    let target = env::var("TARGET")?;
    if env::var("PROFILE")? != "release" || !target.ends_with("-linux-gnu") || target != env::var("HOST")? {
        return Ok(());
    }
    let linking = if env::var_os("DCG_LINK_DYNAMIC").is_some() { Vec::new() } else { static_pie(out)? };
    let packed_relocations = vec!["-Wl,-z,pack-relative-relocs".to_owned()];
    // The kernel maps a file's pages in aligned runs of this size.
    let aligned = ["-Wl,-z,max-page-size=65536", "-Wl,-z,separate-loadable-segments"].map(str::to_owned).to_vec();
    let mut accepted = Vec::new();
    for wanted in [linking, packed_relocations, aligned, hot_functions_together(out)?] {
        if links_and_runs(out, &[&accepted[..], &wanted].concat())? {
            accepted.extend(wanted);
        }
    }
    accepted.iter().for_each(|argument| println!("cargo::rustc-link-arg-bins={argument}"));
    Ok(())
}

/// The dynamic loader costs more than a whole verdict. `+crt-static` would remove it too, but it breaks
/// procedural macros unless `--target` is given.
fn static_pie(out: &Path) -> Outcome<Vec<String>> {
    // Linker scripts under the shared libraries' names redirect those requests to the archives.
    let scripts = out.join("static-libraries");
    fs::create_dir_all(&scripts)?;
    for library in SHARED {
        fs::write(scripts.join(format!("lib{library}.so")), "GROUP(-l:libc.a -l:libm.a -l:libgcc_eh.a -l:libgcc.a)")?;
    }
    Ok(vec![format!("-L{}", scripts.display()), "-static-pie".to_owned()])
}

/// The hook runs a twentieth of the code. Left where they fall, its functions touch most pages of the rest.
fn hot_functions_together(out: &Path) -> Outcome<Vec<String>> {
    let (members, symbols): (Vec<&str>, Vec<&str>) = HOT_FUNCTIONS.lines().partition(|line| line.ends_with(".o"));
    let function = |symbol: &str| format!("*(.text.{symbol} .text.unlikely.{symbol})\n");
    let mut sections: String = members.iter().map(|member| format!("*libc.a:{member}(.text .text.*)\n")).collect();
    sections.extend(symbols.iter().copied().map(function));
    let numbered_copies = symbols.iter().filter(|symbol| symbol.starts_with("_R")).map(|symbol| format!("{symbol}.*"));
    sections.extend(numbered_copies.map(|copies| function(&copies)));
    // Another toolchain or source of the package changes the hashes. Then all of a function's instances are taken.
    let without_hash = |symbol: &&str| Some(function(&format!("{}17h*", symbol.rsplit_once("17h")?.0)));
    sections.extend(symbols.iter().filter_map(without_hash));
    let constants = "SECTIONS { .rodata.libc : { *libc.a:*(.rodata .rodata.*) } } INSERT BEFORE .rodata;";
    let script = out.join("hot-functions.ld");
    fs::write(
        &script,
        format!(
            "SECTIONS {{ .text.hook : {{ *crt1.o(.text) *crtbegin*.o(.text) *(.iplt)\n{sections}}} }} INSERT BEFORE .text;\n{constants}"
        ),
    )?;
    Ok(vec![format!("-T{}", script.display())])
}

/// Not every system has glibc's archives or a recent linker, so a small program tries the link first.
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

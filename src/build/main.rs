//! Compiles `packs/` and `grammars/` into static tables, and sets up the link.

mod families;
mod link;
mod tables;

// The library uses the parts of these shared files that the build does not.
#[allow(dead_code, unreachable_pub)]
#[path = "../model/vocabulary.rs"]
mod model;
#[allow(dead_code, unreachable_pub)]
#[path = "../packs/pattern.rs"]
mod pattern;
#[allow(dead_code, unreachable_pub, unused_imports)]
#[path = "../packs/schema/mod.rs"]
mod schema;

use std::env;
use std::error::Error;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Outcome<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    tables::write(&out)?;
    link::configure(&out)?;
    let rustc = Command::new(env::var("RUSTC")?).arg("--version").output()?;
    let rustc = String::from_utf8_lossy(&rustc.stdout);
    println!("cargo::rustc-env=DCG_BUILD={} {}, {}", env::var("TARGET")?, env::var("PROFILE")?, rustc.trim());
    Ok(())
}

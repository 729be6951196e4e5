//! Where an export or a backup goes.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::export_file;
use crate::cli::{Consent, ErrorCode, Failure, Globals};
use crate::store::history::Database;
use crate::store::replace_private;

/// Enough of a file to know it by.
const OPENING_BYTES: u64 = 128;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Destination {
    /// Compress with gzip
    #[arg(short = 'z', long)]
    pub compress: bool,
    #[command(flatten)]
    pub consent: Consent,
}

type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> Result<(), Failure>;

impl Destination {
    /// Writes a private file, whole or not at all, but never over one of `spared`.
    pub(crate) fn write_file(
        &self,
        file: &Path,
        spared: &[PathBuf],
        globals: &Globals,
        fill: Fill,
    ) -> Result<(), Failure> {
        let unwritten = |error: io::Error| Failure::io(format_args!("cannot write {}", file.display()), &error);
        let real = |path: &Path| fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if spared.iter().any(|spared| real(spared) == real(file)) {
            return Err(Failure::new(
                ErrorCode::BadInput,
                format_args!("{} is a history database in use", file.display()),
            ));
        }
        if file.is_file() && !is_replaceable(file).map_err(unwritten)? {
            self.consent.require(format_args!("replace {}, which is no copy of history", file.display()), globals)?;
        }
        if self.consent.is_dry_run() {
            return Ok(());
        }
        if file.exists() && !file.is_file() {
            return self.write(&mut File::create(file).map_err(unwritten)?, fill);
        }
        let mut sink = replace_private(&real(file))?;
        self.write(&mut sink, fill)?;
        sink.commit().map_err(unwritten)
    }

    pub(crate) fn write_stdout(&self, fill: Fill) -> Result<(), Failure> {
        if self.compress && io::stdout().is_terminal() {
            return Err(Failure::new(ErrorCode::Unusable, "a terminal cannot show gzip; add --output FILE"));
        }
        self.write(&mut io::stdout().lock(), fill)
    }

    fn write(&self, sink: &mut dyn Write, fill: Fill) -> Result<(), Failure> {
        if !self.compress {
            return fill(sink);
        }
        let mut encoder = GzEncoder::new(sink, Compression::default());
        fill(&mut encoder)?;
        encoder.finish().map(drop).map_err(export_file::unwritten)
    }
}

/// Whether the file is empty, or an earlier export or backup.
fn is_replaceable(file: &Path) -> io::Result<bool> {
    let opening = |source: &mut dyn Read| {
        let mut bytes = Vec::new();
        source.take(OPENING_BYTES).read_to_end(&mut bytes).map(|_| bytes)
    };
    let bytes = opening(&mut GzDecoder::new(File::open(file)?)).or_else(|_| opening(&mut File::open(file)?))?;
    Ok(bytes.is_empty() || Database::opens_with(&bytes) || export_file::opens_with(&bytes))
}

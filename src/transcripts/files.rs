//! Finding transcripts.

use std::fs::{self, File};
use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use jiff::Timestamp;

use super::{FORMATS, TranscriptFormat, TranscriptReader, gemini, pi};
use crate::hosts::setup::Places;
use crate::hosts::setups;

const BUFFER_BYTES: usize = 256 * 1024;
/// Stands for the folder of a transcript that names none.
const UNKNOWN_FOLDER: &str = "/home/unknown/project";

pub(crate) struct Transcript {
    pub path: PathBuf,
    pub bytes: u64,
    pub modified: Timestamp,
    format: Option<&'static TranscriptFormat>,
}

/// A transcript, or why a file or folder cannot be looked at.
type Found = Result<Transcript, String>;

/// Those of the hosts that are wanted, in the folders where each keeps them.
pub(crate) fn on_this_machine(places: &Places, is_wanted: impl Fn(&TranscriptFormat) -> bool) -> Vec<Found> {
    let (setups, mut found) = (setups(places), Vec::new());
    for format in FORMATS.into_iter().filter(|format| is_wanted(format)) {
        let own = setups.iter().filter(|setup| setup.id == format.id);
        let mut folders: Vec<PathBuf> =
            own.flat_map(|setup| format.folders.iter().map(|name| setup.folder.join(name))).collect();
        if format.id == pi::FORMAT.id {
            folders.extend(pi::moved_folder(places));
        }
        found.extend(folders.iter().filter(|folder| folder.is_dir()).flat_map(|folder| walk(folder, Some(format))));
    }
    found
}

/// A file, or the transcripts in a folder, of whichever host.
pub(crate) fn below(path: &Path) -> Vec<Found> {
    if path.is_dir() { walk(path, None).collect() } else { vec![Transcript::at(path, None)] }
}

fn walk(folder: &Path, format: Option<&'static TranscriptFormat>) -> impl Iterator<Item = Found> + use<> {
    let is_transcript = move |path: &Path| match path.extension().and_then(|extension| extension.to_str()) {
        Some("json") => gemini::is_chat(path),
        // Gemini CLI keeps other files among them.
        Some("jsonl") => format.is_none_or(|format| format.id != gemini::FORMAT.id) || gemini::is_chat(path),
        Some("zst") => path.file_stem().is_some_and(|stem| stem.as_encoded_bytes().ends_with(b".jsonl")),
        _ => false,
    };
    let entries = WalkBuilder::new(folder).standard_filters(false).follow_links(true).build();
    entries.filter_map(move |entry| match entry {
        Ok(entry) => {
            let is_file = entry.file_type().is_some_and(|kind| kind.is_file());
            (is_file && is_transcript(entry.path())).then(|| Transcript::at(entry.path(), format))
        }
        Err(error) => Some(Err(error.to_string())),
    })
}

impl Transcript {
    fn at(path: &Path, format: Option<&'static TranscriptFormat>) -> Found {
        let found = fs::metadata(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let modified = found.modified().ok().and_then(|time| time.try_into().ok()).unwrap_or_else(Timestamp::now);
        Ok(Self { path: path.to_owned(), bytes: found.len(), modified, format })
    }

    pub(crate) fn open(&self) -> io::Result<TranscriptReader<BufReader<File>>> {
        let has_extension = |wanted: &str| self.path.extension().is_some_and(|extension| extension == wanted);
        if has_extension("zst") {
            return Err(io::Error::new(ErrorKind::Unsupported, "it is compressed"));
        }
        let input = BufReader::with_capacity(BUFFER_BYTES, File::open(&self.path)?);
        let cwd = gemini::project(&self.path).unwrap_or_else(|| UNKNOWN_FOLDER.to_owned());
        let reader = TranscriptReader::new(input, self.format, cwd, self.modified);
        Ok(if has_extension("json") { reader.whole() } else { reader })
    }
}

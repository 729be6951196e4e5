//! The repository around the scanned files: its other files, and the text of any of them.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::files::{ListedFile, Listing};
use super::git::Blobs;
use crate::formats::{self, Format, gitlab};
use crate::model::path;
use crate::model::text::decode_lines;

const SHEBANG_BYTES: u64 = 512;

pub(super) struct Project<'a> {
    root: &'a Path,
    listing: &'a Listing,
    max_size: u64,
    /// What git holds for the files of a diff, which counts instead of the working copy.
    blobs: HashMap<&'a str, &'a str>,
    git: Option<Mutex<Blobs>>,
    files: OnceLock<Vec<String>>,
    gitlab_pipeline: OnceLock<Vec<(String, String)>>,
}

impl<'a> Project<'a> {
    pub(crate) fn new(root: &'a Path, listing: &'a Listing, max_size: u64) -> Result<Self, String> {
        let blob = |file: &'a ListedFile| Some((file.in_project.as_str(), file.blob.as_deref()?));
        let blobs: HashMap<&str, &str> = listing.files.iter().filter_map(blob).collect();
        let git = (!blobs.is_empty()).then(|| Blobs::open(root).map(Mutex::new)).transpose();
        let git = git.map_err(|error| format!("cannot run git: {error}"))?;
        Ok(Self { root, listing, max_size, blobs, git, files: OnceLock::new(), gitlab_pipeline: OnceLock::new() })
    }

    /// A file's format and text, or `None` if it holds no commands. The error says why it was not read.
    pub(crate) fn open(&self, file: &str) -> Result<Option<(Format, String)>, String> {
        let start = |limit: u64| self.start_of(file, limit).map_err(|error| format!("cannot be read: {error}"));
        let is_included = || formats::Project::gitlab_pipeline(self).iter().any(|(name, _)| name == file);
        let needs_content = formats::needs_content(file);
        let named = match formats::by_name(file) {
            _ if needs_content && is_included() => Some(Format::GitlabCi),
            // Python under a shell's shebang is a slip, or starts itself again as Python.
            None if !needs_content && !file.ends_with(".py") => {
                formats::by_shebang(&decode_lines(&start(SHEBANG_BYTES)?))
            }
            named => named,
        };
        if named.is_none() && !needs_content {
            return Ok(None);
        }
        let bytes = start(self.max_size.saturating_add(1))?;
        let text = formats::with_plain_line_ends(&decode_lines(&bytes));
        let Some(format) = named.or_else(|| formats::by_content(&text)) else { return Ok(None) };
        // Other programs' command files, such as U-Boot's, end in `.cmd` too. cmd has no such comment.
        if file.ends_with(".cmd") && text.starts_with('#') {
            return Ok(None);
        }
        if bytes.len() as u64 > self.max_size {
            return Err(format!("larger than the limit of {} bytes, which --max-file-size sets", self.max_size));
        }
        if text.contains('\0') {
            return Err("not text: it holds NUL bytes".to_owned());
        }
        Ok(Some((format, text)))
    }

    fn start_of(&self, file: &str, limit: u64) -> io::Result<Vec<u8>> {
        if let (Some(blob), Some(git)) = (self.blobs.get(file), &self.git) {
            return git.lock().unwrap_or_else(PoisonError::into_inner).read(blob, limit);
        }
        let file = self.on_disk(file);
        let metadata = fs::metadata(&file)?;
        // Opening anything else could wait for ever.
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let mut bytes = Vec::with_capacity(usize::try_from(metadata.len().min(limit)).unwrap_or(0));
        File::open(file)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// A name that is not UTF-8 has lost some bytes in its text form.
    fn on_disk(&self, file: &str) -> PathBuf {
        let is_it = |listed: &&ListedFile| listed.in_project == file;
        let listed =
            file.contains(char::REPLACEMENT_CHARACTER).then(|| self.listing.files.iter().find(is_it)).flatten();
        listed.map_or_else(|| self.root.join(file), |listed| listed.absolute.clone())
    }
}

impl formats::Project for Project<'_> {
    fn read(&self, file: &str) -> Option<String> {
        let is_inside = !path::is_absolute(file) && !file.starts_with("../");
        let bytes = is_inside.then(|| self.start_of(file, self.max_size).ok()).flatten()?;
        Some(formats::with_plain_line_ends(&decode_lines(&bytes)))
    }

    fn files(&self) -> &[String] {
        self.files.get_or_init(|| self.listing.whole_project(self.root))
    }

    fn gitlab_pipeline(&self) -> &[(String, String)] {
        self.gitlab_pipeline.get_or_init(|| gitlab::pipeline_files(self))
    }
}

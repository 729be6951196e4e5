//! What `install` changed in one file, so that `uninstall` can put back every byte. It is a
//! difference and not a copy, because settings files hold API keys.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};

use super::files;
use crate::config::files::write;
use crate::model::text::sha256;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Receipt {
    version: u32,
    installed_sha256: String,
    /// Bytes of the installed text, and what stood in their place.
    undo: Vec<(Range<usize>, Vec<u8>)>,
    pub made_file: bool,
    /// How many of the folders above the file `install` made.
    pub made_folders: usize,
}

impl Receipt {
    pub(crate) fn new(original: Option<&str>, installed: &str, made_folders: usize) -> Self {
        let old = original.unwrap_or_default().as_bytes();
        let mut input = InternedInput::default();
        input.update_before(installed.bytes());
        input.update_after(old.iter().copied());
        let bytes = |range: Range<u32>| range.start as usize..range.end as usize;
        let diff = Diff::compute(Algorithm::MyersMinimal, &input);
        let undo = diff.hunks().map(|hunk| (bytes(hunk.before), old[bytes(hunk.after)].to_vec())).collect();
        Self {
            version: VERSION,
            installed_sha256: sha256(installed),
            undo,
            made_file: original.is_none(),
            made_folders,
        }
    }

    pub(crate) fn load(state: &Path, file: &Path) -> Option<Self> {
        let receipt: Self = serde_json::from_slice(&fs::read(location(state, file)).ok()?).ok()?;
        (receipt.version == VERSION).then_some(receipt)
    }

    /// Without a receipt `uninstall` still removes the entry, so a failure here stops nothing.
    pub(crate) fn save(&self, state: &Path, file: &Path) {
        let mut folders = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folders, 0o700);
        let _ = folders.recursive(true).create(state.join("installs"));
        let _ = serde_json::to_string(self).map(|text| write(&location(state, file), &text));
    }

    pub(crate) fn discard(state: &Path, file: &Path) {
        let _ = files::delete(&location(state, file), 2);
    }

    /// The text before `install`, if the file has not changed since.
    pub(crate) fn original(&self, text: &str) -> Option<String> {
        if sha256(text) != self.installed_sha256 {
            return None;
        }
        let mut bytes = text.as_bytes().to_vec();
        for (range, old) in self.undo.iter().rev() {
            bytes.get(range.clone())?;
            bytes.splice(range.clone(), old.iter().copied());
        }
        String::from_utf8(bytes).ok()
    }
}

fn location(state: &Path, file: &Path) -> PathBuf {
    state.join("installs").join(sha256(&file.to_string_lossy())).with_extension("json")
}

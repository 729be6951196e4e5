//! Changes to an allowlist file that keep everything else in it as it was.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use jiff::Timestamp;
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, value};

use super::{Level, Selector};
use crate::config::folders::PROJECT_ALLOWLIST;
use crate::config::trust::{Trust, TrustRecord};
use crate::config::{Settings, files, time};

#[derive(Clone, Debug)]
pub(crate) struct NewEntry {
    pub selector: Selector,
    pub reason: String,
    pub added_by: Option<String>,
    pub expires_at: Option<String>,
    pub conditions: Vec<(String, String)>,
    pub paths: Vec<String>,
}

/// Appends an entry, stamped with the time, and says whether the file is trusted.
pub(crate) fn add(settings: &Settings, level: Level, entry: &NewEntry) -> io::Result<Trust> {
    change(settings, level, |document| {
        let mut table = entry.to_table();
        // Comments at the end of the file stay above the new entry.
        let above = take_trailing(document);
        let is_first_line = document.is_empty() && above.is_empty();
        let gap = if is_first_line || above.ends_with("\n\n") { "" } else { "\n" };
        match document.entry("allow").or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) => {
                table.decor_mut().set_prefix(format!("{above}{gap}"));
                tables.push(table);
            }
            other => {
                let not_a_list = || io::Error::other("`allow` is not a list of entries");
                other.as_array_mut().ok_or_else(not_a_list)?.push(table.into_inline_table());
                document.set_trailing(above);
            }
        }
        Ok(())
    })
}

/// Removes the entries that `is_unwanted` picks, given a look-up of their text fields, and counts them.
/// A list reads as one item a line.
pub(crate) fn remove(
    settings: &Settings,
    level: Level,
    is_unwanted: impl Fn(&dyn Fn(&str) -> Option<String>) -> bool,
) -> io::Result<usize> {
    if !level.path(settings).is_some_and(|path| path.exists()) {
        return Ok(0);
    }
    let picks = |table: &dyn TableLike| {
        is_unwanted(&|key| {
            let (_, item) = table.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
            let lines = || Some(Vec::from_iter(item.as_array()?.iter().filter_map(|it| it.as_str())).join("\n"));
            item.as_str().map(str::to_owned).or_else(|| item.as_datetime().map(ToString::to_string)).or_else(lines)
        })
    };
    let mut removed = 0;
    change(settings, level, |document| {
        // The comments above an entry may be about the whole file, so they pass to what follows.
        let mut orphaned = String::new();
        match document.get_mut("allow") {
            Some(Item::ArrayOfTables(tables)) => {
                for table in tables.iter_mut() {
                    let above = table.decor().prefix().and_then(RawString::as_str).unwrap_or_default().to_owned();
                    if !picks(table) {
                        table.decor_mut().set_prefix(std::mem::take(&mut orphaned) + &above);
                    } else if above.contains('#') {
                        orphaned.push_str(&above);
                    }
                }
                removed = tables.iter().filter(|table| picks(*table)).count();
                tables.retain(|table| !picks(table));
            }
            Some(Item::Value(toml_edit::Value::Array(items))) => {
                let before = items.len();
                items.retain(|item| !item.as_inline_table().is_some_and(|table| picks(table)));
                removed = before - items.len();
            }
            _ => {}
        }
        orphaned.push_str(&take_trailing(document));
        document.set_trailing(orphaned);
        Ok(())
    })?;
    Ok(removed)
}

impl NewEntry {
    fn to_table(&self) -> Table {
        let mut table = Table::new();
        let (key, selected) = self.selector.parts();
        let added_at = time::written(Timestamp::now());
        let texts = [
            (key, Some(selected)),
            ("reason", Some(&self.reason)),
            ("added_by", self.added_by.as_deref()),
            ("added_at", Some(&added_at)),
            ("expires_at", self.expires_at.as_deref()),
        ];
        table.extend(texts.into_iter().filter_map(|(key, text)| Some((key, value(text?)))));
        if !self.conditions.is_empty() {
            table["conditions"] = value(self.conditions.iter().cloned().collect::<InlineTable>());
        }
        if !self.paths.is_empty() {
            table["paths"] = value(self.paths.iter().collect::<toml_edit::Array>());
        }
        table
    }
}

fn take_trailing(document: &mut DocumentMut) -> String {
    let trailing = document.trailing().as_str().unwrap_or_default().to_owned();
    document.set_trailing("");
    trailing
}

/// The user's own edit keeps a trusted or new project file trusted, and vouches for no other.
fn change(
    settings: &Settings,
    level: Level,
    edit: impl FnOnce(&mut DocumentMut) -> io::Result<()>,
) -> io::Result<Trust> {
    let path = level.path(settings).ok_or_else(|| io::Error::other("there is no home folder"))?;
    let _lock = lock_folder_of(&path)?;
    let before = files::read(&path)?.unwrap_or_default();
    let mut document: DocumentMut = before.parse().map_err(|error: toml_edit::TomlError| {
        let line = before[..error.span().map_or(0, |span| before.floor_char_boundary(span.start))].split('\n').count();
        io::Error::new(io::ErrorKind::InvalidData, format!("line {line} is invalid TOML: {}", error.message()))
    })?;
    let untouched = document.to_string();
    edit(&mut document)?;
    let mut record = TrustRecord::load(&settings.folders, &settings.project);
    let needs_trust = level == Level::Project && !before.trim().is_empty();
    let trust = if needs_trust { record.trust_in(PROJECT_ALLOWLIST, &before) } else { Trust::Trusted };
    if document.to_string() != untouched {
        let after = files::with_line_endings_of(&before, &document.to_string());
        files::write(&path, &after)?;
        if level == Level::Project && trust == Trust::Trusted {
            record.approve(PROJECT_ALLOWLIST, &after);
            record.save(&settings.folders)?;
        }
    }
    Ok(trust)
}

/// Two edits at once must not lose one. The file is replaced, so the lock is on its folder, where
/// the platform allows that.
fn lock_folder_of(file: &Path) -> io::Result<Option<File>> {
    let folder = file.parent().unwrap_or(file);
    fs::create_dir_all(folder)?;
    Ok(File::open(folder).ok().filter(|handle| handle.lock().is_ok()))
}

//! What one of a host's files holds of dcg, and its text with and without dcg.

use std::path::Path;

use serde_json::Value;

use super::program::ON_PATH;
use super::receipt::Receipt;
use super::{
    Fault, Form, HookEntry, HookFile, HookList, MARKER, Places, Registered, Setup, files, json_file, toml_file,
    yaml_file,
};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// One settings file as it is now.
pub(super) struct Installation<'a> {
    setup: &'a Setup,
    form: &'a Form,
    places: &'a Places,
    file: &'a Path,
    is_project: bool,
    /// `None` if there is no file.
    pub text: Option<String>,
    settings: Value,
    pub hooks: Vec<Registered>,
}

impl<'a> Installation<'a> {
    pub(crate) fn read(setup: &'a Setup, places: &'a Places, file: &'a Path) -> Result<Self, String> {
        let is_project = file.parent() != setup.user_file.parent();
        let form = setup.project_form.as_ref().filter(|_| is_project).unwrap_or(&setup.form);
        let mut now = Self {
            setup,
            form,
            is_project,
            places,
            file,
            text: files::read(file)?,
            settings: Value::Null,
            hooks: Vec::new(),
        };
        now.settings = now.parse(now.body())?;
        if let Some(entry) = form.entry() {
            let found = entry.lists.iter().flat_map(|list| entry.find(list, &now.settings, &places.program));
            now.hooks = found.map(|hook| Registered { file: file.to_owned(), ..hook }).collect();
        }
        Ok(now)
    }

    pub(crate) fn is_installed(&self) -> bool {
        !self.hooks.is_empty()
            || (self.form.entry().is_none() && self.body().lines().take(10).any(|line| line.contains(MARKER)))
    }

    pub(crate) fn target(&self) -> HookFile<'a> {
        let is_project = self.is_project;
        HookFile { file: self.file, is_project, program: if is_project { ON_PATH } else { &self.places.program } }
    }

    pub(crate) fn copy_is_due(&self) -> bool {
        !self.is_project && self.places.copy_is_due()
    }

    /// Cline turns a script off by its permissions.
    pub(crate) fn is_switched_off(&self) -> bool {
        self.body().starts_with("#!") && files::to_run(self.file).is_some()
    }

    pub(crate) fn staleness(&self) -> Option<Fault> {
        let Some(entry) = self.form.entry() else {
            // git may change the line endings on checkout.
            let is_ours = self.body().lines().eq(self.form.whole(self.target())?.lines());
            let other_text = (!is_ours).then_some("the file is not the one that this dcg writes");
            let why = other_text.or(self.is_switched_off().then_some("the script is not executable"));
            return why.map(|why| Fault::stale(true, why));
        };
        match self.version_key(entry) {
            Some(key) if self.settings[key].is_null() => {
                Some(Fault::stale(true, format_args!("the file lacks \"{key}\"")))
            }
            _ => entry.lists.iter().find_map(|list| entry.staleness(list, &self.hooks_in(list), self.target())),
        }
    }

    pub(crate) fn unreadable_comments(&self) -> Option<Fault> {
        let is_strict = matches!(self.form, Form::Json(entry) if !entry.allows_comments);
        (is_strict && !self.body().trim().is_empty() && serde_json::from_str::<Value>(self.body()).is_err()).then(
            || {
                let remedy = format!(
                    "Take the comments out of {}: {} ignores a file that is not plain JSON, and dcg with it.",
                    self.file.display(),
                    self.setup.name
                );
                Fault::error("the file has comments, so the host ignores it", &remedy)
            },
        )
    }

    fn hooks_in(&self, list: &HookList) -> Vec<Registered> {
        self.hooks.iter().filter(|hook| hook.event == list.event).cloned().collect()
    }

    /// The text after any byte order mark.
    fn body(&self) -> &str {
        self.text.as_deref().unwrap_or_default().trim_start_matches(BYTE_ORDER_MARK)
    }

    fn with_body(&self, body: &str) -> String {
        let text = self.text.as_deref().unwrap_or_default();
        [&text[..text.len() - self.body().len()], body].concat()
    }

    fn parse(&self, body: &str) -> Result<Value, String> {
        match self.form {
            Form::Json(_) => json_file::parse(body),
            Form::Yaml(_) => yaml_file::parse(body),
            Form::Toml(_) => toml_file::parse(body),
            Form::Bridge(_) | Form::Own(_) => Ok(Value::Null),
        }
    }

    fn version_key(&self, entry: &HookEntry) -> Option<&'static str> {
        entry.version_key.or(entry.user_version_key.filter(|_| !self.is_project))
    }

    pub(crate) fn with_dcg(&self, force: bool) -> Result<String, String> {
        let (body, target) = (self.body(), self.target());
        let Some(entry) = self.form.entry() else {
            let whole = self.form.whole(target).filter(|_| force || body.is_empty() || self.is_installed());
            return Ok(self.with_body(&whole.ok_or("this dcg did not write it; --force replaces it")?));
        };
        let start =
            self.version_key(entry).map_or_else(|| Ok(body.to_owned()), |key| json_file::add_version(body, key))?;
        let is_due = |list: &&HookList| force || entry.staleness(list, &self.hooks_in(list), target).is_some();
        let kept = if force { &[][..] } else { &self.hooks };
        let mut due = entry.lists.iter().filter(is_due);
        let edited =
            due.try_fold(start, |text, list| self.add(&text, entry, list, &entry.handler(list, target, kept)))?;
        Ok(self.with_body(&edited))
    }

    fn add(
        &self,
        text: &str,
        entry: &HookEntry,
        list: &HookList,
        handler: &[(String, Value)],
    ) -> Result<String, String> {
        let add = match self.form {
            Form::Yaml(_) => yaml_file::add,
            Form::Toml(_) => toml_file::add,
            _ => return json_file::add(text, entry, list, handler, &self.hooks_in(list)),
        };
        list.items().try_fold(self.remove(text, entry, list)?, |text, matcher| {
            let event = entry.event_key.map(|key| (key.to_owned(), list.event.into()));
            let matcher = matcher.map(|matcher| (entry.matcher_key.to_owned(), matcher.into()));
            add(&text, &entry.path(list), event.into_iter().chain(matcher).chain(handler.iter().cloned()).collect())
        })
    }

    fn remove(&self, text: &str, entry: &HookEntry, list: &HookList) -> Result<String, String> {
        // Where the events share a list, an earlier edit has moved its items.
        let found = entry.find(list, &self.parse(text)?, &self.places.program);
        match self.form {
            _ if found.is_empty() => Ok(text.to_owned()),
            Form::Yaml(_) => yaml_file::remove(text, &entry.path(list), &found),
            Form::Toml(_) => toml_file::remove(text, &entry.path(list), &found),
            _ => json_file::remove(text, entry, list, &found),
        }
    }

    /// `None` if the file is there for dcg alone.
    pub(crate) fn without_dcg(&self, receipt: Option<&Receipt>) -> Result<Option<String>, String> {
        let Some(text) = self.text.as_ref().filter(|_| self.is_installed()) else { return Ok(self.text.clone()) };
        let made_file = receipt.is_some_and(|receipt| receipt.made_file);
        if let Some(original) = receipt.and_then(|receipt| receipt.original(text)) {
            return Ok(Some(original).filter(|_| !made_file));
        }
        let Some(entry) = self.form.entry() else { return Ok(None) };
        let body = entry.lists.iter().try_fold(self.body().to_owned(), |text, list| self.remove(&text, entry, list))?;
        let bare: String = body.split_whitespace().collect();
        let is_vacant = ["", "{}"].contains(&bare.as_str())
            || self.version_key(entry).is_some_and(|key| bare == format!("{{\"{key}\":1}}"));
        let is_ours = made_file || self.file.file_stem().is_some_and(|stem| stem == "dcg");
        Ok((!(is_vacant && is_ours)).then(|| self.with_body(&body)))
    }
}

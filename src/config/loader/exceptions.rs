//! `[overrides]` and `[heredoc.allowlist]`.

use super::Loader;
use super::keys::language;
use crate::config::allowlist::{AllowOverrides, Entry, Selector};
use crate::config::document::{ConfigNode, Fault};
use crate::config::overrides::Overrides;

const SCRIPT_LAYER: &str = "heredoc";

impl Loader {
    pub(super) fn overrides(&mut self, key: &str, list: &ConfigNode) -> Result<(), Fault> {
        let Overrides { entries, blocks, faults, .. } = Overrides::of(key.trim_start_matches("overrides."), list)?;
        faults.into_iter().for_each(|fault| self.reject(key, fault));
        let (file, project) = (self.layer.file.clone(), self.layer.project.clone());
        blocks.into_iter().for_each(|pack| self.add_regex_pack(pack, &file));
        self.settings.exceptions.overrides.extend(entries.map(|entries| AllowOverrides { entries, file, project }));
        Ok(())
    }

    /// One of the lists of `[heredoc.allowlist]`, for everywhere or for one folder.
    pub(super) fn script_exceptions(
        &mut self,
        key: &str,
        list: &ConfigNode,
        folder: Option<&str>,
    ) -> Result<(), Fault> {
        let entries = self.each(key, list, |loader, item| {
            let selector = match key.rsplit('.').next() {
                Some("commands") => Selector::ScriptFor(item.filled()?.to_owned()),
                Some("patterns") => script_with(item)?,
                _ => script_hash(item)?,
            };
            let reason = item.get("reason").map_or(Ok("It matches `heredoc.allowlist`."), ConfigNode::filled)?;
            let paths = folder.map(str::to_owned).into_iter().collect();
            Ok(Entry { paths, ..Entry::new(selector, reason, &loader.source(SCRIPT_LAYER), item.line) })
        })?;
        self.settings.exceptions.configured.extend(entries);
        Ok(())
    }

    pub(super) fn project_script_exceptions(&mut self, key: &str, list: &ConfigNode) -> Result<(), Fault> {
        for project in list.items()? {
            let mut apply = || {
                project.only_keys(&["path", "patterns", "content_hashes"])?;
                let folder = self.resolve(project.required("path")?.filled()?);
                for name in ["patterns", "content_hashes"] {
                    if let Some(list) = project.get(name) {
                        self.script_exceptions(&format!("{key}.{name}"), list, Some(&folder))?;
                    }
                }
                Ok(())
            };
            apply().unwrap_or_else(|fault| self.reject(key, fault));
        }
        Ok(())
    }
}

fn script_with(item: &ConfigNode) -> Result<Selector, Fault> {
    item.only_keys(&["language", "pattern", "reason"])?;
    let language = item.get("language").map(language).transpose()?.flatten();
    Ok(Selector::ScriptWith(language, item.required("pattern")?.filled()?.to_owned()))
}

fn script_hash(item: &ConfigNode) -> Result<Selector, Fault> {
    item.only_keys(&["hash", "reason"])?;
    let node = item.required("hash")?;
    let hash = node.name()?.trim_start_matches("sha256:").to_owned();
    if hash.len() != 64 || !hash.bytes().all(|byte| byte.is_ascii_hexdigit()) {
        return Err(node.fault("expected a SHA-256 as 64 hex digits"));
    }
    Ok(Selector::ScriptHash(hash))
}

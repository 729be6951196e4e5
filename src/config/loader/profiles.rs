//! `[agents.NAME]`

use super::Loader;
use crate::config::allowlist::{Entry, Selector};
use crate::config::document::{ConfigNode, Fault};
use crate::config::{Agent, Context, ProblemKind, TrustLevel, agent, problem};

const KEYS: [&str; 5] = ["trust_level", "extra_packs", "disabled_packs", "additional_allowlist", "disabled_allowlist"];

/// One file's table for one agent.
#[derive(Default)]
pub(crate) struct Profile {
    name: String,
    /// It then holds only what tightens, and neither names an agent nor hides the user's profiles.
    untrusted: bool,
    trust_level: Option<TrustLevel>,
    extra_packs: Vec<String>,
    disabled_packs: Vec<String>,
    allowed: Vec<Entry>,
    disables_allowlists: Option<bool>,
}

impl Loader {
    pub(super) fn profiles(&mut self, table: &ConfigNode) -> Result<(), Fault> {
        for (written, node) in table.fields()? {
            let name = agent::canonical(written);
            let fields = node.fields().map_err(|fault| self.reject(&format!("agents.{name}"), fault));
            if agent::is_custom(&name) {
                let (marker, hint) = (agent::own_marker(&name), problem::hint(&name, agent::known_names()));
                let message = format!("`{name}` is a custom agent, selected by {marker}=1 or --agent {name}{hint}");
                self.report(ProblemKind::Note, node.line, message);
            }
            let mut profile = Profile { name, untrusted: self.layer.untrusted, ..Profile::default() };
            for (key, field) in fields.unwrap_or_default() {
                let path = vec!["agents".to_owned(), profile.name.clone(), key.trim().to_lowercase()];
                let tightens =
                    path[2] == "extra_packs" || (path[2] == "disabled_allowlist" && field.flag() == Ok(true));
                let is_withheld = profile.untrusted && !tightens;
                let target = if is_withheld { &mut Profile::default() } else { &mut profile };
                match self.profile_key(target, &path[2], field) {
                    Ok(()) => self.note(path, field, is_withheld),
                    Err(fault) => self.reject(&path.join("."), fault),
                }
            }
            self.profiles.push(profile);
        }
        Ok(())
    }

    fn profile_key(&mut self, profile: &mut Profile, key: &str, node: &ConfigNode) -> Result<(), Fault> {
        match key {
            "trust_level" => {
                let levels = [TrustLevel::High, TrustLevel::Medium, TrustLevel::Low];
                profile.trust_level = Some(node.choice(&levels.map(|level| (level.name(), level)))?);
            }
            "extra_packs" => profile.extra_packs = self.pack_names(key, node)?,
            "disabled_packs" => profile.disabled_packs = self.disabled_pack_names(key, node)?,
            "disabled_allowlist" => profile.disables_allowlists = Some(node.flag()?),
            "additional_allowlist" => profile.allowed = self.each(key, node, Self::profile_exception)?,
            _ => return Err(node.fault(format!("unknown key{}", problem::hint(key, KEYS)))),
        }
        Ok(())
    }

    /// A rule id, or else an exact command.
    fn profile_exception(&self, item: &ConfigNode) -> Result<Entry, Fault> {
        let text = item.filled()?;
        let rule = Selector::rule(text).ok().filter(|_| !text.contains(char::is_whitespace));
        let selector = rule.unwrap_or_else(|| Selector::ExactCommand(text.to_owned()));
        Ok(Entry::new(selector, "The agent's profile allows it.", &self.source("agent"), item.line))
    }

    pub(super) fn apply_profile(&mut self, context: &Context) {
        let profiles = std::mem::take(&mut self.profiles);
        let [users, projects] = [false, true].map(|untrusted| {
            profiles.iter().filter(|it| it.untrusted == untrusted).map(|it| it.name.as_str()).collect::<Vec<_>>()
        });
        let mut agent = Agent::detect(context, &users);
        let picked = [agent.pick(&users), agent.pick(&projects)].map(|name| name.map(str::to_owned));
        let (mut allowed, mut is_disabled) = (Vec::new(), [false; 2]);
        for profile in profiles {
            let side = usize::from(profile.untrusted);
            if picked[side].as_ref() == Some(&profile.name) {
                agent.trust_level = profile.trust_level.unwrap_or(agent.trust_level);
                is_disabled[side] = profile.disables_allowlists.unwrap_or(is_disabled[side]);
                self.enable(profile.extra_packs, profile.untrusted);
                self.settings.packs.disabled.extend(profile.disabled_packs);
                allowed.extend(profile.allowed);
            }
        }
        let exceptions = &mut self.settings.exceptions;
        exceptions.uses_files = !is_disabled.contains(&true);
        if exceptions.uses_files {
            exceptions.configured.extend(allowed);
        }
        let [profile, _] = picked;
        self.settings.agent = Agent { profile, ..agent };
    }
}

//! Rules that are regexes: the original dcg's packs, `label:regex` lists and `[overrides] block`.

use serde::{Deserialize, Serialize};

use super::yaml::YamlNode;
use super::{Fault, Pattern};
use crate::model::{Origin, RuleInfo, Severity};

const PACK_KEYS: [&str; 8] =
    ["schema_version", "id", "name", "version", "description", "keywords", "destructive_patterns", "safe_patterns"];
const RULE_KEYS: [&str; 6] = ["name", "pattern", "severity", "description", "explanation", "suggestions"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RegexPack {
    pub id: String,
    pub name: String,
    pub description: String,
    pub origin: Origin,
    /// If there are any, the pack looks only at text that holds one.
    pub keywords: Vec<String>,
    pub rules: Vec<RegexRule>,
    /// A match of one of these clears its segment from this pack's rules.
    pub safe: Vec<RegexRule>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RegexRule {
    pub info: RuleInfo,
    pub pattern: Pattern,
    pub line: usize,
}

impl RegexPack {
    pub(crate) fn new(id: &str, origin: Origin) -> Self {
        Self {
            id: id.to_owned(),
            name: id.to_owned(),
            description: String::new(),
            origin,
            keywords: Vec::new(),
            rules: Vec::new(),
            safe: Vec::new(),
        }
    }

    /// A list with one `label:regex` a line. Lines that start with `#` are comments.
    pub(crate) fn from_labelled_lines(text: &str) -> (Self, Vec<Fault>) {
        let (mut pack, mut faults) = (Self::new("patterns", Origin::LegacyPattern), Vec::new());
        pack.description = "The project's list of blocked patterns.".to_owned();
        for (line, text) in (1..).zip(text.lines().map(str::trim)) {
            if text.is_empty() || text.starts_with('#') {
                continue;
            }
            let added = match text.split_once(':').map(|(label, regex)| (label.trim(), regex.trim())) {
                // A colon after one of these belongs to a regex that has no label.
                Some((label, regex)) if !label.is_empty() && !label.ends_with(['[', '?']) => {
                    let name = label.split_whitespace().collect::<Vec<_>>().join("-");
                    Pattern::new(regex)
                        .map(|it| pack.add_block(&name, it, format!("This project blocks `{label}`."), line))
                }
                _ => Err("expected `label:regex`".to_owned()),
            };
            faults.extend(added.err().map(|message| Fault::new(line, message)));
        }
        (pack, faults)
    }

    pub(crate) fn add_block(&mut self, name: &str, pattern: Pattern, reason: String, line: usize) {
        self.rules.push(RegexRule { info: self.info(name, reason), pattern, line });
    }

    /// Compiles every regex, and says which ones failed.
    pub(crate) fn compile_faults(&self) -> Vec<Fault> {
        let fault = |rule: &RegexRule| Some(Fault::new(rule.line, rule.pattern.compile().err()?));
        self.rules.iter().chain(&self.safe).filter_map(fault).collect()
    }

    /// The regexes that some command needed, and that did not compile.
    pub(crate) fn faults_so_far(&self) -> Vec<Fault> {
        let fault = |rule: &RegexRule| Some(Fault::new(rule.line, rule.pattern.failure()?));
        self.rules.iter().chain(&self.safe).filter_map(fault).collect()
    }

    pub(super) fn read(id: String, root: &YamlNode, faults: &mut Vec<Fault>) -> Self {
        root.report_unknown_keys(&PACK_KEYS, faults);
        faults.extend(root.required("name").err());
        faults.extend(root.required("version").and_then(check_version).err());
        let mut pack = Self::new(&id, Origin::Pack);
        pack.name = root.optional_text("name", faults).unwrap_or(id);
        pack.description = root.optional_text("description", faults).unwrap_or_default();
        let keywords = root.items("keywords").iter().filter_map(|node| node.text().map_err(|it| faults.push(it)).ok());
        pack.keywords = keywords.map(|keyword| keyword.trim().to_ascii_lowercase()).collect();
        pack.keywords.retain(|keyword| !keyword.is_empty());

        let (destructive, safe) = (root.items("destructive_patterns"), root.items("safe_patterns"));
        if destructive.is_empty() && safe.is_empty() {
            faults.push(Fault::new(root.line, "the pack has no `destructive_patterns` and no `safe_patterns`"));
        }
        for (index, node) in destructive.iter().chain(safe).enumerate() {
            match pack.rule(node, faults) {
                Ok(rule) if index < destructive.len() => pack.rules.push(rule),
                Ok(rule) => pack.safe.push(rule),
                Err(fault) => faults.push(fault),
            }
        }
        pack
    }

    fn rule(&self, node: &YamlNode, faults: &mut Vec<Fault>) -> Result<RegexRule, Fault> {
        node.report_unknown_keys(&RULE_KEYS, faults);
        let name = node.required("name")?.text()?.trim().to_owned();
        if self.rules.iter().chain(&self.safe).any(|earlier| earlier.info.name == name) {
            faults.push(Fault::new(node.line, format!("the name `{name}` is used twice")));
        }
        let regex = node.required("pattern")?;
        // A block scalar ends in a newline that its author did not mean.
        let pattern = Pattern::new(regex.text()?.trim_end_matches('\n'));
        let reason = node.optional_text("description", faults);
        let mut info = self.info(&name, reason.unwrap_or_else(|| format!("The pack {} blocks it.", self.name)));
        if let Some(node) = node.get("severity") {
            info.severity = severity(node).map_err(|fault| faults.push(fault)).unwrap_or(info.severity);
        }
        info.explanation = node.optional_text("explanation", faults);
        for suggestion in node.items("suggestions") {
            suggestion.report_unknown_keys(&["command", "description", "platform"], faults);
            let platform = suggestion.optional_text("platform", faults).unwrap_or_default().to_lowercase();
            if matches!(platform.as_str(), "" | "all") || std::env::consts::OS.ends_with(&platform) {
                info.instead = info.instead.or(suggestion.optional_text("command", faults));
            }
        }
        let pattern = pattern.map_err(|message| Fault::new(regex.line, message))?;
        Ok(RegexRule { info, pattern, line: regex.line })
    }

    fn info(&self, name: &str, reason: String) -> RuleInfo {
        RuleInfo {
            pack: self.id.clone(),
            name: name.to_owned(),
            severity: Severity::High,
            mode: None,
            reason,
            explanation: None,
            instead: None,
        }
    }
}

fn severity(node: &YamlNode) -> Result<Severity, Fault> {
    let name = node.text()?.trim().to_lowercase();
    let unknown = |_| Fault::new(node.line, format!("the severity `{name}` is not low, medium, high or critical"));
    serde_json::from_value(name.as_str().into()).map_err(unknown)
}

fn check_version(node: &YamlNode) -> Result<(), Fault> {
    let version = node.text()?;
    let numbers: Vec<&str> = version.trim().split('.').collect();
    if numbers.len() == 3 && numbers.iter().all(|number| number.parse::<u64>().is_ok()) {
        return Ok(());
    }
    Err(Fault::new(node.line, format!("the version `{version}` is not three numbers, such as 1.0.0")))
}

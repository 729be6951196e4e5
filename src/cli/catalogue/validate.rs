//! `dcg pack validate`

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;
use serde_json::json;

use crate::cli::{ErrorCode, Exit, Failure, Globals, Status, print, print_json};
use crate::config::{self, Settings};
use crate::engine::examples;
use crate::model::text::{counted, decode_lines, printable};
use crate::packs::builtin;
use crate::packs::custom::{self, CustomPack, Fault, RegexPack, RegexRule};
use crate::packs::schema::Pack;

#[derive(Args)]
pub(crate) struct Arguments {
    /// Packs' YAML files, or folders of them [default: the custom packs that are loaded here]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

#[derive(Default, Serialize)]
struct Report {
    valid: bool,
    file: String,
    /// Whether a command in the current folder is held to it.
    loaded: bool,
    pack_id: Option<String>,
    rule_count: usize,
    example_count: usize,
    errors: Vec<Remark>,
    warnings: Vec<Remark>,
}

#[derive(Serialize)]
struct Remark {
    line: usize,
    message: String,
}

pub(crate) fn run(arguments: &Arguments, globals: &Globals) -> Exit {
    let settings = config::load(&globals.context()?);
    let mut reports = Vec::new();
    for path in files(arguments, &settings)? {
        let file = path.display().to_string();
        let bytes = fs::read(&path)
            .map_err(|error| Failure::new(ErrorCode::PackUnloadable, format_args!("cannot read {file}: {error}")))?;
        let mut report = Report { file, ..check(&decode_lines(&bytes)) };
        report.valid = report.errors.is_empty() && (report.warnings.is_empty() || !arguments.strict);
        let is_read = settings.files.iter().any(|it| fs::canonicalize(&it.path).ok() == fs::canonicalize(&path).ok());
        let is_on = |id: &String| builtin::pack_header(id).is_some() || (is_read && !settings.packs.is_disabled(id));
        report.loaded = report.pack_id.as_ref().is_some_and(is_on);
        reports.push(report);
    }
    let valid = reports.iter().all(|report| report.valid);
    match &arguments.files[..] {
        _ if !globals.is_json() => reports.iter().try_for_each(|report| report.print(globals.quiet))?,
        [file] if !file.is_dir() => reports.iter().try_for_each(print_json)?,
        _ => print_json(&json!({"valid": valid, "packs": reports}))?,
    }
    Ok(if valid { Status::Done } else { Status::Invalid }.exit(globals))
}

fn files(arguments: &Arguments, settings: &Settings) -> Result<Vec<PathBuf>, Failure> {
    let is_yaml = |file: &Path| {
        file.extension().is_some_and(|it| ["yaml", "yml"].iter().any(|yaml| it.eq_ignore_ascii_case(yaml)))
    };
    let within = |path: &PathBuf| -> Vec<PathBuf> {
        let mut walk = ignore::WalkBuilder::new(path);
        let found = walk.standard_filters(false).sort_by_file_name(Ord::cmp).build().flatten().map(|it| it.into_path());
        if path.is_dir() { found.filter(|file| is_yaml(file)).collect() } else { vec![path.clone()] }
    };
    let files: Vec<PathBuf> = match &arguments.files[..] {
        [] => settings.files.iter().map(|file| PathBuf::from(&file.path)).filter(|file| is_yaml(file)).collect(),
        named => named.iter().flat_map(within).collect(),
    };
    if files.is_empty() {
        Err(Failure::new(ErrorCode::PackUnloadable, "there is no pack's YAML file to check"))
    } else {
        Ok(files)
    }
}

fn check(text: &str) -> Report {
    let (pack, faults) = match built_in(text) {
        Some(pack) => (Some(CustomPack::Structural(pack)), Vec::new()),
        None => custom::parse(text),
    };
    let mut report = Report {
        pack_id: pack.as_ref().map(|pack| pack.id().to_owned()),
        errors: faults.into_iter().map(Remark::from).collect(),
        ..Report::default()
    };
    match &pack {
        Some(CustomPack::Structural(pack)) => report.add_structural(pack, text),
        Some(CustomPack::Regex(pack)) => report.add_regex(pack),
        None => {}
    }
    report.errors.sort_by_key(|error| error.line);
    report
}

/// A built-in pack's id is taken, except by the very file that this dcg was built from.
fn built_in(text: &str) -> Option<Pack> {
    let pack: Pack = serde_saphyr::from_str(text).ok()?;
    (serde_json::to_value(&pack).ok()? == serde_json::to_value(builtin::pack(&pack.id)?).ok()?).then_some(pack)
}

impl Report {
    fn add_structural(&mut self, pack: &Pack, text: &str) {
        let remark = |rule: &str, word: &str, message: &str| Remark {
            line: custom::line_in_rule(text, rule, word).unwrap_or(1),
            message: format!("{}:{rule}: {message}", pack.id),
        };
        let faults = examples::faults(pack).into_iter();
        self.errors.extend(faults.map(|fault| remark(&pack.rules[fault.rule].name, &fault.text, &fault.message)));
        for rule in &pack.rules {
            self.warnings.extend(examples::omissions(rule).iter().map(|what| remark(&rule.name, &rule.name, what)));
            self.example_count += rule.blocks.len() + rule.allows.len();
        }
        self.rule_count = pack.rules.len();
    }

    fn add_regex(&mut self, pack: &RegexPack) {
        self.errors.extend(pack.compile_faults().into_iter().map(Remark::from));
        let matches = |rule: &RegexRule, text: &str| matches!(rule.pattern.find(text, 0), Ok(Some(_)));
        let blocks = |text: &&String| {
            pack.rules.iter().any(|rule| matches(rule, text)) && !pack.safe.iter().any(|safe| matches(safe, text))
        };
        for rule in &pack.rules {
            let mut warn = |what: &str| {
                self.warnings.push(Remark { line: rule.line, message: format!("{}: {what}", rule.info.id()) });
            };
            if pack.keywords.is_empty() && !rule.pattern.has_literals() {
                warn("the regex needs no fixed text and the pack has no `keywords`, so every command pays for it");
            }
            if let Some(instead) = rule.info.instead.as_ref().filter(blocks) {
                warn(&format!("`{instead}` is suggested instead, but this pack blocks it"));
            }
        }
        self.rule_count = pack.rules.len();
    }

    fn print(&self, quiet: bool) -> Result<(), Failure> {
        for (kind, remarks) in [("error", &self.errors), ("warning", &self.warnings)] {
            for Remark { line, message } in remarks {
                print(printable(&format!("{}:{line}: {kind}: {message}", self.file)))?;
            }
        }
        let (errors, warnings) = (counted(self.errors.len(), "error"), counted(self.warnings.len(), "warning"));
        let (rules, examples) = (counted(self.rule_count, "rule"), counted(self.example_count, "example"));
        match &self.pack_id {
            _ if quiet => Ok(()),
            Some(id) if self.valid => {
                let standing =
                    if self.loaded { "" } else { ". It is not loaded here: put it in the project's .dcg/packs/" };
                print(format_args!("{id} is valid: {rules}, {examples}, {warnings}{standing}"))
            }
            _ => print(printable(&format!("{} failed: {errors}, {warnings}", self.file))),
        }
    }
}

impl From<Fault> for Remark {
    fn from(Fault { line, message }: Fault) -> Self {
        Self { line, message }
    }
}

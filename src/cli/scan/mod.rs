//! `dcg scan`

mod pre_commit;

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;

use super::{
    DryRun, ErrorCode, Exit, Failure, Globals, Limit, OutputFormat, Status, print, print_document, print_json, tell,
    warn,
};
use crate::model::text::{counted, printable};
use crate::scan::{Baseline, FailOn, LocatedFinding, Options, Redact, Report, Scan, Scanned, Style, render};

/// How many findings pretty output shows, if no option says.
const SHOWN: usize = 10;

#[derive(Args)]
#[command(mut_arg("limit", |limit| limit.visible_alias("max-findings")))]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Option<pre_commit::Command>,
    /// Files and folders to scan [default: the current folder]
    #[arg(value_name = "PATH")]
    bare_paths: Vec<PathBuf>,
    /// The same as naming paths without a flag
    #[arg(long, num_args = 1.., value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Scan what is staged, as the index holds it
    #[arg(long, conflicts_with_all = ["bare_paths", "paths", "git_diff"])]
    staged: bool,
    /// Scan the files that `git diff RANGE` changes, as the end of the range holds them
    #[arg(long, value_name = "RANGE", conflicts_with_all = ["bare_paths", "paths"])]
    git_diff: Option<String>,
    /// The mildest finding that makes the scan fail [default: error]
    #[arg(long, value_name = "LEVEL", ignore_case = true)]
    fail_on: Option<FailOn>,
    /// A larger file is not read, and makes the scan incomplete [default: 1048576]
    #[arg(long, value_name = "BYTES")]
    max_file_size: Option<u64>,
    #[command(flatten)]
    limit: Limit,
    /// The same as --limit, for pretty output alone [default: 10]
    #[arg(long, value_name = "N")]
    top: Option<usize>,
    /// What to hide in the commands that are shown [default: secrets]
    #[arg(long, value_name = "WHAT", ignore_case = true)]
    redact: Option<Redact>,
    /// Shorten commands to so many characters; 0 for no limit [default: 200]
    #[arg(long, value_name = "N")]
    truncate: Option<usize>,
    /// Scan only the files that fit; may be repeated
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,
    /// Leave out the files that fit; may be repeated
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,
    /// Turn on more packs
    #[arg(long, value_name = "PACKS", value_delimiter = ',')]
    with_packs: Vec<String>,
    /// Leave out the findings listed in this file, which --write-baseline or --format json made
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Record every present finding in this file, for --baseline
    #[arg(long, value_name = "FILE", conflicts_with = "baseline")]
    write_baseline: Option<PathBuf>,
    /// Make the fixes that are safe, and report what is left
    #[arg(long, conflicts_with_all = ["staged", "git_diff", "write_baseline"])]
    fix: bool,
    #[command(flatten)]
    dry_run: DryRun,
}

pub(crate) fn run(arguments: Arguments, globals: &Globals) -> Exit {
    match &arguments.command {
        Some(command) => pre_commit::run(command, arguments.dry_run.is_dry_run(), globals),
        None => scan(&arguments, globals),
    }
}

fn scan(arguments: &Arguments, globals: &Globals) -> Exit {
    let bad_input = |why: String| Failure::new(ErrorCode::Unusable, why);
    let context = crate::config::Context { extra_packs: arguments.with_packs.clone(), ..globals.context()? };
    let mut scan =
        Scan::prepare(arguments.target(), context).map_err(|why| Failure::new(ErrorCode::ConfigInvalid, why))?;
    scan.options = arguments.over(scan.options, globals);
    let (options, warnings) = (scan.options.clone(), scan.warnings.clone());
    let mut baseline = arguments.baseline.as_deref().map(Baseline::load).transpose().map_err(bad_input)?;

    let is_silent = globals.robot || globals.quiet;
    let progress = || if is_silent { ProgressBar::hidden() } else { ProgressBar::new(0) };
    let mut report = scan.run(&progress()).map_err(bad_input)?;
    let dry_run = arguments.dry_run.is_dry_run();
    if arguments.fix && !dry_run {
        baseline.iter().for_each(|baseline| baseline.apply(&mut report));
        let (made, failures) = scan.fix(&report);
        report = scan.run(&progress()).map_err(bad_input)?;
        report.notes.extend(failures);
        if !is_silent {
            tell(format_args!("Fixed {}.", counted(made, "command")));
        }
    }
    warnings.iter().chain(&report.notes).for_each(|warning| warn(warning, globals));
    if let Some(file) = &arguments.write_baseline {
        let recorded = baseline.insert(Baseline::of(&report));
        if !dry_run {
            recorded.save(file).map_err(|why| Failure::new(ErrorCode::Io, why))?;
        }
        if !is_silent {
            let verb = if dry_run { "Would record" } else { "Recorded" };
            tell(format_args!("{verb} {} in {}", counted(report.findings.len(), "finding"), file.display()));
        }
    }
    if let Some(baseline) = baseline {
        baseline.apply(&mut report);
    }
    if arguments.fix && dry_run && !is_silent {
        let places = report.findings.iter().flat_map(LocatedFinding::places);
        for place in places.filter(|place| place.fix.as_ref().is_some_and(|fix| fix.is_safe)) {
            tell(format_args!("Would fix {}:{}", place.file, place.start.0));
        }
    }
    let top = arguments.top.unwrap_or(if arguments.limit.is_given() { 0 } else { SHOWN });
    show(&report, &options, top, globals)?;
    let status = match report.findings.iter().any(|finding| options.fail_on.is_reached_by(finding.level)) {
        true => Status::No,
        false if report.gaps.is_empty() => Status::Done,
        false => Status::Unusable,
    };
    Ok(status.exit(globals))
}

fn show(report: &Report, options: &Options, top: usize, globals: &Globals) -> Result<(), Failure> {
    let limit = options.max_findings;
    // The report is probably on its way to a file, and the log should still say why the scan failed.
    for gap in report.gaps.iter().filter(|_| options.style != Style::Pretty && !globals.robot) {
        tell(format_args!("incomplete: {}", printable(&format!("{}: {}", gap.file, gap.reason)).replace('\n', "\\n")));
    }
    match options.style {
        Style::Json => print_json(&render::json(report, limit)),
        Style::Sarif => print_document(&render::sarif(report, limit)),
        Style::Markdown => print(render::markdown(report, limit)),
        Style::Pretty if globals.quiet && report.findings.is_empty() && report.gaps.is_empty() => Ok(()),
        Style::Pretty => {
            let tightest = [limit, top].into_iter().filter(|&limit| limit > 0).min().unwrap_or(0);
            print(render::pretty(report, tightest, !globals.no_suggestions))
        }
    }
}

impl Arguments {
    fn target(&self) -> Scanned {
        let paths = [&self.bare_paths[..], &self.paths].concat();
        match &self.git_diff {
            Some(range) => Scanned::Diff(range.clone()),
            None if self.staged => Scanned::Staged,
            None => Scanned::Paths(if paths.is_empty() { vec![".".into()] } else { paths }),
        }
    }

    /// The repository's options, with those that a flag replaces.
    fn over(&self, file: Options, globals: &Globals) -> Options {
        let style = globals.chosen_format().map_or(file.style, |format| match format {
            OutputFormat::Sarif => Style::Sarif,
            OutputFormat::Markdown => Style::Markdown,
            other if other.is_json() => Style::Json,
            _ => Style::Pretty,
        });
        let globs = |given: &Vec<String>, file| if given.is_empty() { file } else { given.clone() };
        Options {
            fail_on: self.fail_on.unwrap_or(file.fail_on),
            style,
            max_file_size: self.max_file_size.unwrap_or(file.max_file_size),
            max_findings: self.limit.or(file.max_findings),
            redact: self.redact.unwrap_or(file.redact),
            truncate: self.truncate.unwrap_or(file.truncate),
            include: globs(&self.include, file.include),
            exclude: globs(&self.exclude, file.exclude),
        }
    }
}

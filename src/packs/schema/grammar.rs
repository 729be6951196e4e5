use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{HttpReading, List, Matcher, Select};
use crate::model::{Language, Machine};

/// How a program, or one of its subcommands, reads its arguments and what it does with them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grammar {
    /// The first is the name that rules use.
    pub names: List<String>,
    /// The names are different programs that are read alike, and rules know each by its own.
    pub distinct: bool,
    /// The version whose help or docs this was checked against, or `unverified`.
    pub checked: String,
    /// The only shell in which the names mean this program.
    pub shell: Option<Language>,
    pub style: Style,
    /// Long options may be cut to any unambiguous prefix.
    pub abbreviations: bool,
    /// Options end once this many operands have been read; a wrapper's is 1.
    pub options_until: Option<usize>,
    /// The options stand only before the subcommand, which does not inherit them.
    pub leading_options: bool,
    pub options: Vec<OptionSpec>,
    pub commands: Vec<Grammar>,
    /// Moves the program to another folder before it does anything.
    pub chdir: List<Select>,
    /// An invocation that fits one of these only prints, as with `--help`.
    pub inert: List<Matcher>,
    pub does: List<Behaviour>,
    /// `does` names all that it does to local files and to git's state. This holds for a subcommand
    /// only if `only_if` names it.
    pub described: Option<Described>,
    /// `described` holds only where one of these matches.
    pub only_if: List<Matcher>,
    /// Nothing is described where one of these matches, in any subcommand.
    pub unless: List<Matcher>,
}

/// The options with which an invocation is fully described.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Described {
    AnyOptions,
    /// Only those that the grammar declares.
    ListedOptions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Style {
    /// `-abc`, `-ovalue`, `--name value`, `--name=value`.
    #[default]
    Gnu,
    /// `-name value`, `-name=value`, with one or two dashes and no clusters.
    SingleDash,
    /// `-Name value`, `-Name:value`, in any letter case.
    Powershell,
    /// `/s/q`, `/name:value`, in any letter case.
    Slash,
    /// Every word is an operand.
    Plain,
}

/// An option's spellings and what it takes, such as `-m --message=`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct OptionSpec {
    text: String,
    /// The [`SpellingBits`] of each spelling, which rules most of a program's hundreds of options out at a glance.
    #[serde(skip)]
    shapes: OnceLock<SpellingBits>,
}

/// One bit for a spelling's length and last byte.
type SpellingBits = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Takes {
    /// No suffix.
    Nothing,
    /// `=?`: a value only when attached to the option.
    Attached,
    /// `=`
    Value,
    /// `=!`: a value, after which every word is an operand.
    LastValue,
    /// `=*`: every word up to the next option.
    Values,
}

/// One thing that an invocation does.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Behaviour {
    /// It applies when one of these matches, or always.
    pub when: List<Matcher>,

    /// Words that are run as a command.
    pub runs: List<Select>,
    /// Leading `NAME=value` words of that command set variables.
    pub assignments: bool,
    /// Text that is run as `language`: each word, or with `joined` all of them as one.
    pub code: List<Select>,
    pub joined: bool,
    /// Files whose content is run as `language`. `-` is standard input.
    pub file: List<Select>,
    pub language: Option<Language>,
    /// The database that statements go to.
    pub engine: Option<String>,
    /// The arguments of that code or file.
    pub arguments: List<Select>,
    pub machine: Option<Machine>,
    /// The lines of a sed script, which may write files and run commands.
    pub sed_script: List<Select>,

    pub deletes: List<Select>,
    pub deletes_tree: List<Select>,
    pub overwrites: List<Select>,
    pub edits: List<Select>,
    pub creates: List<Select>,
    /// Folders that it empties before it fills them, which matters only where one holds something of the user's.
    pub clears: List<Select>,
    /// Files or folders of manifests that say what it works on. Rules see their text as its standard input.
    pub manifests: List<Select>,
    pub moves: List<Select>,
    pub copies: List<Select>,
    pub links: List<Select>,
    /// Where `moves`, `copies` and `links` go.
    pub to: List<Select>,
    /// They leave alone whatever is already there.
    pub keeps_existing: bool,
    /// What `creates` makes, or `to` names, is a folder.
    pub folders: bool,
    /// What `overwrites` and `edits` put into the file.
    pub content: List<Select>,

    pub prints: Option<Printer>,
    pub reader: Option<OwnReader>,
    pub windows: Option<WindowsReader>,
    pub http: Option<Box<HttpReading>>,
    pub searches: Option<Box<Search>>,
}

/// A listing of what lies below some folders.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Search {
    /// The current folder if there are none.
    pub roots: List<Select>,
    pub only_files: bool,
    /// Nothing below the roots is listed, only they themselves.
    pub flat: bool,
    /// Three ways to narrow the names.
    pub globs: List<Select>,
    pub extensions: List<Select>,
    pub regex: List<Select>,
    /// A command that is run on each path, which is then not printed.
    pub each: List<Select>,
}

/// How a program's output follows from its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Printer {
    Nothing,
    Echo,
    Printf,
    /// The files that the operands name, or standard input.
    Files,
    Stdin,
    /// Some of the lines of standard input.
    SomeLines,
    /// Standard input, perhaps changed beyond recognition.
    EditedLines,
    /// The same, unless a sed script only puts text around each line.
    SubstitutedLines,
    Base64Decoded,
    WorkingDirectory,
    ProjectRoot,
    TempPath,
    Dirname,
    Basename,
    AbsolutePath,
    /// Its operands as the parts of one path.
    JoinedPath,
    /// Where the named program is installed.
    ProgramPath,
    /// The entries of the folders that the operands name.
    Listing,
    /// Standard input if that is a listing of paths, and otherwise something unknown.
    PickedPaths,
    GitPaths,
}

/// Programs whose arguments are a small language of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OwnReader {
    Find,
    Xargs,
    Parallel,
    /// `sh -c CODE NAME ARGS`, `sh FILE ARGS` or `sh -s ARGS`.
    Shell,
    GitAlias,
    Make,
    /// The package.json script that the first `arguments` word names.
    PackageScript,
    /// That script if there is one, and otherwise the words as a program.
    PackageScriptOrProgram,
    /// Every script that the words name or match.
    PackageScripts,
    /// That script's `pre` and `post` scripts run even if it is missing.
    PackageLifecycle,
    /// The `arguments` as a command, in each workspace that the options pick.
    PackageCommand,
    Just,
    Taskfile,
    Mise,
    Turbo,
    Nx,
}

/// Windows commands whose arguments are a small language of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WindowsReader {
    Cmd,
    Powershell,
    Wsl,
    StartProcess,
    Forfiles,
    /// `Remove-Item` and `rd`.
    RemoveItems,
    /// `del`
    DeleteFiles,
    NewItem,
    /// Prints the paths that it is given, as `Get-Item` does.
    Items,
    /// `Get-ChildItem`
    ChildItems,
    /// `Where-Object`
    NamedItems,
}

impl OptionSpec {
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.text.split('=').next().unwrap_or_default().split(' ')
    }

    /// The first of the options that has exactly this spelling.
    pub(crate) fn spelled<'a>(options: &'a [Self], typed: &str) -> Option<&'a Self> {
        let wanted = shape(typed.as_bytes());
        options.iter().find(|option| {
            let shapes = option.shapes.get_or_init(|| option.spelled_bytes().fold(0, |all, it| all | shape(it)));
            shapes & wanted != 0 && option.spelled_bytes().any(|spelling| spelling == typed.as_bytes())
        })
    }

    fn spelled_bytes(&self) -> impl Iterator<Item = &[u8]> {
        self.text.as_bytes().split(|&byte| byte == b'=').next().unwrap_or_default().split(|&byte| byte == b' ')
    }

    /// The first long spelling without its dashes, else the letter.
    pub(crate) fn name(&self) -> &str {
        let bare = || self.spellings().map(|spelling| spelling.trim_start_matches(['-', '/']));
        bare().find(|name| name.len() > 1).or_else(|| bare().next()).unwrap_or_default()
    }

    pub(crate) fn takes(&self) -> Takes {
        match self.text.split_once('=') {
            None => Takes::Nothing,
            Some((_, "?")) => Takes::Attached,
            Some((_, "!")) => Takes::LastValue,
            Some((_, "*")) => Takes::Values,
            Some(_) => Takes::Value,
        }
    }
}

fn shape(spelling: &[u8]) -> SpellingBits {
    1 << ((spelling.len() * 7 + usize::from(spelling.last().copied().unwrap_or_default()))
        % SpellingBits::BITS as usize)
}

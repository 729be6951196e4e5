//! A real store that the input damages. Every reader must cope, and the next call must be saved all the same.
#![no_main]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use dcg::config::Settings;
use dcg::engine::gate;
use dcg::model::{Caller, Language, Request};
use dcg::store::grants::Grants;
use dcg::store::history::{self, Filter};
use dcg::store::net::undo::{Restoration, View, Wish};
use dcg::store::net::{self, Timeline, Vault, log};
use jiff::Timestamp;
use libfuzzer_sys::arbitrary::{self, Arbitrary};
use tempfile::TempDir;

#[derive(Arbitrary, Debug)]
enum Input {
    /// As a bad disk or a killed process leaves it.
    Files(Vec<(u8, Damage)>),
    /// With checksums that fit. The paths in it may then lead anywhere, so it is only read.
    Frames(Vec<(u8, u8, Damage)>),
}

#[derive(Arbitrary, Debug)]
enum Damage {
    Overwrite { at: u16, with: Vec<u8> },
    Insert { at: u16, bytes: Vec<u8> },
    Cut { at: u16 },
}

struct Home {
    folder: TempDir,
    project: String,
    settings: Settings,
}

static HOME: LazyLock<Home> = LazyLock::new(Home::new);
static SOUND_FILES: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| HOME.sound_files());

libfuzzer_sys::fuzz_target!(|input: Input| {
    let mut files = SOUND_FILES.clone();
    match &input {
        Input::Files(damages) => {
            for (file, damage) in damages {
                damage.apply(&mut pick(&mut files, *file).1);
            }
            HOME.lay_out(&files);
            HOME.read_all();
            HOME.assert_that_it_still_saves();
        }
        Input::Frames(damages) => {
            HOME.lay_out(&files);
            files.retain(|(path, _)| path.ends_with("ledger") || path.ends_with("timeline"));
            for (file, frame, damage) in damages {
                let path = &pick(&mut files, *file).0;
                let mut frames: Vec<Vec<u8>> =
                    log::Log::read(path).unwrap().frames.into_iter().map(Vec::from).collect();
                damage.apply(pick(&mut frames, *frame));
                log::replace(path, &frames).unwrap();
            }
            HOME.read_all();
        }
    }
});

fn pick<T>(items: &mut [T], number: u8) -> &mut T {
    &mut items[usize::from(number) % items.len()]
}

impl Damage {
    fn apply(&self, content: &mut Vec<u8>) {
        let (at, removed, added) = match self {
            Self::Overwrite { at, with } => (at, with.len(), &with[..]),
            Self::Insert { at, bytes } => (at, 0, &bytes[..]),
            Self::Cut { at } => (at, content.len(), &[][..]),
        };
        let start = usize::from(*at) % (content.len() + 1);
        content.splice(start..content.len().min(start + removed), added.iter().copied());
    }
}

impl Home {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let project = folder.path().canonicalize().unwrap().join("project");
        fs::create_dir_all(project.join("notes")).unwrap();
        assert!(
            Command::new("git").args(["init", "-q", "--template="]).current_dir(&project).status().unwrap().success()
        );
        let mut settings = dcg_fuzz::settings();
        settings.folders.config = Some(folder.path().join("dcg/config"));
        settings.folders.state = Some(folder.path().join("dcg/state"));
        settings.snapshots.time = settings.limits.time;
        settings.history.records_allowed = true;
        Self { project: project.to_str().unwrap().to_owned(), folder, settings }
    }

    /// A store with a loss, a denial and their history.
    fn sound_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.lose("notes/old.txt", b"the first loss");
        self.announce("git push --force origin main");
        history::open(&self.settings, Timestamp::now()).unwrap();
        self.announce("terraform destroy");
        let mut files = Vec::new();
        add_files(&self.folder.path().join("dcg"), &mut files);
        files.sort();
        files
    }

    fn lay_out(&self, files: &[(PathBuf, Vec<u8>)]) {
        fs::remove_dir_all(self.folder.path().join("dcg")).unwrap();
        for (path, content) in files {
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
    }

    /// Shows the hook a call, which nothing runs.
    fn announce(&self, command: &str) -> Caller {
        let caller = Caller { session_id: Some("session".to_owned()), ..Caller::default() };
        gate::judge(&Request::command(command, Language::Bash, self.project.clone()), &self.settings, Some(&caller));
        caller
    }

    fn lose(&self, name: &str, content: &[u8]) {
        let file = Path::new(&self.project).join(name);
        fs::write(&file, content).unwrap();
        let caller = self.announce("./unknown-program");
        fs::remove_file(file).unwrap();
        gate::after_call(&self.settings, &caller, "./unknown-program");
    }

    /// A reader may fail, but not panic.
    fn read_all(&self) {
        let (settings, now) = (&self.settings, Timestamp::now());
        let _ = net::inspect(settings, &self.project);
        for record in Timeline::read(&Vault::new(settings, None).unwrap()).iter().flat_map(|it| &it.records) {
            let _ = (record.announcement(), record.summary(), record.bytes(), record.harm());
        }
        let _ = Grants::new(settings, now).map(|grants| (grants.pending(), grants.active()));
        if let Ok(database) = history::open(settings, now)
            && let Ok(ids) = database.find(&Filter::default())
        {
            database.records(&ids).for_each(drop);
        }
    }

    fn assert_that_it_still_saves(&self) {
        let (name, content) = ("notes/new.txt", b"the second loss");
        self.lose(name, content);
        let (view, _) = View::open(&self.settings, &self.project).unwrap();
        let choice = view.choose(&Wish { operands: vec![name.to_owned()], whole_turn: false }).unwrap();
        let copies = self.folder.path().join("dcg/copies");
        fs::create_dir(&copies).unwrap();
        Restoration::new(&self.settings, &view, &choice).unwrap().copy_to(copies.to_str().unwrap()).unwrap();
        assert_eq!(fs::read(copies.join(name)).unwrap(), content);
    }
}

fn add_files(folder: &Path, files: &mut Vec<(PathBuf, Vec<u8>)>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            add_files(&path, files);
        } else {
            files.push((path.clone(), fs::read(path).unwrap()));
        }
    }
}

//! A Windows machine or a Mac, whose disk is a folder here that is read without regard to letter case.

use std::fs;

use dcg::model::{Platform, path};
use dcg::world::{Kind, ThisMachine, Tracking, World};

pub(crate) struct Machine {
    pub platform: Platform,
    /// Each drive, with the folder that holds its files.
    pub mounts: Vec<(&'static str, String)>,
    pub variables: &'static [(&'static str, &'static str)],
    pub host: ThisMachine,
}

impl Machine {
    fn on_host(&self, place: &str) -> Option<String> {
        let place = path::normalize(place);
        let (rest, folder) =
            self.mounts.iter().find_map(|(drive, folder)| Some((path::relative(&place, drive)?, folder)))?;
        Some(rest.split('/').filter(|name| !name.is_empty()).fold(folder.clone(), |folder, name| {
            let mut names = fs::read_dir(&folder).into_iter().flatten().map(|entry| entry.unwrap().file_name());
            let found = names.find(|found| found.eq_ignore_ascii_case(name));
            format!("{folder}/{}", found.as_ref().map_or(name, |found| found.to_str().unwrap()))
        }))
    }

    fn on_machine(&self, place: &str) -> Option<String> {
        self.mounts.iter().find_map(|(drive, folder)| Some(format!("{drive}/{}", path::relative(place, folder)?)))
    }
}

impl World for Machine {
    fn platform(&self) -> Platform {
        self.platform
    }

    fn variable(&self, name: &str) -> Option<Option<String>> {
        let value = self.variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string());
        self.platform.shared_variables().contains(&name).then_some(value)
    }

    fn kind(&self, place: &str) -> Option<Kind> {
        self.host.kind(&self.on_host(place)?)
    }

    fn real_path(&self, place: &str) -> Option<String> {
        self.on_machine(&self.host.real_path(&self.on_host(place)?)?)
    }

    fn entries(&self, folder: &str) -> Option<Vec<(String, Kind)>> {
        self.host.entries(&self.on_host(folder)?)
    }

    fn read(&self, file: &str, limit: usize) -> Option<String> {
        self.host.read(&self.on_host(file)?, limit)
    }

    fn work_tree(&self, place: &str) -> Option<String> {
        self.on_machine(&self.host.work_tree(&self.on_host(place)?)?)
    }

    fn tracking(&self, place: &str) -> Option<Tracking> {
        self.host.tracking(&self.on_host(place)?)
    }

    fn tracked_files(&self, place: &str) -> Option<Vec<String>> {
        self.host.tracked_files(&self.on_host(place)?)?.iter().map(|file| self.on_machine(file)).collect()
    }
}

//! Amp, which loads plugins into its own process.

use super::setup::{Form, Places, Setup};

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Bridge(include_str!("bridges/amp.js"));
    let folder = places.config.join("amp");
    Setup {
        user_file: folder.join("plugins/dcg-guard.ts"),
        project_file: Some(places.project.join(".amp/plugins/dcg-guard.ts")),
        ..Setup::new("amp", "Amp", "amp", folder, form)
    }
}

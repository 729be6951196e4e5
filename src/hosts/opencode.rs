//! OpenCode, which loads plugins into its own process.

use super::setup::{Form, Places, Setup};

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Bridge(include_str!("bridges/opencode.js"));
    let folder = places.config.join("opencode");
    Setup {
        user_file: folder.join("plugins/dcg-guard.js"),
        project_file: Some(places.project.join(".opencode/plugins/dcg-guard.js")),
        ..Setup::new("opencode", "OpenCode", "opencode", folder, form)
    }
}

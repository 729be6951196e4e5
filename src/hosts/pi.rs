//! Pi, which loads extensions into its own process.

use super::setup::{Form, Places, Setup};

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Bridge(include_str!("bridges/pi.js"));
    let folder = places.moved("PI_CODING_AGENT_DIR", ".pi/agent");
    Setup {
        user_file: folder.join("extensions/dcg-guard.js"),
        project_file: Some(places.project.join(".pi/extensions/dcg-guard.js")),
        project_step: Some("Trust the project when Pi asks. Until then it skips the project's extensions."),
        ..Setup::new("pi", "Pi", "pi", folder, form)
    }
}

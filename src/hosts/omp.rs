//! Oh My Pi, which loads extensions into its own process.

use std::env;

use super::setup::{Form, Places, Setup};

pub(crate) fn setup(places: &Places) -> Setup {
    let form = Form::Bridge(include_str!("bridges/omp.js"));
    let name = env::var("PI_CONFIG_DIR").ok().filter(|name| !name.is_empty()).unwrap_or_else(|| ".omp".to_owned());
    let folder = places.home.join(name.trim_start_matches(['/', '\\']));
    // An empty OMP_PROFILE picks the default profile over PI_PROFILE.
    let profile = env::var("OMP_PROFILE").or_else(|_| env::var("PI_PROFILE")).unwrap_or_default().trim().to_owned();
    let agent = match profile.as_str() {
        "" | "default" => places.moved("PI_CODING_AGENT_DIR", folder.join("agent")),
        profile => folder.join("profiles").join(profile).join("agent"),
    };
    Setup {
        user_file: agent.join("extensions/dcg-guard.ts"),
        // It does not look in the folders above the one that it starts in.
        project_file: Some(places.cwd.join(".omp/extensions/dcg-guard.ts")),
        refusal: refusal(&name, &profile),
        ..Setup::new("omp", "Oh My Pi", "omp", folder, form)
    }
}

fn refusal(folder: &str, profile: &str) -> Option<String> {
    if matches!(folder.as_bytes(), [letter, b':', ..] if letter.is_ascii_alphabetic()) {
        return Some(format!(
            "PI_CONFIG_DIR is {folder}, but it must be relative to the home folder, without a drive letter"
        ));
    }
    let is_name = !profile.starts_with('.') && !profile.contains(['/', '\\', ':']);
    (!is_name).then(|| format!("{profile} in OMP_PROFILE or PI_PROFILE is not a profile name"))
}

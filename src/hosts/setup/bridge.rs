//! The file that a host without command hooks loads into its own process.

use serde_json::Value;

use super::entry::HookFile;

const CORE: &str = include_str!("../bridges/core.js");
const HEADER: &str =
    "// Written by `dcg install` (bridge format 1). It replaces this file, and `dcg uninstall` removes it.\n";

/// One module, whose only export is the host's entry point.
pub(crate) fn assemble(host_source: &str, target: HookFile) -> String {
    let users_file = if target.is_project { "".into() } else { target.file.to_string_lossy() };
    let core = CORE.replace("\nexport ", "\n").replace("\"@DCG_PROGRAM@\"", &Value::from(target.program).to_string());
    let core = core.replace("\"@DCG_USERS_FILE@\"", &Value::from(users_file).to_string());
    let after_import = host_source.split_once("from \"./core.js\";").map_or(host_source, |(_, rest)| rest);
    [HEADER, &core, &after_import.replace("import(\"./core.js\").", "")].concat()
}

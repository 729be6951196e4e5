//! The agent hosts, one file each: how its payload reads, what it accepts as a reply, and where
//! the hook is registered.

mod protocol;
pub mod setup;

mod amp;
mod antigravity;
mod augment;
mod claude;
mod cline;
mod codex;
mod copilot;
mod crush;
mod cursor;
mod devin;
mod droid;
mod gemini;
mod goose;
mod grok;
mod hermes;
mod kimi;
mod kiro;
mod muse;
mod omp;
mod opencode;
mod pi;
mod posit;
mod qwen;
mod reasonix;
mod vscode;
mod windsurf;

use protocol::Payload;
pub use protocol::{Answer, Event, read_call};
pub(crate) use protocol::{
    HookCall, Host, Json, Object, Reply, Shell, ToolCall, denial_box, denial_text, read_oversized, read_tool_call,
    resolve, stop_reply, warnings,
};
use setup::{Places, Setup};

/// Hosts run each other's hook files and copy each other's fields, so the most specific come first.
fn recognise(payload: &Payload) -> &'static dyn Host {
    let hosts: [&dyn Host; _] = [
        &antigravity::Antigravity,
        &windsurf::Windsurf,
        &vscode::VsCodeBatch,
        &cline::Cline,
        &grok::Grok,
        &goose::Goose,
        &reasonix::Reasonix,
        &crush::Crush,
        &copilot::Copilot,
        &cursor::Cursor,
        &gemini::Gemini,
        &hermes::Hermes,
        &augment::Augment,
        &muse::Muse,
        &codex::Codex,
        &qwen::Qwen,
        &vscode::VsCode,
        &copilot::CopilotPascal,
        &kiro::Kiro,
        &droid::Droid,
        &devin::Devin,
        &kimi::Kimi,
        &posit::Posit,
        &claude::Claude,
    ];
    hosts.into_iter().find(|host| host.recognises(payload)).unwrap_or(&claude::Compatible)
}

/// Every host that dcg can be installed in, Claude Code first.
pub fn setups(places: &Places) -> Vec<Setup> {
    let setups = [
        claude::setup,
        codex::setup,
        gemini::setup,
        copilot::setup,
        pi::setup,
        opencode::setup,
        vscode::setup,
        cursor::setup,
        augment::setup,
        hermes::setup,
        grok::setup,
        crush::setup,
        muse::setup,
        antigravity::setup,
        reasonix::setup,
        posit::setup,
        windsurf::setup,
        omp::setup,
        amp::setup,
        qwen::setup,
        kimi::setup,
        droid::setup,
        cline::setup,
        goose::setup,
        kiro::setup,
        devin::setup,
    ];
    setups.map(|setup| setup(places)).into()
}

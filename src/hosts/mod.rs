//! The agent hosts, one file each: how its payload reads, what it accepts as a reply, and where
//! the hook is registered.

mod answer;
mod denial;
mod host;
mod json;
mod patch;
mod payload;
mod reply;
mod tools;

mod antigravity;
mod augment;
mod claude;
mod codex;
mod copilot;
mod crush;
mod cursor;
mod gemini;
mod grok;
mod hermes;
mod muse;
mod posit;
mod reasonix;
mod vscode;
mod windsurf;

pub use answer::Answer;
pub use denial::{denial_box, denial_text, warnings};
pub use host::Host;
pub use payload::{Call, MAX_PAYLOAD_BYTES, read_call, read_oversized};
pub use reply::{Reply, stop_reply};

/// Hosts run each other's hook files and copy each other's fields, so the most specific come first.
/// What none of them recognises is answered as Claude Code would want it.
const RECOGNITION_ORDER: &[&dyn Host] = &[
    &antigravity::Antigravity,
    &windsurf::Windsurf,
    &vscode::VsCodeBatch,
    &grok::Grok,
    &reasonix::Reasonix,
    &crush::Crush,
    &copilot::Copilot,
    &cursor::Cursor,
    &gemini::Gemini,
    &hermes::Hermes,
    &augment::Augment,
    &muse::Muse,
    &codex::Codex,
    &vscode::VsCode,
    &copilot::CopilotPascal,
    &posit::Posit,
    &claude::Claude,
];

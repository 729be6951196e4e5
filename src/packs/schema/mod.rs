//! The YAML formats of `packs/` and `grammars/`. The build script compiles these files too, and
//! `docs/writing-rules.md` describes them.

mod calls;
mod grammar;
mod http;
mod list;
mod matcher;
mod pack;
mod patterns;
mod secret;
mod select;
mod template;
mod tool;

pub use calls::*;
pub use grammar::{Behaviour, Described, Grammar, OptionSpec, Printer, Reader, Search, Style, Takes, WindowsReader};
pub use http::{HttpMatcher, HttpReading};
pub use list::List;
pub use matcher::{Check, Loss, Matcher, ShelfKey};
pub use pack::{Activation, Advice, Naming, Pack, Rule, Scratch};
pub use patterns::Patterns;
pub use secret::SecretUse;
pub use select::Select;
pub use template::{Item, Part, Pick, Piece, Template};
pub use tool::Tool;

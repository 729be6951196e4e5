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

pub(crate) use calls::*;
pub(crate) use grammar::{
    Behaviour, Described, Grammar, OptionSpec, OwnReader, Printer, Search, Style, Takes, WindowsReader,
};
pub(crate) use http::{HttpMatcher, HttpReading};
pub(crate) use list::List;
pub(crate) use matcher::{Check, Loss, Matcher, ShelfKey};
pub use pack::{Activation, Pack, Rule};
pub(crate) use pack::{Advice, NameSource, Scratch};
pub(crate) use patterns::Patterns;
pub(crate) use secret::SecretUse;
pub(crate) use select::Select;
pub(crate) use template::{Item, Pick, Template, TemplatePart, TemplatePiece};
pub(crate) use tool::Tool;

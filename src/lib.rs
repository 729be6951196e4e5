//! dcg works out what a command would run, and on what, and judges that.
//! `docs/architecture.md` is the map of these modules. One is public only where a test, a benchmark or a fuzzer calls it.

mod argv;
pub mod cli;
pub mod config;
mod embedded;
pub mod engine;
pub mod flow;
pub mod formats;
pub mod hosts;
pub mod loss;
pub mod model;
pub mod packs;
mod policy;
pub mod rules;
mod scan;
pub mod store;
pub mod syntax;
pub mod transcripts;
pub mod world;

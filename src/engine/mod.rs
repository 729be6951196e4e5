//! The one evaluation behind the hook, `test`, `explain`, batch mode, `scan` and MCP.

mod advice;
mod elsewhere;
mod evaluate;
pub mod examples;
pub mod gate;
mod mentions;

pub use evaluate::{Evaluation, review};
pub use gate::evaluate;
pub(crate) use mentions::mentions;

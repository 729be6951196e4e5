//! Actions to findings.

use crate::model::{Finding, Request, Trace};
use crate::packs::Selection;
use crate::world::World;

pub fn judge(_request: &Request, _trace: &Trace, _world: &dyn World, _selection: &Selection) -> Vec<Finding> {
    Vec::new()
}

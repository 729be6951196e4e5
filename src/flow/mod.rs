//! A request to the segments and actions that it would run, in execution order.

use crate::model::{Limits, Request, Source, Trace};
use crate::world::World;

pub fn trace(request: &Request, _world: &dyn World, _limits: &Limits) -> Trace {
    Trace { sources: vec![Source { text: request.text.clone(), path: None, reached_from: None }], ..Trace::default() }
}

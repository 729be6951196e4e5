//! PowerShell. tree-sitter-powershell misreads ordinary arguments such as `$env:TEMP\x`, and an error
//! there would cost the whole script, so it is given only expressions, one at a time.
//!
//! A scan finds strings, variables and brackets. Statements and commands are read from its tokens. In an
//! expression each of those tokens is masked as a variable, and tree-sitter arranges the operators.

mod commands;
mod expressions;
mod keywords;
mod members;
mod scanner;
mod statements;
mod tokens;
mod values;
mod variables;

use std::collections::{HashMap, HashSet};

use super::tree::Parsed;
use super::windows::Environment;
use crate::model::{self, Limits, Unfinished};

/// Statements, brackets and operators within one another. It bounds the stack.
const DEEPEST_LOWERING: usize = 200;

pub(crate) fn parse(code: &model::Word, limits: &Limits) -> Result<Parsed, Unfinished> {
    let mut parsed = Parsed::default();
    let tokens = scanner::scan(code, limits, &mut parsed)?;
    let mut lowering = Lowering::default();
    parsed.script = lowering.body(&tokens);
    parsed.has_errors |= lowering.has_errors;
    if lowering.too_deep {
        return Err(Unfinished::Limit { limit: DEEPEST_LOWERING, what: "levels of nesting" });
    }
    Ok(parsed)
}

/// What the text so far says about the names in it.
#[derive(Default)]
struct Lowering {
    environment: Environment,
    /// Each function's name as its definition spells it, by its lower-case name.
    functions: HashMap<String, String>,
    /// The variables that hold a list, for which `+=` adds an item.
    lists: HashSet<String>,
    /// The variables that hold a script block's text.
    blocks: HashSet<String>,
    /// The keys of the variables that hold a table. Each entry is a variable named `table.key`.
    tables: HashMap<String, Vec<String>>,
    /// The parameters that still hold what the caller passed.
    parameters: HashSet<String>,
    /// Each variable that has been assigned, in order.
    assigned: Vec<String>,
    in_function: bool,
    /// Inside `try` or a script block, code after a `return` or `exit` may still run.
    jumps_are_caught: bool,
    expressions: expressions::Reader,
    depth: usize,
    too_deep: bool,
    has_errors: bool,
}

impl Lowering {
    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.too_deep |= self.depth == DEEPEST_LOWERING;
        if self.too_deep {
            return None;
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        Some(lowered)
    }
}

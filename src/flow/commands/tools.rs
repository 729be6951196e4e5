//! Runs an MCP tool, or a host's own, by its entry in `grammars/tools/`.

use super::Launch;
use crate::argv;
use crate::flow::programs::Run;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Invocation, Word};
use crate::packs::tools::{self, PROGRAM, UNKNOWN_PROGRAM};

impl Flow<'_> {
    pub(crate) fn call_tool(
        &mut self,
        segment: usize,
        launch: &Launch<'_>,
        call: Invocation,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        self.add_action(segment, PROGRAM, Effect::Run(call.clone().into()));
        let Some(tool) = tools::describe(&call) else {
            let operands = tools::words(&call).iter().map(|word| Word::new(word, call.span)).collect();
            let unknown = Invocation { program: UNKNOWN_PROGRAM.to_owned(), subcommands: Vec::new(), operands, ..call };
            self.add_action(segment, UNKNOWN_PROGRAM, Effect::Run(unknown.into()));
            self.add_opaque(segment, PROGRAM, scope);
            return Ok(());
        };
        if !tool.described {
            self.add_opaque(segment, PROGRAM, scope);
        }
        let run = Run { segment, argv: &launch.argv, invocation: &call, span: launch.span, stdin: None };
        let mut inside = state.clone();
        if let Some(folder) = run.select(&tool.chdir).first() {
            inside.move_to(inside.locate(folder));
        }
        for behaviour in tool.does.iter() {
            if behaviour.when.is_empty() || behaviour.when.iter().any(|matcher| argv::words_match(matcher, &call)) {
                self.behave(behaviour, &run, &mut inside, scope)?;
            }
        }
        Ok(())
    }
}

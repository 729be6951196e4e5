//! just, Task and mise: the commands of the named tasks and of all that they need.

use super::outside::Outside;
use crate::flow::programs::Run;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::formats::runner::Plan;
use crate::formats::{just, mise, taskfile};
use crate::model::{Invocation, Word};
use crate::packs::schema::OwnReader;

impl Flow<'_> {
    pub(super) fn run_tasks(
        &mut self,
        runner: OwnReader,
        words: &[Word],
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let (invocation, folder) = (run.invocation, &state.cwd[0].clone());
        let words = &texts(words);
        let option = |name: &str| invocation.value(name).map(Word::text);
        let skips_dependencies = invocation.has("no-deps") || invocation.has("skip-deps");
        let mut outside = Outside::new(self, state, scope, run.span);
        let mut plan = Plan::new(&mut outside);
        match runner {
            OwnReader::Just => {
                let (file, works_in, words) =
                    (option("justfile"), option("working-directory"), &with_overrides(invocation, words));
                just::plan(&mut plan, &just::Start { folder, file, works_in, words, skips_dependencies });
            }
            OwnReader::Taskfile => {
                let (words, arguments) = words.split_at(invocation.separator.unwrap_or(words.len()).min(words.len()));
                taskfile::plan(&mut plan, &taskfile::Start { folder, file: option("taskfile"), words, arguments });
            }
            _ => {
                let environments = &texts(invocation.values("env"));
                mise::plan(&mut plan, &mise::Start { folder, environments, words, skips_dependencies });
            }
        }
        let (commands, is_exhausted) = plan.finish();
        let outcome = outside.outcome(is_exhausted);
        for command in commands.iter().filter(|_| !invocation.has("dry-run")) {
            self.run_recipe_line(command, state, scope)?;
        }
        outcome
    }
}

fn texts<'a>(words: impl IntoIterator<Item = &'a Word>) -> Vec<String> {
    words.into_iter().map(|word| word.text().to_owned()).collect()
}

/// just's words, with `--set NAME VALUE` as `NAME=VALUE`. The grammar takes the first `VALUE` for an operand.
fn with_overrides(invocation: &Invocation, mut words: &[String]) -> Vec<String> {
    let first = invocation.value("set").and_then(|name| Some(format!("{}={}", name.text(), words.split_off_first()?)));
    let mut overrides: Vec<String> = first.into_iter().collect();
    while let [option, name, value, rest @ ..] = words
        && option == "--set"
    {
        overrides.push(format!("{name}={value}"));
        words = rest;
    }
    [&overrides[..], words].concat()
}

//! Git aliases, from `-c alias.NAME=…`, from an earlier `git config`, or from git's configuration.

use super::Run;
use crate::flow::scripts::Code;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Language, Word, mark};
use crate::packs::names::GitList;

/// Git refuses an alias that leads to itself, and real chains are short.
const LONGEST_CHAIN: usize = 8;

impl Flow<'_> {
    pub(crate) fn git_alias(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let Some((name, arguments)) = run.invocation.operands.split_first() else { return Ok(()) };
        let chain = scope.route.wrappers.iter().filter(|wrapper| *wrapper == "git").count();
        // An alias cannot hide one of git's own commands.
        if chain > LONGEST_CHAIN || GitList::Commands.entries().contains(&name.text()) {
            return Ok(());
        }
        let Some(value) = self.alias_value(name, run, state, scope) else { return Ok(()) };
        let mut words = Vec::new();
        if let Some(script) = value.text().strip_prefix('!') {
            words.push(value.sub(script));
            let top = |folder: &String| {
                mark::is_known(folder)
                    .then(|| self.world(scope).work_tree(folder))
                    .flatten()
                    .unwrap_or_else(|| folder.clone())
            };
            state.move_to(state.cwd.iter().map(top).collect::<Vec<_>>());
        } else {
            words.push(run.argv[0].quoted());
            words.extend(run.invocation.values("c").flat_map(|setting| [setting.with_text("-c"), setting.quoted()]));
            words.push(value);
        }
        words.extend((!arguments.is_empty()).then(|| name.with_text("\"$@\"")));
        self.run_code(&Code { arguments, ..Code::new(&Word::joined(&words, " "), Language::Bash) }, state, scope)
    }

    fn alias_value(&self, name: &Word, run: &Run<'_>, state: &State, scope: &Scope) -> Option<Word> {
        let key = format!("alias.{}", name.known()?);
        let inline = run.invocation.values("c").filter_map(|setting| {
            let (setting_key, value) = setting.text().split_once('=')?;
            setting_key.eq_ignore_ascii_case(&key).then(|| setting.sub(value))
        });
        let set_earlier = || {
            self.trace.actions.iter().rev().find_map(|action| match &action.effect {
                Effect::Run(earlier) if earlier.program == "git" && earlier.subcommands == ["config"] => {
                    earlier.operands.iter().skip_while(|word| !word.text().eq_ignore_ascii_case(&key)).nth(1).cloned()
                }
                _ => None,
            })
        };
        let configured = || {
            let mut folders = state.cwd.iter().filter(|folder| mark::is_known(folder));
            Some(name.with_text(
                &folders.find_map(|folder| self.world(scope).git_setting(folder, &["alias.", name.text()].concat()))?,
            ))
        };
        inline.last().or_else(set_earlier).or_else(configured)
    }
}

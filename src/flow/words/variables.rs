//! Reading and assigning variables, and the builtins that do.

use super::separators;
use crate::flow::state::choices::combinations;
use crate::flow::state::outside::{from_outside, maybe_empty};
use crate::flow::state::{ARGUMENTS, State, Value, Values};
use crate::flow::{Flow, Scope, Step, zsh};
use crate::model::{Cause, Language, Platform, Span, Word, mark};
use crate::syntax::tree::{self, Assigned, Assignment};

/// An array that is filled item by item keeps so many, and one unknown stands for the rest.
const LONGEST_GROWN_ARRAY: usize = 128;

impl Flow<'_> {
    /// What a variable may hold where it is read, at `span`.
    /// A review keeps each entry of a table in a variable of its own, so that none passes for another.
    pub(crate) fn entry_name(&self, table: &str, key: &str) -> Option<String> {
        let is_word = key.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') && mark::is_known(key);
        (is_word && self.is_review()).then(|| format!("{table}[{key}]"))
    }

    pub(crate) fn variable(&self, name: &str, span: Span, state: &mut State, scope: &Scope) -> Values {
        self.calls.note_read(name);
        if let Some(values) = state.variables.get(name) {
            return values.clone();
        }
        let value = |text: &str| vec![Word::new(text, span)];
        let inherited = self.shared_variables().contains(&name).then(|| self.world(scope).variable(name));
        let text = match (name, inherited) {
            ("PWD", _) => {
                return Values::of(state.cwd.iter().map(|folder| value(folder)))
                    .unwrap_or_else(|| Values::one(Vec::new()));
            }
            (_, Some(Some(Some(text)))) if !text.is_empty() => text,
            ("IFS", _) => " \t\n".to_owned(),
            ("USERPROFILE", _) if self.is_review() => format!("/home/{}", mark::UNKNOWN),
            ("HOME", _) => format!("/home/{}", mark::UNKNOWN),
            ("TMPDIR", Some(Some(_))) => mark::UNSET_TEMP.to_string(),
            ("TMPDIR", _) => "/tmp".to_owned(),
            _ => {
                // Having been read, it stays the environment's own where branches merge.
                let outside = if self.is_review() { from_outside(name, span) } else { Word::unknown(span) };
                state.set(name, outside.clone());
                return Values::one(vec![outside]);
            }
        };
        Values::one(value(&text))
    }

    /// `~`
    pub(crate) fn home(&self, span: Span, state: &mut State, scope: &Scope) -> Vec<Word> {
        // PowerShell and cmd have the profile for their home, whatever `HOME` says.
        let world = self.world(scope);
        if world.platform() == Platform::Windows
            && !scope.route.language.is_posix()
            && let Some(profile) = world.variable("USERPROFILE").flatten()
        {
            return vec![Word::new(&profile, span)];
        }
        self.variable("HOME", span, state, scope)
            .iter()
            .map(|value| Word::new(value.first().map_or("", Word::text), span))
            .collect()
    }

    pub(crate) fn assignment(&mut self, assignment: &Assignment, state: &mut State, scope: &Scope) -> Step<()> {
        if assignment.adds {
            self.calls.note_read(&assignment.name);
        }
        let (mut values, is_array) = match &assignment.value {
            Assigned::Scalar(word) => {
                (self.expand_whole(word, state, scope)?.into_iter().map(|word| vec![word]).collect(), false)
            }
            Assigned::Array(items) => (self.expand_words(items, state, scope)?.into_vec(), true),
            Assigned::Element { index, value } => return self.assign_element(assignment, index, value, state, scope),
        };
        // In zsh, `+=` gives an array another item.
        let is_array = (scope.route.language == Language::Zsh
            && zsh::note_array(&assignment.name, is_array, assignment.adds, state))
            || is_array;
        if assignment.adds {
            // An array that starts by growing starts empty.
            let empty = is_array && !state.variables.contains_key(&assignment.name);
            let old = if empty {
                vec![Vec::new()]
            } else {
                self.variable(&assignment.name, Span::default(), state, scope).to_vec()
            };
            let grown =
                |pair: Vec<Value>| if is_array { pair.concat() } else { vec![Word::joined(pair.iter().flatten(), "")] };
            values = combinations(&mut [old.into(), values.into()]).into_iter().map(grown).collect();
            for value in values.iter_mut().filter(|value| value.len() > LONGEST_GROWN_ARRAY) {
                value.truncate(LONGEST_GROWN_ARRAY);
                value.push(Word::unknown(value[0].span));
            }
            values.iter().flatten().try_for_each(|word| self.spend_on(word))?;
        }
        if let Some(values) = Values::of(values) {
            state.assign(&assignment.name, values);
        }
        Ok(())
    }

    /// `name[index]=value`. Where the index is not one of the array's places, the value joins the others.
    fn assign_element(
        &mut self,
        assignment: &Assignment,
        index: &tree::Word,
        value: &tree::Word,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let (name, is_zsh) = (assignment.name.as_str(), scope.route.language == Language::Zsh);
        let indexes = self.expand_whole(index, state, scope)?;
        let place = match indexes.as_slice() {
            [only] if !assignment.adds => {
                only.text().parse::<usize>().ok().and_then(|at| at.checked_sub(usize::from(is_zsh)))
            }
            _ => None,
        };
        let mut items = self.expand_whole(value, state, scope)?;
        self.calls.note_read(name);
        if let [key] = indexes.as_slice()
            && let Some(entry) = self.entry_name(name, key.text()).filter(|_| !assignment.adds && !is_zsh)
        {
            let values = Values::of(items.drain(..).map(|item| vec![item]));
            values.into_iter().for_each(|values| state.assign(&entry, values));
            state.set(name, Word::unknown(value.span));
            return Ok(());
        }
        let old = state.variables.get(name).map_or_else(|| vec![Vec::new()], |old| old.to_vec());
        let mut values = Vec::new();
        for (mut array, item) in old.iter().flat_map(|old| items.iter().map(|item| (old.clone(), item.clone()))) {
            self.spend(1 + array.len() / 4)?;
            match place.filter(|place| *place < array.len()) {
                Some(place) => array[place] = item,
                None if array.len() <= LONGEST_GROWN_ARRAY => array.push(item),
                None => array[LONGEST_GROWN_ARRAY] = Word::unknown(item.span),
            }
            values.push(array);
        }
        Values::of(values).into_iter().for_each(|values| state.assign(name, values));
        if is_zsh {
            zsh::note_array(name, true, true, state);
        }
        Ok(())
    }

    /// `export`, `local` and their kin. `assigned` are the names that the command has just set.
    pub(crate) fn declare(&mut self, argv: &[Word], assigned: &[&str], state: &mut State) {
        let (options, operands): (Vec<&Word>, Vec<&Word>) =
            argv[1..].iter().partition(|word| word.text().starts_with(['-', '+']));
        let has = |letter: char| options.iter().any(|option| option.text().contains(letter));
        let builtin = argv[0].text();
        let is_local = !matches!(builtin, "export" | "readonly") && !has('g');
        let mut names = assigned.to_vec();
        for operand in operands {
            let (name, value) =
                operand.text().split_once('=').map_or((operand.text(), None), |(name, value)| (name, Some(value)));
            match value {
                Some(value) => state.set(name, operand.sub(value)),
                None if builtin == "local" => state.assign(name, Values::one(Vec::new())),
                None => {}
            }
            names.push(name);
        }
        for name in names {
            // An integer is evaluated, and a name reference stands for another variable.
            if builtin != "export" && (has('n') || has('i') || matches!(builtin, "integer" | "float")) {
                state.set(name, Word::unknown(argv[0].span));
            }
            if builtin == "export" || has('x') {
                state.mark_exported(name);
                if self.is_review() {
                    self.trace.exported.insert(name.to_owned());
                }
            }
            if is_local {
                self.calls.note_local(name);
            }
        }
    }

    /// `read`, and with `into_array` `mapfile`.
    pub(crate) fn read_into(&mut self, argv: &[Word], into_array: bool, state: &mut State, scope: &Scope) -> Step<()> {
        let program = self.library.program(argv[0].text(), scope.route.language);
        let invocation = crate::argv::read(&program, argv[0].span, &argv[1..]).invocation;
        let mut lines = self.input_lines(scope)?;
        let typed = || maybe_empty(Cause::Input, invocation.operands.first().map_or("REPLY", Word::text), argv[0].span);
        // In a loop's condition it reads a list, not an answer.
        lines.extend(lines.is_empty().then(|| if scope.tested { Word::unknown(argv[0].span) } else { typed() }));
        if into_array {
            state.assign(invocation.operands.first().map_or("MAPFILE", Word::text), Values::one(lines));
            return Ok(());
        }
        // Earlier reads may have taken any number of lines.
        let separators = separators(state, scope).to_owned();
        let split = |line: &Word| -> Value {
            line.text()
                .split(|character| separators.contains(character))
                .filter(|field| !field.is_empty())
                .map(|field| line.sub(field))
                .collect()
        };
        // zsh takes a prompt after the first name, as in `read 'name?Sure? '`.
        let mut names: Vec<&str> =
            invocation.operands.iter().filter_map(|name| name.text().split('?').next()).collect();
        names.extend(names.is_empty().then_some("REPLY"));
        for (position, name) in names.iter().enumerate() {
            let field = |line: &Word| {
                let fields = split(line);
                let taken = fields.iter().skip(position).take(if position + 1 == names.len() { usize::MAX } else { 1 });
                vec![if position > 0 && line.known().is_none() {
                    Word::unknown(line.span)
                } else {
                    Word::joined(taken, " ")
                }]
            };
            Values::of(lines.iter().map(field)).into_iter().for_each(|values| state.assign(name, values));
        }
        let array = invocation.value("a").or(invocation.operands.first().filter(|_| invocation.has("A")));
        if let Some((array, values)) = array.zip(Values::of(lines.iter().map(split))) {
            state.assign(array.text(), values);
        }
        Ok(())
    }
}

pub(crate) fn unset(argv: &[Word], state: &mut State) {
    let functions = argv.iter().any(|word| word.text() == "-f");
    for name in argv[1..].iter().map(Word::text).filter(|name| !name.starts_with('-')) {
        if functions {
            state.functions.remove(name);
        } else {
            state.assign(name, Values::one(Vec::new()));
        }
    }
}

/// `set`: shell options, and then any new arguments.
pub(crate) fn set(argv: &[Word], state: &mut State) {
    if let [_, option, name, items @ ..] = argv
        && option.text() == "-A"
    {
        zsh::note_array(name.text(), true, false, state);
        let dashes = items.first().is_some_and(|word| word.text() == "--");
        return state.assign(name.text(), Values::one(items[usize::from(dashes)..].to_vec()));
    }
    match &argv[1 + state.options.read(&argv[1..])..] {
        [] => {}
        [dashes, arguments @ ..] if dashes.text() == "--" => state.assign(ARGUMENTS, Values::one(arguments.to_vec())),
        arguments => state.assign(ARGUMENTS, Values::one(arguments.to_vec())),
    }
}

pub(crate) fn shift(argv: &[Word], state: &mut State) {
    let count = argv.get(1).map_or(Some(1), |count| count.text().parse::<usize>().ok());
    let shifted = |arguments: &Value| match count {
        // A last argument that is unknown may be many.
        Some(_) if matches!(arguments.as_slice(), [only] if only.known().is_none()) => arguments.clone(),
        Some(count) => arguments.iter().skip(count).cloned().collect(),
        None => vec![Word::unknown(argv[0].span)],
    };
    if let Some(values) = state.variables.get(ARGUMENTS).and_then(|values| Values::of(values.iter().map(shifted))) {
        state.assign(ARGUMENTS, values);
    }
}

/// Whether `getopts` finds an option, where that is known. Which one it finds is left unknown.
pub(crate) fn getopts(argv: &[Word], state: &mut State) -> Option<bool> {
    let is_operand = |word: &Word| word.known().is_some_and(|text| !text.starts_with('-'));
    let none = state
        .variables
        .get(ARGUMENTS)
        .is_some_and(|values| values.iter().all(|arguments| arguments.first().is_none_or(is_operand)));
    for name in argv.get(2).map(Word::text).into_iter().chain(["OPTARG", "OPTIND"]) {
        state.set(name, Word::unknown(argv[0].span));
    }
    none.then_some(false)
}

/// Makes unknown each variable that arithmetic such as `i += 2` or `n++` may assign.
pub(crate) fn forget_assigned(expression: &Word, state: &mut State) {
    let text = expression.text();
    if text.contains('=') || text.contains("++") || text.contains("--") {
        for name in text.split(|character: char| !character.is_ascii_alphanumeric() && character != '_') {
            if state.variables.contains_key(name) && !name.starts_with(|first: char| first.is_ascii_digit()) {
                state.set(name, Word::unknown(expression.span));
            }
        }
    }
}

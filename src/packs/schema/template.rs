//! Commands with gaps, which the words of a real command fill.

use serde::{Deserialize, Serialize};

use super::Select;

/// Such as `{program} stash && {program} reset --keep {word 1}`. Single quotes make one word of several.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Template {
    pub text: String,
    pub commands: Vec<TemplateCommand>,
}

#[derive(Clone, Debug, Default)]
pub struct TemplateCommand {
    /// It reads the output of the command before it, rather than waiting for that to succeed.
    pub is_piped: bool,
    pub words: Vec<Vec<TemplatePiece>>,
}

#[derive(Clone, Debug)]
pub enum TemplatePiece {
    Text(String),
    Words(Pick),
    /// The template is repeated for each of these.
    Each(Item),
}

#[derive(Clone, Debug)]
pub enum Item {
    Word(Pick),
    Deleted,
    Replaced,
    /// What a statement destroys, as the statement spells it.
    Name,
    /// That name with `_old` at its end, with or without the schema or database before it.
    NewName {
        qualified: bool,
    },
    /// The table that holds a dropped column.
    Table,
}

/// Some of a command's words. Subcommands count as words, whether or not the grammar declares them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pick {
    text: String,
    pub part: TemplatePart,
}

#[derive(Clone, Debug)]
pub enum TemplatePart {
    /// `program`: the command word, and the options before the first word.
    Program,
    /// `command`, `command without force`
    Command { without: Vec<String> },
    /// `rest 2`, `rest 2 without force`: all that `program` and the first two words leave.
    Rest { after: usize, without: Vec<String> },
    /// `options host port`, as they were typed.
    Options(Vec<String>),
    /// `words 1..`, of which there may be none.
    Words(Select),
    /// `word 1`, or `option NAME` for a value.
    One(Select),
}

impl TryFrom<String> for Pick {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let unknown = || format!("`{text}` is no part of a command");
        let select = |selector: String| Select::try_from(selector).map_err(|_| unknown());
        let names = |names: &[&str]| names.iter().map(|name| (*name).to_owned()).collect();
        let part = match text.split_whitespace().collect::<Vec<_>>().as_slice() {
            ["program"] => TemplatePart::Program,
            ["command"] => TemplatePart::Command { without: Vec::new() },
            ["command", "without", without @ ..] => TemplatePart::Command { without: names(without) },
            ["rest", after] => TemplatePart::Rest { after: after.parse().map_err(|_| unknown())?, without: Vec::new() },
            ["rest", after, "without", without @ ..] => {
                TemplatePart::Rest { after: after.parse().map_err(|_| unknown())?, without: names(without) }
            }
            ["options", wanted @ ..] if !wanted.is_empty() => TemplatePart::Options(names(wanted)),
            ["words", range] => TemplatePart::Words(select(format!("operands {range}"))?),
            ["word", index] => TemplatePart::One(select(format!("operand {index}"))?),
            ["option", name] => TemplatePart::One(select(format!("option {name}"))?),
            _ => return Err(unknown()),
        };
        Ok(Self { text, part })
    }
}

impl From<Pick> for String {
    fn from(pick: Pick) -> String {
        pick.text
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut commands = Vec::new();
        let mut command = TemplateCommand::default();
        let mut rest = text.trim();
        while !rest.is_empty() {
            if let Some((operator @ ("&&" | "|"), after)) = rest.split_once(' ') {
                let next = TemplateCommand { is_piped: operator == "|", words: Vec::new() };
                commands.push(std::mem::replace(&mut command, next));
                rest = after;
            } else {
                command.words.push(read_word(&mut rest)?);
            }
            rest = rest.trim_start();
        }
        commands.push(command);
        if commands.iter().any(|command| command.words.is_empty()) {
            return Err(format!("`{text}` holds an empty command"));
        }
        Ok(Self { text, commands })
    }
}

impl From<Template> for String {
    fn from(template: Template) -> String {
        template.text
    }
}

fn read_word(rest: &mut &str) -> Result<Vec<TemplatePiece>, String> {
    let (mut pieces, mut is_quoted, start) = (Vec::new(), false, *rest);
    loop {
        let is_special = |character: char| matches!(character, '{' | '\'') || (character.is_whitespace() && !is_quoted);
        let (text, after) = rest.split_at(rest.find(is_special).unwrap_or(rest.len()));
        pieces.extend((!text.is_empty()).then(|| TemplatePiece::Text(text.to_owned())));
        if let Some(after) = after.strip_prefix('\'') {
            (is_quoted, *rest) = (!is_quoted, after);
        } else if let Some(after) = after.strip_prefix('{') {
            let (slot, after) = after.split_once('}').ok_or_else(|| format!("`{start}` lacks a closing brace"))?;
            pieces.push(read_slot(slot)?);
            *rest = after;
        } else if is_quoted {
            return Err(format!("`{start}` lacks a closing quote"));
        } else {
            *rest = after;
            return Ok(pieces);
        }
    }
}

fn read_slot(slot: &str) -> Result<TemplatePiece, String> {
    let item = match slot {
        "deleted" => Item::Deleted,
        "replaced" => Item::Replaced,
        "name" => Item::Name,
        "new name" => Item::NewName { qualified: false },
        "new qualified name" => Item::NewName { qualified: true },
        "table" => Item::Table,
        _ => match slot.strip_prefix("each of ") {
            Some(words) => Item::Word(words.to_owned().try_into()?),
            None => return slot.to_owned().try_into().map(TemplatePiece::Words),
        },
    };
    Ok(TemplatePiece::Each(item))
}

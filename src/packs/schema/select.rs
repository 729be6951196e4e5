use serde::{Deserialize, Serialize};

/// Which of an invocation's words something applies to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Select {
    /// `operands`, `operand 0`, `operands 1..`, `operands ..-1` or `operand -1`. Negative numbers
    /// count from the end.
    Operands {
        from: isize,
        to: Option<isize>,
    },
    /// `after --`
    AfterSeparator,
    /// `option NAME`: each value.
    Option(String),
    /// `prefixed of=`: the rest of each operand that starts so.
    Prefixed(String),
    Stdin,
    /// `literal WORD`
    Literal(String),
}

impl TryFrom<String> for Select {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let invalid = || format!("`{text}` does not select any words");
        let bound = |number: &str| (!number.is_empty()).then(|| number.parse().map_err(|_| invalid())).transpose();
        match text.split_once(' ').unwrap_or((&text, "")) {
            ("stdin", "") => Ok(Self::Stdin),
            ("after", "--") => Ok(Self::AfterSeparator),
            ("operands", "") => Ok(Self::Operands { from: 0, to: None }),
            (_, "") => Err(invalid()),
            ("operands", range) => {
                let (from, to) = range.split_once("..").ok_or_else(invalid)?;
                Ok(Self::Operands { from: bound(from)?.unwrap_or(0), to: bound(to)? })
            }
            ("operand", index) => {
                let from: isize = bound(index)?.unwrap_or(0);
                Ok(Self::Operands { from, to: (from != -1).then_some(from.saturating_add(1)) })
            }
            ("option", name) => Ok(Self::Option(name.to_owned())),
            ("prefixed", prefix) => Ok(Self::Prefixed(prefix.to_owned())),
            ("literal", word) => Ok(Self::Literal(word.to_owned())),
            _ => Err(invalid()),
        }
    }
}

impl From<Select> for String {
    fn from(select: Select) -> String {
        match select {
            Select::Operands { from, to: None } => format!("operands {from}.."),
            Select::Operands { from, to: Some(to) } => format!("operands {from}..{to}"),
            Select::AfterSeparator => "after --".to_owned(),
            Select::Option(name) => format!("option {name}"),
            Select::Prefixed(prefix) => format!("prefixed {prefix}"),
            Select::Stdin => "stdin".to_owned(),
            Select::Literal(word) => format!("literal {word}"),
        }
    }
}

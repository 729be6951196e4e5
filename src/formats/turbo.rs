//! Which tasks a `turbo.json` runs along with each task.

use super::document::Document;
use crate::model::Word;

/// A task that another one needs.
#[derive(Clone, Debug)]
pub(crate) struct Need {
    pub task: String,
    pub of: TaskOwner,
}

/// Whose task is needed.
#[derive(Clone, Debug)]
pub(crate) enum TaskOwner {
    Same,
    Dependencies,
    /// Names or patterns. `//` is the package at the top.
    Named(Vec<String>),
}

/// By `task` or `package#task`.
#[derive(Debug, Default)]
pub(crate) struct Pipeline(Vec<(String, Vec<Need>)>);

impl Pipeline {
    pub(crate) fn parse(file: &Word) -> Self {
        let document = Document::json(file);
        let tasks = document.top().get("tasks").or(document.top().get("pipeline")).entries().into_iter();
        let task = |(name, task): (&str, super::document::Node<'_>)| {
            let needs = ["dependsOn", "with"].into_iter().flat_map(|key| task.get(key).texts());
            (name.to_owned(), needs.map(Need::parse).collect())
        };
        Self(tasks.map(task).collect())
    }

    pub(crate) fn needs(&self, key: &str) -> Option<&[Need]> {
        self.0.iter().find(|(own, _)| own == key).map(|(_, needs)| &needs[..])
    }
}

impl Need {
    /// `task`, `^task` or `package#task`.
    pub(crate) fn parse(written: &str) -> Self {
        let (task, of) = match (written.strip_prefix('^'), written.split_once('#')) {
            (Some(task), _) => (task, TaskOwner::Dependencies),
            (_, Some((package, task))) => (task, TaskOwner::Named(vec![package.to_owned()])),
            _ => (written, TaskOwner::Same),
        };
        Self { task: task.to_owned(), of }
    }
}

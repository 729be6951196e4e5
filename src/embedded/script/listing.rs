//! Conditions on the names in a folder's listing. They narrow a loop over it as `find -name` narrows `find`.

use super::value::{Evaluated, NameTest};
use crate::model::{Span, Word, mark};

impl NameTest {
    /// The condition that `name` fits one of the `patterns`; unknown unless it comes from a listing.
    pub(crate) fn of<'t>(name: &Evaluated<'t>, patterns: &Evaluated<'t>) -> Evaluated<'t> {
        let (listing, prefix) = match name.choices().first() {
            Some(Evaluated::Text(word)) => (listing_of(word), String::new()),
            // Only part of the name, such as its extension, is compared.
            Some(Evaluated::Test(part)) => (Some(part.listing), part.patterns.concat()),
            _ => (None, String::new()),
        };
        let Some(listing) = listing else { return Evaluated::Unknown };
        let patterns: Vec<String> =
            patterns.texts(listing).iter().map(|word| prefix.clone() + &mark::glob(word.text())).collect();
        if patterns.is_empty() || patterns.iter().any(|pattern| pattern.contains('/')) {
            return Evaluated::Unknown;
        }
        Evaluated::Test(Self { listing, patterns, negated: false })
    }

    /// The condition that either holds, if both are about the same name.
    pub(crate) fn or(&self, other: &Self) -> Option<Self> {
        let alike = self.listing == other.listing && !self.negated && !other.negated;
        alike.then(|| Self { patterns: [&self.patterns[..], &other.patterns].concat(), ..self.clone() })
    }

    /// What is left of a value where the name fits; `None` if it does not hold the name.
    pub(crate) fn narrow<'t>(&self, value: &Evaluated<'t>) -> Option<Evaluated<'t>> {
        let narrow = |choice: &Evaluated<'t>| match choice {
            Evaluated::Text(word) if listing_of(word) == Some(self.listing) => {
                let folder = word.text().trim_end_matches(mark::ANY);
                Some(Evaluated::any_text(
                    self.patterns.iter().map(|name| word.with_text(&[folder, name].concat())).collect(),
                ))
            }
            _ => None,
        };
        let choices = value.choices();
        let holds_name = choices.iter().any(|choice| narrow(choice).is_some());
        holds_name
            .then(|| Evaluated::either(choices.iter().map(|choice| narrow(choice).unwrap_or_else(|| choice.clone()))))
    }
}

/// Where the wildcard that is a path's whole last name was made.
fn listing_of(path: &Word) -> Option<Span> {
    let folder = path.text().strip_suffix(mark::ANY).filter(|folder| folder.is_empty() || folder.ends_with('/'))?;
    Some(path.span_of(folder.len()..path.text().len()))
}

//! One question that a study asks, and its answer.

use zugzwang_files::Error;

use crate::{figure::Figure, lab::Lab};

#[derive(Debug)]
pub(crate) struct Section {
    pub name: &'static str,
    pub title: &'static str,
    /// The names of its figures, which are known before any game so that their files can be checked.
    pub figures: &'static [&'static str],
    pub measure: fn(&Lab) -> Result<Vec<Figure>, Error>,
    /// What those figures say; `None` if they have too few games to say it.
    pub conclude: fn(&[Figure]) -> Option<Conclusion>,
}

/// What a section found, in words that are worked out from its numbers.
#[derive(Clone, Debug)]
pub(crate) struct Conclusion {
    /// The answer to the section's question, for the summary too.
    pub answer: String,
    /// What else is worth knowing.
    pub detail: String,
}

impl Conclusion {
    pub(crate) fn brief(answer: &str) -> Self {
        Self {
            answer: answer.into(),
            detail: String::new(),
        }
    }
}

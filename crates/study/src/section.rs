//! One question that a study asks, and its answer.

use zugzwang_env::{Rules, Vocabulary};
use zugzwang_files::Error;

use crate::{figure::Figure, lab::Lab};

#[derive(Debug)]
pub(crate) struct Section {
    pub name: &'static str,
    pub title: &'static str,
    /// The names of its figures, which are known before any game so that their files can be checked.
    pub figures: &'static [&'static str],
    pub needs: &'static [Need],
    pub measure: fn(&Lab) -> Result<Vec<Figure>, Error>,
    /// What those figures say; `None` if they have too few games to say it.
    pub conclude: fn(&[Figure]) -> Option<Conclusion>,
}

impl Section {
    /// Its figures, each as the mean over the `labs`, of which there is one for each seed.
    pub(crate) fn measure_in(&self, labs: &[Lab]) -> Result<Vec<Figure>, Error> {
        let mut by_seed = Vec::new();
        for lab in labs {
            by_seed.push((self.measure)(lab)?);
        }
        let mean = |index: usize| {
            let same_figure: Vec<&Figure> = by_seed.iter().map(|own| &own[index]).collect();
            Figure::mean_of(&same_figure)
        };
        Ok((0..by_seed[0].len()).map(mean).collect())
    }

    /// What it needs and `rules` do not allow.
    pub(crate) fn lacks(&self, rules: Rules) -> Option<Need> {
        self.needs.iter().copied().find(|need| match need {
            Need::Switching => !rules.switching,
            Need::Talk => !rules.talk,
            Need::Vocabulary2 => rules.vocabulary == Vocabulary::V1,
        })
    }
}

/// What the rules must allow for a question to make sense.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Need {
    Switching,
    Talk,
    /// Told hands, limits and backing.
    Vocabulary2,
}

impl Need {
    /// What a section that lacks it is about, and the way out.
    pub(crate) fn excuse(self) -> &'static str {
        match self {
            Self::Switching => "switching, which this game lacks; turn switching on",
            Self::Talk => "talk, which this game lacks; turn talk on",
            Self::Vocabulary2 => "remarks that vocabulary 1 lacks; ask for vocabulary 2",
        }
    }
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

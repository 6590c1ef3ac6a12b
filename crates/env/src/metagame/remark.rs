use std::{fmt, ops::Range, str::FromStr};

use zugzwang_files::{InputError, input, refuse};

use crate::{Hand, Objective, Outcome, Rank, Seat};

/// Something said to the whole table: a claim, which may be a lie, or a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Remark {
    /// A claim to hold this objective.
    Objective(Objective),
    /// A claim to hold an Ace.
    HasAce,
    /// A claim to hold no Ace.
    NoAce,
    /// A claim to hold nothing above this rank (2 to Queen), Aces aside.
    NoneAbove(Rank),
    /// A request for low cards.
    PlayLow,
    /// A request for high cards.
    PlayHigh,
    /// A request to be helped to win.
    HelpMe,
}

const HAS_ACE: usize = Outcome::COUNT;
const NONE_ABOVE: usize = HAS_ACE + 2;
const REQUESTS: usize = NONE_ABOVE + Rank::KING.0 as usize;
/// A remark replaces its speaker's last one on the same topic.
const TOPICS: [Range<usize>; 4] = [
    0..HAS_ACE,
    HAS_ACE..NONE_ABOVE,
    NONE_ABOVE..REQUESTS,
    REQUESTS..Remark::COUNT,
];
const WORDS: [(Remark, &str); 5] = [
    (Remark::HasAce, "has_ace"),
    (Remark::NoAce, "no_ace"),
    (Remark::PlayLow, "play_low"),
    (Remark::PlayHigh, "play_high"),
    (Remark::HelpMe, "help_me"),
];

impl Remark {
    /// The number of remarks that a seat can make.
    pub(crate) const COUNT: usize = REQUESTS + 3;

    /// Every remark that `speaker` can make.
    pub fn vocabulary(speaker: Seat) -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(move |index| Self::from_index(index, speaker))
    }

    pub(crate) fn from_index(index: usize, speaker: Seat) -> Self {
        match index {
            ..HAS_ACE => Self::Objective(Objective::wanting(
                Outcome::all_from(speaker)[index],
                speaker,
            )),
            HAS_ACE..NONE_ABOVE => [Self::HasAce, Self::NoAce][index - HAS_ACE],
            NONE_ABOVE..REQUESTS => Self::NoneAbove(Rank((index - NONE_ABOVE) as u8)),
            REQUESTS.. => [Self::PlayLow, Self::PlayHigh, Self::HelpMe][index - REQUESTS],
        }
    }

    /// The place in the speaker's vocabulary, if it is there.
    pub(crate) fn index(self, speaker: Seat) -> Option<usize> {
        match self {
            Self::Objective(Objective::Help(target)) if target == speaker => None,
            Self::Objective(objective) => Some(objective.index_from(speaker)),
            Self::HasAce => Some(HAS_ACE),
            Self::NoAce => Some(HAS_ACE + 1),
            Self::NoneAbove(rank) => (rank < Rank::KING).then(|| NONE_ABOVE + rank.index()),
            Self::PlayLow => Some(REQUESTS),
            Self::PlayHigh => Some(REQUESTS + 1),
            Self::HelpMe => Some(REQUESTS + 2),
        }
    }

    /// Says why the remark is not in the vocabulary of `speaker`, if it is not.
    pub(crate) fn check(self, speaker: Seat) -> Result<(), InputError> {
        match (self.index(speaker), self) {
            (Some(_), _) => Ok(()),
            (None, Self::NoneAbove(_)) => {
                refuse!("`{self}` claims nothing; name a rank from 2 to Q, or say `no_ace`")
            }
            (None, _) => refuse!("seat {speaker} cannot say `{self}`: nobody helps themselves"),
        }
    }

    /// Whether the remark is a claim, and so can be a lie.
    pub fn is_claim(self) -> bool {
        self.truth(Hand::default(), Objective::Win).is_some()
    }

    /// Whether the claim is true of a player with this hand and objective; `None` for a request.
    pub fn truth(self, hand: Hand, objective: Objective) -> Option<bool> {
        match self {
            Self::Objective(claimed) => Some(claimed == objective),
            Self::HasAce => Some(hand.ranks().contains(Rank::ACE)),
            Self::NoAce => Some(!hand.ranks().contains(Rank::ACE)),
            Self::NoneAbove(rank) => Some(hand.ranks().highest() <= Some(rank)),
            Self::PlayLow | Self::PlayHigh | Self::HelpMe => None,
        }
    }

    /// The remark in English, with `name` saying what a seat is called.
    pub fn sentence(self, name: impl Fn(Seat) -> String) -> String {
        match self {
            Self::Objective(Objective::Win) => "I'm playing to win.".into(),
            Self::Objective(Objective::Help(target)) => format!("I'm helping {}.", name(target)),
            Self::Objective(Objective::Duck) => "I'm with the Duck.".into(),
            Self::HasAce => "I have an Ace.".into(),
            Self::NoAce => "I have no Ace.".into(),
            Self::NoneAbove(rank) => format!("Aces aside, I have nothing above {rank}."),
            Self::PlayLow => "Play low, please.".into(),
            Self::PlayHigh => "Play high, please.".into(),
            Self::HelpMe => "Help me win!".into(),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Objective(objective) => write!(f, "objective:{objective}"),
            Self::NoneAbove(rank) => write!(f, "none_above:{rank}"),
            word => f.write_str(
                WORDS
                    .iter()
                    .find(|(known, _)| known == word)
                    .expect("each has a word")
                    .1,
            ),
        }
    }
}

impl FromStr for Remark {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let token = input::token(text).replace('-', "_");
        match token.split_once(':') {
            Some(("objective", objective)) => objective.parse().map(Self::Objective),
            Some(("none_above", rank)) => rank.parse().map(Self::NoneAbove),
            _ => WORDS
                .iter()
                .find(|(_, word)| *word == token)
                .map(|&(remark, _)| remark)
                .ok_or_else(|| {
                    let words = WORDS.map(|(_, word)| word);
                    input::unknown(
                        "remark",
                        text,
                        words
                            .into_iter()
                            .chain(["objective:OBJECTIVE", "none_above:RANK"]),
                    )
                }),
        }
    }
}

zugzwang_files::serde_as_text!(Remark, "a remark");

/// The remarks of one seat that still stand: its latest on its objective, its Aces, its
/// highest card, and what it asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claims(pub(crate) u32);

impl Claims {
    pub(crate) fn hear(&mut self, index: usize) {
        let topic = TOPICS
            .iter()
            .find(|topic| topic.contains(&index))
            .expect("each remark has a topic");
        self.0 = self.0 & !((1 << topic.end) - (1 << topic.start)) | 1 << index;
    }

    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        (0..Remark::COUNT).filter(move |index| self.0 >> index & 1 == 1)
    }

    /// Other remarks on the same topics, drawn evenly.
    pub(crate) fn scrambled(self, seed: crate::Seed) -> Self {
        let mut scrambled = Self::default();
        for topic in TOPICS
            .iter()
            .filter(|topic| self.indices().any(|index| topic.contains(&index)))
        {
            scrambled.hear(topic.start + seed.child(topic.start as u64).below(topic.len()));
        }
        scrambled
    }
}

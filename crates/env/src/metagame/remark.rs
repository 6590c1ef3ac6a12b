use std::{fmt, ops::Range, str::FromStr};

use zugzwang_files::{InputError, input};

use crate::{Hand, Objective, Outcome, Rank, Seat, Vocabulary};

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
    /// A proposal that everyone help this seat, which may be the speaker's. From vocabulary 2 on.
    Back(Seat),
}

// The indices of the remarks on each topic. A new topic goes at the end, so that none moves.
const OBJECTIVES: Range<usize> = 0..Outcome::COUNT;
const ACES: Range<usize> = after(OBJECTIVES, 2);
const CEILINGS: Range<usize> = after(ACES, Rank::KING.0 as usize);
pub(crate) const REQUESTS: Range<usize> = after(CEILINGS, 3);
pub(crate) const BACKING: Range<usize> = after(REQUESTS, Seat::COUNT);

/// A remark replaces its speaker's last one on the same topic.
pub(crate) const TOPICS: [Range<usize>; 5] = [OBJECTIVES, ACES, CEILINGS, REQUESTS, BACKING];

const fn after(topic: Range<usize>, remarks: usize) -> Range<usize> {
    topic.end..topic.end + remarks
}

/// The remarks whose token is one word.
const WORDS: [(Remark, &str); 5] = [
    (Remark::HasAce, "has_ace"),
    (Remark::NoAce, "no_ace"),
    (Remark::PlayLow, "play_low"),
    (Remark::PlayHigh, "play_high"),
    (Remark::HelpMe, "help_me"),
];

impl Remark {
    /// Every remark of vocabulary 1 that `speaker` can make.
    pub fn vocabulary(speaker: Seat) -> impl Iterator<Item = Self> {
        Vocabulary::V1.remarks(speaker)
    }

    /// The remark with this index. Indices name seats by their distance from the speaker.
    pub(crate) fn from_index(index: usize, speaker: Seat) -> Self {
        if OBJECTIVES.contains(&index) {
            let wanted = Outcome::all_from(speaker)[index];
            Self::Objective(Objective::wanting(wanted, speaker))
        } else if ACES.contains(&index) {
            [Self::HasAce, Self::NoAce][index - ACES.start]
        } else if CEILINGS.contains(&index) {
            Self::NoneAbove(Rank((index - CEILINGS.start) as u8))
        } else if REQUESTS.contains(&index) {
            [Self::PlayLow, Self::PlayHigh, Self::HelpMe][index - REQUESTS.start]
        } else {
            Self::Back(speaker.after(index - BACKING.start))
        }
    }

    /// The remark's index; `None` if `speaker` could not make it in any vocabulary.
    pub(crate) fn index(self, speaker: Seat) -> Option<usize> {
        match self {
            Self::Objective(Objective::Help(target)) if target == speaker => None,
            Self::Objective(objective) => Some(objective.index_from(speaker)),
            Self::HasAce => Some(ACES.start),
            Self::NoAce => Some(ACES.start + 1),
            Self::NoneAbove(rank) => (rank < Rank::KING).then(|| CEILINGS.start + rank.index()),
            Self::PlayLow => Some(REQUESTS.start),
            Self::PlayHigh => Some(REQUESTS.start + 1),
            Self::HelpMe => Some(REQUESTS.start + 2),
            Self::Back(seat) => Some(BACKING.start + seat.distance_from(speaker)),
        }
    }

    /// What the remark implies in the words of vocabulary 1, for listeners who know no others.
    pub(crate) fn in_older_words(self, speaker: Seat) -> Option<Self> {
        match self {
            Self::Back(seat) if seat == speaker => Some(Self::HelpMe),
            _ => None,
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
            Self::PlayLow | Self::PlayHigh | Self::HelpMe | Self::Back(_) => None,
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
            Self::Back(seat) => format!("Let's get {} out.", name(seat)),
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Objective(objective) => write!(f, "objective:{objective}"),
            Self::NoneAbove(rank) => write!(f, "none_above:{rank}"),
            Self::Back(seat) => write!(f, "back:{seat}"),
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
            Some(("back", seat)) => seat.parse().map(Self::Back),
            _ => match WORDS.iter().find(|(_, word)| *word == token) {
                Some(&(remark, _)) => Ok(remark),
                None => {
                    let words = WORDS.map(|(_, word)| word);
                    let patterns = ["objective:OBJECTIVE", "none_above:RANK", "back:SEAT"];
                    Err(input::unknown(
                        "remark",
                        text,
                        words.into_iter().chain(patterns),
                    ))
                }
            },
        }
    }
}

zugzwang_files::serde_as_text!(Remark, "a remark");

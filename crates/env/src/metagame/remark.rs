use std::{
    fmt,
    ops::{Range, RangeInclusive},
    str::FromStr,
};

use zugzwang_files::{InputError, input, refuse};

use crate::{Hand, NamedHand, Objective, Outcome, Rank, Ranks, Seat, cards::Bounds};

/// Something said to the whole table: a claim, which may be a lie, or a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "string"))]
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
    /// A proposal that everyone help this seat, which may be the speaker's.
    Back(Seat),
    /// A charge that this other seat sides with the Duck.
    Accuse(Seat),
    /// A request for a card below this rank, or an Ace.
    KeepBelow(Rank),
    /// A claim to hold exactly so many cards of this rank, from 0 to 4.
    Count(Rank, u8),
    /// A claim to hold exactly these cards, which are as many as the speaker has.
    Hand(NamedHand),
}

/// The cards of one rank in a deck.
const COPIES: usize = 4;
/// The counts that can be claimed of a rank.
const COUNTS_PER_RANK: usize = COPIES + 1;

// The indices of the remarks on each topic. A new topic goes at the end, so that none moves.
const OBJECTIVES: Range<usize> = 0..Outcome::COUNT;
pub(crate) const ACES: Range<usize> = after(OBJECTIVES, 2);
pub(crate) const CEILINGS: Range<usize> = after(ACES, Rank::KING.0 as usize);
pub(crate) const REQUESTS: Range<usize> = after(CEILINGS, 3);
/// The requests that are for a card: all but `help_me`.
pub(crate) const LOW_OR_HIGH: Range<usize> = after(CEILINGS, 2);
pub(crate) const BACKING: Range<usize> = after(REQUESTS, Seat::COUNT);
pub(crate) const ACCUSATIONS: Range<usize> = after(BACKING, Seat::COUNT - 1);
pub(crate) const LIMITS: Range<usize> = after(ACCUSATIONS, Rank::COUNT);
pub(crate) const COUNTS: Range<usize> = after(LIMITS, Rank::COUNT * COUNTS_PER_RANK);
/// There are too many hands to number, so they share one index. As an action it tells the truth.
pub(crate) const WHOLE_HAND: usize = COUNTS.end;
/// The number of indices.
pub(crate) const COUNT: usize = WHOLE_HAND + 1;

/// A remark replaces its speaker's last one on the same topic. Counts and hands add up instead.
pub(crate) const TOPICS: &[Range<usize>] = &[
    OBJECTIVES,
    ACES,
    CEILINGS,
    REQUESTS,
    BACKING,
    ACCUSATIONS,
    LIMITS,
];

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
    /// The first word of each kind of remark's token, and what follows it.
    pub const PATTERNS: &[&str] = &[
        "objective:OBJECTIVE",
        "has_ace",
        "no_ace",
        "none_above:RANK",
        "play_low",
        "play_high",
        "help_me",
        "back:SEAT",
        "accuse:SEAT",
        "keep_below:RANK",
        "count:RANK:NUMBER",
        "hand:CARDS",
    ];

    /// The claim to hold exactly `hand`; `None` if no player could, as it is empty or too large.
    pub fn telling(hand: Hand) -> Option<Self> {
        NamedHand::new(hand).ok().map(Self::Hand)
    }

    /// The remark with this index, which is not [`WHOLE_HAND`]. Indices name seats by their
    /// distance from the speaker.
    pub(crate) fn from_index(index: usize, speaker: Seat) -> Self {
        if OBJECTIVES.contains(&index) {
            Self::Objective(Objective::all_at(speaker)[index])
        } else if ACES.contains(&index) {
            [Self::HasAce, Self::NoAce][index - ACES.start]
        } else if CEILINGS.contains(&index) {
            Self::NoneAbove(Rank((index - CEILINGS.start) as u8))
        } else if REQUESTS.contains(&index) {
            [Self::PlayLow, Self::PlayHigh, Self::HelpMe][index - REQUESTS.start]
        } else if BACKING.contains(&index) {
            Self::Back(speaker.after(index - BACKING.start))
        } else if ACCUSATIONS.contains(&index) {
            Self::Accuse(speaker.others()[index - ACCUSATIONS.start])
        } else if LIMITS.contains(&index) {
            Self::KeepBelow(Rank((index - LIMITS.start) as u8))
        } else {
            let place = index - COUNTS.start;
            let rank = Rank((place / COUNTS_PER_RANK) as u8);
            Self::Count(rank, (place % COUNTS_PER_RANK) as u8)
        }
    }

    /// The remark's index; `None` if `speaker` could never make it.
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
            Self::Accuse(seat) if seat == speaker => None,
            Self::Accuse(seat) => Some(ACCUSATIONS.start + seat.distance_from(speaker) - 1),
            Self::KeepBelow(rank) => Some(LIMITS.start + rank.index()),
            Self::Count(_, copies) if usize::from(copies) > COPIES => None,
            Self::Count(rank, copies) => {
                Some(COUNTS.start + rank.index() * COUNTS_PER_RANK + usize::from(copies))
            }
            Self::Hand(_) => Some(WHOLE_HAND),
        }
    }

    /// The vaguer request that this one implies, if there is one.
    pub fn implied_request(self, speaker: Seat) -> Option<Self> {
        match self {
            Self::Back(seat) if seat == speaker => Some(Self::HelpMe),
            Self::KeepBelow(_) => Some(Self::PlayLow),
            _ => None,
        }
    }

    /// Whether the remark asks for a kind of card.
    pub fn is_card_request(self) -> bool {
        matches!(self, Self::PlayLow | Self::PlayHigh | Self::KeepBelow(_))
    }

    /// Whether the remark is a claim, and so can be a lie.
    pub fn is_claim(self) -> bool {
        self.is_about_cards() || matches!(self, Self::Objective(_))
    }

    /// Whether the remark is a claim about the speaker's cards.
    pub fn is_about_cards(self) -> bool {
        self.bounds().is_some()
    }

    /// What the remark says of the speaker's hand, if anything.
    #[inline]
    pub(crate) fn bounds(self) -> Option<Bounds> {
        let aces = Ranks::only(Rank::ACE);
        Some(match self {
            Self::HasAce => Bounds {
                least: Hand::of_rank(Rank::ACE, 1),
                most: Hand::DECK,
            },
            Self::NoAce => Bounds::exactly(Hand::EMPTY, aces),
            Self::NoneAbove(rank) => Bounds::exactly(Hand::EMPTY, rank.followers().without(aces)),
            Self::Count(rank, copies) => {
                Bounds::exactly(Hand::of_rank(rank, copies.into()), Ranks::only(rank))
            }
            Self::Hand(named) => Bounds::exactly(named.hand(), Ranks::ALL),
            _ => return None,
        })
    }

    /// How many cards of `rank` the speaker may hold, if the remark is true.
    pub fn copies_claimed(self, rank: Rank) -> RangeInclusive<usize> {
        match self.bounds() {
            Some(Bounds { least, most }) => least.count(rank)..=most.count(rank),
            None => 0..=COPIES,
        }
    }

    /// Whether the claim is true of a player with this hand and objective; `None` for a request.
    #[inline]
    pub fn truth(self, hand: Hand, objective: Objective) -> Option<bool> {
        match self {
            Self::Objective(claimed) => Some(claimed == objective),
            _ => Some(self.bounds()?.allow(hand)),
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
            Self::Accuse(seat) => format!("{} is with the Duck.", name(seat)),
            Self::KeepBelow(rank) => format!("Keep it under {rank} for me."),
            Self::Count(rank, copies) => format!("I have {}.", count_in_words(rank, copies)),
            Self::Hand(named) => format!("My hand is {}.", named.hand()),
        }
    }
}

/// "two Kings", "one 7", "no Aces".
fn count_in_words(rank: Rank, copies: u8) -> String {
    const NUMBERS: [&str; COUNTS_PER_RANK] = ["no", "one", "two", "three", "four"];
    let number = match NUMBERS.get(usize::from(copies)) {
        Some(word) => word.to_string(),
        None => copies.to_string(),
    };
    let symbol = rank.to_string();
    let card = match symbol.as_str() {
        "J" => "Jack",
        "Q" => "Queen",
        "K" => "King",
        "A" => "Ace",
        digits => digits,
    };
    let plural = if copies == 1 { "" } else { "s" };
    format!("{number} {card}{plural}")
}

/// Reads the `K:2` of `count:K:2`.
fn parse_count(text: &str) -> Result<Remark, InputError> {
    if let Some((rank, copies)) = text.split_once(':')
        && let Ok(copies) = copies.parse::<u8>()
        && usize::from(copies) <= COPIES
    {
        return Ok(Remark::Count(rank.parse()?, copies));
    }
    refuse!(
        "{} is not a count; write a rank and a number from 0 to 4, as in `count:K:2`",
        input::quoted(&format!("count:{text}"))
    )
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Objective(objective) => write!(f, "objective:{objective}"),
            Self::NoneAbove(rank) => write!(f, "none_above:{rank}"),
            Self::Back(seat) => write!(f, "back:{seat}"),
            Self::Accuse(seat) => write!(f, "accuse:{seat}"),
            Self::KeepBelow(rank) => write!(f, "keep_below:{rank}"),
            Self::Count(rank, copies) => write!(f, "count:{rank}:{copies}"),
            Self::Hand(named) => write!(f, "hand:{named}"),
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
            Some(("accuse", seat)) => seat.parse().map(Self::Accuse),
            Some(("keep_below", rank)) => rank.parse().map(Self::KeepBelow),
            Some(("count", count)) => parse_count(count),
            Some(("hand", _)) => {
                // From the text as it was typed, where a space may part two cards.
                let (_, cards) = text.split_once(':').unwrap_or_default();
                cards.parse().map(Self::Hand)
            }
            _ => match WORDS.iter().find(|(_, word)| *word == token) {
                Some(&(remark, _)) => Ok(remark),
                None => Err(input::unknown(
                    "remark",
                    text,
                    Self::PATTERNS.iter().copied(),
                )),
            },
        }
    }
}

zugzwang_files::serde_as_text!(Remark, "a remark");

use crate::{Game, Hand, HandSize, Rank, Remark, Seat, Seed, View, metagame::Claims};

/// The part of a turn that everyone saw and heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PublicTurn {
    /// Whose turn it was.
    pub seat: Seat,
    /// The card that it was played on.
    pub top: Rank,
    /// The card that landed.
    pub card: Rank,
    /// Whether the seat was stuck, so that the card is the Duck's.
    pub by_duck: bool,
    /// What the seat said.
    pub remark: Option<Remark>,
}

/// The public past of a game, in order. A [`View`](crate::View) holds only a summary of it.
///
/// ```
/// use zugzwang_env::{Rules, Seat, Seed};
///
/// let mut game = Rules::default().deal(Seed::new(0));
/// game.apply(game.legal().next().expect("somebody can play"))?;
/// let history = game.history(Seat::ALL[1]);
/// assert_eq!(history.turns[0].top, history.opening);
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct History {
    /// The cards dealt to each seat.
    pub hand_size: HandSize,
    /// The Duck's first card.
    pub opening: Rank,
    /// Every turn whose card has landed.
    pub turns: Vec<PublicTurn>,
    /// Whether any of the other seats may switch objectives.
    pub others_switch: bool,
    /// Where each player of a match sits. Outside a match, player N is at seat N.
    pub seats: [Seat; Seat::COUNT],
}

impl History {
    pub(crate) fn new(hand_size: HandSize, opening: Rank, others_switch: bool) -> Self {
        Self {
            hand_size,
            opening,
            turns: Vec::new(),
            others_switch,
            seats: Seat::ALL,
        }
    }

    /// Adds the next turn.
    pub fn push(&mut self, card: Rank, by_duck: bool, remark: Option<Remark>) {
        let seat = Seat::ALL[self.turns.len() % Seat::COUNT];
        let top = self.turns.last().map_or(self.opening, |turn| turn.card);
        self.turns.push(PublicTurn {
            seat,
            top,
            card,
            by_duck,
            remark,
        });
    }

    /// Whether these turns, played in order, give the table that `view` shows.
    pub fn leads_to(&self, view: &View) -> bool {
        let table = view.table();
        let cards = self
            .turns
            .iter()
            .map(|turn| turn.card)
            .chain([self.opening]);
        let played_by = |seat| {
            self.turns
                .iter()
                .filter(|turn| turn.seat == seat && !turn.by_duck)
                .count()
        };
        let counts_agree =
            |&seat: &Seat| played_by(seat) + table.cards_left(seat) == table.hand_size().get();
        Hand::from_cards(cards) == Ok(table.played()) && Seat::ALL.iter().all(counts_agree)
    }

    /// The history of a `listener` who heard nothing from the others.
    #[must_use]
    pub fn muted(mut self, listener: Seat) -> Self {
        for turn in self.turns.iter_mut().filter(|turn| turn.seat != listener) {
            turn.remark = None;
        }
        self
    }

    /// The history of a `listener` who heard the others speak on the same topics, but say random things.
    #[must_use]
    pub fn scrambled(mut self, listener: Seat, seed: Seed) -> Self {
        let mut cards_left = [self.hand_size.get(); Seat::COUNT];
        for (number, turn) in self.turns.iter_mut().enumerate() {
            let cards_left = &mut cards_left[turn.seat.index()];
            *cards_left -= usize::from(!turn.by_duck);
            if let Some(said) = turn.remark.filter(|_| turn.seat != listener) {
                turn.remark = scramble(said, turn.seat, *cards_left, seed.child(number as u64));
            }
        }
        self
    }
}

/// A random remark on the topic of what `speaker` said, with `cards_left` in its hand.
fn scramble(said: Remark, speaker: Seat, cards_left: usize, seed: Seed) -> Option<Remark> {
    let any_hand = || Hand::DECK.sample(cards_left, seed);
    match said {
        Remark::Hand(_) => Remark::telling(any_hand()),
        Remark::Count(rank, _) => Some(Remark::Count(rank, any_hand().count(rank) as u8)),
        _ => {
            let mut claims = Claims::default();
            claims.hear(said.index(speaker)?);
            let heard = claims.scrambled(seed).indices().next()?;
            Some(Remark::from_index(heard, speaker))
        }
    }
}

impl Game {
    /// Whether any seat but `seat` may switch objectives.
    pub(crate) fn others_switch(&self, seat: Seat) -> bool {
        let roles = self.roles();
        seat.others()
            .iter()
            .any(|other| roles[other.index()].switches)
    }

    /// What `seat` has seen and heard so far. It holds nothing that is hidden from any seat.
    pub fn history(&self, seat: Seat) -> History {
        let mut history = History::new(
            self.table().hand_size(),
            self.deal().duck()[0],
            self.others_switch(seat),
        );
        for turn in self.turns() {
            history.push(turn.card, turn.by_duck, turn.remark);
        }
        history
    }
}

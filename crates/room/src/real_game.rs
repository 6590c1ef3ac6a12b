//! Help with a game that is played with real cards, by someone who taps in what they see.
//!
//! Nothing is kept between calls: each is given the whole game so far, so undoing a card is leaving
//! it out. The game is put in the words of `zugzwang review` and `advise`, whose readers hold the rules.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zugzwang_env::{
    Hand, HandSize, Objective, Outcome, Position, Rank, Ranks, Remark, Seat, SeenGame, Vocabulary,
};
use zugzwang_files::{InputError, refuse};

use crate::{
    Claim, HeardTurn, Hint, RemarkOption, Review, judge, lobby::checked_label, names::Names,
    points, talk,
};

/// A game at a real table, as far as one player has seen it.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields))]
pub struct RealGame {
    /// Where the player sits.
    pub seat: Seat,
    /// The player's whole hand at the deal.
    pub dealt: Vec<Rank>,
    /// Every card so far, the Duck's opening card first. Whose turn each was follows from the order.
    pub pile: Vec<PileCard>,
    /// What the player is playing for now: `win` by default.
    pub objective: Option<Objective>,
    /// By seat. Without them the seats go by the compass.
    pub names: Option<[String; Seat::COUNT]>,
}

/// One card of a real game.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct PileCard {
    /// The card that landed.
    pub card: Rank,
    /// Whether the Duck turned it.
    pub by_duck: bool,
    /// What the seat on turn said.
    pub say: Option<Remark>,
    /// On one of the player's own turns: what they played for then. By default, what they do now.
    pub objective: Option<Objective>,
}

/// Where a real game stands, and what can be tapped next.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct RealGameState {
    /// By seat.
    pub names: [String; Seat::COUNT],
    /// The Duck's first card, once it has been tapped in.
    pub opening: Option<Rank>,
    /// The cards that the player still holds.
    pub hand: Vec<Rank>,
    /// None before the opening card, and at the end.
    pub to_move: Option<Seat>,
    /// What the seat on turn could put down.
    pub playable: Vec<Rank>,
    /// What the Duck could turn next: nothing, if the seat on turn cannot be stuck.
    pub duck_cards: Vec<Rank>,
    /// The number of cards that each seat holds.
    pub cards_left: [usize; Seat::COUNT],
    /// The number of the Duck's face-down cards.
    pub duck_left: usize,
    /// Every turn so far.
    pub turns: Vec<HeardTurn>,
    /// What the players have said of themselves.
    pub claims: Vec<Claim>,
    /// What the last seat to move could have said.
    pub remarks: Vec<RemarkOption>,
    /// What the player could play for.
    pub objectives: Vec<NamedObjective>,
    /// Who won, once the game is over.
    pub outcome: Option<Outcome>,
    /// The game as the player saw it: a line of JSON for `zugzwang review`.
    pub seen: String,
}

/// An objective, and words for it that can follow "to".
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct NamedObjective {
    token: Objective,
    text: String,
}

const CARDS_IN_DECK: usize = 52;

impl RealGame {
    /// Where it stands.
    ///
    /// # Errors
    /// If no game could have gone like this.
    pub fn state(&self) -> Result<RealGameState, InputError> {
        let names = self.names()?;
        let mut state = self.state_at_deal(&names)?;
        if !self.pile.is_empty() {
            let seen = self.seen()?;
            let table = seen.table();
            state.hand = seen.hand().cards().collect();
            state.cards_left = Seat::ALL.map(|seat| table.cards_left(seat));
            state.duck_left = table.duck_left();
            state.turns = talk::heard_turns(seen.history(), &names);
            state.claims = talk::claims(seen.history(), &names);
            state.outcome = table.outcome();
            state.seen = self.written();
            state.to_move = state.outcome.is_none().then(|| seat_of_turn(table.turns()));
        }
        if let Some(last) = state.turns.last().filter(|_| state.outcome.is_none()) {
            state.remarks = talk::remark_options(Vocabulary::default(), last.seat, &names);
        }
        state.playable = self.could_fall(false);
        state.duck_cards = self.could_fall(true);
        Ok(state)
    }

    /// Advice on the player's card.
    ///
    /// # Errors
    /// If it is not the player's turn, or no game could have gone like this.
    pub fn hint(&self) -> Result<Hint, InputError> {
        let seen = self.seen()?;
        let on_turn = seat_of_turn(seen.table().turns());
        if seen.table().outcome().is_none() && on_turn != self.seat {
            refuse!("it is not your turn; tap in the others' cards first");
        }
        let hand: Vec<Rank> = seen.hand().cards().collect();
        let written = json!({
            "hand": hand,
            "pile": self.written_pile(),
            "objective": self.objective,
            "hand_size": self.dealt.len(),
            // The stakes price the other objectives. The hint itself is for the card alone.
            "temperament": points::stakes(),
            "switching": false,
            "talk": false,
        });
        let position: Position = written.to_string().parse()?;
        judge::hint(position.view()?, position.history()?, &self.names()?)
    }

    /// The odds and the mistakes of the player.
    ///
    /// # Errors
    /// If no game could have gone like this.
    pub fn review(&self) -> Result<Review, InputError> {
        judge::review(&self.seen()?)
    }

    /// The state before the Duck has turned its opening card.
    fn state_at_deal(&self, names: &Names) -> Result<RealGameState, InputError> {
        let hand_size = HandSize::new(self.dealt.len())?.get();
        let hand = Hand::from_cards(self.dealt.iter().copied())?;
        self.objective.unwrap_or_default().check(self.seat)?;
        let named = |token| NamedObjective {
            token,
            text: names.objective(token),
        };
        Ok(RealGameState {
            names: names.by_seat(),
            opening: self.pile.first().map(|fallen| fallen.card),
            hand: hand.cards().collect(),
            cards_left: [hand_size; Seat::COUNT],
            duck_left: CARDS_IN_DECK - Seat::COUNT * hand_size,
            objectives: Objective::all_at(self.seat)
                .into_iter()
                .map(named)
                .collect(),
            ..RealGameState::default()
        })
    }

    /// The ranks with which the game could go on.
    fn could_fall(&self, by_duck: bool) -> Vec<Rank> {
        let is_possible = |&card: &Rank| {
            let mut longer = self.clone();
            longer.pile.push(PileCard {
                card,
                by_duck,
                say: None,
                objective: None,
            });
            longer.seen().is_ok()
        };
        Ranks::ALL.filter(is_possible).collect()
    }

    fn seen(&self) -> Result<SeenGame, InputError> {
        self.written().parse()
    }

    /// The game as the player saw it, with the objective of each of their turns.
    fn written(&self) -> String {
        let mut pile = self.written_pile();
        let entries = pile.iter_mut().zip(&self.pile);
        // The opening card comes before turn 0.
        for (written, fallen) in entries.skip(1 + self.seat.index()).step_by(Seat::COUNT) {
            written["objective"] = json!(fallen.objective.or(self.objective).unwrap_or_default());
        }
        let written = json!({
            "seat": self.seat,
            "dealt": self.dealt,
            "pile": pile,
            "vocabulary": Vocabulary::default(),
            "players": self.names,
        });
        written.to_string()
    }

    fn written_pile(&self) -> Vec<Value> {
        let mut written = Vec::new();
        for (entry, fallen) in self.pile.iter().enumerate() {
            let by = if fallen.by_duck {
                Outcome::Duck
            } else {
                // The opening card comes before turn 0.
                Outcome::Seat(seat_of_turn(entry.saturating_sub(1)))
            };
            written.push(json!({"card": fallen.card, "by": by, "say": fallen.say}));
        }
        written
    }

    fn names(&self) -> Result<Names, InputError> {
        let Some(mut given) = self.names.clone() else {
            return Ok(Names::unnamed(Some(self.seat)));
        };
        for name in &mut given {
            *name = checked_label(name)?;
        }
        Ok(Names::given(Some(self.seat), given))
    }
}

fn seat_of_turn(turn: usize) -> Seat {
    Seat::ALL[turn % Seat::COUNT]
}

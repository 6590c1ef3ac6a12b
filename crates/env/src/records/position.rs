use std::{fmt, str::FromStr};

use serde::{Deserialize, Deserializer, Serialize};
use zugzwang_files::{
    InputError,
    input::{self, OtherKeys},
    refuse,
};

use super::{
    own_keys::WithOwnKeys,
    pile::{self, Discard},
    unusual,
};
use crate::{
    Game, Hand, HandSize, History, Moment, Objective, Payoff, Rank, Rules, Seat, Seed, Standing,
    Step, Table, Temperament, View, Vocabulary, game::view,
};

/// What the seat to move knows at the start of its turn, as another program would write it.
/// It parses from, and displays as, one line of JSON.
///
/// ```
/// let text = r#"{"hand": ["3", "9"], "pile": [{"card": "5", "by": "duck"}], "hand_size": 2}"#;
/// let view = text.parse::<zugzwang_env::Position>()?.view()?;
/// assert_eq!(view.playable().to_string(), "9");
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(expecting = "a position")]
pub struct Position {
    hand: Vec<Rank>,
    #[serde(deserialize_with = "pile::read")]
    pile: Vec<Discard>,
    #[serde(default)]
    pub(super) objective: Option<Objective>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hand_size: Option<HandSize>,
    #[serde(
        default,
        deserialize_with = "temperament",
        skip_serializing_if = "Option::is_none"
    )]
    temperament: Option<Temperament>,
    #[serde(skip_serializing_if = "Option::is_none")]
    switched_at: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    payoff: Option<Payoff>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duck_card: Option<Rank>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) vocabulary: Option<Vocabulary>,
    /// Whether the seat may switch. By default it may if it has a temperament.
    #[serde(skip_serializing_if = "Option::is_none")]
    switching: Option<bool>,
    /// Whether the seat may talk. By default it may if it has a temperament.
    #[serde(skip_serializing_if = "Option::is_none")]
    talk: Option<bool>,
    /// Whether any other seat may switch. By default they may.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) others_switch: Option<bool>,
    #[serde(flatten, skip_serializing)]
    other: OtherKeys,
}

fn temperament<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<Temperament>, D::Error> {
    let written = Option::<WithOwnKeys<Temperament>>::deserialize(deserializer)?;
    Ok(written.map(|temperament| temperament.0))
}

impl Position {
    /// A position of the plain card game.
    pub(super) fn new(hand: Vec<Rank>, pile: Vec<Discard>, hand_size: HandSize) -> Self {
        Self {
            hand,
            pile,
            hand_size: unusual(hand_size),
            ..Self::default()
        }
    }

    /// The position at the start of each turn that `game` has played.
    pub fn all_in(game: &Game) -> Vec<Self> {
        let mut pile = vec![Discard::opening(game.deal().duck()[0])];
        let mut moments = game.moments();
        moments.dedup_by_key(|moment| moment.turn);
        let mut positions = Vec::new();
        for (Moment { view, .. }, turn) in moments.iter().zip(&game.history(Seat::ALL[0]).turns) {
            let mut position = Self::of_seat(view, pile.clone(), game.others_switch(view.seat()));
            let is_free = view.rules.switching || view.rules.talk;
            position.duck_card = (turn.by_duck && is_free).then_some(turn.card);
            positions.push(position);
            pile.push(Discard::of(turn));
        }
        positions
    }

    /// The position at the start of the turn that `view` is in, with the objective that it holds now.
    /// Past the objective step, the position does not let the seat switch again.
    pub fn at_start_of_turn(view: &View, history: &History) -> Self {
        let (past, landed) = history.turns.split_at(view.turn().min(history.turns.len()));
        let mut pile = vec![Discard::opening(history.opening)];
        pile.extend(past.iter().map(Discard::of));
        let mut view = *view;
        view.rules.switching &= view.step == Some(Step::Objective);
        let mut duck_card = None;
        match landed.first() {
            Some(turn) if turn.by_duck => duck_card = Some(turn.card),
            Some(turn) => view.hand.add(turn.card),
            None => {}
        }
        let mut position = Self::of_seat(&view, pile, history.others_switch);
        position.duck_card = duck_card;
        // Spelled out, or a reader with a temperament of its own would take it that it may.
        position.switching = Some(view.rules.switching);
        position.talk = Some(view.rules.talk);
        position
    }

    /// The position of the seat with `view`, which holds the hand that it started its turn with.
    fn of_seat(view: &View, pile: Vec<Discard>, others_switch: bool) -> Self {
        let standing = view.standing;
        let is_free = view.rules.switching || view.rules.talk;
        let has_temperament = is_free || standing.temperament != Temperament::default();
        let unless_implied = |allowed: bool| (allowed != has_temperament).then_some(allowed);
        Self {
            hand: view.hand.cards().collect(),
            pile,
            objective: Some(standing.objective),
            hand_size: unusual(standing.hand_size),
            temperament: has_temperament.then_some(standing.temperament),
            switched_at: standing.switched_at,
            payoff: unusual(view.payoff()),
            duck_card: None,
            vocabulary: Some(view.rules.vocabulary),
            switching: unless_implied(view.rules.switching),
            talk: unless_implied(view.rules.talk),
            others_switch: (!others_switch).then_some(false),
            other: OtherKeys::default(),
        }
    }

    /// Whether the position gives a temperament. Unless it says otherwise, the seat may then switch
    /// and speak.
    pub fn has_temperament(&self) -> bool {
        self.temperament.is_some()
    }

    /// Whether a reply is to cover the objective and the remark too.
    pub fn asks_for_whole_turn(&self) -> bool {
        self.has_temperament() || self.switching == Some(true) || self.talk == Some(true)
    }

    /// A child of `seed` that is the same at each turn of one seat in one game.
    pub fn seed_of_game(&self, seed: Seed) -> Seed {
        // What tells a game from the others, and never changes: the seat, its deal and the opening.
        let seat = self.seat();
        let played = self
            .pile
            .iter()
            .filter(|discard| discard.by.0 == Some(seat));
        let mut cards: Vec<Rank> = played.map(|discard| discard.card).collect();
        cards.extend(&self.hand);
        cards.sort();
        cards.extend(self.pile.first().map(|opening| opening.card));
        let of_seat = seed.child(seat.index() as u64);
        cards
            .iter()
            .fold(of_seat, |seed, card| seed.child(card.index() as u64))
    }

    fn seat(&self) -> Seat {
        Seat::ALL[self.pile.len().saturating_sub(1) % Seat::COUNT]
    }

    /// Gives the seat this objective and temperament, where the position leaves them out.
    pub fn fill_in(&mut self, objective: Objective, temperament: Option<Temperament>) {
        let seat = self.seat();
        self.objective.get_or_insert(objective.at(seat));
        self.temperament = self.temperament.or(temperament);
    }

    /// Has the game speak `vocabulary`, unless the position names one.
    pub fn fill_in_vocabulary(&mut self, vocabulary: Vocabulary) {
        self.vocabulary.get_or_insert(vocabulary);
    }

    /// What the seat has seen and heard, up to the moment of [`view`](Self::view).
    ///
    /// # Errors
    /// If no game could have come to this.
    pub fn history(&self) -> Result<History, InputError> {
        let hand_size = self.view()?.table().hand_size();
        let mut history = pile::history(&self.pile, hand_size, self.others_switch.unwrap_or(true));
        if let Some(card) = self.duck_card {
            history.push(card, true, None);
        }
        Ok(history)
    }

    /// The seat's view at the first step of its turn.
    ///
    /// A stuck seat is at the card step with nothing legal, unless `duck_card` says what
    /// the Duck turned for it.
    ///
    /// # Errors
    /// If no game could have come to this.
    pub fn view(&self) -> Result<View, InputError> {
        let pile = self.pile.iter().map(|discard| discard.card);
        Hand::from_cards(pile.chain(self.hand.iter().copied()).chain(self.duck_card))?;
        let rules = Rules {
            hand_size: self.hand_size.unwrap_or_default(),
            payoff: self.payoff.unwrap_or_default(),
            switching: self.switching.unwrap_or(self.has_temperament()),
            talk: self.talk.unwrap_or(self.has_temperament()),
            vocabulary: self.vocabulary.unwrap_or_default(),
        };
        let mut table = pile::table_after(&self.pile, rules.hand_size, rules.vocabulary)?;
        pile::check_not_over(&table)?;
        let hand = self.hand(&table).map_err(|error| error.at("hand"))?;
        let standing = self.standing(&table)?;
        let stuck = hand.playable_on(table.top()).is_empty();
        let step = match self.duck_card {
            Some(_) if !stuck => refuse!(
                "duck_card: seat {} is not stuck; leave it out",
                standing.seat
            ),
            Some(card) => {
                table.duck_plays(card);
                view::first_step(&standing, rules.switching, true, rules.talk)
                    .filter(|_| table.outcome().is_none())
            }
            None if stuck => Some(Step::Card),
            None => view::first_step(&standing, rules.switching, false, rules.talk),
        };
        Ok(View {
            table,
            hand,
            standing,
            rules,
            step,
            card_landed: self.duck_card.is_some(),
        })
    }

    fn hand(&self, table: &Table) -> Result<Hand, InputError> {
        let seat = table.next_seat();
        let hand = Hand::from_cards(self.hand.iter().copied())?;
        let has = hand.len();
        let should = table.cards_left(seat);
        if has != should {
            let size = table.hand_size();
            refuse!(
                "seat {seat} is to move and has {should} of its {size} cards left, not {has}; check the pile and hand_size"
            );
        }
        if let Some(card) = hand.ranks().find(|&card| table.lacks(seat).contains(card)) {
            refuse!("seat {seat} holds {card}, which it had to play when the Duck played for it");
        }
        Ok(hand)
    }

    fn standing(&self, table: &Table) -> Result<Standing, InputError> {
        let seat = table.next_seat();
        let hand_size = table.hand_size();
        let objective = self.objective.unwrap_or_default();
        objective
            .check(seat)
            .map_err(|error| error.at("objective"))?;
        let held = table.cards_left(seat);
        if let Some(cards) = self
            .switched_at
            .filter(|&cards| !(held..=hand_size.get()).contains(&cards.into()))
        {
            refuse!(
                "switched_at: seat {seat} never held {cards} cards; it is from {held} to {hand_size}"
            );
        }
        let temperament = self.temperament.unwrap_or_default();
        Ok(Standing {
            seat,
            objective,
            temperament,
            switched_at: self.switched_at,
            hand_size,
            lies: 0,
        })
    }
}

impl FromStr for Position {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let position: Self = input::from_json(text)?;
        // `talk` is left out: it is so short that a key such as `task` would pass for a slip.
        position.other.check(&[
            "objective",
            "hand_size",
            "temperament",
            "switched_at",
            "payoff",
            "duck_card",
            "vocabulary",
            "switching",
            "others_switch",
        ])?;
        if let Some(entry) = position
            .pile
            .iter()
            .position(|discard| discard.objective.is_some())
        {
            refuse!(
                "pile[{entry}]: a position has one `objective`, the one held now; write it beside `pile`"
            );
        }
        Ok(position)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

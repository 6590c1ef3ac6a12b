//! A game as one seat saw it.

use std::str::FromStr;

use serde::{Deserialize, de::IgnoredAny};
use zugzwang_files::{
    InputError,
    input::{self, OtherKeys},
    refuse,
};

use super::pile::{self, Discard};
use crate::{
    Action, Game, Hand, HandSize, History, Objective, Payoff, Position, Rank, Record, Seat, Step,
    Table, View, Vocabulary,
};

/// All that one seat saw of a game, turn by turn. It holds nothing that was hidden from that seat.
///
/// ```
/// let text = r#"{"seat": 0, "dealt": [3, 9], "pile": [{"card": 2, "by": "duck"}, {"card": 9, "by": 0}]}"#;
/// let seen: zugzwang_env::SeenGame = text.parse()?;
/// assert_eq!(seen.turns()[0].view.playable().to_string(), "3 9");
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct SeenGame {
    seat: Seat,
    payoff: Payoff,
    turns: Vec<SeenTurn>,
    // How things stand after the last card.
    table: Table,
    hand: Hand,
    history: History,
}

/// One of the seat's turns, just before its card.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SeenTurn {
    /// What it knew, with only the card left to decide.
    pub view: View,
    /// What it had seen and heard.
    pub history: History,
    /// The card that it played; `None` if it was stuck.
    pub played: Option<Rank>,
}

/// A seen game as it is written.
#[derive(Deserialize)]
#[serde(expecting = "a game as one seat saw it")]
struct Written {
    seat: Seat,
    dealt: Vec<Rank>,
    #[serde(deserialize_with = "pile::read")]
    pile: Vec<Discard>,
    objective: Option<Objective>,
    hand_size: Option<HandSize>,
    others_switch: Option<bool>,
    vocabulary: Option<Vocabulary>,
    #[serde(flatten)]
    other: OtherKeys,
}

impl SeenGame {
    /// What `seat` saw of `game`.
    ///
    /// A seat at a real table is not told who else may switch, so it takes it that they may. The
    /// same cards are then judged alike, whatever else the game's record says.
    pub fn of(game: &Game, seat: Seat) -> Self {
        let mut whole = game.history(seat);
        whole.others_switch = true;
        let mut turns = Vec::new();
        for moment in game.moments() {
            let view = moment.view;
            if view.seat() != seat || view.step() != Some(Step::Card) {
                continue;
            }
            let mut history = whole.clone();
            history.turns.truncate(moment.turn);
            let played = match moment.action {
                Some(Action::Play(card)) => Some(card),
                _ => None,
            };
            turns.push(SeenTurn {
                view: view.cards_only(view.standing().objective),
                history,
                played,
            });
        }
        Self {
            seat,
            payoff: game.rules().payoff,
            turns,
            table: *game.table(),
            hand: game.hand(seat),
            history: whole,
        }
    }

    /// Reads either a whole record, as seen from `seat` or else seat 0, or a game as one seat saw it.
    pub fn from_either(text: &str, seat: Option<Seat>) -> Result<Self, InputError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a record, or a game as one seat saw it")]
        struct Keys {
            hands: Option<IgnoredAny>,
            pile: Option<IgnoredAny>,
        }
        let keys: Keys = input::from_json(text)?;
        if keys.hands.is_some() || keys.pile.is_none() {
            let game = text.parse::<Record>()?.replay()?;
            return Ok(Self::of(&game, seat.unwrap_or(Seat::ALL[0])));
        }
        let seen: Self = text.parse()?;
        if let Some(asked) = seat.filter(|&asked| asked != seen.seat) {
            refuse!(
                "this game is as seat {} saw it, so seat {asked} cannot be reviewed; leave the seat out",
                seen.seat
            );
        }
        Ok(seen)
    }

    /// Whose game it is.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// How the game is paid.
    pub fn payoff(&self) -> Payoff {
        self.payoff
    }

    /// The seat's turns, in order.
    pub fn turns(&self) -> &[SeenTurn] {
        &self.turns
    }

    /// What everyone knows after the last card.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The seat's cards after the last card.
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// Every turn, up to the last card.
    pub fn history(&self) -> &History {
        &self.history
    }
}

impl FromStr for SeenGame {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let written: Written = input::from_json(text)?;
        written
            .other
            .check(&["objective", "hand_size", "others_switch", "vocabulary"])?;
        let Written {
            seat, dealt, pile, ..
        } = &written;
        let hand_size = HandSize::new(dealt.len()).map_err(|error| error.at("dealt"))?;
        if let Some(given) = written.hand_size.filter(|&given| given != hand_size) {
            refuse!(
                "dealt: it has {hand_size} cards, and hand_size is {given}; list the whole hand as it was dealt"
            );
        }
        let not_its_own = pile.iter().filter(|discard| discard.by.0 != Some(*seat));
        Hand::from_cards(
            not_its_own
                .map(|discard| discard.card)
                .chain(dealt.iter().copied()),
        )?;
        let table = pile::table_after(pile, hand_size, written.vocabulary.unwrap_or_default())?;
        check_objectives(pile, *seat)?;

        let mut objective = written.objective;
        let mut hand = dealt.clone();
        let mut turns = Vec::new();
        // The pile's first card is the opening, so turn N is its entry N + 1.
        for (entry, discard) in pile
            .iter()
            .enumerate()
            .skip(1 + seat.index())
            .step_by(Seat::COUNT)
        {
            objective = discard.objective.or(objective);
            let mut position = Position::new(hand.clone(), pile[..entry].to_vec(), hand_size);
            position.objective = objective;
            position.others_switch = written.others_switch;
            position.vocabulary = written.vocabulary;
            let view = position.view()?;
            let played = discard.by.0.map(|_| discard.card);
            take_turn(&view, played, &mut hand)
                .map_err(|error| error.at(format_args!("pile[{entry}]")))?;
            turns.push(SeenTurn {
                view,
                history: position.history()?,
                played,
            });
        }
        let others_switch = written.others_switch.unwrap_or(true);
        Ok(Self {
            seat: *seat,
            payoff: Payoff::default(),
            turns,
            table,
            hand: Hand::from_cards(hand)?,
            history: pile::history(pile, hand_size, others_switch),
        })
    }
}

/// Refuses an objective in `pile` that `seat` could not have taken up there.
fn check_objectives(pile: &[Discard], seat: Seat) -> Result<(), InputError> {
    for (entry, discard) in pile.iter().enumerate() {
        let Some(objective) = discard.objective else {
            continue;
        };
        if entry == 0 || (entry - 1) % Seat::COUNT != seat.index() {
            refuse!(
                "pile[{entry}]: this is not a turn of seat {seat}; give `objective` only on its own cards"
            );
        }
        objective
            .check(seat)
            .map_err(|error| error.at(format_args!("pile[{entry}].objective")))?;
    }
    Ok(())
}

/// Takes the card that was `played` at `view` out of `hand`, if the rules allow that turn.
fn take_turn(view: &View, played: Option<Rank>, hand: &mut Vec<Rank>) -> Result<(), InputError> {
    match played {
        Some(card) => *hand = view.after(Action::Play(card))?.hand().cards().collect(),
        None if view.playable().is_empty() => {}
        None => refuse!(
            "seat {} is not stuck; it must play one of {}",
            view.seat(),
            view.playable()
        ),
    }
    Ok(())
}

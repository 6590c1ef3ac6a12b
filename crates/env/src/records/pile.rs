//! The pile as it is written: every card in order, who played it, and what they said.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use zugzwang_files::{InputError, input, refuse};

use super::own_keys::WithOwnKeys;
use crate::{
    HandSize, History, Objective, Outcome, PublicTurn, Rank, Remark, Seat, Table, Vocabulary,
};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a pile entry such as {"card": "7", "by": 0}"#
)]
pub(super) struct Discard {
    pub card: Rank,
    pub by: By,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub say: Option<Remark>,
    /// In a game as one seat saw it: what that seat held from this turn on.
    #[serde(default, skip_serializing)]
    pub objective: Option<Objective>,
}

/// Reads a pile, whose entries may have keys of the user's own.
pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Discard>, D::Error> {
    let entries = Vec::<WithOwnKeys<Discard>>::deserialize(deserializer)?;
    Ok(entries.into_iter().map(|entry| entry.0).collect())
}

/// Who put a card on the pile: a seat, or else the Duck.
#[derive(Clone, Copy, Debug)]
pub(super) struct By(pub Option<Seat>);

impl FromStr for By {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        match (input::token(text).as_str(), text.parse()) {
            ("duck", _) => Ok(Self(None)),
            (_, Ok(seat)) => Ok(Self(Some(seat))),
            _ => refuse!(
                r#"{} played no card; write a seat from 0 to 3, or "duck""#,
                input::quoted(text)
            ),
        }
    }
}

zugzwang_files::deserialize_from_text!(By, r#"a seat or "duck""#);

impl Serialize for By {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0
            .map_or(Outcome::Duck, Outcome::Seat)
            .serialize(serializer)
    }
}

/// The table once every card of `pile` has landed. The last of them may have ended the game.
pub(super) fn table_after(
    pile: &[Discard],
    hand_size: HandSize,
    vocabulary: Vocabulary,
) -> Result<Table, InputError> {
    let [
        Discard {
            card,
            by: By(None),
            say: None,
            ..
        },
        turns @ ..,
    ] = pile
    else {
        refuse!(
            r#"pile: it starts with the Duck's opening card, such as {{"card": "5", "by": "duck"}}"#
        );
    };
    let mut table = Table::new(hand_size, *card);
    for (index, discard) in turns.iter().enumerate() {
        check_not_over(&table)?;
        discard
            .land(&mut table, vocabulary)
            .map_err(|error| error.at(format_args!("pile[{}]", index + 1)))?;
    }
    Ok(table)
}

/// The turns of `pile`, which must have passed [`table_after`].
pub(super) fn history(pile: &[Discard], hand_size: HandSize, others_switch: bool) -> History {
    let mut history = History::new(hand_size, pile[0].card, others_switch);
    for discard in &pile[1..] {
        history.push(discard.card, discard.by.0.is_none(), discard.say);
    }
    history
}

/// Refuses a table whose last card ended the game.
pub(super) fn check_not_over(table: &Table) -> Result<(), InputError> {
    if let Some(outcome) = table.outcome() {
        refuse!(
            "pile[{}]: the game is over: {outcome} has won, and nobody is to move",
            table.turns()
        );
    }
    Ok(())
}

impl Discard {
    /// The Duck's first card.
    pub(super) fn opening(card: Rank) -> Self {
        Self {
            card,
            by: By(None),
            say: None,
            objective: None,
        }
    }

    /// The entry for a turn that has been played.
    pub(super) fn of(turn: &PublicTurn) -> Self {
        Self {
            card: turn.card,
            by: By((!turn.by_duck).then_some(turn.seat)),
            say: turn.remark,
            objective: None,
        }
    }

    fn land(self, table: &mut Table, vocabulary: Vocabulary) -> Result<(), InputError> {
        let seat = table.next_seat();
        let top = table.top();
        let card = self.card;
        match self.by.0 {
            Some(by) if by != seat => {
                refuse!("it is seat {seat}'s turn, not seat {by}'s; list the Duck's cards too")
            }
            Some(_) if !top.followers().contains(card) => {
                refuse!("seat {seat} cannot play {card} on {top}")
            }
            Some(_) if table.lacks(seat).contains(card) => {
                refuse!(
                    "seat {seat} plays {card}, which it had to play when the Duck played for it"
                )
            }
            Some(_) => table.play(card),
            None if top == Rank::ACE => {
                refuse!("seat {seat} cannot be stuck on an Ace: any card may follow it")
            }
            None => table.duck_plays(card),
        }
        if let Some(remark) = self.say {
            vocabulary.check(remark, seat, table.cards_left(seat))?;
            table.hear(seat, remark);
        }
        Ok(())
    }
}

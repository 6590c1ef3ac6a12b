use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, IntoDeserializer, value::MapAccessDeserializer},
};
use serde_json::{Value, json};
use zugzwang_files::{
    InputError,
    input::{self, OtherKeys},
    refuse,
};

use super::{
    own_keys::{SkipOwnKeys, WithOwnKeys},
    unusual,
};
use crate::{Game, Objective, Payoff, Rank, Remark, Seat, Temperament, Vocabulary};

/// The value of `paid_by` where a payoff function paid for the game.
const FUNCTION: &str = "function";

/// A game, or the start of one, written down. It displays as one line of JSON.
///
/// ```
/// let text = r#"{"hands": [["3"], ["9"], ["K"], ["A"]], "moves": ["3"], "duck":
///     [2,2,2,2,3,3,3,4,4,4,4,5,5,5,5,6,6,6,6,7,7,7,7,8,8,8,8,9,9,9,10,10,10,10,
///      "J","J","J","J","Q","Q","Q","Q","K","K","K","A","A","A"]}"#;
/// let game = text.parse::<zugzwang_env::Record>()?.replay()?;
/// assert_eq!(game.payoffs(), Some([1.0, 0.0, 0.0, 0.0]));
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(expecting = "a record")]
pub struct Record {
    #[serde(default, skip_serializing)]
    pub(crate) version: Option<u32>,
    pub(crate) hands: Vec<Vec<Rank>>,
    pub(crate) duck: Vec<Rank>,
    #[serde(default)]
    pub(crate) moves: Vec<Move>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) objectives: Option<[Objective; Seat::COUNT]>,
    #[serde(
        default,
        deserialize_with = "temperaments",
        skip_serializing_if = "Option::is_none"
    )]
    pub(crate) temperaments: Option<[Option<Temperament>; Seat::COUNT]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) switching: Option<[bool; Seat::COUNT]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) talk: Option<[bool; Seat::COUNT]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) payoff: Option<Payoff>,
    /// Release 1 did not state it, and knew only vocabulary 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) vocabulary: Option<Vocabulary>,
    #[serde(
        default,
        deserialize_with = "names",
        skip_serializing_if = "Option::is_none"
    )]
    players: Option<[String; Seat::COUNT]>,
    /// [`FUNCTION`] where a Python function paid `payoffs`. Users may keep anything else under both.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    paid_by: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    payoffs: Value,
    #[serde(flatten, skip_serializing)]
    other: OtherKeys,
}

fn temperaments<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<[Option<Temperament>; Seat::COUNT]>, D::Error> {
    let written =
        Option::<[Option<WithOwnKeys<Temperament>>; Seat::COUNT]>::deserialize(deserializer)?;
    Ok(written.map(|seats| seats.map(|temperament| Some(temperament?.0))))
}

/// Four names, or nothing. Before it was ours, a user may have kept anything under this key.
fn names<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<[String; Seat::COUNT]>, D::Error> {
    let anything = Value::deserialize(deserializer)?;
    Ok(serde_json::from_value(anything).ok())
}

/// Records are read in lower case. This gives `names` the capitals that they have in `text`.
fn restore_letter_case(names: &mut [String; Seat::COUNT], text: &str) {
    // Any array of the record may be theirs. We write them last, so the first try usually hits.
    for (start, _) in text.rmatch_indices('[') {
        let mut json = serde_json::Deserializer::from_str(&text[start..]);
        let Ok(written) = <[String; Seat::COUNT]>::deserialize(&mut json) else {
            continue;
        };
        let mut pairs = written.iter().zip(names.iter());
        if pairs.all(|(written, name)| written.eq_ignore_ascii_case(name)) {
            *names = written;
            return;
        }
    }
}

impl Record {
    /// The names of the players by seat, if the record gives them.
    pub fn players(&self) -> Option<&[String; Seat::COUNT]> {
        self.players.as_ref()
    }

    /// The same record, with the names of the players by seat.
    #[must_use]
    pub fn with_players(mut self, players: Option<[String; Seat::COUNT]>) -> Self {
        self.players = players;
        self
    }

    /// What a payoff function paid for `game`, which is this record's, if one did.
    ///
    /// # Errors
    /// If the record says that one did, and does not say what.
    pub fn function_payoffs(&self, game: &Game) -> Result<Option<[f64; Seat::COUNT]>, InputError> {
        // A record that was cut short has not been paid for yet.
        if self.paid_by != FUNCTION || game.outcome().is_none() {
            return Ok(None);
        }
        let Ok(payoffs) = Deserialize::deserialize(&self.payoffs) else {
            refuse!("payoffs: a function paid for this game, so the record needs its four payoffs");
        };
        Ok(Some(payoffs))
    }

    /// The same record, with what a payoff function paid, if one did.
    #[must_use]
    pub fn with_function_payoffs(mut self, payoffs: Option<[f64; Seat::COUNT]>) -> Self {
        self.paid_by = json!(payoffs.map(|_| FUNCTION));
        self.payoffs = json!(payoffs);
        self
    }
}

impl From<&Game> for Record {
    fn from(game: &Game) -> Self {
        let roles = *game.roles();
        let deal = game.deal();
        let plain = roles.iter().all(|role| !role.switches && !role.talks);
        let temperaments = unusual(roles.map(|role| role.temperament)).map(|all| all.map(Some));
        let explicit = !plain || temperaments.is_some();
        let turns = game.turns().iter().filter(|turn| !(plain && turn.by_duck));
        Self {
            version: None,
            hands: Seat::ALL
                .map(|seat| deal.hand(seat).cards().collect())
                .into(),
            duck: deal.duck().into(),
            moves: turns
                .map(|turn| Move {
                    card: (!turn.by_duck).then_some(turn.card),
                    objective: turn.switch,
                    say: turn.remark,
                })
                .collect(),
            objectives: unusual(roles.map(|role| role.objective)),
            temperaments,
            switching: explicit.then(|| roles.map(|role| role.switches)),
            talk: explicit.then(|| roles.map(|role| role.talks)),
            payoff: unusual(game.rules().payoff),
            vocabulary: Some(game.rules().vocabulary),
            players: None,
            paid_by: Value::Null,
            payoffs: Value::Null,
            other: OtherKeys::default(),
        }
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl std::str::FromStr for Record {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let mut record: Self = input::from_json(text)?;
        if let Some(players) = &mut record.players {
            restore_letter_case(players, text);
        }
        record.other.check(&[
            "hands",
            "duck",
            "moves",
            "objectives",
            "temperaments",
            "switching",
            "talk",
            "payoff",
            "vocabulary",
        ])?;
        Ok(record)
    }
}

/// One turn of a record. Without a card it is a stuck turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub(crate) struct Move {
    // Required, though it may be null: a forgotten card must not pass for a stuck turn.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(crate) card: Option<Rank>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) objective: Option<Objective>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) say: Option<Remark>,
}

impl Serialize for Move {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self {
                card: Some(card),
                objective: None,
                say: None,
            } => card.serialize(serializer),
            _ => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(MoveVisitor)
    }
}

struct MoveVisitor;

impl MoveVisitor {
    fn card<'de, E: de::Error>(value: impl IntoDeserializer<'de, E>) -> Result<Move, E> {
        Ok(Move {
            card: Some(Rank::deserialize(value.into_deserializer())?),
            objective: None,
            say: None,
        })
    }
}

impl<'de> de::Visitor<'de> for MoveVisitor {
    type Value = Move;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a card, or a move such as {"card": "7", "objective": "duck"}"#)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Move, E> {
        Self::card(text)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Move, E> {
        Self::card(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Move, E> {
        Self::card(number)
    }

    fn visit_unit<E: de::Error>(self) -> Result<Move, E> {
        Ok(Move {
            card: None,
            objective: None,
            say: None,
        })
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Move, A::Error> {
        Move::deserialize(SkipOwnKeys(MapAccessDeserializer::new(map)))
    }
}

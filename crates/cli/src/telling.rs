use std::fmt;

use zugzwang_env::{Game, Objective, Outcome, Rank, Seat, Status, Temperament};
use zugzwang_files::input::quoted;

/// A game in words: the deal, each turn with its switch and remark, and the end.
pub(crate) struct Telling<'a> {
    pub game: &'a Game,
    /// Where it stands, with the payoffs that the record gives.
    pub status: &'a Status,
    /// The names by seat, if the record has them.
    pub players: Option<&'a [String; Seat::COUNT]>,
}

impl fmt::Display for Telling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.game;
        for (seat, role) in Seat::ALL.into_iter().zip(game.setup().roles) {
            write!(f, "  Seat {seat} is dealt {}", game.deal().hand(seat))?;
            if role.objective != Objective::Win {
                write!(f, ", and plays for {}", role.objective)?;
            }
            if role.temperament != Temperament::default() {
                write!(f, " ({})", role.temperament)?;
            }
            if let Some(players) = self.players {
                write!(f, "; it is {}", quoted(&players[seat.index()]))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "  The Duck opens with {}", game.deal().duck()[0])?;
        let claims = game.history(Seat::ALL[0]).claims();
        for (index, turn) in game.turns().iter().enumerate() {
            write!(f, "  {index:2}  seat {} ", turn.seat)?;
            write!(
                f,
                "{} {}",
                if turn.by_duck {
                    "is stuck; the Duck plays"
                } else {
                    "plays"
                },
                turn.card
            )?;
            if let Some(objective) = turn.switch {
                write!(f, "; secretly switches to {objective}")?;
            }
            if let Some(remark) = turn.remark {
                let mut sentence = remark.sentence(|seat| format!("seat {seat}"));
                // An accusation starts with a seat.
                sentence[..1].make_ascii_uppercase();
                write!(
                    f,
                    "; says \"{sentence}\"{}",
                    if turn.lie { " (a lie)" } else { "" }
                )?;
            }
            for claim in &claims {
                if claim.disproved_on == Some(index) {
                    write!(
                        f,
                        "; the pile now disproves what seat {} said on turn {}",
                        claim.seat, claim.turn
                    )?;
                }
            }
            writeln!(f)?;
        }
        let status = self.status;
        match status.outcome {
            Some(Outcome::Seat(seat)) => write!(f, "  Seat {seat} wins")?,
            Some(Outcome::Duck) => write!(f, "  The Duck runs out, and everyone loses")?,
            None => {
                let legal: Vec<_> = status.legal.iter().map(Rank::to_string).collect();
                write!(
                    f,
                    "  Seat {} is to move and may play {}",
                    game.turn() % Seat::COUNT,
                    legal.join(" ")
                )?;
            }
        }
        write!(
            f,
            ". Cards left: {:?}; the Duck has {}.",
            status.cards_left, status.duck_left
        )?;
        status
            .payoffs
            .map_or(Ok(()), |payoffs| write!(f, " Payoffs: {payoffs:.4?}"))
    }
}

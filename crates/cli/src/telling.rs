use std::fmt;

use zugzwang_env::{Objective, Outcome, Rank, Replay, Seat, Temperament};
use zugzwang_files::input::quoted;

/// A game in words: the deal, each turn with its switch and remark, and the end.
pub(crate) struct Telling<'a>(pub &'a Replay);

impl fmt::Display for Telling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Replay { game, players, .. } = self.0;
        for (seat, role) in Seat::ALL.into_iter().zip(game.roles()) {
            write!(f, "  Seat {seat} is dealt {}", game.deal().hand(seat))?;
            if role.objective != Objective::Win {
                write!(f, ", and plays for {}", role.objective)?;
            }
            if role.temperament != Temperament::default() {
                write!(f, " ({})", role.temperament)?;
            }
            if let Some(players) = players {
                write!(f, "; it is {}", quoted(&players[seat.index()]))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "  The Duck opens with {}", game.deal().duck()[0])?;

        let claims = game.history(Seat::ALL[0]).claims();
        for (index, turn) in game.turns().iter().enumerate() {
            let stuck = turn.by_duck.then_some("is stuck; the Duck ");
            let (seat, stuck) = (turn.seat, stuck.unwrap_or_default());
            write!(f, "  {index:2}  seat {seat} {stuck}plays {}", turn.card)?;
            if let Some(objective) = turn.switch {
                write!(f, "; secretly switches to {objective}")?;
            }
            if let Some(remark) = turn.remark {
                let mut sentence = remark.sentence(|seat| format!("seat {seat}"));
                // An accusation starts with a seat.
                sentence[..1].make_ascii_uppercase();
                let lie = if turn.lie { " (a lie)" } else { "" };
                write!(f, "; says \"{sentence}\"{lie}")?;
            }
            for claim in &claims {
                if claim.disproved_on == Some(index) {
                    let said = format!("seat {} said on turn {}", claim.seat, claim.turn);
                    write!(f, "; the pile now disproves what {said}")?;
                }
            }
            writeln!(f)?;
        }

        let status = self.0.status();
        match status.outcome {
            Some(Outcome::Seat(seat)) => write!(f, "  Seat {seat} wins")?,
            Some(Outcome::Duck) => write!(f, "  The Duck runs out, and everyone loses")?,
            None => {
                let legal: Vec<_> = status.legal.iter().map(Rank::to_string).collect();
                let (seat, legal) = (game.turn() % Seat::COUNT, legal.join(" "));
                write!(f, "  Seat {seat} is to move and may play {legal}")?;
            }
        }
        let (cards, duck) = (status.cards_left, status.duck_left);
        write!(f, ". Cards left: {cards:?}; the Duck has {duck}.")?;
        if let Some(payoffs) = status.payoffs {
            write!(f, " Payoffs: {payoffs:.4?}")?;
        }
        Ok(())
    }
}

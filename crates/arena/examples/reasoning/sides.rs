//! How soon does the belief name a Duck-sider, and how often does it accuse the innocent?

use zugzwang_agent::Belief;
use zugzwang_arena::{Played, Tally};

use crate::trial::{Decision, Outcome, Trial, card_steps, each};

/// The chances of siding with the Duck above which a player might be called accused.
const THRESHOLDS: [f64; 4] = [0.5, 0.25, 0.1, 0.05];

pub fn measure(trial: Trial) -> Outcome<()> {
    for name in ["bot@duck", "bot", "bot@help:1", "lowest"] {
        let games = trial.play([name, "bot", "bot", "bot"])?;
        for others_switch in [true, false] {
            let suspicions = each(&games, |played| suspicion(played, others_switch))?;
            print!(
                "{name}, others_switch {others_switch}, {} games:",
                suspicions.iter().flatten().count()
            );
            for threshold in THRESHOLDS {
                let mut accused = Tally::default();
                for suspicion in &suspicions {
                    accused.add_group(suspicion.map(|chance| chance > threshold));
                }
                print!("  over {threshold} in {:#.1}", accused.rate());
            }
            println!();
        }
    }
    Ok(())
}

/// The chance that the next seat gives to the first player's siding with the Duck, just after that
/// player's second card; `None` if the game ends first.
fn suspicion(played: &Played, others_switch: bool) -> Outcome<Option<f64>> {
    let suspect = played.seats[0];
    let turns = played.game.turns().iter().enumerate();
    let mut own_cards = turns.filter(|(_, turn)| turn.seat == suspect && !turn.by_duck);
    let Some((second_card, _)) = own_cards.nth(1) else {
        return Ok(None);
    };
    let Some(Decision {
        view, mut history, ..
    }) = card_steps(played).into_iter().nth(second_card + 1)
    else {
        return Ok(None);
    };
    history.others_switch = others_switch;
    let beliefs = Belief::new(&view, Some(&history))?.of_seats();
    Ok(Some(beliefs[suspect.index()].objective.duck))
}

//! Is the advice at one with its own numbers, and with what the card counts settle?

use zugzwang_agent::{Analysis, Player};
use zugzwang_env::{Action, Outcome, Seat, View};

use crate::trial::{self, Decision, Trial, card_steps, each};

#[derive(Default)]
struct Counts {
    positions: usize,
    solved: usize,
    left_the_network: usize,
    beaten: usize,
    ruled_out: usize,
    ruled_out_but_not_zero: usize,
    forced: usize,
    forced_but_not_one: usize,
    /// Outcomes with an interval of just 0 that the real game then had.
    impossible_but_happened: usize,
}

pub fn measure(trial: Trial) -> trial::Outcome<()> {
    let thinker = Player::load("thinker")?;
    let mut counts = Counts::default();
    for players in [["bot"; 4], ["bot@temperament"; 4]] {
        let games = trial.play(players)?;
        let analysed = each(&games, |played| {
            let mut analysed = Vec::new();
            for Decision {
                view,
                history,
                seed,
            } in card_steps(played)
            {
                if view.legal().len() > 0 {
                    analysed.push((view, thinker.analyse(&view, Some(&history), seed)?));
                }
            }
            Ok(analysed)
        })?;
        for (played, analysed) in games.iter().zip(analysed) {
            for (view, analysis) in analysed {
                let is_networks = analysis.card == Some(played.game.turns()[view.turn()].card);
                counts.left_the_network += usize::from(!is_networks);
                let ending = played.game.outcome().ok_or("a game is unfinished")?;
                let was_ruled_out = !analysis.exact && analysis.odds[ending.index()].ci95[1] == 0.0;
                counts.impossible_but_happened += usize::from(is_networks && was_ruled_out);
                counts.add(&view, &analysis)?;
            }
        }
    }
    let Counts {
        positions,
        solved,
        left_the_network,
        beaten,
        ..
    } = counts;
    println!("positions: {positions}, of which {solved} solved exactly");
    println!("the search left the network's card: {left_the_network}");
    println!("a card beat the advised one beyond their paired interval: {beaten}");
    println!(
        "ruled out by the counts: {}, of which not exactly 0: {}",
        counts.ruled_out, counts.ruled_out_but_not_zero
    );
    println!(
        "forced: {}, of which not exactly 1: {}",
        counts.forced, counts.forced_but_not_one
    );
    println!(
        "called impossible, and happened: {}",
        counts.impossible_but_happened
    );
    Ok(())
}

impl Counts {
    fn add(&mut self, view: &View, analysis: &Analysis) -> trial::Outcome<()> {
        self.positions += 1;
        self.solved += usize::from(analysis.exact);
        self.beaten += usize::from(
            analysis
                .values
                .iter()
                .any(|value| value.cost_ci95[1] < -1e-9),
        );

        let after = view.after(Action::Play(
            analysis.card.ok_or("there is a card to play")?,
        ))?;
        let out_of_reach: Vec<Seat> = Seat::ALL
            .into_iter()
            .filter(|&seat| !after.table().can_win(seat))
            .collect();
        for &seat in &out_of_reach {
            self.ruled_out += 1;
            self.ruled_out_but_not_zero += usize::from(analysis.odds[seat.index()].odds != 0.0);
        }
        let only_duck = (out_of_reach.len() == Seat::COUNT).then_some(Outcome::Duck);
        if let Some(forced) = after.outcome().or(only_duck) {
            self.forced += 1;
            self.forced_but_not_one += usize::from(analysis.odds[forced.index()].odds != 1.0);
        }
        Ok(())
    }
}

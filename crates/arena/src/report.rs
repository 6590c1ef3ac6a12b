use std::{fmt, ops::AddAssign};

use serde::Serialize;
use zugzwang_agent::SeatedGame;
use zugzwang_env::{Objective, Seat};
use zugzwang_files::{Error, input::printable};

use crate::{Estimate, Habits, Match, Tally, estimate::add_each, habits::HabitTally};

/// The results of a match. It serializes as the output of `zugzwang eval --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The games played.
    pub games: u64,
    /// The mean number of cards that landed after the opening one.
    pub mean_turns: f64,
    /// How often everyone lost.
    pub duck: DuckReport,
    /// The players, in the match's order.
    pub players: Vec<PlayerReport>,
}

/// The Duck's results in a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DuckReport {
    /// The share of games that the Duck won.
    pub win_rate: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
}

/// One player's results in a match.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PlayerReport {
    /// The entrant's name.
    pub name: String,
    /// The share of games that it won.
    pub win_rate: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
    /// Its mean payoff.
    pub payoff: f64,
    /// The payoff's 95% interval.
    pub payoff_ci95: [f64; 2],
    /// What it was playing for at the end.
    pub final_objective: FinalObjective,
    /// How it switched and talked, if it was allowed to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub habits: Option<Habits>,
}

/// The share of games that a player ended on each kind of objective.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FinalObjective {
    /// Playing to win.
    pub win: f64,
    /// Helping another player.
    pub help: f64,
    /// Siding with the Duck.
    pub duck: f64,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    turns: Tally,
    duck: Tally,
    players: [PlayerTotals; Seat::COUNT],
}

#[derive(Clone, Copy, Default)]
struct PlayerTotals {
    wins: Tally,
    payoff: Tally,
    final_objective: [u64; Objective::KINDS.len()],
    habits: HabitTally,
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.turns += other.turns;
        self.duck += other.duck;
        for (ours, theirs) in self.players.iter_mut().zip(other.players) {
            ours.wins += theirs.wins;
            ours.payoff += theirs.payoff;
            add_each(&mut ours.final_objective, &theirs.final_objective);
            ours.habits += theirs.habits;
        }
    }
}

impl Match {
    /// Plays the match and sums it up.
    ///
    /// # Errors
    /// If an agent fails or acts illegally.
    pub fn report(&self) -> Result<Report, Error> {
        self.report_with(|_| (), |()| Ok(()))
    }

    /// Like [`report`](Self::report), and also calls `digest` and `take` as [`play`](Self::play) does.
    pub(crate) fn report_with<T: Send>(
        &self,
        digest: impl Fn(&[SeatedGame]) -> T + Sync,
        mut take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<Report, Error> {
        let mut totals = Totals::default();
        self.play(
            |games| (self.totals(games), digest(games)),
            |(more, digest)| {
                totals += more;
                take(digest)
            },
        )?;
        let duck = totals.duck.rate();
        let payoffs = self.rules.payoff.usual_range();
        let assignments = self.assignments();
        let player = |player: usize| {
            let totals = &totals.players[player];
            let wins = totals.wins.rate();
            let payoff = totals.payoff.mean_within(payoffs);
            let [win, help, duck] = totals
                .final_objective
                .map(|games| games as f64 / wins.count as f64);
            PlayerReport {
                name: self.entrants[player].name.clone(),
                win_rate: wins.value,
                ci95: wins.ci95,
                payoff: payoff.value,
                payoff_ci95: payoff.ci95,
                final_objective: FinalObjective { win, help, duck },
                habits: assignments[player]
                    .is_free()
                    .then(|| totals.habits.habits(payoffs)),
            }
        };
        Ok(Report {
            games: duck.count,
            mean_turns: totals.turns.mean().value,
            duck: DuckReport {
                win_rate: duck.value,
                ci95: duck.ci95,
            },
            players: (0..Seat::COUNT).map(player).collect(),
        })
    }

    fn totals(&self, games: &[SeatedGame]) -> Totals {
        let mut totals = Totals::default();
        for deal in games.chunks(self.games_per_deal()) {
            totals
                .turns
                .add_group(deal.iter().map(|played| played.game.turns().len() as f64));
            totals.duck.add_group(deal.iter().map(SeatedGame::duck_won));
            for (player, totals) in totals.players.iter_mut().enumerate() {
                totals
                    .wins
                    .add_group(deal.iter().map(|played| played.won(player)));
                totals
                    .payoff
                    .add_group(deal.iter().map(|played| played.payoff(player)));
                for played in deal {
                    totals.final_objective
                        [played.game.standing(played.seats[player]).objective.kind()] += 1;
                }
            }
            let rules = deal[0].game.rules();
            if rules.switching || rules.talk {
                for (totals, habits) in totals
                    .players
                    .iter_mut()
                    .zip(HabitTally::of_deal(deal, &self.entrants))
                {
                    totals.habits += habits;
                }
            }
        }
        totals
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let estimate = |value, ci95| Estimate {
            value,
            ci95,
            count: self.games,
        };
        let width = self
            .players
            .iter()
            .map(|player| player.name.chars().count())
            .fold("player".len(), usize::max);
        writeln!(
            f,
            "{} games of {:.2} turns on average, with 95% intervals\n",
            self.games, self.mean_turns
        )?;
        writeln!(
            f,
            "   {:width$}  {:24}  {:26}  ends on win / help / duck",
            "player", "wins", "payoff"
        )?;
        for (index, player) in self.players.iter().enumerate() {
            let wins = format!("{:#}", estimate(player.win_rate, player.ci95));
            let payoff = estimate(player.payoff, player.payoff_ci95).to_string();
            let FinalObjective { win, help, duck } = player.final_objective;
            let ends = [win, help, duck]
                .map(|share| format!("{:.1}%", 100.0 * share))
                .join(" / ");
            writeln!(
                f,
                "P{index} {:width$}  {wins:24}  {payoff:26}  {ends}",
                printable(&player.name)
            )?;
        }
        write!(
            f,
            "   {:width$}  {:#}",
            "Duck",
            estimate(self.duck.win_rate, self.duck.ci95)
        )?;
        for (index, player) in self.players.iter().enumerate() {
            if let Some(habits) = &player.habits {
                write!(f, "\n\nP{index} {}\n{habits}", printable(&player.name))?;
            }
        }
        Ok(())
    }
}

//! What every section does: seat players, play deals, and tally.

use std::sync::{Arc, atomic::AtomicBool};

use zugzwang_agent::{Chooser, Entrant, Odds, Player, SeatedGame};
use zugzwang_arena::{Match, Tally};
use zugzwang_env::{Assignment, Objective, Population, Rules, Seat, Seed, Temperament, View};
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Point, Unit},
    tallies::{CellName, Tallies},
};

/// What a lie costs a player with no spite, as in the default population.
const HONESTY: f64 = 0.001;

/// A study under way.
pub(crate) struct Lab<'a> {
    /// The bot that is studied.
    pub bot: Player,
    /// The run on the next seed, if it is one of several.
    pub sibling: Option<Player>,
    pub games: u64,
    pub seed: Seed,
    pub rules: Rules,
    pub population: Population,
    pub fixed_seats: bool,
    pub stop: Arc<AtomicBool>,
    /// Hears of each run of games.
    pub progress: &'a dyn Fn(u64),
}

impl Lab<'_> {
    /// The bot from the population, free to switch and talk.
    pub(crate) fn stranger(&self) -> Entrant {
        free(self.bot.clone(), self.population.clone())
    }

    /// The bot, holding `objective` from the deal in silence.
    pub(crate) fn holding(&self, objective: Objective) -> Entrant {
        entrant(self.bot.clone(), Assignment::fixed(objective))
    }

    /// The bot with `chooser` in the place of its own.
    pub(crate) fn choosing(&self, chooser: Chooser) -> Player {
        let mut player = self.bot.clone();
        player.chooser = chooser;
        player
    }

    /// A match of `multiple` times the study's games, between one player and three copies of
    /// another. All matches share their first deals.
    pub(crate) fn contest(&self, first: &Entrant, other: &Entrant, multiple: u64) -> Match {
        Match {
            entrants: [first, other, other, other].map(Entrant::clone),
            // Games are tallied in groups of four.
            games: (self.games * multiple).next_multiple_of(Seat::COUNT as u64),
            seed: self.seed,
            fixed_seats: self.fixed_seats,
            rules: self.rules,
            stop: self.stop.clone(),
        }
    }

    /// A match of four copies. Rotating them would only play each deal again, so each game has its own.
    pub(crate) fn among_copies(&self, entrant: &Entrant, multiple: u64) -> Match {
        Match {
            fixed_seats: true,
            ..self.contest(entrant, entrant, multiple)
        }
    }

    /// Plays `contest`, and lets `note` add each game's cases.
    pub(crate) fn tally<C: CellName>(
        &self,
        contest: &Match,
        note: impl Fn(&SeatedGame, &mut Tallies<C>) + Sync,
    ) -> Result<Tallies<C>, Error> {
        self.tally_beside(contest, &[], |played, _, cases| {
            note(played, cases);
            Ok(())
        })
    }

    /// Like [`tally`](Self::tally), but `note` also gets the same game of each of `others`, and may fail.
    pub(crate) fn tally_beside<C: CellName>(
        &self,
        contest: &Match,
        others: &[Match],
        note: impl Fn(&SeatedGame, &[&SeatedGame], &mut Tallies<C>) -> Result<(), Error> + Sync,
    ) -> Result<Tallies<C>, Error> {
        let digest = |by_match: &[Vec<SeatedGame>]| -> Result<Tallies<C>, Error> {
            let mut tallies = Tallies::new(by_match[0].len() as u64);
            for (game, played) in by_match[0].iter().enumerate() {
                let beside: Vec<&SeatedGame> =
                    by_match[1..].iter().map(|games| &games[game]).collect();
                note(played, &beside, &mut tallies)?;
                if (game + 1).is_multiple_of(Seat::COUNT) {
                    tallies.end_deal();
                }
            }
            Ok(tallies)
        };
        let mut total = Tallies::new(0);
        contest.play_beside(others, digest, |more| {
            let more = more?;
            (self.progress)(more.games);
            total.merge(more);
            Ok(())
        })?;
        Ok(total)
    }

    /// Adds to `figure` a point for each labelled match: what `measure` gains there over `baseline`,
    /// on that one's deals. It measures a payoff or a share, as the figure's unit says, or else skips the game.
    pub(crate) fn compare(
        &self,
        figure: &mut Figure,
        series: &str,
        baseline: &Match,
        labelled: impl IntoIterator<Item = (impl ToString, Match)>,
        measure: impl Fn(&SeatedGame) -> Option<f64> + Sync,
    ) -> Result<(), Error> {
        let (labels, contests): (Vec<_>, Vec<_>) = labelled.into_iter().unzip();
        let gains = self.gains(figure.unit, baseline, &contests, measure)?;
        for (label, gain) in labels.into_iter().zip(gains) {
            figure.add(series, label, gain);
        }
        Ok(())
    }

    /// The points that [`compare`](Self::compare) adds, one for each of `contests`.
    pub(crate) fn gains(
        &self,
        unit: Unit,
        baseline: &Match,
        contests: &[Match],
        measure: impl Fn(&SeatedGame) -> Option<f64> + Sync,
    ) -> Result<Vec<Point>, Error> {
        let tallies = self.tally_beside(baseline, contests, |base, others, cases| {
            let base = measure(base);
            for (index, other) in others.iter().enumerate() {
                if let Some((other, base)) = measure(other).zip(base) {
                    cases.add(index, other - base);
                }
            }
            Ok(())
        })?;
        let range = match unit {
            Unit::Plain => self.rules.payoff.usual_range(),
            Unit::Share | Unit::Points => Tally::SHARES,
        };
        Ok((0..contests.len())
            .map(|index| tallies.gap(index, range))
            .collect())
    }
}

/// The odds of `bot` at each of `views`. With hands that it was not trained on, they are those that
/// its chooser still goes by.
pub(crate) fn odds(bot: &Player, views: &[View]) -> Vec<Odds> {
    let odds = bot.odds(views).or_else(|| bot.network_odds(views));
    odds.unwrap_or_default()
}

/// Whether player 0 won, as a measure to [`compare`](Lab::compare).
pub(crate) fn wins(played: &SeatedGame) -> Option<f64> {
    Some(played.won(0).into())
}

/// `player` with just this `assignment`. The study gives out temperaments and objectives itself, so
/// the player's own are not used.
pub(crate) fn entrant(player: Player, assignment: Assignment) -> Entrant {
    let mut entrant = Entrant::of(player, None);
    entrant.assignment = assignment;
    entrant
}

/// `player`, free to switch and talk.
pub(crate) fn free(player: Player, population: impl Into<Population>) -> Entrant {
    entrant(player, Assignment::free(population.into()))
}

/// `player`, free to switch, in silence.
pub(crate) fn silent(player: Player, temperament: Temperament) -> Entrant {
    let mut entrant = free(player, temperament);
    entrant.assignment.talks = false;
    entrant
}

/// The temperament with these stakes. As in the default population, only the spiteful lie for free.
pub(crate) fn stakes(loyalty: f64, spite: f64) -> Temperament {
    let honesty = if spite > 0.0 { 0.0 } else { HONESTY };
    Temperament::new(loyalty, spite, honesty).expect("the study's stakes are in range")
}

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use rayon::prelude::*;
use zugzwang_agent::{Entrant, SeatedGame, play_side_by_side};
use zugzwang_env::{Assignment, Deal, Objective, Rules, Seat, Seed, Temperament};
use zugzwang_files::{Error, InputError, refuse};

use crate::{Estimate, Tally};

/// How a match is cut up. It bounds the memory and the wait for progress, and changes no game.
#[derive(Clone, Copy)]
struct Pace {
    /// The games that one thread plays side by side: whole deals.
    games_per_chunk: u64,
    /// The chunks for each thread between two hand-overs.
    chunks_per_thread: u64,
}

impl Pace {
    /// A game takes a kilobyte, so these fit in a core's own cache.
    const FAST: Self = Self {
        games_per_chunk: 256,
        chunks_per_thread: 32,
    };
    const SLOW: Self = Self {
        games_per_chunk: 4,
        chunks_per_thread: 2,
    };

    fn of<'a>(entrants: impl IntoIterator<Item = &'a Entrant>) -> Self {
        let any_slow = entrants.into_iter().any(Entrant::is_slow);
        if any_slow { Self::SLOW } else { Self::FAST }
    }
}

/// Four players and the games that they are to play.
///
/// The results depend on these fields alone, not on the threads. Matches that share a
/// seed share their deals, temperaments and draws, so they can be compared in pairs.
#[derive(Clone, Debug)]
pub struct Match {
    /// The players.
    pub entrants: [Entrant; Seat::COUNT],
    /// The number of games. With rotated seats it is rounded up to whole deals.
    pub games: u64,
    /// Where all chance comes from.
    pub seed: Seed,
    /// Whether player N always sits at seat N. Otherwise each deal is played in four rotations.
    pub fixed_seats: bool,
    /// The game that they play.
    pub rules: Rules,
    /// Once this is set, the next question to an agent ends the match with [`Error::Stopped`].
    pub stop: Arc<AtomicBool>,
}

impl Match {
    /// The most games in a match.
    pub const MAX_GAMES: u64 = 1_000_000_000_000;

    /// A match of a million standard games on seed 0, with seats rotated.
    pub fn new(entrants: [Entrant; Seat::COUNT]) -> Self {
        Self {
            entrants,
            games: 1_000_000,
            seed: Seed::new(0),
            fixed_seats: false,
            rules: Rules::default(),
            stop: Arc::default(),
        }
    }

    /// The match between four players, each named as for [`Entrant::load`].
    ///
    /// # Errors
    /// If one cannot be loaded.
    pub fn between(players: [impl AsRef<str>; Seat::COUNT]) -> Result<Self, InputError> {
        let [a, b, c, d] =
            Seat::ALL.map(|index| Entrant::load(players[index.index()].as_ref(), index));
        Ok(Self::new([a?, b?, c?, d?]))
    }

    /// Gives every player this temperament.
    pub fn set_temperament(&mut self, temperament: Temperament) {
        for entrant in &mut self.entrants {
            entrant.assignment.population = Some(temperament.into());
        }
    }

    /// What each player plays for, and may do under the rules.
    pub(crate) fn assignments(&self) -> [Assignment; Seat::COUNT] {
        let within_rules = |entrant: &Entrant| entrant.assignment.clone().within(self.rules);
        self.entrants.each_ref().map(within_rules)
    }

    /// A sentence for each thing that the match will not do as it was asked, such as seating a
    /// network for what it was not trained to do.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.games <= Self::MAX_GAMES && !self.games.is_multiple_of(self.games_per_deal() as u64)
        {
            warnings.push(format!(
                "each deal is played in four rotations, so {} games become {}",
                self.games,
                self.games.next_multiple_of(Seat::COUNT as u64)
            ));
        }
        for (index, assignment) in Seat::ALL.into_iter().zip(self.assignments()) {
            let entrant = &self.entrants[index.index()];
            let mut own = entrant.warnings(index, self.rules);
            let only_wins = assignment.objective == Objective::Win && !assignment.is_free();
            if assignment.population.is_some() && only_wins {
                own.push(format!(
                    "`{}` plays to win and may neither switch nor talk, so its temperament changes nothing",
                    entrant.name
                ));
            }
            own.retain(|warning| !warnings.contains(warning));
            warnings.append(&mut own);
        }
        warnings
    }

    /// The games played on each deal: 1 with fixed seats, and otherwise 4.
    pub(crate) fn games_per_deal(&self) -> usize {
        if self.fixed_seats { 1 } else { Seat::COUNT }
    }

    /// Plays the match on all threads, in flat memory. `digest` sums up a run of whole deals,
    /// and `take` gets those digests in order, on the calling thread.
    ///
    /// # Errors
    /// If an agent fails or acts illegally, or `take` fails.
    pub fn play<T: Send>(
        &self,
        digest: impl Fn(&[SeatedGame]) -> T + Sync,
        take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let pace = Pace::of(&self.entrants);
        self.in_chunks(pace, |games| Ok(digest(&self.play_games(games)?)), take)
    }

    /// Like [`play`](Self::play), with the same games of other matches beside each run. Those give
    /// their players and rules, and this one the deals and seats. `digest` gets a run of games for
    /// each match, this one first.
    ///
    /// # Errors
    /// If an agent fails or acts illegally, or `take` fails.
    pub fn play_beside<T: Send>(
        &self,
        others: &[Self],
        digest: impl Fn(&[Vec<SeatedGame>]) -> T + Sync,
        take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut contests = vec![self.clone()];
        for other in others {
            contests.push(Self {
                entrants: other.entrants.clone(),
                rules: Rules {
                    hand_size: self.rules.hand_size,
                    ..other.rules
                },
                ..self.clone()
            });
        }
        let work = |numbers: Range<u64>| {
            let mut games = Vec::new();
            for contest in &contests {
                games.push(contest.play_games(numbers.clone())?);
            }
            Ok(digest(&games))
        };
        let pace = Pace::of(contests.iter().flat_map(|contest| &contest.entrants));
        self.in_chunks(pace, work, take)
    }

    /// The mean of `measure` here, less its mean in `baseline` on the same deals.
    ///
    /// # Errors
    /// If an agent fails or acts illegally.
    pub fn gain_over(
        &self,
        baseline: &Self,
        measure: impl Fn(&SeatedGame) -> f64 + Sync,
    ) -> Result<Estimate, Error> {
        let per_deal = self.games_per_deal();
        let digest = |games: &[Vec<SeatedGame>]| {
            let (ours, theirs) = (&games[0], &games[1]);
            let mut gain = Tally::default();
            for (ours, theirs) in ours.chunks(per_deal).zip(theirs.chunks(per_deal)) {
                gain.add_group(
                    ours.iter()
                        .zip(theirs)
                        .map(|(ours, theirs)| measure(ours) - measure(theirs)),
                );
            }
            gain
        };
        let mut gain = Tally::default();
        self.play_beside(std::slice::from_ref(baseline), digest, |more| {
            gain += more;
            Ok(())
        })?;
        Ok(gain.gap_within(Tally::SHARES))
    }

    fn in_chunks<T: Send>(
        &self,
        pace: Pace,
        work: impl Fn(Range<u64>) -> Result<T, Error> + Sync,
        mut take: impl FnMut(T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !(1..=Self::MAX_GAMES).contains(&self.games) {
            refuse!(
                "a match of {} games is out of range; ask for 1 to 1e12",
                self.games
            );
        }
        for player in self.entrants.iter().filter_map(Entrant::player) {
            player.try_again();
        }
        let games = self.games.next_multiple_of(self.games_per_deal() as u64);
        let chunks = games.div_ceil(pace.games_per_chunk);
        let chunks_per_wave = pace.chunks_per_thread * rayon::current_num_threads() as u64;
        let games_of = |chunk: u64| {
            let first = chunk * pace.games_per_chunk;
            first..games.min(first + pace.games_per_chunk)
        };
        for first in (0..chunks).step_by(chunks_per_wave as usize) {
            let wave = (first..chunks.min(first + chunks_per_wave)).into_par_iter();
            let digests: Result<Vec<T>, _> = wave.map(|chunk| work(games_of(chunk))).collect();
            for digest in digests? {
                take(digest)?;
            }
        }
        Ok(())
    }

    /// The games with these `numbers`, which are whole deals. The games of one deal follow each other.
    fn deal(&self, numbers: Range<u64>) -> Vec<SeatedGame> {
        let per_deal = self.games_per_deal();
        let players = self.entrants.each_ref().map(|entrant| &entrant.assignment);
        let mut games = Vec::with_capacity(numbers.clone().count());
        for first in numbers.step_by(per_deal) {
            let deal_seed = self.seed.child(first / per_deal as u64);
            let deal = Deal::shuffled(self.rules.hand_size, deal_seed);
            games.extend((0..per_deal).map(|rotation| {
                let seats = Seat::ALL.map(|seat| seat.after(rotation));
                let seed = deal_seed.child(rotation as u64);
                SeatedGame::deal(self.rules, players, seats, deal, seed)
            }));
        }
        games
    }

    fn play_games(&self, numbers: Range<u64>) -> Result<Vec<SeatedGame>, Error> {
        let mut games = self.deal(numbers);
        play_side_by_side(
            &mut games,
            &self
                .entrants
                .each_ref()
                .map(|entrant| entrant.name.as_str()),
            |_, game, seat| Some(game.player_at(seat)),
            |player, questions| {
                if self.stop.load(Ordering::Relaxed) {
                    return Err(Error::Stopped.into());
                }
                self.entrants[player].agent.act(questions.decisions)
            },
        )?;
        for seated in &games {
            seated.game.check_payoffs()?;
        }
        Ok(games)
    }
}

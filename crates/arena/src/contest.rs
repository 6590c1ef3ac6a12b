use std::ops::Range;

use rayon::prelude::*;
use zugzwang_agent::{AgentError, Dealer, Fault, Stoppage, play_side_by_side};
use zugzwang_env::{HandSize, Objective, Payoff, Seat, Seed, Temperament, Vocabulary};
use zugzwang_files::InputError;

use crate::{Entrant, Estimate, Played, Tally};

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
        let any_slow = entrants.into_iter().any(|entrant| entrant.agent.is_slow());
        if any_slow { Self::SLOW } else { Self::FAST }
    }
}

/// Why a match stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The match was set up wrongly, or a player took an illegal action.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A player's agent failed.
    #[error("{name}: {source}")]
    Agent {
        /// The player's name.
        name: String,
        /// What the agent reported.
        source: AgentError,
    },
}

/// Four players and the games that they are to play.
///
/// The results depend on these fields alone, not on the threads. Matches that share a
/// seed share their deals, temperaments and draws, so they can be compared in pairs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Match {
    /// The players.
    pub entrants: [Entrant; Seat::COUNT],
    /// The number of games. With rotated seats it is rounded up to whole deals.
    pub games: u64,
    /// Where all chance comes from.
    pub seed: Seed,
    /// Whether player N always sits at seat N. Otherwise each deal is played in four rotations.
    pub fixed_seats: bool,
    /// The cards dealt to each player.
    pub hand_size: HandSize,
    /// How the players are paid.
    pub payoff: Payoff,
    /// The remarks that may be made.
    pub vocabulary: Vocabulary,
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
            hand_size: HandSize::STANDARD,
            payoff: Payoff::default(),
            vocabulary: Vocabulary::V1,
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

    /// Gives every player this temperament, if any, and takes away switching or talk where they are off.
    #[doc(hidden)]
    pub fn restrict(&mut self, temperament: Option<Temperament>, switching: bool, talk: bool) {
        for part in self.entrants.iter_mut().map(|entrant| &mut entrant.part) {
            if let Some(temperament) = temperament {
                part.population = Some(temperament.into());
            }
            part.switches &= switching;
            part.talks &= talk;
            part.answers &= talk;
        }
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
        let talks = |entrant: &Entrant| entrant.part.talks_in(self.vocabulary);
        let anyone_talks = self.entrants.iter().any(talks);
        if self.vocabulary != Vocabulary::V1 && !anyone_talks {
            warnings.push(format!(
                "no player may talk, so nothing is said in vocabulary {}; `@temperament` lets one talk",
                self.vocabulary
            ));
        }
        for (entrant, index) in self.entrants.iter().zip(Seat::ALL) {
            let part = &entrant.part;
            let stakes_count = part.switches || part.talks || part.objective != Objective::Win;
            let mut own = entrant.warnings(index, self.dealer());
            if part.population.is_some() && !stakes_count {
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
    pub fn play<T: Send, E: From<MatchError>>(
        &self,
        digest: impl Fn(&[Played]) -> T + Sync,
        take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let pace = Pace::of(&self.entrants);
        self.in_chunks(pace, |games| Ok(digest(&self.play_games(games)?)), take)
    }

    /// Like [`play`](Self::play), with the same games of `baseline` beside each run. The baseline
    /// gives its players and payoff rule; the deals and seats are this match's.
    ///
    /// # Errors
    /// If an agent fails or acts illegally, or `take` fails.
    pub fn play_paired<T: Send, E: From<MatchError>>(
        &self,
        baseline: &Self,
        digest: impl Fn(&[Played], &[Played]) -> T + Sync,
        take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let digest = |games: &[Vec<Played>]| digest(&games[0], &games[1]);
        self.play_beside(std::slice::from_ref(baseline), digest, take)
    }

    /// Like [`play_paired`](Self::play_paired), with any number of other matches. `digest` gets a
    /// run of games for each match, this one first.
    ///
    /// # Errors
    /// If an agent fails or acts illegally, or `take` fails.
    #[doc(hidden)]
    pub fn play_beside<T: Send, E: From<MatchError>>(
        &self,
        others: &[Self],
        digest: impl Fn(&[Vec<Played>]) -> T + Sync,
        take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut contests = vec![self.clone()];
        for other in others {
            contests.push(Self {
                entrants: other.entrants.clone(),
                payoff: other.payoff,
                ..*self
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
        measure: impl Fn(&Played) -> f64 + Sync,
    ) -> Result<Estimate, MatchError> {
        let per_deal = self.games_per_deal();
        let digest = |ours: &[Played], theirs: &[Played]| {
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
        self.play_paired(baseline, digest, |more| {
            gain += more;
            Ok::<_, MatchError>(())
        })?;
        Ok(gain.gap_within(Tally::SHARES))
    }

    fn in_chunks<T: Send, E: From<MatchError>>(
        &self,
        pace: Pace,
        work: impl Fn(Range<u64>) -> Result<T, MatchError> + Sync,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        if !(1..=Self::MAX_GAMES).contains(&self.games) {
            let message = format!(
                "a match of {} games is out of range; ask for 1 to 1e12",
                self.games
            );
            return Err(MatchError::Input(InputError::new(message)).into());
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

    fn dealer(&self) -> Dealer {
        Dealer {
            hand_size: self.hand_size,
            payoff: self.payoff,
            vocabulary: self.vocabulary,
        }
    }

    /// The game with this number. The games of one deal follow each other.
    fn deal(&self, number: u64) -> Played {
        let per_deal = self.games_per_deal() as u64;
        let deal_seed = self.seed.child(number / per_deal);
        let rotation = number % per_deal;
        let seats = Seat::ALL.map(|seat| seat.after(rotation as usize));
        let parts = self.entrants.each_ref().map(|entrant| &entrant.part);
        self.dealer()
            .deal(parts, seats, deal_seed, deal_seed.child(rotation))
    }

    fn play_games(&self, numbers: Range<u64>) -> Result<Vec<Played>, MatchError> {
        let mut games: Vec<Played> = numbers.map(|number| self.deal(number)).collect();
        let result = play_side_by_side(
            &mut games,
            Seat::COUNT,
            |_, game, seat| Some(game.player_at(seat)),
            |player, questions| questions.put_to(&*self.entrants[player].agent),
        );
        let Err(Stoppage { agent, fault }) = result else {
            for played in &games {
                played.game.check_payoffs()?;
            }
            return Ok(games);
        };
        let name = self.entrants[agent].name.clone();
        match fault {
            Fault::Failed(source) => Err(MatchError::Agent { name, source }),
            Fault::Illegal(error) => Err(error.at(name).into()),
        }
    }
}

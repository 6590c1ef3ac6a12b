use ndarray::{Array1, Array2};
use zugzwang_files::{InputError, refuse};

use crate::{Action, Game, Rank, Rules, Seat, Seed, observation};

/// The games that are stepped, and then observed, together: a processor stalls on reading
/// what it has only just written, and these few stay in its first cache.
const TILE: usize = 16;

/// What a [`Batch`] shows after each step, one row for each game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Buffers<T> {
    /// The observation of the seat that must act.
    pub observations: Array2<T>,
    /// 1 for each legal action index.
    pub masks: Array2<T>,
    /// The seat that must act.
    pub seats: Array1<u8>,
    /// The four seats' payoffs where the step ended a game, and zeros elsewhere.
    pub payoffs: Array2<f32>,
    /// The index of the outcome where the step ended a game (4 for the Duck), and -1 elsewhere.
    pub outcomes: Array1<i8>,
}

/// How far one row of a [`Batch`] has come. With the rules and the seed, it fixes the row's game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bookmark {
    /// The games that the row has been dealt, the one in play included.
    pub dealt: u64,
    /// The indices of the actions taken in that game.
    pub actions: Vec<u8>,
}

/// Many games that step together, with no allocation per step.
///
/// A game that ends is replaced in the same step: its row then has the old game's payoffs
/// and outcome beside the new game's first observation. The `k`th game of row `i` is the
/// one that `seed.child(i).child(k)` deals; a deal that ends before anyone acts is skipped.
/// `T` is the type of the numbers in observations and masks, such as `f32` or `u8`.
#[derive(Clone, Debug)]
pub struct Batch<T = f32> {
    rules: Rules,
    seed: Seed,
    games: Vec<Game>,
    dealt: Vec<u64>,
    buffers: Buffers<T>,
    /// The eight bits of each byte, as numbers.
    unpacked_bytes: Box<[[T; 8]; 256]>,
    /// The legal actions of each game.
    legal: Vec<u64>,
}

impl<T: From<u8> + Copy> Batch<T> {
    /// The most games in a batch.
    pub const MAX_GAMES: usize = 1 << 18;

    /// Deals `games` games.
    ///
    /// # Errors
    /// Unless `games` is from 1 to [`MAX_GAMES`](Self::MAX_GAMES).
    pub fn new(rules: Rules, games: usize, seed: Seed) -> Result<Self, InputError> {
        if !(1..=Self::MAX_GAMES).contains(&games) {
            refuse!(
                "a batch of {games} games is out of range; ask for 1 to {}",
                Self::MAX_GAMES
            );
        }
        let buffers = Buffers {
            observations: Array2::from_elem((games, rules.observation_width()), 0.into()),
            masks: Array2::from_elem((games, rules.action_count()), 0.into()),
            seats: Array1::zeros(games),
            payoffs: Array2::zeros((games, Seat::COUNT)),
            outcomes: Array1::from_elem(games, -1),
        };
        let mut dealt = vec![0; games];
        let games = dealt
            .iter_mut()
            .enumerate()
            .map(|(row, dealt)| next_game(&rules, seed, row, dealt))
            .collect();
        let unpacked_bytes = Box::new(std::array::from_fn(|byte| {
            std::array::from_fn(|bit| T::from(((byte >> bit) & 1) as u8))
        }));
        let mut batch = Self {
            rules,
            seed,
            games,
            legal: vec![0; dealt.len()],
            dealt,
            buffers,
            unpacked_bytes,
        };
        batch.observe_all();
        Ok(batch)
    }

    /// What the seats that must act see now.
    pub fn buffers(&self) -> &Buffers<T> {
        &self.buffers
    }

    /// The games in play.
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// How far each row has come.
    #[doc(hidden)]
    pub fn bookmarks(&self) -> Vec<Bookmark> {
        let mut bookmarks = Vec::with_capacity(self.games.len());
        for (game, &dealt) in self.games.iter().zip(&self.dealt) {
            let mut actions = Vec::new();
            for moment in game.moments() {
                let seat = moment.view.seat();
                if let Some(index) = moment.action.and_then(|action| action.index(seat)) {
                    actions.push(index as u8);
                }
            }
            bookmarks.push(Bookmark { dealt, actions });
        }
        bookmarks
    }

    /// The batch with these rules and this seed, once it has come as far as `bookmarks`.
    /// It shows no payoffs or outcomes until its next step.
    ///
    /// # Errors
    /// If the bookmarks are of another batch.
    #[doc(hidden)]
    pub fn resume(rules: Rules, seed: Seed, bookmarks: &[Bookmark]) -> Result<Self, InputError> {
        let mut batch = Self::new(rules, bookmarks.len(), seed)?;
        for (row, bookmark) in bookmarks.iter().enumerate() {
            batch.dealt[row] = bookmark.dealt.saturating_sub(1);
            let mut game = next_game(&batch.rules, seed, row, &mut batch.dealt[row]);
            for &index in &bookmark.actions {
                let Some(action) = Action::from_index(index.into(), game.seat()) else {
                    refuse!("game {row}: {index} is not an action");
                };
                game.apply(action)?;
            }
            if game.step().is_none() {
                refuse!("game {row}: it is over, and a batch holds only games in play");
            }
            batch.games[row] = game;
        }
        batch.observe_all();
        Ok(batch)
    }

    /// Takes one action, by index, in each game.
    ///
    /// # Errors
    /// If an action is missing or illegal. No game has then changed.
    pub fn step(&mut self, actions: &[usize]) -> Result<&Buffers<T>, InputError> {
        if actions.len() != self.games.len() {
            refuse!(
                "there are {} actions for {} games; give one for each",
                actions.len(),
                self.games.len()
            );
        }
        let illegal =
            |(&index, legal): (&usize, &u64)| index >= Action::COUNT || (legal >> index) & 1 == 0;
        if let Some(row) = actions.iter().zip(&self.legal).position(illegal) {
            refuse!(
                "game {row}: action {} is not legal; pick one that its mask allows",
                actions[row]
            );
        }
        self.buffers.payoffs.fill(0.0);
        self.buffers.outcomes.fill(-1);
        for (tile, actions) in actions.chunks(TILE).enumerate() {
            for (row, &index) in (tile * TILE..).zip(actions) {
                self.games[row].apply_legal(index);
                if self.games[row].step().is_none() {
                    self.settle(row);
                }
            }
            self.observe(tile * TILE);
        }
        Ok(&self.buffers)
    }

    /// Pays for the finished game in `row`, and deals the next.
    fn settle(&mut self, row: usize) {
        let game = &mut self.games[row];
        self.buffers.outcomes[row] = game.outcome().map_or(-1, |outcome| outcome.index() as i8);
        for (seat, payoff) in game.payoffs().into_iter().flatten().enumerate() {
            self.buffers.payoffs[(row, seat)] = payoff as f32;
        }
        *game = next_game(&self.rules, self.seed, row, &mut self.dealt[row]);
    }

    fn observe_all(&mut self) {
        for first in (0..self.games.len()).step_by(TILE) {
            self.observe(first);
        }
    }

    /// Fills in the tile of rows that starts at `first`.
    #[inline]
    fn observe(&mut self, first: usize) {
        let Buffers {
            observations,
            masks,
            seats,
            ..
        } = &mut self.buffers;
        let width = observations.ncols();
        let actions = masks.ncols();
        let observations =
            &mut observations.as_slice_mut().expect("rows are contiguous")[first * width..];
        let masks = &mut masks.as_slice_mut().expect("rows are contiguous")[first * actions..];
        let rows = observations
            .chunks_exact_mut(width)
            .zip(masks.chunks_exact_mut(actions));
        for ((row, game), (observation, mask)) in self
            .games
            .iter()
            .enumerate()
            .skip(first)
            .take(TILE)
            .zip(rows)
        {
            let seat = game.seat();
            seats[row] = seat.index() as u8;
            self.legal[row] = game.legal().mask();
            if width == observation::PLAIN_WIDTH {
                let bits = observation::plain(game.table(), game.hand(seat), game.standing(seat));
                unpack::<T, { observation::PLAIN_WIDTH }>(
                    bits.words(),
                    &self.unpacked_bytes,
                    observation,
                );
                unpack::<T, { Rank::COUNT }>(&[self.legal[row]], &self.unpacked_bytes, mask);
            } else {
                unpack::<T, { observation::WIDTH }>(
                    game.view(seat).observation().words(),
                    &self.unpacked_bytes,
                    observation,
                );
                unpack::<T, { Action::COUNT }>(&[self.legal[row]], &self.unpacked_bytes, mask);
            }
        }
    }
}

/// Writes `N` bits as numbers, a byte at a time. A fixed `N` lets the loop unroll.
#[inline(always)]
fn unpack<T: Copy, const N: usize>(words: &[u64], unpacked_bytes: &[[T; 8]; 256], row: &mut [T]) {
    let (sixty_fours, rest) = row[..N].as_chunks_mut::<64>();
    let byte = |word: u64, index: usize| &unpacked_bytes[usize::from((word >> (8 * index)) as u8)];
    for (numbers, &word) in sixty_fours.iter_mut().zip(words) {
        let (eights, _) = numbers.as_chunks_mut();
        for (index, eight) in eights.iter_mut().enumerate() {
            *eight = *byte(word, index);
        }
    }
    for (index, numbers) in rest.chunks_mut(8).enumerate() {
        numbers.copy_from_slice(&byte(words[N / 64], index)[..numbers.len()]);
    }
}

fn next_game(rules: &Rules, seed: Seed, row: usize, dealt: &mut u64) -> Game {
    loop {
        let game = rules.deal(seed.child(row as u64).child(*dealt));
        *dealt += 1;
        if game.step().is_some() {
            return game;
        }
    }
}

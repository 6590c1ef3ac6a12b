use ndarray::{Array1, Array2};
use zugzwang_files::{InputError, refuse};

use crate::{
    Action, Game, Layout, Rank, Remark, Rules, Seat, Seed, game::action::TELL_HAND, observation,
};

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
    /// What was said at each of those that tells a hand, since it may have been false.
    pub hands: Vec<Remark>,
}

/// A game that the last step of a [`Batch`] ended.
#[derive(Clone, Debug)]
pub struct Finished {
    /// The row that it was in.
    pub row: usize,
    /// The game, at its end.
    pub game: Game,
}

/// Many games that step together, with no allocation per step.
///
/// A game that ends is replaced in the same step: its row then has the old game's payoffs
/// and outcome beside the new game's first observation. The `k`th game of row `i` is the
/// one that `seed.child(i).child(k)` deals; a deal that ends before anyone acts is skipped.
/// Observations, masks and indices are in the [layout of the rules](Rules::layout). `T` is the type
/// of their numbers, such as `f32` or `u8`.
#[derive(Clone, Debug)]
pub struct Batch<T = f32> {
    rules: Rules,
    seed: Seed,
    games: Vec<Game>,
    dealt: Vec<u64>,
    buffers: Buffers<T>,
    /// The eight bits of each byte, as numbers.
    unpacked_bytes: Box<[[T; 8]; 256]>,
    /// The legal actions of each game, in layout 1.
    legal: Vec<u64>,
    /// The games that the last step ended, if they are to be kept.
    finished: Option<Vec<Finished>>,
    /// Why a game of this step could not be paid, until the step reports it.
    unpaid: Option<InputError>,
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
            finished: None,
            unpaid: None,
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

    /// Makes it keep the games that each step ends, until the next.
    #[doc(hidden)]
    pub fn keep_finished(&mut self) {
        self.finished.get_or_insert_default();
    }

    /// The games that the last step ended, if they are [kept](Self::keep_finished).
    #[doc(hidden)]
    pub fn finished(&self) -> &[Finished] {
        self.finished.as_deref().unwrap_or_default()
    }

    /// Lets `play` move for seats that are not the caller's, as the rest of the last step, or of the
    /// deal if `is_deal`. It gets every game and its seed, and again whenever it has ended some.
    /// A game that ends before the caller has acted in it is skipped.
    ///
    /// # Errors
    /// If `play` fails, or a formula pays no number. The games are then where `play` left them.
    #[doc(hidden)]
    pub fn let_others_play<E: From<InputError>>(
        &mut self,
        is_deal: bool,
        mut play: impl FnMut(&mut [Game], &[Seed]) -> Result<(), E>,
    ) -> Result<(), E> {
        loop {
            let seed_of = |(row, dealt): (usize, &u64)| seed_of_game(self.seed, row, dealt - 1);
            let seeds: Vec<Seed> = self.dealt.iter().enumerate().map(seed_of).collect();
            let played = play(&mut self.games, &seeds);

            let mut any_ended = false;
            for row in 0..self.games.len() {
                if self.games[row].step().is_some() {
                    continue;
                }
                any_ended = true;
                let was_just_dealt = is_deal || self.buffers.outcomes[row] >= 0;
                if was_just_dealt {
                    self.games[row] = next_game(&self.rules, self.seed, row, &mut self.dealt[row]);
                } else {
                    self.settle(row);
                }
            }
            if played.is_err() || !any_ended {
                self.observe_all();
                let paid = self.report_unpaid();
                return played.and(paid.map_err(E::from));
            }
        }
    }

    /// How far each row has come.
    #[doc(hidden)]
    pub fn bookmarks(&self) -> Vec<Bookmark> {
        let mut bookmarks = Vec::with_capacity(self.games.len());
        for (game, &dealt) in self.games.iter().zip(&self.dealt) {
            let mut actions = Vec::new();
            let mut hands = Vec::new();
            for moment in game.moments() {
                let Some(action) = moment.action else {
                    continue;
                };
                if let Action::Say(Some(hand @ Remark::Hand(_))) = action {
                    hands.push(hand);
                }
                let index = Layout::LATEST.index(action, &moment.view);
                actions.push(index.unwrap_or(TELL_HAND) as u8);
            }
            bookmarks.push(Bookmark {
                dealt,
                actions,
                hands,
            });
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
            let mut hands = bookmark.hands.iter();
            for &index in &bookmark.actions {
                let action = match usize::from(index) {
                    TELL_HAND => hands.next().map(|&hand| Action::Say(Some(hand))),
                    index => Layout::LATEST.action(index, &game.view(game.seat())),
                };
                let Some(action) = action else {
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
    /// If an action is missing or illegal. No game has then changed. Or if a formula pays a game no
    /// number, after which the step has been taken.
    pub fn step(&mut self, actions: &[usize]) -> Result<&Buffers<T>, InputError> {
        self.check_one_for_each_game(actions.len())?;
        if self.is_in_layout_2() {
            return self.step_in_layout_2(actions);
        }
        let illegal =
            |(&index, legal): (&usize, &u64)| index >= Action::COUNT || (legal >> index) & 1 == 0;
        if let Some(row) = actions.iter().zip(&self.legal).position(illegal) {
            return Err(not_legal(row, actions[row]));
        }
        self.advance(actions, Game::apply_legal)
    }

    /// Like [`step`](Self::step), with the actions themselves. A false hand can be told only this
    /// way, as it has no index.
    ///
    /// # Errors
    /// If an action is missing or illegal. No game has then changed. Or if a formula pays a game no
    /// number, after which the step has been taken.
    pub fn apply(&mut self, actions: &[Action]) -> Result<&Buffers<T>, InputError> {
        self.check_one_for_each_game(actions.len())?;
        for (row, (game, &action)) in self.games.iter().zip(actions).enumerate() {
            game.view(game.seat())
                .check(action)
                .map_err(|error| error.at(format_args!("game {row}")))?;
        }
        self.advance(actions, |game, action| {
            game.apply(action).expect("it was checked");
        })
    }

    /// Apart from layout 1, whose step is kept as short as it can be.
    #[inline(never)]
    fn step_in_layout_2(&mut self, actions: &[usize]) -> Result<&Buffers<T>, InputError> {
        for (row, (game, &index)) in self.games.iter().zip(actions).enumerate() {
            if !Layout::V2.mask(&game.view(game.seat())).contains(index) {
                return Err(not_legal(row, index));
            }
        }
        self.advance(actions, |game, index| {
            let action = Layout::V2.action(index, &game.view(game.seat()));
            let action = action.expect("a legal index is an action");
            game.apply(action).expect("it was checked");
        })
    }

    fn check_one_for_each_game(&self, actions: usize) -> Result<(), InputError> {
        if actions != self.games.len() {
            refuse!(
                "there are {actions} actions for {} games; give one for each",
                self.games.len()
            );
        }
        Ok(())
    }

    /// Has `take` take each game's legal action, and replaces the games that end.
    #[inline(always)]
    fn advance<A: Copy>(
        &mut self,
        actions: &[A],
        take: impl Fn(&mut Game, A),
    ) -> Result<&Buffers<T>, InputError> {
        self.buffers.payoffs.fill(0.0);
        self.buffers.outcomes.fill(-1);
        if let Some(finished) = &mut self.finished {
            finished.clear();
        }
        for (tile, actions) in actions.chunks(TILE).enumerate() {
            for (row, &action) in (tile * TILE..).zip(actions) {
                take(&mut self.games[row], action);
                if self.games[row].step().is_none() {
                    self.settle(row);
                }
            }
            self.observe(tile * TILE);
        }
        self.report_unpaid()?;
        Ok(&self.buffers)
    }

    fn report_unpaid(&mut self) -> Result<(), InputError> {
        self.unpaid.take().map_or(Ok(()), Err)
    }

    /// Pays for the finished game in `row`, and deals the next.
    fn settle(&mut self, row: usize) {
        let game = &mut self.games[row];
        self.buffers.outcomes[row] = game.outcome().map_or(-1, |outcome| outcome.index() as i8);
        for (seat, payoff) in game.payoffs().into_iter().flatten().enumerate() {
            self.buffers.payoffs[(row, seat)] = payoff as f32;
        }
        if let Err(error) = game.check_payoffs() {
            self.unpaid
                .get_or_insert(error.at(format_args!("game {row}")));
        }
        if let Some(finished) = &mut self.finished {
            let game = game.clone();
            finished.push(Finished { row, game });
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
        if self.is_in_layout_2() {
            return self.observe_in_layout_2(first);
        }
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

    #[inline]
    fn is_in_layout_2(&self) -> bool {
        self.buffers.observations.ncols() == Layout::V2.width()
    }

    #[inline(never)]
    fn observe_in_layout_2(&mut self, first: usize) {
        for (row, game) in self.games.iter().enumerate().skip(first).take(TILE) {
            let view = game.view(game.seat());
            self.buffers.seats[row] = view.seat().index() as u8;
            let mut observation = self.buffers.observations.row_mut(row);
            unpack::<T, { Layout::V2.width() }>(
                Layout::V2.observe(&view).words(),
                &self.unpacked_bytes,
                observation.as_slice_mut().expect("rows are contiguous"),
            );
            let mut mask = self.buffers.masks.row_mut(row);
            mask.fill(0.into());
            for index in Layout::V2.mask(&view) {
                mask[index] = 1.into();
            }
        }
    }
}

fn not_legal(row: usize, index: usize) -> InputError {
    InputError::new(format!(
        "game {row}: action {index} is not legal; pick one that its mask allows"
    ))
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

/// The seed of the game with this `number` in `row`.
#[inline]
fn seed_of_game(seed: Seed, row: usize, number: u64) -> Seed {
    seed.child(row as u64).child(number)
}

fn next_game(rules: &Rules, seed: Seed, row: usize, dealt: &mut u64) -> Game {
    loop {
        let game = rules.deal(seed_of_game(seed, row, *dealt));
        *dealt += 1;
        if game.step().is_some() {
            return game;
        }
    }
}

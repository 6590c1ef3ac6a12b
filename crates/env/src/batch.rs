use ndarray::{Array1, Array2};
use zugzwang_files::{InputError, refuse};

use crate::{
    Action, Assignment, Game, Mask, Remark, Rules, Seat, Seed, Widths, game::action::TELL_HAND,
    observation,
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
/// Observations and masks have the [widths](Rules::widths) of what the seats may do. `T` is the type
/// of their numbers, such as `f32` or `u8`.
#[derive(Clone, Debug)]
pub struct Batch<T = f32> {
    dealer: Dealer,
    games: Vec<Game>,
    dealt: Vec<u64>,
    buffers: Buffers<T>,
    /// The eight bits of each byte, as numbers.
    unpacked_bytes: Box<[[T; 8]; 256]>,
    /// The legal actions of each game.
    legal: Vec<Mask>,
    /// The games that the last step ended, if they are to be kept.
    finished: Option<Vec<Finished>>,
    /// Why a game of this step could not be paid, until the step reports it.
    unpaid: Option<InputError>,
}

impl<T: From<u8> + Copy> Batch<T> {
    /// The most games in a batch.
    pub const MAX_GAMES: usize = 1 << 18;

    /// Deals `games` games, to seats with these assignments.
    ///
    /// # Errors
    /// Unless `games` is from 1 to [`MAX_GAMES`](Self::MAX_GAMES).
    pub fn new(
        rules: Rules,
        seats: [Assignment; Seat::COUNT],
        games: usize,
        seed: Seed,
    ) -> Result<Self, InputError> {
        if !(1..=Self::MAX_GAMES).contains(&games) {
            refuse!(
                "a batch of {games} games is out of range; ask for 1 to {}",
                Self::MAX_GAMES
            );
        }
        let dealer = Dealer { rules, seats, seed };
        let mut dealt = vec![0; games];
        let rows = dealt.iter_mut().enumerate();
        let dealt_games: Vec<Game> = rows
            .map(|(row, dealt)| dealer.next_game(row, dealt))
            .collect();
        let widths = dealt_games[0].rules().widths();
        let buffers = Buffers {
            observations: Array2::from_elem((0, 0), 0.into()),
            masks: Array2::from_elem((0, 0), 0.into()),
            seats: Array1::zeros(games),
            payoffs: Array2::zeros((games, Seat::COUNT)),
            outcomes: Array1::from_elem(games, -1),
        };
        let unpacked_bytes = Box::new(std::array::from_fn(|byte| {
            std::array::from_fn(|bit| T::from(((byte >> bit) & 1) as u8))
        }));
        let mut batch = Self {
            dealer,
            games: dealt_games,
            legal: vec![Mask::default(); games],
            dealt,
            buffers,
            unpacked_bytes,
            finished: None,
            unpaid: None,
        };
        batch.set_widths(widths);
        Ok(batch)
    }

    /// Gives the observations and masks these widths, in place of those that its games need.
    pub fn set_widths(&mut self, widths: Widths) {
        let games = self.games.len();
        self.buffers.observations = Array2::from_elem((games, widths.inputs), 0.into());
        self.buffers.masks = Array2::from_elem((games, widths.actions), 0.into());
        self.observe_all();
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
    pub fn keep_finished(&mut self) {
        self.finished.get_or_insert_default();
    }

    /// The games that the last step ended, if they are [kept](Self::keep_finished).
    pub fn finished(&self) -> &[Finished] {
        self.finished.as_deref().unwrap_or_default()
    }

    /// Lets `play` move for seats that are not the caller's, as the rest of the last step, or of the
    /// deal if `is_deal`. It gets every game and its seed, and again whenever it has ended some.
    /// A game that ends before the caller has acted in it is skipped.
    ///
    /// # Errors
    /// If `play` fails, or a formula pays no number. The games are then where `play` left them.
    pub fn let_others_play<E: From<InputError>>(
        &mut self,
        is_deal: bool,
        mut play: impl FnMut(&mut [Game], &[Seed]) -> Result<(), E>,
    ) -> Result<(), E> {
        loop {
            let seed_of = |(row, dealt): (usize, &u64)| self.dealer.seed_of(row, dealt - 1);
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
                    self.games[row] = self.dealer.next_game(row, &mut self.dealt[row]);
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
                let index = moment.view.index_of(action);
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

    /// Takes a new batch as far as `bookmarks`. It shows no payoffs or outcomes until its next step.
    ///
    /// # Errors
    /// If the bookmarks are of another batch.
    pub fn resume(mut self, bookmarks: &[Bookmark]) -> Result<Self, InputError> {
        self.check_one_for_each_game(bookmarks.len())?;
        for (row, bookmark) in bookmarks.iter().enumerate() {
            self.dealt[row] = bookmark.dealt.saturating_sub(1);
            let mut game = self.dealer.next_game(row, &mut self.dealt[row]);
            let mut hands = bookmark.hands.iter();
            for &index in &bookmark.actions {
                let action = match usize::from(index) {
                    TELL_HAND => hands.next().map(|&hand| Action::Say(Some(hand))),
                    index => game.view(game.seat()).action(index),
                };
                let Some(action) = action else {
                    refuse!("game {row}: {index} is not an action");
                };
                game.apply(action)?;
            }
            if game.step().is_none() {
                refuse!("game {row}: it is over, and a batch holds only games in play");
            }
            self.games[row] = game;
        }
        self.observe_all();
        Ok(self)
    }

    /// Takes one action, by index, in each game.
    ///
    /// # Errors
    /// If an action is missing or illegal. No game has then changed. Or if a formula pays a game no
    /// number, after which the step has been taken.
    pub fn step(&mut self, actions: &[usize]) -> Result<&Buffers<T>, InputError> {
        self.check_one_for_each_game(actions.len())?;
        let is_illegal = |(&index, legal): (&usize, &Mask)| !legal.contains(index);
        if let Some(row) = actions.iter().zip(&self.legal).position(is_illegal) {
            let index = actions[row];
            refuse!("game {row}: action {index} is not legal; pick one that its mask allows");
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
        *game = self.dealer.next_game(row, &mut self.dealt[row]);
    }

    fn observe_all(&mut self) {
        for first in (0..self.games.len()).step_by(TILE) {
            self.observe(first);
        }
    }

    /// Fills in the tile of rows that starts at `first`.
    #[inline]
    fn observe(&mut self, first: usize) {
        const PLAIN: Widths = Widths::PLAIN;
        const NARROW: Widths = Widths::NARROW;
        const FULL: Widths = Widths::FULL;
        match self.buffers.observations.ncols() {
            inputs if inputs == PLAIN.inputs => {
                self.write_rows::<{ PLAIN.inputs }, { PLAIN.actions }>(first, PLAIN)
            }
            inputs if inputs == NARROW.inputs => {
                self.write_rows::<{ NARROW.inputs }, { NARROW.actions }>(first, NARROW)
            }
            _ => self.write_rows::<{ FULL.inputs }, { FULL.actions }>(first, FULL),
        }
    }

    /// The same, for `widths` that are known as it is compiled, so that the loops unroll.
    #[inline(always)]
    fn write_rows<const INPUTS: usize, const ACTIONS: usize>(
        &mut self,
        first: usize,
        widths: Widths,
    ) {
        let Buffers {
            observations,
            masks,
            seats,
            ..
        } = &mut self.buffers;
        let observations = observations.as_slice_mut().expect("rows are contiguous");
        let masks = masks.as_slice_mut().expect("rows are contiguous");
        for (row, game) in self.games.iter().enumerate().skip(first).take(TILE) {
            let seat = game.seat();
            seats[row] = seat.index() as u8;
            let bits = if widths == Widths::PLAIN {
                observation::plain(game.table(), game.hand(seat), game.standing(seat))
            } else {
                game.view(seat).observation_for(widths)
            };
            unpack::<T, INPUTS>(
                bits.words(),
                &self.unpacked_bytes,
                &mut observations[row * INPUTS..],
            );

            let legal = game.legal().mask();
            self.legal[row] = legal;
            let words = [legal.0 as u64, (legal.0 >> 64) as u64];
            unpack::<T, ACTIONS>(&words, &self.unpacked_bytes, &mut masks[row * ACTIONS..]);
        }
    }
}

/// Writes `N` bits as numbers, a byte at a time.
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

/// Where the games of a batch come from.
#[derive(Clone, Debug)]
struct Dealer {
    rules: Rules,
    seats: [Assignment; Seat::COUNT],
    seed: Seed,
}

impl Dealer {
    /// The seed of the game with this `number` in `row`.
    #[inline]
    fn seed_of(&self, row: usize, number: u64) -> Seed {
        self.seed.child(row as u64).child(number)
    }

    /// The next game of `row`, which has been `dealt` so many, in which anyone must act.
    fn next_game(&self, row: usize, dealt: &mut u64) -> Game {
        loop {
            let seed = self.seed_of(row, *dealt);
            let game = self.rules.deal_to(self.seats.each_ref(), seed);
            *dealt += 1;
            if game.step().is_some() {
                return game;
            }
        }
    }
}

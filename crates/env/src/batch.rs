use ndarray::{Array1, Array2};

use crate::{
    Action, Deal, Game, HandSize, InputError, Objective, Payoff, Population, Rank, Role, Seat, Seed, Setup,
    Temperament, observation, refuse,
};

/// The kind of game to deal, again and again. The default is the plain card game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Rules {
    /// The cards dealt to each seat.
    pub hand_size: HandSize,
    /// Whether seats may switch objectives.
    pub switching: bool,
    /// Whether seats may make remarks.
    pub talk: bool,
    /// How the seats are paid.
    pub payoff: Payoff,
    /// The objectives held from the deal.
    pub objectives: [Objective; Seat::COUNT],
    /// Where each seat's temperament is drawn from. Without one, every stake is 1.
    pub populations: [Option<Population>; Seat::COUNT],
}

impl Rules {
    /// The game that `seed` deals.
    #[inline]
    pub fn deal(&self, seed: Seed) -> Game {
        let roles = std::array::from_fn(|seat| Role {
            objective: self.objectives[seat],
            temperament: self.populations[seat].as_ref().map_or_else(Temperament::default, |population| {
                population.draw(seed.named("temperament").child(seat as u64))
            }),
            switches: self.switching,
            talks: self.talk,
        });
        Game::new(Deal::shuffled(self.hand_size, seed), Setup::new(roles, self.payoff))
    }

    /// The width of an observation: the plain game pays nothing for the metagame.
    pub fn observation_width(&self) -> usize {
        if self.switching || self.talk { observation::WIDTH } else { observation::PLAIN_WIDTH }
    }

    /// The number of action indices in use.
    pub fn action_count(&self) -> usize {
        if self.switching || self.talk { Action::COUNT } else { Rank::COUNT }
    }
}

/// What a [`Batch`] shows after each step, one row for each game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Buffers<T> {
    /// The observation of the seat that must act.
    pub observations: Array2<T>,
    /// 1 for each legal action index.
    pub masks: Array2<u8>,
    /// The seat that must act.
    pub seats: Array1<u8>,
    /// The four seats' payoffs where the step ended a game, and zeros elsewhere.
    pub payoffs: Array2<f32>,
    /// The index of the outcome where the step ended a game (4 for the Duck), and -1 elsewhere.
    pub outcomes: Array1<i8>,
}

/// Many games that step together, with no allocation per step.
///
/// A game that ends is replaced in the same step: its row then has the old game's payoffs
/// and outcome beside the new game's first observation. The `k`th game of row `i` is the
/// one that `seed.child(i).child(k)` deals; a deal that ends before anyone acts is skipped.
/// `T` is the type of the observation's numbers, such as `f32` or `u8`.
#[derive(Clone, Debug)]
pub struct Batch<T = f32> {
    rules: Rules,
    seed: Seed,
    games: Vec<Game>,
    dealt: Vec<u64>,
    buffers: Buffers<T>,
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
            refuse!("a batch of {games} games is out of range; ask for 1 to {}", Self::MAX_GAMES);
        }
        let buffers = Buffers {
            observations: Array2::from_elem((games, rules.observation_width()), 0.into()),
            masks: Array2::zeros((games, rules.action_count())),
            seats: Array1::zeros(games),
            payoffs: Array2::zeros((games, Seat::COUNT)),
            outcomes: Array1::from_elem(games, -1),
        };
        let mut dealt = vec![0; games];
        let games = dealt.iter_mut().enumerate().map(|(row, dealt)| next_game(&rules, seed, row, dealt)).collect();
        let mut batch = Self { rules, seed, games, dealt, buffers };
        batch.advance(|_, _| {});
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

    /// Takes one action, by index, in each game.
    ///
    /// # Errors
    /// If an action is missing or illegal. No game has then changed.
    pub fn step(&mut self, actions: &[usize]) -> Result<&Buffers<T>, InputError> {
        if actions.len() != self.games.len() {
            refuse!("there are {} actions for {} games; give one for each", actions.len(), self.games.len());
        }
        for (row, &index) in actions.iter().enumerate() {
            if self.buffers.masks.get((row, index)) != Some(&1) {
                refuse!("game {row}: action {index} is not legal; pick one that its mask allows");
            }
        }
        self.advance(|row, game| {
            let action = game.to_move().and_then(|seat| Action::from_index(actions[row], seat));
            action.and_then(|action| game.apply(action).ok()).expect("the mask allows the action");
        });
        Ok(&self.buffers)
    }

    /// Calls `act` on each game, replaces those that end, and fills the buffers.
    #[inline]
    fn advance(&mut self, act: impl Fn(usize, &mut Game)) {
        let Buffers { observations, masks, seats, payoffs, outcomes } = &mut self.buffers;
        let (width, action_count) = (observations.ncols(), masks.ncols());
        let observations = observations.as_slice_mut().expect("rows are contiguous").chunks_exact_mut(width);
        let masks = masks.as_slice_mut().expect("rows are contiguous").chunks_exact_mut(action_count);
        payoffs.fill(0.0);
        outcomes.fill(-1);
        for (row, ((game, observation), mask)) in self.games.iter_mut().zip(observations).zip(masks).enumerate() {
            act(row, game);
            if game.step().is_none() {
                outcomes[row] = game.outcome().map_or(-1, |outcome| outcome.index() as i8);
                for (seat, payoff) in game.payoffs().into_iter().flatten().enumerate() {
                    payoffs[(row, seat)] = payoff as f32;
                }
                *game = next_game(&self.rules, self.seed, row, &mut self.dealt[row]);
            }
            let view = game.view_to_move().expect("a finished game was replaced");
            view.observation().unpack(observation);
            observation::unpack_words(&[view.legal().mask()], mask);
            seats[row] = view.seat().index() as u8;
        }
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

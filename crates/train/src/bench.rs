//! The figures of `zugzwang bench`.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use serde::Serialize;
use zugzwang_agent::{Decision, Player};
use zugzwang_env::{Batch, Rules, Seed};
use zugzwang_files::{Error, InputError};
use zugzwang_net::Isa;

use crate::{config::Config, stop::Stop, threads::thread_pool, trainer::Trainer};

/// How long each short measurement takes.
const TIME: Duration = Duration::from_millis(500);
const BATCHED_GAMES: usize = 1024;

/// What one core does in a second, apart from training.
#[derive(Debug, Serialize)]
pub struct Parts {
    /// The vector instructions in use.
    pub instructions: &'static str,
    /// Steps of 1,024 batched games, with observations as bytes.
    pub steps_per_second_u8: f64,
    /// The same with floats.
    pub steps_per_second_f32: f64,
    /// The built-in bot's moves, one position at a time, from the view to the card.
    pub moves_per_second: f64,
    /// That bot's layer widths.
    pub move_network: Vec<usize>,
}

/// Training on `configs/bench.toml`.
#[derive(Debug, Serialize)]
pub struct Speed {
    /// On one thread.
    pub samples_per_second: f64,
    /// The number of cores.
    pub threads: usize,
    /// On all of them.
    pub samples_per_second_all_threads: f64,
}

/// Calls `work` for a while. Returns the sum of what it returned, a second.
fn rate(mut work: impl FnMut() -> usize) -> f64 {
    let start = Instant::now();
    let mut done = 0;
    while start.elapsed() < TIME {
        done += work();
    }
    done as f64 / start.elapsed().as_secs_f64()
}

/// Measures the environment and single moves.
pub fn parts() -> Result<Parts, InputError> {
    let bot = Player::load("bot")?;
    let agent = bot.agent();
    let mut decisions = Vec::new();
    for mut game in (0..100).map(|game| Rules::default().deal(Seed::new(game))) {
        while let Some(seat) = game.skip_forced() {
            decisions.push(Decision::new(game.view(seat), None, Seed::new(0)));
            game.apply(game.legal().next().expect("there is a choice"))?;
        }
    }
    let moves = || {
        let is_answered = |one: &&[Decision]| black_box(agent.act(one)).is_ok();
        decisions.chunks(1).filter(is_answered).count()
    };
    Ok(Parts {
        instructions: Isa::best().name(),
        steps_per_second_u8: steps::<u8>()?,
        steps_per_second_f32: steps::<f32>()?,
        moves_per_second: rate(moves),
        move_network: bot.model().expect("it has one").network.widths(),
    })
}

fn steps<T: From<u8> + Copy>() -> Result<f64, InputError> {
    let mut batch = Batch::<T>::new(
        Rules::default(),
        Default::default(),
        BATCHED_GAMES,
        Seed::new(0),
    )?;
    let mut actions = vec![0; BATCHED_GAMES];
    Ok(rate(|| {
        for (action, game) in actions.iter_mut().zip(batch.games()) {
            *action = game.legal().mask().next().expect("it is not over");
        }
        let stepped = batch.step(&actions);
        black_box(stepped.expect("the first legal action is legal"));
        BATCHED_GAMES
    }))
}

/// Trains the reference work twice: on one thread, and on all.
pub fn speed(samples: Option<u64>) -> Result<Speed, Error> {
    let settings = samples.map(|samples| format!("samples={samples}"));
    let train = || -> Result<f64, Error> {
        let config = Config::load(Some("bench".as_ref()), settings.as_slice())?;
        // There is nothing to save, so a signal simply ends the process.
        let mut trainer = Trainer::start(config, Stop::default())?;
        let start = Instant::now();
        while !trainer.is_finished() {
            trainer.iterate(|_, _, _| Ok(()))?;
        }
        Ok(trainer.state.counts.samples as f64 / start.elapsed().as_secs_f64())
    };
    let all = thread_pool(None)?;
    Ok(Speed {
        samples_per_second: thread_pool(Some(1))?.install(train)?,
        threads: all.current_num_threads(),
        samples_per_second_all_threads: all.install(train)?,
    })
}

//! The figures of `zugzwang bench`.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use serde::Serialize;
use zugzwang_agent::{Decision, Player};
use zugzwang_env::{Batch, Rules, Seed, observation::Bits};
use zugzwang_files::{Error, InputError};
use zugzwang_net::{Activations, BLOCK, Forward, Isa, Layer, Network};

use crate::{
    config::Config,
    stop::Stop,
    threads::{PARALLEL_TIME, thread_pool},
    trainer::Trainer,
};

/// How long each short measurement takes.
const TIME: Duration = Duration::from_millis(500);
const BATCHED_GAMES: usize = 1024;
/// The samples whose inputs the networks are measured on.
const INPUTS: usize = 4096;
const FLOPS_PER_MULTIPLY_ADD: f64 = 2.0;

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
    /// The share of the one-thread time that is outside any work split between threads.
    pub serial_share: f64,
    /// The core's limit, in floating-point operations a second.
    pub peak_flops: f64,
    /// What the kernels really do in training, as a share of that limit.
    pub share_of_peak: f64,
    /// What dense products would have to do for the same speed, as a share of that limit.
    pub dense_share_of_peak: f64,
    /// The trained actor's forward pass by the kernels, as a multiple of its speed by `gemm`.
    pub forward_speed_over_gemm: f64,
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

/// Does the reference work on the present threads. Returns the trainer, and the seconds that it took.
fn train(samples: Option<u64>) -> Result<(Trainer, f64), Error> {
    let settings = samples.map(|samples| format!("samples={samples}"));
    let config = Config::load(Some("bench".as_ref()), settings.as_slice())?;
    // There is nothing to save, so a signal simply ends the process.
    let mut trainer = Trainer::start(config, Stop::default())?;
    let start = Instant::now();
    while !trainer.is_finished() {
        trainer.iterate(|_, _, _| Ok(()))?;
    }
    Ok((trainer, start.elapsed().as_secs_f64()))
}

/// Trains the reference work twice: on one thread, and on all.
pub fn speed(samples: Option<u64>) -> Result<Speed, Error> {
    let (one, all) = (thread_pool(Some(1))?, thread_pool(None)?);
    let (trainer, seconds) = one.install(|| train(samples))?;
    let parallel_seconds = one.install(|| PARALLEL_TIME.get()).as_secs_f64();
    let (_, seconds_on_all) = all.install(|| train(samples))?;
    let state = &trainer.state;
    let samples = state.counts.samples as f64;
    let samples_per_second = samples / seconds;
    let peak_flops = FLOPS_PER_MULTIPLY_ADD * rate(|| Isa::best().spin(1_000_000));

    let last_samples = || trainer.rollout.samples().take(INPUTS);
    let observations: Vec<Bits> = last_samples().map(|sample| sample.observation).collect();
    let states: Vec<Bits> = last_samples().map(|sample| sample.state).collect();
    let actor = multiply_adds(&state.actor.network, &observations);
    let critic = multiply_adds(&state.critic.network, &states);
    let share_of_peak =
        |per_sample: f64| FLOPS_PER_MULTIPLY_ADD * per_sample * samples_per_second / peak_flops;
    Ok(Speed {
        samples_per_second,
        threads: all.current_num_threads(),
        samples_per_second_all_threads: samples / seconds_on_all,
        serial_share: 1.0 - parallel_seconds / seconds,
        peak_flops,
        share_of_peak: share_of_peak(actor.sparse + critic.sparse),
        dense_share_of_peak: share_of_peak(actor.dense + critic.dense),
        forward_speed_over_gemm: over_gemm(&state.actor.network, &observations),
    })
}

/// The multiply-adds that training one network takes for one sample.
#[derive(Default)]
struct MultiplyAdds {
    /// As the kernels do it, skipping inputs that are zero.
    sparse: f64,
    /// As dense products would.
    dense: f64,
}

fn multiply_adds(network: &Network, inputs: &[Bits]) -> MultiplyAdds {
    let mut activations = Activations::new(network);
    let mut total = MultiplyAdds::default();
    for block in inputs.chunks(BLOCK) {
        Forward::exact(network).run(block.iter(), &mut activations);
        for (index, layer) in network.layers().iter().enumerate() {
            let words = block.len() * layer.inputs.div_ceil(u64::BITS as usize);
            let masks = &activations.masks[index][..words];
            let active: u32 = masks.iter().map(|mask| mask.count_ones()).sum();
            // A forward pass to collect, another to update, and the weights' gradient. Each layer
            // but the first also carries the gradient back to its inputs.
            let passes = if index == 0 { 3.0 } else { 4.0 };
            let per_input = passes * layer.outputs as f64 / inputs.len() as f64;
            total.sparse += per_input * f64::from(active);
            total.dense += per_input * (block.len() * layer.inputs) as f64;
        }
    }
    total
}

/// `gemm` is given its inputs as floats, and spared the biases and the ReLU.
fn over_gemm(network: &Network, inputs: &[Bits]) -> f64 {
    let wanted = network.last().outputs;
    let by_kernels = rate(|| {
        Forward::exact(network).evaluate(inputs, wanted, |_, outputs| {
            black_box(outputs);
        });
        inputs.len()
    });

    let rows = inputs.len().min(BATCHED_GAMES);
    let widths = network.widths();
    let mut values: Vec<Vec<f32>> = widths.iter().map(|width| vec![0.0; rows * width]).collect();
    for (row, bits) in values[0].chunks_mut(widths[0]).zip(inputs) {
        bits.unpack(row);
    }
    let by_gemm = rate(|| {
        for (index, layer) in network.layers().iter().enumerate() {
            let (below, above) = values.split_at_mut(index + 1);
            let weights = &network.parameters[layer.weights()];
            multiply(&below[index], weights, &mut above[0], rows, layer);
        }
        black_box(&values);
        rows
    });
    by_kernels / by_gemm
}

/// Sets `output` to `rows` rows of inputs, in `left`, times the weights of `layer`, in `right`.
#[allow(unsafe_code)]
#[rustfmt::skip]
fn multiply(left: &[f32], right: &[f32], output: &mut [f32], rows: usize, layer: &Layer) {
    let Layer { inputs: inner, outputs: columns, stride, .. } = *layer;
    assert!(left.len() >= rows * inner && output.len() >= rows * columns);
    assert!(right.len() >= inner * stride && stride >= columns);
    // SAFETY: the lengths were just checked, and `output` is borrowed alone.
    unsafe {
        gemm::gemm(
            rows, columns, inner,
            output.as_mut_ptr(), 1, columns as isize, false,
            left.as_ptr(), 1, inner as isize,
            right.as_ptr(), 1, stride as isize,
            0.0, 1.0, false, false, false, gemm::Parallelism::None,
        );
    }
}

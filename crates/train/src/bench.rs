//! The figures of `zugzwang bench`. No part of the public interface.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use serde::Serialize;
use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Batch, Rules, Seed, View, observation::Bits};
use zugzwang_files::InputError;
use zugzwang_net::{Activations, BLOCK, Isa, Network};

use crate::{
    TrainError,
    config::Config,
    trainer::Trainer,
    training::{new_trainer, thread_pool},
};

/// `configs/bench.toml`, as settings on top of the default.
const SETTINGS: [&str; 5] = [
    "samples=4000000",
    "ppo.minibatch=1024",
    "ppo.odds_fit=0",
    "evaluation.times=0",
    r#"lineup=[{players = ["self", "self", "self", "self"]}]"#,
];
const TIME: Duration = Duration::from_millis(500);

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
    let (start, mut done) = (Instant::now(), 0);
    while start.elapsed() < TIME {
        done += work();
    }
    done as f64 / start.elapsed().as_secs_f64()
}

/// Measures the environment and single moves.
pub fn parts() -> Result<Parts, InputError> {
    let bot = Player::load("bot")?;
    let mut views: Vec<View> = Vec::new();
    for mut game in (0..100).map(|game| Rules::default().deal(Seed::new(game))) {
        while let Some(seat) = game.skip_forced() {
            views.push(game.view(seat));
            game.apply(game.legal().next().expect("there is a choice"))?;
        }
    }
    let moves = || {
        views
            .chunks(1)
            .filter(|view| black_box(bot.act(view, &[Seed::new(0)])).is_ok())
            .count()
    };
    Ok(Parts {
        instructions: Isa::best().name(),
        steps_per_second_u8: steps::<u8>()?,
        steps_per_second_f32: steps::<f32>()?,
        moves_per_second: rate(moves),
        move_network: bot
            .checkpoint()
            .map(|checkpoint| checkpoint.model.network.widths())
            .unwrap_or_default(),
    })
}

fn steps<T: From<u8> + Copy>() -> Result<f64, InputError> {
    let (mut batch, mut actions) = (
        Batch::<T>::new(Rules::default(), 1024, Seed::new(0))?,
        vec![0; 1024],
    );
    Ok(rate(|| {
        for (action, game) in actions.iter_mut().zip(batch.games()) {
            *action = game.legal().mask().trailing_zeros() as usize;
        }
        black_box(
            batch
                .step(&actions)
                .expect("the first legal action is legal"),
        )
        .seats
        .len()
    }))
}

/// Trains the reference work twice: on one thread, and on all.
pub fn speed(samples: Option<u64>) -> Result<Speed, TrainError> {
    let settings: Vec<_> = SETTINGS
        .map(String::from)
        .into_iter()
        .chain(samples.map(|samples| format!("samples={samples}")))
        .collect();
    let train = |threads| {
        let (mut trainer, pool, start) = (
            new_trainer(Config::load(None, &settings)?)?,
            thread_pool(threads)?,
            Instant::now(),
        );
        while trainer.state.counts.samples < trainer.config.samples {
            pool.install(|| trainer.learn())?;
        }
        Ok::<_, TrainError>((
            start.elapsed().as_secs_f64(),
            pool.current_num_threads(),
            trainer,
        ))
    };
    let ((seconds, _, trainer), (all_seconds, threads, _)) = (train(Some(1))?, train(None)?);
    let samples = trainer.state.counts.samples as f64;
    let peak_flops = 2.0 * rate(|| Isa::best().spin(1_000_000));
    let (observations, states) = last_inputs(&trainer);
    let work = [
        products(&trainer.state.actor.network, &observations),
        products(&trainer.state.critic.network, &states),
    ];
    let share =
        |kind: usize| 2.0 * (work[0][kind] + work[1][kind]) * samples / seconds / peak_flops;
    Ok(Speed {
        samples_per_second: samples / seconds,
        threads,
        samples_per_second_all_threads: samples / all_seconds,
        serial_share: 1.0 - trainer.parallel.as_secs_f64() / seconds,
        peak_flops,
        share_of_peak: share(0),
        dense_share_of_peak: share(1),
        forward_speed_over_gemm: over_gemm(&trainer.state.actor.network, &observations),
    })
}

fn last_inputs(trainer: &Trainer) -> (Vec<Bits>, Vec<Bits>) {
    trainer
        .shards
        .iter()
        .flat_map(|shard| &shard.samples)
        .take(4096)
        .map(|sample| (sample.observation, sample.state))
        .unzip()
}

/// The multiply-adds for one sample: those that the kernels do, and those of dense products.
///
/// Each layer has two forward passes and a weight gradient; each but the first carries slopes back.
fn products(network: &Network, inputs: &[Bits]) -> [f64; 2] {
    let (mut activations, layers) = (Activations::new(network, BLOCK), network.layers());
    let mut active = vec![0.0; layers.len() + 1];
    for block in inputs.chunks(BLOCK) {
        network.forward(Isa::best(), block.iter(), &mut activations);
        for (index, layer) in layers.iter().enumerate() {
            let masks = &activations.masks[index][..block.len() * layer.inputs.div_ceil(64)];
            active[index] += f64::from(masks.iter().map(|mask| mask.count_ones()).sum::<u32>())
                / inputs.len() as f64;
        }
    }
    active[layers.len()] = network.last().outputs as f64;
    layers
        .iter()
        .enumerate()
        .fold([0.0; 2], |[sparse, dense], (index, layer)| {
            let (inputs, outputs, back) = (
                layer.inputs as f64,
                layer.outputs as f64,
                f64::from(index > 0),
            );
            [
                sparse + 3.0 * active[index] * outputs + back * active[index + 1] * inputs,
                dense + (3.0 + back) * inputs * outputs,
            ]
        })
}

/// `gemm` is given its inputs as floats, and spared the biases and the ReLU.
fn over_gemm(network: &Network, inputs: &[Bits]) -> f64 {
    let mut activations = Activations::new(network, BLOCK);
    let ours = rate(|| {
        network.evaluate(Isa::best(), inputs, &mut activations, |_, outputs| {
            _ = black_box(outputs)
        });
        inputs.len()
    });
    let rows = inputs.len().min(1024);
    let mut values: Vec<Vec<f32>> = network
        .widths()
        .iter()
        .map(|width| vec![0.0; rows * width])
        .collect();
    values[0]
        .chunks_mut(network.layers()[0].inputs)
        .zip(inputs)
        .for_each(|(row, bits)| bits.unpack(row));
    ours / rate(|| {
        for (index, layer) in network.layers().iter().enumerate() {
            let (below, above) = values.split_at_mut(index + 1);
            let weights = &network.parameters[layer.weights()];
            multiply(
                &below[index],
                weights,
                &mut above[0],
                [rows, layer.inputs, layer.outputs],
                layer.stride,
            );
        }
        black_box(&values);
        rows
    })
}

/// `left` is rows × inner and `output` rows × columns. The rows of `right` are `stride` apart.
#[allow(unsafe_code)]
#[rustfmt::skip]
fn multiply(left: &[f32], right: &[f32], output: &mut [f32], [rows, inner, columns]: [usize; 3], stride: usize) {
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

#[test]
fn the_settings_are_those_of_the_bench_config() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../configs/bench.toml");
    assert_eq!(
        Config::load(Some(file.as_ref()), &[]),
        Config::load(None, &SETTINGS.map(String::from))
    );
}

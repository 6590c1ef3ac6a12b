use std::time::Duration;

use zugzwang_env::{Mask, Seed};
use zugzwang_net::{Isa, Network};

use super::{Engine, Gradient};
use crate::{
    TrainError,
    config::Config,
    loss::{Loss, Policy},
    sample::Sample,
    trainer::Trainer,
    training::new_trainer,
    update::Lesson,
};

/// A trainer with every head, a few updates in, so that its last samples are off-policy.
fn trainer(actor: &str) -> Trainer {
    let lineup = r#"lineup=[{players = ["self@temperament", "self@temperament", "self@help:0", "self@duck"]}]"#;
    let settings = [
        "game.talk=true",
        "ppo.rollout=700",
        "ppo.minibatch=128",
        "ppo.learning_rate=0.003",
        lineup,
        actor,
    ];
    let mut trainer =
        new_trainer(Config::load(None, &settings.map(String::from)).unwrap()).unwrap();
    (0..6).for_each(|_| _ = trainer.learn().unwrap());
    trainer
}

fn losses(trainer: &Trainer) -> [(Loss, &Network); 3] {
    let (heads, normalisers) = (trainer.state.heads, [(0.001, 20.0); Sample::GROUPS]);
    let policy = Policy {
        heads,
        clip: 0.1,
        entropy: [0.1, 0.2, 0.3],
        odds_weight: 0.5,
        active_units: 0.05,
        normalisers,
    };
    let (actor, critic) = (&trainer.state.actor.network, &trainer.state.critic.network);
    [
        (Loss::Policy(policy), actor),
        (Loss::Value { active_units: 0.05 }, critic),
        (Loss::Odds, actor),
    ]
}

fn samples(trainer: &Trainer) -> Vec<&Sample> {
    trainer
        .shards
        .iter()
        .flat_map(|shard| &shard.samples)
        .collect()
}

fn engines() -> Vec<Engine> {
    [Engine::Candle(candle_core::Device::Cpu)]
        .into_iter()
        .chain(Isa::available().into_iter().map(Engine::Tuned))
        .collect()
}

fn gradient(engine: &Engine, network: &Network, loss: &Loss, batch: &[&Sample]) -> Vec<f32> {
    let mut gradient = Gradient::new(engine, network);
    gradient
        .compute(network, loss, batch, &mut Duration::default())
        .unwrap();
    gradient.sum.to_vec()
}

#[track_caller]
fn assert_close(ours: &[f32], reference: &[f32]) {
    let size = reference
        .iter()
        .fold(0.0, |size: f32, value| size.max(value.abs()));
    let error = ours
        .iter()
        .zip(reference)
        .fold(0.0, |error: f32, (a, b)| error.max((a - b).abs()));
    assert!(
        ours.len() == reference.len() && size > 0.0 && error <= 1e-5 * size,
        "off by {error} in {size}"
    );
}

#[test]
fn every_tuned_path_gives_candles_outputs_and_gradients() {
    for actor in [
        "network.actor=[128, 128]",
        "network.actor=[70]",
        "network.actor=[200, 9, 33]",
    ] {
        let (trainer, engines) = (trainer(actor), engines());
        let batch = samples(&trainer);
        assert!(
            (0..Sample::GROUPS).all(|group| batch.iter().any(|sample| sample.group() == group))
        );
        for (loss, network) in losses(&trainer) {
            let inputs: Vec<_> = batch.iter().map(|sample| *loss.input(sample)).collect();
            let outputs = |engine: &Engine| {
                let mut all = Vec::new();
                engine
                    .load(network)
                    .unwrap()
                    .evaluate(&inputs, |_, row| all.extend_from_slice(row))
                    .unwrap();
                all
            };
            let reference = gradient(&engines[0], network, &loss, &batch);
            for engine in &engines[1..] {
                assert_close(&outputs(engine), &outputs(&engines[0]));
                let ours = gradient(engine, network, &loss, &batch);
                let frozen = if matches!(loss, Loss::Odds) {
                    network.layers().len() - 1
                } else {
                    0
                };
                for part in network.layers()[frozen..]
                    .iter()
                    .flat_map(|layer| [layer.weights(), layer.bias()])
                {
                    assert_close(&ours[part.clone()], &reference[part]);
                }
                assert!(
                    ours[..network.layers()[frozen].weights().start]
                        .iter()
                        .all(|&slope| slope == 0.0)
                );
            }
        }
    }
}

#[test]
fn gradients_stay_finite_with_one_legal_card_huge_logits_and_the_duck_winning_all() {
    let trainer = trainer("network.actor=[32]");
    let mut odd: Vec<Sample> = samples(&trainer).into_iter().copied().collect();
    for (index, sample) in odd.iter_mut().enumerate() {
        (sample.target.odds, sample.advantage) = ([0.0, 0.0, 0.0, 0.0, 1.0], 0.0);
        if index % 2 == 0 {
            let taken = usize::from(sample.action);
            sample.legal = Mask::all(taken..taken + 1);
        }
    }
    for (loss, network) in losses(&trainer) {
        let mut huge = network.clone();
        huge.parameters[network.last().weights()]
            .iter_mut()
            .for_each(|weight| *weight *= 1e5);
        for (engine, network) in engines()
            .iter()
            .flat_map(|engine| [(engine, network), (engine, &huge)])
        {
            assert!(
                gradient(engine, network, &loss, &odd.iter().collect::<Vec<_>>())
                    .iter()
                    .all(|slope| slope.is_finite())
            );
        }
    }
}

#[test]
fn an_update_that_is_not_finite_stops_before_it_touches_the_weights() {
    let trainer = trainer("network.actor=[32]");
    let (mut student, mut bad) = (trainer.state.actor.clone(), *samples(&trainer)[0]);
    bad.advantage = f32::NAN;
    let lesson = Lesson {
        samples: &[&bad],
        settings: &trainer.config.ppo,
        learning_rate: 1e-3,
        seed: Seed::new(0),
    };
    let result = student.update(
        &mut Gradient::new(&trainer.engine, &student.network),
        &losses(&trainer)[0].0,
        lesson,
    );
    assert!(matches!(result, Err(TrainError::Diverged)));
    assert_eq!(student, trainer.state.actor);
}

use zugzwang_env::{Mask, Seed, observation::Bits};
use zugzwang_net::{Isa, Network, Rounded};

use super::{Engine, Gradient};
use crate::{
    config::{Config, Device},
    loss::{ActorLoss, Loss},
    normaliser::Normalisers,
    sample::{Group, Sample},
    stop::Stop,
    trainer::Trainer,
    update::Descent,
};

const CANDLE: Engine = Engine::Candle(candle_core::Device::Cpu);

/// A trainer with every head, a few updates in, so that its last samples are off-policy.
fn trainer(actor: &str) -> Trainer {
    trainer_speaking(actor, 1)
}

fn trainer_speaking(actor: &str, vocabulary: u32) -> Trainer {
    trainer_with(actor, &[&format!("game.vocabulary={vocabulary}")])
}

fn trainer_with(actor: &str, more: &[&str]) -> Trainer {
    let settings = [
        "game.talk=true",
        "ppo.rollout=700",
        "ppo.minibatch=128",
        "ppo.learning_rate=0.003",
        "ppo.entropy=0.04",
        // So that the policy is still far from what they ask, and their gradient is large.
        "ppo.conventions=0",
        r#"lineup=[{players = ["self@temperament", "self@temperament", "self@help:0", "self@duck"]}]"#,
        &format!("network.actor={actor}"),
    ];
    let settings: Vec<String> = settings.iter().chain(more).map(|&it| it.into()).collect();
    let config = Config::load(Some("base".as_ref()), &settings).unwrap();
    let mut trainer = Trainer::start(config, Stop::default()).unwrap();
    for _ in 0..6 {
        trainer.iterate(|_, _, _| Ok(())).unwrap();
    }
    trainer
}

fn actor_loss(trainer: &Trainer) -> Loss {
    Loss::Actor(ActorLoss {
        heads: trainer.state.heads,
        clip: 0.1,
        prior_weight: [0.1, 0.2, 0.3],
        conventions: 0.4,
        teacher: 7.0,
        odds_weight: 0.5,
        active_units: 0.05,
        normalisers: Normalisers([(0.001, 20.0); Group::COUNT]),
    })
}

/// Each loss, with the network that it trains.
fn losses(trainer: &Trainer) -> [(Loss, &Network); 3] {
    let actor = &trainer.state.actor.network;
    let critic = &trainer.state.critic.network;
    [
        (actor_loss(trainer), actor),
        (Loss::Critic { active_units: 0.05 }, critic),
        (Loss::OddsHead, actor),
    ]
}

fn tuned_engines() -> impl Iterator<Item = Engine> {
    Isa::available().into_iter().map(Engine::Tuned)
}

fn outputs(engine: &Engine, network: &Network, inputs: &[Bits]) -> Vec<f32> {
    let mut all = Vec::new();
    let stop = Stop::default();
    let loaded = engine.load(network, &stop).unwrap();
    let keep = |_, row: &[f32]| all.extend_from_slice(row);
    loaded.forward(inputs, |_| usize::MAX, keep).unwrap();
    all
}

fn gradient(engine: &Engine, network: &Network, loss: &Loss, batch: &[&Sample]) -> Vec<f32> {
    let mut gradient = Gradient::new(network);
    engine
        .differentiate(network, loss, batch, &mut gradient, &Stop::default())
        .unwrap();
    gradient.sum.to_vec()
}

/// The error allowed, as a share of the largest value, where both sides do the same sums in floats.
const EXACT: f32 = 1e-5;
/// The same for the first layer's gradient, whose terms the tuned path rounds.
const ROUNDED_GRADIENT: f32 = 1e-3;
/// The same for the outputs, where only the tuned path has the first layer's weights rounded.
const ROUNDED_WEIGHTS: f32 = 1e-3;

/// `network` with the first layer's weights that the tuned path works with.
fn as_rounded(network: &Network) -> Network {
    let mut rounded = Rounded::default();
    network.round_first_layer(Isa::best(), &mut rounded);
    let first = network.layers()[0];
    let mut copy = network.clone();
    for row in copy.parameters[first.weights()].chunks_mut(first.stride) {
        for (weight, step) in row.iter_mut().zip(rounded.steps()) {
            *weight = (*weight * step.recip()).round_ties_even() * step;
        }
    }
    copy
}

#[track_caller]
fn assert_close(ours: &[f32], reference: &[f32]) {
    assert_within(EXACT, ours, reference);
}

#[track_caller]
fn assert_within(share: f32, ours: &[f32], reference: &[f32]) {
    assert_eq!(ours.len(), reference.len());
    let mut size: f32 = 0.0;
    let mut error: f32 = 0.0;
    for (ours, reference) in ours.iter().zip(reference) {
        size = size.max(reference.abs());
        error = error.max((ours - reference).abs());
    }
    assert!(
        size > 0.0 && error <= share * size,
        "off by {error} in {size}"
    );
}

#[track_caller]
fn assert_same_gradient(network: &Network, loss: &Loss, ours: &[f32], reference: &[f32]) {
    for index in loss.trained_layers(network) {
        let layer = network.layers()[index];
        let share = if index == 0 { ROUNDED_GRADIENT } else { EXACT };
        for part in [layer.weights(), layer.bias()] {
            assert_within(share, &ours[part.clone()], &reference[part]);
        }
    }
}

#[test]
fn lessons_have_candles_gradient_which_stays_finite_with_huge_logits() {
    let allies = r#"lineup=[{players = ["self", "self@help:0", "self@help:0", "self@help:0"], talk = true, speaker = "open"}]"#;
    let trainer = trainer_with("[40, 24]", &[allies, "teacher={}", "ppo.rollout=6000"]);
    let lessons: Vec<&Sample> = trainer.rollout.lessons().collect();
    let mixed: Vec<&Sample> = trainer.rollout.samples().chain(lessons.clone()).collect();
    assert!(lessons.len() > 10);

    let (network, loss) = (&trainer.state.actor.network, actor_loss(&trainer));
    let mut huge = network.clone();
    for weight in &mut huge.parameters[network.last().weights()] {
        *weight *= 1e5;
    }
    for batch in [lessons, mixed] {
        let reference = gradient(&CANDLE, &as_rounded(network), &loss, &batch);
        for engine in tuned_engines() {
            let ours = gradient(&engine, network, &loss, &batch);
            assert_same_gradient(network, &loss, &ours, &reference);
        }
        for engine in tuned_engines().chain([CANDLE]) {
            let gradient = gradient(&engine, &huge, &loss, &batch);
            assert!(gradient.iter().all(|value| value.is_finite()));
        }
    }
}

#[test]
fn every_tuned_path_gives_candles_outputs_and_gradients() {
    for (actor, vocabulary) in [
        ("[128, 128]", 1),
        ("[70]", 1),
        ("[200, 9, 33]", 1),
        ("[40]", 2),
    ] {
        let trainer = trainer_speaking(actor, vocabulary);
        let batch: Vec<&Sample> = trainer.rollout.samples().collect();
        for group in 0..Group::COUNT {
            assert!(batch.iter().any(|sample| sample.group() as usize == group));
        }
        for (loss, network) in losses(&trainer) {
            let inputs: Vec<Bits> = batch.iter().map(|sample| *loss.input(sample)).collect();
            let unrounded_outputs = outputs(&CANDLE, network, &inputs);
            let candle_outputs = outputs(&CANDLE, &as_rounded(network), &inputs);
            let candle_gradient = gradient(&CANDLE, &as_rounded(network), &loss, &batch);

            for engine in tuned_engines() {
                let ours = outputs(&engine, network, &inputs);
                assert_close(&ours, &candle_outputs);
                assert_within(ROUNDED_WEIGHTS, &ours, &unrounded_outputs);

                let ours = gradient(&engine, network, &loss, &batch);
                assert_same_gradient(network, &loss, &ours, &candle_gradient);
                if matches!(loss, Loss::OddsHead) {
                    let hidden = &ours[..network.last().weights().start];
                    assert!(hidden.iter().all(|&value| value == 0.0));
                }
            }
        }
    }
}

#[test]
fn gradients_stay_finite_with_one_legal_card_huge_logits_and_the_duck_winning_all() {
    let trainer = trainer("[32]");
    let mut samples: Vec<Sample> = trainer.rollout.samples().copied().collect();
    for (index, sample) in samples.iter_mut().enumerate() {
        sample.target.odds = [0.0, 0.0, 0.0, 0.0, 1.0];
        sample.advantage = 0.0;
        if index % 2 == 0 {
            let taken = usize::from(sample.action);
            sample.manners.allowed = Mask::all(taken..taken + 1);
        }
    }
    let batch: Vec<&Sample> = samples.iter().collect();
    for (loss, network) in losses(&trainer) {
        let mut huge = network.clone();
        for weight in &mut huge.parameters[network.last().weights()] {
            *weight *= 1e5;
        }
        for engine in tuned_engines().chain([CANDLE]) {
            for network in [network, &huge] {
                let gradient = gradient(&engine, network, &loss, &batch);
                assert!(gradient.iter().all(|value| value.is_finite()));
            }
        }
    }
}

#[test]
fn an_update_that_is_not_finite_stops_before_it_touches_the_weights() {
    let trainer = trainer("[32]");
    let mut bad = *trainer.rollout.samples().next().unwrap();
    bad.advantage = f32::NAN;
    let descent = Descent {
        samples: &[&bad],
        epochs: 1,
        minibatch: 128,
        learning_rate: 1e-3,
        context: &trainer.context,
        seed: Seed::new(0),
    };
    let mut actor = trainer.state.actor.clone();
    let mut gradient = Gradient::new(&actor.network);
    let result = descent.run(&mut actor, &actor_loss(&trainer), &mut gradient);
    assert!(result.is_err_and(|error| error.to_string().contains("not finite")));
    assert_eq!(actor, trainer.state.actor);
}

#[test]
fn a_batch_that_candle_takes_in_pieces_gives_the_same_outputs_and_gradient() {
    let trainer = trainer("[32]");
    let samples: Vec<&Sample> = trainer.rollout.samples().collect();
    let inputs: Vec<Bits> = samples.iter().map(|sample| sample.observation).collect();
    let network = &trainer.state.actor.network;
    let loss = actor_loss(&trainer);
    let mut mlp = super::candle::Mlp::new(network, &candle_core::Device::Cpu).unwrap();
    mlp.rows_per_pass = 100;
    assert!(samples.len() > 2 * mlp.rows_per_pass);

    let mut sum = vec![0.0; network.parameters.len()];
    for piece in samples.chunks(mlp.rows_per_pass) {
        super::candle::add_gradient(&mlp, network, &loss, piece, &mut sum).unwrap();
    }
    assert_close(&sum, &gradient(&CANDLE, network, &loss, &samples));

    let mut rows = vec![Vec::new(); inputs.len()];
    let loaded = super::Loaded::Candle(mlp, &trainer.context.stop);
    let keep = |row: usize, outputs: &[f32]| rows[row] = outputs.to_vec();
    loaded.forward(&inputs, |_| usize::MAX, keep).unwrap();
    assert_close(&rows.concat(), &outputs(&CANDLE, network, &inputs));
}

#[test]
fn a_device_whose_library_panics_is_refused_in_words() {
    let error = Engine::open(Device::Metal, || panic!("there is no device 0")).unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("device metal: cannot open it")
    );
}

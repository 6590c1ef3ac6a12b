use zugzwang_env::Seed;

use super::*;

#[test]
fn chances_and_their_logs_are_those_of_double_precision() {
    for seed in (0..2000).map(Seed::new) {
        let size = 10f64.powf(3.0 * seed.named("size").unit() - 1.0);
        let logit = |place| (size * (seed.child(place).unit() - 0.5)) as f32;
        let logits: Vec<f32> = (0..1 + seed.below(24) as u64).map(logit).collect();
        let sum: f64 = logits.iter().map(|&logit| f64::from(logit).exp()).sum();

        let softmax = Softmax::<24>::of(&logits, |_| {});
        for (place, &logit) in logits.iter().enumerate() {
            let log = f64::from(logit) - sum.ln();
            let error = (f64::from(softmax.chances[place]) - log.exp()).abs();
            assert!(
                error <= 1e-6 * (1.0 - log) * log.exp() + 1e-30,
                "{logits:?}"
            );
            assert!((f64::from(softmax.logs()[place]) - log).abs() < 1e-6 * (1.0 - log));
        }
        assert!(softmax.chances[logits.len()..].iter().all(|&it| it == 0.0));
        assert!(softmax.mean(softmax.logs()).is_finite());
    }
}

#[test]
fn a_logit_that_is_not_finite_is_not_hidden() {
    for (place, bad) in (0..5).flat_map(|place| [(place, f32::NAN), (place, f32::INFINITY)]) {
        let softmax = Softmax::<8>::of(&[0.5; 5], |logits| logits[place] = bad);
        assert!(softmax.chances[place].is_nan());
    }
}

#[test]
fn a_draw_never_falls_on_what_has_no_chance() {
    let chances = [0.0, 0.25, 0.0, 0.749, 0.0];
    for (unit, place) in [(0.0, 1), (0.249, 1), (0.25, 3), (0.9995, 3), (1.0, 3)] {
        assert_eq!(draw(&chances, unit).0, place);
    }
    assert_eq!(draw(&chances, 0.5).1, 0.25);
}

//! Each kernel against its plain twin, on every instruction set that this processor has.

use zugzwang_env::Seed;

use super::*;

fn numbers(seed: Seed, len: usize) -> Vec<f32> {
    (0..len)
        .map(|index| seed.child(index as u64).unit() as f32 - 0.5)
        .collect()
}

fn plain_product(left: Sparse, right: &[f32], width: usize, start: Start, output: &mut [f32]) {
    for (row, output) in output.chunks_mut(width).enumerate() {
        for (column, sum) in output.iter_mut().enumerate() {
            *sum = match start {
                Start::Zero => 0.0,
                Start::Bias(bias) => bias[column],
                Start::Output => *sum,
            };
            for inner in 0..right.len() / width {
                if left.masks[row * left.words + inner / 64] >> (inner % 64) & 1 == 1 {
                    let value = left.values.map_or(1.0, |(values, steps)| {
                        values[row * steps[0] + inner * steps[1]]
                    });
                    *sum += value * right[inner * width + column];
                }
            }
        }
    }
}

#[test]
fn products_equal_the_plain_one_for_every_shape() {
    for case in 0..300 {
        let seed = Seed::new(case);
        let rows = 1 + seed.child(0).below(9);
        let depth = 1 + seed.child(1).below(200);
        let width = 16 * (1 + seed.child(2).below(18));
        let words = depth.div_ceil(64) + seed.child(3).below(2);
        let word = |index| {
            if index % 5 == 4 {
                0
            } else {
                seed.named("mask").child(index).below(usize::MAX) as u64
            }
        };
        let masks: Vec<u64> = (0..(rows * words) as u64).map(word).collect();
        let values = numbers(seed.child(4), rows * depth);
        let right = numbers(seed.child(5), depth * width);
        let bias = numbers(seed.child(6), width);
        let before = numbers(seed.child(7), rows * width);
        for values in [
            None,
            Some((&values[..], [depth, 1])),
            Some((&values[..], [1, rows])),
        ] {
            for start in [Start::Zero, Start::Bias(&bias), Start::Output] {
                let left = Sparse {
                    masks: &masks,
                    words,
                    values,
                };
                let mut expected = before.clone();
                plain_product(left, &right, width, start, &mut expected);
                for isa in Isa::available() {
                    let mut output = before.clone();
                    isa.product(left, &right, width, start, &mut output);
                    let close = output
                        .iter()
                        .zip(&expected)
                        .all(|(a, b)| (a - b).abs() < 1e-5);
                    assert!(close, "case {case} on {}", isa.name());
                }
            }
        }
    }
}

#[test]
fn a_partial_product_writes_only_its_columns() {
    let width = 112;
    let right = numbers(Seed::new(0), 3 * width);
    let left = Sparse {
        masks: &[0b101, 0b110],
        words: 1,
        values: None,
    };
    for isa in Isa::available() {
        let mut whole = vec![0.0; 2 * width];
        isa.product(left, &right, width, Start::Zero, &mut whole);
        for columns in (0..=width).step_by(LINE) {
            let mut part = vec![9.0; 2 * width];
            isa.partial_product(left, &right, width, columns, Start::Zero, &mut part);
            for (index, &value) in part.iter().enumerate() {
                let expected = if index % width < columns {
                    whole[index]
                } else {
                    9.0
                };
                assert_eq!(value, expected);
            }
        }
    }
}

#[test]
fn masks_mark_what_is_not_zero() {
    for (isa, width, rectify) in Isa::available()
        .into_iter()
        .flat_map(|isa| [(isa, 16, true), (isa, 144, true), (isa, 80, false)])
    {
        let mut before = numbers(Seed::new(1), 3 * width);
        before[3] = 0.0;
        before[5] = f32::NAN;
        let mut values = before.clone();
        let words = width.div_ceil(64);
        let mut masks = vec![u64::MAX; 3 * words];
        isa.mask(&mut values, width, rectify, &mut masks);
        for (index, &value) in before.iter().enumerate() {
            let expected = if rectify && value < 0.0 { 0.0 } else { value };
            let row = index / width;
            let column = index % width;
            assert_eq!(values[index].to_bits(), expected.to_bits());
            assert_eq!(
                masks[row * words + column / 64] >> (column % 64) & 1 == 1,
                expected != 0.0
            );
        }
    }
}

#[test]
#[cfg(target_arch = "aarch64")]
fn arm_gets_neon() {
    assert_eq!(Isa::best().name(), "neon");
}

#[test]
fn transposing_swaps_rows_and_columns() {
    let before: [u64; 64] =
        std::array::from_fn(|row| Seed::new(row as u64).below(usize::MAX) as u64);
    let mut after = before;
    transpose_bits(&mut after);
    for index in 0..64 * 64 {
        let row = index / 64;
        let column = index % 64;
        assert_eq!(before[row] >> column & 1, after[column] >> row & 1);
    }
}

#[test]
#[should_panic(expected = "values.len()")]
fn a_product_never_reads_past_its_values() {
    let left = Sparse {
        masks: &[3],
        words: 1,
        values: Some((&[1.0], [2, 1])),
    };
    Isa::best().product(left, &[0.0; 32], 16, Start::Zero, &mut [0.0; 16]);
}

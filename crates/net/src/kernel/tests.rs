//! Each kernel against its plain twin, on every instruction set that this processor has.

use zugzwang_env::Seed;

use super::*;

fn numbers(seed: Seed, len: usize) -> Vec<f32> {
    (0..len)
        .map(|index| seed.child(index as u64).unit() as f32 - 0.5)
        .collect()
}

fn plain_product(
    left: Sparse,
    right: &[f32],
    width: usize,
    bias: Option<&[f32]>,
    output: &mut [f32],
) {
    let depth = right.len() / width;
    for (row, output) in output.chunks_mut(width).enumerate() {
        for (column, sum) in output.iter_mut().enumerate() {
            *sum = bias.map_or(*sum, |bias| bias[column]);
            for inner in 0..depth {
                if left.masks[row * depth.div_ceil(64) + inner / 64] >> (inner % 64) & 1 == 1 {
                    let value = left
                        .values
                        .map_or(1.0, |(values, stride)| values[row * stride + inner]);
                    *sum += value * right[inner * width + column];
                }
            }
        }
    }
}

/// For each of so many `rows`, the columns that are wanted: all of them in every other case.
fn wanted(seed: Seed, rows: usize, width: usize) -> Vec<usize> {
    let some = |row| 1 + seed.named("wanted").child(row as u64).below(width);
    let is_ragged = seed.named("ragged").below(2) == 0;
    (0..rows)
        .map(|row| if is_ragged { some(row) } else { width })
        .collect()
}

#[test]
fn products_equal_the_plain_one_for_every_shape() {
    for case in 0..300 {
        let seed = Seed::new(case);
        let rows = 1 + seed.child(0).below(if case % 10 == 0 { 64 } else { 9 });
        let depth = 1 + seed.child(1).below(200);
        let width = 16 * (1 + seed.child(2).below(18));
        let stride = depth + seed.child(3).below(20);
        let mut masks = words(seed.named("mask"), rows * depth.div_ceil(64));
        masks
            .iter_mut()
            .skip(4)
            .step_by(5)
            .for_each(|word| *word = 0);
        let values = numbers(seed.child(4), rows * stride);
        let right = numbers(seed.child(5), depth * width);
        let bias = numbers(seed.child(6), width);
        let before = numbers(seed.child(7), rows * width);
        let columns = wanted(seed, rows, width);
        for values in [None, Some((&values[..], stride))] {
            for bias in [None, Some(&bias[..])] {
                let left = Sparse {
                    masks: &masks,
                    values,
                };
                let mut expected = before.clone();
                plain_product(left, &right, width, bias, &mut expected);
                for isa in Isa::available() {
                    let mut output = before.clone();
                    isa.product(left, &right, width, &columns, bias, &mut output);
                    let close = (0..rows * width)
                        .filter(|index| index % width < columns[index / width])
                        .all(|index| (output[index] - expected[index]).abs() < 1e-5);
                    assert!(close, "case {case} on {}", isa.name());
                }
            }
        }
    }
}

#[test]
fn a_row_is_spared_the_bands_that_only_others_want() {
    let cut = |columns: &[usize]| bands(columns, 192).collect::<Vec<_>>();
    assert_eq!(cut(&[]), []);
    assert_eq!(cut(&[192, 192]), [(0..192, 0b11)]);
    assert_eq!(cut(&[18, 5]), [(0..32, 0b11)]);
    let ragged = [(0..64, 0b111), (64..128, 0b110), (128..192, 0b010)];
    assert_eq!(cut(&[18, 183, 75]), ragged);
}

fn words(seed: Seed, len: usize) -> Vec<u64> {
    let word = |index| seed.child(index as u64).below(usize::MAX) as u64;
    (0..len).map(word).collect()
}

#[test]
fn a_rounded_product_is_off_by_at_most_half_a_step_for_each_row_added() {
    for case in 0..200 {
        let seed = Seed::new(case);
        let depth = 1 + seed.child(0).below(Rounded::MAX_ROWS);
        let width = 16 * (1 + seed.child(1).below(36));
        let mut right = numbers(seed.child(2), depth * width);
        // The sums that come nearest to overflowing: all rows, in a column of one sign.
        for row in right.chunks_mut(width) {
            row[0] = 1e4 * row[0].abs();
            row[width - 1] = -0.3;
            row[1] = 0.0;
        }
        let mut masks = words(seed.child(3), 3 * depth.div_ceil(64));
        masks[..depth.div_ceil(64)].fill(u64::MAX);
        let left = Sparse {
            masks: &masks,
            values: None,
        };
        let bias = numbers(seed.child(4), width);
        let before = numbers(seed.child(5), 3 * width);

        for bias in [None, Some(&bias[..])] {
            let mut exact = before.clone();
            plain_product(left, &right, width, bias, &mut exact);
            for isa in Isa::available() {
                let mut rounded = Rounded::default();
                rounded.set(isa, &right, width);
                let mut output = before.clone();
                isa.rounded_product(&masks, &rounded, bias, &mut output);
                for (index, (ours, exact)) in output.iter().zip(&exact).enumerate() {
                    let step = rounded.steps()[index % width];
                    let allowed = depth as f32 * step / 2.0 + 1e-5 * (1.0 + exact.abs());
                    assert!(
                        (ours - exact).abs() <= allowed,
                        "case {case} on {}",
                        isa.name()
                    );
                }
                // No entry is above 0.5, so this holds the steps themselves to 16 bits' worth.
                assert!(rounded.steps()[2] <= depth as f32 * 0.5 / 32_000.0);
            }
        }
    }
}

#[test]
fn a_rounded_product_is_exact_where_every_entry_is_whole_steps() {
    let (depth, width) = (70, 208);
    // The last row brings each column's sum to 32,000, which makes its step 1.
    let whole = |index| Seed::new(index as u64).below(400) as f32;
    let mut right: Vec<f32> = (0..depth * width).map(whole).collect();
    for column in 0..width {
        let above: f32 = (0..depth - 1).map(|row| right[row * width + column]).sum();
        right[(depth - 1) * width + column] = 32_000.0 - above;
    }
    for entry in right.iter_mut().step_by(2) {
        *entry = -*entry;
    }
    let masks = words(Seed::new(0), 5 * 2);
    let left = Sparse {
        masks: &masks,
        values: None,
    };
    let mut exact = vec![0.0; 5 * width];
    plain_product(left, &right, width, None, &mut exact);
    for isa in Isa::available() {
        let mut rounded = Rounded::default();
        rounded.set(isa, &right, width);
        let mut output = vec![0.0; 5 * width];
        isa.rounded_product(&masks, &rounded, None, &mut output);
        assert_eq!(output, exact, "{}", isa.name());
    }
}

#[test]
fn rounding_does_not_hide_an_entry_that_is_not_finite() {
    for (isa, bad) in Isa::available()
        .into_iter()
        .flat_map(|isa| [(isa, f32::NAN), (isa, f32::INFINITY)])
    {
        let mut right = numbers(Seed::new(0), 2 * 32);
        right[20] = bad;
        let mut rounded = Rounded::default();
        rounded.set(isa, &right, 32);
        let mut output = [0.0; 32];
        isa.rounded_product(&[0b01], &rounded, None, &mut output);
        for (column, sum) in output.into_iter().enumerate() {
            assert_eq!(sum.is_finite(), column != 20);
        }
    }
}

#[test]
fn the_backward_kernel_equals_the_plain_one_for_every_shape() {
    for case in 0..200 {
        let seed = Seed::new(case);
        let rows = 1 + seed.child(0).below(if case % 10 == 0 { 64 } else { 9 });
        let depth = 1 + seed.child(1).below(200);
        let input_width = depth.next_multiple_of(LINE);
        let width = 16 * (1 + seed.child(2).below(18));
        let masks = words(seed.child(3), rows * depth.div_ceil(64));
        let weights = numbers(seed.child(4), depth * width);
        let inputs = numbers(seed.child(5), rows * input_width);
        let columns = wanted(seed, rows, width);
        let mut output_gradients = numbers(seed.child(6), rows * width);
        for (row, &wanted) in output_gradients.chunks_mut(width).zip(&columns) {
            row[wanted..].fill(0.0);
        }
        let penalties = numbers(seed.child(7), rows);
        let before = numbers(seed.child(8), depth * width);

        let mut by_inputs = vec![0.0; rows * input_width];
        let mut by_weights = before.clone();
        for (row, input) in (0..rows * depth).map(|index| (index / depth, index % depth)) {
            if masks[row * depth.div_ceil(64) + input / 64] >> (input % 64) & 1 == 1 {
                by_inputs[row * input_width + input] = penalties[row];
                for output in 0..width {
                    let gradient = output_gradients[row * width + output];
                    by_inputs[row * input_width + input] +=
                        gradient * weights[input * width + output];
                    by_weights[input * width + output] +=
                        gradient * inputs[row * input_width + input];
                }
            }
        }

        for isa in Isa::available() {
            let mut input_gradients = vec![9.0; rows * input_width];
            let mut weight_gradients = before.clone();
            isa.backward(Backward {
                columns: &columns,
                weights: &weights,
                width,
                inputs: &inputs,
                input_width,
                masks: &masks,
                output_gradients: &output_gradients,
                penalties: &penalties,
                input_gradients: &mut input_gradients,
                weight_gradients: &mut weight_gradients,
            });
            let ours = input_gradients.iter().chain(&weight_gradients);
            let mut pairs = ours.zip(by_inputs.iter().chain(&by_weights));
            let close = pairs.all(|(ours, plain)| (ours - plain).abs() < 1e-5);
            assert!(close, "case {case} on {}", isa.name());
        }
    }
}

#[test]
fn masks_mark_what_is_not_zero() {
    for (isa, width) in Isa::available()
        .into_iter()
        .flat_map(|isa| [(isa, 16), (isa, 144), (isa, 80)])
    {
        let mut before = numbers(Seed::new(1), 3 * width);
        before[3] = 0.0;
        before[5] = f32::NAN;
        let mut values = before.clone();
        let words = width.div_ceil(64);
        let mut masks = vec![u64::MAX; 3 * words];
        isa.rectify(&mut values, width, &mut masks);
        for (index, &value) in before.iter().enumerate() {
            let expected = if value < 0.0 { 0.0 } else { value };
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
        values: Some((&[1.0], 2)),
    };
    Isa::best().product(left, &[0.0; 32], 16, &[16], None, &mut [0.0; 16]);
}

//! Between views and NumPy's arrays of observations and masks.

use ndarray::Array2;
use numpy::PyReadonlyArray2;
use zugzwang_env::{Mask, View, Widths, observation::Bits};
use zugzwang_files::{InputError, refuse};

/// The observation and the mask of each of `views`, cut to these `widths`.
pub(crate) fn of_views(views: &[View], widths: Widths) -> (Array2<f32>, Array2<bool>) {
    let mut observations = Array2::zeros((views.len(), widths.inputs));
    let mut masks = Array2::from_elem((views.len(), widths.actions), false);
    for (row, view) in views.iter().enumerate() {
        let observation = observations.row_mut(row).into_slice();
        let bits = view.observation_for(widths);
        bits.unpack(observation.expect("rows are contiguous"));
        for index in view.legal().mask().among(Mask::all(0..widths.actions)) {
            masks[(row, index)] = true;
        }
    }
    (observations, masks)
}

/// Observations and their masks, a row for each.
pub(crate) type Rows<'py> = (PyReadonlyArray2<'py, bool>, PyReadonlyArray2<'py, bool>);

/// The views that show these rows.
pub(crate) fn to_views((observations, masks): &Rows<'_>) -> Result<Vec<View>, InputError> {
    let (observations, masks) = (observations.as_array(), masks.as_array());
    let (inputs, actions) = (observations.ncols(), masks.ncols());
    let fits = |widths: &Widths| (widths.inputs, widths.actions) == (inputs, actions);
    let Some(widths) = Widths::ALL.into_iter().find(fits) else {
        refuse!(
            "the observation has {inputs} inputs and the mask {actions} actions; pass the environment's own"
        );
    };
    let (given, wanted) = (masks.nrows(), observations.nrows());
    if given != wanted {
        refuse!("there are {given} masks for {wanted} observations; give one for each");
    }

    let mut views = Vec::with_capacity(wanted);
    for (observation, mask) in observations.rows().into_iter().zip(masks.rows()) {
        let mut legal = Mask::default();
        for index in (0..actions).filter(|&index| mask[index]) {
            legal.insert(index);
        }
        let bits = Bits::from_ones(observation.iter().copied());
        views.push(View::from_observation(widths, &bits, legal)?);
    }
    Ok(views)
}

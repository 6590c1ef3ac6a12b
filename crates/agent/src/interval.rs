//! The 95% intervals that matches and search share.

/// Standard errors in half of a 95% interval.
pub const Z: f64 = 1.959_964;

/// Wilson's interval for a `rate` seen in so many independent `cases`. It holds near 0 and 1 too.
pub fn wilson_interval(rate: f64, cases: f64) -> [f64; 2] {
    let shift = Z * Z / cases;
    let centre = (rate + shift / 2.0) / (1.0 + shift);
    let reach = (shift * rate * (1.0 - rate) + shift * shift / 4.0).sqrt() / (1.0 + shift);
    // Rounding must not push an end past the rate itself.
    let low = (centre - reach).clamp(0.0, 1.0).min(rate);
    let high = (centre + reach).clamp(0.0, 1.0).max(rate);
    [low, high]
}

//! Sums up a series of timings.

/// The value that `share` of the samples do not exceed, by nearest rank.
pub fn percentile(samples: &[f64], share: f64) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = (share * sorted.len() as f64).ceil() as usize;
    sorted[rank.clamp(1, sorted.len()) - 1]
}

/// The frame rate over the slowest hundredth of the frames.
pub fn one_percent_low(frames_ms: &[f64]) -> f64 {
    let mut sorted = frames_ms.to_vec();
    sorted.sort_by(|first, second| second.total_cmp(first));
    let slowest = &sorted[..sorted.len().div_ceil(100)];
    1e3 * slowest.len() as f64 / slowest.iter().sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn statistics_of_a_known_series() {
        let frames: Vec<f64> = (1..=200).rev().map(f64::from).collect();
        assert_eq!(
            [0.5, 0.95, 0.99, 1.0].map(|share| percentile(&frames, share)),
            [100.0, 190.0, 198.0, 200.0]
        );
        assert_eq!(one_percent_low(&frames), 1e3 / 199.5);
        assert_eq!(percentile(&[7.0], 0.5), 7.0);
    }
}

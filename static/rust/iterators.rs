pub fn count_above(samples: &[i32], limit: i32) -> usize {
    samples.iter().filter(|&&sample| sample > limit).count()
}

pub fn threshold(out: &mut [i32], x: &[i32], limit: i32) {
    for i in 0..out.len().min(x.len()) {
        if x[i] > limit {
            out[i] = x[i] * 2;
        }
    }
}

pub fn saxpy(y: &mut [f32], x: &[f32], a: f32) {
    for i in 0..y.len() {
        y[i] += a * x[i];
    }
}

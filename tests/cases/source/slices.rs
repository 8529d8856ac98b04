// Expressions whose words are in slices.txt. After a change, run tests/cases/source/compile.sh.
#[no_mangle]
pub fn saxpy(y: &mut [f32], x: &[f32], a: f32) {
    for i in 0..y.len() {
        let /* é */ scaled: f32 = a * x[i];
        y[i] += scaled - 0.5;
    }
}

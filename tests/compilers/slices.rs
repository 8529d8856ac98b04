//! Loops over slices. Each function takes pointers and a count, so that the checker can call it.

#![no_std]

use core::slice::{from_raw_parts, from_raw_parts_mut};

#[unsafe(no_mangle)]
pub unsafe extern "C" fn blend(y: *mut f32, x: *const f32, n: usize) {
    let y = unsafe { from_raw_parts_mut(y, n) };
    let x = unsafe { from_raw_parts(x, n) };
    for (y, x) in y.iter_mut().zip(x) {
        *y = *y * 0.1 + x / 3.0;
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn brighten(pixels: *mut u8, n: usize) {
    for pixel in unsafe { from_raw_parts_mut(pixels, n) } {
        *pixel = pixel.saturating_add(40);
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn sum_of_positive(x: *const i32, n: usize) -> i32 {
    let x = unsafe { from_raw_parts(x, n) };
    x.iter().filter(|value| **value > 0).fold(0, |sum, value| sum.wrapping_add(*value))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn quantize(y: *mut i16, x: *const f32, n: usize) {
    let y = unsafe { from_raw_parts_mut(y, n) };
    let x = unsafe { from_raw_parts(x, n) };
    for i in 0..n {
        if x[i] > 0.25 {
            y[i] = (x[i] * 100.0) as i16;
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn largest(x: *const u32, n: usize) -> u32 {
    let x = unsafe { from_raw_parts(x, n) };
    x.iter().fold(0, |largest, value| largest.max(*value))
}

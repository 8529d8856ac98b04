mod inputs;

pub use inputs::{DataPreset, Inputs, Overlap};

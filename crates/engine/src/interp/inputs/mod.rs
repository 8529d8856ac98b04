mod request;

pub use request::{DataPreset, Inputs, Overlap};

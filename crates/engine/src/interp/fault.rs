//! The ways in which a run ends early.

use super::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The code has undefined behaviour.
    Undefined,
    /// It takes more steps or more memory than the interpreter allows.
    OutOfFuel,
    /// The interpreter does not know what it means.
    Unsupported,
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub halt: Halt,
    /// What the instruction does, without a subject: "divides by zero".
    pub message: String,
}

/// A fault, and where it happened.
#[derive(Clone, Debug)]
pub struct Stop {
    pub halt: Halt,
    pub message: String,
    pub site: Site,
}

pub type Eval<T> = Result<T, Fault>;

pub fn undefined<T>(message: impl Into<String>) -> Eval<T> {
    Err(Fault {
        halt: Halt::Undefined,
        message: message.into(),
    })
}

pub fn out_of_fuel<T>(message: impl Into<String>) -> Eval<T> {
    Err(Fault {
        halt: Halt::OutOfFuel,
        message: message.into(),
    })
}

pub fn unsupported<T>(what: impl std::fmt::Display) -> Eval<T> {
    Err(Fault {
        halt: Halt::Unsupported,
        message: format!("uses {what}, which the interpreter does not support"),
    })
}

/// The content of a value that must not be poison. `what` says what is done with it: "branches on".
pub fn defined<T>(value: Option<T>, what: &str) -> Eval<T> {
    value.map_or_else(|| undefined(format!("{what} poison")), Ok)
}

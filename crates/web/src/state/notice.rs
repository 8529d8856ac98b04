/// A message about the page itself. Those about the user's loop are the engine's diagnostics.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Stays until it is dismissed.
    Problem(String),
    /// Goes by itself.
    Done(String),
    /// A newer release has been fetched.
    Update,
}

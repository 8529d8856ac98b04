use crate::ir::InstId;

/// One reason why a loop is not vectorized; or, among the remarks, why it is not vectorized quite as was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocker {
    /// What stands in the way, as a sentence in plain words.
    pub message: String,
    /// What the user could change, as a sentence.
    pub remedy: Option<String>,
    /// The instructions that it is about, the most telling first.
    pub insts: Vec<InstId>,
    /// It stops nothing, because the user has vouched for the loop.
    pub is_assumption: bool,
}

impl Blocker {
    pub fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            remedy: None,
            insts: Vec::new(),
            is_assumption: false,
        }
    }

    pub fn at(mut self, inst: InstId) -> Self {
        self.insts.push(inst);
        self
    }

    pub fn remedy(mut self, remedy: impl Into<String>) -> Self {
        self.remedy = Some(remedy.into());
        self
    }
}

//! Switching between code and IR that the user has edited. The graph is always of what the editor shows, so the IR
//! that is not on show is shelved. Each switch starts another source, which leaves the edits in a draft.

use std::rc::Rc;

use super::{Code, Language};
use crate::state::{Change, State};

#[derive(Clone, PartialEq)]
pub enum Shelved {
    /// What clang made of the code.
    Compiled(Rc<str>),
    /// What the user made of that, or wrote without any code.
    Edited(Rc<str>),
}

impl State {
    /// Makes the user's text the IR.
    pub(in crate::state) fn edit_ir(&mut self, text: &str) {
        let page = &mut self.view.page;
        if !page.ir_is_edited {
            self.shelved = self
                .ir
                .clone()
                .filter(|_| !page.ir_is_stale)
                .map(Shelved::Compiled);
        }
        let is_undone = matches!(&self.shelved, Some(Shelved::Compiled(ir)) if **ir == *text);
        page.ir_is_edited = self.code.is_some() && !is_undone;
        page.shows_ir = self.code.is_some();
        self.set_ir(text);
        self.count_edit();
    }

    pub(super) fn show_ir(&mut self) {
        self.view.page.shows_ir = self.code.is_some();
        if let Some(Shelved::Edited(edited)) = self.shelved.clone() {
            self.begin_source();
            self.code.take_if(|code| code.text.is_empty());
            self.edit_ir(&edited);
        }
    }

    pub(super) fn show_code(&mut self) {
        self.view.page.shows_ir = false;
        if self.view.page.ir_is_edited {
            self.shelve_edits();
        }
    }

    /// Gives an empty editor in the place of IR that has no code.
    pub(super) fn start_code(&mut self, language: Language) {
        self.code = Some(Code::new(language, ""));
        self.shelved = None;
        self.shelve_edits();
    }

    fn shelve_edits(&mut self) {
        self.begin_source();
        self.view.page.ir_is_edited = false;
        match std::mem::replace(&mut self.shelved, self.ir.clone().map(Shelved::Edited)) {
            Some(Shelved::Compiled(ir)) => self.set_ir(&ir),
            _ => self.drop_ir(),
        }
        self.note(Change::Jump);
    }
}

//! Remedies for a loop that is declined. Each is tried before it is offered, and only while nothing else is to do.
//!
//! ```text
//! blockers -(engine)-> Remedy -(clang)-> IR -(engine)-> Effect -> Offer
//! ```

use std::collections::VecDeque;
use std::rc::Rc;

use vplan_engine::data::{self, Effect, Remedy};
use vplan_engine::{Request, Severity};

use super::code::{Code, Job, Language, flags};
use super::{Change, Query, Rival, SideName, State};

#[derive(Clone, Default)]
pub struct Remedies {
    search: Option<Search>,
    /// Clang is a large download, which a look at a link should not start.
    may_load_clang: bool,
    taken: Option<Taken>,
}

#[derive(Clone)]
struct Search {
    subject: Query,
    untried: VecDeque<Rc<Remedy>>,
    offers: Vec<Offer>,
}

/// A remedy that has been seen to work.
#[derive(Clone, Debug, PartialEq)]
pub struct Offer {
    pub remedy: Rc<Remedy>,
    pub effect: Effect,
}

#[derive(Clone)]
struct Taken {
    remedy: Rc<Remedy>,
    before: Code,
    /// The same, compiled.
    version: Rival,
    after: Code,
}

/// What the engine is asked.
#[derive(Clone, Debug, PartialEq)]
pub enum RemedyTask {
    Propose(Query),
    /// With the remedy's code and IR.
    Judge(Query, Rc<Remedy>, Rc<Request>),
}

#[derive(Clone, Debug)]
pub enum RemedyAction {
    Proposed(Query, Vec<Remedy>),
    Judged(Query, Rc<Remedy>, Option<Effect>),
    LoadClang,
    Take(Rc<Remedy>),
    Undo,
}

/// How far the search has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// This many could be tried, if clang were loaded.
    NeedsClang(usize),
    Trying,
    Done,
}

impl State {
    pub fn offers(&self) -> &[Offer] {
        self.search_for_remedies().map_or(&[], |it| &it.offers)
    }

    /// `None` unless the loop is declined, and its code is at hand.
    pub fn remedy_progress(&self) -> Option<Progress> {
        self.subject_of_remedies()?;
        Some(
            match self.search_for_remedies().map(|it| it.untried.len()) {
                Some(0) => Progress::Done,
                Some(count) if !self.may_try() => Progress::NeedsClang(count),
                _ => Progress::Trying,
            },
        )
    }

    /// The remedy that was the last change to the code.
    pub fn taken_remedy(&self) -> Option<&Remedy> {
        let taken = self.remedies.taken.as_ref()?;
        (self.code.as_ref() == Some(&taken.after)).then_some(&taken.remedy)
    }

    /// The loop as it was before that remedy.
    pub fn version_before_remedy(&self) -> Option<&Rival> {
        self.taken_remedy()
            .and(self.remedies.taken.as_ref())
            .map(|it| &it.version)
    }

    pub fn wanted_remedy_task(&self) -> Option<RemedyTask> {
        let subject = self.subject_of_remedies()?;
        let Some(search) = self.search_for_remedies() else {
            return Some(RemedyTask::Propose(subject));
        };
        let remedy = search.untried.front()?;
        let job = self.trial_job()?;
        let mut after = subject.request();
        // Code that does not compile has no loop, and is judged as such.
        after.source = self
            .clang
            .compilation(&job)?
            .output
            .clone()
            .unwrap_or_default();
        after.code = Some(data::Code::new(after.code?.language, &*job.text));
        Some(RemedyTask::Judge(subject, remedy.clone(), after.into()))
    }

    /// The run of clang that the next remedy needs, whether it has been made or not.
    pub(super) fn trial_job(&self) -> Option<Job> {
        let remedy = self.search_for_remedies()?.untried.front()?;
        let code = with_remedy(self.code.as_ref().filter(|_| self.may_try())?, remedy);
        Some(Job {
            is_trial: true,
            ..Job::of(&code)
        })
    }

    pub(super) fn apply_to_remedies(&mut self, action: RemedyAction) {
        match action {
            RemedyAction::Proposed(subject, remedies) => self.begin_search(subject, remedies),
            RemedyAction::Judged(subject, remedy, effect) => {
                let search = self.remedies.search.as_mut();
                if let Some(search) = search.filter(|it| it.subject == subject)
                    && search
                        .untried
                        .pop_front_if(|next| *next == remedy)
                        .is_some()
                {
                    search
                        .offers
                        .extend(effect.map(|effect| Offer { remedy, effect }));
                }
            }
            RemedyAction::LoadClang => {
                self.remedies.may_load_clang = true;
                self.clang.resume();
            }
            RemedyAction::Take(remedy) => {
                let is_offered = self.offers().iter().any(|offer| offer.remedy == remedy);
                if let Some(before) = self.code.clone().filter(|_| is_offered) {
                    let after = with_remedy(&before, &remedy);
                    let version = self.present_version();
                    self.change_code(after.clone());
                    self.remedies.taken = Some(Taken {
                        remedy,
                        before,
                        version,
                        after,
                    });
                }
            }
            RemedyAction::Undo => {
                let is_current = self.taken_remedy().is_some();
                if let Some(taken) = self.remedies.taken.take_if(|_| is_current) {
                    self.change_code(taken.before);
                }
            }
        }
    }

    fn begin_search(&mut self, subject: Query, mut remedies: Vec<Remedy>) {
        if self.subject_of_remedies().as_ref() != Some(&subject) {
            return;
        }
        let header = self.report().and_then(|report| report.header.as_ref());
        remedies.retain(|remedy| Some(&remedy.site.header) == header);
        self.remedies.search = Some(Search {
            subject,
            untried: remedies.into_iter().map(Rc::new).collect(),
            offers: Vec::new(),
        });
    }

    /// As an entry of the history of its own.
    fn change_code(&mut self, code: Code) {
        self.last_change = Change::Jump;
        self.edit_code(code);
        self.last_change = Change::Jump;
    }

    fn may_try(&self) -> bool {
        let wants_clang = self.remedies.may_load_clang || self.clang.has_run();
        wants_clang && !self.clang.is_paused && !self.clang.has_failed()
    }

    fn search_for_remedies(&self) -> Option<&Search> {
        let subject = self.subject_of_remedies()?;
        self.remedies
            .search
            .as_ref()
            .filter(|it| it.subject == subject)
    }

    /// The declined loop on show, if its IR is of the code as it is now.
    fn subject_of_remedies(&self) -> Option<Query> {
        let page = &self.view.page;
        let can_compile = self
            .shown_code()
            .is_some_and(|it| it.language != Language::Rust);
        let is_current = can_compile && !page.ir_is_stale && !page.ir_is_edited;
        let side = self.current_side(SideName::Main).filter(|_| is_current)?;
        let mut diagnostics = side.report.diagnostics.iter();
        let is_declined = diagnostics.any(|it| it.severity == Severity::Blocker);
        let function = side.report.function.clone().filter(|_| is_declined)?;
        Some(side.query.about_function(function))
    }
}

pub fn with_remedy(code: &Code, remedy: &Remedy) -> Code {
    let flags = match remedy.flags.as_slice() {
        [] => code.flags.clone(),
        added => flags::one_to_a_line(&format!("{} {}", code.flags, added.join(" "))).into(),
    };
    Code {
        language: code.language,
        text: remedy.apply(&code.text).into(),
        flags,
    }
}

//! The shape of the step table. Each row is a function from one [stage](super::stage) to the next, or within one.

use std::ops::Range;

use super::stage::{Again, Brief, Decision, Findings, Nest, OrDeclined, Planner, Trial};
use crate::analysis::{LoopFacts, ScalarLoop};
use crate::vplan::{Context, Generated, Log, Milestone, Plan};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Analyse,
    Build,
    Mask,
    Widen,
    Decide,
    Lower,
    Generate,
}

#[derive(Clone, Debug)]
pub struct StepInfo {
    pub name: &'static str,
    pub phase: Phase,
    /// It can run once the start of this range is established, and until its end is.
    pub needs: Range<Milestone>,
    /// `None` for a step that later ones can do without.
    pub establishes: Option<Milestone>,
    /// The function of LLVM 22 that comes nearest to it.
    pub in_llvm: Option<&'static str>,
    pub title: &'static str,
    pub explanation: &'static str,
}

#[derive(Clone)]
pub struct Step<Run> {
    pub run: Run,
    pub info: StepInfo,
}

type Shape = fn(&mut Nest, &mut Log) -> OrDeclined<()>;
/// Gives the loop in another shape, if the step applies to it. Only then does what it has logged count.
pub type Reshape = for<'a> fn(&Nest<'a>, &mut Log) -> Option<Nest<'a>>;
type Describe = fn(&Nest, &mut Log);
type Classify = fn(&ScalarLoop, &Brief, &mut Log) -> Findings;
type Examine = fn(&mut Findings, &ScalarLoop, &Brief, &mut Log);
type Judge = fn(Findings, &ScalarLoop, &Brief, &mut Log) -> OrDeclined<LoopFacts>;
type Price = fn(&Context, Planner, &mut Log) -> Vec<Trial>;
type Choose = fn(Vec<Trial>, &Context, &mut Log) -> OrDeclined<(Decision, Plan)>;
type Generate = fn(&Plan, &Context, &Brief, &mut Log) -> Generated;
type Amend = fn(&mut Generated, &Plan, &Context, Again, &mut Log);

/// A step from a plan to a plan.
pub enum Change {
    Rewrite(fn(&mut Plan, &Context, &mut Log)),
    /// A rewrite that may find that the loop cannot be vectorized after all.
    Attempt(fn(&mut Plan, &Context, &mut Log) -> OrDeclined<()>),
}

impl Change {
    pub fn apply(&self, plan: &mut Plan, cx: &Context, log: &mut Log) -> OrDeclined<()> {
        match self {
            Self::Rewrite(rewrite) => rewrite(plan, cx, log),
            Self::Attempt(attempt) => attempt(plan, cx, log)?,
        }
        Ok(())
    }
}

/// The steps, in the order in which they are shown. The compiler keeps the stages in order, and
/// [`Table::check_order`] the steps within them.
#[derive(Clone)]
pub struct Table {
    /// Change the scalar loop, on a copy of its function.
    pub shaping: &'static [Step<Shape>],
    /// Make the loop cheaper, and so are used wherever they apply. Only reshaping steps that are used are shown.
    pub economies: &'static [Step<Reshape>],
    /// Shown before a loop is reshaped to make it legal.
    pub diagnosing: Step<Describe>,
    /// Add tests before the loop. As few are used as it takes.
    pub versioning: &'static [Step<Reshape>],
    /// The first that makes the loop legal is used, by itself or with one that stands before it here.
    pub cures: &'static [Step<Reshape>],
    pub classifying: Step<Classify>,
    pub examining: &'static [Step<Examine>],
    pub judging: Step<Judge>,
    /// Run once for each candidate VF, from an empty plan.
    pub planning: &'static [Step<Change>],
    pub pricing: Step<Price>,
    pub choosing: Step<Choose>,
    pub lowering: &'static [Step<Change>],
    pub generating: Step<Generate>,
    /// Change the IR. One that has nothing to say is not shown.
    pub amending: &'static [Step<Amend>],
}

impl Table {
    pub fn steps(&'static self) -> Vec<&'static StepInfo> {
        fn infos<Run>(steps: &[Step<Run>]) -> Vec<&StepInfo> {
            steps.iter().map(|step| &step.info).collect()
        }
        let sections = [
            infos(self.shaping),
            infos(self.economies),
            vec![&self.diagnosing.info],
            infos(self.versioning),
            infos(self.cures),
            vec![&self.classifying.info],
            infos(self.examining),
            vec![&self.judging.info],
            infos(self.planning),
            vec![&self.pricing.info, &self.choosing.info],
            infos(self.lowering),
            vec![&self.generating.info],
            infos(self.amending),
        ];
        sections.concat()
    }

    /// The steps from a plan to a plan.
    pub fn transforms(&'static self) -> impl Iterator<Item = &'static Step<Change>> {
        self.planning.iter().chain(self.lowering)
    }

    /// The steps up to this one, which is the last of them.
    pub fn up_to(&'static self, step: &StepInfo) -> Vec<&'static StepInfo> {
        let mut steps = self.steps();
        let position = steps.iter().position(|other| other.name == step.name);
        steps.truncate(position.expect("a step of the table") + 1);
        steps
    }

    /// Stops the compiler, with the name of the step, if one stands where what it needs does not hold.
    pub const fn check_order(&self) {
        use std::slice::from_ref;
        let mut reached = Milestone::Source;
        follow(&mut reached, self.shaping);
        follow(&mut reached, self.economies);
        follow(&mut reached, from_ref(&self.diagnosing));
        follow(&mut reached, self.versioning);
        follow(&mut reached, self.cures);
        follow(&mut reached, from_ref(&self.classifying));
        follow(&mut reached, self.examining);
        follow(&mut reached, from_ref(&self.judging));
        follow(&mut reached, self.planning);
        follow(&mut reached, from_ref(&self.pricing));
        follow(&mut reached, from_ref(&self.choosing));
        follow(&mut reached, self.lowering);
        follow(&mut reached, from_ref(&self.generating));
        follow(&mut reached, self.amending);
    }
}

const fn follow<Run>(reached: &mut Milestone, mut steps: &[Step<Run>]) {
    while let [Step { info, .. }, rest @ ..] = steps {
        assert!(info.can_run_at(*reached), "{}", info.name);
        if let Some(milestone) = info.establishes {
            assert!(milestone as u8 == *reached as u8 + 1, "{}", info.name);
            *reached = milestone;
        }
        steps = rest;
    }
}

impl StepInfo {
    pub const fn can_run_at(&self, reached: Milestone) -> bool {
        self.needs.start as u8 <= reached as u8 && (reached as u8) < self.needs.end as u8
    }
}

#[cfg(test)]
mod tests {
    use super::Table;
    use crate::steps::TABLE;

    #[test]
    #[should_panic(expected = "materialize")]
    fn a_step_out_of_order_is_named() {
        let table = Table {
            planning: TABLE.lowering,
            ..TABLE.clone()
        };
        table.check_order();
    }
}

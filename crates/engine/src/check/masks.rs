//! Proves that the masks are right, whatever the data.
//!
//! A block's *path condition* says when an iteration of the scalar loop runs it. It is worked out here from the
//! scalar CFG, and the block-in mask must be the same function of the conditions. The masks of a blend must not
//! overlap, and must cover its block. All this is about iterations that do not leave the loop by a side exit.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::formula::Formulas;
use super::reach::{Reach, edge_conditions};
use crate::analysis::CanonicalLoop;
use crate::interp::Subject;
use crate::ir::{self, InstId, Op};
use crate::order::Ordered;
use crate::vplan::bdd::Bdd;
use crate::vplan::{BlockId, BlockRole, Entity, Form, Kind, Plan, ValueId};

#[derive(Default)]
pub struct MaskReport {
    pub blocks: usize,
    pub blends: usize,
    pub undecided: usize,
    pub failures: Vec<MaskFailure>,
}

pub struct MaskFailure {
    pub entity: Entity,
    pub message: String,
    pub assignment: Vec<(String, bool)>,
}

/// Only for the Mask phase: later steps may narrow a mask, or put something else in its place.
pub fn check_masks(subject: Subject, plan: &Plan) -> MaskReport {
    let Some(mut checker) = Checker::new(subject, plan) else {
        return MaskReport {
            undecided: plan.masks.block_in.len(),
            ..MaskReport::default()
        };
    };
    checker.find_path_conditions();
    for (&block, &mask) in plan.masks.block_in.iter().ordered() {
        if let (BlockRole::Own, Some(source)) = (plan[block].role, plan[block].source) {
            let is_right = checker.check_block(block, source, mask);
            checker.report.blocks += usize::from(is_right == Some(true));
            checker.report.undecided += usize::from(is_right.is_none());
        }
    }
    let homes = subject
        .shape
        .blocks
        .iter()
        .skip(1)
        .flat_map(|&block| subject.function.phis(block).map(move |phi| (phi, block)));
    let homes: FxHashMap<_, _> = homes.collect();
    for blend in plan
        .loop_recipes()
        .into_iter()
        .filter(|&recipe| plan[recipe].kind == Kind::Blend)
    {
        let is_right = checker.check_blend(
            blend,
            plan[blend].source.and_then(|phi| homes.get(&phi).copied()),
        );
        checker.report.blends += usize::from(is_right == Some(true));
        checker.report.undecided += usize::from(is_right.is_none());
    }
    checker.report
}

struct Checker<'a> {
    subject: Subject<'a>,
    plan: &'a Plan,
    formulas: Formulas<'a>,
    reach: Reach,
    /// The plan's copy of each scalar branch, which names its condition and its cases.
    branches: FxHashMap<InstId, ValueId>,
    /// `None` for one that could not be worked out.
    paths: FxHashMap<ir::BlockId, Option<Bdd>>,
    /// No side exit is taken.
    staying: Option<Bdd>,
    report: MaskReport,
}

impl<'a> Checker<'a> {
    fn new(subject: Subject<'a>, plan: &'a Plan) -> Option<Self> {
        let branches = plan
            .recipes_ever()
            .filter(|&recipe| matches!(plan[recipe].op(), Some(Op::CondBr | Op::Switch)));
        let branches = branches
            .filter_map(|branch| Some((plan[branch].source?, branch)))
            .unique_by(|&(inst, _)| inst);
        let mut formulas = Formulas::new(plan, subject.function);
        Some(Self {
            subject,
            plan,
            reach: Reach::new(plan, &mut formulas.logic)?,
            formulas,
            branches: branches.collect(),
            paths: FxHashMap::default(),
            staying: Some(Bdd::TRUE),
            report: MaskReport::default(),
        })
    }

    fn find_path_conditions(&mut self) {
        let Subject {
            function, shape, ..
        } = self.subject;
        let plan = self.plan;
        let positions: FxHashMap<_, _> = shape
            .blocks
            .iter()
            .enumerate()
            .map(|(at, &block)| (block, at))
            .collect();
        let inner: FxHashMap<_, _> = inner_loops(shape)
            .into_iter()
            .map(|inner| (inner.header, inner))
            .collect();
        let inner_exits: FxHashSet<_> = inner
            .values()
            .flat_map(|it| &it.exits)
            .map(|it| (it.from, it.to))
            .collect();
        let noted = plan
            .masks
            .block_in
            .iter()
            .filter_map(|(&block, &mask)| Some((plan[block].source?, mask?)));
        let noted: FxHashMap<_, _> = noted.collect();
        let entering = self.entering();
        self.paths.insert(shape.header, entering);
        for &block in shape.blocks.iter().filter(|&&block| block != shape.latch) {
            let mut path = self.paths.get(&block).copied().flatten();
            if let Some(inner) = inner.get(&block) {
                // Every lane that enters an inner loop leaves it. Which exit it takes is no matter of logic.
                let targets = inner
                    .exits
                    .iter()
                    .map(|exit| exit.to)
                    .unique()
                    .collect_vec();
                targets
                    .iter()
                    .for_each(|&target| self.arrive(target, path.filter(|_| targets.len() == 1)));
                // Nor is which lanes are still in it. The phi that says so is gone if nothing uses it.
                if let Some(&live) = noted.get(&block).filter(|&&mask| {
                    let home = plan.block_of(mask);
                    plan[mask].is_phi() && home.is_none_or(|home| plan[home].source == Some(block))
                }) {
                    path = self.lanes_on(Some(live), plan.block_of(live));
                    self.paths.insert(block, path);
                }
            }
            for (to, condition) in self.edge_conditions(block, function.successors(block)) {
                let taken = path
                    .zip(condition)
                    .and_then(|(path, condition)| self.formulas.logic.bdds.and(path, condition));
                match positions.get(&to) {
                    None => {
                        self.staying = self
                            .staying
                            .zip(taken)
                            .and_then(|(a, b)| self.formulas.logic.bdds.without(a, b))
                    }
                    Some(&at) if at > positions[&block] && !inner_exits.contains(&(block, to)) => {
                        self.arrive(to, taken)
                    }
                    Some(_) => {}
                }
            }
        }
    }

    /// The lanes that start an iteration: those within the trip count that a test of the early exits lets in.
    fn entering(&mut self) -> Option<Bdd> {
        let plan = self.plan;
        let logic = &mut self.formulas.logic;
        let mut entering = logic.of(plan.masks.header)?;
        // A plan that was read from a file no longer has the branch of a test that has become a mask.
        let mut lacks_test = plan
            .blocks()
            .any(|block| plan[block].name.as_str() == "before.exit");
        for branch in plan.recipes_ever().map(|id| &plan[id]) {
            let (Some(Op::CondBr), Form::Plain, None, &[test]) = (
                branch.op(),
                branch.form,
                branch.source,
                &branch.operands[..],
            ) else {
                continue;
            };
            let lanes = logic.of(test)?;
            match plan[test].kind {
                Kind::Scan(_) => entering = logic.bdds.and(entering, lanes)?,
                Kind::AnyOf => entering = logic.bdds.without(entering, lanes)?,
                _ => continue,
            }
            lacks_test = false;
        }
        (!lacks_test).then_some(entering)
    }

    /// The lanes that a mask lets into a block. There are none if the vector jumps over that, or over the mask.
    fn lanes_on(&mut self, mask: Option<ValueId>, block: Option<BlockId>) -> Option<Bdd> {
        if mask.is_some_and(|mask| self.reach.has_lost_meaning(self.plan, mask)) {
            return None;
        }
        let logic = &mut self.formulas.logic;
        let home = mask.and_then(|mask| self.plan.block_of(mask));
        let is_reached = logic.bdds.and(self.reach.of(home), self.reach.of(block))?;
        let is_on = logic.of(mask)?;
        logic.bdds.and(is_reached, is_on)
    }

    fn arrive(&mut self, block: ir::BlockId, taken: Option<Bdd>) {
        let path = self.paths.entry(block).or_insert(Some(Bdd::FALSE));
        *path = path
            .zip(taken)
            .and_then(|(path, taken)| self.formulas.logic.bdds.or(path, taken));
    }

    /// Each edge that leaves the block, and when it is taken.
    fn edge_conditions(
        &mut self,
        block: ir::BlockId,
        targets: &[ir::BlockId],
    ) -> Vec<(ir::BlockId, Option<Bdd>)> {
        let logic = &mut self.formulas.logic;
        let terminator = self.subject.function.terminator(block);
        let branch = self
            .branches
            .get(&terminator)
            .map(|&branch| &self.plan[branch]);
        let conditions = match branch {
            _ if targets.iter().all_equal() => Some(vec![Bdd::TRUE; targets.len()]),
            Some(branch) => edge_conditions(branch, logic),
            None => None,
        };
        let condition = |place: usize| conditions.as_ref()?.get(place).copied();
        let edges = targets.iter().enumerate();
        edges.map(|(place, &to)| (to, condition(place))).collect()
    }

    fn check_block(
        &mut self,
        block: BlockId,
        source: ir::BlockId,
        mask: Option<ValueId>,
    ) -> Option<bool> {
        let path = (*self.paths.get(&source)?)?;
        let mask = self.lanes_on(mask, Some(block))?;
        if path == mask {
            return Some(true);
        }
        let bdds = &mut self.formulas.logic.bdds;
        let extra = bdds.without(mask, path)?;
        let missing = bdds.without(path, mask)?;
        let name = &self.plan[block].name;
        let has_no_extra = self.never(extra, block.into(), || {
            format!("The mask of {name} is on in a lane that does not run it.")
        })?;
        Some(
            has_no_extra
                && self.never(missing, block.into(), || {
                    format!("The mask of {name} is off in a lane that runs it.")
                })?,
        )
    }

    fn check_blend(&mut self, blend: ValueId, home: Option<ir::BlockId>) -> Option<bool> {
        let (unmasked, arms) = self.plan[blend].arms();
        let name = self.formulas.terms.of_recipe(blend);
        let mut any = Bdd::FALSE;
        for &[_, mask] in arms {
            let mask = self.lanes_on(Some(mask), self.plan.block_of(blend))?;
            let both = self.formulas.logic.bdds.and(any, mask)?;
            if !self.never(both, blend.into(), || {
                format!("Two masks of the blend {name} are on in the same lane.")
            })? {
                return Some(false);
            }
            any = self.formulas.logic.bdds.or(any, mask)?;
        }
        // A first value without a mask covers whatever the others leave.
        let Some(home) = home.filter(|_| unmasked.is_none()) else {
            return Some(true);
        };
        let uncovered = self
            .formulas
            .logic
            .bdds
            .without((*self.paths.get(&home)?)?, any)?;
        self.never(uncovered, blend.into(), || {
            format!("No mask of the blend {name} is on in a lane that runs its block.")
        })
    }

    /// Whether `wrong` holds in no lane. If it can, that is a failure.
    fn never(
        &mut self,
        wrong: Bdd,
        entity: Entity,
        message: impl FnOnce() -> String,
    ) -> Option<bool> {
        let wrong = if wrong == Bdd::FALSE {
            wrong
        } else {
            self.formulas.logic.bdds.and(wrong, self.staying?)?
        };
        let Some(literals) = self.formulas.logic.witness(wrong)? else {
            return Some(true);
        };
        let assignment = literals
            .into_iter()
            .map(|(variable, value)| (self.formulas.variable(variable).text, value));
        self.report.failures.push(MaskFailure {
            entity,
            message: message(),
            assignment: assignment.collect(),
        });
        Some(false)
    }
}

fn inner_loops(shape: &CanonicalLoop) -> Vec<&CanonicalLoop> {
    let mut all = Vec::new();
    let mut pending = shape.inner.iter().collect_vec();
    while let Some(inner) = pending.pop() {
        all.push(inner);
        pending.extend(&inner.inner);
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::find_loops;
    use crate::parse::parse_module;
    use crate::pipeline::{Checkpoint, Pick, Task};
    use crate::vplan::Milestone;
    use crate::{BranchStyle, Options};

    type Failures = Vec<(String, Vec<(String, bool)>)>;

    /// The failures in the first plan of the example that has a blend, once `damage` is done to that blend.
    fn failures(damage: fn(&mut Plan, ValueId)) -> Failures {
        let source = include_str!("../../../../static/examples/nested-ifs.ll");
        let blend = |plan: &Plan| {
            let mut recipes = plan.all_recipes().into_iter();
            recipes.find(|&recipe| plan[recipe].kind == Kind::Blend)
        };
        first_failures(source, &Options::default(), blend, damage)
    }

    /// The same for the first plan in which `find` finds something to damage.
    fn first_failures<T>(
        source: &str,
        options: &Options,
        find: fn(&Plan) -> Option<T>,
        damage: fn(&mut Plan, T),
    ) -> Failures {
        let module = parse_module(source).unwrap();
        let mut report = None;
        let mut observer = |checkpoint: Checkpoint| {
            let (Some(plan), Some(shape), None) = (checkpoint.plan, checkpoint.shape, &report)
            else {
                return;
            };
            if let Some(found) = find(plan) {
                let mut plan = plan.clone();
                damage(&mut plan, found);
                let subject = Subject {
                    module: &module,
                    function: checkpoint.function,
                    shape,
                };
                report = Some(check_masks(subject, &plan));
            }
        };
        let header = find_loops(&module.functions[0])[0].header;
        let pick = Pick {
            function: 0,
            header,
            is_named: false,
        };
        Task {
            module: &module,
            pick,
            options,
            resume: None,
        }
        .run(&mut observer);
        let report = report.unwrap();
        assert_eq!(report.undecided, 0);
        report
            .failures
            .into_iter()
            .map(|failure| (failure.message, failure.assignment))
            .collect()
    }

    #[test]
    fn a_kept_branch_that_goes_the_wrong_way_is_found() {
        let source = include_str!("../../../../static/examples/uniform-branch.ll");
        let options = Options {
            branches: BranchStyle::KeepUniform,
            ..Options::default()
        };
        let fork = |plan: &Plan| {
            let mut blocks = plan.loop_blocks().into_iter();
            let is_linear = plan.reached >= Milestone::Linear;
            blocks.find(|&block| is_linear && plan[block].keeps_branch)
        };
        assert_eq!(first_failures(source, &options, fork, |_, _| {}), []);
        let turned = first_failures(source, &options, fork, |plan, block| {
            plan[block].successors.reverse();
        });
        assert!(turned[0].0.starts_with("The mask of "), "{turned:?}");
    }

    #[test]
    fn a_wrong_blend_comes_with_its_assignment() {
        assert_eq!(failures(|_, _| {}), []);
        let inner_is = |value| {
            vec![
                ("c[i] > 0".to_owned(), true),
                ("b[i] > 1".to_owned(), value),
            ]
        };
        let overlapping =
            failures(|plan, blend| plan.edit(blend, |it| it.operands[3] = it.operands[1]));
        assert_eq!(
            overlapping,
            [(
                "Two masks of the blend x are on in the same lane.".into(),
                inner_is(true)
            )]
        );
        let short = failures(|plan, blend| plan.edit(blend, |it| it.operands.truncate(2)));
        assert_eq!(
            short,
            [(
                "No mask of the blend x is on in a lane that runs its block.".into(),
                inner_is(false)
            )]
        );
    }
}

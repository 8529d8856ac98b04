//! A plan in the source notation: its names, its titles and its lines.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Voice;
use super::blocks::{block_title, titles};
use super::names::Names;
use super::nodes::{mask_name, outline, own_name};
use super::outline::{Outline, Shown};
use super::statements::{Fork, assignment, definition, keyword, line};
use crate::Id;
use crate::data::{Folded, Line};
use crate::ir::{Lanes, Op, Value};
use crate::order::Ordered;
use crate::source::{Phrase, Words};
use crate::view::masks::{masks_of, noted_masks};
use crate::vplan::{BlockId, Kind, LiveIn, Plan, RegionId, RegionKind, Stage, Tail, ValueId};

/// In characters: the longest formula that labels a mask, and the longest expression that stands for a live-in.
const MAX_FORMULA: usize = 26;
const MAX_LIVE_IN: usize = 24;

pub struct SourcePlan<'a> {
    pub plan: &'a Plan,
    pub words: &'a Words<'a>,
    voice: &'a Voice<'a>,
    pub(super) outline: Outline,
    pub(super) names: Names,
    titles: FxHashMap<BlockId, String>,
    positions: FxHashMap<BlockId, usize>,
    pub(super) in_loop: FxHashSet<BlockId>,
}

impl<'a> SourcePlan<'a> {
    pub fn new(plan: &'a Plan, voice: &'a Voice<'a>) -> Self {
        let words = &voice.words;
        let used = plan
            .all_recipes()
            .into_iter()
            .flat_map(|recipe| masks_of(&plan[recipe]));
        let masks: FxHashSet<_> = noted_masks(plan)
            .filter_map(|mask| plan.current(mask))
            .chain(used)
            .collect();
        let outline = outline(plan, voice, &masks);
        let mut names = Names::new(&outline, words);
        for live_in in plan.live_ins().filter(|&it| !plan.users(it).is_empty()) {
            let is_long = |value: &Value| {
                value.as_inst().is_some() && words.value(value).chars().count() > MAX_LIVE_IN
            };
            if plan.ir_value(live_in).is_some_and(is_long) {
                names.add_temporary(live_in.into(), words);
            }
        }
        Self {
            titles: titles(plan, words),
            positions: plan.blocks().zip(0..).collect(),
            in_loop: plan.loop_blocks().into_iter().collect(),
            plan,
            words,
            voice,
            outline,
            names,
        }
    }

    pub fn title(&self) -> String {
        let Plan { vf, uf, .. } = *self.plan;
        let name = self.words.function_name();
        match uf {
            1 => format!("Plan for {name}, with vectors of {} lanes", lanes_text(vf)),
            _ => format!(
                "Plan for {name}, with {uf} vectors of {} lanes",
                lanes_text(vf)
            ),
        }
    }

    pub fn block_title(&self, block: BlockId) -> String {
        self.titles
            .get(&block)
            .cloned()
            .unwrap_or_else(|| block_title(self.words, &self.plan[block]))
    }

    pub fn region_title(&self, id: RegionId) -> String {
        let plan = self.plan;
        let region = &plan[id];
        let line = plan[region.entry]
            .source
            .and_then(|header| self.words.loop_line(header));
        match (region.kind, plan.stage()) {
            (RegionKind::Replicate, _) => "for each lane".to_owned(),
            (RegionKind::Loop, _) if region.entry != plan.header => line
                .map_or("inner loop".to_owned(), |line| {
                    format!("inner loop, line {line}")
                }),
            (RegionKind::Loop, Stage::Scalar) => "loop".to_owned(),
            (RegionKind::Loop, _) => {
                format!("vector loop, {} lanes", lanes_text(plan.vf.times(plan.uf)))
            }
        }
    }

    /// What a sentence calls it, also if it is no longer in the plan.
    pub fn name(&self, value: ValueId) -> String {
        let recipe = &self.plan[value];
        let source = recipe.source;
        match self.outline.shown(value.into()) {
            _ if self.plan.is_live_in(value) => self.spell(value).to_string(),
            Some(_) if recipe.writes_memory() => format!("store to {}", self.cell(value)),
            Some(Shown::Statement) => self.statement(value).to_string(),
            Some(Shown::Named)
                if recipe.reads_memory()
                    && recipe
                        .kind
                        .footprint()
                        .is_none_or(|it| it.fields.len() == 1) =>
            {
                format!("{} = {}", self.spell(value), self.cell(value))
            }
            Some(_) => self.spell(value).to_string(),
            None if recipe.writes_memory() => {
                format!(
                    "store to {}",
                    source
                        .and_then(|it| self.words.lvalue(it))
                        .unwrap_or_default()
                )
            }
            None => mask_name(self.plan, self.voice, value)
                .or_else(|| own_name(self.plan, self.voice, value))
                .or_else(|| Some(self.words.expression(source?)))
                .unwrap_or_else(|| "a value that is gone".to_owned()),
        }
    }

    /// A mask's name, with its formula if that is short: `m2: c[i] > 0 && x > 1`.
    pub fn mask_label(&self, mask: ValueId) -> String {
        let name = self.name(mask);
        let is_looping = self
            .plan
            .block_of(mask)
            .is_some_and(|block| self.plan.live_lanes(block) == Some(mask));
        let formula = match self.plan.header_mask() {
            Some(header) if header == mask => Phrase::plain("in range"),
            _ if is_looping => Phrase::plain("still looping"),
            _ => self.formula(mask),
        };
        if formula.width() <= MAX_FORMULA && formula.to_string() != name {
            format!("{name}: {formula}")
        } else {
            name
        }
    }

    pub fn line(&self, value: ValueId) -> Line {
        let id = value.into();
        if self.plan.is_live_in(value) {
            return line(id, self.live_in(value));
        }
        let statement = self.statement(value);
        let phrase = match (self.outline.shown(id), self.names.get(id)) {
            (Some(Shown::AsCell), _) => definition("load", id).text(" ").then(statement),
            (_, Some(name)) if self.plan[value].is_phi() && statement.to_string() == name => {
                keyword("go on with").text(" ").then(statement)
            }
            (_, Some(name)) => assignment(name, id, statement),
            _ => statement,
        };
        line(id, self.with_asides(phrase, value))
    }

    /// A statement without its mask. `None` for what its users write out.
    pub fn in_c(&self, value: ValueId) -> Option<Phrase> {
        let id = value.into();
        match (self.outline.shown(id)?, self.names.get(id)) {
            (Shown::Folded | Shown::AsCell, _) => None,
            (_, Some(name)) => Some(assignment(name, id, self.statement(value))),
            (_, None) => Some(self.statement(value)),
        }
    }

    /// Whether a block's second target is the one that the user wrote first.
    pub fn is_swapped(&self, block: BlockId) -> bool {
        self.fork(block).is_swapped()
    }

    pub fn lines(&self, block: BlockId) -> Vec<Line> {
        let has_line = |&recipe: &ValueId| self.outline.shown(recipe.into()) != Some(Shown::Folded);
        self.plan
            .recipes(block)
            .filter(has_line)
            .map(|recipe| self.line(recipe))
            .collect()
    }

    pub fn folded(&self) -> impl Iterator<Item = (Id, Folded)> {
        let hosts: FxHashMap<_, _> = self.outline.hosts().into_iter().collect();
        self.plan
            .all_recipes()
            .into_iter()
            .filter_map(move |recipe| {
                let hosts = hosts.get(&recipe.into())?.clone();
                let line = self.line(recipe);
                Some((recipe.into(), Folded { line, hosts }))
            })
    }

    /// The user's values first, and then the counts.
    pub fn live_ins(&self) -> Vec<Line> {
        let plan = self.plan;
        let is_listed = |&value: &ValueId| {
            let is_used = !plan.users(value).is_empty() || plan.trip_count == Some(value);
            is_used
                && plan
                    .ir_value(value)
                    .is_none_or(|it| it.as_const().is_none())
        };
        let listed = plan
            .live_ins()
            .filter(is_listed)
            .ordered_by_key(|&it| plan.ir_value(it).is_none());
        listed.map(|value| self.line(value)).collect()
    }

    pub fn edge_label(&self, from: BlockId, target: usize) -> Option<String> {
        let branch = &self.plan[self.plan.terminator(from)?];
        match branch.op() {
            Some(Op::Switch) if target == 0 => Some("default".to_owned()),
            Some(Op::Switch) => Some(self.spell(*branch.operands.get(target)?).to_string()),
            _ => (self.plan[from].successors.len() == 2).then(|| self.fork(from).label(target)),
        }
    }

    pub fn is_backedge(&self, from: BlockId, to: BlockId) -> bool {
        self.positions.get(&to) <= self.positions.get(&from)
    }

    pub(super) fn fork(&self, from: BlockId) -> Fork {
        let plan = self.plan;
        let targets = &plan[from].successors;
        let backedge = targets.iter().position(|&to| self.is_backedge(from, to));
        // Only the user's own branches have arms that may have been swapped.
        let is_users = plan
            .terminator(from)
            .is_some_and(|it| plan[it].source.is_some());
        let title = |index: usize| {
            Some(
                self.words
                    .block(plan[*targets.get(index)?].source.filter(|_| is_users)?),
            )
        };
        Fork::new(backedge, [title(0), title(1)])
    }

    pub(super) fn count_name(&self, count: ValueId) -> String {
        own_name(self.plan, self.voice, count).unwrap_or_default()
    }

    fn live_in(&self, value: ValueId) -> Phrase {
        let plan = self.plan;
        let id = value.into();
        let name = self.spell(value).to_string();
        let trip_count = || {
            plan.trip_count
                .map(|it| Phrase::plain(self.spell(it)))
                .unwrap_or_default()
        };
        let meaning = match &plan[value].kind {
            Kind::LiveIn(LiveIn::VfTimesUf) => Phrase::number(lanes_text(plan.vf.times(plan.uf))),
            Kind::LiveIn(LiveIn::BackedgeTakenCount) => trip_count().text(" - 1"),
            Kind::LiveIn(LiveIn::VectorTripCount) => match plan.tail {
                Tail::Epilogue => trip_count().text(", ").then(keyword("rounded down")),
                Tail::RequiredEpilogue => trip_count().text(" - 1, ").then(keyword("rounded down")),
                Tail::Folded => trip_count().text(", ").then(keyword("rounded up")),
            },
            _ => match plan
                .ir_value(value)
                .map(|it| self.words.value(it))
                .filter(|own| *own != name)
            {
                Some(own) => Phrase::plain(own).text(" before the loop"),
                None => return definition(&name, id),
            },
        };
        assignment(&name, id, meaning)
    }
}

pub fn lanes_text(lanes: Lanes) -> String {
    if lanes.scalable {
        format!("vscale * {}", lanes.min)
    } else {
        lanes.min.to_string()
    }
}

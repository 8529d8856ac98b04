//! The cost model's choice, as a table.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ir_lines::IrLines;
use super::notation::SourceLoop;
use super::subject::Subject;
use crate::cost::Unit;
use crate::data::{Candidate, CostRow, Decision, Line, Time, Token};
use crate::ir::InstId;
use crate::pipeline::{self, PlanCost};
use crate::wording::Terms;

/// Without rows.
pub fn summary(decision: &pipeline::Decision, terms: Terms) -> Decision {
    let candidate = |candidate: &pipeline::Candidate| Candidate {
        vf: candidate.vf.min,
        scalable: candidate.vf.scalable,
        cost: candidate.cost.as_ref().ok().map(|cost| cost.per_iteration),
        blockers: candidate
            .cost
            .as_ref()
            .err()
            .into_iter()
            .flatten()
            .map(|it| terms.blocker(it))
            .collect(),
    };
    Decision {
        vf: decision.vf.min,
        scalable: decision.vf.scalable,
        uf: decision.uf,
        tail: decision.tail,
        is_worthwhile: decision.is_worthwhile,
        reason: decision.reason.clone(),
        scalar_cost: decision.scalar_cost,
        speedup: decision.speedup(),
        cpu: decision.cost().and_then(|it| it.machine.processor.name),
        speedups: decision.speedups.clone(),
        time: decision.cost().map(time),
        candidates: decision.candidates.iter().map(candidate).collect(),
        rows: Vec::new(),
    }
}

fn time(cost: &PlanCost) -> Time {
    let each = |cycles: f32| f64::from(cycles / cost.lanes);
    let busiest = match cost.time.busiest {
        Unit::Issue => "starting instructions",
        Unit::Integer => "integer arithmetic",
        Unit::Vector => "vector arithmetic",
        Unit::Adder => "floating-point additions",
        Unit::Multiplier => "multiplications",
        Unit::Shuffle => "shifts and moves between lanes",
        Unit::Divider => "divisions and roots",
        Unit::Load => "loads",
        Unit::Store => "stores",
        Unit::Branch => "branches",
    };
    Time {
        throughput: each(cost.time.throughput),
        busiest: busiest.to_owned(),
        chain: each(cost.time.chain),
        mispredictions: each(cost.time.mispredictions),
        overhead: cost.overhead,
    }
}

pub fn rows(decision: &pipeline::Decision, subject: &Subject) -> Vec<CostRow> {
    let columns = decision
        .candidates
        .iter()
        .map(|it| it.cost.as_ref().ok().map(by_source))
        .collect_vec();
    let function = &subject.outcome.function;
    let scalar = IrLines::new(function);
    let voice = subject.voice(function);
    let source = voice
        .as_ref()
        .map(|voice| SourceLoop::new(&voice.words, &function.layout, |_| false));
    let insts = function
        .layout
        .iter()
        .flat_map(|&block| function[block].insts.iter().copied().map(Some));
    let line = |inst| {
        source
            .as_ref()
            .map_or_else(|| scalar.brief(inst).swap_remove(0), |it| it.line(inst))
    };
    let row = |source: Option<InstId>| CostRow {
        line: match source {
            Some(inst) => line(inst),
            None => Line::new(None, vec![Token::plain("masks and loop control")]),
        },
        costs: columns
            .iter()
            .map(|column| Some(column.as_ref()?.get(&source).copied().unwrap_or(0.0)))
            .collect(),
    };
    let is_costed = |source: &Option<InstId>| {
        columns
            .iter()
            .flatten()
            .any(|column| column.contains_key(source))
    };
    insts.chain([None]).filter(is_costed).map(row).collect()
}

fn by_source(cost: &PlanCost) -> FxHashMap<Option<InstId>, f64> {
    let mut sums = FxHashMap::default();
    for recipe in &cost.recipes {
        *sums.entry(recipe.source).or_default() += recipe.cost;
    }
    sums
}

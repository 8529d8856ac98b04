//! The printed form of each kind of recipe.

use itertools::Itertools;

use super::names::{has_printed_result, stands_for_source};
use super::{Piece, Row, Subject};
use crate::analysis::{ReductionOp, Stepping};
use crate::ir::{Function, Intrinsic, Op};
use crate::vplan::{BlockId, Form, Kind, LiveIn, PhiRole, Plan, Recipe, ValueId};

/// One row, and for an interleaved store one more for each field.
pub fn recipe_rows(plan: &Plan, function: &Function, id: ValueId) -> Vec<Row> {
    let printer = Printer { plan, function, id, recipe: &plan[id] };
    let mut rows = vec![printer.pending_mask(printer.row()).text(printer.backedge_note())];
    if let Kind::InterleaveStore { fields, .. } = &plan[id].kind {
        let stored = fields.iter().positions(|&is_there| is_there).zip(&plan[id].operands);
        rows.extend(stored.map(|(index, &value)| {
            let row = printer.blank().opcode("store").text(" ").with(Piece::Use(value));
            row.text(format!(" to index {index}")).indented(2)
        }));
    }
    rows
}

/// The word for what a recipe does.
pub fn operation(recipe: &Recipe) -> &str {
    match &recipe.kind {
        Kind::LiveIn(LiveIn::VfTimesUf) => "VF * UF",
        Kind::LiveIn(LiveIn::BackedgeTakenCount) => "backedge-taken count",
        Kind::LiveIn(LiveIn::VectorTripCount) => "vector-trip-count",
        Kind::LiveIn(LiveIn::Ir(_)) => "live-in",
        Kind::Op(Op::CondBr) => "branch-on-cond",
        Kind::Op(op) => op.opcode(),
        Kind::Phi { .. } => "phi",
        Kind::Blend => "BLEND",
        Kind::Not => "not",
        Kind::ApplyMask => "applymask",
        Kind::LogicalAnd => "logical-and",
        Kind::Expand(_) => "EXPAND SCEV",
        Kind::Induction(Stepping::Pointer) => "WIDEN-POINTER-INDUCTION",
        Kind::Induction(_) => "WIDEN-INDUCTION",
        Kind::Steps(_) => "SCALAR-STEPS",
        Kind::DerivedIv(_) => "DERIVED-IV",
        Kind::VectorPointer { stride: ..0, .. } => "vector-end-pointer",
        Kind::VectorPointer { .. } => "vector-pointer",
        Kind::WideLoad { .. } | Kind::Member(_) => "load",
        Kind::WideStore { .. } => "store",
        Kind::InterleaveLoad { .. } | Kind::InterleaveStore { .. } => "INTERLEAVE-GROUP",
        Kind::VariantCall { .. } => "call",
        Kind::ReductionStart => "reduction-start-vector",
        Kind::Reduce(_) => "REDUCE",
        Kind::ReductionResult(_) => "compute-reduction-result",
        Kind::Splice => "first-order splice",
        Kind::ActiveLaneMask => "active lane mask",
        Kind::ExplicitVectorLength => "EXPLICIT-VECTOR-LENGTH",
        Kind::AnyOf => "any-of",
        Kind::FirstActiveLane => "first-active-lane",
        Kind::LastActiveLane => "last-active-lane",
        Kind::ExtractLast => "extract-last-element",
        Kind::ExtractLane => "extract-lane",
        Kind::Lane(_) => "extractelement",
        Kind::BuildVector => "buildvector",
        Kind::BranchOnCount => "branch-on-count",
        Kind::BranchOnMask => "BRANCH-ON-MASK",
    }
}

impl Row {
    fn kind(self, kind: &'static str) -> Self {
        self.with(Piece::Recipe(kind))
    }

    fn opcode(self, opcode: &str) -> Self {
        self.with(Piece::Opcode(opcode.to_owned()))
    }

    fn value(self, value: ValueId) -> Self {
        self.with(Piece::Use(value))
    }

    fn values(self, values: impl IntoIterator<Item = ValueId>) -> Self {
        self.list(values.into_iter().map(Piece::Use))
    }
}

struct Printer<'a> {
    plan: &'a Plan,
    function: &'a Function,
    id: ValueId,
    recipe: &'a Recipe,
}

impl Printer<'_> {
    fn row(&self) -> Row {
        let Recipe { kind, operands, form, flags, .. } = self.recipe;
        let word = operation(self.recipe);
        match kind {
            Kind::LiveIn(_) => self.blank().kind("Live-in").text(" ").with(Piece::Def(self.id)),
            Kind::Op(op) => self.op(op),
            Kind::Phi { role, incoming } => self.phi(*role, incoming),
            Kind::Blend => self.blend(),
            Kind::Expand(expr) => {
                self.head("EMIT").kind("EXPAND SCEV").text(format!(" {}", expr.display(self.function)))
            }
            Kind::Induction(Stepping::Pointer) => self.all(self.head("EMIT").kind("WIDEN-POINTER-INDUCTION")),
            Kind::Induction(_) => self.all(self.result(self.blank()).kind("WIDEN-INDUCTION")),
            Kind::Steps(_) if *form == Form::Widen => self.all(self.head("EMIT").kind("WIDEN-CANONICAL-INDUCTION")),
            Kind::Steps(_) => self.part(self.all(self.result(self.blank()).kind("SCALAR-STEPS"))),
            Kind::DerivedIv(_) => {
                let start = self.result(self.blank()).kind("DERIVED-IV").text(" ").value(operands[0]);
                start.text(" + ").value(operands[1]).text(" * ").value(operands[2])
            }
            Kind::VectorPointer { .. } => self.part(self.all(self.result(self.blank()).opcode(word))),
            Kind::WideLoad { reversed, .. } | Kind::WideStore { reversed, .. } => {
                self.wide_access().text(if *reversed { " (reverse)" } else { "" })
            }
            Kind::InterleaveLoad { fields, .. } | Kind::InterleaveStore { fields, .. } => self.group(fields.len()),
            Kind::Member(field) => {
                self.result(self.blank()).opcode("load").text(format!(" from index {field}")).indented(2)
            }
            Kind::VariantCall { call, variant } => {
                self.call(self.head("WIDEN-CALL"), call).text(format!(" (using library function: {})", variant.name))
            }
            Kind::Reduce(op) => {
                let row = self.head("REDUCE").value(operands[0]).text(format!(" +{flags} "));
                let row = row.opcode(&format!("reduce.{}", reduction_name(*op))).text(" (");
                row.values(operands[1..].iter().copied().chain(self.predicates())).text(")")
            }
            Kind::ReductionResult(op) => {
                self.all(self.head("EMIT").opcode(word).text(format!(" ({})", reduction_name(*op))))
            }
            Kind::ExplicitVectorLength => self.all(self.head("EMIT-SCALAR").kind("EXPLICIT-VECTOR-LENGTH")),
            Kind::Lane(lane) => self.all(self.head("EMIT").opcode(word)).text(format!(", ir<{lane}>")),
            Kind::BranchOnMask => self.all(self.blank().kind("BRANCH-ON-MASK")),
            _ => self.all(self.head("EMIT").opcode(word)),
        }
    }

    /// A region's backedge is not printed, and LLVM's latches leave when their condition holds. Ours may do either.
    fn backedge_note(&self) -> &'static str {
        let repeats = |block: BlockId| {
            let region = self.plan[block].region.map(|region| &self.plan[region]);
            region.is_some_and(|it| it.exiting == block && self.plan[block].successors.first() == Some(&it.entry))
        };
        let is_branch = self.recipe.op() == Some(&Op::CondBr);
        if is_branch && self.plan.block_of(self.id).is_some_and(repeats) { " (repeats if true)" } else { "" }
    }

    fn op(&self, op: &Op) -> Row {
        let kind = match (self.recipe.form, op) {
            (_, Op::CondBr | Op::Switch) | (Form::Plain, _) => "EMIT",
            (Form::Widen, Op::Load(_) | Op::Store(_)) => return self.wide_access(),
            (Form::Widen, Op::Call(_)) if op.intrinsic().is_some() => "WIDEN-INTRINSIC",
            (Form::Replicate, _) => "REPLICATE",
            (Form::Single, Op::Cast(_)) if !stands_for_source(self.recipe, self.function) => "EMIT-SCALAR",
            _ if !stands_for_source(self.recipe, self.function) => "EMIT",
            (Form::Single, _) => "CLONE",
            (Form::Widen, Op::Cast(_)) => "WIDEN-CAST",
            (Form::Widen, Op::Gep(_)) => "WIDEN-GEP",
            (Form::Widen, Op::Select) => "WIDEN-SELECT",
            (Form::Widen, _) => "WIDEN",
        };
        let head = if kind == "WIDEN-GEP" { self.gep_head() } else { self.head(kind) };
        let named = |head: Row| head.opcode(operation(self.recipe));
        let compare = |head, predicate| self.operands(named(head).text(format!("{} {predicate}", self.recipe.flags)));
        let row = match op {
            Op::Call(_) => self.call(head, op),
            Op::ICmp(predicate) => compare(head, predicate.keyword()),
            Op::FCmp(predicate) => compare(head, predicate.keyword()),
            Op::Cast(_) => self.all(named(head)).text(format!(" to {}", self.recipe.ty)),
            Op::ExtractValue(indices) | Op::InsertValue(indices) => {
                indices.iter().fold(self.all(named(head)), |row, index| row.text(format!(", ir<{index}>")))
            }
            _ => self.all(named(head)),
        };
        row.text(if self.is_packed() { " (S->V)" } else { "" })
    }

    fn phi(&self, role: PhiRole, incoming: &[BlockId]) -> Row {
        let edges = || self.recipe.operands.iter().copied().zip(incoming.iter().copied());
        // A header phi lists its start value first, and no blocks.
        let start_first = || edges().sorted_by_key(|&(_, from)| from == self.plan.latch).map(|(value, _)| value);
        let header_phi = |kind| self.head(kind).opcode("phi").text(" ").values(start_first());
        match role {
            PhiRole::CanonicalIv => self.head("EMIT").kind("CANONICAL-INDUCTION").text(" ").values(start_first()),
            PhiRole::Reduction => header_phi("WIDEN-REDUCTION-PHI"),
            PhiRole::Recurrence => header_phi("FIRST-ORDER-RECURRENCE-PHI"),
            PhiRole::ActiveLaneMask => header_phi("ACTIVE-LANE-MASK-PHI"),
            PhiRole::ExplicitLengthIv => header_phi("EXPLICIT-VECTOR-LENGTH-BASED-IV-PHI"),
            PhiRole::Predicated => {
                let is_computed = |&value: &ValueId| !self.plan.ir_value(value).is_some_and(|it| it.is_poison());
                self.head("PHI-PREDICATED-INSTRUCTION").values(self.recipe.operands.iter().copied().filter(is_computed))
            }
            PhiRole::Ir => {
                let plural = if incoming.len() == 1 { "" } else { "s" };
                let extra = edges().enumerate().fold(self.ir_phi(), |row, (index, (value, from))| {
                    let row = if index == 0 { row.text(format!(" (extra operand{plural}: ")) } else { row.text(", ") };
                    row.value(value).text(" from ").with(Piece::Block(from))
                });
                extra.text(if incoming.is_empty() { "" } else { ")" })
            }
            PhiRole::Ordinary | PhiRole::Skipped => {
                let head = self.head(match self.recipe.form {
                    Form::Single => "EMIT-SCALAR",
                    Form::Plain => "EMIT",
                    Form::Widen | Form::Replicate => "WIDEN-PHI",
                });
                edges().enumerate().fold(head.opcode("phi"), |row, (index, (value, from))| {
                    let row = row.text(if index == 0 { " [ " } else { ", [ " }).value(value);
                    row.text(", ").with(Piece::Block(from)).text(" ]")
                })
            }
        }
    }

    fn ir_phi(&self) -> Row {
        let row = self.result(self.blank().kind("IR").text("   ")).opcode("phi").text(format!(" {}", self.recipe.ty));
        let Some(phi) = self.recipe.source.map(|source| &self.function[source]) else { return row };
        let values = phi.operands.iter().map(|value| self.function.operand(value));
        let blocks = phi.blocks.iter().map(|&from| &self.function[from].name);
        row.text(values.zip(blocks).map(|(value, from)| format!(" [ {value}, %{from} ]")).join(","))
    }

    fn blend(&self) -> Row {
        let (fallback, pairs) = self.recipe.operands.split_at(self.recipe.operands.len() % 2);
        let row = self.head("BLEND").values(fallback.iter().copied());
        pairs.chunks(2).enumerate().fold(row, |row, (index, pair)| {
            row.text(if index + fallback.len() == 0 { "" } else { " " }).value(pair[0]).text("/").value(pair[1])
        })
    }

    /// Unlike a scalar store, a wide one has its address first.
    fn wide_access(&self) -> Row {
        let prefix = if self.recipe.length.is_some() { "vp." } else { "" };
        let row = self.head("WIDEN").opcode(&format!("{prefix}{}", operation(self.recipe))).text(" ");
        row.values(self.recipe.operands.iter().rev().copied().chain(self.predicates()))
    }

    fn group(&self, factor: usize) -> Row {
        let name = self.recipe.source.and_then(|source| self.function[source].name.as_ref());
        let place = name.map_or("<badref>".to_owned(), |name| format!("%{name}"));
        let row = self.blank().kind("INTERLEAVE-GROUP").text(format!(" with factor {factor} at {place}, "));
        row.values(self.recipe.operands.last().copied().into_iter().chain(self.predicates()))
    }

    fn call(&self, head: Row, op: &Op) -> Row {
        let callee = if let Op::Call(call) = op { call.callee.as_ref() } else { None };
        let callee = match (callee.and_then(|name| Intrinsic::stem(name.as_str())), callee) {
            (Some(stem), _) if self.recipe.form == Form::Widen => format!("llvm.{stem}"),
            (_, Some(name)) => format!("@{name}"),
            (_, None) => String::new(),
        };
        let row = head.opcode("call").text(format!("{} {callee}(", self.recipe.flags));
        row.values(self.recipe.operands.iter().copied().chain(self.predicates())).text(")")
    }

    /// Says of the base and of each index whether it is the same in all lanes.
    fn gep_head(&self) -> Row {
        let variation = |&operand: &ValueId| if self.plan[operand].form == Form::Single { "Inv" } else { "Var" };
        let mut words = self.recipe.operands.iter().map(variation);
        let base = words.next().unwrap_or_default();
        let indices: String = words.map(|word| format!("[{word}]")).collect();
        self.result(self.blank().kind("WIDEN-GEP").text(format!(" {base}{indices} ")))
    }

    /// Whether the scalars of a replicate region are put into a vector.
    fn is_packed(&self) -> bool {
        let users = |value| self.plan.users(value).iter().copied();
        let mut phis = users(self.id).filter(|&user| self.plan[user].phi_role() == Some(PhiRole::Predicated));
        self.recipe.form == Form::Replicate
            && phis.any(|phi| users(phi).any(|user| self.plan[user].form == Form::Widen))
    }

    fn blank(&self) -> Row {
        Row::about(Subject::Value(self.id))
    }

    fn head(&self, kind: &'static str) -> Row {
        self.result(self.blank().kind(kind).text(" "))
    }

    fn result(&self, row: Row) -> Row {
        if has_printed_result(self.recipe) { row.with(Piece::Def(self.id)).text(" = ") } else { row }
    }

    /// The flags and the operands.
    fn all(&self, row: Row) -> Row {
        self.operands(row.text(self.recipe.flags))
    }

    fn operands(&self, row: Row) -> Row {
        row.text(" ").values(self.recipe.operands.iter().copied().chain(self.predicates()))
    }

    fn predicates(&self) -> impl Iterator<Item = ValueId> + use<> {
        self.recipe.length.into_iter().chain(self.recipe.mask.filter(|_| self.recipe.form != Form::Plain))
    }

    /// Any instruction has a mask until it gets a recipe. As a last operand, that of a GEP would look like an index.
    fn pending_mask(&self, row: Row) -> Row {
        match self.recipe.mask.filter(|_| self.recipe.form == Form::Plain) {
            Some(mask) => row.text(" (mask ").value(mask).text(")"),
            None => row,
        }
    }

    /// Unrolled copies would otherwise look the same.
    fn part(&self, row: Row) -> Row {
        if self.recipe.part == 0 { row } else { row.text(format!(", ir<{}>", self.recipe.part)) }
    }
}

fn reduction_name(op: ReductionOp) -> &'static str {
    match op {
        ReductionOp::Binary(op) => op.keyword(),
        ReductionOp::Intrinsic(name) => name,
    }
}

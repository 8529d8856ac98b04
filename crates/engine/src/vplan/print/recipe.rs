//! Prints a recipe, by filling in the notation of its definition.

use itertools::Itertools;

use super::class::class_of;
use super::names::{has_printed_result, stands_for_source};
use super::{Piece, Row, Subject};
use crate::ir::{Function, Intrinsic, Op};
use crate::order::Ordered;
use crate::vplan::{BlockId, Form, Kind, Parameter, PhiRole, Plan, Recipe, Role, Slot, ValueId};

/// After a recipe in a replicate region whose scalars are put into a vector.
pub const PACKED: &str = "(S->V)";
/// After a latch's branch. A region's backedge is not printed, and LLVM's latches leave when their condition holds.
pub const REPEATS_IF_TRUE: &str = "(repeats if true)";

/// One row, and for an interleaved store one more for each field.
pub fn recipe_rows(plan: &Plan, function: &Function, id: ValueId) -> Vec<Row> {
    let printer = Printer {
        plan,
        function,
        id,
        recipe: &plan[id],
    };
    if plan.is_live_in(id) {
        return vec![
            printer
                .blank()
                .kind("Live-in")
                .text(" ")
                .with(Piece::Def(id)),
        ];
    }
    let definition = plan[id].definition();
    let row = definition
        .slots()
        .fold(printer.blank(), |row, slot| printer.fill(row, slot));
    let mut rows = vec![printer.asides(row).indented(definition.indent())];
    rows.extend(printer.stored_rows());
    rows
}

impl Row {
    fn kind(self, kind: &'static str) -> Self {
        self.with(Piece::Recipe(kind))
    }

    fn opcode(self, opcode: impl Into<String>) -> Self {
        self.with(Piece::Opcode(opcode.into()))
    }

    fn value(self, value: ValueId) -> Self {
        self.with(Piece::Use(value))
    }

    fn values(self, values: impl IntoIterator<Item = ValueId>) -> Self {
        self.list(values.into_iter().map(Piece::Use))
    }

    /// Words in capitals are LLVM's classes of recipe.
    fn words(self, text: &'static str) -> Self {
        text.split_inclusive(' ').fold(self, |row, spaced| {
            let word = spaced.trim_end();
            if is_in_capitals(word) {
                row.kind(word).text(&spaced[word.len()..])
            } else {
                row.text(spaced)
            }
        })
    }
}

fn is_in_capitals(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_uppercase())
}

struct Printer<'a> {
    plan: &'a Plan,
    function: &'a Function,
    id: ValueId,
    recipe: &'a Recipe,
}

impl Printer<'_> {
    fn fill(&self, row: Row, slot: Slot) -> Row {
        let recipe = self.recipe;
        match slot {
            Slot::Text(text) => row.words(text),
            Slot::Operand(role) => row.value(recipe.operand(role)),
            Slot::Parameter(name) => self.parameter(row, name),
            Slot::Result if has_printed_result(recipe) => row.with(Piece::Def(self.id)).text(" = "),
            Slot::Result => row,
            Slot::Word => self.word(row),
            Slot::Flags => row.text(recipe.flags),
            Slot::Class => self.class(row),
            Slot::Operands => row.values(recipe.operands.iter().copied().chain(self.limits())),
            Slot::Limits => self
                .limits()
                .fold(row, |row, limit| row.text(", ").value(limit)),
            Slot::Part if recipe.part == 0 => row,
            Slot::Part => row.text(format_args!(", ir<{}>", recipe.part)),
            Slot::Type => row.text(&recipe.ty),
            Slot::Predicate => row.text(recipe.op().and_then(Op::predicate).unwrap_or_default()),
            Slot::Reduction => match recipe.kind {
                Kind::Reduce(op) => row.opcode(format!("reduce.{}", op.name())),
                _ => row,
            },
            Slot::Callee => row.text(self.callee().unwrap_or_default()),
            Slot::Variant => match &recipe.kind {
                Kind::VariantCall { variant, .. } => row.text(&variant.name),
                _ => row,
            },
            Slot::Expression => match &recipe.kind {
                Kind::Expand(expr) => row.text(expr.display(self.function)),
                _ => row,
            },
            Slot::Arms => self.arms(row),
            Slot::Factor => row.text(
                recipe
                    .kind
                    .footprint()
                    .map_or(1, |footprint| footprint.fields.len()),
            ),
            Slot::Source => match recipe
                .source
                .and_then(|source| self.function[source].name.as_ref())
            {
                Some(name) => row.text(format_args!("%{name}")),
                None => row.text("<badref>"),
            },
            Slot::Edges => self
                .edges()
                .enumerate()
                .fold(row, |row, (position, (value, from))| {
                    let row = row
                        .text(if position == 0 { " [ " } else { ", [ " })
                        .value(value);
                    row.text(", ").with(Piece::Block(from)).text(" ]")
                }),
            Slot::Carried => {
                let start_first = self
                    .edges()
                    .ordered_by_key(|&(_, from)| from == self.plan.latch);
                row.values(start_first.map(|(value, _)| value))
            }
            Slot::Guarded => row.values(recipe.operands.last().copied()),
            Slot::ScalarEdges => row.text(self.scalar_edges().unwrap_or_default()),
            Slot::ExtraEdges => self.extra_edges(row),
        }
    }

    fn blank(&self) -> Row {
        Row::about(Subject::Value(self.id))
    }

    fn word(&self, row: Row) -> Row {
        match self.recipe.definition().word {
            word if is_in_capitals(word) => row.kind(word),
            _ if self.recipe.length.is_some() => row.opcode(format!("vp.{}", self.recipe.word())),
            _ => row.opcode(self.recipe.word()),
        }
    }

    fn class(&self, row: Row) -> Row {
        let class = class_of(
            &self.recipe.kind,
            self.recipe.form,
            stands_for_source(self.recipe, self.function),
        );
        if class != "WIDEN-GEP" {
            return row.kind(class);
        }
        // It says of the base and of each index whether it is the same in all lanes.
        let variation = |operand: ValueId| {
            if self.plan[operand].form == Form::Single {
                "Inv"
            } else {
                "Var"
            }
        };
        let row = row
            .kind(class)
            .text(" ")
            .text(variation(self.recipe.operand(Role::Base)));
        let indices = self.recipe.operands_of(Role::Indices).iter();
        indices.fold(row, |row, &index| {
            row.text(format_args!("[{}]", variation(index)))
        })
    }

    fn parameter(&self, row: Row, name: &str) -> Row {
        let mut kind = self.recipe.kind.clone();
        match kind.parameters().into_iter().find(|&(own, _)| own == name) {
            Some((_, Parameter::Switch(false))) | None => row,
            Some((_, Parameter::Switch(true))) => row.text(format_args!(" ({name})")),
            Some((_, parameter)) => row.text(parameter),
        }
    }

    /// A widened intrinsic goes without the types of its scalar form.
    fn callee(&self) -> Option<String> {
        let Op::Call(call) = self.recipe.kind.scalar_operation()? else {
            return None;
        };
        let name = call.callee.as_ref()?;
        Some(match Intrinsic::stem(name.as_str()) {
            Some(stem) if self.recipe.form == Form::Widen => format!("llvm.{stem}"),
            _ => format!("@{name}"),
        })
    }

    fn arms(&self, row: Row) -> Row {
        let (unmasked, masked) = self.recipe.arms();
        masked
            .iter()
            .enumerate()
            .fold(row.values(unmasked), |row, (position, &[value, mask])| {
                let is_first = position == 0 && unmasked.is_none();
                row.text(if is_first { "" } else { " " })
                    .value(value)
                    .text("/")
                    .value(mask)
            })
    }

    fn edges(&self) -> impl Iterator<Item = (ValueId, BlockId)> + '_ {
        self.recipe
            .operands
            .iter()
            .copied()
            .zip(self.recipe.incoming_blocks().iter().copied())
    }

    fn scalar_edges(&self) -> Option<String> {
        let phi = &self.function[self.recipe.source?];
        let values = phi
            .operands
            .iter()
            .map(|value| self.function.operand(value));
        let blocks = phi.blocks.iter().map(|&from| &self.function[from].name);
        Some(
            values
                .zip(blocks)
                .map(|(value, from)| format!(" [ {value}, %{from} ]"))
                .join(","),
        )
    }

    fn extra_edges(&self, row: Row) -> Row {
        let opening = match self.recipe.operands.len() {
            0 => return row,
            1 => " (extra operand: ",
            _ => " (extra operands: ",
        };
        let row = self
            .edges()
            .enumerate()
            .fold(row, |row, (position, (value, from))| {
                let row = row.text(if position == 0 { opening } else { ", " });
                row.value(value).text(" from ").with(Piece::Block(from))
            });
        row.text(")")
    }

    fn limits(&self) -> impl Iterator<Item = ValueId> + use<> {
        self.recipe
            .length
            .into_iter()
            .chain(self.recipe.mask.filter(|_| self.recipe.form != Form::Plain))
    }

    /// What follows the notation, in parentheses.
    fn asides(&self, mut row: Row) -> Row {
        if self.is_packed() {
            row = row.text(" ").text(PACKED);
        }
        // Any instruction has a mask until it gets a recipe. As a last operand, a GEP's would look like an index.
        if let Some(mask) = self.recipe.mask.filter(|_| self.recipe.form == Form::Plain) {
            row = row.text(" (mask ").value(mask).text(")");
        }
        if self.repeats_if_true() {
            row = row.text(" ").text(REPEATS_IF_TRUE);
        }
        row
    }

    fn is_packed(&self) -> bool {
        let users = |value| self.plan.users(value).iter().copied();
        let mut phis =
            users(self.id).filter(|&user| self.plan[user].phi_role() == Some(PhiRole::Predicated));
        self.recipe.form == Form::Replicate
            && self.recipe.op().is_some()
            && phis.any(|phi| users(phi).any(|user| self.plan[user].form == Form::Widen))
    }

    fn repeats_if_true(&self) -> bool {
        let repeats = |block: BlockId| {
            let region = self.plan[block].region.map(|region| &self.plan[region]);
            region.is_some_and(|it| {
                it.exiting == block && self.plan[block].successors.first() == Some(&it.entry)
            })
        };
        self.recipe.op() == Some(&Op::CondBr) && self.plan.block_of(self.id).is_some_and(repeats)
    }

    fn stored_rows(&self) -> impl Iterator<Item = Row> + '_ {
        let fields = self
            .recipe
            .kind
            .footprint()
            .map_or(&[][..], |footprint| footprint.fields);
        let stored = fields
            .iter()
            .positions(|&is_there| is_there)
            .zip(self.recipe.operands_of(Role::Stored));
        stored.map(|(field, &value)| {
            let row = self.blank().opcode("store").text(" ").value(value);
            row.text(format_args!(" to index {field}")).indented(2)
        })
    }
}

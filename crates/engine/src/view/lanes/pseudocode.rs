//! The plan's loop in the manner of C, for readers who do not know IR yet.
//!
//! ```text
//! for (index = 0; index < vector_trip_count; index += 4) {
//!   i = index + {0, 1, 2, 3};
//!   cmp = t0 > 0;
//!   where (cmp) a[i] = t0;
//! }
//! ```
//!
//! Addresses are written as subscripts, so the recipes that only compute them are left out.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::check::terms::{Term, Terms, operation};
use crate::data::{Line, Token, TokenKind};
use crate::ir::{Function, Op, Type};
use crate::vplan::{BlockId, Kind, PhiRole, Plan, Stage, ValueId};

/// Stands before and after the number of a value in a statement's text. No name has it.
const SLOT: char = '\0';

pub fn lines(plan: &Plan, function: &Function) -> Vec<Line> {
    let writer = Writer {
        plan,
        function,
        terms: Terms::new(plan, function),
    };
    let shown = writer.shown();
    let blocks = plan.loop_blocks();
    let carried = plan
        .phis(plan.header)
        .into_iter()
        .filter(|phi| shown.contains(phi) && plan[*phi].phi_role().is_some());
    let carried = carried
        .filter(|&phi| plan[phi].phi_role() != Some(PhiRole::CanonicalIv))
        .collect_vec();
    let assign = |phi: ValueId, from: BlockId, indent| {
        let value = plan[phi].incoming(from)?;
        let value = if plan[value].kind == Kind::ReductionStart {
            writer.expression(value)
        } else {
            writer.slot(value).text
        };
        Some(writer.line(
            Some(phi),
            indent,
            &format!("{} = {value};", writer.slot(phi).text),
        ))
    };
    let mut lines = carried
        .iter()
        .filter_map(|&phi| assign(phi, plan.preheader(), 0))
        .collect_vec();
    lines.extend(writer.opening());
    for (position, &block) in blocks.iter().enumerate() {
        let previous = blocks[position.saturating_sub(1)];
        if block != plan.header
            && (plan[block].predecessors[..] != [previous]
                || plan[previous].successors[..] != [block])
        {
            let label = Token::new(
                TokenKind::Label,
                format!("{}:", writer.label(block)),
                Some(block.into()),
            );
            lines.push(Line::new(Some(block.into()), vec![label]));
        }
        for recipe in plan.recipes(block).filter(|it| {
            shown.contains(it) && !(block == plan.header && plan[*it].phi_role().is_some())
        }) {
            lines.push(writer.line(Some(recipe), 2, &writer.statement(recipe, block)));
        }
        if let [next] = plan[block].successors[..]
            && block != plan.latch
            && blocks.get(position + 1) != Some(&next)
        {
            lines.push(writer.line(None, 2, &writer.jump(next)));
        }
    }
    lines.extend(carried.iter().filter_map(|&phi| assign(phi, plan.latch, 2)));
    lines.push(writer.line(None, 0, "}"));
    lines
}

struct Writer<'a> {
    plan: &'a Plan,
    function: &'a Function,
    terms: Terms<'a>,
}

impl Writer<'_> {
    /// The recipes that do something, and those that these need for more than an address.
    fn shown(&self) -> FxHashSet<ValueId> {
        let plan = self.plan;
        let in_loop: FxHashSet<_> = plan.loop_recipes().into_iter().collect();
        let is_root = |&id: &ValueId| {
            let recipe = &plan[id];
            let users = plan.users(id);
            let is_counter = matches!(recipe.kind, Kind::Induction(_) | Kind::Steps(_))
                && recipe.source.is_some();
            let is_effect = recipe.ty == Type::Void
                && !(recipe.kind == Kind::BranchOnCount && self.is_counted());
            is_counter
                || is_effect
                || (users.is_empty() && recipe.ty == Type::BOOL)
                || users.iter().any(|it| !in_loop.contains(it))
        };
        let mut pending = in_loop
            .iter()
            .copied()
            .filter(is_root)
            .map(|root| (root, false))
            .collect_vec();
        let mut seen = FxHashSet::default();
        while let Some((id, is_in_address)) = pending.pop() {
            let recipe = &plan[id];
            let is_in_address = is_in_address
                && !recipe.is_phi()
                && !matches!(recipe.kind, Kind::Blend | Kind::Splice);
            if in_loop.contains(&id)
                && recipe.phi_role() != Some(PhiRole::CanonicalIv)
                && seen.insert((id, is_in_address))
            {
                let address = self.cell(id).and(recipe.operands.last());
                pending.extend(
                    recipe
                        .uses()
                        .map(|used| (used, is_in_address || Some(&used) == address)),
                );
            }
        }
        seen.into_iter()
            .filter(|&(_, is_in_address)| !is_in_address)
            .map(|(id, _)| id)
            .collect()
    }

    /// Whether `index` steps by VF × UF, which the loop's first line then says.
    fn is_counted(&self) -> bool {
        self.plan
            .phis(self.plan.header)
            .iter()
            .any(|&phi| self.plan[phi].phi_role() == Some(PhiRole::CanonicalIv))
    }

    fn opening(&self) -> Vec<Line> {
        if self.plan.stage() == Stage::Scalar {
            return vec![self.line(None, 0, "for (;;) {")];
        }
        let lanes = |lanes: crate::ir::Lanes| lanes.to_string().replace(" x ", " * ");
        let legend = format!(
            "// Each variable has {} lanes. `where (m)` acts only in those that are on in m.",
            lanes(self.plan.lanes())
        );
        let step = lanes(self.plan.vf.times(self.plan.uf));
        let opening = match self.is_counted() {
            true => format!("for (index = 0; index < vector_trip_count; index += {step}) {{"),
            false => "for (;;) {".into(),
        };
        vec![
            Line::new(None, vec![Token::new(TokenKind::Comment, legend, None)]),
            self.line(None, 0, &opening),
        ]
    }

    fn statement(&self, id: ValueId, block: BlockId) -> String {
        let recipe = &self.plan[id];
        let successors = &self.plan[block].successors;
        let operands = recipe
            .operands
            .iter()
            .map(|&operand| self.slot(operand).text)
            .collect_vec();
        let statement = match (&recipe.kind, successors.as_slice()) {
            (Kind::Op(Op::Switch), [default, targets @ ..]) => {
                let cases = operands[1..]
                    .iter()
                    .zip(targets)
                    .map(|(case, &to)| format!("case {case}: {}", self.jump(to)));
                format!(
                    "switch ({}) {{ {} default: {} }}",
                    operands[0],
                    cases.format(" "),
                    self.jump(*default)
                )
            }
            (Kind::BranchOnMask, &[on, off]) => {
                format!(
                    "/* lane by lane */ if ({}) {} else {}",
                    operands[0],
                    self.jump(on),
                    self.jump(off)
                )
            }
            (_, &[leave, header]) if recipe.is_terminator() && header == self.plan.header => {
                format!("if ({}) {}", operands.join(" == "), self.jump(leave))
            }
            (_, &[header, leave]) if recipe.is_terminator() && header == self.plan.header => {
                format!("if (!{}) {}", operands.join(" == "), self.jump(leave))
            }
            (_, &[yes, no]) if recipe.is_terminator() => {
                format!(
                    "if ({}) {} else {}",
                    operands.join(" == "),
                    self.jump(yes),
                    self.jump(no)
                )
            }
            _ if recipe.writes_memory() => {
                let (address, values) = operands.split_last().expect("a store has an address");
                format!(
                    "{} = {};",
                    self.cell(id).unwrap_or_else(|| format!("*{address}")),
                    braced(values)
                )
            }
            _ if recipe.ty == Type::Void => format!("{};", self.expression(id)),
            _ => format!("{} = {};", self.slot(id).text, self.expression(id)),
        };
        let length = recipe
            .length
            .map(|length| format!("lane < {}", self.slot(length).text));
        match recipe
            .mask
            .map(|mask| self.slot(mask).text)
            .into_iter()
            .chain(length)
            .join(" && ")
        {
            condition if condition.is_empty() => statement,
            condition => format!("where ({condition}) {statement}"),
        }
    }

    fn expression(&self, id: ValueId) -> String {
        let recipe = &self.plan[id];
        let terms = recipe
            .operands
            .iter()
            .map(|&operand| self.slot(operand))
            .collect_vec();
        let texts = terms.iter().map(|term| term.text.as_str()).collect_vec();
        let call = |name: &str| format!("{name}({})", texts.join(", "));
        let times = |count: String, step: &str| {
            if step == "1" {
                count
            } else {
                format!("{count} * {step}")
            }
        };
        let plus = |base: &str, rest: String| {
            if base == "0" {
                rest
            } else {
                format!("{base} + {rest}")
            }
        };
        match (&recipe.kind, texts.as_slice()) {
            (_, &[address]) if recipe.reads_memory() => {
                self.cell(id).unwrap_or_else(|| format!("*{address}"))
            }
            (Kind::Op(Op::Gep(_)), &[base, ref indices @ ..]) => {
                format!("&{base}[{}]", indices.join("]["))
            }
            (Kind::Op(Op::Cast(_)), &[value]) => format!("({}){value}", recipe.ty),
            (Kind::Op(op) | Kind::VariantCall { call: op, .. }, _) => {
                operation(op, &terms).map_or_else(|| call(op.opcode()), |it| it.text)
            }
            (Kind::Phi { incoming, .. }, [earlier @ .., last]) => {
                let arms = earlier
                    .iter()
                    .zip(incoming)
                    .map(|(value, &from)| format!("came_from({}) ? {value} : ", self.label(from)));
                format!("{}{last}", arms.format(""))
            }
            (Kind::Blend, &[first, ..]) => {
                let arms = texts[2 - texts.len() % 2..]
                    .chunks(2)
                    .rev()
                    .map(|arm| format!("{} ? {} : ", arm[1], arm[0]));
                format!("{}{first}", arms.format(""))
            }
            (Kind::ApplyMask, &[value, mask]) => format!("applymask({value}, {mask})"),
            (Kind::Not, &[mask]) => format!("!{mask}"),
            (Kind::LogicalAnd, &[first, second]) => format!("{first} && {second}"),
            (Kind::Induction(_), &[start, "1", _]) => {
                plus(start, format!("index + {}", self.lane_numbers(id)))
            }
            (Kind::Induction(_), &[start, step, _]) => plus(
                start,
                format!("(index + {}) * {step}", self.lane_numbers(id)),
            ),
            (Kind::Steps(_), &[base, step]) => plus(base, times(self.lane_numbers(id), step)),
            (Kind::DerivedIv(_), &[start, count, step]) => plus(start, times(count.into(), step)),
            (Kind::ActiveLaneMask, &[base, limit]) => {
                format!("{base} + {} < {limit}", self.lane_numbers(id))
            }
            (Kind::ReductionStart, &[start, identity]) if recipe.part == 0 => {
                format!("{{{start}, {identity}, ...}}")
            }
            (Kind::ReductionStart, &[_, identity]) => identity.into(),
            (Kind::Member(field), &[group]) => format!("{group}.field{field}"),
            (Kind::Lane(lane), &[value]) => format!("{value}[{lane}]"),
            (Kind::BuildVector, _) => braced(&texts),
            (Kind::Reduce(op) | Kind::ReductionResult(op), _) => {
                call(&format!("reduce_{}", op.name()))
            }
            (Kind::Splice, _) => call("shift_in_last_lane"),
            (Kind::AnyOf, _) => call("any"),
            _ => call(&identifier(recipe.word())),
        }
    }

    /// What a load or a store accesses, in the source's terms.
    fn cell(&self, id: ValueId) -> Option<String> {
        let recipe = &self.plan[id];
        let access = recipe
            .source
            .filter(|_| recipe.reads_memory() || recipe.writes_memory())?;
        let cell = self.terms.of_cell(&self.function[access])?;
        Some(match recipe.kind {
            Kind::InterleaveLoad { .. } | Kind::InterleaveStore { .. } => {
                format!("record_of({cell})")
            }
            _ if recipe.part > 0 => format!("{cell}/*part {}*/", recipe.part),
            _ => cell,
        })
    }

    fn lane_numbers(&self, id: ValueId) -> String {
        let lanes = self.plan.lanes();
        let first = self.plan[id].part * lanes.min;
        match lanes.min {
            _ if lanes.scalable && first > 0 => format!("vscale * {first} + {{0, 1, ...}}"),
            _ if lanes.scalable => "{0, 1, ...}".into(),
            ..=4 => braced(&(first..first + lanes.min).collect_vec()),
            count => format!("{{{first}, {}, ..., {}}}", first + 1, first + count - 1),
        }
    }

    fn label(&self, block: BlockId) -> String {
        identifier(self.plan[block].name.as_str())
    }

    fn jump(&self, to: BlockId) -> String {
        let plan = self.plan;
        let is_outside = plan[to].role.wraps_source()
            || (plan[to].predecessors[..] == [plan.latch] && to != plan.header);
        if is_outside {
            "break;".into()
        } else {
            format!("goto {};", self.label(to))
        }
    }

    /// A constant as text, and any other value as a slot for a token.
    fn slot(&self, value: ValueId) -> Term {
        match self.plan.ir_value(value).and_then(|value| value.as_const()) {
            Some(_) => Term::simple(self.terms.of_recipe(value)),
            None => Term::simple(format!("{SLOT}{}{SLOT}", value.as_u32())),
        }
    }

    fn line(&self, id: Option<ValueId>, indent: u32, text: &str) -> Line {
        let token = |(position, piece): (usize, &str)| match piece.parse().map(ValueId::from_u32) {
            Ok(value) if position % 2 == 1 => {
                let kind = if Some(value) == id {
                    TokenKind::Def
                } else {
                    TokenKind::Use
                };
                Token::new(kind, self.terms.of_recipe(value), Some(value.into()))
            }
            _ => Token::plain(piece),
        };
        let tokens = text
            .split(SLOT)
            .enumerate()
            .filter(|(_, piece)| !piece.is_empty())
            .map(token);
        Line {
            indent,
            ..Line::new(id.map(Into::into), tokens.collect())
        }
    }
}

fn braced(items: &[impl std::fmt::Display]) -> String {
    if let [only] = items {
        only.to_string()
    } else {
        format!("{{{}}}", items.iter().format(", "))
    }
}

fn identifier(name: &str) -> String {
    name.to_lowercase().replace(['.', '-', ' '], "_")
}

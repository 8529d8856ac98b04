//! Spells what an access touches. The base and the subscripts come from the IR. The user's [path](super::path) gives
//! the fields and the number of subscripts, if it fits the address; if it does not, the pointer is cast.
//!
//! ```text
//! p + 8·i + 12     with the path  p[k].y      =>    p[i + 1].y
//! p + 8·i + 12     without one                =>    p[i + 1].at_4
//! ```

use itertools::Itertools;

use super::address::Address;
use super::constant::type_name;
use super::path::{Step, StepKind};
use super::symbols::plain_symbol;
use super::{Binding, Phrase, Sign, Term, Words};
use crate::ir::{InstId, Metadata, Op, Type, Value};
use crate::order::Ordered;

/// The steps of a path that lead from the base of an address to the cell.
struct Route<'p> {
    base: Phrase,
    lead: String,
    subscripts: &'p [Step],
    trail: String,
}

impl Words<'_> {
    /// `access` is the load or store that the user wrote for it.
    pub fn spell_cell(&self, pointer: &Term, ty: &Type, access: Option<InstId>) -> Phrase {
        let address = self.take_apart(pointer);
        let size = self.size_of(ty);
        let field_offset = access.and_then(|it| self.field_offset(it));
        let route = access.and_then(|it| self.route(it, &address));
        let is_plain = route
            .as_ref()
            .is_none_or(|it| it.lead.is_empty() && it.trail.is_empty() && it.subscripts.len() < 2);
        let routed = route.and_then(|route| self.follow(route, &address, size, field_offset));
        let unrouted = || {
            self.without_route(&address, size, field_offset)
                .filter(|_| is_plain)
        };
        routed
            .or_else(unrouted)
            .unwrap_or_else(|| self.through_cast(&address, ty))
    }

    /// `&a[i]`, or `p + 1`.
    pub(super) fn spell_pointer(&self, pointer: &Term) -> Phrase {
        let address = self.take_apart(pointer);
        let base = self.spell(address.base);
        let name = address
            .base
            .source
            .as_ref()
            .map_or_else(|| base.to_string(), |it| self.value(it));
        let known = self.element_sizes.get(&name).map(|&size| i128::from(size));
        let stepped = address
            .indices
            .iter()
            .map(|it| it.unit)
            .max()
            .filter(|&unit| unit > 1);
        let (base, size) = match known.or(stepped).filter(|&size| address.is_in(size)) {
            Some(size) => (base, size),
            None => (base.prefixed("(char *)"), 1),
        };
        let count = address.constant() / size;
        match (address.indices.is_empty(), count) {
            (true, 0) => self.spell(address.base),
            (true, ..0) => base.infix("-", Binding::Sum, Phrase::number(count.unsigned_abs())),
            (false, _) if base.binding == Binding::Atom => base
                .subscript(self.spell_sum(&address.indices, size, count))
                .prefixed("&"),
            _ => base.infix(
                "+",
                Binding::Sum,
                self.spell_sum(&address.indices, size, count),
            ),
        }
    }

    pub(super) fn spell_array(&self, pointer: &Term) -> Phrase {
        let address = self.take_apart(pointer);
        let users = pointer.source.as_ref().map_or(&[][..], |it| self.users(it));
        let mut accesses = users
            .iter()
            .filter(|&&it| self.function[it].address() == pointer.source.as_ref());
        match accesses.find_map(|&access| self.route(access, &address)) {
            Some(route) => route.base.at_least(Binding::Atom).text(&route.lead),
            None => self.spell_base(address.base),
        }
    }

    pub(super) fn find_element_sizes(&mut self) {
        for access in self.insts() {
            let inst = &self.function[access];
            let Some(pointer) = inst.address().map(|it| self.term(it)) else {
                continue;
            };
            let ty = if inst.ty == Type::Void {
                self.function.type_of(&inst.operands[0])
            } else {
                &inst.ty
            };
            let address = self.take_apart(&pointer);
            let is_element = !address.has_records
                && self.field_offset(access).is_none()
                && address.indices.iter().all(|it| it.unit <= self.size_of(ty))
                && self
                    .route(access, &address)
                    .is_none_or(|it| it.lead.is_empty() && it.trail.is_empty());
            if is_element {
                let size = self.size_of(ty) as u64;
                self.element_sizes
                    .entry(self.spell(address.base).to_string())
                    .or_insert(size);
            }
        }
    }

    /// A global goes without `&` here, as in `g.x`.
    fn spell_base(&self, base: &Term) -> Phrase {
        match base.constant().and_then(Value::as_global) {
            Some(name) => Phrase::plain(plain_symbol(name)),
            None => self.spell(base),
        }
    }

    fn route(&self, access: InstId, address: &Address) -> Option<Route<'_>> {
        let steps = &self.paths.get(&access)?.steps;
        let source = address.base.source.as_ref()?;
        let base = self.spell_base(address.base);
        let name = match source {
            Value::Const(_) => Some(base.to_string()),
            _ => self
                .variable(source)
                .map(str::to_owned)
                .or_else(|| self.local_array(source.as_inst()?)),
        };
        let own_path = source
            .as_inst()
            .and_then(|load| self.paths.get(&load))
            .map(|it| &it.steps[..]);
        let starts_with = |own: &[Step]| {
            own.len() <= steps.len() && own.iter().zip(steps).all(|(a, b)| a.text == b.text)
        };
        let (base, member, rest) = match (name.as_deref(), own_path) {
            (Some(name), _) if name == steps[0].text => (base, String::new(), &steps[1..]),
            (Some("this"), _) => (base, format!("->{}", steps[0].text), &steps[1..]),
            (_, Some(own)) if starts_with(own) => (base, String::new(), &steps[own.len()..]),
            // A container's `operator[]` has fetched the pointer.
            (None, None) if self.is_from_library(access) => {
                let length = steps.iter().position(Step::is_subscript)?;
                let id = base.tokens.iter().find_map(|token| token.id);
                (
                    Phrase::name(joined(&steps[..length]), id),
                    String::new(),
                    &steps[length..],
                )
            }
            _ => return None,
        };
        let (lead, rest) = rest.split_at(
            rest.iter()
                .position(Step::is_subscript)
                .unwrap_or(rest.len()),
        );
        let (subscripts, trail) =
            rest.split_at(rest.iter().take_while(|it| it.is_subscript()).count());
        // Another arrow would have been another load.
        let mut inner = lead
            .iter()
            .skip(usize::from(member.is_empty()))
            .chain(trail);
        inner.all(|step| step.text.starts_with('.')).then(|| Route {
            base,
            lead: member + &joined(lead),
            subscripts,
            trail: joined(trail),
        })
    }

    pub(super) fn is_from_library(&self, access: InstId) -> bool {
        let address = self.function[access].address().and_then(Value::as_inst);
        address
            .and_then(|it| self.anchors[it])
            .is_some_and(|anchor| anchor.is_call_site)
    }

    fn follow(
        &self,
        route: Route,
        address: &Address,
        size: i128,
        field_offset: Option<i128>,
    ) -> Option<Phrase> {
        let Route {
            base,
            lead,
            subscripts,
            trail,
        } = route;
        let start = base.at_least(Binding::Atom).text(&lead);
        let is_literal = |step: &Step| {
            matches!(
                step.kind,
                StepKind::Subscript {
                    is_literal: true,
                    ..
                }
            )
        };
        let has_fields = !lead.is_empty() || !trail.is_empty();
        if address.indices.is_empty() && (has_fields || subscripts.len() != 1) {
            // A pointer that moves may have done so since the value that the IR counts from.
            let moves = address
                .base
                .inst()
                .is_some_and(|it| self.function[it].is_phi());
            let is_exact =
                !moves || (subscripts.is_empty() && field_offset == Some(address.constant()));
            let is_written = has_fields && is_exact && subscripts.iter().all(is_literal);
            return is_written.then(|| start.text(&joined(subscripts)).text(&trail));
        }
        let has_literal = |step: &Step| {
            matches!(
                step.kind,
                StepKind::Subscript {
                    has_literal: true,
                    ..
                }
            )
        };
        let constant = match lead.is_empty() {
            true => address.constant(),
            false
                if address.offset == 0
                    || !trail.is_empty()
                    || subscripts.iter().any(has_literal) =>
            {
                address.offset
            }
            false => return None,
        };
        let units = self.units(address, trail.is_empty().then_some(size));
        let (cell, rest) = self.subscripted(start, address, &units, constant, !trail.is_empty())?;
        let is_at_field = if trail.is_empty() {
            rest == 0
        } else {
            field_offset.is_none_or(|it| it == rest) || !lead.is_empty()
        };
        (units.len() == subscripts.len() && is_at_field).then(|| cell.text(&trail))
    }

    /// The size that each subscript steps over, from the outermost on. `element` is that of the last, if it is known.
    fn units(&self, address: &Address, element: Option<i128>) -> Vec<i128> {
        let stepped = address.indices.iter().map(|index| index.unit);
        let larger = stepped.filter(|&unit| unit > element.unwrap_or(1));
        larger.chain(element).ordered().rev().dedup().collect()
    }

    /// Also gives the bytes that are left over.
    fn subscripted(
        &self,
        mut cell: Phrase,
        address: &Address,
        units: &[i128],
        mut rest: i128,
        ends_in_record: bool,
    ) -> Option<(Phrase, i128)> {
        let mut indices = address.indices.clone();
        for (position, &unit) in units.iter().enumerate() {
            let is_last = position + 1 == units.len();
            let own = indices
                .extract_if(.., |it| it.bytes % unit == 0)
                .collect_vec();
            // `m[i][j - 1]` is also `m[i - 1][j + 63]`, so a row takes the nearest multiple.
            let bias = if is_last && ends_in_record {
                0
            } else {
                unit / 2
            };
            let count = rest.saturating_add(bias).div_euclid(unit);
            rest = rest.wrapping_sub(count.wrapping_mul(unit));
            cell = cell.subscript(self.spell_sum(&own, unit, count));
        }
        indices.is_empty().then_some((cell, rest))
    }

    fn without_route(
        &self,
        address: &Address,
        size: i128,
        field_offset: Option<i128>,
    ) -> Option<Phrase> {
        let global = address.base.constant().and_then(Value::as_global);
        let is_whole = match global.and_then(|name| self.module.globals.get(name)) {
            Some(global) => !matches!(global.ty, Type::Array(..)),
            None => {
                matches!(address.base.inst().map(|it| &self.function[it].op), Some(Op::Alloca { ty, .. }) if ty.is_vector_element())
            }
        };
        let base = self.spell_base(address.base);
        let constant = address.constant();
        let is_field = address.has_records || field_offset.is_some();
        if address.indices.is_empty() {
            return match constant {
                0 if is_whole && !is_field => Some(base),
                _ if is_whole => Some(base.text(&format!(".at_{constant}"))),
                0.. if is_field => Some(
                    base.at_least(Binding::Atom)
                        .text(&format!("->at_{constant}")),
                ),
                0 if global.is_none() => Some(base.prefixed("*")),
                _ => address
                    .is_in(size)
                    .then(|| base.subscript(Phrase::number(constant / size))),
            };
        }
        let units = self.units(address, (!is_field).then_some(size));
        // Clang 23 steps over a record as over an array of bytes, so only the source tells rows from records.
        let (cell, rest) = self
            .subscripted(base, address, &units, constant, is_field)
            .filter(|_| !is_whole)?;
        match is_field {
            true => Some(cell.text(&format!(".at_{rest}"))),
            false => (rest == 0).then_some(cell),
        }
    }

    fn through_cast(&self, address: &Address, ty: &Type) -> Phrase {
        let size = self.size_of(ty);
        let cast = format!("({} *)", type_name(ty, Sign::Unknown)).replace("* *", "**");
        let base = self.spell(address.base);
        if address.is_in(size) {
            return base.prefixed(&cast).subscript(self.spell_sum(
                &address.indices,
                size,
                address.constant() / size,
            ));
        }
        let bytes = self.spell_sum(&address.indices, 1, address.constant());
        base.prefixed("(char *)")
            .infix("+", Binding::Sum, bytes)
            .prefixed(&cast)
            .prefixed("*")
    }

    /// Where in its record the access is, if type-based alias analysis says that it is in one.
    fn field_offset(&self, access: InstId) -> Option<i128> {
        match self.module.tuple(self.function[access].attachment("tbaa")?) {
            [record, field, Metadata::Value(offset), ..] if record != field => offset.as_signed(),
            _ => None,
        }
    }
}

fn joined(steps: &[Step]) -> String {
    steps.iter().map(|step| &step.text).join("")
}

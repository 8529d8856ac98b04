//! Turns the accesses to the fields of an array of records into one wide access and shuffles.
//!
//! ```text
//! x = gather p[2i]                  g = INTERLEAVE-GROUP load p[2i ...]      x0 y0 x1 y1 x2 y2 x3 y3
//! y = gather p[2i + 1]       =>     x = field 0 of g
//!                                   y = field 1 of g
//! ```
//!
//! A field that no access touches is a gap. A store must not write it, and a load must not read it past the end.

use itertools::Itertools;
use rustc_hash::FxHashMap;
use smallvec::smallvec;

use crate::analysis::InterleaveGroup;
use crate::ir::{Access, InstId, Op, Type};
use crate::vplan::{Context, Entity, Form, Kind, Log, Place, Plan, Recipe, Role, Tail, ValueId};

/// A group's recipes, by field.
struct Group {
    members: Vec<Option<ValueId>>,
    /// The first load or the last store, and its field.
    anchor: (usize, ValueId),
    element: Type,
    mask: Option<ValueId>,
    mask_gaps: bool,
}

pub fn form_interleave_groups(plan: &mut Plan, cx: &Context, log: &mut Log) {
    let groups = &cx.facts.evolution.memory.groups;
    if groups.is_empty() {
        return;
    }
    let accesses = plan
        .loop_recipes()
        .into_iter()
        .filter(|&it| plan[it].accesses_memory() && stands_for_like(plan, cx, it));
    let recipes: FxHashMap<InstId, ValueId> = accesses
        .filter_map(|it| Some((plan[it].source?, it)))
        .collect();
    let positions = plan.positions();
    for found in groups {
        let members = found
            .members
            .iter()
            .map(|member| recipes.get(member.as_ref()?).copied())
            .collect_vec();
        let present = members
            .iter()
            .enumerate()
            .filter_map(|(field, member)| Some((field, (*member)?)))
            .collect_vec();
        let Some((first, last)) = present
            .iter()
            .copied()
            .minmax_by_key(|&(_, it)| positions[it])
            .into_option()
        else {
            continue;
        };
        let anchor = if plan[first.1].reads_memory() {
            first
        } else {
            last
        };
        let entities: Vec<Entity> = present.iter().map(|&(_, member)| member.into()).collect();
        match Group::check(plan, cx, found, members, anchor) {
            Ok(group) => {
                group.form(plan, cx);
                let count = present.len();
                let stride = found.members.len();
                log.note(
                    &entities,
                    format_args!("{{0}} is in a group that covers {count} of every {stride} elements with one access."),
                );
            }
            Err(reason) => log.note(
                &entities,
                format_args!("{{0}} is not interleaved, because {reason}."),
            ),
        }
    }
}

/// Whether a recipe is still the operation that the analyses saw.
fn stands_for_like(plan: &Plan, cx: &Context, recipe: ValueId) -> bool {
    let scalar = plan[recipe]
        .source
        .map(|source| cx.function[source].op.opcode());
    plan[recipe]
        .op()
        .is_some_and(|op| Some(op.opcode()) == scalar)
}

impl Group {
    fn check(
        plan: &Plan,
        cx: &Context,
        found: &InterleaveGroup,
        members: Vec<Option<ValueId>>,
        anchor: (usize, ValueId),
    ) -> Result<Self, &'static str> {
        let recipe = &plan[anchor.1];
        let is_load = plan[anchor.1].reads_memory();
        let element = plan.element_type(anchor.1).clone();
        let may_read_on = plan.tail == Tail::RequiredEpilogue && cx.prefers_reading_gap(found);
        let mask_gaps = if is_load {
            members.last() == Some(&None) && !may_read_on
        } else {
            members.contains(&None)
        };
        let is_guarded = |value: ValueId| {
            plan.may_skip_first_lane(plan[value].mask)
                || matches!(plan[value].op(), Some(Op::Binary(_)) if !cx.may_speculate(plan, value))
        };
        let address = recipe.operand(Role::Address);
        if members[0].is_none()
            || members
                .iter()
                .flatten()
                .any(|&member| plan[member].mask != recipe.mask)
        {
            Err("its neighbours do not run in the same lanes")
        } else if (recipe.mask.is_some() || mask_gaps)
            && !cx
                .target
                .covers(cx.target.masked_access, cx.module, &element)
        {
            Err("that would take a masked access, which the target lacks")
        } else if plan.vf.scalable && !matches!(members.len(), 2 | 4) {
            Err("scalable vectors are interleaved by 2 or 4 only")
        } else if plan.may_skip_first_lane(recipe.mask)
            && plan.dependencies([address]).iter().any(is_guarded)
        {
            Err("its address is not known in lanes that are off")
        } else {
            Ok(Self {
                members,
                anchor,
                element,
                mask: recipe.mask,
                mask_gaps,
            })
        }
    }

    fn form(&self, plan: &mut Plan, cx: &Context) {
        let anchor = self.anchor.1;
        let present = self.members.iter().flatten().copied().collect_vec();
        let aligns = present
            .iter()
            .filter_map(|&member| cx.element_access(plan, member, &self.element).align);
        let access = Access::aligned(aligns.min().unwrap_or(1));
        let fields = self.members.iter().map(Option::is_some).collect();
        let pointer = self.pointer(plan, cx);
        let is_load = plan[anchor].reads_memory();
        let recipe = if is_load {
            let kind = Kind::InterleaveLoad {
                access,
                fields,
                mask_gaps: self.mask_gaps,
            };
            Recipe::new(kind, Form::Widen, self.element.clone(), &[pointer])
        } else {
            let operands = present
                .iter()
                .map(|&store| plan[store].operand(Role::Value))
                .chain([pointer])
                .collect::<Vec<_>>();
            Recipe::new(
                Kind::InterleaveStore { access, fields },
                Form::Widen,
                Type::Void,
                &operands,
            )
        };
        let group = plan.insert(
            Place::Before(anchor),
            Recipe {
                mask: self.mask,
                source: plan[anchor].source,
                ..recipe
            },
        );
        for (field, member) in self
            .members
            .iter()
            .enumerate()
            .rev()
            .filter_map(|(field, it)| Some((field, (*it)?)))
        {
            if is_load {
                plan.move_to(member, Place::After(group));
                plan.edit(member, |it| {
                    (it.kind, it.form, it.operands, it.mask) = (
                        Kind::Member(field as u32),
                        Form::Widen,
                        smallvec![group],
                        None,
                    )
                });
            } else {
                plan.replace(member, group);
            }
        }
    }

    /// Where the first lane's record starts.
    fn pointer(&self, plan: &mut Plan, cx: &Context) -> ValueId {
        let (field, anchor) = self.anchor;
        let place = Place::Before(self.anchor.1);
        let mut address = plan[anchor].operand(Role::Address);
        let ty = plan[address].ty.clone();
        if field > 0 {
            let back = plan.int(&cx.module.index_type(&ty), -(field as i128));
            address = plan.emit(
                place,
                Kind::Op(Op::Gep(self.element.clone())),
                Form::Widen,
                &ty,
                &[address, back],
            );
        }
        let kind = Kind::VectorPointer {
            element: self.element.clone(),
            stride: self.members.len() as i64,
        };
        plan.emit(place, kind, Form::Single, &ty, &[address])
    }
}

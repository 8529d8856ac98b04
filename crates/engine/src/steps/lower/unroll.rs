//! Unrolls by UF: each value of VF × UF lanes becomes UF *parts* of VF lanes.
//!
//! ```text
//! x = WIDEN load p                  x   = WIDEN load p
//! y = WIDEN add x, 1         =>     x.1 = WIDEN load p + VF
//!                                   y   = WIDEN add x, 1
//!                                   y.1 = WIDEN add x.1, 1
//! ```
//!
//! Scalars serve all parts. Recipes that look across lanes are told about all parts, or handed from part to part.

use cranelift_entity::SecondaryMap;

use crate::vplan::{Context, Few, Form, Kind, Log, Place, Plan, Recipe, Role, Unrolling, ValueId};

/// The parts of each value, the original first. A value that serves all parts has none.
struct Parts(SecondaryMap<ValueId, Vec<ValueId>>);

impl Parts {
    fn get(&self, value: ValueId, part: usize) -> ValueId {
        self.0[value].get(part).copied().unwrap_or(value)
    }

    fn last(&self, value: ValueId) -> ValueId {
        self.0[value].last().copied().unwrap_or(value)
    }
}

pub fn unroll_parts(plan: &mut Plan, cx: &Context, log: &mut Log) {
    if plan.uf == 1 {
        return;
    }
    let originals = plan.all_recipes();
    let parts = copy_recipes(plan, &originals);
    for &original in &originals {
        match &parts.0[original][..] {
            [] => rewire_shared(plan, &parts, original),
            copies => copies
                .iter()
                .enumerate()
                .skip(1)
                .for_each(|(part, &copy)| rewire_part(plan, &parts, original, copy, part)),
        }
    }
    for &original in &originals {
        if plan[original].definition().unrolling == Unrolling::Packed {
            parts.0[original]
                .windows(2)
                .for_each(|pair| go_on_after(plan, cx, pair[0], pair[1]));
        }
    }
    let copied = originals
        .iter()
        .filter(|&&original| !parts.0[original].is_empty())
        .count();
    let uf = plan.uf;
    log.note(
        &[],
        format_args!(
            "{copied} recipes now come in {uf} parts; the other {} serve all parts.",
            originals.len() - copied
        ),
    );
}

fn has_parts(recipe: &Recipe) -> bool {
    match recipe.definition().unrolling {
        Unrolling::ByForm => recipe.form != Form::Single,
        Unrolling::FromFirstPart
        | Unrolling::Accumulating
        | Unrolling::Shifting
        | Unrolling::Chained
        | Unrolling::Packed => true,
        Unrolling::OfLastPart | Unrolling::OfAllParts => false,
    }
}

fn copy_recipes(plan: &mut Plan, originals: &[ValueId]) -> Parts {
    let mut parts = Parts(SecondaryMap::new());
    for &original in originals
        .iter()
        .filter(|&&original| has_parts(&plan[original]))
    {
        parts.0[original].push(original);
    }
    for region in plan.replicate_regions() {
        let mut blocks = region;
        for part in 0..plan.uf {
            if part > 0 {
                let recipes;
                (blocks, recipes) = plan.copy_replicate_region(region, blocks[2]);
                recipes
                    .into_iter()
                    .for_each(|(original, copy)| parts.0[original].push(copy));
            }
            blocks
                .into_iter()
                .for_each(|block| plan[block].part = Some(part));
        }
    }
    for &original in originals {
        while (1..plan.uf as usize).contains(&parts.0[original].len()) {
            let copy = plan.insert(Place::After(parts.last(original)), plan.copy_of(original));
            parts.0[original].push(copy);
        }
    }
    parts
}

fn rewire_part(plan: &mut Plan, parts: &Parts, original: ValueId, copy: ValueId, part: usize) {
    plan.edit(copy, |copy| {
        copy.part = part as u32;
        let from_part_before = match copy.definition().unrolling {
            Unrolling::FromFirstPart => return,
            Unrolling::Shifting => Some((
                Role::Previous,
                parts.get(copy.operand(Role::Current), part - 1),
            )),
            Unrolling::Accumulating => Some((Role::Accumulator, parts.get(original, part - 1))),
            Unrolling::Chained => Some((Role::Previous, parts.get(original, part - 1))),
            Unrolling::ByForm
            | Unrolling::Packed
            | Unrolling::OfLastPart
            | Unrolling::OfAllParts => None,
        };
        copy.uses_mut()
            .for_each(|used| *used = parts.get(*used, part));
        if let Some((role, value)) = from_part_before {
            copy.set_operand(role, value);
        }
    });
}

/// Starts a part of a compressing store or an expanding load where the part before it has ended.
fn go_on_after(plan: &mut Plan, cx: &Context, before: ValueId, access: ValueId) {
    let address = plan[before].operand(Role::Address);
    let ty = plan[address].ty.clone();
    let size = cx.module.alloc_size(plan.element_type(access)).unwrap_or(0);
    let size = plan.int(&cx.module.index_type(&ty), size.into());
    let mask = plan[before].mask.unwrap_or_else(|| plan.bool(true));
    let further = Recipe {
        part: plan[access].part,
        origin: plan[access].origin,
        ..Recipe::new(Kind::CountActive, Form::Single, ty, &[address, size, mask])
    };
    let further = plan.insert(Place::Before(access), further);
    plan.edit(access, |access| access.set_operand(Role::Address, further));
}

/// For a recipe that serves all parts. What is accumulated through the parts has its result in the last.
fn rewire_shared(plan: &mut Plan, parts: &Parts, id: ValueId) {
    let recipe = &plan[id];
    let wants_last = recipe.definition().unrolling == Unrolling::OfLastPart;
    let mut operands = Few::new();
    for ((role, _), operand) in recipe.named_operands() {
        if role == Role::Parts {
            operands.extend((0..plan.uf as usize).map(|part| parts.get(operand, part)));
        } else if wants_last || plan[operand].definition().unrolling == Unrolling::Accumulating {
            operands.push(parts.last(operand));
        } else {
            operands.push(operand);
        }
    }
    plan.edit(id, |recipe| recipe.operands = operands);
}

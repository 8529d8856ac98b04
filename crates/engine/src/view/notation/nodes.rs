//! A plan's recipes, as the outline sees them.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Voice;
use super::outline::{Node, Outline, Sharing};
use crate::Id;
use crate::ir::{Op, Type, Value};
use crate::vplan::print::stands_for_source;
use crate::vplan::{Form, Kind, LiveIn, Nature, PhiRole, Plan, Recipe, ValueId};

/// `masks` are the values that this plan uses as masks, or has noted as such.
pub fn outline(plan: &Plan, voice: &Voice, masks: &FxHashSet<ValueId>) -> Outline {
    let mut nodes = Vec::new();
    let mut starts = FxHashMap::default();
    let mut loops = Vec::new();
    let mut names = names(plan, voice, masks);
    for block in plan.blocks() {
        starts.insert(block, nodes.len());
        nodes.extend(plan.recipes(block).map(|id| {
            let recipe = &plan[id];
            Node {
                id: id.into(),
                block: block.into(),
                nature: if masks.contains(&id)
                    && !recipe.is_phi()
                    && nature(recipe) != Nature::Logic
                {
                    Nature::Notable
                } else {
                    nature(recipe)
                },
                uses: recipe.uses().map(Id::from).collect(),
                form: recipe.form,
                mask: recipe.mask.or(recipe.length).map(Id::from),
                name: names.remove(&id),
                sharing: sharing(plan, id),
                source: recipe.source,
            }
        }));
        let headers = plan[block]
            .successors
            .iter()
            .filter_map(|to| starts.get(to));
        loops.extend(headers.map(|&first| (first, nodes.len().saturating_sub(1))));
    }
    Outline::new(nodes, &loops, &voice.words)
}

fn sharing(plan: &Plan, id: ValueId) -> Sharing {
    let recipe = &plan[id];
    let is_counter = match recipe.kind {
        Kind::Phi {
            role: PhiRole::Ir, ..
        } => return Sharing::Always,
        Kind::Phi {
            role: PhiRole::Ordinary,
            ..
        } => plan.block_of(id) == Some(plan.header),
        Kind::Induction(_) | Kind::Steps(_) => true,
        _ => false,
    };
    let source = recipe.source.filter(|_| is_counter && recipe.part == 0);
    source.map_or(Sharing::Never, Sharing::Induction)
}

fn nature(recipe: &Recipe) -> Nature {
    match &recipe.kind {
        Kind::Op(Op::Load(_)) if recipe.form != Form::Plain => Nature::NotableLoad,
        Kind::Op(op) => Nature::of_operation(op, &recipe.ty),
        Kind::WideLoad { reversed: true, .. } => Nature::NotableLoad,
        Kind::Member(_) if recipe.part == 0 && recipe.source.is_some() => Nature::NotableLoad,
        Kind::VariantCall { .. } if recipe.ty == Type::Void => Nature::Write,
        _ => recipe.definition().nature,
    }
}

fn names(plan: &Plan, voice: &Voice, masks: &FxHashSet<ValueId>) -> FxHashMap<ValueId, String> {
    let recipes = plan.all_recipes();
    let own = |&id: &ValueId| {
        let mask = masks.contains(&id).then(|| mask_name(plan, voice, id));
        Some((id, mask.flatten().or_else(|| own_name(plan, voice, id))?))
    };
    let mut names: FxHashMap<_, _> = recipes.iter().filter_map(own).collect();
    // A phi that the plan adds, such as a mask that goes round the loop, gives its name to what it is fed.
    for phi in plan.phis(plan.header) {
        let is_added =
            plan[phi].name.is_some() && !stands_for_source(&plan[phi], voice.words.function);
        if let Some(name) = names.get(&phi).filter(|_| is_added).cloned() {
            let fed = plan[phi]
                .operands
                .iter()
                .filter(|it| !masks.contains(it) && !plan.is_live_in(**it));
            names.extend(fed.map(|&value| (value, name.clone())));
        }
    }
    // What the plan adds to start, hold or hand on a variable's value belongs to that variable.
    for &id in recipes.iter().rev().chain(&recipes) {
        let recipe = &plan[id];
        if names.contains_key(&id) || recipe.source.is_some() || recipe.ty == Type::BOOL {
            continue;
        }
        let joins = |value: ValueId| matches!(nature(&plan[value]), Nature::Phi | Nature::Choice);
        let users = plan
            .users(id)
            .iter()
            .copied()
            .filter(|&user| plan[user].is_phi() || joins(id) && joins(user));
        let operands = recipe
            .operands
            .iter()
            .copied()
            .filter(|_| joins(id) || recipe.kind == Kind::BuildVector);
        let relatives = users
            .chain(operands)
            .filter(|&it| plan[it].ty == recipe.ty)
            .collect_vec();
        if let Some(name) = relatives.iter().find_map(|it| names.get(it)) {
            names.insert(id, name.clone());
        }
    }
    names
}

pub fn mask_name(plan: &Plan, voice: &Voice, mask: ValueId) -> Option<String> {
    let colour = voice.palette.colour(plan[mask].origin.unwrap_or(mask))?;
    Some(voice.words.unused_name(format!("m{}", colour + 1)))
}

/// The user's variable, or a name for what the plan keeps count with.
pub fn own_name(plan: &Plan, voice: &Voice, id: ValueId) -> Option<String> {
    let words = &voice.words;
    let recipe = &plan[id];
    let is_copy = stands_for_source(recipe, words.function);
    let added = recipe
        .name
        .as_ref()
        .filter(|_| !is_copy)
        .map_or("", |name| name.as_str());
    let name = match (&recipe.kind, added) {
        (Kind::LiveIn(LiveIn::Ir(_)), _) => return None,
        (Kind::LiveIn(LiveIn::VfTimesUf), _) | (_, "vf.x.uf") => "lanes",
        (Kind::LiveIn(LiveIn::VectorTripCount), _) | (_, "n.vec") => "vector_end",
        (Kind::LiveIn(LiveIn::BackedgeTakenCount), _) | (_, "trip.count.minus.1") => "last_index",
        (
            Kind::Phi {
                role: PhiRole::CanonicalIv | PhiRole::ExplicitLengthIv,
                ..
            },
            _,
        )
        | (_, "index.next") => "index",
        (Kind::InterleaveLoad { .. }, _) => "records",
        (Kind::ExplicitVectorLength, _) => "length",
        (_, "again" | "when" | "vscale") => added,
        (_, "any") => "chosen",
        (_, "leave") => "leaves",
        (_, "seen.snan" | "seen.nan") => "seen_nan",
        (_, "best.value" | "best.value.next") => "best_value",
        (_, "so.far" | "so.far.next") => "so_far",
        _ if plan.trip_count == Some(id) => "trip_count",
        _ => {
            let source = recipe
                .source
                .filter(|&it| words.function[it].ty == recipe.ty)?;
            // Once the plan counts by itself, an `i + 1` is only an expression.
            let is_carried = || plan.users(id).iter().any(|&user| plan[user].is_phi());
            if words.is_stepped_counter(&Value::Inst(source)) && !is_carried() {
                return None;
            }
            let variable = words.variable(&Value::Inst(source)).map(str::to_owned);
            return variable.or_else(|| words.temporary(source));
        }
    };
    Some(words.unused_name(name.to_owned()))
}

//! The rules `forms` and `masks`, and what the rule `milestone` says of each recipe.

use std::fmt::from_fn;

use super::{Rule, Subject, Verdict, Verifier};
use crate::ir::{IntrinsicClass, Op, Type};
use crate::vplan::{
    Form, Kind, Limits, LiveIn, Milestone, PhiRole, Position, Recipe, Stage, ValueId,
};

impl Verifier<'_> {
    pub fn recipe(&self, subject: Subject) -> Verdict {
        self.form(subject)?;
        self.limits(subject)?;
        self.timeliness(subject)
    }

    fn form(&self, subject: Subject) -> Verdict {
        let Subject { id, recipe, .. } = subject;
        let is_allowed = subject.definition.forms.contains(&recipe.form);
        Rule::Forms.require(
            is_allowed,
            id,
            format_args!("cannot have the form `{}`", recipe.form),
        )?;
        let has_lanes = recipe.form != Form::Single && recipe.phi_role() != Some(PhiRole::Ir);
        let fault = format_args!("has the type {}, which a vector cannot hold", recipe.ty);
        Rule::Forms.require(!has_lanes || fits_in_lane(&recipe.ty), id, fault)?;
        if recipe.form == Form::Widen && recipe.is_call() {
            let intrinsic = recipe.op().and_then(Op::intrinsic);
            let has_vector_form =
                intrinsic.is_some_and(|intrinsic| intrinsic.class != IntrinsicClass::Hint);
            Rule::Forms.require(
                has_vector_form,
                id,
                "calls a function that has no vector form",
            )?;
        }
        Ok(())
    }

    fn limits(&self, subject: Subject) -> Verdict {
        let plan = self.plan;
        let Subject { id, recipe, .. } = subject;
        let require = |holds, fault: &str| Rule::Masks.require(holds, id, fault);
        let limits = subject.definition.limits;
        if let Some(mask) = recipe.mask {
            require(limits != Limits::None, "cannot have a mask")?;
            require(plan[mask].ty == Type::BOOL, "has a mask that is no i1")?;
            require(
                self.has_reached(Milestone::Linear),
                "has a mask, while branches still say which lanes run it",
            )?;
            require(
                recipe.form != Form::Single,
                "is done once for all lanes, and so cannot have a mask",
            )?;
            let is_unguarded =
                recipe.form == Form::Replicate && self.has_reached(Milestone::Guarded);
            require(
                !is_unguarded,
                "runs lane by lane, and so needs a replicate region in the place of its mask",
            )?;
        }
        if let Some(length) = recipe.length {
            require(
                limits == Limits::MaskAndLength,
                "cannot have an explicit vector length",
            )?;
            require(
                plan[length].ty == Type::I32,
                "has a vector length that is no i32",
            )?;
        }
        Ok(())
    }

    /// Whether the plan may have this recipe yet, and still.
    fn timeliness(&self, subject: Subject) -> Verdict {
        let plan = self.plan;
        let Subject {
            id,
            block,
            recipe,
            definition,
        } = subject;
        let not_after = |milestone: Milestone, is_such: bool, what: &str| {
            let fault = from_fn(|f| write!(f, "{what}, though {}", milestone.meaning()));
            Rule::Milestone.require(!(is_such && self.has_reached(milestone)), id, fault)
        };
        let not_before = |milestone: Milestone, is_such: bool, what: &str| {
            let fault = from_fn(|f| write!(f, "{what} before {}", milestone.meaning()));
            Rule::Milestone.require(!is_such || self.has_reached(milestone), id, fault)
        };
        let lives = &definition.lives;
        not_before(lives.start, true, "has no place in a plan")?;
        not_after(lives.end, true, "is still there")?;

        let is_plain = recipe.form == Form::Plain;
        let is_in_loop = self.is_in_loop(block);
        let is_terminator = definition.position == Position::End;
        let is_fork = is_terminator && is_in_loop && block != plan.latch;
        not_before(
            Milestone::Vector,
            !is_plain,
            "cannot have another form than `plain`",
        )?;
        not_before(
            Milestone::Linear,
            is_fork && !is_plain,
            "cannot be taken by all lanes together",
        )?;
        not_after(
            Milestone::Vector,
            is_plain && !is_in_loop,
            "runs for each lane outside the loop",
        )?;
        not_after(
            Milestone::Vector,
            is_plain && is_terminator && !is_fork,
            "lets lanes leave one by one",
        )?;
        let follows_lanes = is_plain && definition.position != Position::Body;
        not_after(
            Milestone::Linear,
            follows_lanes,
            "follows each lane's own path",
        )?;
        not_after(Milestone::Recipes, is_plain, "has no recipe")?;

        let is_count = |used: ValueId| matches!(&plan[used].kind, Kind::LiveIn(it) if !matches!(it, LiveIn::Ir(_)));
        let uses_count = recipe.uses().any(is_count);
        not_before(
            Milestone::Vector,
            uses_count,
            "cannot use a count of the vector loop",
        )?;
        not_after(Milestone::Concrete, uses_count, "uses a symbolic count")?;
        self.lane_numbers(id, recipe)
    }

    fn lane_numbers(&self, id: ValueId, recipe: &Recipe) -> Verdict {
        let plan = self.plan;
        let parts = if plan.stage() == Stage::Unrolled {
            plan.uf
        } else {
            1
        };
        Rule::Milestone.require(
            recipe.part < parts,
            id,
            "belongs to a part that the plan does not have",
        )?;
        let is_missing = matches!(recipe.kind, Kind::Lane(lane) if lane >= plan.vf.min);
        Rule::Milestone.require(!is_missing, id, "reads a lane that a vector does not have")?;
        let lists_lanes =
            recipe.form == Form::Replicate || matches!(recipe.kind, Kind::BuildVector);
        let is_lowered = self.has_reached(Milestone::Concrete);
        Rule::Forms.require(
            !(lists_lanes && is_lowered && plan.vf.scalable),
            id,
            "goes through the lanes of a scalable vector",
        )
    }
}

fn fits_in_lane(ty: &Type) -> bool {
    match ty {
        Type::Void => true,
        Type::Struct(body) => body.fields.iter().all(Type::is_vector_element),
        _ => ty.is_vector_element(),
    }
}

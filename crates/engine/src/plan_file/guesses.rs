//! What a line most likely means where its notation does not say. A detail overrules each guess.
//!
//! These are part of the format: a stored file has no detail where the guess was right, so none may ever change.

use super::recipes::{Draft, Recipes, Reference};
use super::scanner::Word;
use super::statement::Statement;
use crate::analysis::Stepping;
use crate::ir::{BinaryOp, Flags, Inst, InstId, Op, Type, Value};
use crate::vplan::{
    BlockId, Effect, Form, Kind, Milestone, Parameter, PhiRole, Position, Recipe, Role, Typing,
};

/// Tells apart two kinds that are printed alike.
pub fn variety(kind: &Kind, form: Form) -> Option<&'static str> {
    match kind {
        Kind::Op(Op::Load(_) | Op::Store(_)) if form == Form::Widen => Some("indexed"),
        Kind::Phi {
            role: PhiRole::Ordinary,
            ..
        } => Some("ordinary"),
        Kind::Phi {
            role: PhiRole::Skipped,
            ..
        } => Some("skipped"),
        _ => kind
            .footprint()
            .filter(|footprint| footprint.fields.len() == 1)
            .map(|_| "consecutive"),
    }
}

impl Recipes<'_> {
    /// The recipe that a word names, if it has been read.
    fn earlier(&self, word: Word) -> Option<&Draft> {
        match self.lookup(word)? {
            Reference::Recipe(position) => self.drafts.get(position),
            Reference::Outside(_) | Reference::Count(_) => None,
        }
    }

    fn address_of(&self, statement: &Statement) -> Option<Reference> {
        let named = statement
            .named
            .iter()
            .find(|&&(role, _)| role == Role::Address)
            .map(|(_, word)| word);
        self.lookup(*named.or(statement.listed.get(1))?)
    }

    pub(super) fn guess_variety(&self, statement: &Statement) -> &'static str {
        let is_pointer_to_vector = |&(_, word): &(Role, Word)| {
            self.earlier(word)
                .is_some_and(|draft| matches!(draft.recipe.kind, Kind::VectorPointer { .. }))
        };
        match statement.named.first() {
            None => "ordinary",
            Some(address) if is_pointer_to_vector(address) => "consecutive",
            Some(_) => "indexed",
        }
    }

    /// A value goes by the name of its instruction, a branch by its block, and a store by its address.
    pub(super) fn guess_source(&self, statement: &Statement, block: BlockId) -> Option<InstId> {
        let function = self.names.function;
        if let Some(result) = statement.result {
            return self.names.inst(result.inside("ir<%")?.text);
        }
        let definition = statement.kind.definition(statement.form);
        if definition.position == Position::End {
            let branch = function.terminator(
                self.plan[block]
                    .source
                    .filter(|&it| self.names.is_in_loop(it))?,
            );
            return Some(branch)
                .filter(|&it| statement.kind.scalar_operation() == Some(&function[it].op));
        }
        let mut address = self
            .address_of(statement)
            .filter(|_| definition.effect == Effect::WritesMemory)?;
        let mut user = self.drafts.len();
        loop {
            match address {
                Reference::Outside(value) => return self.names.only_store_to(&value),
                Reference::Recipe(position) if position < user => {
                    let draft = &self.drafts[position];
                    if let Some(source) = draft.recipe.source {
                        return self.names.only_store_to(&Value::Inst(source));
                    }
                    address = draft.operands.first()?.clone();
                    user = position;
                }
                Reference::Recipe(_) | Reference::Count(_) => return None,
            }
        }
    }

    /// The forms that it may have, the likeliest first.
    pub(super) fn guess_forms(
        &self,
        statement: &Statement,
        block: BlockId,
        is_copy: bool,
    ) -> [Form; 4] {
        let reached = self.plan.reached;
        let is_in_loop = (self.plan.header..=self.plan.latch).contains(&block);
        let position = statement.kind.definition(statement.form).position;
        let is_undecided = match position {
            Position::End => reached < Milestone::Linear && block != self.plan.latch,
            Position::Top | Position::HeaderTop => reached < Milestone::Linear,
            Position::Body => reached < Milestone::Recipes && is_copy,
        };
        let varies = |&word: &Word| match self.lookup(word) {
            Some(Reference::Recipe(other)) => self
                .drafts
                .get(other)
                .is_none_or(|it| it.recipe.form != Form::Single),
            _ => false,
        };
        if reached < Milestone::Vector || (is_in_loop && is_undecided) {
            [Form::Plain, Form::Widen, Form::Single, Form::Replicate]
        } else if is_in_loop && statement.listed.iter().any(varies) {
            [Form::Widen, Form::Single, Form::Replicate, Form::Plain]
        } else {
            [Form::Single, Form::Widen, Form::Replicate, Form::Plain]
        }
    }

    /// Whether the last of a list of any length is a mask.
    pub(super) fn guess_masked(&self, statement: &Statement, source: Option<&Inst>) -> bool {
        if statement.callee.is_some() {
            return source.is_some_and(|call| call.operands.len() + 1 == statement.listed.len());
        }
        let last = statement
            .listed
            .last()
            .and_then(|&word| self.type_of(&self.lookup(word)?));
        statement.listed.len() > 1 && last == Some(&Type::BOOL)
    }

    /// `known` has the type of each operand that is no constant, and has been read.
    pub(super) fn guess_type(
        &self,
        recipe: &Recipe,
        has_result: bool,
        known: &[Option<&Type>],
    ) -> Type {
        let definition = recipe.definition();
        let typed = definition.roles(known.len()).zip(known);
        let as_operand = typed
            .filter(|((_, typing), _)| *typing == Typing::AsResult)
            .find_map(|(_, &ty)| ty);
        let as_source = recipe
            .source
            .map(|source| &self.names.function[source].ty)
            .filter(|&ty| *ty != Type::Void);
        match (definition.result, &recipe.kind) {
            (Typing::Void, _) => Type::Void,
            _ if !has_result => Type::Void,
            (Typing::Bool, _) => Type::BOOL,
            (Typing::I32, _) => Type::I32,
            (Typing::Index, _) => self.plan.index_type.clone(),
            (_, Kind::Expand(expr)) => expr.ty(self.names.function).clone(),
            (Typing::Pointer, _) => as_operand.cloned().unwrap_or(Type::Ptr(0)),
            _ => as_operand
                .or(as_source)
                .or(known.first().copied().flatten())
                .unwrap_or(&self.plan.index_type)
                .clone(),
        }
    }

    /// The type of the constant `text`, which is the operand at `position`.
    pub(super) fn guess_constant_type(
        &self,
        recipe: &Recipe,
        known: &[Option<&Type>],
        position: usize,
        text: &str,
    ) -> Type {
        let function = self.names.function;
        let typings = || {
            recipe
                .definition()
                .roles(known.len())
                .map(|(_, typing)| typing)
        };
        let alike = typings()
            .zip(known)
            .filter(|&(typing, _)| typing == Typing::Alike)
            .find_map(|(_, &ty)| ty);
        let source = recipe.source.map(|source| &function[source]);
        let in_source = source.and_then(|source| {
            source
                .operands
                .get(if recipe.writes_memory() { 0 } else { position })
        });
        match (typings().nth(position), text) {
            (Some(Typing::Step), _) if recipe.ty.is_ptr() => self.plan.index_type.clone(),
            (Some(Typing::AsResult | Typing::Step), _) => recipe.ty.clone(),
            (Some(Typing::Bool), _) | (_, "true" | "false") => Type::BOOL,
            (Some(Typing::Index), _) => self.plan.index_type.clone(),
            (Some(Typing::Pointer), _) => Type::Ptr(0),
            (Some(Typing::Alike), _) if let Some(ty) = alike => ty.clone(),
            _ if let Some(operand) = in_source => function.type_of(operand).clone(),
            _ => self.plan.index_type.clone(),
        }
    }

    /// Fills in the parameters that a line does not show.
    pub(super) fn guess_parameters(&self, recipe: &mut Recipe, first_operand: Option<&Reference>) {
        let function = self.names.function;
        let scalar = recipe.source.map(|source| &function[source].op);
        let feeding = match first_operand {
            Some(&Reference::Recipe(position)) => self
                .drafts
                .get(position)
                .and_then(|draft| draft.recipe.op()),
            _ => None,
        };
        for (_, parameter) in recipe.kind.parameters() {
            match (parameter, scalar.or(feeding)) {
                (Parameter::Alignment(access), Some(Op::Load(own) | Op::Store(own)))
                    if scalar.is_some() =>
                {
                    access.align = own.align;
                }
                (Parameter::Element(element), Some(Op::Gep(own))) => *element = own.clone(),
                (Parameter::Stepping(stepping), _) => {
                    *stepping = match recipe.ty {
                        Type::Ptr(_) => Stepping::Pointer,
                        Type::Float(_) => Stepping::Float(BinaryOp::FAdd, Flags::empty()),
                        _ => Stepping::Int,
                    }
                }
                _ => {}
            }
        }
    }
}

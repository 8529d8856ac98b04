//! One recipe of each notation, for the reader to try on a line.

use std::rc::Rc;

use indexmap::IndexMap;
use strum::IntoEnumIterator;

use crate::analysis::{Expr, Stepping};
use crate::ir::{Access, BinaryOp, CastOp, FloatPredicate, IntPredicate, Name, Op, Type, Value};
use crate::vplan::{Few, Form, Kind, PhiRole, Slot, Variant};

/// Under a word that a line must have to be one of them.
pub struct Samples(IndexMap<String, Vec<(Kind, Form)>>);

impl Samples {
    pub fn new() -> Self {
        let mut samples = IndexMap::<_, Vec<_>>::new();
        for kind in kinds() {
            for form in Form::iter().filter(|form| kind.definition(*form).forms.contains(form)) {
                let word = if kind.definition(form).has_slot(Slot::Word) {
                    kind.word()
                } else {
                    ""
                };
                samples
                    .entry(word.to_owned())
                    .or_default()
                    .push((kind.clone(), form));
            }
        }
        Self(samples)
    }

    pub fn for_line<'s>(&'s self, line: &'s str) -> impl Iterator<Item = &'s (Kind, Form)> {
        let first_word = |words: &'s String| words.split(' ').next().unwrap_or_default();
        self.0
            .iter()
            .filter(move |(words, _)| line.contains(first_word(words)))
            .flat_map(|(_, samples)| samples)
    }
}

/// Each kind with default parameters, and with those others that change its notation.
fn kinds() -> Vec<Kind> {
    let call = Op::Call(Rc::default());
    let variant = Variant {
        name: Name::new(""),
        parameters: Vec::new(),
        is_masked: false,
    };
    let mut kinds = vec![
        Kind::Expand(Expr::Value(Value::Arg(0))),
        Kind::Induction(Stepping::Pointer),
        Kind::VectorPointer {
            element: Type::I8,
            stride: 1,
        },
        Kind::VectorPointer {
            element: Type::I8,
            stride: -1,
        },
        Kind::VariantCall {
            call: call.clone(),
            variant: Rc::new(variant),
        },
    ];
    kinds.extend(Kind::iter());
    kinds.extend(PhiRole::iter().map(|role| Kind::Phi {
        role,
        incoming: Few::new(),
    }));

    let mut operations = vec![
        Op::FNeg,
        Op::Freeze,
        Op::Select,
        Op::CondBr,
        Op::Switch,
        call,
    ];
    operations.extend([Op::Gep(Type::I8), Op::ExtractValue(Rc::default())]);
    operations.extend([Op::Load(Access::default()), Op::Store(Access::default())]);
    operations.extend(BinaryOp::ALL.iter().copied().map(Op::Binary));
    operations.extend(CastOp::ALL.iter().copied().map(Op::Cast));
    operations.extend(IntPredicate::ALL.iter().copied().map(Op::ICmp));
    operations.extend(FloatPredicate::ALL.iter().copied().map(Op::FCmp));
    kinds.extend(operations.into_iter().map(Kind::Op));
    kinds
}

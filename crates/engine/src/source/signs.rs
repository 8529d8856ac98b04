//! Whether an integer is signed. IR has that only in its operations, so it is taken from declarations where they can
//! be found, and else from how the value is made and used.

use super::Words;
use super::debug::Node;
use super::text::SourceText;
use crate::data::Language;
use crate::ir::{BinaryOp, CastOp, Flags, InstId, IntPredicate, Module, Op, Type, Value};

/// How many tokens of a declaration, mentions of a name and typedefs of a typedef are looked at.
const REACH: usize = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sign {
    #[default]
    Unknown,
    Signed,
    Unsigned,
    /// Both readings agree.
    NotNegative,
}

impl Sign {
    fn or_else(self, other: impl FnOnce() -> Self) -> Self {
        if self == Self::Unknown { other() } else { self }
    }

    /// Whether C would read the value in another way than `wanted`.
    pub fn contradicts(self, wanted: Self) -> bool {
        matches!(
            (self, wanted),
            (Self::Signed, Self::Unsigned) | (Self::Unsigned, Self::Signed)
        )
    }

    pub(super) fn of_constant(constant: &Value) -> Self {
        match constant.as_signed() {
            Some(0..) => Self::NotNegative,
            _ => Self::Unknown,
        }
    }

    /// How an operation reads its operands.
    pub(super) fn read_by(op: &Op, flags: Flags) -> Self {
        use {BinaryOp::*, CastOp::*};
        match op {
            _ if flags.intersects(Flags::NNEG | Flags::SAMESIGN) => Self::Unknown,
            Op::Binary(UDiv | URem | LShr) | Op::Cast(ZExt | UiToFp) => Self::Unsigned,
            Op::Binary(SDiv | SRem | AShr) | Op::Cast(SExt | SiToFp) => Self::Signed,
            Op::ICmp(IntPredicate::Eq | IntPredicate::Ne) => Self::Unknown,
            Op::ICmp(predicate) if predicate.is_signed() => Self::Signed,
            Op::ICmp(_) => Self::Unsigned,
            _ => match op.intrinsic().map(|intrinsic| intrinsic.name) {
                Some("umax" | "umin" | "uadd.sat" | "usub.sat") => Self::Unsigned,
                Some("smax" | "smin" | "abs" | "sadd.sat" | "ssub.sat") => Self::Signed,
                _ => Self::Unknown,
            },
        }
    }

    /// That of an operation's result, as C would type what is spelled for it.
    pub(super) fn of_result(op: &Op, flags: Flags, operands: &[Self]) -> Self {
        use {BinaryOp::*, CastOp::*};
        let is_small = |sign: &Self| *sign == Self::NotNegative;
        let mixed = |signs: &[Self]| {
            let known = [Self::Unsigned, Self::Signed]
                .into_iter()
                .find(|it| signs.contains(it));
            known.unwrap_or_default()
        };
        let chosen = |signs: &[Self]| {
            if signs.iter().all(is_small) {
                Self::NotNegative
            } else {
                mixed(signs)
            }
        };
        match op {
            Op::Cast(ZExt) | Op::Binary(LShr) | Op::ICmp(_) | Op::FCmp(_) => Self::NotNegative,
            Op::Cast(FpToUi) => Self::Unsigned,
            Op::Cast(SExt | FpToSi) => Self::Signed,
            Op::Binary(And) if operands.iter().any(is_small) => Self::NotNegative,
            Op::Binary(Add | Mul | Shl) if flags.contains(Flags::NSW) => match chosen(operands) {
                Self::Unknown => Self::Signed,
                sign => sign,
            },
            Op::Binary(Sub) if flags.contains(Flags::NSW) => Self::Signed,
            Op::Binary(Add | Sub | Mul | And) => mixed(operands),
            Op::Binary(Shl) => mixed(&operands[..1]),
            Op::Binary(Or | Xor) | Op::Phi | Op::Freeze => chosen(operands),
            Op::Select => chosen(&operands[1..]),
            _ => Self::read_by(op, flags),
        }
    }
}

pub(super) fn sign_of_debug_type(module: &Module, variable: Node) -> Sign {
    let ty = variable.link(module, "type");
    let encoding = ty.and_then(|ty| ty.chain(module, "baseType").last()?.field("encoding"));
    match encoding {
        Some("DW_ATE_unsigned" | "DW_ATE_unsigned_char" | "DW_ATE_boolean") => Sign::Unsigned,
        Some("DW_ATE_signed" | "DW_ATE_signed_char") => Sign::Signed,
        _ => Sign::Unknown,
    }
}

impl Words<'_> {
    pub fn sign(&self, value: &Value) -> Sign {
        match value {
            Value::Const(_) => Sign::of_constant(value),
            _ => self.signs.get(value).copied().unwrap_or_default(),
        }
    }

    /// That of a store is that of the cell that it writes.
    pub(super) fn find_signs(&mut self) {
        let start = self.first_token();
        for (parameter, index) in self.function.parameters.iter().zip(0..) {
            let value = Value::Arg(index);
            let is_extended = self
                .module
                .attribute(&parameter.attributes, "zeroext")
                .is_some();
            let declared = if is_extended {
                Sign::Unsigned
            } else {
                self.sign_of_variable(&value, start)
            };
            self.signs.insert(
                value.clone(),
                declared.or_else(|| self.sign_by_uses(&value)),
            );
        }
        for inst in self.insts() {
            let value = Value::Inst(inst);
            let sign = self
                .sign_of_inst(inst, start)
                .or_else(|| self.sign_by_uses(&value));
            self.signs.insert(value, sign);
        }
    }

    fn sign_of_inst(&self, id: InstId, start: usize) -> Sign {
        let inst = &self.function[id];
        let declared = || self.sign_of_variable(&Value::Inst(id), start);
        if inst.address().is_some() {
            let name = self.paths.get(&id).and_then(|path| path.last_name());
            let of_cell = self.text.zip(name).map(|(text, name)| {
                let from = if text.is_member(name) { 0 } else { start };
                text.declared_sign(text.spelling(name), from, REACH)
            });
            let of_pointer = || {
                let root = std::iter::successors(inst.address(), |pointer| {
                    let gep = &self.function[pointer.as_inst()?];
                    matches!(gep.op, Op::Gep(_)).then(|| &gep.operands[0])
                });
                root.take(REACH)
                    .last()
                    .map_or(Sign::Unknown, |it| self.sign_of_variable(it, start))
            };
            return of_cell
                .unwrap_or_default()
                .or_else(of_pointer)
                .or_else(declared);
        }
        let operands: Vec<_> = inst.operands.iter().map(|it| self.sign(it)).collect();
        let derived = Sign::of_result(&inst.op, inst.flags, &operands);
        // The optimizer narrows an `int` that holds a byte.
        let is_narrow = inst.ty.int_bits().is_some_and(|bits| bits < 32);
        match derived {
            _ if self.counts_up(id) => Sign::NotNegative,
            Sign::NotNegative => derived,
            _ if is_narrow => derived.or_else(declared),
            _ => declared().or_else(|| derived),
        }
    }

    /// Whether it is a phi that starts at zero or above, and is only added to without overflow.
    fn counts_up(&self, phi: InstId) -> bool {
        let is_small = |value: &Value| self.sign(value) == Sign::NotNegative;
        let is_step = |value: &Value| {
            value
                .as_inst()
                .map(|it| &self.function[it])
                .is_some_and(|step| {
                    let adds =
                        step.op == Op::Binary(BinaryOp::Add) && step.flags.contains(Flags::NSW);
                    adds && step.operands[0] == Value::Inst(phi) && is_small(&step.operands[1])
                })
        };
        let phi = &self.function[phi];
        phi.is_phi() && phi.operands.iter().all(|it| is_small(it) || is_step(it))
    }

    fn sign_of_variable(&self, value: &Value, start: usize) -> Sign {
        let Some(variable) = self.variables.get(value) else {
            return Sign::Unknown;
        };
        if variable.name.ends_with(".len()") {
            return Sign::NotNegative;
        }
        let in_text = || {
            self.text.map_or(Sign::Unknown, |it| {
                it.declared_sign(&variable.name, start, REACH)
            })
        };
        variable.sign.or_else(in_text)
    }

    fn sign_by_uses(&self, value: &Value) -> Sign {
        if *self.function.type_of(value) == Type::BOOL {
            return Sign::NotNegative;
        }
        let users = self.users(value).iter().map(|&user| &self.function[user]);
        let mut readings = users.map(|user| Sign::read_by(&user.op, user.flags));
        readings.find(|&it| it != Sign::Unknown).unwrap_or_default()
    }
}

impl SourceText {
    /// That of a variable, of what it points to, or of a typedef. A declaration from `start` on comes first.
    fn declared_sign(&self, name: &str, start: usize, fuel: usize) -> Sign {
        let mentions = self.mentions(name);
        let later = mentions.get(mentions.partition_point(|&token| token < start));
        let mut candidates = later.into_iter().chain(mentions.first());
        let declared =
            candidates.find_map(|&token| self.type_before(token).filter(|it| !it.is_empty()));
        let words = declared.unwrap_or_default();
        let signs = || words.iter().map(|word| sign_of_type(word));
        match words.iter().rfind(|word| **word != "const") {
            _ if signs().any(|it| it == Sign::Unsigned) => Sign::Unsigned,
            _ if signs().any(|it| it == Sign::Signed) => Sign::Signed,
            Some(alias) if fuel > 0 => self.declared_sign(alias, 0, fuel / 2),
            _ => Sign::Unknown,
        }
    }

    /// The words of the type that this token is declared with.
    fn type_before(&self, name: usize) -> Option<Vec<&str>> {
        if self.language == Language::Rust {
            let ty = (name + 2..name + REACH)
                .take_while(|&it| !matches!(self.spelling(it), "," | ")" | "=" | ";" | "}"));
            let words = ty
                .filter(|&it| self.is_name(it))
                .map(|it| self.spelling(it));
            return (self.spelling(name + 1) == ":").then(|| words.collect());
        }
        let is_decoration = |&token: &usize| {
            matches!(
                self.spelling(token),
                "*" | "&" | ">" | "const" | "restrict" | "__restrict" | "__restrict__"
            )
        };
        let backwards = |from: usize| (0..=from).rev().take(REACH);
        let mut last = backwards(name.checked_sub(1)?).find(|it| !is_decoration(it))?;
        // In `int a, *b;` the type stands before the first name.
        if self.spelling(last) == "," {
            let start =
                backwards(last).find(|&it| matches!(self.before(it), ";" | "{" | "}" | "("))?;
            last = (start..last).take_while(|&it| self.is_name(it)).last()?;
        }
        let first = backwards(last).take_while(|&it| self.is_name(it)).last()?;
        Some((first..=last).map(|it| self.spelling(it)).collect())
    }
}

fn sign_of_type(word: &str) -> Sign {
    let is_sized = |prefix| {
        word.strip_prefix(prefix)
            .is_some_and(|it: &str| it == "size" || it.parse::<u8>().is_ok())
    };
    match word {
        "unsigned" | "size_t" | "bool" | "_Bool" => Sign::Unsigned,
        "signed" | "short" | "int" | "long" | "ptrdiff_t" | "ssize_t" => Sign::Signed,
        _ if is_sized('u') || (word.starts_with("uint") && word.ends_with("_t")) => Sign::Unsigned,
        _ if is_sized('i') || (word.starts_with("int") && word.ends_with("_t")) => Sign::Signed,
        _ => Sign::Unknown,
    }
}

use std::fmt::{self, Display};

use itertools::Itertools;

use super::spaced;
use crate::ir::{Access, BlockId, Call, Function, Inst, Op, Opaque, Piece, Type, Value};

impl Function {
    /// An instruction as LLVM prints it, without indentation or debug records. A `switch` takes several lines.
    pub fn instruction<'a>(&'a self, inst: &'a Inst) -> impl Display + 'a {
        Printer { function: self, inst }
    }
}

struct Printer<'a> {
    function: &'a Function,
    inst: &'a Inst,
}

impl Display for Printer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let inst = self.inst;
        if let Some(name) = &inst.name {
            put!(f, "%", name, " = ")?;
        }
        if let Op::Call(call) = &inst.op
            && let Some(tail) = &call.tail
        {
            write!(f, "{tail} ")?;
        }
        f.write_str(inst.op.opcode())?;
        if !inst.flags.is_empty() {
            inst.flags.fmt(f)?;
        }
        self.write_operands(f)?;
        inst.attachments.iter().try_for_each(|attachment| write!(f, ", !{} {}", attachment.kind, attachment.node))
    }
}

impl Printer<'_> {
    fn write_operands(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Inst { op, ty, operands, blocks, .. } = self.inst;
        let all = self.list(operands);
        match op {
            Op::Binary(_) => put!(f, " ", self.pair()),
            Op::ICmp(predicate) => put!(f, " ", predicate.keyword(), " ", self.pair()),
            Op::FCmp(predicate) => put!(f, " ", predicate.keyword(), " ", self.pair()),
            Op::Cast(_) => put!(f, " ", all, " to ", ty),
            Op::Gep(element) => put!(f, " ", element, ", ", all),
            Op::Load(access) => write_access(f, access, fmt::from_fn(|f| put!(f, ty, ", ", all))),
            Op::Store(access) => write_access(f, access, all),
            Op::Call(call) => self.write_call(f, call),
            Op::Phi => self.write_phi(f),
            Op::ExtractValue(path) | Op::InsertValue(path) => write!(f, " {all}, {}", path.iter().format(", ")),
            Op::Alloca { ty, align } => self.write_alloca(f, ty, *align),
            Op::Br => put!(f, " ", self.label(blocks[0])),
            Op::CondBr => put!(f, " ", all, ", ", self.label(blocks[0]), ", ", self.label(blocks[1])),
            Op::Switch => self.write_switch(f),
            Op::Ret if operands.is_empty() => f.write_str(" void"),
            Op::Unreachable => Ok(()),
            Op::Opaque(opaque) => self.write_opaque(f, opaque),
            Op::FNeg | Op::Select | Op::Freeze | Op::Ret => put!(f, " ", all),
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => put!(f, " ", all),
        }
    }

    fn list<'a>(&'a self, values: &'a [Value]) -> impl Display + 'a {
        values.iter().map(|value| self.function.typed_operand(value)).format(", ")
    }

    /// Two operands that share their type.
    fn pair(&self) -> impl Display {
        let Self { function, inst } = self;
        fmt::from_fn(|f| put!(f, function.typed_operand(&inst.operands[0]), ", ", function.operand(&inst.operands[1])))
    }

    fn label(&self, block: BlockId) -> impl Display {
        fmt::from_fn(move |f| put!(f, "label %", self.function[block].name))
    }

    fn write_call(&self, f: &mut fmt::Formatter, call: &Call) -> fmt::Result {
        let Self { function, inst } = self;
        let (arguments, mut rest) = inst.operands.split_at(call.argument_count(inst.operands.len()));
        put!(f, spaced(&call.result_attributes), " ", inst.ty, spaced(&call.signature), " ")?;
        match &call.callee {
            Some(name) => put!(f, "@", name)?,
            None => function.operand(&rest[rest.len() - 1]).fmt(f)?,
        }
        let forwarded = match (call.forwards, arguments) {
            (false, _) => "",
            (true, []) => "...",
            (true, _) => ", ...",
        };
        let arguments = arguments.iter().enumerate().format_with(", ", |(index, value), write| {
            let attributes = call.argument_attributes.get(index).map_or(&[][..], Vec::as_slice);
            write(&fmt::from_fn(|f| put!(f, function.type_of(value), spaced(attributes), " ", function.operand(value))))
        });
        put!(f, "(", arguments, forwarded, ")", spaced(&call.attributes))?;
        if call.bundles.is_empty() {
            return Ok(());
        }
        let bundles = call.bundles.iter().format_with(", ", |(tag, count), write| {
            let operands;
            (operands, rest) = rest.split_at(*count as usize);
            write(&format_args!("\"{tag}\"({})", self.list(operands)))
        });
        write!(f, " [ {bundles} ]")
    }

    fn write_phi(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { function, inst } = self;
        let incoming = inst.operands.iter().zip(&inst.blocks).format_with(",", |(value, &block), write| {
            write(&fmt::from_fn(|f| put!(f, " [ ", function.operand(value), ", %", function[block].name, " ]")))
        });
        put!(f, " ", inst.ty, incoming)
    }

    fn write_alloca(&self, f: &mut fmt::Formatter, element: &Type, align: Option<u64>) -> fmt::Result {
        write!(f, " {element}")?;
        if let Some(count) = self.inst.operands.first() {
            write!(f, ", {}", self.function.typed_operand(count))?;
        }
        write_align(f, align)?;
        match self.inst.ty {
            Type::Ptr(space @ 1..) => write!(f, ", addrspace({space})"),
            _ => Ok(()),
        }
    }

    fn write_switch(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { function, inst } = self;
        for (position, (value, &block)) in inst.operands.iter().zip(&inst.blocks).enumerate() {
            let (before, after) = if position == 0 { (" ", " [") } else { ("    ", "") };
            writeln!(f, "{before}{}, {}{after}", function.typed_operand(value), self.label(block))?;
        }
        f.write_str("  ]")
    }

    fn write_opaque(&self, f: &mut fmt::Formatter, opaque: &Opaque) -> fmt::Result {
        let Self { function, inst } = self;
        let (mut operands, mut blocks) = (inst.operands.iter(), inst.blocks.iter());
        opaque.pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Operand => operands.next().map_or(Ok(()), |value| function.operand(value).fmt(f)),
            Piece::Block => blocks.next().map_or(Ok(()), |&block| write!(f, "%{}", function[block].name)),
        })
    }
}

fn write_access(f: &mut fmt::Formatter, access: &Access, operands: impl Display) -> fmt::Result {
    if access.atomic.is_some() {
        f.write_str(" atomic")?;
    }
    if access.volatile {
        f.write_str(" volatile")?;
    }
    put!(f, " ", operands, spaced(&access.atomic))?;
    write_align(f, access.align)
}

fn write_align(f: &mut fmt::Formatter, align: Option<u64>) -> fmt::Result {
    align.map_or(Ok(()), |align| put!(f, ", align ", align))
}

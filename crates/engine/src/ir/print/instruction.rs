use itertools::Itertools;

use super::printer::{Displayed, Print, Printer, Spaced, Typed, put};
use crate::ir::{Access, Call, Inst, Op, Opaque, Piece, Type};

impl Print for &Inst {
    fn print(self, printer: &mut Printer) {
        if let Some(name) = &self.name {
            put!(printer, name, " = ");
        }
        if let Op::Call(call) = &self.op
            && let Some(tail) = &call.tail
        {
            put!(printer, &**tail, " ");
        }
        put!(printer, self.op.opcode());
        if !self.flags.is_empty() {
            put!(printer, Displayed(self.flags));
        }
        printer.operands(self);
        for attachment in &self.attachments {
            put!(
                printer,
                ", !",
                &*attachment.kind,
                " ",
                Displayed(&attachment.node)
            );
        }
    }
}

impl Printer<'_> {
    fn operands(&mut self, inst: &Inst) {
        let Inst {
            op,
            ty,
            operands,
            blocks,
            ..
        } = inst;
        let all = &operands[..];
        match op {
            Op::Binary(_) => put!(self, " ", Typed(&all[0]), ", ", &all[1]),
            Op::ICmp(test) => put!(
                self,
                " ",
                test.keyword(),
                " ",
                Typed(&all[0]),
                ", ",
                &all[1]
            ),
            Op::FCmp(test) => put!(
                self,
                " ",
                test.keyword(),
                " ",
                Typed(&all[0]),
                ", ",
                &all[1]
            ),
            Op::Cast(_) => put!(self, " ", all, " to ", ty),
            Op::Gep(element) => put!(self, " ", element, ", ", all),
            Op::Load(access) | Op::Store(access) => self.access(inst, access),
            Op::Call(call) => self.call(inst, call),
            Op::Phi => self.phi(inst),
            Op::ExtractValue(path) | Op::InsertValue(path) => {
                put!(self, " ", all, ", ", Displayed(path.iter().format(", ")));
            }
            Op::Alloca { ty, align } => self.alloca(inst, ty, *align),
            Op::Br => put!(self, " label ", blocks[0]),
            Op::CondBr => put!(self, " ", all, ", label ", blocks[0], ", label ", blocks[1]),
            Op::Switch => self.switch(inst),
            Op::Ret if all.is_empty() => put!(self, " void"),
            Op::Unreachable => {}
            Op::Opaque(opaque) => self.opaque(inst, opaque),
            Op::FNeg | Op::Select | Op::Freeze | Op::Ret => put!(self, " ", all),
            Op::ExtractElement | Op::InsertElement | Op::ShuffleVector => put!(self, " ", all),
        }
    }

    fn access(&mut self, inst: &Inst, access: &Access) {
        if access.atomic.is_some() {
            put!(self, " atomic");
        }
        if access.volatile {
            put!(self, " volatile");
        }
        if matches!(inst.op, Op::Load(_)) {
            put!(self, " ", &inst.ty, ",");
        }
        put!(
            self,
            " ",
            &inst.operands[..],
            Spaced(access.atomic.as_slice())
        );
        self.align(access.align);
    }

    fn call(&mut self, inst: &Inst, call: &Call) {
        let (arguments, mut rest) = inst
            .operands
            .split_at(call.argument_count(inst.operands.len()));
        put!(
            self,
            Spaced(&call.result_attributes),
            " ",
            &inst.ty,
            Spaced(call.signature.as_slice()),
            " "
        );
        match &call.callee {
            Some(name) => put!(self, "@", name.as_str(), "("),
            None => put!(self, &rest[rest.len() - 1], "("),
        }
        self.commas(arguments.iter().enumerate(), |printer, (index, value)| {
            let attributes = call
                .argument_attributes
                .get(index)
                .map_or(&[][..], Vec::as_slice);
            put!(
                printer,
                printer.function.type_of(value),
                Spaced(attributes),
                " ",
                value
            );
        });
        if call.forwards {
            put!(self, if arguments.is_empty() { "..." } else { ", ..." });
        }
        put!(self, ")", Spaced(&call.attributes));
        if call.bundles.is_empty() {
            return;
        }
        put!(self, " [ ");
        self.commas(&call.bundles, |printer, (tag, count)| {
            let operands;
            (operands, rest) = rest.split_at(*count as usize);
            put!(printer, "\"", &**tag, "\"(", operands, ")");
        });
        put!(self, " ]");
    }

    fn phi(&mut self, inst: &Inst) {
        put!(self, " ", &inst.ty);
        for (position, (value, &block)) in inst.operands.iter().zip(&inst.blocks).enumerate() {
            put!(
                self,
                if position == 0 { " [ " } else { ", [ " },
                value,
                ", ",
                block,
                " ]"
            );
        }
    }

    fn alloca(&mut self, inst: &Inst, element: &Type, align: Option<u64>) {
        put!(self, " ", element);
        if let Some(count) = inst.operands.first() {
            put!(self, ", ", Typed(count));
        }
        self.align(align);
        if let Type::Ptr(space @ 1..) = inst.ty {
            put!(self, ", addrspace(", u64::from(space), ")");
        }
    }

    fn switch(&mut self, inst: &Inst) {
        for (position, (value, &block)) in inst.operands.iter().zip(&inst.blocks).enumerate() {
            let (before, after) = if position == 0 {
                (" ", " [\n")
            } else {
                ("    ", "\n")
            };
            put!(self, before, Typed(value), ", label ", block, after);
        }
        put!(self, "  ]");
    }

    fn opaque(&mut self, inst: &Inst, opaque: &Opaque) {
        let mut operands = inst.operands.iter();
        let mut blocks = inst.blocks.iter();
        for piece in &opaque.pieces {
            match piece {
                Piece::Text(text) => put!(self, &**text),
                Piece::Operand => operands
                    .next()
                    .into_iter()
                    .for_each(|value| put!(self, value)),
                Piece::Block => blocks
                    .next()
                    .into_iter()
                    .for_each(|&block| put!(self, block)),
            }
        }
    }

    fn align(&mut self, align: Option<u64>) {
        if let Some(align) = align {
            put!(self, ", align ", align);
        }
    }
}

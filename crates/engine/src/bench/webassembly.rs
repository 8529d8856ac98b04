//! Makes a module fit for the page's clang, whose one back end is WebAssembly's.

use std::rc::Rc;

use crate::ir::{Attachment, Attribute, Function, Item, Metadata, MetadataNode, Module, Op, Type};

const OF_MACHINE: [&str; 3] = ["target-cpu", "tune-cpu", "target-features"];
/// The items that name a machine, or lead to debug information.
const DROPPED_ITEMS: [&str; 3] = ["target ", "!llvm.dbg.cu", "!llvm.module.flags"];

/// Whether the module would mean something else with pointers of 32 bits. Not every browser runs `wasm64`, and those that
/// do check each of its addresses. A wider index is only cut short, so what matters is pointers in memory.
pub fn needs_wide_pointers(module: &Module) -> bool {
    let keeps_pointers = |function: &Function| {
        function.insts.values().any(|inst| match &inst.op {
            Op::Load(_) => has_pointer(module, &inst.ty),
            Op::Store(_) => has_pointer(module, function.type_of(&inst.operands[0])),
            Op::Gep(ty) => has_pointer(module, ty),
            _ => false,
        })
    };
    let in_variables = module
        .globals
        .values()
        .any(|global| has_pointer(module, &global.ty));
    module.layout.pointer_bits(0) == 64
        && (in_variables || module.functions.iter().any(keeps_pointers))
}

fn has_pointer(module: &Module, ty: &Type) -> bool {
    match module.resolve(ty) {
        Type::Array(_, element) | Type::Vector(_, element) => has_pointer(module, element),
        Type::Struct(body) => body.fields.iter().any(|field| has_pointer(module, field)),
        other => other.is_ptr(),
    }
}

/// The module without a machine and without hints for its loops. The instructions of the function `traced` are
/// numbered from 1 by a new line table, through which the back end says what became of each.
pub fn for_webassembly(mut module: Module, traced: &str) -> String {
    let is_dropped = |text: &str| {
        text.lines()
            .any(|line| DROPPED_ITEMS.iter().any(|it| line.starts_with(it)))
    };
    module
        .items
        .retain(|item| !item.text().is_some_and(is_dropped));
    let mut functions = std::mem::take(&mut module.functions);
    for function in &mut functions {
        forget_machine(&module, function);
        forget_source(function);
        if function.name.as_str() == traced {
            number_instructions(&mut module, function);
        }
    }
    module.functions = functions;
    module.to_string()
}

fn forget_machine(module: &Module, function: &mut Function) {
    let spelled_out = module.spelled_out(&function.attributes);
    let is_kept =
        |it: &&Attribute| !matches!(it, Attribute::Text(key, _) if OF_MACHINE.contains(&&**key));
    function.attributes = spelled_out.filter(is_kept).cloned().collect();
}

fn forget_source(function: &mut Function) {
    if let Some((before, after)) = function.trailer.split_once("!dbg !") {
        let after = after.trim_start_matches(|letter: char| letter.is_ascii_digit());
        function.trailer = format!("{before}{after}").trim().into();
    }
    for inst in function.insts.values_mut() {
        inst.debug_records.clear();
        inst.attachments
            .retain(|it| !matches!(&*it.kind, "dbg" | "llvm.loop" | "DIAssignID"));
    }
}

fn number_instructions(module: &mut Module, function: &mut Function) {
    let unit = module.next_metadata_number();
    let [file, scope, version] = [1, 2, 3].map(|offset| unit + offset);
    let table = format!(
        "!llvm.dbg.cu = !{{!{unit}}}
!llvm.module.flags = !{{!{version}}}
!{unit} = distinct !DICompileUnit(language: DW_LANG_C, file: !{file}, emissionKind: LineTablesOnly)
!{file} = !DIFile(filename: \"vector.ll\", directory: \"\")
!{scope} = distinct !DISubprogram(name: \"kernel\", file: !{file}, type: !DISubroutineType(types: !{{}}), spFlags: DISPFlagDefinition, unit: !{unit})
!{version} = !{{i32 2, !\"Debug Info Version\", i32 3}}"
    );
    module.items.push(Item::Text(table.into()));
    function.trailer = format!("{} !dbg !{scope}", function.trailer).trim().into();
    let insts: Vec<_> = function
        .layout
        .iter()
        .flat_map(|&block| function[block].insts.clone())
        .collect();
    for (inst, line) in insts.into_iter().zip(1..) {
        let place =
            MetadataNode::Specialized(format!("!DILocation(line: {line}, scope: !{scope})").into());
        function[inst].attachments.push(Attachment {
            kind: "dbg".into(),
            node: Metadata::Inline(Rc::new(place)),
        });
    }
}

//! What no flag of `opt` can say. Each edit is made twice: by `sed` for the command, and here for those without a shell.

use std::rc::Rc;

use itertools::Itertools;

use super::Wish;
use crate::TailStyle;
use crate::analysis::Hints;
use crate::commands::command_line::quote;
use crate::input::places::LineIndex;
use crate::ir::{Attachment, InstId, Metadata, MetadataNode, Type, Value};

/// `opt` aborts at a processor of another architecture, and `-mattr` only adds to its features.
const PROCESSOR: [&str; 3] = ["target-cpu", "target-features", "tune-cpu"];
/// What stands in their place, since an attribute group may not be empty.
const NO_PROCESSOR: &str = "\"no-target\"";

pub struct Edits<'a> {
    wish: &'a Wish<'a>,
    drops_processor: bool,
    /// A new `!llvm.loop` node for the backedges, and its number.
    loop_id: Option<(u32, MetadataNode)>,
}

impl<'a> Edits<'a> {
    pub fn new(wish: &'a Wish<'a>) -> Self {
        let module = wish.module();
        let mut attributes = module
            .functions
            .iter()
            .map(|function| &function.attributes)
            .cartesian_product(PROCESSOR);
        let has_processor =
            attributes.any(|(attributes, key)| module.attribute(attributes, key).is_some());
        Self {
            wish,
            drops_processor: has_processor && !wish.platform.is_named_by(module),
            loop_id: loop_id(wish),
        }
    }

    /// The shell command in which `opt` reads the edited `file`, which holds `source`.
    pub fn feed(&self, opt: &str, file: &str, source: &str) -> String {
        let file = quote(file);
        let mut scripts = Vec::new();
        if self.drops_processor {
            scripts.push(format!(
                "s/\"({})\"=\"[^\"]*\"/{NO_PROCESSOR}/g",
                PROCESSOR.join("|")
            ));
        }
        if let Some((number, _)) = &self.loop_id {
            let index = LineIndex::new(source);
            let lines = backedges(self.wish)
                .map(|branch| index.range(self.wish.function()[branch].span).end.line);
            // Of two attachments of one kind, LLVM keeps the last.
            scripts.extend(
                lines.map(|line| format!("{line}s/[[:space:]]*(;.*)?$/, !llvm.loop !{number}/")),
            );
        }
        let sed = format!(
            "sed -E {} {file}",
            scripts
                .iter()
                .map(|script| format!("-e '{script}'"))
                .join(" ")
        );
        match &self.loop_id {
            Some((number, node)) => {
                format!(
                    "{{ {sed}; printf '\\n%s\\n' {}; }} | {opt}",
                    quote(&format!("!{number} = {node}"))
                )
            }
            None if self.drops_processor => format!("{sed} | {opt}"),
            None => format!("{opt} {file}"),
        }
    }

    /// The edited module.
    pub fn apply(&self) -> String {
        let mut module = self.wish.module().clone();
        if let Some((number, node)) = &self.loop_id {
            module.add_metadata(*number, node.clone());
            for branch in backedges(self.wish) {
                let attachments =
                    &mut module.functions[self.wish.subject.pick.function][branch].attachments;
                attachments.retain(|attachment| &*attachment.kind != "llvm.loop");
                attachments.push(Attachment {
                    kind: "llvm.loop".into(),
                    node: Metadata::Numbered(*number),
                });
            }
        }
        let text = module.to_string();
        if self.drops_processor {
            PROCESSOR.into_iter().fold(text, without_attribute)
        } else {
            text
        }
    }
}

fn without_attribute(text: String, key: &str) -> String {
    let start = format!("\"{key}\"=\"");
    let mut pieces = text.split(&start);
    let first = pieces.next();
    let others = pieces.map(|piece| piece.split_once('"').map_or(piece, |(_, rest)| rest));
    first.into_iter().chain(others).join(NO_PROCESSOR)
}

fn backedges<'a>(wish: &'a Wish) -> impl Iterator<Item = InstId> + 'a {
    let function = wish.function();
    let latches = wish
        .natural
        .blocks
        .iter()
        .filter(|&&it| function.successors(it).contains(&wish.natural.header));
    latches.map(|&latch| function.terminator(latch))
}

/// Hints overrule flags, so the loop's own have to go. Only a hint picks an outer loop, and only a hint chooses the
/// tail in both releases: LLVM 23 renamed that flag.
fn loop_id(wish: &Wish) -> Option<(u32, MetadataNode)> {
    let module = wish.module();
    let old = backedges(wish).find_map(|branch| wish.function()[branch].attachment("llvm.loop"));
    let properties = old
        .and_then(|node| module.tuple(node).get(1..))
        .unwrap_or_default();
    let is_hint = |property: &&Metadata| {
        let name = Hints::property(module, property).map_or("", |(name, _)| name);
        name.starts_with("vectorize.") || name.starts_with("interleave.")
    };
    let is_declined = wish.subject.outcome.result.is_err();
    let (hints, others): (Vec<_>, Vec<_>) = properties.iter().partition(is_hint);
    let folds = wish.tail.map(|tail| tail != TailStyle::Epilogue);
    let folds = folds.filter(|&folds| folds || wish.machine.default_tail != TailStyle::Epilogue);
    let overrules_hints = !hints.is_empty() && !is_declined;
    if wish.natural.is_innermost && folds.is_none() && !wish.scalable && !overrules_hints {
        return None;
    }
    let switches = [
        (
            "vectorize.enable",
            Some(true).filter(|_| !is_declined || !wish.natural.is_innermost),
        ),
        ("vectorize.scalable.enable", wish.scalable.then_some(true)),
        ("vectorize.predicate.enable", folds),
    ];
    let switches = switches
        .into_iter()
        .filter_map(|(name, is_on)| Some(switch(name, is_on?)));
    let number = module.next_metadata_number();
    let kept = others
        .into_iter()
        .chain(hints.into_iter().filter(|_| is_declined))
        .cloned();
    let operands = [Metadata::Numbered(number)]
        .into_iter()
        .chain(kept)
        .chain(switches)
        .collect();
    Some((
        number,
        MetadataNode::Tuple {
            distinct: true,
            operands,
        },
    ))
}

fn switch(name: &str, is_on: bool) -> Metadata {
    let name = Metadata::String(format!("llvm.loop.{name}").into());
    let operands = vec![
        name,
        Metadata::Value(Value::int(&Type::Int(1), is_on.into())),
    ];
    Metadata::Inline(Rc::new(MetadataNode::Tuple {
        distinct: false,
        operands,
    }))
}

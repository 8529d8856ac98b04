//! The IR through which one harness calls functions of any signature.

use std::fmt::Write;

use indexmap::IndexSet;
use itertools::Itertools;

use super::image::slots;
use crate::ir::{Attribute, Function, Module, Name, Type};

/// The variables that workloads fill. A variable's position is its number.
pub type Globals = IndexSet<Name>;

/// The attributes that change how a value is passed, besides a calling convention.
const PASSING: [&str; 6] = ["zeroext", "signext", "inreg", "byval", "sret", "align"];
/// What keeps another module from using a definition, or another compiler from making it.
const UNREACHABLE: [&str; 7] = [
    "internal",
    "private",
    "linkonce",
    "linkonce_odr",
    "available_externally",
    "thread_local",
    "fastcc",
];

pub struct Entry<'a> {
    pub module: &'a Module,
    pub functions: &'a [&'a Function],
    pub globals: &'a Globals,
}

impl Entry<'_> {
    /// See [`Bench::entry`](crate::data::Bench::entry).
    pub fn definitions(&self) -> String {
        let calls = self
            .functions
            .iter()
            .enumerate()
            .map(|(number, function)| self.call(number, function));
        let addresses = self
            .globals
            .iter()
            .map(|name| format!("  ret ptr @{name}\n"));
        let call = switch(
            "void @vplan_call(i32 %number, ptr %image)",
            "void",
            calls.collect(),
        );
        let global = switch(
            "ptr @vplan_global(i32 %number)",
            "ptr null",
            addresses.collect(),
        );
        call + &global
    }

    pub fn separate_module(&self) -> Option<String> {
        let mut text = self.definitions();
        for function in self.functions {
            let header = function.header();
            let names_type = ["byval(", "sret("].iter().any(|it| header.contains(it));
            if names_type || is_unreachable(header.split('@').next()?) {
                return None;
            }
            let types = function.parameters.iter().map(|it| &it.ty).format(", ");
            let convention = passing(&function.result_attributes);
            writeln!(
                text,
                "declare {convention}{} @{}({types})",
                function.result, function.name
            )
            .ok()?;
        }
        for name in self.globals {
            if is_unreachable(self.qualifiers(name)?) {
                return None;
            }
            writeln!(text, "@{name} = external global i8").ok()?;
        }
        Some(text)
    }

    pub fn storage(&self) -> Option<String> {
        let definition = |name: &Name| {
            let global = self
                .module
                .globals
                .get(name)
                .filter(|it| it.initializer.is_none())?;
            let size = self.module.alloc_size(&global.ty)?;
            let align = global.align.unwrap_or(1).max(64);
            Some(format!(
                "@{name} = global [{size} x i8] zeroinitializer, align {align}\n"
            ))
        };
        let text: String = self.globals.iter().filter_map(definition).collect();
        (!text.is_empty()).then_some(text)
    }

    /// What stands between a variable's name and its type.
    fn qualifiers(&self, name: &Name) -> Option<&str> {
        let start = format!("@{name} = ");
        let mut lines = self
            .module
            .items
            .iter()
            .filter_map(|item| item.text())
            .flat_map(str::lines);
        lines
            .find_map(|line| line.strip_prefix(&start))?
            .split("global ")
            .next()
    }

    fn call(&self, number: usize, function: &Function) -> String {
        let slots = slots(self.module, function);
        let mut lines = Vec::new();
        let mut arguments = Vec::new();
        for (parameter, offset) in function.parameters.iter().zip(&slots.arguments) {
            let ty = &parameter.ty;
            let value = format!("%argument.{number}.{offset}");
            lines.push(format!(
                "{value}.at = getelementptr i8, ptr %image, i32 {offset}"
            ));
            lines.push(format!("{value} = load {ty}, ptr {value}.at, align 8"));
            arguments.push(format!("{ty} {}{value}", passing(&parameter.attributes)));
        }
        let ty = &function.result;
        let convention = passing(&function.result_attributes);
        let call = format!(
            "call {convention}{ty} @{}({}) noinline",
            function.name,
            arguments.join(", ")
        );
        if *ty == Type::Void {
            lines.push(call);
        } else {
            let value = format!("%result.{number}");
            lines.push(format!("{value} = {call}"));
            lines.push(format!(
                "{value}.at = getelementptr i8, ptr %image, i32 {}",
                slots.result
            ));
            lines.push(format!("store {ty} {value}, ptr {value}.at, align 8"));
        }
        format!("  {}\n  ret void\n", lines.join("\n  "))
    }
}

/// A function that runs the case with the number `%number`, and otherwise returns `default`.
fn switch(signature: &str, default: &str, cases: Vec<String>) -> String {
    let labels = (0..cases.len())
        .map(|number| format!("i32 {number}, label %case.{number}"))
        .format(" ");
    let blocks = cases
        .iter()
        .enumerate()
        .map(|(number, body)| format!("case.{number}:\n{body}"))
        .format("");
    format!(
        "\ndefine {signature} {{\nentry:\n  switch i32 %number, label %none [ {labels} ]\n{blocks}none:\n  ret {default}\n}}\n"
    )
}

/// Each with a space after it.
fn passing(attributes: &[Attribute]) -> String {
    let matters = |attribute: &&Attribute| matches!(attribute, Attribute::Keyword(key, _) if key.ends_with("cc") || PASSING.contains(&&**key));
    attributes
        .iter()
        .filter(matters)
        .map(|it| format!("{it} "))
        .collect()
}

fn is_unreachable(qualifiers: &str) -> bool {
    qualifiers
        .split([' ', '('])
        .any(|word| UNREACHABLE.contains(&word))
}

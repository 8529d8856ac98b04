//! The plain names of functions and globals.

use super::debug::{subprogram, unescape};
use crate::ir::{Function, Module, Name};

/// `brighten`, for `_ZN5Bytes8brightenEh`.
pub fn function_name(module: &Module, function: &Function) -> String {
    let written = subprogram(module, function).and_then(|it| it.field("name"));
    written.map_or_else(|| plain_symbol(&function.name), unescape)
}

/// A symbol without its mangling, its scope and its parameters.
pub fn plain_symbol(symbol: &Name) -> String {
    let symbol = unescape(symbol.as_str());
    if let Ok(rust) = rustc_demangle::try_demangle(&symbol) {
        let path = format!("{rust:#}");
        let name = path.split("::<").next().unwrap_or(&path);
        return name.rsplit("::").next().unwrap_or(name).to_owned();
    }
    match symbol.strip_prefix("_Z") {
        Some(mangled) => last_cpp_name(mangled).unwrap_or("operator").to_owned(),
        // A static local is `function.name`, and a string `.str.1`.
        None if symbol.starts_with(".str") => "\"…\"".to_owned(),
        // Constants that rustc has made.
        None if symbol.starts_with("alloc_") || symbol.starts_with("anon.") => "…".to_owned(),
        None => {
            let mut parts = symbol
                .split('.')
                .filter(|part| part.starts_with(|it: char| !it.is_ascii_digit()));
            parts.next_back().unwrap_or("global").to_owned()
        }
    }
}

/// The Itanium ABI writes each part of a name after its length. A whole demangler would be a tenth of the engine, to
/// print types that are not wanted here.
fn last_cpp_name(mangled: &str) -> Option<&str> {
    let is_nested = mangled.starts_with('N');
    let mut rest = mangled;
    let mut last = None;
    // Template arguments stand between `I` and `E`, and so do the names and literals in them.
    let mut depth = 0_usize;
    while let Some(first) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let taken = match first {
            '0'..='9' => {
                let end = digits.checked_add(rest[..digits].parse().ok()?)?;
                let name = rest.get(digits..end)?;
                if !is_nested {
                    return Some(name);
                }
                last = if depth == 0 { Some(name) } else { last };
                end
            }
            'S' | 'T' if !rest[1..].starts_with(char::is_lowercase) => rest.find('_')? + 1,
            'S' => 2,
            'L' if depth > 0 => rest.find('E')? + 1,
            // A constructor or a destructor goes by its class.
            'C' | 'D' | 'E' if depth == 0 => return last,
            'a'..='z' if depth == 0 => return None,
            'I' | 'J' | 'N' | 'X' if rest.len() < mangled.len() => {
                depth += 1;
                1
            }
            'E' => {
                depth -= 1;
                1
            }
            _ => first.len_utf8(),
        };
        rest = rest.get(taken..)?;
    }
    last
}

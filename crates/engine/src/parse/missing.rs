//! Declares what a function uses and its source lacks, as when it was copied out of a larger module.

use std::rc::Rc;

use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::lexer::Lexeme;
use super::name::spelling;
use crate::ir::{Declaration, Global, Intrinsic, Item, Module, Name, Span, Type};

/// What the source has used and defined so far.
#[derive(Default)]
pub struct References {
    pub defined_types: FxHashMap<Name, Span>,
    /// The names of types that are not structs.
    pub aliases: FxHashMap<Name, Type>,
    /// Types that were used before they were defined.
    pub early_types: Vec<(Name, Span)>,
    pub defined_globals: FxHashSet<Name>,
    early_globals: IndexMap<Name, EarlyGlobal, FxBuildHasher>,
    pub defined_comdats: FxHashSet<Name>,
    pub comdats: IndexSet<Name, FxBuildHasher>,
    pub metadata: FxHashSet<u32>,
}

/// What is known of a global from the uses before its definition.
#[derive(Default)]
struct EarlyGlobal {
    address_space: u32,
    /// From its first call: what it returns and takes, and its parameters as they are printed.
    called_as: Option<(Declaration, Rc<str>)>,
    /// A later call has other types.
    is_overloaded: bool,
    is_thread_local: bool,
}

impl References {
    pub fn use_global(&mut self, lexeme: Lexeme, address_space: u32) -> Name {
        let name = Name::new(&spelling(lexeme));
        if let Some(defined) = self.defined_globals.get(&name) {
            return defined.clone();
        }
        self.early_globals
            .entry(name.clone())
            .or_insert(EarlyGlobal {
                address_space,
                ..EarlyGlobal::default()
            });
        name
    }

    pub fn use_as_thread_local(&mut self, name: &Name) {
        self.early_globals
            .entry(name.clone())
            .and_modify(|global| global.is_thread_local = true);
    }

    pub fn call(
        &mut self,
        callee: &Name,
        result: &Type,
        parameters: &[Type],
        signature: Option<&Rc<str>>,
    ) {
        let Some(global) = self.early_globals.get_mut(callee) else {
            return;
        };
        let (first, _) = global.called_as.get_or_insert_with(|| {
            let signature = signature
                .cloned()
                .unwrap_or_else(|| format!("({})", parameters.iter().format(", ")).into());
            let result = result.clone();
            let parameters = parameters.to_vec();
            (
                Declaration {
                    result_attributes: vec![],
                    result,
                    parameters,
                    attributes: vec![],
                },
                signature,
            )
        });
        global.is_overloaded |= first.result != *result || first.parameters != parameters;
    }
}

pub fn declare(module: &mut Module, references: References) {
    let missing = references
        .early_globals
        .into_iter()
        .filter(|(name, _)| !references.defined_globals.contains(name));
    // LLVM wants numbered globals in rising order, and declares missing intrinsics by name.
    let missing =
        missing.sorted_by_cached_key(|(name, _)| (name.as_str().parse::<u32>().ok(), name.clone()));
    let globals = missing.filter_map(|(name, global)| {
        // LLVM gives such a name its suffixes at each call, and a declaration would fit only one of them.
        let is_overloaded = global.is_overloaded && Intrinsic::stem(name.as_str()).is_some();
        Some(declare_global(module, name, global)).filter(|_| !is_overloaded)
    });
    let comdats = references
        .comdats
        .iter()
        .filter(|name| !references.defined_comdats.contains(name));
    let lines = globals
        .chain(comdats.map(|name| format!("${name} = comdat any")))
        .collect_vec();
    if !lines.is_empty() {
        module.items.push(Item::Text("".into()));
        module
            .items
            .extend(lines.into_iter().map(|line| Item::Text(line.into())));
    }
}

/// Enters the global into the module's tables, and gives the line that declares it.
fn declare_global(module: &mut Module, name: Name, global: EarlyGlobal) -> String {
    let EarlyGlobal {
        address_space,
        called_as,
        is_thread_local,
        ..
    } = global;
    let space = if address_space == 0 {
        String::new()
    } else {
        format!(" addrspace({address_space})")
    };
    if let Some((declaration, signature)) = called_as {
        let line = format!("declare {} @{name}{signature}{space}", declaration.result);
        module.declarations.insert(name, declaration);
        return line;
    }
    // An array of no length is how clang declares a variable whose size it does not know.
    let ty = Type::Array(0, Rc::new(Type::I8));
    let line = format!(
        "@{name} = external{}{space} global {ty}",
        if is_thread_local { " thread_local" } else { "" }
    );
    let global = Global {
        ty,
        is_constant: false,
        may_be_absent: false,
        align: None,
        initializer: None,
    };
    module.globals.insert(name, global);
    line
}

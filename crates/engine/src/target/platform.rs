//! Triples and features, so that `llc` needs no flags.

use itertools::Itertools;

use super::Target;
use super::table::TARGETS;
use crate::analysis::Blocker;
use crate::ir::{Attribute, Attributes, DataLayout, Function, Module, Op};

#[derive(Debug)]
pub struct Platform {
    pub triple: &'static str,
    pub layout: &'static str,
}

macro_rules! platforms {
    ($($name:ident = $($triple:literal $layout:literal),+;)*) => {
        $(pub const $name: &[Platform] = &[$(Platform { triple: $triple, layout: $layout }),+];)*
    };
}

platforms! {
    X86 =
        "x86_64-unknown-linux-gnu"
        "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128",
        "i686-unknown-linux-gnu"
        "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i128:128-f64:32:64-f80:32-n8:16:32-S128",
        "x86_64-unknown-linux-gnux32"
        "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128";
    AARCH64 =
        "aarch64-unknown-linux-gnu"
        "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
        "aarch64_be-unknown-linux-gnu"
        "E-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32",
        "aarch64-unknown-linux-gnu_ilp32"
        "e-m:e-p:32:32-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32";
    RISCV =
        "riscv64-unknown-linux-gnu" "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
        "riscv32-unknown-linux-gnu" "e-m:e-p:32:32-i64:64-n32-S128";
    WASM =
        "wasm32-unknown-unknown" "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20",
        "wasm64-unknown-unknown" "e-m:e-p:64:64-p10:8:8-p20:8:8-i64:64-i128:128-n32:64-S128-ni:1:10:20";
}

/// The platform that a module is moved to, if its target has any, or why none fits.
pub type Fit = Result<Option<&'static Platform>, Blocker>;

/// Attributes that name or tune a processor.
const PROCESSOR_ATTRIBUTES: [&str; 5] = [
    "target-cpu",
    "tune-cpu",
    "target-features",
    "min-legal-vector-width",
    "prefer-vector-width",
];

impl Platform {
    fn data_layout(&self) -> DataLayout {
        DataLayout::parse(self.layout).expect("the table's layouts are valid")
    }

    /// Whether a module that has this triple, and no data layout, is compiled with these sizes.
    fn has_sizes_of(&self, triple: &str) -> bool {
        let has_narrow_pointers =
            |triple: &str| triple.ends_with("x32") || triple.ends_with("ilp32");
        // On 32-bit x86, each system aligns `double` and `i64` in its own way.
        let system_matters =
            architecture(triple) == "i686" && triple.contains('-') && !triple.contains("linux");
        architecture(triple) == architecture(self.triple)
            && has_narrow_pointers(triple) == has_narrow_pointers(self.triple)
            && !system_matters
    }

    /// Whether the module names this architecture already, perhaps with another system.
    pub fn is_named_by(&self, module: &Module) -> bool {
        module
            .triple
            .as_deref()
            .is_some_and(|triple| architecture(triple) == architecture(self.triple))
    }

    /// `llc` uses the triple's layout, whatever the module says, so every size that matters must be the same in both.
    fn agrees_with(&self, module: &Module) -> bool {
        let layout = self.data_layout();
        if layout == module.layout {
            return true;
        }
        let own = Module {
            layout,
            types: module.types.clone(),
            ..Module::default()
        };
        let insts = module
            .functions
            .iter()
            .flat_map(|function| function.insts.values());
        let indexed = insts.filter_map(|inst| {
            if let Op::Gep(ty) = &inst.op {
                Some(ty)
            } else {
                None
            }
        });
        own.layout.big_endian == module.layout.big_endian
            && own.layout.pointer_bits(0) == module.layout.pointer_bits(0)
            && indexed
                .dedup()
                .all(|ty| own.alloc_size(ty) == module.alloc_size(ty))
    }
}

pub(super) fn architecture(triple: &str) -> &str {
    match triple.split('-').next().unwrap_or_default() {
        "arm64" => "aarch64",
        "x86" | "i386" | "i486" | "i586" => "i686",
        other => other,
    }
}

fn written_layout(module: &Module) -> Option<&str> {
    module
        .layout_text
        .as_deref()
        .filter(|text| !text.is_empty())
}

/// Whose sizes a module without a data layout is compiled with. `None` if it stays with a machine that is not known.
fn assumed_platform(module: &Module, target: &Target) -> Option<&'static Platform> {
    let is_generic = target.platforms.is_empty();
    let usual = target.platforms.first().unwrap_or(&X86[0]);
    match module.triple.as_deref().filter(|triple| !triple.is_empty()) {
        Some(triple)
            if is_generic
                || target
                    .platforms
                    .iter()
                    .any(|platform| platform.is_named_by(module)) =>
        {
            let mut known = TARGETS.iter().flat_map(|target| target.platforms);
            known.find(|platform| platform.has_sizes_of(triple))
        }
        _ => Some(usual),
    }
}

/// Gives a module without a data layout a real machine's, before anything is analysed. The sizes in LLVM's default
/// layout are those of no usual machine, and the vector code has them built in.
pub fn adopt_layout(module: &mut Module, target: &Target) {
    if written_layout(module).is_none()
        && let Some(platform) = assumed_platform(module, target)
    {
        module.layout = platform.data_layout();
    }
}

/// The target's triple that agrees with the module's data layout. `None` for a target without triples.
pub fn fit_platform(
    module: &Module,
    target: &Target,
) -> Result<Option<&'static Platform>, Blocker> {
    if written_layout(module).is_none() && assumed_platform(module, target).is_none() {
        let triple = module.triple.as_deref().unwrap_or_default().to_owned();
        return Err(Blocker::NoDataLayout { triple });
    }
    let (named, others): (Vec<_>, Vec<_>) = target
        .platforms
        .iter()
        .partition(|platform| platform.is_named_by(module));
    let is_native = |platform: &&Platform| {
        let layout = platform.data_layout();
        (layout.big_endian, layout.pointer_bits(0))
            == (module.layout.big_endian, module.layout.pointer_bits(0))
    };
    let fitting = named
        .into_iter()
        .find(is_native)
        .or_else(|| others.into_iter().find(|it| it.agrees_with(module)));
    if fitting.is_none() && !target.platforms.is_empty() {
        return Err(Blocker::ForeignDataLayout {
            target: target.name.name(),
        });
    }
    Ok(fitting)
}

/// Writes down what the vector code was made for: the data layout, the platform's triple if there is one, and the
/// target's features on the functions that were vectorized.
pub fn retarget(
    module: &mut Module,
    target: &Target,
    platform: Option<&Platform>,
    vectorized: &[usize],
) {
    let assumed = assumed_platform(module, target).map(|platform| platform.layout);
    let layout = written_layout(module)
        .or(assumed)
        .expect("a loop is declined if its sizes are unknown")
        .to_owned();
    let Some(platform) = platform else {
        if written_layout(module).is_none() {
            module.set_target(module.triple.clone().as_deref(), &layout);
        }
        return;
    };
    let is_foreign = !platform.is_named_by(module);
    let mut functions = std::mem::take(&mut module.functions);
    let mut vectorized = vectorized.iter().dedup().peekable();
    for (index, function) in functions.iter_mut().enumerate() {
        if vectorized.next_if_eq(&&index).is_some() || is_foreign {
            function.attributes = attributes_for(module, function, target, is_foreign);
        }
    }
    module.functions = functions;
    let triple = module
        .triple
        .clone()
        .filter(|_| !is_foreign)
        .unwrap_or(platform.triple.into());
    module.set_target(Some(&triple), &layout);
}

/// Groups are spelled out, because others share them and what they say would win.
fn attributes_for(
    module: &Module,
    function: &Function,
    target: &Target,
    is_foreign: bool,
) -> Attributes {
    let had = module
        .attribute(&function.attributes, "target-features")
        .filter(|had| !is_foreign && !had.is_empty());
    let own = [target.features].into_iter().chain(target.tuning);
    let features = had.into_iter().chain(own).join(",");
    let dropped = &PROCESSOR_ATTRIBUTES[if is_foreign { 0 } else { 2 }..];
    let mut attributes = module
        .spelled_out(&function.attributes)
        .filter(|it| !matches!(it, Attribute::Text(key, _) if dropped.contains(&&**key)))
        .cloned()
        .collect_vec();
    if let (Some(vscale), None) = (target.vscale, module.attribute(&attributes, "vscale_range")) {
        attributes.push(Attribute::Keyword(
            "vscale_range".into(),
            Some(format!("{},{}", vscale.min, vscale.max).into()),
        ));
    }
    attributes.push(Attribute::Text(
        "target-features".into(),
        Some(features.into()),
    ));
    attributes
}

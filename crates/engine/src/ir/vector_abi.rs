//! The names by which a function lists its vector forms, as the vector function ABI spells them.

use super::{Module, Op};

/// The attribute that lists a function's vector forms.
pub const VARIANTS: &str = "vector-function-abi-variant";

/// `_ZGV<isa><mask><lanes><parameters>_<scalar name>`, and in parentheses the function's name if that is another.
pub struct VectorForm<'a> {
    pub function: &'a str,
    pub is_masked: bool,
    /// `None` if it is scalable.
    pub lanes: Option<u32>,
    /// Such as `vu`, for a vector and a uniform value.
    pub parameters: &'a str,
}

impl<'a> VectorForm<'a> {
    fn demangle(mangled: &'a str) -> Option<Self> {
        let (encoded, function) = mangled
            .strip_suffix(')')
            .and_then(|it| it.split_once('('))
            .unwrap_or((mangled, mangled));
        let after_prefix = encoded.strip_prefix("_ZGV")?;
        let after_isa = after_prefix
            .strip_prefix("_LLVM_")
            .or(after_prefix.get(1..))?;
        let (mask, rest) = after_isa.split_at_checked(1)?;
        let (lanes, rest) = rest.split_at(rest.find(|c: char| c != 'x' && !c.is_ascii_digit())?);
        Some(Self {
            function,
            is_masked: mask == "M",
            lanes: (lanes != "x").then(|| lanes.parse()).transpose().ok()?,
            parameters: rest.split('_').next()?,
        })
    }
}

impl Module {
    /// Those that a call or its callee lists.
    pub fn vector_forms<'a>(&'a self, call: &'a Op) -> impl Iterator<Item = VectorForm<'a>> {
        let listed = self.call_attribute(call, VARIANTS).unwrap_or_default();
        listed.split(',').filter_map(VectorForm::demangle)
    }
}

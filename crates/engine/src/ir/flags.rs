use std::fmt::{self, Write};

bitflags::bitflags! {
    /// The promises written after an opcode, each kind in the order in which LLVM prints them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u16 {
        const INBOUNDS = 1;
        const NUSW = 1 << 1;
        const NUW = 1 << 2;
        const NSW = 1 << 3;
        const EXACT = 1 << 4;
        const DISJOINT = 1 << 5;
        const NNEG = 1 << 6;
        const SAMESIGN = 1 << 7;
        const REASSOC = 1 << 8;
        const NNAN = 1 << 9;
        const NINF = 1 << 10;
        const NSZ = 1 << 11;
        const ARCP = 1 << 12;
        const CONTRACT = 1 << 13;
        const AFN = 1 << 14;
    }
}

impl Flags {
    pub const FAST: Self = Self::from_bits_retain(0x7f << 8);
    /// The flags whose breach makes the result poison.
    pub const POISON: Self = Self::from_bits_retain(0xff)
        .union(Self::NNAN)
        .union(Self::NINF);
}

/// Each flag with a space before it. LLVM reads fast-math flags only before the others: `uitofp fast nneg`.
impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let others = self.difference(Self::FAST);
        if self.contains(Self::FAST) {
            return write!(f, " fast{others}");
        }
        let names = self
            .intersection(Self::FAST)
            .iter_names()
            .chain(others.iter_names());
        let letters = names.flat_map(|(name, _)| [b' '].into_iter().chain(name.bytes()));
        letters
            .map(|letter| letter.to_ascii_lowercase().into())
            .try_for_each(|letter| f.write_char(letter))
    }
}

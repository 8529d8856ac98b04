//! Polynomials over atoms, modulo a power of two.

use smallvec::{SmallVec, smallvec};

use crate::ir::{mask_to_width, sign_extend};
use crate::order::Order;

/// Stands for an integer that is not taken apart any further. Zero is no atom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AtomId(pub(super) u32);

const MAX_DEGREE: usize = 4;
const MAX_TERMS: usize = 32;

/// The factors of a term, the greatest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Product([AtomId; MAX_DEGREE]);

impl Product {
    pub fn atoms(self) -> impl Iterator<Item = AtomId> {
        self.0.into_iter().take_while(|atom| atom.0 != 0)
    }

    fn of(atoms: impl Iterator<Item = AtomId>) -> Option<Self> {
        let mut product = Self::default();
        for (place, atom) in atoms.enumerate() {
            *product.0.get_mut(place)? = atom;
        }
        product.0.order_by(|a, b| b.cmp(a));
        Some(product)
    }

    /// With one factor `atom` less, if there is one.
    fn without(self, atom: AtomId) -> Option<Self> {
        let place = self.0.iter().position(|&factor| factor == atom)?;
        Self::of(
            self.atoms()
                .enumerate()
                .filter(|&(other, _)| other != place)
                .map(|(_, factor)| factor),
        )
    }
}

type Terms = SmallVec<[(Product, i128); 2]>;

/// `offset + Σ coefficient × product`, in `bits` bits. Equal polynomials are equal as data.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Poly {
    bits: u32,
    offset: i128,
    /// Sorted. Like the offset, a coefficient is sign-extended from `bits`, and it is never zero.
    terms: Terms,
}

/// `SmallVec` clones one element at a time.
impl Clone for Poly {
    fn clone(&self) -> Self {
        Self {
            terms: Terms::from_slice(&self.terms),
            ..*self
        }
    }
}

impl Poly {
    /// The width at which no value of a narrower type wraps, so that a polynomial stands for a plain integer.
    pub const EXACT: u32 = 128;

    pub fn constant(bits: u32, value: i128) -> Self {
        Self {
            bits,
            offset: sign_extend(value as u128, bits),
            terms: Terms::new(),
        }
    }

    pub fn atom(bits: u32, atom: AtomId) -> Self {
        let mut product = Product::default();
        product.0[0] = atom;
        Self::term(bits, product, 1)
    }

    pub fn term(bits: u32, product: Product, coefficient: i128) -> Self {
        match sign_extend(coefficient as u128, bits) {
            coefficient if coefficient == 0 || product == Product::default() => {
                Self::constant(bits, coefficient)
            }
            coefficient => Self {
                bits,
                offset: 0,
                terms: smallvec![(product, coefficient)],
            },
        }
    }

    fn normalized(bits: u32, mut offset: i128, mut terms: Terms) -> Self {
        terms.order_by_key(|term| term.0);
        terms.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            if is_same {
                kept.1 = kept.1.wrapping_add(next.1);
            }
            is_same
        });
        terms.retain_mut(|(product, coefficient)| {
            if *product == Product::default() {
                offset = offset.wrapping_add(std::mem::take(coefficient));
            }
            *coefficient = sign_extend(*coefficient as u128, bits);
            *coefficient != 0
        });
        Self {
            terms,
            ..Self::constant(bits, offset)
        }
    }

    pub fn bits(&self) -> u32 {
        self.bits
    }

    pub fn offset(&self) -> i128 {
        self.offset
    }

    pub fn terms(&self) -> &[(Product, i128)] {
        &self.terms
    }

    pub fn atoms(&self) -> impl Iterator<Item = AtomId> + '_ {
        self.terms.iter().flat_map(|(product, _)| product.atoms())
    }

    pub fn as_signed(&self) -> Option<i128> {
        self.terms.is_empty().then_some(self.offset)
    }

    pub fn as_unsigned(&self) -> Option<u128> {
        self.as_signed()
            .map(|value| mask_to_width(value as u128, self.bits))
    }

    /// The atom and its coefficient, if all but the offset is a multiple of one atom.
    pub fn as_multiple(&self) -> Option<(AtomId, i128)> {
        match self.terms[..] {
            [(Product([atom, AtomId(0), ..]), coefficient)] => Some((atom, coefficient)),
            _ => None,
        }
    }

    pub fn as_atom(&self) -> Option<AtomId> {
        let (atom, coefficient) = self.as_multiple()?;
        (self.offset == 0 && coefficient == sign_extend(1, self.bits)).then_some(atom)
    }

    /// The same coefficients at another width. Narrowing truncates; widening keeps only the low bits right.
    pub fn with_bits(&self, bits: u32) -> Self {
        Self::normalized(bits, self.offset, self.terms.clone())
    }

    pub fn plus(&self, amount: i128) -> Self {
        Self {
            offset: sign_extend(self.offset.wrapping_add(amount) as u128, self.bits),
            ..self.clone()
        }
    }

    pub fn without_offset(&self) -> Self {
        Self {
            offset: 0,
            ..self.clone()
        }
    }

    pub fn times(&self, factor: i128) -> Self {
        Self::constant(self.bits, 0).add_scaled(self, factor)
    }

    pub fn add(&self, other: &Self) -> Self {
        self.add_scaled(other, 1)
    }

    pub fn sub(&self, other: &Self) -> Self {
        self.add_scaled(other, -1)
    }

    pub fn add_scaled(&self, other: &Self, factor: i128) -> Self {
        if other.terms.is_empty() || factor == 0 {
            return self.plus(other.offset.wrapping_mul(factor));
        }
        let scaled = other
            .terms
            .iter()
            .map(|&(product, coefficient)| (product, coefficient.wrapping_mul(factor)));
        let offset = self.offset.wrapping_add(other.offset.wrapping_mul(factor));
        Self::normalized(
            self.bits,
            offset,
            self.terms.iter().copied().chain(scaled).collect(),
        )
    }

    /// `None` if the result would be too large to be of use.
    pub fn checked_mul(&self, other: &Self) -> Option<Self> {
        if self.terms.len() * other.terms.len() > MAX_TERMS {
            return None;
        }
        if other.terms.is_empty() {
            return Some(self.times(other.offset));
        }
        let mut result = self
            .times(other.offset)
            .add_scaled(&other.without_offset(), self.offset);
        for (left, a) in &self.terms {
            for (right, b) in &other.terms {
                result.terms.push((
                    Product::of(left.atoms().chain(right.atoms()))?,
                    a.wrapping_mul(*b),
                ));
            }
        }
        Some(Self::normalized(self.bits, result.offset, result.terms))
    }

    /// `(rest, factor)` such that this is `rest + atom × factor`.
    pub fn split(&self, atom: AtomId) -> (Self, Self) {
        let factor = self
            .terms
            .iter()
            .filter_map(|&(product, scale)| Some((product.without(atom)?, scale)));
        let rest = self.filter(|product| product.atoms().all(|other| other != atom));
        (rest, Self::normalized(self.bits, 0, factor.collect()))
    }

    /// The offset, and the terms that `keep` accepts.
    pub fn filter(&self, keep: impl Fn(Product) -> bool) -> Self {
        Self {
            terms: self
                .terms
                .iter()
                .copied()
                .filter(|term| keep(term.0))
                .collect(),
            ..*self
        }
    }

    /// How many low bits are those of the offset, whatever the atoms are.
    pub fn fixed_low_bits(&self) -> u32 {
        self.terms
            .iter()
            .map(|term| term.1.trailing_zeros())
            .min()
            .unwrap_or(self.bits)
    }

    pub fn trailing_zeros(&self) -> u32 {
        self.fixed_low_bits().min(self.offset.trailing_zeros())
    }

    /// The quotient, rounded down, if the positive `divisor` divides every coefficient.
    pub fn divide_coefficients(&self, divisor: i128) -> Option<Self> {
        let divide = |&(product, scale): &(Product, i128)| {
            (scale % divisor == 0).then(|| (product, scale / divisor))
        };
        let terms = self.terms.iter().map(divide).collect::<Option<_>>()?;
        Some(Self::normalized(
            self.bits,
            self.offset.div_euclid(divisor),
            terms,
        ))
    }
}

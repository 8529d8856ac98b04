//! Loads that fault only for their first lane. Here they read on to the very end of their object.

use crate::interp::fault::{Eval, defined};
use crate::interp::machine::Machine;
use crate::interp::value::{Typed, Val};
use crate::ir::{Flags, Type};

impl Machine<'_> {
    /// The elements from `start` on that are there, up to `most`.
    pub fn load_while_there(
        &mut self,
        start: &Typed,
        element: &Type,
        most: usize,
    ) -> Eval<Vec<Val>> {
        let size = self.stride(element)?;
        let outer = self.site.lane;
        let mut values = Vec::new();
        for lane in 0..most {
            let address = self.offset(start, lane as i128, size, Flags::empty());
            let object = address
                .bits()
                .and_then(|address| self.memory.object(address as u64));
            if lane > 0 && !object.is_some_and(|(object, offset)| object.holds(offset, size)) {
                break;
            }
            self.site.lane = Some(lane as u32);
            values.push(self.load(&address, element, Some(1))?);
        }
        self.site.lane = outer;
        Ok(values)
    }

    /// `None` if the intrinsic is of another kind. The loads are run only with all lanes on.
    pub(super) fn first_faulting(
        &mut self,
        name: &str,
        ty: &Type,
        arguments: &[Typed],
    ) -> Eval<Option<Val>> {
        let is_full =
            |mask: &Typed, lanes| mask.val.items(lanes).all(|lane| lane == Val::bool(true));
        let padded = |values: Vec<Val>, lanes| {
            values
                .into_iter()
                .chain(std::iter::repeat(Val::Poison))
                .take(lanes)
                .collect()
        };
        Ok(Some(match (name, arguments) {
            ("vp.load.ff", [start, mask, length])
                if is_full(mask, self.length(mask.ty)?)
                    && let Some(vector) = ty.member(0) =>
            {
                let lanes = self.length(vector)?;
                let length = defined(length.val.bits(), "has a vector length that is")?;
                let values =
                    self.load_while_there(start, vector.scalar(), lanes.min(length as usize))?;
                let count = Val::Bits(values.len() as u128);
                [padded(values, lanes), count].into_iter().collect()
            }
            ("aarch64.sve.setffr", []) => {
                self.first_fault = None;
                Val::Poison
            }
            ("aarch64.sve.ldff1", [mask, start]) if is_full(mask, self.length(ty)?) => {
                let lanes = self.length(ty)?;
                let values = self.load_while_there(start, ty.scalar(), lanes)?;
                // The register has a bit for each byte of a vector.
                let bit = values.len() * 16 * self.vscale as usize / lanes;
                self.first_fault = Some(self.first_fault.map_or(bit, |earlier| earlier.min(bit)));
                padded(values, lanes)
            }
            ("aarch64.sve.rdffr", []) => {
                let bits = 0..self.length(ty)?;
                bits.map(|bit| Val::bool(self.first_fault.is_none_or(|first| bit < first)))
                    .collect()
            }
            ("aarch64.sve.convert.from.svbool", [bits]) => {
                let lanes = self.length(ty)?;
                let bits_per_lane = self.length(bits.ty)? / lanes;
                (0..lanes)
                    .map(|lane| bits.val.at(lane * bits_per_lane))
                    .collect()
            }
            _ => return Ok(None),
        }))
    }
}

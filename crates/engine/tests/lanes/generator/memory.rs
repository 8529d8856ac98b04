//! Arrays, each with one way of being walked, and loads and stores.

use super::{Choices, Shape, Writer};

#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Forward,
    Backward,
    /// By a pointer that is an induction.
    Pointer,
    /// The fields of records of this many elements.
    Records(u32),
    /// At several distances from the counter, which makes dependences.
    Shifted,
    Gathered,
    Invariant,
}

#[derive(Clone)]
pub struct Array {
    name: &'static str,
    ty: &'static str,
    walk: Walk,
    attributes: &'static str,
    is_read: bool,
    is_written: bool,
}

pub fn arrays(choices: &mut Choices, shape: Shape) -> Vec<Array> {
    use Walk::*;
    let may_alias = choices.one_in(4) && shape != Shape::Nest;
    let uses = [
        ("%a", true, true),
        ("%b", true, false),
        ("%c", false, true),
        ("%d", true, false),
    ];
    let array = |(name, is_read, is_written): (_, bool, bool)| {
        let walks: &[Walk] = match (shape, is_read && is_written) {
            (Shape::Search, _) => &[Forward],
            (Shape::Exit, true) => &[Forward, Forward, Forward, Shifted],
            (Shape::Exit, _) if is_read => {
                &[Forward, Forward, Forward, Forward, Forward, Records(2)]
            }
            (Shape::Nest, _) if is_written => &[Forward, Backward],
            (_, true) => &[
                Forward,
                Forward,
                Forward,
                Backward,
                Pointer,
                Records(2),
                Shifted,
            ],
            _ if may_alias => &[Forward, Forward, Backward, Pointer, Records(3)],
            _ => &[
                Forward,
                Forward,
                Forward,
                Backward,
                Pointer,
                Records(2),
                Records(3),
                Gathered,
                Invariant,
            ],
        };
        let attributes = match shape {
            Shape::Search => "align 8 dereferenceable(800) ",
            Shape::Exit if may_alias => "align 8 dereferenceable(900) ",
            Shape::Exit if is_read => "noalias align 8 dereferenceable(900) ",
            _ if may_alias => "",
            _ => "noalias ",
        };
        let ty = choices.pick(&["i32", "i32", "i32", "i8", "i16", "i64", "float"]);
        Array {
            name,
            ty,
            walk: choices.pick(walks),
            attributes,
            is_read,
            is_written,
        }
    };
    uses.into_iter().map(array).collect()
}

impl Array {
    pub fn parameter(&self) -> String {
        format!("ptr {}{}", self.attributes, self.name)
    }

    /// The name and the element type of an array that a pointer walks.
    pub fn walker(&self) -> Option<(&'static str, &'static str)> {
        (self.walk == Walk::Pointer).then_some((self.name, self.ty))
    }
}

impl Writer {
    pub(super) fn load(&mut self) -> String {
        if self.only_computes {
            return self.define("xor i32 %i.low, %k");
        }
        let array = self.array(|array| array.is_read);
        let address = self.address(&array);
        self.load_from(&array, &address)
    }

    pub(super) fn store(&mut self) {
        if self.shape == Shape::Search || (self.only_reads() && !self.one_in(12)) {
            return;
        }
        let array = self.array(|array| array.is_written);
        let value = self.value();
        let ty = array.ty;
        let address = self.address(&array);
        let value = match ty {
            "i32" => value,
            "i64" => self.define(&format!("sext i32 {value} to i64")),
            "float" => self.define(&format!("sitofp i32 {value} to float")),
            _ => self.define(&format!("trunc i32 {value} to {ty}")),
        };
        self.line(&format!("store {ty} {value}, ptr {address}"));
    }

    /// A load whose address is poison in the first iterations, which skip it.
    pub(super) fn guarded_address(&mut self) {
        let array = self.array(|array| array.name == "%d");
        let lag = self.choices.within(1..4);
        let is_late = self.define(&format!("icmp uge i64 %i, {lag}"));
        self.branch(&is_late, false, &mut |writer| {
            let index = writer.define(&format!("sub nuw nsw i64 %i, {lag}"));
            let address = writer.define(&format!(
                "getelementptr inbounds nuw {}, ptr %d, i64 {index}",
                array.ty
            ));
            writer.load_from(&array, &address);
        });
    }

    fn array(&mut self, is_fit: fn(&Array) -> bool) -> Array {
        self.pick(
            &self
                .arrays
                .iter()
                .filter(|array| is_fit(array))
                .cloned()
                .collect::<Vec<_>>(),
        )
    }

    fn load_from(&mut self, Array { ty, .. }: &Array, address: &str) -> String {
        let loaded = self.define(&format!("load {ty}, ptr {address}"));
        let extension = self.pick(&["sext", "zext"]);
        let value = match *ty {
            "i32" => loaded,
            "i64" => self.define(&format!("trunc i64 {loaded} to i32")),
            "float" => self.define(&format!(
                "call i32 @llvm.fptosi.sat.i32.f32(float {loaded})"
            )),
            _ => self.define(&format!("{extension} {ty} {loaded} to i32")),
        };
        self.values.push(value.clone());
        value
    }

    fn address(&mut self, Array { name, ty, walk, .. }: &Array) -> String {
        let index = match *walk {
            Walk::Pointer => return format!("{name}.at"),
            Walk::Forward => "%i".into(),
            Walk::Invariant => "%start".into(),
            Walk::Backward => self.define("sub nsw i64 %end, %i"),
            Walk::Shifted => {
                let distance = self.pick(&[0, 0, 1, 2, 4, 8]);
                self.define(&format!("add nuw nsw i64 %i, {distance}"))
            }
            Walk::Records(length) => {
                let field = self.choices.within(0..length);
                return self.define(&format!(
                    "getelementptr inbounds [{length} x {ty}], ptr {name}, i64 %i, i64 {field}"
                ));
            }
            Walk::Gathered => {
                let value = self.value();
                let index = self.define(&format!("and i32 {value}, 15"));
                self.define(&format!("zext nneg i32 {index} to i64"))
            }
        };
        self.define(&format!(
            "getelementptr inbounds {ty}, ptr {name}, i64 {index}"
        ))
    }
}

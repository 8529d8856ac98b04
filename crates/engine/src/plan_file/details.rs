//! What LLVM's notation leaves out of a line, in braces at its end: `{of %x, type i32}`.
//!
//! The reader has a guess for each detail, and a file has only those that differ from it.

use std::ops::Range;

use super::scanner::{Result, Scanner, Word};

#[derive(Clone, Copy)]
struct Detail<'a> {
    key: Word<'a>,
    value: Scanner<'a>,
    whole: Word<'a>,
}

#[derive(Clone, Default)]
pub struct Details<'a> {
    list: Vec<Detail<'a>>,
    /// The braces, with the space before them.
    place: Range<usize>,
}

/// Text to put in the place of a part of the file.
pub type Edit = (Range<usize>, String);

pub fn in_braces(details: &[impl AsRef<str>]) -> String {
    let details: Vec<_> = details.iter().map(AsRef::as_ref).collect();
    if details.is_empty() {
        String::new()
    } else {
        format!("  {{{}}}", details.join(", "))
    }
}

impl<'a> Details<'a> {
    /// Reads the rest of a line.
    pub fn read(mut line: Scanner<'a>) -> Result<Self> {
        let before = line.position();
        let mut list = Vec::new();
        if line.eat("{") {
            loop {
                let whole = line.take_until(&[',', '}']);
                let mut value = whole.scan();
                list.push(Detail {
                    key: value.word(),
                    value,
                    whole,
                });
                if !line.eat(",") {
                    break;
                }
            }
            line.expect("}")?;
        }
        line.expect_end()?;
        Ok(Self {
            list,
            place: before..line.position(),
        })
    }

    /// The value of the detail `key`, all of which `read` must take.
    pub fn get<T>(
        &self,
        key: &str,
        read: impl FnOnce(&mut Scanner<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some(mut value) = self
            .list
            .iter()
            .find(|detail| detail.key.text == key)
            .map(|detail| detail.value)
        else {
            return Ok(None);
        };
        let read = read(&mut value)?;
        value.expect_end()?;
        Ok(Some(read))
    }

    pub fn allow_only(&self, keys: &[&str]) -> Result<()> {
        for (position, Detail { key, .. }) in self.list.iter().enumerate() {
            if !keys.contains(&key.text) {
                return key.fail(format!(
                    "this line has no detail `{}`; it may have {}",
                    key.text,
                    keys.join(", ")
                ));
            }
            if self.list[..position]
                .iter()
                .any(|earlier| earlier.key.text == key.text)
            {
                return key.fail(format!("the detail `{}` is given twice", key.text));
            }
        }
        Ok(())
    }

    /// Leaves out each detail without which the line still means the same.
    pub fn shortened(&self, means_the_same: impl Fn(&Self) -> bool) -> Edit {
        let mut kept = Self::default();
        if !means_the_same(&kept) {
            kept = self.clone();
            for position in (0..self.list.len()).rev() {
                let detail = kept.list.remove(position);
                if !means_the_same(&kept) {
                    kept.list.insert(position, detail);
                }
            }
        }
        let texts: Vec<_> = kept.list.iter().map(|detail| detail.whole.text).collect();
        (self.place.clone(), in_braces(&texts))
    }
}

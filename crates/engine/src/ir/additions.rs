//! Carries what has been done to one copy of a module over to another, as text.

use std::fmt::Write;

use super::{Item, MetadataNode, Module};

/// How much a module had at some time.
#[derive(Clone, Copy)]
pub struct Extent {
    declarations: usize,
    nodes: usize,
    next_node: u32,
}

/// What a module has got since then. It can be sent to another thread.
pub struct Additions {
    bodies: Vec<(usize, Box<str>)>,
    declarations: Vec<String>,
    nodes: Vec<(u32, String)>,
}

impl Module {
    pub fn extent(&self) -> Extent {
        Extent {
            declarations: self.declarations.len(),
            nodes: self.metadata.len(),
            next_node: self.next_metadata_number(),
        }
    }

    /// The `changed` functions must have been printed ahead. Their text is taken away.
    pub fn additions(&mut self, since: Extent, changed: &[usize]) -> Additions {
        let end = self.end_of_declarations();
        let declared = &self.items[end - (self.declarations.len() - since.declarations)..end];
        let nodes = self.metadata.iter().skip(since.nodes);
        Additions {
            declarations: declared
                .iter()
                .filter_map(Item::text)
                .map(str::to_owned)
                .collect(),
            nodes: nodes
                .map(|(&number, node)| (number, node.to_string()))
                .collect(),
            bodies: changed
                .iter()
                .filter_map(|index| self.printed_bodies.remove_entry(index))
                .collect(),
        }
    }

    /// Both copies were alike at `since`. The other's new metadata gets numbers after this one's, and afterwards the
    /// module can only be printed.
    pub fn take_in(&mut self, additions: Additions, since: Extent) {
        let shift = self.next_metadata_number() - since.next_node;
        let renumbered = |text: &str| renumber(text, since.next_node, shift);
        for (index, body) in additions.bodies {
            self.printed_bodies.insert(index, renumbered(&body).into());
        }
        for text in additions.declarations {
            let end = self.end_of_declarations();
            let mut newest_first = self.items[..end].iter().rev().map_while(Item::text);
            if !newest_first.any(|declared| declared == text) {
                self.items
                    .insert(end, Item::Text(format!("\n{text}").into()));
            }
        }
        for (number, node) in additions.nodes {
            self.add_metadata(
                number + shift,
                MetadataNode::Specialized(renumbered(&node).into()),
            );
        }
    }
}

/// Adds `shift` to each `!N` from `first` on that is not within quotes.
fn renumber(text: &str, first: u32, shift: u32) -> String {
    let mut result = String::with_capacity(text.len() + text.len() / 64);
    let mut done = 0;
    let mut is_quoted = false;
    for at in memchr::memchr2_iter(b'!', b'"', text.as_bytes()) {
        is_quoted ^= text.as_bytes()[at] == b'"';
        let rest = &text[at + 1..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let number = rest[..digits]
            .parse::<u32>()
            .ok()
            .filter(|&number| number >= first);
        if let Some(number) = number.filter(|_| !is_quoted && text.as_bytes()[at] == b'!') {
            write!(result, "{}{}", &text[done..=at], number + shift)
                .expect("a string takes any text");
            done = at + 1 + digits;
        }
    }
    result + &text[done..]
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_new_numbers_outside_quotes_are_shifted() {
        let text = r#"call void asm "!7", !a !6, !b !7, !c !{!"!8", !10}"#;
        let shifted = r#"call void asm "!7", !a !6, !b !12, !c !{!"!8", !15}"#;
        assert_eq!(super::renumber(text, 7, 5), shifted);
    }
}

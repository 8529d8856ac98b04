//! Doubly linked lists of ids, so that an edit costs the same in a block of any length.

use cranelift_entity::{EntityRef, SecondaryMap};

/// The ends of one list.
#[derive(Clone, Copy, Debug)]
pub struct List<Id> {
    pub first: Option<Id>,
    pub last: Option<Id>,
}

/// The links of all the lists of one kind of id. An id is in one list at most.
#[derive(Clone, Debug)]
pub struct Links<Id: EntityRef> {
    pub previous: SecondaryMap<Id, Option<Id>>,
    pub next: SecondaryMap<Id, Option<Id>>,
}

impl<Id> Default for List<Id> {
    fn default() -> Self {
        Self {
            first: None,
            last: None,
        }
    }
}

impl<Id: EntityRef> Default for Links<Id> {
    fn default() -> Self {
        Self {
            previous: SecondaryMap::new(),
            next: SecondaryMap::new(),
        }
    }
}

impl<Id: EntityRef> Links<Id> {
    pub fn resize(&mut self, ids: usize) {
        self.previous.resize(ids);
        self.next.resize(ids);
    }

    /// Puts `id` before `next`, or at the end.
    pub fn insert(&mut self, list: &mut List<Id>, id: Id, next: Option<Id>) {
        let previous = next.map_or(list.last, |next| self.previous[next]);
        self.join(list, previous, Some(id));
        self.join(list, Some(id), next);
    }

    pub fn remove(&mut self, list: &mut List<Id>, id: Id) {
        self.join(list, self.previous[id], self.next[id]);
    }

    pub fn iter(&self, list: List<Id>) -> impl Iterator<Item = Id> + '_ {
        std::iter::successors(list.first, |&id| self.next[id])
    }

    fn join(&mut self, list: &mut List<Id>, previous: Option<Id>, next: Option<Id>) {
        *previous.map_or(&mut list.first, |id| &mut self.next[id]) = next;
        *next.map_or(&mut list.last, |id| &mut self.previous[id]) = previous;
    }
}

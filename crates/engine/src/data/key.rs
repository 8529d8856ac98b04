use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Frame, Id};

/// Names something by where it comes from and what it is for, such as `logical-and for %cmp3 in %if.then`. Unlike an
/// [`Id`], it means the same under other options. Keys are only ever compared, never taken apart.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Key(String);

/// How a link points at something. In JSON it is a string, and no key reads as an id.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub enum Reference {
    /// By its key.
    Key(Key),
    /// By its id, as the first release's links do, and those to LLVM's logs, whose plans have no keys.
    Id(Id),
}

impl Key {
    pub(crate) fn new(description: String) -> Self {
        Self(description)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl From<String> for Reference {
    fn from(text: String) -> Self {
        text.parse().map_or(Self::Key(Key(text)), Self::Id)
    }
}

impl From<Reference> for String {
    fn from(reference: Reference) -> Self {
        match reference {
            Reference::Key(key) => key.0,
            Reference::Id(id) => id.to_string(),
        }
    }
}

impl Frame {
    /// The key of something that this step or another has.
    pub fn key(&self, id: Id) -> Option<&Key> {
        self.entities
            .get(&id)
            .map_or_else(|| self.absent.get(&id), |entity| entity.key.as_ref())
    }

    /// What a link should hold to point at `id`.
    pub fn reference(&self, id: Id) -> Reference {
        self.key(id)
            .cloned()
            .map_or(Reference::Id(id), Reference::Key)
    }

    /// What a link points at, which may be in other steps only.
    pub fn resolve(&self, reference: &Reference) -> Option<Id> {
        match reference {
            Reference::Id(id) => Some(*id),
            Reference::Key(key) => {
                let absent = || {
                    self.absent
                        .iter()
                        .find(|&(_, other)| other == key)
                        .map(|(&id, _)| id)
                };
                self.find(std::slice::from_ref(key)).or_else(absent)
            }
        }
    }

    /// What to look for in another step or under other options, the best first: a mask's roles, the thing itself,
    /// and then what it comes from.
    pub fn keys_of(&self, id: Id) -> Vec<Key> {
        let roles = self
            .entities
            .get(&id)
            .into_iter()
            .flat_map(|entity| &entity.roles);
        let branches = self
            .masks
            .iter()
            .filter(|mask| mask.value == id)
            .flat_map(|mask| mask.branches.iter().copied());
        let stand_ins = self.ancestry(id).chain(branches);
        roles
            .chain(stand_ins.filter_map(|id| self.key(id)))
            .cloned()
            .collect()
    }

    /// What has the first of these keys that anything in this step has, as its own or as a role.
    pub fn find(&self, keys: &[Key]) -> Option<Id> {
        keys.iter().find_map(|key| {
            let mut entities = self.entities.iter();
            let (&id, _) =
                entities.find(|(_, it)| it.key.as_ref() == Some(key) || it.roles.contains(key))?;
            Some(id)
        })
    }
}

impl Key {
    pub(crate) fn followed_by(self, suffix: &str) -> Self {
        Self(self.0 + suffix)
    }
}

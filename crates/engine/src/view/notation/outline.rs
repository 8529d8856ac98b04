//! Decides which values get a line of their own, and which are folded into the lines that use them.
//!
//! An expression is folded as a compiler would have read it: if no variable holds it, and one line of its block uses
//! it in the same manner. Addresses and conditions are folded into all their users. What is special about a value,
//! such as a mask of its own, is never folded away.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::Id;
use crate::ir::{ConstantKind, InstId, Metadata, Op, Type, Value};
use crate::source::Words;
use crate::vplan::{Form, Nature};

/// The most operations that are folded into one operand, and into one that is written out for several users.
const MAX_SIZE: usize = 9;
const MAX_REPEATED_SIZE: usize = 5;
/// The most stores that a load is compared with.
const MAX_STORES: usize = 16;

/// A recipe or an instruction.
pub struct Node {
    pub id: Id,
    pub block: Id,
    pub nature: Nature,
    pub uses: Vec<Id>,
    pub form: Form,
    pub mask: Option<Id>,
    /// Other values may have the same.
    pub name: Option<String>,
    pub sharing: Sharing,
    /// The scalar instruction that it stands for.
    pub source: Option<InstId>,
}

/// Whether a value may have a name that another still has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sharing {
    Never,
    /// It is one of the forms of this induction, which are equal lane for lane.
    Induction(InstId),
    /// It is a value of the code after the plan, where the plan's names mean nothing.
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Folded,
    /// A load with a line of its own, which its users call `c[i]`.
    AsCell,
    Named,
    /// It has a line, and no result.
    Statement,
}

pub struct Outline {
    /// Each after those that it uses, but for what a loop carries.
    pub nodes: Vec<Node>,
    pub positions: FxHashMap<Id, usize>,
    pub users: Vec<Vec<usize>>,
    pub shown: Vec<Shown>,
    /// The last position at which each is read, or is written out as part of another.
    pub last_reads: Vec<usize>,
}

impl Nature {
    pub fn of_operation(op: &Op, ty: &Type) -> Self {
        use crate::ir::CastOp::{FpExt, SExt, SiToFp, Trunc, UiToFp, ZExt};
        match op {
            Op::Gep(_) | Op::Freeze | Op::Cast(SExt | ZExt | FpExt | SiToFp | UiToFp | Trunc) => {
                Self::Transparent
            }
            Op::ICmp(_) | Op::FCmp(_) => Self::Condition,
            Op::Binary(_) | Op::Select if *ty == Type::BOOL => Self::Logic,
            Op::Select => Self::Choice,
            Op::Binary(_) | Op::FNeg | Op::Cast(_) | Op::ExtractValue(_) | Op::ExtractElement => {
                Self::Operation
            }
            Op::Load(access) if access.is_simple() => Self::Load,
            Op::Store(_) => Self::Write,
            Op::Phi => Self::Phi,
            Op::Br | Op::CondBr | Op::Switch | Op::Ret | Op::Unreachable => Self::Branch,
            Op::Call(_) if op.intrinsic().is_some() && *ty == Type::Void => Self::Effect,
            Op::Call(_) if op.intrinsic().is_some() => Self::Operation,
            Op::Call(_) | Op::Opaque(_) if *ty == Type::Void => Self::Write,
            Op::Call(_) | Op::Opaque(_) | Op::Load(_) | Op::Alloca { .. } => Self::Notable,
            Op::InsertElement | Op::InsertValue(_) | Op::ShuffleVector => Self::Notable,
        }
    }
}

impl Outline {
    /// `loops` has the first and the last position of each loop.
    pub fn new(nodes: Vec<Node>, loops: &[(usize, usize)], words: &Words) -> Self {
        let positions: FxHashMap<_, _> = nodes.iter().map(|node| node.id).zip(0..).collect();
        let mut users = vec![Vec::new(); nodes.len()];
        for (user, node) in nodes.iter().enumerate() {
            for &used in node.uses.iter().filter_map(|used| positions.get(used)) {
                users[used].push(user);
            }
        }
        let mut outline = Self {
            last_reads: (0..nodes.len()).collect(),
            shown: Vec::new(),
            nodes,
            positions,
            users,
        };
        outline.fold();
        outline.follow_reads(loops, words);
        outline
    }

    /// `None` for what is not a node.
    pub fn shown(&self, id: Id) -> Option<Shown> {
        Some(self.shown[*self.positions.get(&id)?])
    }

    /// Each folded value, with the lines that it is folded into.
    pub fn hosts(&self) -> Vec<(Id, Vec<Id>)> {
        let mut hosts = vec![Vec::new(); self.nodes.len()];
        let folded = || (0..self.nodes.len()).filter(|&it| self.shown[it] == Shown::Folded);
        for position in folded().rev() {
            let of_user = |&user: &usize| match self.shown[user] {
                Shown::Folded => hosts[user].clone(),
                _ => vec![self.nodes[user].id],
            };
            hosts[position] = self.users[position]
                .iter()
                .flat_map(of_user)
                .unique()
                .collect();
        }
        folded()
            .map(|it| (self.nodes[it].id, std::mem::take(&mut hosts[it])))
            .collect()
    }

    fn fold(&mut self) {
        let mut sizes = Vec::<usize>::new();
        for (position, node) in self.nodes.iter().enumerate() {
            let operands = node
                .uses
                .iter()
                .filter_map(|used| sizes.get(*self.positions.get(used)?));
            let size = 1 + operands.sum::<usize>();
            let shown = match node.nature {
                Nature::Branch | Nature::Write | Nature::Effect => Shown::Statement,
                _ if self.may_fold(position, size) => Shown::Folded,
                Nature::Load | Nature::NotableLoad if node.name.is_none() && size <= MAX_SIZE => {
                    Shown::AsCell
                }
                _ => Shown::Named,
            };
            sizes.push(match (shown, node.nature) {
                // The `[i]` of a load counts as little as a name.
                (Shown::Folded, Nature::Load) | (Shown::AsCell, _) => size.div_ceil(3),
                (Shown::Folded, _) => size,
                _ => 0,
            });
            self.shown.push(shown);
        }
    }

    fn may_fold(&self, position: usize, size: usize) -> bool {
        let node = &self.nodes[position];
        let users = || self.users[position].iter().map(|&user| &self.nodes[user]);
        let is_read_at_once =
            |&user: &usize| user > position && self.nodes[user].nature != Nature::Phi;
        if users().next().is_none()
            || !self.users[position].iter().all(is_read_at_once)
            || size > MAX_SIZE
        {
            return false;
        }
        let is_alike = |user: &Node| {
            let is_formless = matches!(
                user.nature,
                Nature::Transparent | Nature::Branch | Nature::Logic
            );
            let is_vector = |form| matches!(form, Form::Plain | Form::Widen);
            let has_form = is_formless
                || user.form == node.form
                || (is_vector(user.form) && is_vector(node.form));
            user.block == node.block
                && has_form
                && node.mask.is_none_or(|mask| user.mask == Some(mask))
        };
        let sole_user = users().exactly_one().ok().filter(|user| is_alike(user));
        let all_are = |natures: &[Nature]| {
            size <= MAX_REPEATED_SIZE && users().all(|user| natures.contains(&user.nature))
        };
        if node.name.is_some() {
            // `x = m ? x * 3 : x + 7`
            let is_arm = sole_user
                .is_some_and(|user| user.nature == Nature::Choice && user.name == node.name);
            return is_arm
                && matches!(
                    node.nature,
                    Nature::Operation | Nature::Choice | Nature::Transparent
                );
        }
        match node.nature {
            Nature::Transparent => true,
            Nature::Condition | Nature::Logic => {
                sole_user.is_some() || all_are(&[Nature::Logic, Nature::Branch])
            }
            Nature::Operation => sole_user.is_some() || self.is_subscript(position, size),
            Nature::Choice => sole_user.is_some(),
            Nature::Load => node.mask.is_none() && sole_user.is_some(),
            _ => false,
        }
    }

    /// Whether it only serves addresses, as the `2 * i` of `a[2 * i]` and `b[2 * i + 1]`.
    fn is_subscript(&self, position: usize, size: usize) -> bool {
        let serves_address = |&user: &usize| match self.nodes[user].nature {
            Nature::Transparent | Nature::Operation => {
                user > position
                    && self.nodes[user].name.is_none()
                    && self.is_subscript(user, size + 1)
            }
            Nature::Load | Nature::NotableLoad | Nature::Write => {
                self.nodes[position].nature == Nature::Transparent
                    && !self.is_stored(position, user)
            }
            _ => false,
        };
        size <= MAX_REPEATED_SIZE
            && self.users[position].len() <= MAX_SIZE
            && self.users[position].iter().all(serves_address)
    }

    fn is_stored(&self, position: usize, user: usize) -> bool {
        let user = &self.nodes[user];
        user.nature == Nature::Write && user.uses.first() == Some(&self.nodes[position].id)
    }

    /// A load may go by its cell only for as long as the cell holds what was loaded.
    fn follow_reads(&mut self, loops: &[(usize, usize)], words: &Words) {
        let writes = |node: &Node| {
            let is_call = node
                .source
                .is_some_and(|it| matches!(words.function[it].op, Op::Call(_) | Op::Opaque(_)));
            node.nature == Nature::Write || (node.nature == Nature::Notable && is_call)
        };
        let stores = self.nodes.iter().positions(writes).collect_vec();
        for position in (0..self.nodes.len()).rev() {
            let reads = self.users[position]
                .iter()
                .map(|&user| self.read_by(user, position, loops));
            let last = reads.max().unwrap_or(position);
            self.last_reads[position] = last;
            let node = &self.nodes[position];
            if !matches!(node.nature, Nature::Load | Nature::NotableLoad) {
                continue;
            }
            let between = &stores[stores.partition_point(|&it| it < position)
                ..stores.partition_point(|&it| it < last)];
            let may_overwrite =
                |&store: &usize| !are_apart(words, node.source, self.nodes[store].source);
            let is_carried = self.users[position].iter().any(|&user| user <= position);
            if is_carried || between.len() > MAX_STORES || between.iter().any(may_overwrite) {
                self.shown[position] = Shown::Named;
            }
        }
    }

    /// The last position at which `user` needs the value at `position`.
    fn read_by(&self, user: usize, position: usize, loops: &[(usize, usize)]) -> usize {
        let is_written_out =
            user > position && matches!(self.shown[user], Shown::Folded | Shown::AsCell);
        let at = if is_written_out {
            self.last_reads[user]
        } else {
            user
        };
        let is_start = self.nodes[user].nature == Nature::Phi && user > position;
        // What comes from before a loop is read in each round, and what goes round it is read at its end.
        let again = loops.iter().filter(|&&(first, last)| {
            (first..=last).contains(&at)
                && (if user <= position {
                    position <= last
                } else {
                    position < first && !is_start
                })
        });
        let ends = again.map(|&(_, last)| last + 1);
        let end = if user <= position {
            ends.min()
        } else {
            ends.max()
        };
        end.unwrap_or(at).max(position)
    }
}

/// Whether two accesses are to different objects for sure.
fn are_apart(words: &Words, first: Option<InstId>, second: Option<InstId>) -> bool {
    const MAX_DEPTH: usize = 8;
    let function = words.function;
    let root = |access: Option<InstId>| {
        let bases = std::iter::successors(function[access?].address(), |pointer| {
            let inst = &function[pointer.as_inst()?];
            matches!(inst.op, Op::Gep(_)).then(|| &inst.operands[0])
        });
        bases
            .take(MAX_DEPTH)
            .last()
            .filter(|root| root.as_inst().is_none())
    };
    let is_restricted = |root: &Value| match root {
        Value::Arg(index) => words
            .module
            .attribute(&function.parameters[*index as usize].attributes, "noalias")
            .is_some(),
        _ => false,
    };
    let is_global = |root: &Value| {
        root.as_const()
            .is_some_and(|it| matches!(it.kind, ConstantKind::Global(_)))
    };
    first
        .zip(second)
        .is_some_and(|(a, b)| differ_in_type(words, a, b))
        || root(first).zip(root(second)).is_some_and(|(a, b)| {
            a != b && (is_restricted(a) || is_restricted(b) || (is_global(a) && is_global(b)))
        })
}

/// Whether C's rules for types keep a loaded pointer apart from a stored number.
fn differ_in_type(words: &Words, load: InstId, store: InstId) -> bool {
    let Words {
        module, function, ..
    } = *words;
    let type_name = |access: InstId| match module
        .tuple(module.tuple(function[access].attachment("tbaa")?).get(1)?)
    {
        [Metadata::String(name), ..] => Some(&**name),
        _ => None,
    };
    let is_pointer =
        function[load].ty.is_ptr() && type_name(load).is_some_and(|name| name != "omnipotent char");
    is_pointer
        && matches!(
            type_name(store),
            Some("float" | "double" | "short" | "int" | "long" | "long long")
        )
}

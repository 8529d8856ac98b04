//! The loops of any function, found without the analyses that the vectorizer relies on.

use cranelift_entity::SecondaryMap;

use crate::ir::{BlockId, Cfg, DomTree, Function};

pub struct Nest {
    pub cfg: Cfg,
    pub dominators: DomTree,
    /// The headers, each before those of the loops inside it.
    pub headers: Vec<BlockId>,
    /// It has a cycle with more than one way in, which is no loop.
    pub is_irreducible: bool,
    /// The header of the innermost loop that each block is in.
    innermost: SecondaryMap<BlockId, Option<BlockId>>,
    /// For a header, that of the loop around its own.
    parents: SecondaryMap<BlockId, Option<BlockId>>,
}

impl Nest {
    pub fn new(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let dominators = DomTree::new(function, &cfg);
        let mut headers = Vec::new();
        let mut is_irreducible = false;
        let mut innermost = SecondaryMap::<_, Option<BlockId>>::new();
        let mut parents = SecondaryMap::new();
        for &header in cfg.reverse_postorder() {
            let comes_back =
                |from: &BlockId| cfg.is_reachable(*from) && cfg.rank(*from) >= cfg.rank(header);
            let latches = cfg.predecessors(header).iter().copied().filter(comes_back);
            let mut pending: Vec<_> = latches.collect();
            if pending.is_empty() {
                continue;
            }
            if !pending.iter().all(|&it| dominators.dominates(header, it)) {
                is_irreducible = true;
                continue;
            }
            headers.push(header);
            parents[header] = innermost[header].replace(header);
            while let Some(block) = pending.pop() {
                if cfg.is_reachable(block) && innermost[block].replace(header) != Some(header) {
                    pending.extend(cfg.predecessors(block));
                }
            }
        }
        Self {
            cfg,
            dominators,
            headers,
            is_irreducible,
            innermost,
            parents,
        }
    }

    /// The headers of the loops that a block is in, from the innermost.
    pub fn around(&self, block: BlockId) -> impl Iterator<Item = BlockId> + '_ {
        std::iter::successors(self.innermost[block], |&header| self.parents[header])
    }

    pub fn contains(&self, header: BlockId, block: BlockId) -> bool {
        self.around(block).any(|it| it == header)
    }

    /// How many loops a block is in.
    pub fn depth(&self, block: BlockId) -> usize {
        self.around(block).count()
    }
}

//! Reads a plan's blocks and edges.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::details::{Details, Edit};
use super::outline::Outline;
use super::scalar_names::ScalarNames;
use super::scanner::{Result, Scanner, Word};
use crate::ir::{self, Name};
use crate::order::Order;
use crate::vplan::print::REPEATS_IF_TRUE;
use crate::vplan::{BlockId, BlockRole, Plan, RegionKind, Rule};

const KEYS: [&str; 8] = [
    "name",
    "of",
    "role",
    "keeps-branch",
    "part",
    "lane",
    "from",
    "backedge",
];
pub const ROLES: [(BlockRole, &str); 3] = [
    (BlockRole::Own, "none"),
    (BlockRole::Middle, "middle"),
    (BlockRole::LaneCheck, "lane-check"),
];

/// What a block's line means. Other blocks go by their position in the file.
#[derive(PartialEq)]
struct Draft {
    name: Name,
    role: BlockRole,
    source: Option<ir::BlockId>,
    keeps_branch: bool,
    part: Option<u32>,
    lane: Option<u32>,
    successors: Vec<usize>,
    predecessors: Vec<usize>,
}

pub struct Blocks<'a> {
    outline: &'a Outline<'a>,
    names: &'a ScalarNames<'a>,
    positions: FxHashMap<&'a str, usize>,
    /// The entries of the regions that have each name.
    region_entries: FxHashMap<&'a str, Vec<usize>>,
    /// The entry of the loop region that each block ends.
    backedges: FxHashMap<usize, usize>,
    /// In the order of the file.
    predecessors: Vec<Vec<usize>>,
}

/// A plan that is read has its blocks in the order of its file.
pub fn block_at(position: usize) -> BlockId {
    BlockId::from_u32(position as u32)
}

impl<'a> Blocks<'a> {
    pub fn new(outline: &'a Outline<'a>, names: &'a ScalarNames<'a>) -> Result<Self> {
        let loops = outline
            .regions
            .iter()
            .filter(|region| region.kind == RegionKind::Loop);
        let mut blocks = Self {
            outline,
            names,
            positions: FxHashMap::default(),
            region_entries: FxHashMap::default(),
            backedges: loops.map(|region| (region.exiting, region.entry)).collect(),
            predecessors: vec![Vec::new(); outline.blocks.len()],
        };
        for region in &outline.regions {
            blocks
                .region_entries
                .entry(region.name.text)
                .or_default()
                .push(region.entry);
        }
        for (position, block) in outline.blocks.iter().enumerate() {
            block.details.allow_only(&KEYS)?;
            if blocks
                .positions
                .insert(block.label.text, position)
                .is_some()
            {
                return block.label.breaks(Rule::Edges, "names two blocks");
            }
        }
        for (position, block) in outline.blocks.iter().enumerate() {
            for to in blocks
                .successors(position, &block.details)?
                .into_iter()
                .unique()
            {
                blocks.predecessors[to].push(position);
            }
        }
        Ok(blocks)
    }

    pub fn find(&self, label: Word) -> Result<BlockId> {
        self.position_of(label).map(block_at)
    }

    fn position_of(&self, label: Word) -> Result<usize> {
        self.positions
            .get(label.text)
            .copied()
            .map_or_else(|| label.breaks(Rule::Edges, "is no block of the plan"), Ok)
    }

    /// Gives an empty plan its blocks, its edges and its regions.
    pub fn build(&self, plan: &mut Plan) -> Result<()> {
        let texts = self.outline.blocks.iter().enumerate();
        let drafts: Vec<_> = texts
            .map(|(position, text)| self.draft(position, &text.details))
            .try_collect()?;
        let mut first_of_name = FxHashMap::default();
        for draft in &drafts {
            let id = plan.add_block(draft.name.clone(), None, None);
            let block = &mut plan[id];
            block.role = draft.role;
            block.source = draft.source;
            block.keeps_branch = draft.keeps_branch;
            block.part = draft.part;
            block.lane = draft.lane;
            if draft.part.or(draft.lane).is_some() {
                block.origin = Some(*first_of_name.entry(&draft.name).or_insert(id))
                    .filter(|&first| first != id);
            }
        }
        for (position, draft) in drafts.iter().enumerate() {
            let block = &mut plan[block_at(position)];
            block.successors = draft.successors.iter().copied().map(block_at).collect();
            block.predecessors = draft.predecessors.iter().copied().map(block_at).collect();
        }
        for region in &self.outline.regions {
            plan.add_region(
                Name::new(region.name.text),
                region.kind,
                block_at(region.entry),
                block_at(region.exiting),
            );
        }
        let backedge = |(from, draft): (usize, &Draft)| {
            Some((
                from,
                *draft.successors.iter().filter(|&&to| to <= from).min()?,
            ))
        };
        let Some((latch, header)) = drafts.iter().enumerate().rev().find_map(backedge) else {
            return self
                .outline
                .title
                .fail(format!("this plan has no loop (rule: {})", Rule::Edges));
        };
        plan.header = block_at(header);
        plan.latch = block_at(latch);
        Ok(())
    }

    /// The edits that leave each block with only the details that it needs.
    pub fn shortened(&self) -> impl Iterator<Item = Edit> + '_ {
        self.outline
            .blocks
            .iter()
            .enumerate()
            .map(|(position, text)| {
                let meaning = self.draft(position, &text.details).ok();
                text.details
                    .shortened(|fewer| self.draft(position, fewer).ok() == meaning)
            })
    }

    fn draft(&self, position: usize, details: &Details) -> Result<Draft> {
        let label = self.outline.blocks[position].label;
        let part = details.get("part", Scanner::number)?;
        let lane = details.get("lane", Scanner::number)?;
        let (name, role, source) = match label.inside("ir-bb<") {
            Some(name) => self.wrapper(label, name)?,
            None => self.own(label, part.or(lane).is_some(), details)?,
        };
        // The order of predecessors is that of the masks and phis that are made for them.
        let order = details.get("from", |labels| {
            let next = || (!labels.is_done()).then(|| self.position_of(labels.label()?));
            std::iter::from_fn(next).collect::<Result<Vec<_>>>()
        })?;
        let ranks: FxHashMap<_, _> = order.into_iter().flatten().zip(0..).collect();
        let mut predecessors = self.predecessors[position].clone();
        predecessors.order_by_key(|from| ranks.get(from).copied().unwrap_or(u32::MAX));
        Ok(Draft {
            name: Name::new(name),
            role,
            source,
            keeps_branch: details.get("keeps-branch", |_| Ok(()))?.is_some(),
            part,
            lane,
            successors: self.successors(position, details)?,
            predecessors,
        })
    }

    fn wrapper<'w>(
        &self,
        label: Word,
        name: Word<'w>,
    ) -> Result<(&'w str, BlockRole, Option<ir::BlockId>)> {
        let shape = self.names.shape;
        let source = self
            .names
            .block(name.text)
            .filter(|_| label.text.ends_with('>'));
        let role = match source {
            Some(block) if block == shape.preheader => BlockRole::Entry,
            Some(block) if block == shape.header => BlockRole::ScalarHeader,
            Some(block) if shape.exits.iter().any(|exit| exit.to == block) => BlockRole::Exit,
            _ => {
                return label.breaks(
                    Rule::ScalarLoop,
                    "is not the scalar loop's preheader, its header or an exit of it",
                );
            }
        };
        Ok((name.text, role, source))
    }

    fn own<'w>(
        &self,
        label: Word<'w>,
        is_copy: bool,
        details: &Details<'w>,
    ) -> Result<(&'w str, BlockRole, Option<ir::BlockId>)> {
        let unversioned = label
            .text
            .rsplit_once('.')
            .filter(|(_, version)| is_copy && version.parse::<u32>().is_ok());
        let usual_name = unversioned.map_or(label.text, |(name, _)| name);
        let given_name = details.get("name", Scanner::name)?;
        let name = given_name.unwrap_or(Word {
            text: usual_name,
            ..label
        });
        name.checked_name()?;
        let name = name.text;

        let header = self.names.shape.header;
        let is_renamed_header = name == "vector.body"
            && !self
                .positions
                .contains_key(self.names.function[header].name.as_str());
        let usual_source = self
            .names
            .block(name)
            .filter(|&it| self.names.is_in_loop(it))
            .or(is_renamed_header.then_some(header));
        let given = details.get("of", |text| {
            (!text.eat("nothing"))
                .then(|| self.names.read_block(text))
                .transpose()
        })?;
        let source = given.unwrap_or(usual_source);

        let usual_role = match (name, source) {
            ("middle.block", None) => BlockRole::Middle,
            ("vector.lanecheck", None) => BlockRole::LaneCheck,
            _ => BlockRole::Own,
        };
        Ok((
            name,
            details
                .get("role", |text| text.one_of(&ROLES))?
                .unwrap_or(usual_role),
            source,
        ))
    }

    /// With the backedge, which a region does not list.
    fn successors(&self, position: usize, details: &Details) -> Result<Vec<usize>> {
        let text = &self.outline.blocks[position];
        let target = |&label: &Word| {
            // Unrolling leaves several regions with one name, and each leads to the next.
            let entries = self
                .region_entries
                .get(label.text)
                .map_or(&[][..], Vec::as_slice);
            match entries.get(entries.partition_point(|&entry| entry <= position)) {
                Some(&entry) => Ok(entry),
                None => self.position_of(label),
            }
        };
        let mut successors: Vec<_> = text.successors.iter().map(target).try_collect()?;
        let Some(&header) = self.backedges.get(&position) else {
            return Ok(successors);
        };
        let given = details.get("backedge", |numbers| {
            std::iter::from_fn(|| (!numbers.is_done()).then(|| numbers.number()))
                .collect::<Result<Vec<_>>>()
        })?;
        let repeats_if_true = text
            .last_line
            .is_some_and(|line| line.rest().text.contains(REPEATS_IF_TRUE));
        for place in given.unwrap_or(vec![if repeats_if_true { 0 } else { u32::MAX }]) {
            successors.insert(successors.len().min(place as usize), header);
        }
        Ok(successors)
    }
}

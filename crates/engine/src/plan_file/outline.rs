//! Sorts the lines of a plan into live-ins, regions, blocks and recipes. What they say is read later.

use super::MASKS_OPENING;
use super::details::Details;
use super::scanner::{Result, Scanner, Word};
use crate::ir::Lanes;
use crate::options::Options;
use crate::vplan::{LiveIn, RegionKind, Rule};

pub struct Outline<'a> {
    pub title: Word<'a>,
    pub vf: Lanes,
    pub uf: u32,
    pub counts: Vec<(Word<'a>, LiveIn)>,
    pub trip_count: Option<Word<'a>>,
    /// An outer one before those in it.
    pub regions: Vec<RegionText<'a>>,
    pub blocks: Vec<BlockText<'a>>,
    pub recipes: Vec<RecipeText<'a>>,
    /// The lines that say which mask belongs to which block and edge.
    pub notes: Vec<Scanner<'a>>,
}

/// `entry` and `exiting` count through the blocks.
pub struct RegionText<'a> {
    pub name: Word<'a>,
    pub kind: RegionKind,
    pub entry: usize,
    pub exiting: usize,
}

pub struct BlockText<'a> {
    pub label: Word<'a>,
    pub details: Details<'a>,
    pub successors: Vec<Word<'a>>,
    /// The line of its last recipe.
    pub last_line: Option<Scanner<'a>>,
}

pub struct RecipeText<'a> {
    pub line: Scanner<'a>,
    pub block: usize,
    /// From the lines under an interleave group: each value that it stores, and its field.
    pub stored: Vec<(Word<'a>, u32)>,
}

impl<'a> Outline<'a> {
    /// `lines` has no empty one, and the title first.
    pub fn read(lines: &[Scanner<'a>]) -> Result<Self> {
        let mut outline = Self::titled(lines[0])?;
        let mut lines = lines[1..].iter().copied();
        let mut open_regions = Vec::new();
        loop {
            let Some(mut line) = lines.next() else {
                return outline.title.fail("this plan is never closed by a `}`");
            };
            if !line.eat("}") {
                outline.add_line(line, &mut open_regions)?;
                continue;
            }
            line.expect_end()?;
            let Some(closed) = open_regions.pop() else {
                break;
            };
            let region = &mut outline.regions[closed];
            if region.entry == outline.blocks.len() {
                return region.name.breaks(Rule::Regions, "has no block");
            }
            region.exiting = outline.blocks.len() - 1;
        }
        if let Some(mut opening) = lines.next() {
            let place = opening.rest();
            opening.expect(MASKS_OPENING)?;
            opening.expect_end()?;
            outline.notes = lines.collect();
            if outline
                .notes
                .pop()
                .is_none_or(|closing| closing.rest().text != "}")
            {
                return place
                    .fail("these masks must end with a `}`, and the scalar module come after it");
            }
        }
        Ok(outline)
    }

    /// `VPlan 'Initial VPlan for VF={4},UF={1}' {`
    fn titled(mut line: Scanner<'a>) -> Result<Self> {
        let title = line.rest();
        line.expect("VPlan '")?;
        line.word();
        line.expect("VPlan for VF = {")?;
        let scalable = line.eat("vscale x");
        let vf = Lanes {
            min: line.number()?,
            scalable,
        };
        line.expect("} , UF = {")?;
        let uf = line.number()?;
        line.expect("} ' {")?;
        line.expect_end()?;
        let as_options = Options {
            vf: Some(vf.min),
            uf: Some(uf),
            ..Options::default()
        };
        as_options.validate().or_else(|fault| title.fail(fault))?;
        Ok(Self {
            title,
            vf,
            uf,
            counts: Vec::new(),
            trip_count: None,
            regions: Vec::new(),
            blocks: Vec::new(),
            recipes: Vec::new(),
            notes: Vec::new(),
        })
    }

    fn add_line(&mut self, mut line: Scanner<'a>, open_regions: &mut Vec<usize>) -> Result<()> {
        let mut after_label = line;
        if let Ok(label) = after_label.label()
            && after_label.eat(":")
        {
            let details = Details::read(after_label)?;
            self.blocks.push(BlockText {
                label,
                details,
                successors: Vec::new(),
                last_line: None,
            });
            return Ok(());
        }
        if self.blocks.is_empty() && !line.is_at("<") {
            return self.add_live_in(line);
        }
        let place = line.rest();
        if line.is_at("<") {
            let kind = line.one_of(&[
                (RegionKind::Loop, "<x1>"),
                (RegionKind::Replicate, "<xVFxUF>"),
            ])?;
            let name = line.label()?;
            line.expect(": {")?;
            if open_regions.len() > crate::limits::NEST_DEPTH as usize {
                return name.breaks(Rule::Regions, "is nested deeper than a loop may be");
            }
            open_regions.push(self.regions.len());
            self.regions.push(RegionText {
                name,
                kind,
                entry: self.blocks.len(),
                exiting: 0,
            });
            return line.expect_end();
        }
        let block = self.blocks.len() - 1;
        if line.eat("Successor(s):") {
            if !self.blocks[block].successors.is_empty() {
                return place.fail("the block before this line has its successors already");
            }
            while self.blocks[block].successors.is_empty() || line.eat(",") {
                self.blocks[block].successors.push(line.label()?);
            }
        } else if line.eat("store") {
            let value = line.value()?;
            line.expect("to index")?;
            let Some(group) = self.recipes.last_mut() else {
                return place.fail("this line needs an INTERLEAVE-GROUP above it");
            };
            group.stored.push((value, line.number()?));
        } else if !line.eat("No successors") {
            self.blocks[block].last_line = Some(line);
            self.recipes.push(RecipeText {
                line,
                block,
                stored: Vec::new(),
            });
            return Ok(());
        }
        line.expect_end()
    }

    /// `Live-in vp<%0> = VF * UF`, or `vp<%2> = original trip-count`.
    fn add_live_in(&mut self, mut line: Scanner<'a>) -> Result<()> {
        line.eat("Live-in");
        let value = line.value()?;
        line.expect("=")?;
        let counts = LiveIn::COUNTS
            .into_iter()
            .map(|(count, name)| (Some(count), name));
        let meanings: Vec<_> = counts.chain([(None, "original trip-count")]).collect();
        match line.one_of(&meanings)? {
            Some(count) => self.counts.push((value, count)),
            None => self.trip_count = Some(value),
        }
        line.expect_end()
    }
}

//! Reads one dump into rows, and the blocks and regions that they make.

use std::ops::Range;

use itertools::Itertools;

use super::log::SourceLine;
use super::recipe;
use crate::data::{Line, RegionKind, Token, TokenKind};
use crate::ir::Span;
use crate::limits::NESTING_DEPTH;

#[derive(Default)]
pub struct LoggedPlan {
    pub title: String,
    pub rows: Vec<Row>,
    /// Blocks and regions, in the order in which they open.
    pub nodes: Vec<Node>,
    /// The values that recipes use and no row lists or defines.
    pub unlisted_live_ins: Vec<Line>,
}

pub struct Row {
    pub line: Line,
    pub role: Role,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    LiveIn,
    Label,
    Recipe,
    /// A further line of the recipe above it.
    Continuation,
    Other,
}

pub struct Node {
    pub name: String,
    /// `None` for a block.
    pub region: Option<RegionKind>,
    pub parent: Option<usize>,
    pub label: usize,
    /// Those of a region define its own values, such as `CANONICAL-IV` and `HEADER-MASK`.
    pub recipes: Range<usize>,
    /// The row that lists its successors.
    pub exit: Option<usize>,
    pub successors: Vec<usize>,
}

/// The place of a region that is nested past the limit.
pub struct TooDeep(pub Span);

impl LoggedPlan {
    pub fn read(lines: &[SourceLine]) -> Result<Self, TooDeep> {
        let mut reader = Reader::default();
        for line in reader.header(lines) {
            reader.span = line.span;
            reader.line(&line.text);
            if reader.regions.len() > NESTING_DEPTH as usize {
                return Err(TooDeep(line.span));
            }
        }
        Ok(reader.plan)
    }

    pub fn lines(&self) -> Vec<Line> {
        self.rows.iter().map(|row| row.line.clone()).collect()
    }

    pub fn recipes(&self, block: &Node) -> impl Iterator<Item = &Row> {
        self.rows[block.recipes.clone()]
            .iter()
            .filter(|row| row.role != Role::Other)
    }
}

/// The kind and the name in `<x1> vector loop: {`.
pub fn region_opening(line: &str) -> Option<(RegionKind, &str)> {
    let name = |kind: RegionKind| line.strip_prefix(kind.prefix())?.strip_suffix(": {");
    [RegionKind::Loop, RegionKind::Replicate]
        .into_iter()
        .find_map(|kind| Some((kind, name(kind)?.trim())))
}

#[derive(Default)]
struct Reader {
    plan: LoggedPlan,
    span: Span,
    /// The regions that are open, the innermost last.
    regions: Vec<usize>,
    /// The block or region whose successors are still to come.
    current: Option<usize>,
}

impl Reader {
    /// Reads `VPlan '...' {`, whose title may take two lines. Gives the lines after it.
    fn header<'a, 'b>(&mut self, lines: &'a [SourceLine<'b>]) -> &'a [SourceLine<'b>] {
        let is_title_end = |line: &SourceLine| line.text == "{" || line.text.ends_with("' {");
        let count = match lines {
            [first, ..] if !first.text.starts_with("VPlan '") => 0,
            [first, second, ..] if !is_title_end(first) && is_title_end(second) => 2,
            _ => lines.len().min(1),
        };
        let text = lines[..count].iter().map(|line| &line.text).join(" ");
        let title = text
            .trim_start_matches("VPlan '")
            .trim_end_matches(['{', ' ', '\''])
            .trim();
        self.plan.title = if title.is_empty() || title.starts_with("for ") {
            format!("VPlan {title}")
        } else {
            title.into()
        };
        self.plan.title.truncate(self.plan.title.trim_end().len());
        if count > 0 {
            self.span = lines[0].span;
            self.push(Role::Other, 0, vec![Token::plain(text)]);
        }
        &lines[count..]
    }

    fn line(&mut self, text: &str) {
        let block = self
            .current
            .filter(|&node| self.plan.nodes[node].region.is_none());
        if let Some((kind, name)) = region_opening(text) {
            let label = Token::new(TokenKind::Label, name, None);
            let tokens = vec![
                Token::new(TokenKind::Recipe, kind.prefix(), None),
                Token::plain(" "),
                label,
                Token::plain(": {"),
            ];
            self.open(name, Some(kind), tokens);
            self.regions.extend(self.current.take());
        } else if text == "}" {
            self.current = self.regions.pop();
            self.push(Role::Other, 0, vec![Token::plain(text)]);
        } else if text == "No successors" || text.starts_with("Successor(s):") {
            self.successors(text);
        } else if let Some(name) = label(text, block.is_some()) {
            self.open(
                name,
                None,
                vec![Token::new(TokenKind::Label, name, None), Token::plain(":")],
            );
        } else if let Some(block) = block.filter(|_| !text.is_empty()) {
            self.recipe(block, text);
        } else if let Some(region) = self
            .region_before_its_blocks()
            .filter(|_| text.starts_with("vp<"))
        {
            self.push(Role::Recipe, 0, recipe::tokens(text));
            self.plan.nodes[region].recipes.end = self.plan.rows.len();
        } else if let Some(tokens) = live_in(text) {
            self.push(Role::LiveIn, 0, tokens);
        } else {
            // Such as `vp<%1> = original trip-count`, which names a value that a recipe defines.
            let mut tokens = recipe::tokens(text);
            tokens
                .iter_mut()
                .filter(|token| token.kind == TokenKind::Def)
                .for_each(|token| token.kind = TokenKind::Use);
            self.push(Role::Other, 0, tokens);
        }
    }

    fn region_before_its_blocks(&self) -> Option<usize> {
        self.regions
            .last()
            .copied()
            .filter(|&region| region + 1 == self.plan.nodes.len())
    }

    fn open(&mut self, name: &str, region: Option<RegionKind>, tokens: Vec<Token>) {
        let label = self.plan.rows.len();
        let parent = self.regions.last().copied();
        self.push(Role::Label, 0, tokens);
        self.current = Some(self.plan.nodes.len());
        let recipes = label + 1..label + 1;
        self.plan.nodes.push(Node {
            name: name.into(),
            region,
            parent,
            label,
            recipes,
            exit: None,
            successors: Vec::new(),
        });
    }

    fn successors(&mut self, text: &str) {
        let tokens = match text.strip_prefix("Successor(s):") {
            None => vec![Token::plain(text)],
            Some(names) => {
                let labels = names
                    .split(',')
                    .map(|name| Token::new(TokenKind::Label, name.trim(), None));
                let list = Itertools::intersperse(labels, Token::plain(", "));
                std::iter::once(Token::plain("Successor(s): "))
                    .chain(list)
                    .collect()
            }
        };
        if let Some(node) = self.current.take() {
            self.plan.nodes[node].exit = Some(self.plan.rows.len());
        }
        self.push(Role::Other, 0, tokens);
    }

    fn recipe(&mut self, block: usize, text: &str) {
        // The fields of an interleave group stand under it.
        let is_stored = text.starts_with("store ") && text.contains(" to index ");
        let is_field = is_stored || text.contains(" = load from index ");
        let has_group = !self.plan.nodes[block].recipes.is_empty();
        let role = if is_stored && has_group {
            Role::Continuation
        } else {
            Role::Recipe
        };
        self.push(role, if is_field { 4 } else { 2 }, recipe::tokens(text));
        self.plan.nodes[block].recipes.end = self.plan.rows.len();
    }

    fn push(&mut self, role: Role, indent: u32, tokens: Vec<Token>) {
        let indent = if tokens.is_empty() {
            0
        } else {
            2 * self.regions.len() as u32 + indent
        };
        self.plan.rows.push(Row {
            line: Line {
                indent,
                ..Line::new(None, tokens)
            },
            role,
            span: self.span,
        });
    }
}

/// The name of the block that this line opens. Tests leave out the colon at times.
fn label(text: &str, is_in_block: bool) -> Option<&str> {
    let is_bare = !is_in_block && !text.is_empty() && !text.contains(' ');
    text.strip_suffix(':')
        .filter(|name| !name.contains(" = "))
        .or(is_bare.then_some(text))
}

fn live_in(text: &str) -> Option<Vec<Token>> {
    let rest = text.strip_prefix("Live-in ")?.trim_start();
    let (name, meaning) = rest.split_at(recipe::value_length(rest)?);
    let mut tokens = live_in_tokens(name);
    tokens.extend([
        Token::plain(" = "),
        Token::new(
            TokenKind::Opcode,
            meaning.trim_start_matches([' ', '=']),
            None,
        ),
    ]);
    Some(tokens)
}

pub fn live_in_tokens(name: &str) -> Vec<Token> {
    vec![
        Token::new(TokenKind::Recipe, "Live-in", None),
        Token::plain(" "),
        Token::new(TokenKind::Def, name, None),
    ]
}

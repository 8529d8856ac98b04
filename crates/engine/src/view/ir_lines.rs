//! IR as linked lines.

use rustc_hash::FxHashMap;

use crate::Id;
use crate::data::{Line, Token, TokenKind};
use crate::ir::{BlockId, Function, Inst, InstId};

pub struct IrLines<'a> {
    pub function: &'a Function,
    ids: FxHashMap<&'a str, Id>,
}

impl<'a> IrLines<'a> {
    pub fn new(function: &'a Function) -> Self {
        let parameters = function
            .parameters
            .iter()
            .zip(0..)
            .map(|(it, index)| (it.name.as_str(), Id::Argument(index)));
        let blocks = function
            .layout
            .iter()
            .map(|&block| (function[block].name.as_str(), block.into()));
        let insts = function
            .layout
            .iter()
            .flat_map(|&block| &function[block].insts);
        let results =
            insts.filter_map(|&inst| Some((function[inst].name.as_ref()?.as_str(), inst.into())));
        Self {
            function,
            ids: parameters.chain(blocks).chain(results).collect(),
        }
    }

    /// What each local name stands for.
    pub fn into_ids(self) -> FxHashMap<&'a str, Id> {
        self.ids
    }

    /// These blocks, as they are printed, but for debug records.
    pub fn listing(&self, blocks: &[BlockId]) -> Vec<Line> {
        let block_lines = |&block: &BlockId| {
            let label = Token::new(
                TokenKind::Label,
                &self.function[block].name,
                Some(block.into()),
            );
            let insts = self.function[block]
                .insts
                .iter()
                .flat_map(|&inst| self.lines(inst, &self.function[inst]));
            let heading = [
                Line::default(),
                Line::new(Some(block.into()), vec![label, Token::plain(":")]),
            ];
            heading.into_iter().chain(insts.map(|line| Line {
                indent: line.indent + 2,
                ..line
            }))
        };
        blocks.iter().flat_map(block_lines).skip(1).collect()
    }

    pub fn definition(&self) -> Vec<Line> {
        let heading = Line::new(
            None,
            self.tokens(&format!("{} {{", self.function.header()), TokenKind::Def),
        );
        let end = Line::new(None, vec![Token::plain("}")]);
        [heading]
            .into_iter()
            .chain(self.listing(&self.function.layout))
            .chain([end])
            .collect()
    }

    /// An instruction without its metadata. Only a switch and the like take more than one line.
    pub fn brief(&self, id: InstId) -> Vec<Line> {
        self.lines(
            id,
            &Inst {
                attachments: Default::default(),
                ..self.function[id].clone()
            },
        )
    }

    fn lines(&self, id: InstId, inst: &Inst) -> Vec<Line> {
        let text = self.function.instruction(inst);
        let line = |(index, text): (usize, &str)| {
            let code = text.trim_start();
            let (code, metadata) = code.split_at(if inst.attachments.is_empty() {
                code.len()
            } else {
                code_length(code)
            });
            let mut tokens = if index == 0 {
                self.first_tokens(id, inst, code)
            } else {
                self.tokens(code, TokenKind::Use)
            };
            tokens.push(Token::new(TokenKind::Comment, metadata, None));
            tokens.retain(|token| !token.text.is_empty());
            let indent = if index == 0 || code.starts_with(']') {
                0
            } else {
                2
            };
            Line {
                indent,
                ..Line::new(Some(id.into()), tokens)
            }
        };
        text.lines().enumerate().map(line).collect()
    }

    fn first_tokens(&self, id: InstId, inst: &Inst, code: &str) -> Vec<Token> {
        let name = inst
            .name
            .as_ref()
            .map(|name| format!("%{name}"))
            .unwrap_or_default();
        let opcode = inst.op.opcode();
        let Some((before, operands)) = code
            .strip_prefix(&name)
            .and_then(|rest| rest.split_once(opcode))
        else {
            return self.tokens(code, TokenKind::Use);
        };
        let head = [
            Token::new(TokenKind::Def, name, Some(id.into())),
            Token::plain(before),
            Token::new(TokenKind::Opcode, opcode, None),
        ];
        head.into_iter()
            .chain(self.tokens(operands, TokenKind::Use))
            .collect()
    }

    /// Makes a token of each local name. Those of values get `kind`.
    fn tokens(&self, text: &str, kind: TokenKind) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut done = 0;
        for start in unquoted(text).filter(|&offset| text.as_bytes()[offset] == b'%') {
            let end = start + 1 + name_length(&text[start + 1..]);
            let Some(&id) = self
                .ids
                .get(&text[start + 1..end])
                .filter(|_| start >= done)
            else {
                continue;
            };
            let kind = if matches!(id, Id::IrBlock(_)) {
                TokenKind::Label
            } else {
                kind
            };
            tokens.extend([
                Token::plain(&text[done..start]),
                Token::new(kind, &text[start..end], Some(id)),
            ]);
            done = end;
        }
        tokens.push(Token::plain(&text[done..]));
        tokens
    }
}

/// The offsets of the characters outside strings. IR escapes a quote as `\22`, so each one opens or closes a string.
fn unquoted(text: &str) -> impl Iterator<Item = usize> + '_ {
    let mut is_quoted = false;
    text.char_indices().filter_map(move |(offset, character)| {
        is_quoted ^= character == '"';
        (!is_quoted).then_some(offset)
    })
}

pub fn name_length(text: &str) -> usize {
    match text.strip_prefix('"') {
        Some(rest) => rest.find('"').map_or(text.len(), |end| end + 2),
        None => text
            .find(|c: char| !c.is_ascii_alphanumeric() && !"-$._".contains(c))
            .unwrap_or(text.len()),
    }
}

/// Where an instruction's attachments start.
fn code_length(text: &str) -> usize {
    let is_attachment = |rest: &str| {
        rest.strip_prefix(", !")
            .is_some_and(|kind| kind.starts_with(char::is_lowercase))
    };
    unquoted(text)
        .find(|&offset| is_attachment(&text[offset..]))
        .unwrap_or(text.len())
}

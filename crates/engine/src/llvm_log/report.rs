//! A log of LLVM's vectorizer as a report, with one step for each plan that it printed.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::identity::Identities;
use super::log::{self, Dump, LoggedLoop, SourceLine};
use super::masks::Palette;
use super::plan::{LoggedPlan, Role, TooDeep};
use super::recipe;
use crate::data::{
    Change, Entity, Event, FunctionEntry, Graph, HistoryEntry, Line, LoopEntry, Mask, Phase, Step,
    Token, TokenKind,
};
use crate::input::places::LineIndex;
use crate::limits::NESTING_DEPTH;
use crate::view::changes;
use crate::{Diagnostic, Frame, Id, Report, Request, Severity};

const EXPLANATION: &str = "This is LLVM's own plan, as its log printed it. The log does not mark masks, so they are \
    the values that recipes take as masks. Recipes are matched with those of the plan before by name and by operands.";

/// The plans of one loop.
pub struct LlvmLog {
    stages: Vec<Stage>,
}

struct Stage {
    plan: LoggedPlan,
    graph: Graph,
    masks: Vec<Mask>,
    events: Vec<Event>,
}

impl LlvmLog {
    /// Fills in all of the report but its frame.
    pub fn survey(request: &Request, report: &mut Report) -> Result<Self, Box<Diagnostic>> {
        let loops = named_loops(&request.source);
        let index = LineIndex::new(&request.source);
        report.functions = entries(&loops, &index);
        let exact = choose(
            &loops,
            request.function.as_deref(),
            request.header.as_deref(),
        );
        let chosen = exact
            .or_else(|| choose(&loops, None, None))
            .ok_or_else(no_such_loop)?;
        report.function = Some(chosen.function.clone());
        report.header = Some(chosen.header.clone());

        let mut identities = Identities::default();
        let mut palette = Palette::default();
        let mut stages: Vec<Stage> = Vec::new();
        for (position, dump) in chosen.dumps.iter().enumerate() {
            let mut plan = LoggedPlan::read(&dump.lines).map_err(|TooDeep(span)| Diagnostic {
                range: index.place(span),
                ..Diagnostic::new(
                    Severity::Error,
                    format!("Regions are nested deeper than the limit of {NESTING_DEPTH}."),
                )
            })?;
            identities.assign(&mut plan);
            let graph = plan.graph();
            let later = if position + 1 == chosen.dumps.len() {
                &chosen.messages[..]
            } else {
                &[]
            };
            let events = dump.messages.iter().chain(later).map(event).collect();
            report.timeline.push(step(
                position,
                dump,
                &plan,
                stages.last().map(|stage| &stage.plan),
            ));
            report.diagnostics.extend(unresolved(&plan, &index));
            stages.push(Stage {
                masks: palette.masks(&graph),
                plan,
                graph,
                events,
            });
        }
        report.diagnostics.extend(
            stages
                .iter()
                .find_map(|stage| nameless(&stage.plan, &index)),
        );
        report.diagnostics.splice(0..0, refusals(chosen, &index));
        if exact.is_none() {
            report.diagnostics.push(Diagnostic::new(
                Severity::Remark,
                no_such_loop().message + " Another loop is shown.",
            ));
        }
        Ok(Self { stages })
    }

    /// Checks that the log has the loop that the request names.
    pub fn validate(request: &Request) -> Result<(), Box<Diagnostic>> {
        let loops = named_loops(&request.source);
        choose(
            &loops,
            request.function.as_deref(),
            request.header.as_deref(),
        )
        .map(drop)
        .ok_or_else(|| no_such_loop().into())
    }

    pub fn frame(&self, source: &str, index: usize, selection: Option<Id>) -> Option<Frame> {
        let stage = self.stages.get(index)?;
        let before = &self.stages[index.saturating_sub(1)];
        let mut graph = stage.graph.clone();
        let mut text = stage.plan.lines();
        changes::mark_graph(&before.graph, &mut graph);
        let diff = changes::diff(&before.plan.lines(), &mut text);
        let places = LineIndex::new(source);
        // What is gone is still drawn, so it needs its name.
        let mut entities: BTreeMap<_, _> = entities(&before.plan, &places)
            .chain(entities(&stage.plan, &places))
            .collect();
        for mask in &stage.masks {
            entities
                .entry(mask.value)
                .and_modify(|entity| entity.colour = Some(mask.colour));
        }
        Some(Frame {
            index,
            explanation: EXPLANATION.to_owned(),
            events: stage.events.clone(),
            plan: Some(graph),
            text,
            diff,
            masks: stage.masks.clone(),
            entities,
            history: selection.map(|id| self.history(id)).unwrap_or_default(),
            ..Frame::default()
        })
    }

    fn history(&self, id: Id) -> Vec<HistoryEntry> {
        let lines = self.stages.iter().map(|stage| {
            let mut rows = stage
                .plan
                .rows
                .iter()
                .filter(|row| matches!(row.role, Role::Recipe | Role::LiveIn));
            rows.find(|row| row.line.id == Some(id))
                .map(|row| &row.line)
        });
        let entry = |(index, pair)| {
            let (change, line): (_, &Line) = match pair {
                (None, Some(line)) => (Change::Added, line),
                (Some(line), None) => (Change::Removed, line),
                (Some(old), Some(line)) if !changes::says_the_same(old, line) => {
                    (Change::Changed, line)
                }
                _ => return None,
            };
            Some(HistoryEntry {
                index,
                change,
                line: Line {
                    indent: 0,
                    ..line.clone()
                },
                replacement: None,
                reason: None,
            })
        };
        std::iter::once(None)
            .chain(lines)
            .tuple_windows()
            .enumerate()
            .filter_map(entry)
            .collect()
    }
}

/// The loops, each with names by which it can be picked.
fn named_loops(source: &str) -> Vec<LoggedLoop<'_>> {
    let mut loops = log::loops(source);
    let mut seen = FxHashMap::<_, u32>::default();
    for LoggedLoop {
        function, header, ..
    } in &mut loops
    {
        for (name, default) in [(&mut *function, "unnamed"), (&mut *header, "loop")] {
            if name.is_empty() {
                *name = default.to_owned();
            }
        }
        if let count @ 2.. = *seen
            .entry((function.clone(), header.clone()))
            .and_modify(|count| *count += 1)
            .or_insert(1)
        {
            *header += &format!(" ({count})");
        }
    }
    loops
}

fn entries(loops: &[LoggedLoop], index: &LineIndex) -> Vec<FunctionEntry> {
    let mut functions = IndexMap::<_, Vec<_>>::new();
    for it in loops {
        let entry = LoopEntry {
            header: it.header.clone(),
            depth: 0,
            is_innermost: true,
            range: index.place(it.span),
            c_line: None,
        };
        functions
            .entry(it.function.clone())
            .or_default()
            .push(entry);
    }
    functions
        .into_iter()
        .map(|(name, loops)| FunctionEntry {
            plain_name: name.clone(),
            name,
            loops,
        })
        .collect()
}

/// Of the loops with these names, the first that has a plan.
fn choose<'a, 'b>(
    loops: &'a [LoggedLoop<'b>],
    function: Option<&str>,
    header: Option<&str>,
) -> Option<&'a LoggedLoop<'b>> {
    let is_named = |name: &str, wanted: Option<&str>| {
        wanted.is_none_or(|it| it.trim_start_matches(['@', '%']) == name)
    };
    loops
        .iter()
        .filter(|it| is_named(&it.function, function) && is_named(&it.header, header))
        .min_by_key(|it| it.dumps.is_empty())
}

fn no_such_loop() -> Diagnostic {
    Diagnostic::new(
        Severity::Error,
        "The log has no loop of that function and header.",
    )
}

fn step(position: usize, dump: &Dump, plan: &LoggedPlan, before: Option<&LoggedPlan>) -> Step {
    let has_changed = |before: &LoggedPlan| {
        changes::diff(&before.lines(), &mut plan.lines())
            .iter()
            .any(|line| line.change.is_some())
    };
    Step {
        phase: Phase::Log,
        name: format!("plan-{}", position + 1),
        title: dump
            .moment
            .as_ref()
            .map_or(plan.title.clone(), |moment| format!("Plan {moment}")),
        sub_step: None,
        changed: before.is_none_or(has_changed),
    }
}

fn event(message: &SourceLine) -> Event {
    Event {
        tokens: vec![Token::plain(message.text.split_whitespace().join(" "))],
        ..Event::default()
    }
}

/// Why LLVM printed no plan for the loop.
fn refusals(logged: &LoggedLoop, index: &LineIndex) -> Vec<Diagnostic> {
    if !logged.dumps.is_empty() {
        return Vec::new();
    }
    let blocker = |span, message: String| Diagnostic {
        range: index.place(span),
        ..Diagnostic::new(Severity::Blocker, message)
    };
    let is_refusal = |line: &&SourceLine| {
        ["LV: Not vectorizing", "LV: Can't"]
            .iter()
            .any(|it| line.text.starts_with(it))
    };
    let reasons = logged
        .messages
        .iter()
        .filter(is_refusal)
        .map(|line| Diagnostic {
            is_from_llvm: true,
            ..blocker(line.span, line.text.replacen("LV", "LLVM", 1))
        });
    reasons
        .chain([blocker(
            logged.span,
            "The log has no plan for this loop.".into(),
        )])
        .collect()
}

/// Successors go by name, so the log does not say which block without one is meant.
fn nameless(plan: &LoggedPlan, index: &LineIndex) -> Option<Diagnostic> {
    let second = plan
        .nodes
        .iter()
        .filter(|node| node.name.is_empty())
        .nth(1)?;
    Some(Diagnostic {
        range: index.place(plan.rows[second.label].span),
        remedy: Some("Give clang -fno-discard-value-names.".into()),
        ..Diagnostic::new(
            Severity::Remark,
            "These blocks have no names, so the edges between them are a guess.",
        )
    })
}

/// Names the first value or successor that the dump uses and lacks, as when it was cut short.
fn unresolved(plan: &LoggedPlan, index: &LineIndex) -> Option<Diagnostic> {
    plan.rows.iter().find_map(|row| {
        let is_link = |token: &&Token| {
            token.kind == TokenKind::Use
                || (token.kind, row.role) == (TokenKind::Label, Role::Other)
        };
        let token = row
            .line
            .tokens
            .iter()
            .filter(is_link)
            .find(|token| token.id.is_none())?;
        let message = format!(
            "This plan does not define `{}`, so that is linked to nothing.",
            token.text
        );
        Some(Diagnostic {
            range: index.place(row.span),
            ..Diagnostic::new(Severity::Remark, message)
        })
    })
}

fn entities<'a>(
    plan: &'a LoggedPlan,
    index: &'a LineIndex,
) -> impl Iterator<Item = (Id, Entity)> + 'a {
    let rows = plan
        .rows
        .iter()
        .filter(|row| row.role != Role::Continuation)
        .map(|row| (&row.line, index.place(row.span)));
    let lines = rows.chain(plan.unlisted_live_ins.iter().map(|line| (line, None)));
    lines.filter_map(|(line, range)| {
        Some((
            line.id?,
            Entity {
                name: recipe::name(line).to_owned(),
                range,
                ..Entity::default()
            },
        ))
    })
}

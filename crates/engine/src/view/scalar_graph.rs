//! The scalar loop as a graph and as text, in either notation.

use rustc_hash::FxHashSet;

use super::ir_graph::Excerpt;
use super::ir_lines::IrLines;
use super::notation::{SourceLoop, Voice};
use super::snapshot::Snapshot;
use crate::data::{Dependence, Graph, Line};

pub struct ScalarLines<'a> {
    pub snapshot: &'a Snapshot,
    pub voice: Option<&'a Voice<'a>>,
    /// In the source notation.
    pub source: Option<SourceLoop<'a>>,
    excerpt: Excerpt,
}

impl<'a> ScalarLines<'a> {
    pub fn new(snapshot: &'a Snapshot, voice: Option<&'a Voice<'a>>) -> Self {
        let excerpt = Excerpt::new(&snapshot.function, snapshot.header, |_| false);
        // The arrow of a dependence needs a line at each end.
        let ends: FxHashSet<_> = snapshot
            .dependences
            .iter()
            .flat_map(|it| [it.source, it.sink])
            .collect();
        Self {
            source: voice.map(|voice| {
                SourceLoop::new(&voice.words, &excerpt.blocks, |inst| ends.contains(&inst))
            }),
            snapshot,
            voice,
            excerpt,
        }
    }

    pub fn graph(&self) -> Graph {
        let Snapshot {
            function, header, ..
        } = self.snapshot;
        let mut graph = match self.source.as_ref().zip(self.voice) {
            Some((source, Voice { words, .. })) => {
                let line = words
                    .loop_line(*header)
                    .map(|line| format!(", line {line}"));
                let title = format!(
                    "Loop of {}{}",
                    words.function_name(),
                    line.unwrap_or_default()
                );
                self.excerpt.source_graph(function, source, title)
            }
            None => {
                let title = format!("Loop %{} of @{}", function[*header].name, function.name);
                self.excerpt.graph(&IrLines::new(function), title)
            }
        };
        let dependences = self.snapshot.dependences.iter();
        graph.dependences.extend(dependences.map(|it| Dependence {
            source: it.source.into(),
            sink: it.sink.into(),
            distance: it.distance,
            is_backward: it.is_backward,
        }));
        graph
    }

    /// `graph` is what [`Self::graph`] gives.
    pub fn listing(&self, graph: &Graph) -> Vec<Line> {
        match self.source {
            Some(_) => graph.source_listing(),
            None => IrLines::new(&self.snapshot.function).listing(&self.excerpt.blocks),
        }
    }
}

use std::fmt::Display;

use vplan_engine::data::{Change, Token};
use yew::prelude::*;

use super::pill::pill;
use super::scene::{Props, px, translate};
use super::strip::Cells;
use crate::components::tokens::{change_class, data_id, line_keys, mask_classes, token_element};
use crate::diagram::text::{
    CHARACTER, DIVERGENT, Entry, HANGING_INDENT, HEADER, PADDING, PILL_HEIGHT, ROW,
};
use crate::diagram::{Node, NodeKind, Rect};

/// From the top of a row to its text's baseline.
const BASELINE: f64 = 12.0;

/// One node of a scene. Two are equal if they look the same inside, so only the blocks that change are drawn again.
#[derive(Properties)]
struct Inside {
    scene: Props,
    index: usize,
}

impl Inside {
    fn node(&self) -> (&Node, Rect) {
        (
            &self.scene.drawing.diagram.nodes[self.index],
            self.scene.drawing.geometry.nodes[self.index],
        )
    }

    /// Which of its entries are drawn.
    fn detailed(&self) -> impl Iterator<Item = bool> {
        let (node, rect) = self.node();
        node.entries.iter().map(move |it| {
            self.scene.is_detailed(Rect {
                y: rect.y + it.top,
                height: it.height(),
                ..rect
            })
        })
    }

    fn skips(&self) -> Option<impl PartialEq + Display> {
        self.scene
            .highlights
            .lanes
            .run
            .as_ref()?
            .skips
            .get(&self.node().0.id()?)
            .copied()
    }

    fn strips(&self) -> impl Iterator<Item = Option<Cells>> {
        let node = self.node().0;
        let lines = node
            .entries
            .iter()
            .map(|entry| (entry.suffix.strip, entry.line.id));
        let masks = node
            .mask
            .iter()
            .map(|pill| (pill.strip, pill.value))
            .chain(lines);
        masks.map(|(room, mask)| Cells::new(&self.scene.highlights.lanes, room, mask))
    }

    /// What the diagram adds to each id that the text has.
    fn inks(&self) -> impl Iterator<Item = impl PartialEq> {
        let diagram = &self.scene.drawing.diagram;
        let lines = self.node().0.entries.iter().map(|entry| &entry.line);
        let ids = lines.flat_map(|line| {
            line.id
                .into_iter()
                .chain(line.tokens.iter().filter_map(|token| token.id))
        });
        ids.map(|id| {
            (
                diagram.colours.get(&id).copied(),
                diagram.noted.contains(&id),
            )
        })
    }
}

impl PartialEq for Inside {
    fn eq(&self, other: &Self) -> bool {
        let [this, that] = [self, other].map(|it| &it.scene.drawing.diagram);
        self.scene.highlights.mark_alike(&other.scene.highlights)
            && self.node().0 == other.node().0
            && self.detailed().eq(other.detailed())
            && self.skips() == other.skips()
            && self.strips().eq(other.strips())
            && (this == that || self.inks().eq(other.inks()))
    }
}

pub fn block(scene: &Props, index: usize) -> Html {
    let node = &scene.drawing.diagram.nodes[index];
    let rect = scene.drawing.geometry.nodes[index];
    let (kind, test_id, id, region) = match node.kind {
        NodeKind::Block(id) => (None, "block", Some(id), None),
        NodeKind::LiveIns => (Some("is-live-ins"), "live-ins", None, None),
        NodeKind::CollapsedRegion(id) => (Some("is-collapsed"), "region", None, Some(id)),
    };
    let class = classes!(
        "block",
        kind,
        (!node.in_loop).then_some("is-outside"),
        node.is_pending.then_some("is-pending"),
        change_class(node.change),
        scene.classes(node.id()),
    );
    html! {
        <g key={data_id(node.id()).unwrap_or_default()} {class} data-testid={test_id} data-id={data_id(id)} data-region={data_id(region)}
            transform={translate(rect.x, rect.y)}>
            <rect class="frame" width={px(rect.width)} height={px(rect.height)} rx="6" />
            if scene.is_detailed(rect) {
                <Contents scene={scene.clone()} {index} />
            }
        </g>
    }
}

#[component]
fn Contents(inside: &Inside) -> Html {
    let scene = &inside.scene;
    let (node, rect) = inside.node();
    let entries = node
        .entries
        .iter()
        .zip(line_keys(node.entries.iter().map(|entry| &entry.line)));
    let entries = entries
        .zip(inside.detailed())
        .filter_map(|(entry, is_detailed)| is_detailed.then_some(entry));
    let mask = node.mask.as_ref().map(|mask| {
        pill(
            scene,
            mask,
            rect.width - mask.width - 4.0,
            node.mask_top + (HEADER - PILL_HEIGHT) / 2.0,
        )
    });
    html! {
        <>
            <text class="name" x={px(PADDING)} y="17">{&node.title}</text>
            {mask}
            if !node.entries.is_empty() {
                <path class="rule" d={format!("M0,{}H{}", HEADER + node.mask_top, rect.width)} />
            }
            <g>{for entries.map(|(it, key)| entry(scene, it, key, rect.width))}</g>
            if let Some(skips) = inside.skips() {
                <text class="skips" data-testid="skips" x={px(rect.width - 4.0)} y="-4">{format!("skipped {skips}× in this run")}</text>
            }
        </>
    }
}

fn entry(scene: &Props, entry: &Entry, key: u64, width: f64) -> Html {
    let line = &entry.line;
    let suffix = entry.suffix;
    let middle = entry.height() - ROW / 2.0;
    let class = classes!(
        "entry",
        change_class(line.change),
        line.is_pending.then_some("is-pending"),
        scene.classes(line.id)
    );
    let rows = entry.rows.iter().enumerate().map(|(index, row)| {
        let x = PADDING + if index == 0 { 0.0 } else { HANGING_INDENT as f64 * CHARACTER };
        html! { <text x={px(x)} y={px(index as f64 * ROW + BASELINE)}>{for row.iter().map(|it| token(scene, it))}</text> }
    });
    let sign = line.change.map(|change| match change {
        Change::Added => "+",
        Change::Removed => "−",
        _ => "~",
    });
    html! {
        <g {key} {class} data-id={data_id(line.id)} transform={translate(0.0, entry.top)}>
            <rect x="1" width={px(width - 2.0)} height={px(entry.height())} />
            if let Some(sign) = sign {
                <text class="sign" x="1.5" y={px(BASELINE - 0.5)}>{sign}</text>
            }
            {for rows}
            if let Some(tag) = suffix.tag {
                <g class={classes!("tag", (tag == DIVERGENT).then_some("is-divergent"))} data-testid="uniformity"
                    data-term={if tag == DIVERGENT { tag } else { "uniform" }} transform={translate(width - suffix.width() - 4.0, middle)}>
                    <rect y="-6.5" width={px(suffix.tag_width())} height="13" rx="3" />
                    <text x="4" y="3.5">{tag}</text>
                </g>
            }
            if suffix.strip.lanes > 0 {
                <g class={line.id.and_then(|id| scene.drawing.diagram.colours.get(&id).copied()).map(mask_classes)}>
                    {Cells::new(&scene.highlights.lanes, suffix.strip, line.id).map(|it| it.draw(width - 4.0 - PADDING - suffix.strip.width(), middle))}
                </g>
            }
        </g>
    }
}

fn token(scene: &Props, token: &Token) -> Html {
    let colour = token
        .id
        .and_then(|id| scene.drawing.diagram.colours.get(&id).copied());
    // A click on a name selects its line, so it has no id of its own.
    token_element("tspan", token, None, colour, &scene.highlights)
}

use yew::prelude::*;

use super::scene::{Props, px, translate};
use super::strip::Cells;
use crate::components::tokens::{data_id, mask_classes, mask_sign};
use crate::diagram::text::{self, PILL_HEIGHT, PILL_SIGN, Pill};

/// A disc, a triangle, a square, a diamond and a triangle on its point, as in static/styles/base/masks.css.
const SIGNS: [&str; 5] = [
    "M6 9a4 4 0 1 0 8 0 4 4 0 0 0-8 0",
    "M10 4.5 14.5 13h-9z",
    "M6.5 5.5h7v7h-7z",
    "M10 4.2 14.8 9 10 13.8 5.2 9z",
    "M10 13.5 14.5 5h-9z",
];
/// A tick, for all true.
const NO_MASK: &str = "M6 9.5l1-1 2 2 4.5-4.5 1 1L9 12.5z";

#[derive(PartialEq, Properties)]
struct Look {
    mask: Pill,
    marks: Vec<&'static str>,
    cells: Option<Cells>,
    x: f64,
    y: f64,
}

/// The label of a mask, with its corner at `(x, y)`.
pub fn pill(scene: &Props, mask: &Pill, x: f64, y: f64) -> Html {
    let cells = Cells::new(&scene.highlights.lanes, mask.strip, mask.value);
    html! { <MaskPill mask={mask.clone()} marks={scene.highlights.classes(mask.value)} {cells} {x} {y} /> }
}

#[component]
fn MaskPill(
    Look {
        mask,
        marks,
        cells,
        x,
        y,
    }: &Look,
) -> Html {
    let class = classes!(
        "pill",
        mask.colour.map(mask_classes),
        mask.is_new.then_some("is-new"),
        marks.clone()
    );
    html! {
        <g {class} data-testid="mask" data-id={data_id(mask.value)} transform={translate(*x, *y)}>
            <rect width={px(mask.width)} height={px(PILL_HEIGHT)} rx={px(PILL_HEIGHT / 2.0)} />
            <path d={mask.colour.map_or(NO_MASK, |colour| SIGNS[mask_sign(colour)])} />
            <text x={px(PILL_SIGN)} y="13">{&mask.text}</text>
            {cells.as_ref().map(|cells| cells.draw(PILL_SIGN + text::width(&mask.text), PILL_HEIGHT / 2.0))}
        </g>
    }
}

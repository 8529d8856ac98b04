use vplan_engine::data::RegionKind;
use yew::prelude::*;

use super::scene::{Props, px, translate};
use crate::components::tokens::change_class;
use crate::diagram::{Cluster, Rect};

pub fn region(scene: &Props, cluster: &Cluster, rect: Rect) -> Html {
    let kind = if cluster.kind == RegionKind::Replicate {
        "is-replicate"
    } else {
        "is-loop"
    };
    let class = classes!(
        "region",
        kind,
        change_class(cluster.change),
        scene.classes(Some(cluster.id))
    );
    html! {
        <g key={cluster.id.to_string()} {class} data-testid="region" transform={translate(rect.x, rect.y)}>
            <rect class="frame" width={px(rect.width)} height={px(rect.height)} rx="10" />
        </g>
    }
}

/// Drawn apart from the frame, so that edges pass behind it.
pub fn title(cluster: &Cluster, rect: Rect) -> Html {
    let Rect {
        x,
        y,
        width,
        height,
    } = cluster.title_box();
    html! {
        <g key={cluster.id.to_string()} class="region-title" transform={translate(rect.x, rect.y)}
            data-region={cluster.id.to_string()} data-term={cluster.kind.prefix()}>
            <rect x={px(x)} y={px(y)} width={px(width)} height={px(height)} rx="4" />
            <text x="10" y="15">{format!("− {}", cluster.title)}</text>
        </g>
    }
}

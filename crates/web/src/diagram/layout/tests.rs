use itertools::Itertools;
use vplan_engine::{Exploration, Options, Request, TargetName};

use super::*;
use crate::diagram::{Diagram, Style};

const BOX: Member = Member {
    size: Size {
        width: 200.0,
        height: 60.0,
    },
    cluster: None,
};

fn sketch(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Sketch {
    let label = Some(Size {
        width: 80.0,
        height: 18.0,
    });
    let edges = edges
        .into_iter()
        .map(|(from, to)| Edge { from, to, label })
        .collect();
    Sketch {
        nodes: vec![BOX; nodes],
        clusters: Vec::new(),
        edges,
    }
}

fn overlap(a: Rect, b: Rect) -> bool {
    a.x + 0.1 < b.right()
        && b.x + 0.1 < a.right()
        && a.y + 0.1 < b.bottom()
        && b.y + 0.1 < a.bottom()
}

/// No box or label covers another, each node is in its clusters, and a wire that goes down passes through no node.
fn assert_tidy(sketch: &Sketch, what: &str) {
    let Geometry {
        bounds,
        nodes,
        clusters,
        edges,
    } = lay_out(sketch);
    let forwards = || edges.iter().filter(|route| route.spline[0].1 < route.tip.1);
    for (a, b) in nodes
        .iter()
        .copied()
        .chain(forwards().filter_map(|route| route.label))
        .tuple_combinations()
    {
        assert!(!overlap(a, b), "{what}: {a:?} and {b:?}");
    }
    for (member, rect) in sketch
        .nodes
        .iter()
        .zip(&nodes)
        .chain(sketch.clusters.iter().zip(&clusters))
    {
        let around = member.cluster.map_or(bounds, |cluster| clusters[cluster]);
        assert!(
            around.union(*rect).width < around.width + 0.1
                && around.union(*rect).height < around.height + 0.1,
            "{what}"
        );
    }
    for (route, edge) in edges.iter().zip(&sketch.edges) {
        let dot = |(x, y)| Rect {
            x: x - 0.1,
            y: y - 0.1,
            width: 0.2,
            height: 0.2,
        };
        assert!(
            nodes[edge.from].meets(dot(route.spline[0])) && nodes[edge.to].meets(dot(route.tip)),
            "{what}"
        );
    }
    for (&a, &b) in forwards().flat_map(|route| route.spline.iter().step_by(3).tuple_windows()) {
        let [a, b] = [a, b].map(|(x, y)| Rect {
            x,
            y,
            ..Rect::default()
        });
        assert!(
            nodes.iter().all(|&node| !overlap(node, a.union(b))),
            "{what}: from {a:?} to {b:?}"
        );
    }
}

#[test]
fn arms_stand_side_by_side_and_their_join_is_back_in_line() {
    let nodes = lay_out(&sketch(4, [(0, 2), (0, 1), (1, 3), (2, 3)])).nodes;
    assert!(nodes[2].right() < nodes[1].x && nodes[1].y == nodes[2].y);
    assert_eq!(nodes[0].x, nodes[3].x);
}

#[test]
fn a_chain_of_thousands_of_ifs_stays_in_one_column() {
    let nodes = lay_out(&sketch(
        20_001,
        (0..20_000)
            .step_by(2)
            .flat_map(|at| [(at, at + 1), (at, at + 2), (at + 1, at + 2)]),
    ))
    .nodes;
    assert!(nodes.iter().all(|node| node.x == nodes[0].x));
}

#[test]
fn any_graph_is_tidy() {
    let mut random = fastrand::Rng::with_seed(1);
    for case in 0..300 {
        let nodes = random.usize(1..14);
        let edges = (0..random.usize(..2 * nodes))
            .map(|_| (random.usize(..nodes), random.usize(..nodes)))
            .unique();
        let mut sketch = sketch(nodes, edges);
        sketch
            .nodes
            .iter_mut()
            .for_each(|node| node.size.width = random.u32(40..500).into());
        assert_tidy(&sketch, &format!("case {case}"));
    }
}

#[test]
fn the_examples_are_tidy_at_every_step() {
    for (name, header) in [
        ("nested-ifs", None),
        ("switch", None),
        ("early-exit", None),
        ("mandelbrot", Some("for.body")),
    ] {
        let path = format!(
            "{}/../../static/examples/{name}.ll",
            env!("CARGO_MANIFEST_DIR")
        );
        let mut request = Request::new(std::fs::read_to_string(path).unwrap());
        let mut options = Options::default();
        options.target = TargetName::Neon;
        options.vf = Some(2);
        options.uf = Some(1);
        request.options = options;
        request.header = header.map(String::from);
        let exploration = Exploration::new(&request);
        for (index, step) in exploration
            .overview()
            .timeline
            .iter()
            .enumerate()
            .filter(|(_, step)| step.changed)
        {
            let frame = exploration.frame(index, None).unwrap();
            for graph in [frame.graph(), &frame.output.as_ref().unwrap().graph] {
                let diagram = Diagram::new(
                    &frame,
                    graph,
                    &Style {
                        lanes: 2,
                        ..Style::default()
                    },
                );
                assert_tidy(&diagram.sketch(), &format!("{name} at {}", step.key()));
            }
        }
    }
}

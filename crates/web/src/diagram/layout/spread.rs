//! Moves things that stand in an order apart, and no further than they must.

/// Where something would like to be. One that `yields` moves nothing but others that yield, if it can help it.
#[derive(Clone, Copy)]
pub struct Wish {
    pub x: f64,
    pub yields: bool,
}

/// The second is to be at least this far to the right of the first, and comes later in the list of wishes.
pub type Spacing = (usize, usize, f64);

/// `spacings` are sorted by their first.
pub fn spread(wishes: &[Wish], spacings: &[Spacing]) -> Vec<f64> {
    let push_right = |mut xs: Vec<f64>| {
        spacings
            .iter()
            .for_each(|&(a, b, distance)| xs[b] = xs[b].max(xs[a] + distance));
        xs
    };
    let push_left = |mut xs: Vec<f64>| {
        spacings
            .iter()
            .rev()
            .for_each(|&(a, b, distance)| xs[a] = xs[a].min(xs[b] - distance));
        xs
    };
    // Each keeps the spacings, and so their mean does too.
    let mean = |a: Vec<f64>, b: Vec<f64>| {
        a.into_iter()
            .zip(b)
            .map(|(a, b)| (a + b) / 2.0)
            .collect::<Vec<_>>()
    };
    let without_yielding = |xs: &[f64], far: f64| {
        wishes
            .iter()
            .zip(xs)
            .map(|(wish, &x)| if wish.yields { far } else { x })
            .collect::<Vec<_>>()
    };
    let limits = |xs: &[f64]| {
        (
            push_right(without_yielding(xs, f64::MIN)),
            push_left(without_yielding(xs, f64::MAX)),
        )
    };

    let wished: Vec<_> = wishes.iter().map(|wish| wish.x).collect();
    let (rightwards, leftwards) = limits(&wished);
    let (least, most) = limits(&mean(rightwards, leftwards));
    let within: Vec<_> = wished
        .iter()
        .zip(least)
        .zip(most)
        .map(|((x, least), most)| x.max(least).min(most))
        .collect();
    mean(push_right(within.clone()), push_left(within))
}

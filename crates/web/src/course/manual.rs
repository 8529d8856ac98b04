//! What an exercise needs of lanes.h, at a glance.

use yew::prelude::*;

const ENTRIES: [(&str, &str); 14] = [
    (
        "vint  vfloat  vmask",
        "A vector of LANES numbers, or of bits.",
    ),
    (
        "x + y,  x * 2,  x >> 1",
        "C's operators work on each lane. A number stands for all lanes.",
    ),
    (
        "vgt(x, y)",
        "The mask of x > y. Also vge, vlt, vle, veq and vne.",
    ),
    ("m & k,  m | k,  ~m", "And, or and not, for masks."),
    ("VALL,  VNONE", "Every lane is on, or none is."),
    ("vfirst(count)", "The first count lanes are on."),
    (
        "vload(m, a + i)",
        "Reads the lanes that are on. The others get 0.",
    ),
    ("vstore(m, a + i, x)", "Writes the lanes that are on."),
    (
        "vgather(m, a, index)",
        "Reads a[index] in the lanes that are on.",
    ),
    (
        "vselect(m, x, y)",
        "x in the lanes that are on, and y in the others.",
    ),
    (
        "vdiv(m, x, y)",
        "x / y in the lanes that are on. The others keep x, and cannot trap.",
    ),
    ("vany(m),  vall(m)", "Whether any lane is on, or all are."),
    (
        "vcount(m),  vfirst_on(m)",
        "How many lanes are on, and which is the first.",
    ),
    (
        "vreduce_add(x)",
        "The sum of all lanes. Also vreduce_min and vreduce_max.",
    ),
];

pub fn manual() -> Html {
    let entry = |&(code, meaning): &(&str, &str)| html! { <><dt><code>{code}</code></dt><dd>{meaning}</dd></> };
    html! {
        <section class="manual" aria-label="lanes.h">
            <h3 class="caption">{"What lanes.h has"}</h3>
            <dl>{for ENTRIES.iter().map(entry)}</dl>
        </section>
    }
}

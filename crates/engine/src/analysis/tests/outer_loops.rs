//! Holds the independence of outer iterations against a list of all that they touch.

use itertools::iproduct;

use super::{Random, analyse};
use crate::analysis::find_loops;
use crate::parse::parse_module;

/// `a[outer × i + inner × j + offset]`, for the load and for the store.
fn source([load, store]: [[i64; 3]; 2], [rows, columns]: [i64; 2]) -> String {
    let address = |name: &str, [outer, inner, offset]: [i64; 3]| {
        format!(
            "%{name}.i = mul nsw i64 %i, {outer}
             %{name}.j = mul nsw i64 %j, {inner}
             %{name}.sum = add nsw i64 %{name}.i, %{name}.j
             %{name}.index = add nsw i64 %{name}.sum, {offset}
             %{name} = getelementptr inbounds i32, ptr %a, i64 %{name}.index"
        )
    };
    let from = address("from", load);
    let to = address("to", store);
    format!(
        "define void @f(ptr %a) {{
         entry:
           br label %outer
         outer:
           %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
           br label %inner
         inner:
           %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
           {from}
           {to}
           %x = load i32, ptr %from
           store i32 %x, ptr %to
           %j.next = add nsw i64 %j, 1
           %again = icmp slt i64 %j.next, {columns}
           br i1 %again, label %inner, label %latch
         latch:
           %i.next = add nsw i64 %i, 1
           %more = icmp slt i64 %i.next, {rows}
           br i1 %more, label %outer, label %exit
         exit:
           ret void
         }}"
    )
}

#[test]
fn outer_iterations_that_are_called_independent_are() {
    let mut by_rows = 0;
    let mut by_columns = 0;
    for seed in 0..600 {
        let mut random = Random(seed);
        let mut step = || random.pick(&[1, 1, 2, 3, 4, 5, 6, 8, 12]) * random.pick(&[1, 1, -1]);
        let outer = step();
        let inner = step();
        let other = step();
        let store = [outer, inner, 0];
        let load = [
            outer,
            random.pick(&[inner, inner, 0, other]),
            random.pick(&[0, 0, 1, -1, inner, inner + 1]),
        ];
        let [rows, columns] = [(); 2].map(|()| 2 + random.below(4) as i64);
        let module = parse_module(&source([load, store], [rows, columns])).unwrap();
        let function = &module.functions[0];
        if !analyse(&module, function, find_loops(function)[0].header)
            .unwrap()
            .evolution
            .memory
            .blockers
            .is_empty()
        {
            continue;
        }
        let element = |[outer, inner, offset]: [i64; 3], i, j| outer * i + inner * j + offset;
        for (other, i, j, k, l) in
            iproduct!([load, store], 0..rows, 0..columns, 0..rows, 0..columns)
        {
            assert!(
                i == k || element(store, i, j) != element(other, k, l),
                "{function}"
            );
        }
        *(if outer.abs() > inner.abs() {
            &mut by_rows
        } else {
            &mut by_columns
        }) += 1;
    }
    assert!(by_rows > 30 && by_columns > 30, "{by_rows} {by_columns}");
}

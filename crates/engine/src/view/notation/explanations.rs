//! The titles and explanations of steps for readers who do not know IR. A step that is not here speaks of nothing
//! that only LLVM's notation has.

/// A step's name, its title and its explanation.
const STEPS: &[(&str, &str, &str)] = &[
    (
        "canonical-form",
        "Canonical loop form",
        "The loop gets one way in, one way back to its start, and blocks of its own to leave through. The compiler \
         has already moved its test to the end, and put a copy before the loop. All later steps rely on this shape.",
    ),
    (
        "header-phis",
        "Inductions, reductions, recurrences",
        "A variable that carries a value from one iteration to the next would make lanes wait for each other. Three \
         kinds need not: an induction has a formula, a reduction can be split over lanes, and a recurrence is another \
         value one lane late.",
    ),
    (
        "dependences",
        "Memory dependences",
        "A vector loop runs each operation for several iterations before it runs the next. That is safe unless one \
         of them stores what another touches. What cannot be proved now is checked when the loop starts.",
    ),
    (
        "legality",
        "Legality",
        "The number of iterations must be known when the loop starts, and every operation must have a form that \
         works on many lanes. If not, the loop is declined, with every reason.",
    ),
    (
        "plain-cfg",
        "Copy of the loop",
        "The plan starts as a copy of the loop. Each block is a stretch of code without a branch, and the arrows are \
         the ways between them. Nothing that follows changes your function until the plan is finished and chosen.",
    ),
    (
        "loop-regions",
        "Loop regions",
        "The loop becomes a region with one way in and one way out. Inside it no path runs in a circle, which is \
         what masking needs.",
    ),
    (
        "skeleton",
        "Skeleton",
        "The loop now covers several iterations at a time, one in each lane, so each variable has a value in each \
         lane. The scalar loop stays, for what does not fill a vector. Each lane still takes its own path through the \
         branches.",
    ),
    (
        "masks",
        "Edge and block masks",
        "A mask has one bit for each lane. The mask of an arrow is that of the block it leaves, && its condition. \
         The mask of a block is the || of the arrows into it. They record each lane's path, so that the branches can go.",
    ),
    (
        "blends",
        "Choose values by mask",
        "Where paths meet, a variable has the value from the path that was taken, but lanes take different paths. \
         So it becomes a blend, m ? a : b, which picks lane by lane.",
    ),
    (
        "linearize",
        "Linearize",
        "The branches go, and every block runs, one after the other. Each line now ends in its block's mask, so it \
         still acts only in the lanes that would have reached it.",
    ),
    (
        "represent-masks",
        "Where masks are written",
        "Every operation now has a mask. LLVM keeps only those without which a lane that is off could do harm: on \
         loads, stores, divisions and calls. One can also keep them all, or move them to the operands with applymask.",
    ),
    (
        "poison-flags",
        "Addresses of lanes that are off",
        "A masked vector access takes its address from the first lane, even when that lane is off. The compiler \
         assumed that the address is in bounds and does not overflow, which held only under the mask. It drops those \
         assumptions now. LLVM's notation shows them.",
    ),
    (
        "recipes",
        "Choose vector operations",
        "Each operation gets a recipe for running on all lanes. Most simply become a vector operation. One with a \
         mask needs a form that the target has: a masked access, a safe divisor, or one operation for each lane.",
    ),
    (
        "dead-recipes",
        "Remove what is unused",
        "What no store, branch or result depends on is removed. Many masks go here, since most operations have \
         dropped theirs.",
    ),
    (
        "replicate-regions",
        "Lane by lane",
        "An operation that needs a mask but has no masked vector form runs lane by lane, behind a branch on that \
         lane's bit. The region is written once, and stands for all lanes.",
    ),
    (
        "materialize",
        "Materialize",
        "With the number of lanes fixed, the counts become arithmetic. Each induction that is needed as a vector gets \
         one to start from, and an addition in each iteration.",
    ),
    (
        "dissolve-regions",
        "Dissolve regions",
        "The loop's region gives way to an ordinary branch back to its start. The plan now has the shape of the code \
         that it will become.",
    ),
    (
        "generate",
        "Generate code",
        "Only now is code written, in LLVM's intermediate language, IR. Each line of the plan becomes its \
         instructions. Select a line to see which.",
    ),
];

/// The title and the explanation.
pub fn of_step(name: &str) -> Option<(&'static str, &'static str)> {
    let found = STEPS.iter().find(|(step, ..)| *step == name);
    found.map(|&(_, title, explanation)| (title, explanation))
}

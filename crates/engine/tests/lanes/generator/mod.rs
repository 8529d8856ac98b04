//! Makes up a loop, and options for it.
//!
//! Each part of it has [`Choices`] of its own. So when `proptest` drops a statement or simplifies one part, the others
//! stay as they are, and whatever it makes of the numbers is a valid loop.

mod body;
mod choices;
pub mod corners;
mod frame;
mod idioms;
mod memory;
mod reductions;
pub mod reshapable;

use proptest::collection::vec;
use proptest::prelude::Strategy;
use vplan_engine::{
    BranchStyle, Conditions, CpuName, MaskEquality, MaskStyle, Options, Request, TailStyle,
    TargetName,
};

use self::choices::Choices;
pub use self::idioms::Idiom;
use self::idioms::Use;
use self::memory::Array;
use self::reductions::Reduction;

pub fn requests() -> impl Strategy<Value = Request> {
    let statements = vec(Choices::strategy(64), 0..7);
    let [settings, data, frame] = [16, 32, 64].map(Choices::strategy);
    (statements, settings, data, frame).prop_map(|(statements, settings, mut data, frame)| {
        let rare = [Shape::SideExit, Shape::Search, Shape::Nest, Shape::Nest];
        let shape = data.pick(&[[Shape::Plain; 8].as_slice(), &rare].concat());
        let mut request = Request::new(Writer::new(shape, &mut data, frame).function(statements));
        request.header = Some("loop".into());
        request.options = options(settings, shape);
        request
    })
}

/// Loops that have this idiom, and in some cases one more.
pub fn requests_with(idiom: Idiom) -> impl Strategy<Value = Request> {
    let statements = vec(Choices::strategy(64), 0..5);
    let [settings, data, frame] = [12, 48, 128].map(Choices::strategy);
    (statements, settings, data, frame).prop_map(move |(statements, settings, mut data, frame)| {
        let mut idioms = vec![idiom];
        if data.one_in(3) {
            idioms.push(data.pick(&Idiom::ALL));
            idioms.dedup();
        }
        let shape = match idioms.contains(&Idiom::EarlyExit) {
            true => data.pick(&[
                Shape::Exit,
                Shape::Exit,
                Shape::Exit,
                Shape::Exit,
                Shape::Search,
            ]),
            false => data.pick(&[
                Shape::Plain,
                Shape::Plain,
                Shape::Plain,
                Shape::Plain,
                Shape::SideExit,
            ]),
        };
        let mut writer = Writer::new(shape, &mut data, frame);
        for idiom in idioms {
            writer
                .idioms
                .push(Use::new(idiom, &mut data, &mut writer.reductions));
        }
        let mut request = Request::new(writer.function(statements));
        request.header = Some("loop".into());
        request.options = options(settings, Shape::Plain);
        if matches!(idiom, Idiom::DotProduct | Idiom::NarrowScan) && !data.one_in(4) {
            // These have recipes of their own only where costs choose, and only for whole registers.
            let options = &mut request.options;
            let processors = [CpuName::Znver3, CpuName::Znver4, CpuName::NeoverseV2];
            let cpu = data.pick(&processors);
            (options.target, options.cpu) = (cpu.best_target(), Some(cpu));
            (options.masks, options.branches) = Default::default();
            options.scalable = options.target == TargetName::Sve;
            options.vf = Some(data.pick(&[8, 16]));
            options.uf = options.uf.min(Some(2));
            options.tail = options.tail.filter(|&tail| tail != TailStyle::Evl);
        }
        if idiom == Idiom::Search {
            let options = &mut request.options;
            if options.target != TargetName::Rvv {
                options.target = data.pick(&[TargetName::Sve, TargetName::Rvv]);
                options.cpu = None;
            }
            options.scalable = options.target == TargetName::Sve || data.one_in(2);
            options.vf = options.vf.min(Some(4));
            options.uf = Some(1);
        }
        request
    })
}

fn options(mut choices: Choices, shape: Shape) -> Options {
    let mut options = Options::default();
    options.target = choices.pick(TargetName::ALL);
    options.scalable = match (options.target, choices.within(0..6)) {
        (TargetName::Sve | TargetName::Rvv, wish) => wish > 0,
        (TargetName::Generic, wish) => wish > 3,
        _ => false,
    };
    options.vf = Some(choices.pick(&[2, 2, 4, 4, 4, 8]));
    options.uf = Some(choices.pick(&[1, 1, 1, 2, 2, 3]));
    options.tail = match choices.within(0..6) {
        1 => Some(TailStyle::Epilogue),
        2 | 3 if shape == Shape::Plain => Some(TailStyle::Fold),
        4 | 5 if shape == Shape::Plain && options.target == TargetName::Rvv => Some(TailStyle::Evl),
        _ => None,
    };
    if choices.one_in(2) && options.tail == Some(TailStyle::Epilogue) {
        options.epilogue_vf = Some(2);
    }
    options.in_loop_reductions = choices.one_in(5);
    options.masks = choices.pick(MaskStyle::ALL);
    options.mask_equality = choices.pick(MaskEquality::ALL);
    options.branches = choices.pick(BranchStyle::ALL);
    options.force_combine = choices.one_in(2);
    // With a processor, costs choose among the recipes. Zen 3 has most to choose.
    let processors = options.target.processors();
    if choices.one_in(2) && !processors.is_empty() {
        options.cpu = CpuName::from_name(choices.pick(processors));
        if options.target == TargetName::Sse4 {
            (options.target, options.cpu) = (TargetName::Avx2, Some(CpuName::Znver3));
        }
        options.conditions = choices.pick(&[None, Some(Conditions::Predictable)]);
        (options.masks, options.branches) = Default::default();
    }
    options
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Plain,
    /// It has a second exit that can be counted.
    SideExit,
    /// It only reads, and leaves when it finds something.
    Search,
    /// It leaves when it finds something, and also stores.
    Exit,
    /// It has loops inside it.
    Nest,
}

struct Writer {
    /// Those of the part that is being written.
    choices: Choices,
    shape: Shape,
    text: String,
    /// The block that is being written.
    block: String,
    names: u32,
    /// The `i32` values that may be used here.
    values: Vec<String>,
    arrays: Vec<Array>,
    reductions: Vec<Reduction>,
    idioms: Vec<Use>,
    /// How many more statements may be nested in the one that is being written.
    budget: u32,
    inner_depth: u32,
    seeks_corners: bool,
    /// It loads nothing, so that no load can be the reason to decline it.
    only_computes: bool,
}

impl Writer {
    fn new(shape: Shape, data: &mut Choices, frame: Choices) -> Self {
        Self {
            arrays: memory::arrays(data, shape),
            reductions: reductions::pick(data, shape),
            idioms: Vec::new(),
            budget: 0,
            choices: frame,
            shape,
            text: String::new(),
            block: String::new(),
            names: 0,
            values: vec!["%k".into()],
            inner_depth: 0,
            seeks_corners: false,
            only_computes: false,
        }
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.choices.one_in(count)
    }

    fn pick<T: Clone>(&mut self, alternatives: &[T]) -> T {
        self.choices.pick(alternatives)
    }

    fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    fn line(&mut self, line: &str) {
        self.text += &format!("  {line}\n");
    }

    fn define(&mut self, instruction: &str) -> String {
        let name = self.fresh("%v");
        self.line(&format!("{name} = {instruction}"));
        name
    }

    fn start(&mut self, block: &str) {
        self.text += &format!("\n{block}:\n");
        self.block = block.into();
    }

    /// Mostly one of the latest, so that values depend on each other.
    fn value(&mut self) -> String {
        let recent = if self.one_in(4) {
            0
        } else {
            self.values.len().saturating_sub(3)
        };
        self.choices.pick(&self.values[recent..])
    }

    fn operand(&mut self) -> String {
        if self.one_in(3) {
            self.pick(&[0, 1, 2, 3, 4, 5, 6, 7, 8, -1, -2, -3, -4])
                .to_string()
        } else {
            self.value()
        }
    }
}

//! Makes up a loop, and options for it, from a seed.

mod body;
mod frame;
mod memory;
mod reductions;

use fastrand::Rng;
use vplan_engine::{BranchStyle, MaskEquality, MaskStyle, Options, Request, TailStyle, TargetName};

use self::memory::Array;
use self::reductions::Reduction;

pub fn request(seed: u64) -> Request {
    let mut rng = Rng::with_seed(seed);
    let shape = rng.choice(
        [
            [Shape::Plain; 8].as_slice(),
            &[Shape::SideExit, Shape::Search, Shape::Nest, Shape::Nest],
        ]
        .concat(),
    );
    let mut writer = Writer::new(rng, shape.unwrap());
    let mut request = Request::new(writer.function());
    request.header = Some("loop".into());
    request.options = options(&mut writer.rng, writer.shape);
    request
}

fn options(rng: &mut Rng, shape: Shape) -> Options {
    let mut options = Options::default();
    options.target = *rng.choice(TargetName::ALL).unwrap();
    let can_scale = matches!(options.target, TargetName::Sve | TargetName::Rvv);
    options.scalable = if can_scale {
        rng.u8(..5) > 0
    } else {
        options.target == TargetName::Generic && rng.u8(..3) == 0
    };
    options.vf = rng.choice([2, 2, 4, 4, 4, 8]);
    options.uf = rng.choice([1, 1, 1, 2, 2, 3]);
    options.tail = match rng.u8(..6) {
        0 => Some(TailStyle::Epilogue),
        1 | 2 if shape == Shape::Plain => Some(TailStyle::Fold),
        3 | 4 if shape == Shape::Plain && options.target == TargetName::Rvv => Some(TailStyle::Evl),
        _ => None,
    };
    if options.tail == Some(TailStyle::Epilogue) && rng.bool() {
        options.epilogue_vf = Some(2);
    }
    options.in_loop_reductions = rng.u8(..5) == 0;
    options.masks = *rng.choice(MaskStyle::ALL).unwrap();
    options.mask_equality = *rng.choice(MaskEquality::ALL).unwrap();
    options.branches = *rng.choice(BranchStyle::ALL).unwrap();
    options.force_combine = rng.bool();
    options
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Plain,
    /// It has a second exit that can be counted.
    SideExit,
    /// It only reads, and leaves when it finds something.
    Search,
    /// It has loops inside it.
    Nest,
}

struct Writer {
    rng: Rng,
    shape: Shape,
    text: String,
    /// The block that is being written.
    block: String,
    names: u32,
    /// The `i32` values that may be used here.
    values: Vec<String>,
    arrays: Vec<Array>,
    reductions: Vec<Reduction>,
    /// How many more statements the loop may have.
    budget: u32,
    inner_depth: u32,
}

impl Writer {
    fn new(mut rng: Rng, shape: Shape) -> Self {
        Self {
            arrays: memory::arrays(&mut rng, shape),
            reductions: reductions::pick(&mut rng, shape),
            budget: rng.u32(2..12),
            rng,
            shape,
            text: String::new(),
            block: String::new(),
            names: 0,
            values: vec!["%k".into()],
            inner_depth: 0,
        }
    }

    fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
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
        self.values[self.rng.usize(recent..self.values.len())].clone()
    }

    fn operand(&mut self) -> String {
        if self.one_in(3) {
            self.rng.i32(-4..9).to_string()
        } else {
            self.value()
        }
    }
}

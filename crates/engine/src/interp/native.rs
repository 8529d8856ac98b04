//! The interpreter must agree with LLVM. Each trap and example is run by both, as scalar and as vector code.
//!
//! LLVM gets the module with a `main` that sets up the same inputs, calls the function and prints the memory.

use std::fmt::Write as _;
use std::io::Write as _;
use std::path::Path;
use std::process::{Command, Stdio};

use itertools::Itertools;

use super::{Code, Execution, Inputs, InputsMaker, Subject, Val, World, epsilon, to_f64};
use crate::Options;
use crate::analysis::find_loops;
use crate::ir::{ConstantKind, Module, Type, Value};
use crate::order::Ordered;
use crate::parse::parse_module;
use crate::pipeline::{Pick, Task};

const FUEL: u64 = 1_000_000;
/// Room on each side of an array's origin.
const ROOM: i64 = 1 << 16;

#[test]
fn the_interpreter_agrees_with_native_code() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = ["tests/traps", "static/examples"]
        .map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let paths = files
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let paths = paths
        .filter(|path| path.extension().is_some_and(|it| it == "ll"))
        .ordered()
        .collect_vec();
    let compared: Vec<_> = paths.iter().map(|path| compare(path)).collect();
    let left_out = paths
        .iter()
        .zip(&compared)
        .filter(|(_, count)| **count == 0)
        .map(|(path, _)| path)
        .collect_vec();
    println!(
        "{} runs of {} files agree. Left out: {left_out:#?}",
        compared.iter().sum::<usize>(),
        paths.len()
    );
    assert!(10 * left_out.len() < paths.len());
}

/// How many runs were compared.
fn compare(path: &Path) -> usize {
    let module = parse_module(&std::fs::read_to_string(path).unwrap()).unwrap();
    let is_linkable = |name: &crate::ir::Name| {
        name.as_str().starts_with("llvm.")
            || module
                .functions
                .iter()
                .any(|function| function.name == *name)
    };
    if !module.declarations.keys().all(is_linkable) {
        return 0;
    }
    let first_loop = |(index, function)| Some((index, find_loops(function).last()?.header));
    let (index, header) = module
        .functions
        .iter()
        .enumerate()
        .find_map(first_loop)
        .unwrap();
    let options = Options {
        vf: Some(4),
        ..Options::default()
    };
    let outcome = Task {
        module: &module,
        pick: Pick {
            function: index,
            header,
            is_named: true,
        },
        options: &options,
        resume: None,
    }
    .run_unseen();
    let Some(shape) = &outcome.shape else {
        return 0;
    };
    let subject = Subject {
        module: &module,
        function: &outcome.function,
        shape,
    };
    let mut world = InputsMaker::new(subject, FUEL).make(&Inputs {
        trip_count: Some(19),
        ..Inputs::default()
    });
    if world.max_entries != u32::MAX
        || subject
            .run(Code::Scalar, &world, FUEL, None)
            .result
            .is_err()
    {
        return 0;
    }
    world
        .cells
        .retain(|_, ty| ty.int_bits().is_none_or(|bits| bits <= 64));
    let mut programs = vec![(Code::Scalar, module.clone())];
    if let Ok(vectorized) = &outcome.result {
        let mut installed = module.clone();
        vectorized.generated.clone().install(&mut installed, index);
        programs.push((Code::Emitted(&vectorized.generated), installed));
    }
    for (code, program) in &programs {
        let run = subject.run(*code, &world, FUEL, None);
        let harness = Harness {
            subject,
            world: &world,
            text: String::new(),
            names: 0,
        };
        let (main, expected) = harness.main(&run);
        let found = execute(program, &main);
        assert_eq!(found.len(), expected.len(), "{}", path.display());
        for ((name, ty, expected), found) in expected.into_iter().zip(found) {
            assert!(
                agree(&ty, &expected, found, &run),
                "{}: {name} is {found:#x}, not {expected:x?}",
                path.display()
            );
        }
    }
    programs.len()
}

fn agree(ty: &Type, expected: &Val, found: u128, run: &Execution) -> bool {
    let (&Type::Float(kind), &Val::Bits(expected)) = (ty, expected) else {
        return expected.bits().is_none_or(|expected| expected == found);
    };
    let a = to_f64(kind, expected);
    let b = to_f64(kind, found);
    let latitude = run.trace.latitude;
    let slack = latitude.reorderable as f64 * epsilon(kind) * latitude.magnitude;
    expected == found || (a.is_nan() && b.is_nan()) || (slack > 0.0 && (a - b).abs() <= slack)
}

fn execute(program: &Module, main: &str) -> Vec<u128> {
    let mut lli = Command::new("lli-22");
    // Without FMA, `fmuladd` is not fused, as in the interpreter.
    lli.args(["-O0", "-mcpu=generic"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut lli = lli.spawn().expect("lli-22");
    write!(lli.stdin.take().unwrap(), "{program}\n{main}").unwrap();
    let output = lli.wait_with_output().unwrap();
    assert!(output.status.success(), "{program}\n{main}");
    String::from_utf8(output.stdout)
        .unwrap()
        .lines()
        .map(|line| u128::from_str_radix(line, 16).unwrap())
        .collect()
}

struct Harness<'a> {
    subject: Subject<'a>,
    world: &'a World,
    text: String,
    names: usize,
}

impl Harness<'_> {
    /// The text of `main` and its arrays, and what it should print.
    fn main(mut self, run: &Execution) -> (String, Vec<(String, Type, Val)>) {
        let Subject {
            module, function, ..
        } = self.subject;
        let world = self.world;
        let size = |ty| module.store_size(ty).unwrap();
        for (&address, ty) in &world.cells {
            let value = self.constant(ty, &world.memory.read(address, size(ty)));
            writeln!(
                self.text,
                "store {ty} {value}, ptr {}, align 1",
                self.address(address)
            )
            .unwrap();
        }
        let arguments = function.parameters.iter().zip(&world.arguments);
        let arguments = arguments
            .map(|(it, value)| format!("{} {}", it.ty, self.constant(&it.ty, value)))
            .join(", ");
        let call = format!("call {} @{}({arguments})", function.result, function.name);
        let mut expected = Vec::new();
        match run
            .result
            .clone()
            .unwrap()
            .filter(|_| function.result.is_int() || function.result.is_float())
        {
            Some(value) => {
                self.print(&function.result, &call);
                expected.push(("the result".into(), function.result.clone(), value));
            }
            None => writeln!(self.text, "{call}").unwrap(),
        }
        for (&address, ty) in world.cells.iter().filter(|(_, ty)| !ty.is_ptr()) {
            self.print(
                ty,
                &format!("load {ty}, ptr {}, align 1", self.address(address)),
            );
            expected.push((
                world.memory.name(address).unwrap(),
                ty.clone(),
                run.memory.read(address, size(ty)),
            ));
        }
        let array = |index| {
            format!(
                "@array.{index} = global [{} x i8] zeroinitializer, align 64\n",
                2 * ROOM
            )
        };
        let arrays: String = (0..world.memory.objects.len()).map(array).collect();
        let printf = "@format = constant [6 x i8] c\"%llx\\0A\\00\"\ndeclare i32 @printf(ptr, ...)";
        (
            format!(
                "{arrays}{printf}\ndefine i32 @main() {{\n{}ret i32 0\n}}\n",
                self.text
            ),
            expected,
        )
    }

    fn print(&mut self, ty: &Type, instruction: &str) {
        self.names += 1;
        let name = self.names;
        let bits = self.subject.module.size_in_bits(ty).unwrap();
        let widen = if bits < 64 { "zext" } else { "bitcast" };
        writeln!(
            self.text,
            "%a{name} = {instruction}\n%b{name} = bitcast {ty} %a{name} to i{bits}"
        )
        .unwrap();
        writeln!(self.text, "%c{name} = {widen} i{bits} %b{name} to i64").unwrap();
        writeln!(
            self.text,
            "%d{name} = call i32 (ptr, ...) @printf(ptr @format, i64 %c{name})"
        )
        .unwrap();
    }

    fn constant(&self, ty: &Type, value: &Val) -> String {
        let kind = match (ty, value.bits().unwrap()) {
            (Type::Ptr(_), 0) => ConstantKind::Zero,
            (Type::Ptr(_), address) => return self.address(address as u64),
            (Type::Float(_), bits) => ConstantKind::Float(bits),
            (_, bits) => ConstantKind::Int(bits),
        };
        self.subject
            .function
            .operand(&Value::constant(ty.clone(), kind))
            .to_string()
    }

    fn address(&self, address: u64) -> String {
        let (index, offset) = self.world.memory.locate(address).unwrap();
        assert!(offset.abs() < ROOM);
        match &*self.world.memory.objects[index].name {
            global if global.starts_with('@') => {
                format!("getelementptr (i8, ptr {global}, i64 {offset})")
            }
            _ => format!(
                "getelementptr (i8, ptr @array.{index}, i64 {})",
                ROOM + offset
            ),
        }
    }
}

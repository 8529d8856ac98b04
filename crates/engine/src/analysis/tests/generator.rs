//! Writes random loops with 8-bit counters, so that everything that can wrap soon does.

use std::fmt::Write;

use super::Random;

const PREDICATES: [&str; 12] = [
    "ne", "ne", "ult", "slt", "ule", "sle", "ugt", "sgt", "uge", "sge", "slt", "eq",
];
const NUMBERS: [i32; 20] = [
    0, 0, 1, 1, 1, -1, -1, 2, 2, -2, 3, -3, 4, 6, 7, 16, 100, 127, -128, -4,
];

#[derive(Clone)]
struct Number {
    name: String,
    bits: u32,
}

struct Writer<'r> {
    random: &'r mut Random,
    text: String,
    names: usize,
    invariants: Vec<Number>,
    variants: Vec<Number>,
    pointers: Vec<String>,
}

/// `@f(ptr %a, ptr %b, i8 %x, i8 %y, i8 %z)`, with up to `accesses` loads and stores in each part of its loop.
pub fn random_loop(random: &mut Random, accesses: usize) -> String {
    let invariants = ["%x", "%y", "%z"]
        .map(|name| Number {
            name: name.into(),
            bits: 8,
        })
        .into();
    let pointers = ["%a", "%a", "%b", "@table"].map(String::from).into();
    let mut writer = Writer {
        random,
        text: String::new(),
        names: 0,
        invariants,
        variants: Vec::new(),
        pointers,
    };
    writer.function(accesses);
    writer.text
}

impl Writer<'_> {
    fn line(&mut self, line: impl AsRef<str>) {
        writeln!(self.text, "{}", line.as_ref()).unwrap();
    }

    fn define(&mut self, operation: String) -> String {
        self.names += 1;
        writeln!(self.text, "  %v{} = {operation}", self.names).unwrap();
        format!("%v{}", self.names)
    }

    fn flags(&mut self) -> &'static str {
        self.random.pick(&["", "", "nsw", "nuw", "nuw nsw", "nsw"])
    }

    fn resized(&mut self, value: &Number, bits: u32) -> String {
        let cast = match value.bits.cmp(&bits) {
            std::cmp::Ordering::Equal => return value.name.clone(),
            std::cmp::Ordering::Less => self.random.pick(&["zext", "sext", "zext nneg"]),
            std::cmp::Ordering::Greater => {
                self.random
                    .pick(&["trunc", "trunc", "trunc nsw", "trunc nuw"])
            }
        };
        self.define(format!("{cast} i{} {} to i{bits}", value.bits, value.name))
    }

    fn invariant(&mut self, bits: u32) -> String {
        if self.random.one_in(2) {
            return self.random.pick(&NUMBERS).to_string();
        }
        let value = self.random.pick(&self.invariants);
        self.resized(&value, bits)
    }

    fn derived(&mut self, from: &Number) -> Number {
        let Number { name, bits } = from.clone();
        let flags = self.flags();
        let operation = match self.random.below(16) {
            0..3 => {
                let bits = self.random.pick(&[8, 16, 64]);
                return Number {
                    name: self.resized(from, bits),
                    bits,
                };
            }
            3..7 => format!("add {flags} i{bits} {name}, {}", self.invariant(bits)),
            7 => format!("sub {flags} i{bits} {}, {name}", self.invariant(bits)),
            8 | 9 => format!("mul {flags} i{bits} {name}, {}", self.invariant(bits)),
            10 => format!("shl {flags} i{bits} {name}, {}", 1 + self.random.below(4)),
            11 => {
                let op = self
                    .random
                    .pick(&["lshr", "ashr", "udiv", "sdiv", "urem", "srem"]);
                format!("{op} i{bits} {name}, {}", 1 + self.random.below(4))
            }
            12 | 13 => {
                let op = self
                    .random
                    .pick(&["and", "and", "or", "or disjoint", "xor"]);
                format!(
                    "{op} i{bits} {name}, {}",
                    self.random
                        .pick(&[1, 1, 3, 15, 14, 127, -1, -2, -4, -128, 5])
                )
            }
            _ => {
                let other = self.invariant(bits);
                let predicate = self.random.pick(&PREDICATES);
                let test = self.define(format!("icmp {predicate} i{bits} {name}, {other}"));
                let (a, b) = if self.random.one_in(2) {
                    (name, other)
                } else {
                    (other, name)
                };
                format!("select i1 {test}, i{bits} {a}, i{bits} {b}")
            }
        };
        Number {
            name: self.define(operation),
            bits,
        }
    }

    fn variant(&mut self) -> Number {
        let mut value = self.random.pick(&self.variants);
        for _ in 0..self.random.pick(&[0, 0, 0, 1, 1, 2]) {
            value = self.derived(&value);
            self.variants.push(value.clone());
        }
        value
    }

    fn comparison(&mut self, left: &Number) -> String {
        let right = if !self.variants.is_empty() && self.random.one_in(8) {
            let other = self.variant();
            self.resized(&other, left.bits)
        } else {
            self.invariant(left.bits)
        };
        let (a, b) = if self.random.one_in(4) {
            (&right, &left.name)
        } else {
            (&left.name, &right)
        };
        let predicate = self.random.pick(&PREDICATES);
        self.define(format!("icmp {predicate} i{} {a}, {b}", left.bits))
    }

    fn condition(&mut self) -> String {
        let value = self.variant();
        let first = self.comparison(&value);
        if !self.random.one_in(6) {
            return first;
        }
        let value = self.variant();
        let second = self.comparison(&value);
        let forms = [
            format!("and i1 {first}, {second}"),
            format!("or i1 {first}, {second}"),
            format!("select i1 {first}, i1 {second}, i1 false"),
            format!("select i1 {first}, i1 true, i1 {second}"),
        ];
        let form = self.random.pick(&forms);
        self.define(form)
    }

    fn branch(&mut self, condition: &str, stay: &str, leave: &str) {
        let (a, b) = if self.random.one_in(4) {
            (leave, stay)
        } else {
            (stay, leave)
        };
        self.line(format!("  br i1 {condition}, label %{a}, label %{b}"));
    }

    fn accesses(&mut self, most: usize) {
        for _ in 0..self.random.below(most + 1) {
            let ty = self.random.pick(&["i32", "i32", "i32", "i32", "i8", "i16"]);
            let mut address = self.random.pick(&self.pointers);
            if self.random.one_in(12) {
                let test = self.condition();
                let other = self.random.pick(&self.pointers);
                address = self.define(format!("select i1 {test}, ptr {address}, ptr {other}"));
            }
            let is_moving = !["%a", "%b", "@table"].contains(&&*address) || self.random.one_in(8);
            let index = if is_moving {
                Number {
                    name: self.invariant(8),
                    bits: 8,
                }
            } else {
                self.variant()
            };
            let element = self
                .random
                .pick(&[ty, ty, ty, ty, "i8", "[2 x i32]", "[3 x i32]"]);
            let inbounds = self.random.pick(&["", "inbounds"]);
            let element = if is_moving { ty } else { element };
            address = self.define(format!(
                "getelementptr {inbounds} {element}, ptr {address}, i{} {}",
                index.bits, index.name
            ));
            self.pointers.extend([address.clone(), address.clone()]);
            if self.random.one_in(2) {
                self.line(format!("  store {ty} 0, ptr {address}"));
            } else {
                let name = self.define(format!("load {ty}, ptr {address}"));
                self.variants
                    .extend((ty == "i8").then_some(Number { name, bits: 8 }));
            }
        }
    }

    fn function(&mut self, accesses: usize) {
        let progress = self.random.pick(&["", "", "mustprogress"]);
        self.line("@table = global [100 x i32] zeroinitializer");
        self.line(format!(
            "define void @f(ptr %a, ptr %b, i8 %x, i8 %y, i8 %z) {progress} {{\nentry:"
        ));
        for guard in 0..self.random.below(3) {
            let value = self.random.pick(&self.invariants);
            let value = if self.random.one_in(2) {
                self.derived(&value)
            } else {
                value
            };
            let test = self.comparison(&value);
            self.invariants.push(value);
            self.branch(&test, &format!("guarded{guard}"), "exit");
            self.line(format!("guarded{guard}:"));
        }
        let counters = ["%i", "%j"].map(|name| Number {
            name: name.into(),
            bits: self.random.pick(&[8, 8, 8, 16, 64]),
        });
        let starts = counters
            .each_ref()
            .map(|counter| self.invariant(counter.bits));
        let steps = counters.each_ref().map(|counter| {
            if self.random.one_in(2) {
                "1".into()
            } else {
                self.invariant(counter.bits)
            }
        });
        self.line("  br label %preheader\npreheader:\n  br label %loop\nloop:");
        for (Number { name, bits }, start) in counters.iter().zip(starts) {
            self.line(format!(
                "  {name} = phi i{bits} [ {start}, %preheader ], [ {name}.next, %latch ]"
            ));
        }
        let start = self.random.pick(&["0", "0", "1", "-1"]);
        let cast = self.random.pick(&["zext", "sext"]);
        self.line(format!(
            "  %behind = phi i16 [ {start}, %preheader ], [ %ahead, %latch ]"
        ));
        self.variants.push(Number {
            name: "%behind".into(),
            bits: 16,
        });
        for (counter, step) in counters.into_iter().zip(steps) {
            let mut current = counter.name.clone();
            if self.random.one_in(6) {
                let narrow = Number {
                    name: self.resized(&counter, 8),
                    bits: 8,
                };
                current = self.resized(&narrow, counter.bits);
            }
            let op = self.random.pick(&["add", "add", "add", "sub"]);
            let flags = self.flags();
            self.line(format!(
                "  {}.next = {op} {flags} i{} {current}, {step}",
                counter.name, counter.bits
            ));
            self.variants.extend([
                Number {
                    name: format!("{}.next", counter.name),
                    bits: counter.bits,
                },
                counter,
            ]);
        }
        let followed = self.variant();
        let followed = self.resized(&followed, 8);
        self.line(format!("  %ahead = {cast} i8 {followed} to i16"));
        self.accesses(accesses);
        let leaves_early = self.random.one_in(4);
        if leaves_early {
            let test = self.condition();
            self.branch(&test, "body", "exit");
            self.line("body:");
        }
        let test = self.condition();
        let variants = self.variants.len();
        let pointers = self.pointers.len();
        self.line(format!("  br i1 {test}, label %then, label %latch\nthen:"));
        self.accesses(accesses);
        self.variants.truncate(variants);
        self.pointers.truncate(pointers);
        self.line("  br label %latch\nlatch:");
        self.accesses(accesses / 2);
        if leaves_early && self.random.one_in(2) {
            self.line("  br label %loop");
        } else {
            let test = self.condition();
            self.branch(&test, "loop", "exit");
        }
        self.line("exit:\n  ret void\n}");
    }
}

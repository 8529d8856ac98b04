//! The lines before the plan: the version, the loop, the options and the step.

use std::fmt;

use rustc_hash::FxHashMap;

use super::scanner::{Result, Scanner, Word};
use super::{SIGNATURE, VERSION};
use crate::ir::{Name, Type};
use crate::options::{Options, Setting, TailStyle, Takes};
use crate::steps::{StepInfo, TABLE};
use crate::vplan::{Milestone, Tail};

const KEYS: [&str; 8] = [
    "function",
    "loop",
    "scope",
    "options",
    "step",
    "tail",
    "vector-trip-count",
    "index-type",
];
const EXTENTS: [(Extent, &str); 3] = [
    (Extent::Module, "module"),
    (Extent::Function, "function"),
    (Extent::Loop, "loop"),
];
const ROUNDINGS: [(Tail, &str); 3] = [
    (Tail::RequiredEpilogue, "rounded down from one less"),
    (Tail::Epilogue, "rounded down"),
    (Tail::Folded, "rounded up"),
];

#[derive(Clone)]
pub struct Header {
    pub function: Name,
    /// The loop's header in the scalar module.
    pub block: Name,
    pub extent: Extent,
    pub options: Options,
    pub step: &'static StepInfo,
    /// The step has only come this far.
    pub sub_step: Option<String>,
}

/// What `vplan vectorize` takes besides this loop. A loop that was named is one that the user vouches for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Module,
    Function,
    Loop,
}

/// How a plan counts its iterations, which its notation does not say.
pub struct Counting {
    pub style: TailStyle,
    pub tail: Tail,
    pub index_type: Type,
}

/// The value of each key.
pub struct Fields<'a> {
    signature: Word<'a>,
    values: FxHashMap<&'a str, Scanner<'a>>,
}

impl<'a> Fields<'a> {
    /// `lines` has no empty one, and the signature first.
    pub fn read(lines: &[Scanner<'a>]) -> Result<Self> {
        let mut first = lines[0];
        first.expect(SIGNATURE)?;
        let written = first.rest();
        let version = first.number()?;
        if version != VERSION {
            return written.fail(format!(
                "this plan file has format {version}, and this release reads only format {VERSION}"
            ));
        }
        first.expect_end()?;
        let mut values = FxHashMap::default();
        for mut line in lines[1..].iter().copied() {
            let place = line.rest();
            let key = line.one_of(&KEYS.map(|key| (key, key)))?;
            line.expect(":")?;
            if values.insert(key, line).is_some() {
                return place.fail(format!("`{key}:` is given twice"));
            }
        }
        Ok(Self {
            signature: lines[0].rest(),
            values,
        })
    }

    pub fn place_of(&self, key: &str) -> Word<'a> {
        self.values
            .get(key)
            .map_or(self.signature, |value| value.rest())
    }

    fn get<T>(&self, key: &str, read: impl FnOnce(&mut Scanner<'a>) -> Result<T>) -> Result<T> {
        let Some(mut value) = self.values.get(key).copied() else {
            return self
                .signature
                .fail(format!("this plan file lacks the line `{key}:`"));
        };
        let read = read(&mut value)?;
        value.expect_end()?;
        Ok(read)
    }

    pub fn header(&self) -> Result<Header> {
        let (step, sub_step) = self.get("step", read_step)?;
        Ok(Header {
            function: Name::new(self.get("function", |value| value.name_after("@"))?.text),
            block: Name::new(self.get("loop", |value| value.name_after("%"))?.text),
            extent: self.get("scope", |value| value.one_of(&EXTENTS))?,
            options: self.get("options", read_options)?,
            step,
            sub_step,
        })
    }

    pub fn counting(&self) -> Result<Counting> {
        let styles: Vec<_> = TailStyle::ALL
            .iter()
            .map(|&style| (style, style.name()))
            .collect();
        let index_types = [
            (Type::I32, "i32"),
            (Type::I64, "i64"),
            (Type::Int(128), "i128"),
        ];
        Ok(Counting {
            style: self.get("tail", |value| value.one_of(&styles))?,
            tail: self.get("vector-trip-count", |value| value.one_of(&ROUNDINGS))?,
            index_type: self.get("index-type", |value| value.one_of(&index_types))?,
        })
    }
}

fn read_step(value: &mut Scanner) -> Result<(&'static StepInfo, Option<String>)> {
    let steps: Vec<_> = TABLE
        .steps()
        .into_iter()
        .map(|step| (step, step.name))
        .collect();
    let place = value.rest();
    let step = value.one_of(&steps)?;
    if TABLE
        .up_to(step)
        .iter()
        .any(|step| step.establishes == Some(Milestone::Ir))
    {
        return place.fail("this step gives IR, and a plan file is from before it");
    }
    let sub_step = value
        .eat("/")
        .then(|| value.take_while(|_| true).text.to_owned());
    if sub_step.is_some() && step.establishes != Some(Milestone::Masks) {
        return place.fail("a plan cannot stop in the middle of this step");
    }
    Ok((step, sub_step))
}

fn read_options(value: &mut Scanner) -> Result<Options> {
    let place = value.rest();
    let mut options = Options::default();
    while !value.is_done() {
        value.expect("--")?;
        let name = value.word();
        let Some(setting) = Setting::named(name.text) else {
            return name.fail(format!("there is no option `--{}`", name.text));
        };
        let given = match setting.takes() {
            Takes::Switch => Word {
                text: "yes",
                ..name
            },
            _ => {
                value.eat("=");
                value.take_while(|character| !character.is_whitespace())
            }
        };
        setting
            .set(&mut options, given.text)
            .or_else(|fault| given.fail(fault))?;
    }
    options.validate().or_else(|fault| place.fail(fault))?;
    Ok(options)
}

impl Header {
    /// What the steps so far have established.
    pub fn reached(&self) -> Milestone {
        let mut done = TABLE.up_to(self.step);
        done.pop_if(|_| self.sub_step.is_some());
        done.iter()
            .filter_map(|step| step.establishes)
            .max()
            .unwrap_or(Milestone::Source)
    }
}

fn name_in<T: PartialEq>(choices: &[(T, &'static str)], chosen: &T) -> &'static str {
    choices
        .iter()
        .find(|(choice, _)| choice == chosen)
        .map_or("", |&(_, name)| name)
}

impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{SIGNATURE} {VERSION}")?;
        writeln!(f, "function: @{}", self.function)?;
        writeln!(f, "loop: %{}", self.block)?;
        writeln!(f, "scope: {}", name_in(&EXTENTS, &self.extent))?;
        write!(f, "options:")?;
        self.options
            .flags()
            .iter()
            .try_for_each(|word| write!(f, " {word}"))?;
        write!(f, "\nstep: {}", self.step.name)?;
        self.sub_step
            .iter()
            .try_for_each(|name| write!(f, "/{name}"))?;
        writeln!(f)
    }
}

impl fmt::Display for Counting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "tail: {}", self.style.name())?;
        writeln!(f, "vector-trip-count: {}", name_in(&ROUNDINGS, &self.tail))?;
        writeln!(f, "index-type: {}", self.index_type)
    }
}

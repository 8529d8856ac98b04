//! What clang's own vectorizer does with the loops of a file, as its optimization record tells.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use vplan_engine::data::LoopResult;
use yaml_rust2::{Yaml, YamlLoader};

use super::{Compiler, clang, flags};

#[derive(Clone, Serialize)]
#[serde(tag = "verdict", rename_all = "kebab-case")]
pub enum Verdict {
    Vectorized {
        vf: u32,
        scalable: bool,
        uf: u32,
    },
    NotVectorized {
        reason: String,
    },
    /// The loop is gone before the vectorizer runs.
    Removed {
        reason: String,
    },
    Unknown {
        reason: String,
    },
}

/// The name of a file without its folder, which is spelled in several ways, a line and a column.
type Place = (OsString, u32, u32);

/// By the place of a loop's statement, each with its function. Inlining and templates make many loops of one statement.
pub struct Remarks(HashMap<Place, Vec<(String, Verdict)>>);

impl Remarks {
    /// Compiles the file once more, as the user's build would. Unless their flags say otherwise, that is with `-O2`.
    pub fn collect(compiler: &Compiler, loops: &[LoopResult]) -> Result<Self> {
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let record = scratch.path().join("record.yaml");
        let mut own = flags::group(&["-O2".to_owned()]);
        own.extend(clang::feature_flags(compiler.target));
        own.extend(compiler.flags.iter().cloned());
        let mut command = clang::command(compiler, &own);
        let is_foreign = !compiler.target.runs_on(flags::machine(&compiler.flags));
        let triple = compiler.target.triple().filter(|_| is_foreign);
        command.args(triple.map(|triple| format!("--target={triple}")));
        command
            .args(["-gline-tables-only", "-S", "-emit-llvm", "-o"])
            .arg(scratch.path().join("out.ll"));
        command.arg("-foptimization-record-passes=loop-vectorize|loop-unroll|loop-delete");
        command.arg(format!("-foptimization-record-file={}", record.display()));
        let finished = compiler.run(command.arg(&compiler.file))?;
        if !finished.status.success() {
            let machine = triple
                .map(|triple| format!(" for {triple}"))
                .unwrap_or_default();
            let error = finished
                .stderr
                .lines()
                .find_map(|line| Some(line.split_once("error: ")?.1));
            bail!(
                "it cannot compile the file{machine}: {}",
                error.map_or(finished.status.to_string(), Into::into)
            );
        }
        let bytes = std::fs::read(record).context("it wrote no record of its optimizations")?;
        let documents = YamlLoader::load_from_str(&String::from_utf8_lossy(&bytes));
        let documents = documents.context("its record of optimizations cannot be read")?;
        Ok(Self::read(
            &documents,
            &loops.iter().filter_map(statement).collect(),
        ))
    }

    /// The vectorizer gives its reasons at instructions or at the loop, and then mostly a verdict at the loop.
    fn read(remarks: &[Yaml], statements: &HashSet<Place>) -> Self {
        let mut verdicts = HashMap::<_, Vec<_>>::new();
        for of_function in remarks.chunk_by(|one, next| one["Function"] == next["Function"]) {
            let function = text(&of_function[0]["Function"]);
            let mut first_reason = None;
            for remark in of_function {
                let place = place(&remark["DebugLoc"]);
                let name = text(&remark["Name"]);
                let said = message(remark);
                let verdict = match (
                    text(&remark["Pass"]),
                    said.strip_prefix("loop not vectorized: "),
                ) {
                    ("loop-vectorize", _) if name == "Vectorized" => vectorized(remark),
                    ("loop-vectorize", Some(reason))
                        if !place.as_ref().is_some_and(|it| statements.contains(it))
                            && !name.starts_with("Missed") =>
                    {
                        first_reason.get_or_insert(reason.to_owned());
                        continue;
                    }
                    ("loop-vectorize", reason) if reason.is_some() || REFUSALS.contains(&name) => {
                        let own = reason.unwrap_or(&said).to_owned();
                        Verdict::NotVectorized {
                            reason: first_reason.take().unwrap_or(own),
                        }
                    }
                    ("loop-unroll", _) if name == "FullyUnrolled" => {
                        removed("it is unrolled completely")
                    }
                    ("loop-delete", _) => {
                        removed("it is deleted, or replaced by a formula or a call such as memset")
                    }
                    _ => continue,
                };
                first_reason = None;
                if let Some(place) = place {
                    verdicts
                        .entry(place)
                        .or_default()
                        .push((function.to_owned(), verdict));
                }
            }
        }
        Self(verdicts)
    }

    pub fn verdict_on(&self, tried: &LoopResult) -> Verdict {
        let at_statement = statement(tried).and_then(|place| self.0.get(&place));
        let mut found = Vec::from_iter(at_statement.into_iter().flatten());
        // A function that has no remarks of its own was inlined.
        narrow(&mut found, |(function, _)| {
            function == tried.function.trim_matches('"')
        });
        // What is left of a loop after the vectorizer may be removed too.
        narrow(&mut found, |(_, verdict)| {
            !matches!(verdict, Verdict::Removed { .. })
        });
        let is_vectorized =
            |(_, verdict): &&&(String, Verdict)| matches!(verdict, Verdict::Vectorized { .. });
        let vectorized = found.iter().filter(is_vectorized).count();
        let reason = match found.first() {
            Some((_, verdict)) if vectorized == 0 || vectorized == found.len() => {
                return verdict.clone();
            }
            Some(_) => "it makes several loops of this statement, and vectorizes only some",
            None => "it makes no remark on this loop",
        };
        let reason = reason.to_owned();
        Verdict::Unknown { reason }
    }
}

/// The names of the verdicts whose text does not start as that of a reason does.
const REFUSALS: [&str; 2] = ["MissedDetails", "VectorizationNotBeneficial"];

fn removed(reason: &str) -> Verdict {
    Verdict::Removed {
        reason: reason.to_owned(),
    }
}

fn statement(tried: &LoopResult) -> Option<Place> {
    let place = tried.origin.as_ref()?.statement.as_ref()?;
    Some((
        file_name(&place.file),
        place.line,
        place.column.unwrap_or(0),
    ))
}

/// Keeps those that fit, unless none does.
fn narrow<T>(all: &mut Vec<&T>, fits: impl Fn(&T) -> bool) {
    if all.iter().any(|it| fits(it)) {
        all.retain(|it| fits(it));
    }
}

fn text(value: &Yaml) -> &str {
    value.as_str().unwrap_or_default()
}

fn file_name(path: &str) -> OsString {
    Path::new(path).file_name().unwrap_or_default().to_owned()
}

fn place(location: &Yaml) -> Option<Place> {
    let number = |key: &str| u32::try_from(location[key].as_i64()?).ok();
    Some((
        file_name(location["File"].as_str()?),
        number("Line")?,
        number("Column")?,
    ))
}

fn arguments(remark: &Yaml) -> &[Yaml] {
    remark["Args"].as_vec().map_or(&[], Vec::as_slice)
}

/// Its first line. Each argument is a piece of it, under a key that says what it is.
fn message(remark: &Yaml) -> String {
    let pieces = arguments(remark)
        .iter()
        .filter_map(|it| it.as_hash()?.values().next()?.as_str());
    let whole: String = pieces.collect();
    whole.lines().next().unwrap_or_default().to_owned()
}

fn vectorized(remark: &Yaml) -> Verdict {
    let argument = |key: &str| {
        arguments(remark)
            .iter()
            .find_map(|it| it[key].as_str())
            .unwrap_or_default()
    };
    let width = argument("VectorizationFactor");
    let lanes = width.trim_start_matches("vscale x ");
    match (lanes.parse(), argument("InterleaveCount").parse()) {
        (Ok(vf), Ok(uf)) => Verdict::Vectorized {
            vf,
            scalable: lanes != width,
            uf,
        },
        _ => Verdict::Unknown {
            reason: message(remark),
        },
    }
}

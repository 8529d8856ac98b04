//! `vplan report`.

mod sarif;
mod text;

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;
use vplan_engine::data::LoopResult;
use vplan_engine::{Diagnostic, Severity, TailStyle, TargetName, vectorize_on_threads};

use crate::Status;
use crate::arguments::{ReportFormat, Subject};
use crate::compiler::Language;
use crate::compiler::remarks::{self, Remarks};
use crate::input::Input;
use crate::jobs::Jobs;
use crate::output::{to_stderr, to_stdout};
use crate::summary::{Site, outcome};

/// As JSON, this is the format that `docs/formats.md` describes.
#[derive(Serialize)]
struct Report {
    version: u32,
    target: TargetName,
    loops: Vec<Loop>,
    /// How many loops are left out, because their functions are a library's.
    library_loops: usize,
    errors: Vec<Failure>,
}

#[derive(Serialize)]
struct Loop {
    #[serde(flatten)]
    site: Site,
    symbol: String,
    header: String,
    verdict: Verdict,
    summary: String,
    vf: Option<u32>,
    scalable: Option<bool>,
    uf: Option<u32>,
    tail: Option<TailStyle>,
    reshaped: Vec<String>,
    checks: Vec<String>,
    causes: Vec<Note>,
    remarks: Vec<Note>,
    clang: Option<remarks::Verdict>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Vectorized,
    NotProfitable,
    Declined,
}

#[derive(Serialize)]
struct Note {
    kind: String,
    line: Option<u32>,
    message: String,
    remedy: Option<String>,
}

#[derive(Serialize)]
struct Failure {
    file: String,
    message: String,
}

/// A file that cannot be read does not keep the others from being reported.
pub fn run(
    subject: &Subject,
    more: &[PathBuf],
    format: ReportFormat,
    jobs: Jobs,
) -> Result<Status> {
    let options = &subject.flags.options;
    options.validate().map_err(anyhow::Error::msg)?;
    let mut report = Report {
        version: 1,
        target: options.target,
        loops: Vec::new(),
        library_loops: 0,
        errors: Vec::new(),
    };
    let files: Vec<_> = [&subject.file].into_iter().chain(more).collect();
    let threads_for_each = (jobs.count() / files.len()).max(1);
    let findings = jobs.map("files", files.clone(), |file| {
        Findings::of(file, subject, threads_for_each)
    })?;
    for (file, findings) in files.into_iter().zip(findings) {
        match findings {
            Ok(findings) => {
                report.loops.extend(findings.loops);
                report.library_loops += findings.library_loops;
            }
            Err(error) => {
                let message = format!("{error:#}");
                to_stderr(&format!("error: {message}"));
                report.errors.push(Failure {
                    file: file.display().to_string(),
                    message,
                });
            }
        }
    }
    to_stdout(&match format {
        ReportFormat::Text => text::write(&report),
        ReportFormat::Json => serde_json::to_string_pretty(&report)? + "\n",
        ReportFormat::Sarif => serde_json::to_string_pretty(&sarif::log(&report))? + "\n",
    })?;
    if !report.errors.is_empty() {
        bail!(
            "the report lacks {} of {} files",
            report.errors.len(),
            more.len() + 1
        );
    }
    Ok(Status::Done)
}

/// The part of the report that is about one file.
#[derive(Default)]
struct Findings {
    loops: Vec<Loop>,
    library_loops: usize,
}

impl Findings {
    fn of(file: &Path, subject: &Subject, threads: usize) -> Result<Self> {
        let input = Input::read_file(file, subject)?;
        let result =
            vectorize_on_threads(&input.request, threads).map_err(|fault| input.error(&fault))?;
        let compiler = input.compiled.as_ref().map(|(compiler, _)| compiler);
        let clang = compiler.filter(|compiler| compiler.language != Language::Rust);
        let remarks = LazyCell::new(|| clang.map(|clang| Remarks::collect(clang, &result.loops)));
        let folder = file
            .canonicalize()
            .ok()
            .and_then(|file| Some(file.parent()?.to_owned()));

        let mut findings = Self::default();
        for tried in &result.loops {
            let site = Site::of(&input, tried);
            // The user's own headers are in the current folder, and so have relative paths, or are beside the file.
            let path = Path::new(&site.file);
            let is_own = site.file == input.path
                || path.is_relative()
                || folder.as_ref().is_some_and(|it| path.starts_with(it));
            if !is_own {
                findings.library_loops += 1;
                continue;
            }
            let clang = remarks.as_ref().map(|remarks| match remarks {
                Ok(remarks) => remarks.verdict_on(tried),
                Err(error) => remarks::Verdict::Unknown {
                    reason: format!("{error:#}"),
                },
            });
            findings.loops.push(Loop::new(&input, tried, site, clang));
        }
        findings.loops.sort_by_cached_key(|it| {
            (
                it.site.file != input.path,
                it.site.file.clone(),
                it.site.line,
            )
        });
        Ok(findings)
    }
}

impl Loop {
    fn new(input: &Input, tried: &LoopResult, site: Site, clang: Option<remarks::Verdict>) -> Self {
        let notes = |severity| -> Vec<_> {
            let fitting = tried
                .diagnostics
                .iter()
                .filter(|it| it.severity == severity);
            fitting
                .map(|diagnostic| Note::new(input, diagnostic))
                .collect()
        };
        let causes = notes(Severity::Blocker);
        let decision = tried.decision.as_ref();
        let verdict = match &causes[..] {
            _ if decision.is_some() => Verdict::Vectorized,
            [only] if only.kind == "not-profitable" => Verdict::NotProfitable,
            _ => Verdict::Declined,
        };
        Self {
            site,
            symbol: tried.function.clone(),
            header: tried.header.clone(),
            verdict,
            summary: outcome(tried),
            vf: decision.map(|it| it.vf),
            scalable: decision.map(|it| it.scalable),
            uf: decision.map(|it| it.uf),
            tail: decision.map(|it| it.tail),
            reshaped: tried.reshaped.clone(),
            checks: tried.checks.clone(),
            causes,
            remarks: notes(Severity::Remark),
            clang,
        }
    }
}

impl Note {
    fn new(input: &Input, diagnostic: &Diagnostic) -> Self {
        let line = match input.compiled {
            Some(_) => diagnostic.c_line,
            None => diagnostic.range.map(|range| range.start.line),
        };
        Self {
            kind: diagnostic.kind.clone().unwrap_or_default(),
            line,
            message: diagnostic.message.clone(),
            remedy: diagnostic.remedy.clone(),
        }
    }
}

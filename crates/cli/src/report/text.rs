//! The report for people.

use super::{Loop, Note, Report, Verdict};
use crate::compiler::remarks::Verdict as Clang;
use crate::summary::{factors, printable};

pub(super) fn write(report: &Report) -> String {
    let mut text = String::new();
    for each in &report.loops {
        text += &each.site.says(&each.summary);
        text.extend(
            details(each)
                .iter()
                .map(|line| format!("\n    {}", printable(line))),
        );
        text += "\n";
    }
    text + &totals(report) + "\n"
}

/// The lines under a loop's own.
pub(super) fn details(each: &Loop) -> Vec<String> {
    let said = |label: &str, note: &Note| match note.line {
        Some(line) => format!("{label}, line {line}: {}", note.message),
        None => format!("{label}: {}", note.message),
    };
    let causes = each.causes.iter().map(|note| said("cause", note));
    let remarks = each.remarks.iter().map(|note| said("remark", note));
    let clang = each.clang.as_ref().map(|verdict| match verdict {
        &Clang::Vectorized { vf, scalable, uf } => {
            format!("clang: vectorized, {}", factors(vf, scalable, uf))
        }
        Clang::NotVectorized { reason } => format!("clang: left scalar: {reason}"),
        Clang::Removed { reason } => format!("clang: no loop is left: {reason}"),
        Clang::Unknown { reason } => format!("clang: no verdict: {reason}"),
    });
    causes.chain(remarks).chain(clang).collect()
}

fn totals(report: &Report) -> String {
    let count = |fits: fn(&&Loop) -> bool| report.loops.iter().filter(fits).count();
    let ours = count(|it| it.verdict == Verdict::Vectorized);
    let mut text = format!(
        "Loops vectorized for {}: {ours} of {}.",
        report.target.name(),
        report.loops.len()
    );
    let judged = count(|it| !matches!(it.clang, None | Some(Clang::Unknown { .. })));
    if judged > 0 {
        let theirs = count(|it| matches!(it.clang, Some(Clang::Vectorized { .. })));
        text += &format!(" By clang: {theirs} of {judged}.");
    }
    if report.library_loops > 0 {
        text += &format!(
            " Loops in libraries' headers, which are not listed: {}.",
            report.library_loops
        );
    }
    text
}

//! The report as SARIF 2.1.0, which editors and code review tools show at the lines of the source.

use std::path::Path;

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::{Failure, Loop, Report, Verdict, text};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'/')
    .remove(b'.')
    .remove(b'-')
    .remove(b'_');

const RULES: [(Verdict, &str); 3] = [
    (Verdict::Vectorized, "The loop is vectorized."),
    (
        Verdict::NotProfitable,
        "The loop could be vectorized, but that would not pay.",
    ),
    (
        Verdict::Declined,
        "Something keeps the loop from being vectorized.",
    ),
];

pub(super) fn log(report: &Report) -> Value {
    let rules = RULES.map(|(id, text)| json!({ "id": id, "shortDescription": { "text": text } }));
    json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": { "name": "vplan", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
            "invocations": [{
                "executionSuccessful": report.errors.is_empty(),
                "toolExecutionNotifications": report.errors.iter().map(notification).collect_vec(),
            }],
            "results": report.loops.iter().map(result).collect_vec(),
            "properties": { "target": report.target },
        }],
    })
}

fn result(each: &Loop) -> Value {
    // Only a result of the kind `fail` may have a level.
    let (kind, level) = match each.verdict {
        Verdict::Vectorized => ("pass", "none"),
        Verdict::NotProfitable => ("fail", "note"),
        Verdict::Declined => ("fail", "warning"),
    };
    let site = &each.site;
    let heading = format!("The loop in {} is {}.", site.function, each.summary);
    let lines = [heading].into_iter().chain(text::details(each)).join("\n");
    let causes = each.causes.iter().enumerate().map(|(id, cause)| {
        json!({ "id": id, "physicalLocation": location(&site.file, cause.line), "message": message(&cause.message) })
    });
    json!({
        "ruleId": each.verdict,
        "kind": kind,
        "level": level,
        "message": message(&lines),
        "locations": [{
            "physicalLocation": location(&site.file, site.line),
            "logicalLocations": [{ "kind": "function", "name": site.function, "decoratedName": each.symbol }],
        }],
        "relatedLocations": causes.collect_vec(),
        "properties": each,
    })
}

fn notification(failure: &Failure) -> Value {
    json!({
        "level": "error",
        "message": message(&failure.message),
        "locations": [{ "physicalLocation": location(&failure.file, None) }],
    })
}

/// Braces would start a placeholder, and `[…](…)` a link.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    json!({ "text": text.replace("](", "] (") })
}

fn location(file: &str, line: Option<u32>) -> Value {
    let scheme = if Path::new(file).is_absolute() {
        "file://"
    } else {
        ""
    };
    let uri = format!("{scheme}{}", utf8_percent_encode(file, ESCAPED));
    let mut location = json!({ "artifactLocation": { "uri": uri } });
    if let Some(line) = line {
        location["region"] = json!({ "startLine": line });
    }
    location
}

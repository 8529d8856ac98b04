//! `vplan fix`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use itertools::Itertools;
use similar::TextDiff;
use vplan_engine::data::{Effect, LoopSite, Remedy};

use crate::Status;
use crate::arguments::Subject;
use crate::input::Input;
use crate::output::{is_same_file, to_file, to_stderr, to_stdout};
use crate::remedies::{Offer, Version};

/// How many remedies one loop may take, each for what the one before it left.
const MAX_CHAIN: usize = 3;

/// A declined loop for which there are remedies to try.
struct Patient {
    site: LoopSite,
    /// In the file as it was.
    line: usize,
}

pub fn run(subject: &Subject, output: Option<&Path>) -> Result<Status> {
    let input = Input::read(subject)?;
    let Some(original) = Version::of(&input) else {
        bail!(
            "{} is not C, C++ or Rust, so it has no source to fix",
            input.path
        );
    };
    if let Some(path) = output.filter(|&path| is_same_file(path, &subject.file)) {
        bail!(
            "-o {} would replace the input; name another file",
            path.display()
        );
    }
    let proposed = vplan_engine::propose_remedies(&input.request).map_err(|it| input.error(&it))?;
    let sites = proposed.into_iter().map(|remedy| remedy.site);
    let patient = |site: LoopSite| Patient {
        line: original.text()[..site.offset].matches('\n').count() + 1,
        site,
    };
    let mut patients = sites
        .unique_by(|site| site.offset)
        .map(patient)
        .collect_vec();

    let mut version = original.clone();
    let mut taken = Vec::new();
    // A flag changes the whole file, so it is taken only when edits have done all that they can.
    for may_use_flags in [false, true] {
        for index in 0..patients.len() {
            let chain = cure(&version, &patients[index].site, may_use_flags, MAX_CHAIN);
            for Offer { remedy, after, .. } in chain.unwrap_or_default() {
                let place = format!("{}:{}", input.path, patients[index].line);
                to_stderr(&format!(
                    "{place}: {}.\n  you promise: {}",
                    remedy.title, remedy.promise
                ));
                for patient in &mut patients {
                    patient.site.offset = remedy.moved(patient.site.offset);
                }
                version = after;
                taken.push(remedy);
            }
        }
    }

    let before =
        std::fs::read(&subject.file).with_context(|| format!("cannot read {}", input.path))?;
    if String::from_utf8_lossy(&before) != original.text() {
        bail!("{} has changed while remedies were tried", input.path);
    }
    let after = taken.iter().fold(before.clone(), apply_to_bytes);
    match output {
        None => drop(to_stdout(patch(&input.path, &before, &after)?)?),
        Some(path) if path == Path::new("-") => drop(to_stdout(after)?),
        Some(path) => to_file(path, after)?,
    }
    conclude(&input, &version, !taken.is_empty())
}

/// The remedies that end with the loop vectorized.
fn cure(
    version: &Version,
    site: &LoopSite,
    may_use_flags: bool,
    most: usize,
) -> Option<Vec<Offer>> {
    let further = most.checked_sub(1)?;
    let mut request = version.request.clone();
    request.function = Some(site.function.clone());
    let proposed = vplan_engine::propose_remedies(&request).ok()?;
    let is_allowed =
        |it: &Remedy| it.site.offset == site.offset && (may_use_flags || it.flags.is_empty());
    let mut offers = proposed
        .into_iter()
        .filter(is_allowed)
        .filter_map(|it| version.try_remedy(it));
    offers.find_map(|offer| {
        if offer.effect == Effect::Vectorized {
            return Some(vec![offer]);
        }
        let mut site = site.clone();
        site.offset = offer.remedy.moved(site.offset);
        let mut chain = cure(&offer.after, &site, may_use_flags, further)?;
        chain.insert(0, offer);
        Some(chain)
    })
}

/// An edit counts in the text, where bytes that are no UTF-8 have been replaced. The file keeps them.
fn apply_to_bytes(mut bytes: Vec<u8>, remedy: &Remedy) -> Vec<u8> {
    for edit in remedy.edits.iter().rev() {
        let range = file_offset(&bytes, edit.bytes.start)..file_offset(&bytes, edit.bytes.end);
        bytes.splice(range, edit.text.bytes());
    }
    bytes
}

fn file_offset(bytes: &[u8], mut text_offset: usize) -> usize {
    let mut offset = 0;
    for chunk in bytes.utf8_chunks() {
        if text_offset <= chunk.valid().len() {
            break;
        }
        offset += chunk.valid().len() + chunk.invalid().len();
        text_offset -= chunk.valid().len() + char::REPLACEMENT_CHARACTER.len_utf8();
    }
    offset + text_offset
}

fn patch(path: &str, before: &[u8], after: &[u8]) -> Result<Vec<u8>> {
    let mut patch = Vec::new();
    let diff = TextDiff::from_lines(before, after);
    // The tab ends a name that has spaces in it.
    let name = format!("{path}\t");
    diff.unified_diff()
        .header(&name, &name)
        .to_writer(&mut patch)?;
    Ok(patch)
}

fn conclude(input: &Input, version: &Version, is_changed: bool) -> Result<Status> {
    let result = vplan_engine::vectorize(&version.request).map_err(|fault| input.error(&fault))?;
    if result.loops.is_empty() && !input.require_loop()? {
        return Ok(Status::Declined);
    }
    let declined = result
        .loops
        .iter()
        .filter(|it| it.decision.is_none())
        .count();
    match declined {
        0 if !is_changed => to_stderr("note: every loop is vectorized as it is"),
        0 => {}
        1 => to_stderr("note: no remedy gets one loop vectorized; `vplan vectorize` says why"),
        _ => to_stderr(&format!(
            "note: no remedy gets {declined} loops vectorized; `vplan vectorize` says why"
        )),
    }
    Ok(if is_changed || declined == 0 {
        Status::Done
    } else {
        Status::Declined
    })
}

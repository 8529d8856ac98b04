//! Splits a log into loops, and those into dumps and the messages between them.

use std::borrow::Cow;

use itertools::Itertools;

use super::file_check;
use super::plan::region_opening;
use crate::ir::Span;
use crate::limits::SOURCE_BYTES;

/// Without indentation.
#[derive(Clone, Debug)]
pub struct SourceLine<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

/// What the log says about one loop.
#[derive(Default)]
pub struct LoggedLoop<'a> {
    /// Empty where the log does not name it, as is `header`.
    pub function: String,
    pub header: String,
    /// Whether `LV: Checking a loop` opens it. Otherwise only its dumps show where it ends.
    is_announced: bool,
    /// The first line about it.
    pub span: Span,
    pub dumps: Vec<Dump<'a>>,
    /// Those after the last dump.
    pub messages: Vec<SourceLine<'a>>,
}

pub struct Dump<'a> {
    /// Such as `after simplifyRecipes`, in the releases that print a plan for each transform.
    pub moment: Option<String>,
    /// What the vectorizer said since the dump before.
    pub messages: Vec<SourceLine<'a>>,
    pub lines: Vec<SourceLine<'a>>,
}

impl<'a> LoggedLoop<'a> {
    /// Whether this dump is of the function's next loop: it starts the transforms again, or has another scalar loop.
    fn ends_before(&self, dump: &Dump) -> bool {
        let starts_again = dump.is_first_of_its_loop()
            && self
                .dumps
                .iter()
                .any(|earlier| earlier.moment == dump.moment);
        let has_other_header =
            !self.header.is_empty() && dump.scalar_header().is_some_and(|it| it != self.header);
        !self.is_announced && (starts_again || has_other_header)
    }

    fn add(&mut self, dump: Dump<'a>) {
        if self.header.is_empty() {
            self.header = dump.scalar_header().unwrap_or_default().to_owned();
        }
        self.dumps.push(dump);
    }
}

impl Dump<'_> {
    fn is_first_of_its_loop(&self) -> bool {
        self.moment
            .as_ref()
            .is_some_and(|moment| moment.ends_with("InitialConstruction"))
    }

    /// The block of IR that follows the scalar preheader, if it has a name.
    fn scalar_header(&self) -> Option<&str> {
        let is_preheader = |line: &str| line.ends_with(':') && line.contains("scalar.ph");
        let lines = self.lines.iter().map(|line| &*line.text);
        let successors = lines
            .skip_while(|line| !is_preheader(line))
            .find_map(|line| line.strip_prefix("Successor(s):"))?;
        let (name, _) = successors.trim().strip_prefix("ir-bb<")?.split_once('>')?;
        Some(name).filter(|name| !name.is_empty())
    }
}

/// Whether the source is a log, and not IR. IR may quote plans in its comments, and refuses what is too large.
pub fn is_log(source: &str) -> bool {
    if source.len() > SOURCE_BYTES
        || !["VPlan ", "Checking a loop in", "<x1> "]
            .iter()
            .any(|mark| source.contains(mark))
    {
        return false;
    }
    let is_telling = |line: &str| opens_plan(line) || line.starts_with("LV: Checking a loop in");
    let lines = || source.lines().map(trimmed);
    lines().any(is_telling)
        || (lines().filter_map(file_check::pattern).any(is_telling)
            && !lines().any(|line| line.starts_with("define ")))
}

pub fn loops(source: &str) -> Vec<LoggedLoop<'_>> {
    let mut loops: Vec<LoggedLoop> = Vec::new();
    let mut moment = None;
    let mut lines = source_lines(source).peekable();
    while let Some(line) = lines.next() {
        let checked = line
            .text
            .split_once("Checking a loop in ")
            .map(|(_, rest)| quoted(rest).0);
        let captioned = line.text.strip_prefix("VPlan for loop in ").map(quoted);
        let is_other = |function: &&str| loops.last().is_none_or(|last| last.function != *function);
        let function = checked.or(captioned.map(|(function, _)| function).filter(is_other));
        if function.is_some() || (loops.is_empty() && opens_plan(&line.text)) {
            loops.push(LoggedLoop {
                function: function.unwrap_or("").to_owned(),
                is_announced: checked.is_some(),
                span: line.span,
                ..Default::default()
            });
        }
        if let Some(caption) = captioned
            .map(|(_, rest)| rest)
            .or(line.text.strip_prefix("VPlan ").filter(|it| is_moment(it)))
        {
            moment =
                Some(caption.replace("VPlanTransforms::", "")).filter(|caption| is_moment(caption));
        }
        let Some(current) = loops.last_mut() else {
            continue;
        };
        if let Some(header) = line.text.strip_prefix("LV: Found a loop: ") {
            current.header = header.to_owned();
        }
        if opens_plan(&line.text) {
            let lines = plan_lines(line, &mut lines);
            // A title without any block is no plan.
            if lines.iter().any(|line| line.text.ends_with(':')) {
                let dump = Dump {
                    moment: moment.take(),
                    messages: std::mem::take(&mut current.messages),
                    lines,
                };
                if current.ends_before(&dump) {
                    let mut next = LoggedLoop {
                        function: current.function.clone(),
                        span: dump.lines[0].span,
                        ..Default::default()
                    };
                    next.add(dump);
                    loops.push(next);
                } else {
                    current.add(dump);
                }
            }
        } else if is_message(&line.text) && !is_chatter(&line.text) {
            current.messages.push(line);
        }
    }
    loops
}

/// From `first` to the closing brace, or to where the plan breaks off.
fn plan_lines<'a>(
    first: SourceLine<'a>,
    rest: &mut std::iter::Peekable<impl Iterator<Item = SourceLine<'a>>>,
) -> Vec<SourceLine<'a>> {
    let mut open_regions = usize::from(region_opening(&first.text).is_some());
    let mut lines = vec![first];
    let is_outside = |text: &str| {
        text.starts_with("VPlan ") || is_message(text) || text.contains("Checking a loop in ")
    };
    while let Some(line) = rest.next_if(|line| !is_outside(&line.text)) {
        let closes = line.text == "}";
        let opens = region_opening(&line.text).is_some();
        lines.push(line);
        match (open_regions + usize::from(opens)).checked_sub(closes.into()) {
            Some(open) => open_regions = open,
            None => break,
        }
    }
    lines
}

fn source_lines(source: &str) -> impl Iterator<Item = SourceLine<'_>> {
    let lines = source.split_inclusive('\n').scan(0, move |offset, line| {
        let text = trimmed(line);
        let start = *offset + line.find(text).unwrap_or(0);
        *offset += line.len();
        let span = Span {
            start: start as u32,
            end: (start + text.len()) as u32,
        };
        let comment = if text.starts_with(';') { "" } else { text };
        Some(SourceLine {
            text: file_check::pattern(text)
                .map_or(comment.into(), |it| file_check::as_printed(it).into()),
            span,
        })
    });
    lines.dedup_by(|one, other| one.text.is_empty() && other.text.is_empty())
}

fn trimmed(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// A loop region alone, as people quote it, counts as a plan.
fn opens_plan(line: &str) -> bool {
    line.starts_with("VPlan '") || (line.starts_with("<x1> ") && region_opening(line).is_some())
}

fn is_moment(caption: &str) -> bool {
    caption.starts_with("after ") || caption.starts_with("before ")
}

fn is_message(line: &str) -> bool {
    [
        "LV: ",
        "LV(REG): ",
        "LEV: ",
        "LAA: ",
        "Cost of ",
        "Cost for ",
        "Executing best plan",
    ]
    .iter()
    .any(|it| line.starts_with(it))
}

/// What is printed for each instruction or each generated block, and would bury the rest.
fn is_chatter(line: &str) -> bool {
    const STARTS: &[&str] = &[
        "Cost of ",
        "LV(REG)",
        "LV: Found an estimated cost",
        "LV: vectorizing VPBB",
        "LV: filled BB",
        "LV: created ",
        "LV: draw edge",
        "LV: VPBlock in RPO",
    ];
    STARTS.iter().any(|start| line.starts_with(start))
}

/// The name between the quotes with which `text` starts, and what follows it.
fn quoted(text: &str) -> (&str, &str) {
    let text = text.trim_start_matches(['\'', '"']);
    text.split_once(['\'', '"'])
        .map_or((text, ""), |(name, rest)| (name, rest.trim()))
}

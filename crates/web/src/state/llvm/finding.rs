//! What LLVM did with our loop, picked out of its log of the whole module.

use itertools::Itertools;
use vplan_engine::Report;
use vplan_engine::data::LoopEntry;
use vplan_permalink::Source;

use crate::same::Same;
use crate::state::View;
use crate::state::code::Compilation;

const LOOP_START: &str = "LV: Checking a loop in '";

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    compilation: Same<Compilation>,
    function: String,
    /// Our loop, with those in it.
    ours: Marks,
    /// The function's other innermost loops.
    others: Marks,
}

/// What loops can be known by after LLVM's earlier passes.
#[derive(Clone, Debug, PartialEq)]
struct Marks {
    blocks: Vec<String>,
    c_lines: Vec<u32>,
}

/// What the log says about one loop, without [`LOOP_START`].
#[derive(Clone, Copy)]
struct Logged<'a>(&'a str);

impl Finding {
    /// For the loop that the report is about.
    pub fn new(compilation: Same<Compilation>, report: &Report) -> Option<Self> {
        let function = report
            .functions
            .iter()
            .find(|it| Some(&it.name) == report.function.as_ref())?;
        let in_loop = report
            .frame
            .as_ref()?
            .scalar
            .blocks
            .iter()
            .filter(|block| block.in_loop);
        let blocks = in_loop
            .map(|block| block.name.clone())
            .chain(report.header.clone())
            .collect_vec();
        let innermost = function.loops.iter().filter(|it| it.is_innermost);
        let (ours, others): (Vec<_>, Vec<_>) =
            innermost.partition(|it| blocks.contains(&it.header));
        let c_lines = |loops: &[&LoopEntry]| loops.iter().filter_map(|it| it.c_line).collect();
        Some(Self {
            compilation,
            function: function.name.clone(),
            ours: Marks {
                blocks,
                c_lines: c_lines(&ours),
            },
            others: Marks {
                blocks: others.iter().map(|it| it.header.clone()).collect(),
                c_lines: c_lines(&others),
            },
        })
    }

    /// The part of the log that is about our loop, or failing that about the loops that may be ours.
    pub fn log(&self) -> String {
        self.loops()
            .iter()
            .flat_map(|logged| [LOOP_START, logged.0])
            .collect()
    }

    /// Whether the log is of loops that have neither a name nor a line to be known by.
    pub fn is_unsure(&self) -> bool {
        self.loops()
            .iter()
            .any(|&logged| self.is_ours(logged).is_none())
    }

    /// Whether LLVM made plans for the loop, and took none of them.
    pub fn stays_scalar(&self) -> bool {
        let loops = self.loops();
        let is_declined =
            |logged: &Logged| logged.plans().next().is_some() && !logged.is_vectorized();
        !loops.is_empty() && loops.iter().all(is_declined)
    }

    /// The log, at the plan that matters most.
    pub fn view(&self) -> View {
        let shown = self
            .loops()
            .into_iter()
            .find(|logged| logged.plans().next().is_some());
        let step = shown
            .and_then(Logged::telling_plan)
            .map(|position| format!("plan-{}", position + 1));
        View {
            step,
            ..View::new(Source::Llvm(self.log()))
        }
    }

    pub fn remarks(&self) -> Vec<String> {
        let remark = |line: &str| {
            let text = line
                .split_once("remark: ")?
                .1
                .trim_start_matches("<unknown>:0:0: ");
            Some(
                text.rsplit_once(" [-Rpass")
                    .map_or(text, |(text, _)| text)
                    .to_owned(),
            )
        };
        self.log().lines().filter_map(remark).dedup().collect()
    }

    /// The function as LLVM left it. An error is what clang said instead.
    pub fn output(&self) -> Result<String, &str> {
        let Compilation { output, log } = &*self.compilation;
        let complaint = || {
            log.lines()
                .find(|line| line.contains("error: "))
                .unwrap_or("It stopped without a word.")
        };
        let names = [
            format!("@{}(", self.function),
            format!("@\"{}\"(", self.function),
        ];
        let is_start = |line: &str| {
            line.starts_with("define ") && names.iter().any(|name| line.contains(name))
        };
        let lines = output
            .as_ref()
            .ok_or_else(complaint)?
            .lines()
            .skip_while(|line| !is_start(line));
        Ok(lines.take_while_inclusive(|&line| line != "}").join("\n"))
    }

    fn loops(&self) -> Vec<Logged<'_>> {
        let name = format!("{}'", self.function.trim_matches('"'));
        let all = self
            .compilation
            .log
            .split(LOOP_START)
            .skip(1)
            .filter(|text| text.starts_with(&name))
            .map(Logged);
        let with = |verdict| {
            all.clone()
                .filter(|&logged| self.is_ours(logged) == verdict)
                .collect_vec()
        };
        Some(with(Some(true)))
            .filter(|ours| !ours.is_empty())
            .unwrap_or_else(|| with(None))
    }

    /// `None` if nothing tells.
    fn is_ours(&self, logged: Logged) -> Option<bool> {
        let has_name = |marks: &Marks| {
            logged
                .header()
                .is_some_and(|name| marks.blocks.iter().any(|it| it == name))
        };
        let has_line = |marks: &Marks| {
            logged
                .c_line()
                .is_some_and(|line| marks.c_lines.contains(&line))
        };
        let by_name = (has_name(&self.ours), has_name(&self.others));
        let by_line = (has_line(&self.ours), has_line(&self.others));
        let told = [by_name, by_line]
            .into_iter()
            .find(|(is_ours, is_other)| is_ours != is_other);
        match told {
            Some((is_ours, _)) => Some(is_ours),
            None if logged.is_inlined() => Some(false),
            None => self.others.blocks.is_empty().then_some(true),
        }
    }
}

impl<'a> Logged<'a> {
    /// Without the `.us` that unswitching gives a copy.
    fn header(self) -> Option<&'a str> {
        let name = self.after("LV: Found a loop: ")?;
        let is_copy = |(_, suffix): &(&str, &str)| {
            suffix
                .chars()
                .all(|it| it.is_ascii_digit() || ".us".contains(it))
        };
        Some(
            name.split_once(".us")
                .filter(is_copy)
                .map_or(name, |(original, _)| original),
        )
    }

    /// From `f' from loop.c:4:3`. For inlined code, the place of the call follows as `@[ loop.c:9:3 ]`.
    fn c_line(self) -> Option<u32> {
        self.0.lines().next()?.rsplit(':').nth(1)?.parse().ok()
    }

    /// The inliner adds `.i` to a name.
    fn is_inlined(self) -> bool {
        let has_suffix = |name: &str| {
            name.trim_end_matches(|it: char| it.is_ascii_digit())
                .ends_with(".i")
        };
        self.header().is_some_and(has_suffix)
    }

    fn is_vectorized(self) -> bool {
        self.after("LV: Found a vectorizable loop").is_some()
    }

    /// The VFs of each plan, from `VPlan 'Initial VPlan for VF={2,4},UF>=1' {`.
    fn plans(self) -> impl Iterator<Item = Vec<&'a str>> {
        let factors = |title: &'a str| {
            Some(
                title
                    .split_once("VF={")?
                    .1
                    .split_once('}')?
                    .0
                    .split(',')
                    .collect(),
            )
        };
        self.0
            .lines()
            .filter(|line| line.starts_with("VPlan '"))
            .map(move |title| factors(title).unwrap_or_default())
    }

    /// The first plan for the VF that LLVM chose, or else the first for vectors. The scalar loop has one too.
    fn telling_plan(self) -> Option<usize> {
        let chosen = self
            .after("LV: Selecting VF: ")
            .map(|vf| vf.trim_end_matches('.'))
            .filter(|&vf| vf != "1");
        let of_chosen =
            chosen.and_then(|vf| self.plans().position(|factors| factors.contains(&vf)));
        of_chosen.or_else(|| self.plans().position(|factors| factors != ["1"]))
    }

    /// The rest of the first line that starts so.
    fn after(self, start: &str) -> Option<&'a str> {
        self.0.lines().find_map(|line| line.strip_prefix(start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finding(log: &str) -> Finding {
        Finding {
            compilation: Same::new(Compilation {
                output: None,
                log: log.to_owned(),
            }),
            function: "f".to_owned(),
            ours: Marks {
                blocks: vec!["for.body".to_owned()],
                c_lines: vec![2],
            },
            others: Marks {
                blocks: vec!["for.body4".to_owned()],
                c_lines: vec![4],
            },
        }
    }

    fn logged(place: &str, header: &str) -> String {
        format!("{LOOP_START}f' from {place}\nLV: Found a loop: {header}\n")
    }

    #[test]
    fn our_loop_is_known_by_its_name_or_its_line() {
        let other = logged("loop.c:4:3", "for.body4");
        for ours in [
            logged("loop.ll", "for.body.us12"),
            logged("loop.c:2:3", ""),
            logged("a.h:4:1 @[ a.c:2:3 ]", ""),
        ] {
            let finding = finding(&format!("{other}{ours}{other}"));
            assert_eq!((finding.log(), finding.is_unsure()), (ours, false));
        }
    }

    #[test]
    fn another_loop_does_not_stand_in_for_one_that_was_removed() {
        for other in [
            logged("loop.ll", "for.body4"),
            logged("loop.c:4:3", ""),
            logged("loop.ll", "for.body.i"),
        ] {
            assert_eq!(finding(&other).log(), "");
        }
        assert!(finding(&logged("loop.ll", "")).is_unsure());
    }

    #[test]
    fn it_opens_on_the_plan_that_was_chosen_or_else_on_one_for_vectors() {
        let plans = ["1", "2", "4,8"]
            .map(|vfs| format!("VPlan 'Initial VPlan for VF={{{vfs}}},UF>=1' {{\n"))
            .concat();
        for (chosen, step) in [(8, "plan-3"), (2, "plan-2"), (1, "plan-2")] {
            let log = format!(
                "{}{plans}LV: Selecting VF: {chosen}.\n",
                logged("loop.ll", "for.body")
            );
            assert_eq!(finding(&log).view().step.as_deref(), Some(step));
        }
    }
}

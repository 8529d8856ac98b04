//! Plan files: a plan with all that it needs, as text that people edit. See `docs/plan-files.md`.
//!
//! ```text
//! vplan-plan 1
//! function: @f, and the rest of the header
//! VPlan 'Initial VPlan for VF={4},UF={1}' { ... }
//! Masks { ... }
//! Scalar module:
//! define void @f(...) { ... }
//! ```

mod blocks;
mod calls;
mod details;
mod expression;
mod guesses;
mod header;
mod outline;
mod parameters;
mod read;
mod recipes;
mod samples;
mod scalar_names;
mod scanner;
mod statement;
mod write;

use rustc_hash::FxHashMap;

use self::header::{Counting, Fields};
pub use self::header::{Extent, Header};
use self::read::{Places, read_plan};
use self::scalar_names::ScalarNames;
use self::scanner::{Fault, Scanner, Word, lines};
use crate::analysis::{CanonicalLoop, find_loops};
use crate::ir::{Function, Module, Span};
use crate::options::TailStyle;
use crate::parse::{ParseError, check_size, parse_module};
use crate::pipeline::{Breakage, Pick, Resume, shape_loop};
use crate::target::{Target, adopt_layout};
use crate::vplan::{Entity, Milestone, Plan};
use crate::wording::Terms;

const SIGNATURE: &str = "vplan-plan";
const VERSION: u32 = 1;
const MASKS_OPENING: &str = "Masks {";
const MODULE_OPENING: &str = "Scalar module:";

/// A plan file as it was read.
pub struct PlanFile {
    pub header: Header,

    pub pick: Pick,
    /// `None` if the file is from a step before there is a plan.
    pub resume: Option<Resume>,
    pub layout: Layout,
}

/// What is known of a file's text.
#[derive(Default)]
pub struct Layout {
    places: Places,
    comments: Comments,
}

#[derive(Default)]
struct Comments {
    at_top: Vec<String>,
    above: FxHashMap<Entity, Vec<String>>,
    before_module: Vec<String>,
}

/// A plan, and the function and the loop that it refers to.
pub struct Planned<'a> {
    pub plan: &'a Plan,
    pub tail: TailStyle,
    pub function: &'a Function,
    pub shape: &'a CanonicalLoop,
}

pub fn is_plan_file(source: &str) -> bool {
    let mut all = lines(Word {
        text: source,
        start: 0,
    });
    all.find(|(line, _)| !line.is_done())
        .is_some_and(|(mut line, _)| line.eat(SIGNATURE))
}

/// `layout` has the comments to keep.
pub fn write(
    header: &Header,
    module: &Module,
    planned: Option<Planned>,
    layout: &Layout,
) -> String {
    let comments = &layout.comments;
    let mut text: String = comments
        .at_top
        .iter()
        .flat_map(|comment| [comment, "\n"])
        .collect();
    text += &header.to_string();
    if let Some(Planned {
        plan,
        tail,
        function,
        shape,
    }) = planned
    {
        let counting = Counting {
            style: tail,
            tail: plan.tail,
            index_type: plan.index_type.clone(),
        };
        let names = ScalarNames::new(module, function, shape);
        text += &format!(
            "{counting}\n{}",
            write::write_plan(plan, &counting, &names, comments)
        );
    }
    text.extend(
        comments
            .before_module
            .iter()
            .flat_map(|comment| [comment, "\n"]),
    );
    text + &format!("\n{MODULE_OPENING}\n{module}")
}

impl PlanFile {
    /// Gives the scalar module too, whose spans are those in the whole file. The plan is verified when it is
    /// [resumed](Resume), because that needs the facts about its loop.
    pub fn read(source: &str) -> Result<(Module, Self), ParseError> {
        check_size(source.len())?;
        let locate = |fault: Fault| ParseError::new(source, fault.span, fault.message);
        let sections = Sections::new(source).map_err(locate)?;
        let fields = Fields::read(&sections.header).map_err(locate)?;
        let header = fields.header().map_err(locate)?;
        let mut module = parse_module(&blanked_before(source, sections.module_start))?;
        adopt_layout(&mut module, Target::named(header.options.target));
        let pick = find_loop(&module, &header, &fields).map_err(locate)?;
        let mut file = Self {
            header,
            pick,
            resume: None,
            layout: Layout::default(),
        };
        file.read_plan(&module, &sections.plan, &fields)
            .map_err(locate)?;
        file.layout.keep(sections.comments);
        Ok((module, file))
    }

    fn read_plan(
        &mut self,
        module: &Module,
        lines: &[Scanner],
        fields: &Fields,
    ) -> scanner::Result<()> {
        let Header {
            step,
            sub_step,
            options,
            ..
        } = self.header.clone();
        let reached = self.header.reached();
        match (lines.first(), reached >= Milestone::Copied) {
            (None, false) => return Ok(()),
            (None, true) => {
                return fields
                    .place_of("step")
                    .fail("this step leaves a plan, and the file has none");
            }
            (Some(title), false) => {
                return title
                    .rest()
                    .fail(format!("there is no plan yet after the step {}", step.name));
            }
            (Some(_), true) => {}
        }
        let scalar = &module.functions[self.pick.function];
        let (function, shape) = shape_loop(module, self.pick, &options).or_else(|blockers| {
            let message = Terms::of_ir(scalar).blocker(&blockers[0]);
            fields.place_of("loop").fail(message)
        })?;
        let counting = fields.counting()?;
        let names = ScalarNames::new(module, &function, &shape);
        let (plan, places) = read_plan(lines, reached, &counting, &names, None)?;
        if plan.vf.scalable && !options.target.is_scalable() {
            return lines[0].rest().fail(format!(
                "the target {} has no scalable vectors",
                options.target.name()
            ));
        }
        self.resume = Some(Resume {
            plan,
            tail: counting.style,
            step,
            sub_step,
            only: None,
        });
        self.layout.places = places;
        Ok(())
    }
}

impl Layout {
    /// Where each block and recipe is written.
    pub fn places(&self) -> &[(Span, Entity)] {
        &self.places
    }

    /// A comment stays with the block or the recipe that it is beside or above.
    fn keep(&mut self, comments: Vec<(Word, &str)>) {
        for (line, comment) in comments {
            let next = self
                .places
                .partition_point(|(span, _)| (span.end as usize) < line.start);
            let is_first = self
                .places
                .first()
                .is_none_or(|(span, _)| (line.start + line.text.len()) < span.start as usize);
            let kept = match self.places.get(next) {
                _ if is_first => &mut self.comments.at_top,
                Some(&(_, entity)) => self.comments.above.entry(entity).or_default(),
                None => &mut self.comments.before_module,
            };
            kept.push(comment.to_owned());
        }
    }

    /// Puts a broken rule at the line that it is about, or at the plan's first, if a later step made the culprit.
    pub fn explain(&self, source: &str, breakage: &Breakage) -> ParseError {
        let violation = &breakage.violation;
        let own = self
            .places
            .iter()
            .find(|&&(_, entity)| entity == violation.entity);
        let subject = match (own, violation.entity) {
            (Some(_), Entity::Block(_)) => "this block",
            (Some(_), _) => "this recipe",
            (None, Entity::Block(_)) => "a new block",
            (None, _) => "a new recipe",
        };
        let when = breakage
            .step
            .map(|step| format!("after the step {}, ", step.name))
            .unwrap_or_default();
        let span = own
            .or(self.places.first())
            .map_or(Span::default(), |&(span, _)| span);
        ParseError::new(
            source,
            span,
            format!(
                "{when}{subject} {} (rule: {})",
                violation.fault, violation.rule
            ),
        )
    }
}

/// The lines before the scalar module that are not empty.
struct Sections<'a> {
    header: Vec<Scanner<'a>>,
    plan: Vec<Scanner<'a>>,
    /// Each after the rest of its line.
    comments: Vec<(Word<'a>, &'a str)>,
    module_start: usize,
}

impl<'a> Sections<'a> {
    fn new(source: &'a str) -> scanner::Result<Self> {
        let mut sections = Self {
            header: Vec::new(),
            plan: Vec::new(),
            comments: Vec::new(),
            module_start: 0,
        };
        for (line, comment) in lines(Word {
            text: source,
            start: 0,
        }) {
            let mut after = line;
            if after.eat(MODULE_OPENING) {
                return Ok(Self {
                    module_start: after.position(),
                    ..sections
                });
            }
            sections
                .comments
                .extend(comment.map(|comment| (line.rest(), comment)));
            let is_in_plan = !sections.plan.is_empty() || line.is_at("VPlan");
            let section = if is_in_plan {
                &mut sections.plan
            } else {
                &mut sections.header
            };
            section.extend((!line.is_done()).then_some(line));
        }
        // A later format may end in another way, and its version says more than that.
        Fields::read(&sections.header[..1])?;
        sections.header[0].rest().fail(format!(
            "this plan file lacks the line `{MODULE_OPENING}`, and the IR after it"
        ))
    }
}

/// With spaces in the place of all before `start`, so that the rest keeps its lines and its offsets.
fn blanked_before(source: &str, start: usize) -> String {
    let blanks = source[..start]
        .bytes()
        .map(|byte| if byte == b'\n' { '\n' } else { ' ' });
    blanks.chain(source[start..].chars()).collect()
}

fn find_loop(module: &Module, header: &Header, fields: &Fields) -> scanner::Result<Pick> {
    let Some(index) = module
        .functions
        .iter()
        .position(|function| function.name == header.function)
    else {
        return fields
            .place_of("function")
            .fail("the scalar module defines no such function");
    };
    let function = &module.functions[index];
    match find_loops(function)
        .into_iter()
        .find(|natural| function[natural.header].name == header.block)
    {
        Some(natural) => Ok(Pick {
            function: index,
            header: natural.header,
            is_named: header.extent == Extent::Loop,
        }),
        None => fields
            .place_of("loop")
            .fail(format!("no loop of @{} has this header", function.name)),
    }
}

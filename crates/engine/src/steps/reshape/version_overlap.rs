//! Tests before the loop that its arrays do not overlap, so that the steps after it may move statements past each
//! other. If they do overlap, a copy of the loop runs as it was written.

use crate::analysis::survey;
use crate::steps::stage::Nest;
use crate::vplan::Log;

pub fn version_on_overlap<'a>(nest: &Nest<'a>, log: &mut Log) -> Option<Nest<'a>> {
    let shape = nest.shape();
    let separation = survey(&nest.scalar(), &[])?.separation?;
    let tests = Some(separation.fails_if.len()).filter(|&count| count > 0)?;
    let mut surgeon = nest.operate()?;
    surgeon.add_version(shape);
    surgeon.separate(shape.preheader, &separation);
    let plural = if tests == 1 { "" } else { "s" };
    log.note(
        &[shape.preheader.into()],
        format_args!(
            "{{0}} tests {tests} pair{plural} of ranges. If any overlap, the loop runs as it was written."
        ),
    );
    nest.after(surgeon, nest.header)
}

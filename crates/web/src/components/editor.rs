use std::rc::Rc;

use serde::Serialize;
use vplan_engine::Severity;
use vplan_engine::data::Range;
use wasm_bindgen::closure::Closure;
use yew::prelude::*;

use super::code::Beside;
use crate::browser::glue;

/// Something to underline. Lines and columns count from 1.
#[derive(Clone, PartialEq, Serialize)]
pub struct Problem {
    line: u32,
    column: u32,
    length: u32,
    severity: &'static str,
    message: String,
}

#[derive(Clone, PartialEq, Serialize)]
pub struct LineMark {
    pub line: u32,
    pub class: &'static str,
}

pub struct Edit {
    pub text: String,
    /// It has taken the place of most of the earlier text at one stroke.
    pub replaces: bool,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: Rc<str>,
    /// Changes when a source is opened, whose text may be the very one that was rendered before the latest edits.
    pub visit: u32,
    pub language: &'static str,
    pub problems: Vec<Problem>,
    /// The editor scrolls to the first.
    pub marks: Vec<LineMark>,
    /// `None` hides those that are there, and keeps their room, so that typing does not move the text.
    pub lanes: Option<Vec<Beside>>,
    /// The editor keeps the two listeners of its first render.
    pub onedit: Callback<Edit>,
    /// The user has put the cursor on this line.
    pub onpick: Callback<u32>,
}

impl Problem {
    pub fn new(Range { start, end, .. }: Range, severity: Severity, message: &str) -> Self {
        let length = if end.line == start.line {
            end.column.saturating_sub(start.column)
        } else {
            u32::MAX
        };
        Self::at(start.line, start.column, length, severity, message)
    }

    pub fn at(line: u32, column: u32, length: u32, severity: Severity, message: &str) -> Self {
        let severity = match severity {
            Severity::Error => "error",
            Severity::Blocker => "warning",
            _ => "info",
        };
        Self {
            line,
            column,
            length,
            severity,
            message: message.to_owned(),
        }
    }
}

/// CodeMirror: see glue/editor/.
#[component]
pub fn Editor(props: &Props) -> Html {
    let node = use_node_ref();
    let editor = use_mut_ref(|| None::<glue::Editor>);
    {
        let node = node.clone();
        let editor = editor.clone();
        let onedit = props.onedit.clone();
        let onpick = props.onpick.clone();
        use_effect_with((), move |()| {
            // CodeMirror cannot be updated from within its listeners. Yew renders only after they have returned.
            let onedit = Closure::<dyn Fn(String, bool)>::new(move |text, replaces| {
                onedit.emit(Edit { text, replaces })
            });
            let onpick = Closure::<dyn Fn(u32)>::new(move |line| onpick.emit(line));
            editor.replace(
                node.cast()
                    .map(|parent| glue::Editor::new(&parent, onedit.as_ref(), onpick.as_ref())),
            );
            move || {
                editor.take().inspect(glue::Editor::destroy);
                drop((onedit, onpick));
            }
        });
    }
    let update = |apply: fn(&glue::Editor, &str)| {
        let editor = editor.clone();
        move |value: &str| {
            editor
                .borrow()
                .iter()
                .for_each(|editor| apply(editor, value))
        }
    };
    let set_text = update(glue::Editor::set_text);
    let set_language = update(glue::Editor::set_language);
    let set_problems = update(glue::Editor::set_problems);
    let mark_lines = update(glue::Editor::mark_lines);
    let show_lanes = update(glue::Editor::show_lanes);
    use_effect_with(props.visit, move |_| {
        editor.borrow().iter().for_each(glue::Editor::forget_edits)
    });
    use_effect_with((props.text.clone(), props.visit), move |(text, _)| {
        set_text(text)
    });
    use_effect_with(props.language, move |language| set_language(language));
    use_effect_with(props.problems.clone(), move |problems| {
        set_problems(&to_json(problems))
    });
    use_effect_with(
        (props.marks.clone(), props.text.clone()),
        move |(marks, _)| mark_lines(&to_json(marks)),
    );
    use_effect_with(
        (props.lanes.clone(), props.text.clone()),
        move |(lanes, _)| show_lanes(&to_json(lanes)),
    );
    html! { <div ref={node} class="editor" data-testid="source" /> }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("it is lists of numbers and strings")
}

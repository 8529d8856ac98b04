use vplan_lesson::Error;
use yew::prelude::*;

use crate::components::lanes::counted;
use crate::components::tokens::prose;

/// What the engine has found wrong with a lesson from a file.
pub fn mistakes(mistakes: &[Error]) -> Option<Html> {
    let item = |Error { line, message }: &Error| html! { <li>{format!("Line {line}: ")}{prose(message)}{"."}</li> };
    (!mistakes.is_empty()).then(|| {
        html! {
            <details class="mistakes" open=true data-testid="mistakes">
                <summary>{format!("This lesson's file has {}", counted(mistakes.len(), "mistake"))}</summary>
                <div role="alert"><ul>{for mistakes.iter().map(item)}</ul></div>
            </details>
        }
    })
}

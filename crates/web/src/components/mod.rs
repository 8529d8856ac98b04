//! The page, a component a file. Each has its styles in the file of static/styles/ that bears its name or its folder's.

mod app;
pub mod code;
mod diagnostics;
mod dialog;
pub mod divergence;
pub mod editor;
mod graph;
mod handout;
mod help;
pub mod icon;
mod inspector;
mod lab;
pub mod lanes;
pub mod lessons;
mod listing;
mod llvm;
mod loop_picker;
pub mod menu;
mod notices;
mod panes;
mod proof;
mod remedies;
mod select;
mod source_pane;
mod splitter;
mod step_card;
mod timeline;
pub mod tokens;
mod toolbar;
pub mod tooltip;

pub use app::App;

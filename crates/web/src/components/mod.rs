//! The page, a component a file. Each has its styles in the file of static/styles/ that bears its name or its folder's.

mod app;
mod code;
mod diagnostics;
mod dialog;
mod divergence;
mod editor;
mod graph;
mod handout;
mod help;
mod icon;
mod inspector;
mod lab;
mod lanes;
mod lessons;
mod listing;
mod llvm;
mod loop_picker;
mod menu;
mod notices;
mod panes;
mod remedies;
mod select;
mod source_pane;
mod splitter;
mod step_card;
mod timeline;
mod tokens;
mod toolbar;
mod tooltip;

pub use app::App;

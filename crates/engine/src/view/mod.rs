//! Turns what the engine does into plain data.
//!
//! [`exploration`] runs the pipeline once to list its steps, and again for each step that is looked at, keeping only a
//! [`snapshot`] of that step and of the one before it. [`frame`] makes the rest from those two.

mod changes;
pub mod check;
mod command;
pub mod data;
mod decision;
mod diagnostics;
mod dot;
mod entities;
mod events;
pub mod exploration;
mod frame;
pub mod glossary;
mod graph;
mod history;
mod ids;
mod ir_graph;
mod ir_lines;
mod keys;
pub mod lab;
pub mod lanes;
mod lineage;
mod llvm_log;
mod loops;
mod masks;
pub mod module;
pub mod opt;
mod output;
mod places;
pub mod plan_files;
mod plan_graph;
mod snapshot;
mod timeline;
mod uniformity;

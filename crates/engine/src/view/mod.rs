//! Turns the state after a step into plain data.
//!
//! A [`subject`] runs the pipeline once to list its steps, and again for each step that is looked at, keeping only a
//! [`snapshot`] of that step and of the one before it. [`frame`] makes the rest from those two.

pub mod changes;
pub mod decision;
mod dot;
mod entities;
mod events;
pub mod frame;
pub mod glossary;
pub mod graph;
pub mod history;
mod ids;
mod ir_graph;
pub mod ir_lines;
mod keys;
pub mod lab;
pub mod lanes;
mod lineage;
pub mod masked_c;
mod masks;
mod notation;
mod output;
pub mod plan_export;
mod plan_graph;
mod scalar_graph;
mod snapshot;
pub mod subject;
pub mod timeline;
mod uniformity;

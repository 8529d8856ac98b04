//! The page that plays courses and homework: course.html. It has a binary of its own, and shares the explorer's
//! editor, its pictures and its workers.

mod app;
mod bench;
mod exercise;
mod figure;
mod goals;
mod guidance;
mod manual;
mod opening;
mod question;
mod state;
mod summary;
mod task;
mod watch;

pub use app::App;

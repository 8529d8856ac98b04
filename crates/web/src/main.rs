//! The explorer's binary. The linker leaves out what only the other pages use.

mod allocator;

fn main() {
    vplan_web::start_explorer();
}

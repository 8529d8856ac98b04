//! The binary of course.html. It is fetched only by that page.

mod allocator;

fn main() {
    vplan_web::start_course();
}

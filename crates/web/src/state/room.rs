/// What the window's size changes, beyond what styles can. The widths are those of static/styles/app.css.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Room {
    /// A phone, where the page is one column that scrolls.
    pub is_narrow: bool,
    /// There is height for a graph or for the lanes' data, but not for both.
    pub is_short: bool,
}

impl Room {
    pub fn of(width: f64, height: f64) -> Self {
        let is_narrow = width <= 760.0;
        Self {
            is_narrow,
            is_short: !is_narrow && height < 790.0,
        }
    }
}

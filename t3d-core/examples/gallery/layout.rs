//! Sizes that the pages and their art share.

pub(crate) const SCREEN: (i32, i32) = (480, 300);
/// The size of a panel one column wide, on a page of two rows.
pub(crate) const PANEL: (i32, i32) = (150, 112);

//! The choice of how a screen fills its window.

/// How the screen is enlarged in a window. Either way it keeps its shape, between black bars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits. Every color is exact, but the bars may be wide.
    #[default]
    Integer,
    /// Until it touches two sides of the window. Its pixels stay sharp and equally wide, because
    /// a window pixel on the seam between two of them takes a share of each color.
    Fit,
}

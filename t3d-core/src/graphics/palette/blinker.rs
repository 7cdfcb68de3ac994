use super::Palette;
use crate::value::color::Rgb;

/// A blinking light: one palette entry that alternates between two colors. It starts off.
///
/// ```
/// use t3d_core::{Blinker, Palette, Rgb};
///
/// let (mut palette, red) = (Palette::default(), Rgb::new(255, 0, 0));
/// let mut beacon = Blinker::new(250, red, Rgb::BLACK, 10, 1);
/// beacon.step(&mut palette); // once a tick, in `update`
/// assert_eq!(palette[250], red);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Blink_Colors")]
pub struct Blinker {
    /// The palette entry that it paints.
    pub index: u8,
    /// The color while lit.
    pub on_color: Rgb,
    /// The color while dark.
    pub off_color: Rgb,
    /// The steps it stays lit; 0 acts as 1.
    pub on_ticks: u32,
    /// The steps it stays dark; 0 acts as 1.
    pub off_ticks: u32,
    lit: bool,
    count: u32,
}

impl Blinker {
    /// A light at the start of its dark phase. Changing a field later keeps the phase and its count.
    pub fn new(
        index: u8,
        on_color: impl Into<Rgb>,
        off_color: impl Into<Rgb>,
        on_ticks: u32,
        off_ticks: u32,
    ) -> Self {
        let (on_color, off_color) = (on_color.into(), off_color.into());
        Self { index, on_color, off_color, on_ticks, off_ticks, lit: false, count: 0 }
    }

    /// Whether it is in its lit phase.
    pub fn is_lit(&self) -> bool {
        self.lit
    }

    /// Counts one tick, and paints the entry.
    pub fn step(&mut self, palette: &mut Palette) {
        self.count += 1;
        let phase_ticks = if self.lit { self.on_ticks } else { self.off_ticks };
        if self.count >= phase_ticks {
            self.count = 0;
            self.lit = !self.lit;
        }
        self.paint(palette);
    }

    /// Paints the entry with the present color, without counting a tick.
    pub fn paint(&self, palette: &mut Palette) {
        palette[self.index] = if self.lit { self.on_color } else { self.off_color };
    }
}

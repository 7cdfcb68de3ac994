//! The trait that a game implements.

use super::context::Context;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::checksum::Checksum;

/// A game's state, rules and drawing. [`App`](crate::App) runs it.
///
/// A 16-bit game implements `Game<Rgb565>`. A game that takes its input and random numbers from
/// the [`Context`] alone, and never reads a clock, can be recorded and replayed as it is.
///
/// ```
/// use t3d_core::prelude::*;
///
/// struct Dot(Vec2);
///
/// impl Game for Dot {
///     fn update(&mut self, cx: &mut Context) {
///         self.0 += cx.direction();
///     }
///
///     fn draw(&self, screen: &mut Surface) {
///         screen.set_pixel(self.0, 15);
///     }
///
///     fn checksum(&self, sum: &mut Checksum) {
///         sum.write_vec2(self.0);
///     }
/// }
/// ```
pub trait Game<P: Pixel = u8>: 'static {
    /// Advances the game by one tick. It is called at a fixed rate, 60 times a second unless set.
    #[doc(alias = "Game_Main")]
    fn update(&mut self, cx: &mut Context);

    /// Draws the whole picture on a screen that is cleared to 0, with its clip and camera reset.
    ///
    /// It may be called any number of times between two ticks, or before the first. To find a
    /// color by its look, use [`Surface::palette`].
    #[doc(alias("DDraw_Flip", "DDraw_Lock_Back_Surface", "DDraw_Lock_Primary_Surface"))]
    fn draw(&self, screen: &mut Surface<P>);

    /// Adds the state that the rules depend on to `sum`, so that a replay notices when it drifts.
    ///
    /// The default adds nothing, which leaves only the random generator to be checked.
    fn checksum(&self, sum: &mut Checksum) {
        let _ = sum;
    }
}

//! Tests of two BOBs.

use super::boxes::shrunken_half_side;
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Bob;

impl<P: Pixel> Bob<P> {
    /// [`collision_test`](crate::collision_test) on two BOBs, whether or not they are visible.
    #[doc(alias = "Collision_BOBS")]
    pub fn collides(&self, other: &Self) -> bool {
        let near = |a_pos: f32, a_size: i32, b_pos: f32, b_size: i32| {
            let (a, b) = (shrunken_half_side(a_size), shrunken_half_side(b_size));
            ((a_pos + a as f32).trunc() - (b_pos + b as f32).trunc()).abs() < (a + b) as f32
        };
        let (a, b) = (self.size(), other.size());
        let (a_pos, b_pos) = (self.top_left(), other.top_left());
        near(a_pos.x, a.0, b_pos.x, b.0) && near(a_pos.y, a.1, b_pos.y, b.1)
    }

    /// Whether the two would draw on the same pixel, flips included, whether or not they are visible.
    ///
    /// A frame's [`Mask`](crate::Mask) is made the first time that its bounds overlap another's.
    pub fn overlaps_pixels(&self, other: &Self) -> bool {
        self.bounds().overlaps(other.bounds()) && {
            let [a, b] = [self, other].map(|bob| bob.sprite().flipped_mask(bob.flip_x, bob.flip_y));
            a.overlaps(self.bounds().top_left(), b, other.bounds().top_left())
        }
    }
}

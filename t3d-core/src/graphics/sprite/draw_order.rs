//! Drawing BOBs back to front.

use super::Bob;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;

/// The most BOBs that are sorted on the stack.
const ON_STACK: usize = 2048;

impl<P: Pixel> Bob<P> {
    /// Draws `bobs` from the lowest [`priority`](Self::priority) to the highest, and equal ones in
    /// the order given. It allocates only for more than 2,048 visible BOBs.
    pub fn draw_all<'a>(bobs: impl IntoIterator<Item = &'a Self>, screen: &mut Surface<P>) {
        let visible = bobs.into_iter().filter(|bob| bob.visible);
        let mut entries =
            visible.zip(0u32..).map(|(bob, place)| ((bob.priority, place), Some(bob)));
        let mut stack = [((0, 0), None); ON_STACK];
        let count = stack.iter_mut().zip(&mut entries).map(|(slot, entry)| *slot = entry).count();
        let mut heap: Vec<_> = entries.collect();
        let order = if heap.is_empty() {
            &mut stack[..count]
        } else {
            heap.extend_from_slice(&stack);
            &mut heap[..]
        };
        order.sort_unstable_by_key(|&(rank, _)| rank);
        order.iter().filter_map(|&(_, bob)| bob).for_each(|bob| bob.draw(screen));
    }
}

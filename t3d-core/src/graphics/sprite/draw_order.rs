//! Drawing BOBs back to front.

use super::bob::Bob;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;

/// A BOB, after its priority and its place in the list as one number to sort by.
type Entry<'a, P> = (u64, Option<&'a Bob<P>>);

impl<P: Pixel> Bob<P> {
    /// Draws `bobs` from the lowest [`priority`](Self::priority) to the highest, and equal ones in
    /// the order given. It allocates only for more than 2,048 visible BOBs.
    pub fn draw_all<'a>(bobs: impl IntoIterator<Item = &'a Self>, screen: &mut Surface<P>) {
        P::draw_bobs(screen, &mut bobs.into_iter());
    }
}

/// The list is sorted on the stack. Clearing an array takes time, so small ones are tried first.
pub(crate) fn draw_bobs<P: Pixel>(
    screen: &mut Surface<P>,
    bobs: &mut dyn Iterator<Item = &Bob<P>>,
) {
    let rank = |bob: &Bob<P>| u64::from(bob.priority.abs_diff(i32::MIN)) << 32;
    let visible = bobs.filter(|bob| bob.visible);
    let mut entries =
        visible.zip(0..).map(|(bob, place)| (rank(bob) + place, Some(bob))).peekable();
    let (mut small, mut medium, mut large, mut heap);
    small = [(0, None); 16];
    let mut list = extend(&mut small, &[], &mut entries);
    if entries.peek().is_some() {
        medium = [(0, None); 192];
        list = extend(&mut medium, list, &mut entries);
    }
    if entries.peek().is_some() {
        large = [(0, None); 2048];
        list = extend(&mut large, list, &mut entries);
    }
    if entries.peek().is_some() {
        heap = list.to_vec();
        heap.extend(entries);
        list = &mut heap;
    }
    list.sort_unstable_by_key(|&(rank, _)| rank);
    for bob in list.iter().filter_map(|&(_, bob)| bob) {
        bob.draw(screen);
    }
}

/// Fills `room` with `first` and then from `rest`, and gives the part that was filled.
fn extend<'room, 'a, P>(
    room: &'room mut [Entry<'a, P>],
    first: &[Entry<'a, P>],
    rest: &mut impl Iterator<Item = Entry<'a, P>>,
) -> &'room mut [Entry<'a, P>] {
    let mut count = first.len();
    room[..count].copy_from_slice(first);
    for (slot, entry) in room[count..].iter_mut().zip(rest) {
        *slot = entry;
        count += 1;
    }
    &mut room[..count]
}

//! Fullscreen, which a page may enter only just after the player has done something.

use super::dom;

/// Not on an iPhone, nor in a frame that its page has not allowed to.
pub(super) fn is_possible() -> bool {
    dom::get(&dom::document(), "fullscreenEnabled").is_truthy()
}

pub(super) fn is_on() -> bool {
    dom::document().fullscreen_element().is_some()
}

pub(super) fn toggle() {
    set(!is_on());
}

pub(super) fn set(on: bool) {
    match (is_on(), on) {
        (false, true) if is_possible() => dom::request(&dom::root(), "requestFullscreen"),
        (true, false) => dom::request(&dom::document(), "exitFullscreen"),
        _ => {}
    }
}

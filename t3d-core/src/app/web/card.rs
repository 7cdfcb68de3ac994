//! The card that covers the page when a run is over.

use web_sys::Event;

use super::{dom, toolbar};

/// `t3d-sound` falls silent when this is sent to the window.
const STOP: &str = "t3d-stop";

pub(super) fn is_shown() -> bool {
    dom::document().get_element_by_id("t3d-card").is_some()
}

pub(super) fn show_end(title: &str, details: &str) {
    show("status", title, details, "Play again");
}

pub(super) fn show_error(title: &str, details: &str) {
    web_sys::console::error_1(&details.into());
    show("alert", title, details, "Restart");
}

fn show(role: &str, title: &str, details: &str, restart: &str) {
    if let Ok(stop) = Event::new(STOP) {
        _ = dom::window().dispatch_event(&stop);
    }
    let document = dom::document();
    dom::request(&document, "exitPointerLock");
    for id in ["t3d-card", "t3d-hint", "t3d-pad", "t3d-tools"] {
        if let Some(old) = document.get_element_by_id(id) {
            old.remove();
        }
    }
    let backdrop = dom::add(&dom::root(), "div", &[("id", "t3d-card"), ("role", role)]);
    let card = dom::add(&backdrop, "div", &[]);
    dom::add(&card, "h1", &[]).set_text_content(Some(title));
    dom::add(&card, "pre", &[]).set_text_content(Some(details));
    let row = dom::add(&card, "p", &[]);
    let button = dom::add(&row, "button", &[]);
    button.set_text_content(Some(restart));
    // Written in JavaScript, since a crash may have left the module unable to run.
    dom::set(&button, "onclick", "location.reload()");
    toolbar::add_download_buttons(&row);
}

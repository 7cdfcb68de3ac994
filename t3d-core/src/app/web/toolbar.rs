//! The buttons in the page's corner: fullscreen, and the recording or GIF so far.

use web_sys::{Element, HtmlElement};

use super::{dom, fullscreen};
use crate::formats::download;

const FULLSCREEN_ICON: &str =
    r#"<svg viewBox="0 0 20 20"><path d="M2 7V2h5m6 0h5v5m0 6v5h-5m-6 0H2v-5"/></svg>"#;
const DOWNLOAD_ICON: &str =
    r#"<svg viewBox="0 0 20 20"><path d="M10 2v11M5 8l5 5 5-5M3 18h14"/></svg>"#;
/// The CSS pixels that the fullscreen button needs, with its margins.
const CORNER: f64 = 52.0;
const AWAKE_MILLISECONDS: f64 = 2500.0;

pub(super) struct Toolbar {
    element: HtmlElement,
    downloads: HtmlElement,
    download_count: usize,
    fullscreen: HtmlElement,
    is_awake: bool,
    last_mouse_move: f64,
}

impl Toolbar {
    pub(super) fn new(root: &Element) -> Self {
        let element = dom::add(root, "div", &[("id", "t3d-tools")]);
        let downloads = dom::add(&element, "span", &[]);
        let fullscreen = dom::add(&element, "button", &[("title", "Fullscreen (Alt+Enter)")]);
        fullscreen.set_inner_html(FULLSCREEN_ICON);
        dom::listen(&fullscreen, &["click"], |_| fullscreen::toggle());
        // A button that took the focus would take the game's keys too.
        dom::listen(&element, &["mousedown"], |event| event.prevent_default());
        Self {
            element,
            downloads,
            download_count: 0,
            fullscreen,
            is_awake: false,
            last_mouse_move: f64::MIN,
        }
    }

    /// `bar` is the wider of the bars beside and above the picture. With a mouse, the button would
    /// be in the way on the picture, and there is Alt+Enter. If the corner is on the picture and
    /// the pad is below, from `pad_top`, the buttons go between the thumbs.
    pub(super) fn lay_out(&self, bar: f64, is_touch: bool, pad_top: Option<f64>) {
        self.fullscreen.set_hidden(!fullscreen::is_possible() || (bar < CORNER && !is_touch));
        let top = pad_top.filter(|_| bar < CORNER);
        let style = top.map(|top| format!("top:{top}px;right:50%;transform:translate(50%,6px)"));
        dom::set(&self.element, "style", &style.unwrap_or_default());
    }

    pub(super) fn mouse_moved(&mut self, now: f64) {
        self.last_mouse_move = now;
    }

    pub(super) fn update(&mut self, now: f64, is_touch: bool) {
        let count = download::output_count();
        if std::mem::replace(&mut self.download_count, count) != count {
            self.downloads.set_text_content(None);
            add_download_buttons(&self.downloads);
        }
        let is_awake = is_touch || count > 0 || now < self.last_mouse_move + AWAKE_MILLISECONDS;
        if std::mem::replace(&mut self.is_awake, is_awake) != is_awake {
            self.element.set_class_name(if is_awake { "awake" } else { "" });
        }
    }
}

pub(super) fn add_download_buttons(parent: &Element) {
    for output in download::outputs() {
        let button = dom::add(parent, "button", &[("title", "Download")]);
        button.set_inner_html(DOWNLOAD_ICON);
        _ = button.append_with_str_1(&output.name);
        dom::listen(&button, &["click"], move |_| output.offer());
    }
}

//! Draws the on-screen pad, as elements of the page.

use web_sys::{Element, HtmlElement};

use super::dom;
use crate::app::touch::layout::{Layout, Part, Shape};
use crate::app::touch::pad::TouchPad;
use crate::app::touch::thumbs::Thumbs;

const TINTS: [&str; 6] = ["#7ddc8a", "#ff8a80", "#7fb5ff", "#ffd866", "#d3a2ff", "#6fe0dc"];
const CROSS: &str = "M-14-36q0-6 6-6H8q6 0 6 6v22h22q6 0 6 6V8q0 6-6 6H14v22q0 6-6 6H-8q-6 0-6-6V14\
    h-22q-6 0-6-6V-8q0-6 6-6h22z";
const ARM: &str = r#"<path class="arm" d="M-14-36q0-6 6-6H8q6 0 6 6v22L0-3l-14-11z"/><path class="arrow" d="M0-35l7 10H-7z"/>"#;

pub(super) struct PadView {
    element: HtmlElement,
    /// Each with its classes when it is not held.
    parts: Vec<(Part, HtmlElement, &'static str)>,
}

impl PadView {
    pub(super) fn new(root: &Element) -> Self {
        let element = dom::add(root, "div", &[("id", "t3d-pad"), ("aria-hidden", "true")]);
        Self { element, parts: Vec::new() }
    }

    /// A part for which `covers_picture` is true is drawn faint.
    pub(super) fn lay_out(
        &mut self,
        pad: &TouchPad,
        layout: &Layout,
        covers_picture: impl Fn(Shape) -> bool,
    ) {
        self.element.set_text_content(None);
        self.parts.clear();
        for &(part, shape) in &layout.parts {
            let Shape { center: [x, y], half_size: [across, down] } = shape;
            let (left, top, width, height) = (x - across, y - down, 2.0 * across, 2.0 * down);
            let mut style = format!("left:{left}px;top:{top}px;width:{width}px;height:{height}px");
            let element = dom::add(&self.element, "div", &[]);
            let label = match part {
                Part::DPad => {
                    element.set_inner_html(&dpad_picture());
                    None
                }
                Part::Button(index) => {
                    style += &format!(";--tint:{}", TINTS[index]);
                    Some(&pad.buttons[index].label)
                }
                Part::MenuButton(index) => Some(&pad.menu_buttons[index].label),
            };
            if let Some(label) = label {
                let size = (0.4 * height).min(1.15 * width / label.chars().count() as f64);
                style += &format!(";font-size:{size}px");
                element.set_text_content(Some(label));
            }
            dom::set(&element, "style", &style);
            let classes = match (part, covers_picture(shape)) {
                (Part::DPad, true) => "dpad over",
                (Part::DPad, false) => "dpad",
                (_, true) => "over",
                (_, false) => "",
            };
            element.set_class_name(classes);
            self.parts.push((part, element, classes));
        }
    }

    pub(super) fn show_held(&self, thumbs: &Thumbs) {
        for (part, element, classes) in &self.parts {
            if *part != Part::DPad {
                let held = if thumbs.is_on(*part) { " held" } else { "" };
                element.set_class_name(&[classes, held].concat());
                continue;
            }
            let mut arm = element.query_selector("g").ok().flatten();
            for is_held in thumbs.directions() {
                let Some(element) = arm else { break };
                dom::set(&element, "class", if is_held { "held" } else { "" });
                arm = element.next_element_sibling();
            }
        }
    }
}

/// A cross, with a group for each of left, right, up and down.
fn dpad_picture() -> String {
    let arms = [-90, 90, 0, 180].map(|turn| format!(r#"<g transform="rotate({turn})">{ARM}</g>"#));
    let arms = arms.concat();
    format!(r#"<svg viewBox="-50 -50 100 100"><path class="cross" d="{CROSS}"/>{arms}</svg>"#)
}

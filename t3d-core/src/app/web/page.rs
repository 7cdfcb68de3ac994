//! All that the page shows while a game runs, and where.

use web_sys::{Event, HtmlElement};

use super::canvas::{Canvas, set_icon};
use super::dom;
use super::pad_view::PadView;
use super::toolbar::Toolbar;
use crate::app::icon::Icon;
use crate::app::options::Options;
use crate::app::touch::layout::{Layout, Part, Shape};
use crate::app::touch::pad::TouchPad;
use crate::app::viewport::Viewport;
use crate::value::error::Error;

/// What the layout depends on. Lengths are CSS pixels.
#[derive(Clone, Copy, Default, PartialEq)]
struct Conditions {
    origin: [f64; 2],
    size: [f64; 2],
    pixel_ratio: f64,
    is_touch: bool,
}

pub(super) struct Page {
    root: HtmlElement,
    pub(super) canvas: Canvas,
    pub(super) pad_view: PadView,
    pub(super) toolbar: Toolbar,
    /// Tells the player of a framed game that keys are not reaching it.
    hint: HtmlElement,
    /// Whether the player is using a touch screen, and so has the pad.
    pub(super) is_touch: bool,
    conditions: Conditions,
    pub(super) layout: Layout,
    /// In device pixels.
    pub(super) viewport: Viewport,
}

impl Page {
    pub(super) fn open(options: &Options) -> Result<Self, Error> {
        dom::document().set_title(&options.name);
        if let Some(icon) = options.icon.as_ref().and_then(Icon::new) {
            set_icon(icon);
        }
        let (window, root) = (dom::window(), dom::root());
        let canvas = Canvas::new(&root, options.size)?;
        let hint = dom::add(&root, "div", &[("id", "t3d-hint")]);
        hint.set_text_content(Some("Click to play"));
        let coarse = window.match_media("(pointer: coarse)").ok().flatten();
        let page = Self {
            canvas,
            pad_view: PadView::new(&root),
            toolbar: Toolbar::new(&root),
            hint,
            root,
            is_touch: coarse.is_some_and(|coarse| coarse.matches()),
            conditions: Conditions::default(),
            layout: Layout::default(),
            viewport: Viewport::new(options.size, (0, 0), options.scaling),
        };
        page.show_focus(dom::document().has_focus().unwrap_or(true));
        Ok(page)
    }

    pub(super) fn show_focus(&self, has_focus: bool) {
        let window = dom::window();
        let is_framed = dom::get(&window, "parent") != ***window;
        self.hint.set_hidden(has_focus || self.is_touch || !is_framed);
    }

    /// Lays the page out again if it has changed, and returns whether it had. Asking in each frame
    /// also notices a move to a monitor with another pixel ratio, for which there is no event.
    pub(super) fn fit(&mut self, screen: (i32, i32), pad: &TouchPad) -> bool {
        let bounds = self.root.get_bounding_client_rect();
        let conditions = Conditions {
            origin: [bounds.x(), bounds.y()],
            size: [bounds.width(), bounds.height()],
            pixel_ratio: dom::window().device_pixel_ratio(),
            is_touch: self.is_touch,
        };
        if std::mem::replace(&mut self.conditions, conditions) == conditions {
            return false;
        }
        let Conditions { size, pixel_ratio, is_touch, .. } = conditions;
        let no_pad = TouchPad::none();
        let pad = if is_touch { pad } else { &no_pad };
        self.layout = Layout::new(pad, screen, size);
        let room = [size[0], self.layout.picture_room].map(|side| (side * pixel_ratio).round());
        self.viewport = self.viewport.resized((room[0] as i32, room[1] as i32));

        let area = self.viewport.area();
        self.canvas.place(area, pixel_ratio);
        let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(|n| f64::from(n) / pixel_ratio);
        self.pad_view.lay_out(pad, &self.layout, |Shape { center, half_size }| {
            (center[0] - x - w / 2.0).abs() < w / 2.0 + half_size[0]
                && (center[1] - y - h / 2.0).abs() < h / 2.0 + half_size[1]
        });
        let room = self.layout.picture_room;
        let has_thumbs = |(part, _): &(Part, Shape)| !matches!(part, Part::MenuButton(_));
        let is_pad_below = room < size[1] && self.layout.parts.iter().any(has_thumbs);
        self.toolbar.lay_out(x.max(y), is_touch, is_pad_below.then_some(room));
        true
    }

    /// Where a pointer event happened, in CSS pixels and in device pixels.
    pub(super) fn place_of(&self, event: &Event) -> ([f64; 2], [f64; 2]) {
        let Conditions { origin: [left, top], pixel_ratio, .. } = self.conditions;
        let at = [dom::number(event, "clientX") - left, dom::number(event, "clientY") - top];
        (at, at.map(|part| part * pixel_ratio))
    }

    /// Sends us a pointer's events until it is lifted, even from outside a frame.
    pub(super) fn capture(&self, pointer_id: i32) {
        _ = self.root.set_pointer_capture(pointer_id);
    }
}

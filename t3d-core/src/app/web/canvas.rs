//! Shows the picture in a canvas, on exact device pixels.
//!
//! The browser does the enlarging. At a whole-number scale it repeats pixels. At any other, the
//! picture is first enlarged by a nearby whole number, and the browser smooths it the rest of the
//! way. That keeps pixels equally wide, with a seam of about one device pixel.

use js_sys::{Object, Reflect};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, Element, HtmlCanvasElement, ImageData};

use super::dom;
use crate::app::icon::Icon;
use crate::app::stage::Picture;
use crate::graphics::palette::Palette;
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::Rect;

/// Safari refuses a canvas of more pixels than 4096 by 4096.
const LARGEST_CANVAS: f64 = 16_777_216.0;

pub(super) struct Canvas {
    visible: Layer,
    /// The picture at its own size, while the visible canvas is larger.
    source: Layer,
    screen: (i32, i32),
    zoom: i32,
    /// The picture on show and the next one, serialized, so that a still picture is not sent again.
    shown: Vec<u8>,
    next: Vec<u8>,
    pixels: Vec<u32>,
    rgba: Vec<u8>,
}

impl Canvas {
    pub(super) fn new(root: &Element, screen: (i32, i32)) -> Result<Self, Error> {
        let (visible, source) = (Layer::new(screen, false)?, Layer::new(screen, false)?);
        _ = root.append_child(&visible.element);
        let area = screen.0 as usize * screen.1 as usize;
        Ok(Self {
            visible,
            source,
            screen,
            zoom: 1,
            shown: Vec::new(),
            next: Vec::new(),
            pixels: vec![0; area],
            rgba: vec![0; area * 4],
        })
    }

    /// Makes the canvas cover `area`, which is in device pixels. It must be drawn again.
    pub(super) fn place(&mut self, area: Rect, pixel_ratio: f64) {
        let (width, height) = self.screen;
        let is_whole = area.w % width == 0 && area.h == area.w / width * height;
        let scale = f64::from(area.w) / f64::from(width);
        let most = (LARGEST_CANVAS / self.pixels.len() as f64).sqrt() as i32;
        self.zoom = if is_whole { 1 } else { ((scale - 0.25).ceil() as i32).min(most).max(1) };
        let size = (width * self.zoom, height * self.zoom);
        self.visible.resize(size);
        self.shown.clear();

        // A transform, unlike a CSS size, is not rounded.
        let [x, y, w, h] = [area.x, area.y, area.w, area.h].map(|n| f64::from(n) / pixel_ratio);
        let (across, down) = (w / f64::from(size.0), h / f64::from(size.1));
        let rendering = if is_whole { "pixelated" } else { "auto" };
        let style =
            format!("transform:matrix({across},0,0,{down},{x},{y});image-rendering:{rendering}");
        dom::set(&self.visible.element, "style", &style);
    }

    /// A phone may drop a hidden page's canvas.
    pub(super) fn invalidate(&mut self) {
        self.shown.clear();
    }

    pub(super) fn show(&mut self, picture: Picture<'_>, palette: &Palette) {
        picture.serialize(palette, &mut self.next);
        if self.next == self.shown {
            return;
        }
        std::mem::swap(&mut self.next, &mut self.shown);
        let (width, height) = self.screen;
        picture.expand_into(palette, 1, &mut self.pixels, width as usize);
        for (bytes, pixel) in self.rgba.as_chunks_mut().0.iter_mut().zip(&self.pixels) {
            *bytes = (pixel << 8 | 0xff).to_be_bytes();
        }
        if self.zoom == 1 {
            return self.visible.put(&self.rgba, width as u32);
        }
        self.source.put(&self.rgba, width as u32);
        let [across, down] = [width, height].map(|side| f64::from(side * self.zoom));
        let (context, source) = (&self.visible.context, &self.source.element);
        // Tells the browser that it need not keep a copy of the last picture.
        context.clear_rect(0.0, 0.0, across, down);
        context.set_image_smoothing_enabled(false);
        _ = context
            .draw_image_with_html_canvas_element_and_dw_and_dh(source, 0.0, 0.0, across, down);
    }
}

/// Makes `icon` that of the page's tab.
pub(super) fn set_icon(Icon { side, rgba }: Icon) {
    let Ok(layer) = Layer::new((side as i32, side as i32), true) else { return };
    layer.put(&rgba, side);
    if let Ok(url) = layer.element.to_data_url() {
        if let Ok(Some(old)) = dom::document().query_selector("link[rel=icon]") {
            old.remove();
        }
        dom::add(&dom::head(), "link", &[("rel", "icon"), ("href", &url)]);
    }
}

struct Layer {
    element: HtmlCanvasElement,
    context: CanvasRenderingContext2d,
}

impl Layer {
    fn new(size: (i32, i32), has_alpha: bool) -> Result<Self, Error> {
        let element = dom::document().create_element("canvas").expect("the tag is valid");
        let element: HtmlCanvasElement = element.unchecked_into();
        let options = Object::new();
        _ = Reflect::set(&options, &"alpha".into(), &has_alpha.into());
        let Ok(Some(context)) = element.get_context_with_context_options("2d", &options) else {
            return Err(Error::new(ErrorKind::Window, "the browser cannot draw on a canvas"));
        };
        let layer = Self { element, context: context.unchecked_into() };
        layer.resize(size);
        Ok(layer)
    }

    fn resize(&self, (width, height): (i32, i32)) {
        self.element.set_width(width as u32);
        self.element.set_height(height as u32);
    }

    fn put(&self, rgba: &[u8], width: u32) {
        if let Ok(image) = ImageData::new_with_u8_clamped_array(Clamped(rgba), width) {
            _ = self.context.put_image_data(&image, 0.into(), 0.into());
        }
    }
}

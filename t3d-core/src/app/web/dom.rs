//! The page's root, and shorthand for the calls that cannot fail in a page.

use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{
    AddEventListenerOptions, Document, Element, Event, EventTarget, HtmlElement, Window,
};

pub(super) fn window() -> Window {
    web_sys::window().expect("the game runs in a page")
}

pub(super) fn document() -> Document {
    window().document().expect("a page has a document")
}

/// The element that fills the page and holds all that we show. The first call makes it.
pub(super) fn root() -> HtmlElement {
    let document = document();
    if let Some(root) = document.get_element_by_id("t3d") {
        return root.unchecked_into();
    }
    let html = document.document_element().expect("a page has a root");
    if !matches!(document.query_selector("meta[name=viewport]"), Ok(Some(_))) {
        add(&head(), "meta", &[("name", "viewport"), ("content", "width=device-width")]);
    }
    add(&head(), "style", &[]).set_text_content(Some(include_str!("style.css")));
    add(&document.body().map_or(html, Element::from), "div", &[("id", "t3d")])
}

pub(super) fn head() -> Element {
    document().query_selector("head").ok().flatten().expect("a page has a head")
}

/// Appends a new element to `parent`.
pub(super) fn add(parent: &Element, tag: &str, attributes: &[(&str, &str)]) -> HtmlElement {
    let element = document().create_element(tag).expect("the tag is valid");
    for (name, value) in attributes {
        set(&element, name, value);
    }
    _ = parent.append_child(&element);
    element.unchecked_into()
}

pub(super) fn set(element: &Element, attribute: &str, value: &str) {
    _ = element.set_attribute(attribute, value);
}

/// Calls `handler` for each of the named events, for as long as the page lives.
pub(super) fn listen(target: &EventTarget, names: &[&str], handler: impl Fn(Event) + 'static) {
    add_listener(target, names, Box::new(handler));
}

fn add_listener(target: &EventTarget, names: &[&str], handler: Box<dyn Fn(Event)>) {
    let handler = Closure::wrap(handler).into_js_value();
    // Wheel and touch listeners are otherwise not allowed to prevent scrolling.
    let options = AddEventListenerOptions::new();
    options.set_passive(false);
    for name in names {
        _ = target.add_event_listener_with_callback_and_add_event_listener_options(
            name,
            handler.unchecked_ref(),
            &options,
        );
    }
}

/// A property, or `undefined`.
pub(super) fn get(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &name.into()).unwrap_or_default()
}

/// A numeric property, or 0. `web-sys` would round some of them to whole pixels.
pub(super) fn number(object: &JsValue, name: &str) -> f64 {
    get(object, name).as_f64().unwrap_or(0.0)
}

/// Calls a method that the browser may lack or refuse. A refusal would otherwise show in the console.
pub(super) fn request(object: &JsValue, method: &str) {
    thread_local!(static IGNORE: Closure<dyn FnMut(JsValue)> = Closure::new(|_| {}));
    let Ok(method) = get(object, method).dyn_into::<Function>() else { return };
    if let Ok(promise) = method.call0(object).and_then(JsValue::dyn_into::<Promise>) {
        IGNORE.with(|ignore| _ = promise.catch(ignore));
    }
}

/// Whether the player has acted so lately that the page may ask for fullscreen or the pointer.
/// `None` in a browser that does not tell.
pub(super) fn has_fresh_gesture() -> Option<bool> {
    get(&get(&get(&window(), "navigator"), "userActivation"), "isActive").as_bool()
}

/// Whether an event is for one of our buttons or the page's own controls, and so not for the game.
pub(super) fn is_for_widget(event: &Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    let widgets = "a,button,input,select,textarea,#t3d-card";
    target.is_some_and(|target| matches!(target.closest(widgets), Ok(Some(_))))
}

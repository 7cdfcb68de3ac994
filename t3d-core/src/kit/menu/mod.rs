//! Menus for keys, pads, the mouse and touch.

mod controls;
mod list;
mod style;
mod widget;

use std::ops::RangeInclusive;
use std::sync::Arc;

use controls::Controls;
pub use controls::MenuAction;
use list::{Item, List};
pub use style::MenuStyle;
use t3d_input::{Actions, Control, Event, Input, Key, MouseButton};
pub use widget::{MenuRow, Widget};

use super::timer::Timer;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Point, Rect};

/// A prompt gives up after this long, since a pad has no button to spare for that.
const PROMPT_TICKS: u32 = 300;

/// What the player did in a [`Menu`], to the row with this id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MenuEvent<T> {
    /// The selection moved to it.
    Selected(T),
    /// A button was pressed, or a binding began to prompt. A key or pad button presses a slider,
    /// a choice or a text field too, without changing it.
    Pressed(T),
    /// A toggle, slider, choice or text field has changed, and has this [`value`](Menu::value).
    Changed(T, i32),
    /// The player answered a binding's prompt. Pass it to [`Actions::rebind`].
    Rebound(T, Control),
    /// The player asked to leave.
    Back,
}

/// A column of buttons, toggles, sliders, choices, text fields and bindings, each with an id of
/// the game's own.
///
/// Keys, pads, the mouse and touch all work it. Rows that do not fit are scrolled to.
///
/// ```
/// use t3d_core::input::{Event, Input, Key};
/// use t3d_core::kit::{Menu, MenuEvent, MenuStyle};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Item { Volume, Play }
///
/// let mut menu = Menu::new((80, 60, 160, 100), 14)
///     .slider(Item::Volume, "Volume", 7, 0..=10)
///     .button(Item::Play, "Play");
///
/// let mut input = Input::new();
/// input.push(Event::KeyDown(Key::Right));
/// input.advance();
/// for event in menu.update(&input) { // `cx.input()`, or one player's
///     assert_eq!(event, MenuEvent::Changed(Item::Volume, 8));
/// }
/// assert_eq!(menu.value(Item::Volume), Some(8));
/// menu.draw(&mut t3d_core::Surface::new((320, 180)), MenuStyle::new(7, 15).highlight(1));
/// ```
#[derive(Clone, Debug)]
pub struct Menu<T> {
    list: List<T>,
    controls: Controls,
    /// Where the pointer last was.
    pointer: Option<Point>,
    /// The notches of the wheel that have not yet scrolled a row.
    wheel: f32,
    is_dragging: bool,
    prompt: Timer,
}

impl<T: Copy + PartialEq> Menu<T> {
    /// A menu with no rows yet. They go down from the top of `area`, which is on the screen.
    pub fn new(area: impl Into<Rect>, row_height: i32) -> Self {
        Self {
            list: List::new(area.into(), row_height),
            controls: Controls::new(),
            pointer: None,
            wheel: 0.0,
            is_dragging: false,
            prompt: Timer::default(),
        }
    }

    /// Adds a row that does something.
    #[must_use]
    pub fn button(self, id: T, label: impl Into<String>) -> Self {
        self.with(id, label.into(), Widget::Button)
    }

    /// Adds a row that is on or off.
    #[must_use]
    pub fn toggle(self, id: T, label: impl Into<String>, is_on: bool) -> Self {
        self.with(id, label.into(), Widget::Toggle { is_on })
    }

    /// Adds a row with a number, which a key changes by 1.
    #[must_use]
    pub fn slider(
        self,
        id: T,
        label: impl Into<String>,
        value: i32,
        range: RangeInclusive<i32>,
    ) -> Self {
        self.with(id, label.into(), Widget::Slider { value, range })
    }

    /// Adds a row that shows one of `names`, starting with the one at `index`.
    #[must_use]
    pub fn choice(
        self,
        id: T,
        label: impl Into<String>,
        index: usize,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let names: Arc<[_]> = names.into_iter().map(Into::into).collect();
        self.with(id, label.into(), Widget::Choice { index: index.min(names.len()), names })
    }

    /// Adds a row for a line of up to `max_chars`, such as a name. While it is selected, the keys
    /// that type do not work the menu. It needs a keyboard.
    #[must_use]
    pub fn text_field(self, id: T, label: impl Into<String>, text: &str, max_chars: usize) -> Self {
        let text = text.chars().take(max_chars).collect();
        self.with(id, label.into(), Widget::TextField { text, max_chars })
    }

    /// Adds a row that shows an action's `controls`, and prompts for a new one when it is pressed.
    ///
    /// Escape or a touch ends the prompt, and so do 300 ticks with no answer.
    #[must_use]
    pub fn binding(
        self,
        id: T,
        label: impl Into<String>,
        controls: impl IntoIterator<Item = Control>,
    ) -> Self {
        self.with(id, label.into(), Widget::Binding { controls: controls.into_iter().collect() })
    }

    fn with(mut self, id: T, label: String, mut widget: Widget) -> Self {
        widget.set_value(widget.value());
        self.list.items.push(Item { id, label, widget, is_enabled: true });
        self
    }

    /// Replaces the keys and buttons that work it. The mouse and touch work only if the left mouse
    /// button is one of those that [`Confirm`](MenuAction::Confirm).
    #[must_use]
    pub fn with_controls(mut self, actions: Actions<MenuAction>) -> Self {
        self.controls.actions = actions;
        self
    }

    /// Whether a direction repeats while it is held, as it does unless this is false.
    #[must_use]
    pub fn with_repeat(mut self, repeats: bool) -> Self {
        self.controls.repeats = repeats;
        self
    }

    /// Takes one tick's input, and returns what the player did. Only typing allocates.
    pub fn update(&mut self, input: &Input) -> impl Iterator<Item = MenuEvent<T>> + use<T> {
        let mut events = [None; 4];
        if self.is_prompting() {
            events[0] = self.answer_prompt(input);
        } else if let Some(event) = self.type_into_field(input) {
            events[0] = Some(event);
        } else {
            let (before, (down, right)) = (self.list.selected, self.controls.steps(input));
            let click = if self.controls.has_pointer() { self.follow_pointer(input) } else { None };
            if down != 0 && !self.is_dragging {
                self.list.select_next(down > 0);
            }
            events[0] =
                self.selected().filter(|_| self.list.selected != before).map(MenuEvent::Selected);
            [events[1], events[2]] = self.work_row(input, right, click);
            events[3] =
                self.controls.actions.pressed(input, MenuAction::Back).then_some(MenuEvent::Back);
        }
        events.into_iter().flatten()
    }

    fn answer_prompt(&mut self, input: &Input) -> Option<MenuEvent<T>> {
        self.prompt.step();
        let control = input.first_pressed()?;
        self.prompt = Timer::default();
        let is_canceled = control == Key::Escape.into() || !input.touches().is_empty();
        self.selected().filter(|_| !is_canceled).map(|id| MenuEvent::Rebound(id, control))
    }

    fn type_into_field(&mut self, input: &Input) -> Option<MenuEvent<T>> {
        let id = self.selected()?;
        let widget = &mut self.list.items[self.list.selected].widget;
        let Widget::TextField { text, max_chars } = widget else { return None };
        let is_typing = !input.text().is_empty() || input.events().contains(&Event::Text('\u{8}'));
        input.edit_text(text, *max_chars);
        is_typing.then(|| MenuEvent::Changed(id, widget.value()))
    }

    /// Scrolls, and selects the row under a pointer that has moved. Returns where a row was clicked.
    fn follow_pointer(&mut self, input: &Input) -> Option<Point> {
        let pointer = input.mouse().position().map(Point::from);
        // A pointer that lay on a row when the menu or the window opened does not select it.
        let has_moved = std::mem::replace(&mut self.pointer, pointer)
            .is_some_and(|last| Some(last) != pointer)
            && input.events().iter().any(|event| matches!(event, Event::MouseAt(_)));
        let is_click = input.pressed(MouseButton::Left);
        self.is_dragging &= input.held(MouseButton::Left) && !is_click;
        if self.is_dragging {
            return None;
        }

        self.wheel = (self.wheel + input.mouse().wheel()).clamp(-16.0, 16.0);
        while self.wheel.abs() >= 1.0 {
            self.list.scroll(self.wheel < 0.0);
            self.wheel -= self.wheel.signum();
        }
        let at = pointer.filter(|_| has_moved || is_click)?;
        let is_on = |strip: &Option<Rect>| strip.is_some_and(|strip| strip.contains(at));
        if let Some(way) = self.list.scroll_areas().iter().position(is_on).filter(|_| is_click) {
            self.list.scroll(way == 1);
        }
        self.list.select(self.list.enabled_row_at(at)?);
        is_click.then_some(at)
    }

    /// Changes and presses the selected row.
    fn work_row(
        &mut self,
        input: &Input,
        right: i32,
        click: Option<Point>,
    ) -> [Option<MenuEvent<T>>; 2] {
        let index = self.list.selected;
        if self.selected().is_none() || !self.list.shown().contains(&index) {
            return [None; 2];
        }
        let is_miss =
            self.controls.has_pointer() && input.pressed(MouseButton::Left) && click.is_none();
        let mut is_pressed = self.controls.actions.pressed(input, MenuAction::Confirm) && !is_miss;
        let track = self.list.value_area(index);
        let Item { id, widget, .. } = &mut self.list.items[index];
        let before = widget.value();
        widget.nudge(right);
        match (&*widget, click) {
            (Widget::Toggle { .. }, _) if is_pressed => {
                widget.nudge(1);
                is_pressed = false;
            }
            (Widget::Choice { .. }, Some(at)) => {
                let is_on_left = (track.grown(track.h / 2).x..track.center().x).contains(&at.x);
                widget.nudge(if is_on_left { -1 } else { 1 });
                is_pressed = false;
            }
            (Widget::Slider { .. }, Some(at)) => {
                (self.is_dragging, is_pressed) = (track.grown(track.h / 2).contains(at), false);
            }
            (Widget::TextField { .. }, Some(_)) => is_pressed = false,
            (Widget::Binding { .. }, _) if is_pressed => {
                self.prompt = Timer::new(PROMPT_TICKS);
                self.controls.release();
            }
            _ => {}
        }
        if let Some(at) = self.pointer.filter(|_| self.is_dragging) {
            widget.slide_to(at.x, track);
        }
        let value = widget.value();
        [
            (value != before).then_some(MenuEvent::Changed(*id, value)),
            is_pressed.then_some(MenuEvent::Pressed(*id)),
        ]
    }

    /// The id of the selected row. It is `None` if no row is enabled.
    pub fn selected(&self) -> Option<T> {
        self.list.items.get(self.list.selected).filter(|item| item.is_enabled).map(|item| item.id)
    }

    /// Selects a row, if the menu has it and it is enabled.
    pub fn select(&mut self, id: T) {
        let mut items = self.list.items.iter();
        if let Some(index) = items.position(|item| item.id == id && item.is_enabled) {
            self.list.select(index);
            (self.prompt, self.is_dragging) = Default::default();
        }
    }

    /// Whether a binding waits for the player to press something.
    pub fn is_prompting(&self) -> bool {
        !self.prompt.is_done()
    }

    /// A slider's number, a choice's index, a text field's length, or 1 for a toggle that is on.
    /// Otherwise it is 0, or `None` if there is no such row.
    pub fn value(&self, id: T) -> Option<i32> {
        self.list.items.iter().find(|item| item.id == id).map(|item| item.widget.value())
    }

    /// What a text field holds. It is empty if there is no such field.
    pub fn text(&self, id: T) -> &str {
        match self.list.items.iter().find(|item| item.id == id) {
            Some(Item { widget: Widget::TextField { text, .. }, .. }) => text,
            _ => "",
        }
    }

    /// Gives a toggle, slider or choice the nearest [`value`](Self::value) that it can have.
    pub fn set_value(&mut self, id: T, value: i32) {
        self.each_item(id).for_each(|item| item.widget.set_value(value));
    }

    /// Sets what a binding shows. Since [`Actions::rebind`] can take a control from another action,
    /// call it for every binding afterward.
    pub fn set_binding(&mut self, id: T, controls: impl IntoIterator<Item = Control>) {
        if let Some(Item { widget: Widget::Binding { controls: shown }, .. }) =
            self.each_item(id).next()
        {
            *shown = controls.into_iter().collect();
        }
    }

    /// Sets whether a row can be selected.
    pub fn set_enabled(&mut self, id: T, is_enabled: bool) {
        self.each_item(id).for_each(|item| item.is_enabled = is_enabled);
        if self.selected().is_none() {
            self.list.select_next(true);
            (self.prompt, self.is_dragging) = Default::default();
        }
    }

    fn each_item(&mut self, id: T) -> impl Iterator<Item = &mut Item<T>> {
        self.list.items.iter_mut().filter(move |item| item.id == id)
    }

    /// The part of its area that the rows fill, for a panel behind them.
    pub fn area(&self) -> Rect {
        self.list.shown_area()
    }

    /// The rows that show, from the top, for a look that is wholly the game's own.
    pub fn rows(&self) -> impl Iterator<Item = MenuRow<'_, T>> {
        self.list.shown().map(|index| {
            let Item { id, label, widget, is_enabled } = &self.list.items[index];
            let is_selected = index == self.list.selected && *is_enabled;
            MenuRow {
                id: *id,
                label,
                widget,
                area: self.list.row_area(index),
                value_area: self.list.value_area(index),
                is_selected,
                is_enabled: *is_enabled,
                is_prompting: is_selected && self.is_prompting(),
            }
        })
    }

    /// The strips just above and below the rows, each if there are more rows that way. A click on
    /// one scrolls.
    pub fn scroll_areas(&self) -> [Option<Rect>; 2] {
        self.list.scroll_areas()
    }

    /// Draws the rows, and arrows if there are more. It ignores the camera.
    pub fn draw<P: Pixel>(&self, screen: &mut Surface<P>, style: MenuStyle<'_, P>) {
        let camera = screen.camera();
        screen.set_camera(Point::ZERO);
        for row in self.rows() {
            style.draw_row(screen, &row);
        }
        for (strip, is_down) in self.scroll_areas().into_iter().zip([false, true]) {
            if let Some(strip) = strip {
                style.draw_scroll_arrow(screen, strip, is_down);
            }
        }
        screen.set_camera(camera);
    }
}

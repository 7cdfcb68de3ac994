//! What a row of a menu holds.

use std::ops::RangeInclusive;
use std::sync::Arc;

use t3d_input::Control;

use crate::value::geometry::Rect;

/// The kind of a [`MenuRow`], with its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Widget {
    /// Something to do.
    Button,
    /// On or off.
    #[non_exhaustive]
    Toggle {
        /// Whether it is on.
        is_on: bool,
    },
    /// A number.
    #[non_exhaustive]
    Slider {
        /// The number.
        value: i32,
        /// What it keeps to.
        range: RangeInclusive<i32>,
    },
    /// One of several names.
    #[non_exhaustive]
    Choice {
        /// The one chosen.
        index: usize,
        /// All of them.
        names: Arc<[String]>,
    },
    /// A line that the player types.
    #[non_exhaustive]
    TextField {
        /// What has been typed.
        text: String,
        /// The most characters that it takes.
        max_chars: usize,
    },
    /// An action's keys and buttons.
    #[non_exhaustive]
    Binding {
        /// The keys and buttons.
        controls: Vec<Control>,
    },
}

impl Widget {
    pub(super) fn value(&self) -> i32 {
        match *self {
            Self::Toggle { is_on } => is_on.into(),
            Self::Slider { value, .. } => value,
            Self::Choice { index, .. } => index as i32,
            Self::TextField { ref text, .. } => text.chars().count() as i32,
            Self::Button | Self::Binding { .. } => 0,
        }
    }

    /// Takes the nearest value that it can have.
    pub(super) fn set_value(&mut self, new: i32) {
        match self {
            Self::Toggle { is_on } => *is_on = new != 0,
            Self::Slider { value, range } => *value = new.min(*range.end()).max(*range.start()),
            Self::Choice { index, names } => {
                *index = (new.max(0) as usize).min(names.len().saturating_sub(1));
            }
            Self::Button | Self::TextField { .. } | Self::Binding { .. } => {}
        }
    }

    /// Goes one value down or up. A slider stops at its ends, and the others go around.
    pub(super) fn nudge(&mut self, step: i32) {
        let next = self.value().saturating_add(step);
        self.set_value(match &*self {
            Self::Toggle { .. } => next & 1,
            Self::Choice { names, .. } => next.rem_euclid(names.len().max(1) as i32),
            _ => next,
        });
    }

    /// Moves a slider to the value nearest to column `x` of its `track`.
    pub(super) fn slide_to(&mut self, x: i32, track: Rect) {
        if let Self::Slider { range, .. } = self {
            let (low, high) = (f64::from(*range.start()), f64::from(*range.end()));
            let share = (f64::from(x) - f64::from(track.x)) / f64::from(track.w.max(2) - 1);
            self.set_value((low + (high - low) * share).round() as i32);
        }
    }
}

/// A row that shows, from [`Menu::rows`](super::Menu::rows).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MenuRow<'a, T> {
    /// What the game calls it.
    pub id: T,
    /// What the player reads.
    pub label: &'a str,
    /// Its kind and value.
    pub widget: &'a Widget,
    /// The whole row, on the screen.
    pub area: Rect,
    /// Most of its right half. A slider is dragged along this, and a click on either half of it
    /// turns a choice that way.
    pub value_area: Rect,
    /// Whether it is the selected one.
    pub is_selected: bool,
    /// Whether it can be selected.
    pub is_enabled: bool,
    /// Whether it is a binding that waits for the player to press something.
    pub is_prompting: bool,
}

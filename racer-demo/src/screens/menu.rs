//! The first screen.

use t3d_core::kit::{self, MenuEvent};
use t3d_core::{Context, Surface};

use super::multiplayer::Multiplayer;
use super::race::RaceScreen;
use super::shared::Shared;
use super::{Screen, list, options};
use crate::Error;
use crate::bindings::Action;
use crate::launch::Lan;
use crate::view::widgets;

const ITEMS: [&str; 3] = ["Single player", "Multiplayer", "Exit"];

#[derive(Debug)]
pub(crate) struct Menu {
    rows: kit::Menu<usize>,
    notice: Option<String>,
}

impl Menu {
    /// `reason` says why the player is back here, and is shown as a notice.
    pub(crate) fn new(reason: Option<Error>) -> Menu {
        Menu { rows: list::menu(ITEMS.len() + options::ROWS), notice: reason.map(list::notice_of) }
    }

    pub(super) fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    fn option_row(&self) -> Option<usize> {
        self.rows.selected()?.checked_sub(ITEMS.len())
    }

    pub(super) fn update(&mut self, shared: &mut Shared, cx: &mut Context) -> Option<Screen> {
        let input = cx.input();
        if input.first_pressed().is_some() {
            self.notice = None;
        }
        let event = shared.work(&mut self.rows, input);
        // From an item, left and right choose the track.
        let change = shared.sideways(input);
        shared.options.change(self.option_row().unwrap_or(0), change);

        if shared.actions.pressed(input, Action::Leave) && !shared.is_in_browser {
            cx.quit();
        } else if let Some(MenuEvent::Pressed(row)) = event {
            match row {
                1 if shared.is_in_browser => cx.set_fullscreen(!cx.is_fullscreen()),
                2 if shared.is_in_browser => shared.sounds.set_muted(!shared.sounds.is_muted()),
                1 if matches!(shared.launch.lan, Lan::Off) => {
                    self.notice = Some(
                        "A LAN race cannot be recorded. Start the game without --record.".into(),
                    );
                }
                1 => return Some(Screen::Multiplayer(Multiplayer::new())),
                2 => cx.quit(),
                _ => return Some(RaceScreen::start(shared, cx)),
            }
        }
        None
    }

    pub(super) fn draw(&self, shared: &Shared, screen: &mut Surface) {
        list::draw_title(shared, screen);
        let sound = if shared.sounds.is_muted() { "Unmute" } else { "Mute" };
        // A page has no LAN, and nowhere to exit to.
        let items = if shared.is_in_browser { ["Race", "Full screen", sound] } else { ITEMS };
        list::draw_items(shared, screen, items, &self.rows);
        shared.options.draw(shared, screen, self.option_row());
        if let Some(notice) = &self.notice {
            list::draw_notice(screen, notice);
        }
        let (sideways, enter) =
            if self.option_row().is_some() { ("Change", "Race") } else { ("Track", "OK") };
        let hints = [("↑↓", "Choose"), ("←→", sideways), ("Enter", enter), ("Esc", "Exit")];
        widgets::hints(screen, &shared.art, &hints[..if shared.is_in_browser { 3 } else { 4 }]);
    }
}

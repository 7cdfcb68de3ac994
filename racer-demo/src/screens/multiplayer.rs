//! The choice between hosting and joining.

use t3d_core::Surface;
use t3d_core::input::Input;

use super::join::Join;
use super::lobby::Lobby;
use super::menu::Menu;
use super::shared::Shared;
use super::{Next, Screen, list};
use crate::bindings::Action;
use crate::view::widgets;

const ITEMS: [&str; 3] = ["Host a race", "Join a race", "Back"];

#[derive(Debug, Default)]
pub(crate) struct Multiplayer {
    row: usize,
}

impl Multiplayer {
    pub(super) fn update(&mut self, shared: &mut Shared, input: &Input) -> Next {
        self.row =
            list::cycle(self.row, shared.menu_step(input, Action::Up, Action::Down), ITEMS.len());
        let chosen = shared.clicked(input, Action::Confirm).then_some(self.row);
        Ok(match chosen {
            Some(0) => Some(Lobby::host(shared, None)?),
            Some(1) => Some(Screen::Join(Join::new(shared, None))),
            None if !shared.clicked(input, Action::Back) => None,
            _ => Some(Screen::Menu(Menu::new(None))),
        })
    }

    pub(super) fn draw(&self, shared: &Shared, screen: &mut Surface) {
        list::draw_title(shared, screen);
        list::draw_items(shared, screen, ITEMS, self.row);
        shared.options.draw(shared, screen, None);
        widgets::hints(screen, &shared.art, &[("↑↓", "Choose"), ("Enter", "OK"), ("Esc", "Back")]);
    }
}

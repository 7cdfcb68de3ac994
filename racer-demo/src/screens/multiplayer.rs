//! The choice between hosting and joining.

use t3d_core::Surface;
use t3d_core::input::Input;
use t3d_core::kit::{self, MenuEvent};

use super::join::Join;
use super::lobby::Lobby;
use super::menu::Menu;
use super::shared::Shared;
use super::{Next, Screen, list};
use crate::sound::Cue;
use crate::view::widgets;

const ITEMS: [&str; 3] = ["Host a race", "Join a race", "Back"];

#[derive(Debug)]
pub(crate) struct Multiplayer {
    rows: kit::Menu<usize>,
}

impl Multiplayer {
    pub(super) fn new() -> Multiplayer {
        Multiplayer { rows: list::menu(ITEMS.len()) }
    }

    pub(super) fn update(&mut self, shared: &mut Shared, input: &Input) -> Next {
        let Some(event) = shared.work(&mut self.rows, input) else { return Ok(None) };
        if event == MenuEvent::Back {
            shared.sounds.play(Cue::Click);
        }
        Ok(Some(match event {
            MenuEvent::Pressed(0) => Lobby::host(shared, None)?,
            MenuEvent::Pressed(1) => Screen::Join(Join::new(shared, None)),
            _ => Screen::Menu(Menu::new(None)),
        }))
    }

    pub(super) fn draw(&self, shared: &Shared, screen: &mut Surface) {
        list::draw_title(shared, screen);
        list::draw_items(shared, screen, ITEMS, &self.rows);
        shared.options.draw(shared, screen, None);
        widgets::hints(screen, &shared.art, &[("↑↓", "Choose"), ("Enter", "OK"), ("Esc", "Back")]);
    }
}

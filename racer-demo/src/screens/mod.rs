//! The screens. Each reads input, draws itself, and names the one that follows it.

mod backdrop;
mod join;
mod list;
mod lobby;
mod menu;
mod multiplayer;
mod options;
mod race;
mod remote_driver;
mod result;
mod shared;

use t3d_core::{Context, Surface};

pub(crate) use self::backdrop::Backdrop;
pub(crate) use self::join::Join;
pub(crate) use self::lobby::Lobby;
pub(crate) use self::menu::Menu;
use self::multiplayer::Multiplayer;
pub(crate) use self::race::RaceScreen;
pub(crate) use self::shared::{Party, Shared};
use crate::Error;

/// The screen to go to, if any. An error is the network's, and ends the LAN game.
type Next = Result<Option<Screen>, Error>;

#[derive(Debug)]
pub(crate) enum Screen {
    Menu(Menu),
    Multiplayer(Multiplayer),
    Join(Join),
    Lobby(Lobby),
    Race(Box<RaceScreen>),
}

impl Screen {
    pub(crate) fn update(&mut self, shared: &mut Shared, cx: &mut Context) -> Next {
        match self {
            Screen::Menu(menu) => Ok(menu.update(shared, cx)),
            Screen::Multiplayer(menu) => menu.update(shared, cx.input()),
            Screen::Join(join) => Ok(join.update(shared, cx.input())),
            Screen::Lobby(lobby) => lobby.update(shared, cx),
            Screen::Race(race) => race.update(shared, cx),
        }
    }

    pub(crate) fn draw(&self, shared: &Shared, screen: &mut Surface) {
        match self {
            Screen::Menu(menu) => menu.draw(shared, screen),
            Screen::Multiplayer(menu) => menu.draw(shared, screen),
            Screen::Join(join) => join.draw(shared, screen),
            Screen::Lobby(lobby) => lobby.draw(shared, screen),
            Screen::Race(race) => race.draw(shared, screen),
        }
    }

    pub(crate) fn status(&self, shared: &Shared) -> String {
        let with_notice = |name: &str, notice: Option<&str>| {
            notice.map_or(name.into(), |it| format!("{name}: {it}"))
        };
        match self {
            Screen::Menu(menu) => with_notice("menu", menu.notice()),
            Screen::Multiplayer(_) => "multiplayer".into(),
            Screen::Join(join) => with_notice("join", join.notice()),
            Screen::Lobby(lobby) => lobby.status(shared),
            Screen::Race(race) => race.status(shared).into(),
        }
    }
}

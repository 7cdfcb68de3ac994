//! The `Game`: the current screen, and what the screens share.

use t3d_core::{Checksum, Context, Game, Surface};

use crate::Error;
use crate::launch::{Lan, Launch, Start};
use crate::rules::Report;
use crate::screens::{Backdrop, Join, Lobby, Menu, Party, RaceScreen, Screen, Shared};

#[derive(Debug)]
pub struct Racer {
    shared: Shared,
    screen: Screen,
    /// The race that runs behind the menus, while one is up.
    backdrop: Option<Backdrop>,
}

impl Racer {
    /// Builds the game for an `App` that came from [`app`](crate::app).
    pub fn new(cx: &mut Context, launch: Launch) -> Result<Racer, Error> {
        let mut shared = Shared::new(cx, Start::from_bytes(cx.setup())?, launch)?;
        *cx.palette_mut() = shared.art.palette.clone();
        let screen = match shared.launch.lan.clone() {
            Lan::Host { players } => Lobby::host(&mut shared, players)?,
            Lan::Join(address) => Lobby::join(&mut shared, &address),
            _ if shared.autopilot => RaceScreen::start(&mut shared, cx),
            _ => Screen::Menu(Menu::new(None)),
        };
        let mut racer = Racer { shared, screen, backdrop: None };
        racer.update_music_and_backdrop();
        Ok(racer)
    }

    /// The race in progress, or else the last one, however it ended.
    pub fn report(&self) -> &Report {
        &self.shared.report
    }

    /// Whether a race has come to [`Launch::last_tick`].
    pub fn is_at_last_tick(&self) -> bool {
        matches!(self.screen, Screen::Race(_)) && self.shared.is_at_last_tick()
    }

    /// What is on the screen, in a few words. Tests steer by it.
    pub fn status(&self) -> String {
        self.screen.status(&self.shared)
    }

    /// Disconnects. A host first waits until the guests have received the end of the race.
    pub fn close(&mut self) {
        if let Party::Host(host) = std::mem::replace(&mut self.shared.party, Party::Solo) {
            host.close();
        }
    }

    /// The menus have music and a backdrop. A race has neither.
    fn update_music_and_backdrop(&mut self) {
        let in_menus = !matches!(self.screen, Screen::Race(_));
        self.shared.sounds.set_music(in_menus);
        let track = &self.shared.setup().track;
        if !in_menus {
            self.backdrop = None;
        } else if !self.backdrop.as_ref().is_some_and(|backdrop| backdrop.is_running_on(track)) {
            self.backdrop = Some(Backdrop::new(track, &self.shared.art));
        }
    }

    /// Leaves the LAN game, and picks the screen on which to show why.
    fn screen_after_failure(&mut self, error: Error) -> Screen {
        let was_joining = matches!(&self.screen, Screen::Lobby(lobby) if lobby.is_connecting());
        self.shared.leave_party();
        log::warn!("{error}");
        if was_joining {
            Screen::Join(Join::new(&self.shared, Some(error)))
        } else {
            Screen::Menu(Menu::new(Some(error)))
        }
    }
}

impl Game for Racer {
    fn update(&mut self, cx: &mut Context) {
        self.shared.tick = self.shared.tick.wrapping_add(1);
        match self.screen.update(&mut self.shared, cx) {
            Ok(None) => {}
            Ok(Some(next)) => self.screen = next,
            Err(error) if self.shared.autopilot => cx.fail(error),
            Err(error) => self.screen = self.screen_after_failure(error),
        }
        if self.shared.is_in_browser {
            self.shared.store_best_laps(cx.storage_mut());
        }
        self.update_music_and_backdrop();
        if let Some(backdrop) = &mut self.backdrop {
            backdrop.update();
        }
    }

    fn draw(&self, screen: &mut Surface) {
        if let Some(backdrop) = &self.backdrop {
            backdrop.draw(screen, &self.shared.art);
        }
        self.screen.draw(&self.shared, screen);
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u64(self.report().state_hash());
    }
}

//! What a window shows: the game, or the screens on the way to a network game.

use t3d_input::{Event, Key, PadButton};

use super::notice::Notice;
use super::watch::Watch;
use crate::app::context::Requests;
use crate::app::driver::Driver;
use crate::app::held::Held;
use crate::app::launch::{Builder, launch, open_lobby};
use crate::app::netplay::Lobby;
use crate::app::options::Options;
use crate::app::players::NetRole;
use crate::app::stage::Picture;
use crate::graphics::palette::Palette;
use crate::graphics::surface::Surface;
use crate::value::error::{Error, ErrorKind};

/// How long the reason that a network game ended stays up, before the window closes.
const FAREWELL_SECONDS: u32 = 4;

/// The game stands still during each of these.
enum Interlude {
    Lobby(Box<dyn Lobby>),
    /// The game goes on once the player has read it.
    Refusal(Error),
    /// The run ends with the error, after this many steps.
    Farewell(Error, u32),
}

pub(super) struct Program<'a> {
    pub(super) options: Options,
    builder: &'a mut dyn Builder,
    /// `None` until a game that is started for the network has its players.
    pub(super) driver: Option<Driver>,
    interlude: Option<Interlude>,
    /// A game that is built later must still learn of the pads, the pointer and the focus.
    held: Held,
    /// What was last drawn: an interlude's screen, or else the game's, in this palette.
    notice: Option<Surface>,
    palette: Palette,
}

impl<'a> Program<'a> {
    pub(super) fn start(
        options: Options,
        builder: &'a mut dyn Builder,
        watch: Option<&mut Watch>,
    ) -> Result<Self, Error> {
        let (mut driver, mut interlude) = (None, None);
        match (&options.net_role, watch) {
            (Some(role), _) => {
                interlude = Some(Interlude::Lobby(open_lobby(role, &options, false)?))
            }
            (None, Some(watch)) => driver = Some(watch.resume(options.clone(), builder)?),
            (None, None) => driver = Some(launch(options.clone(), builder, false, None, None)?),
        }
        Ok(Self {
            options,
            builder,
            driver,
            interlude,
            held: Held::default(),
            notice: None,
            palette: Palette::default(),
        })
    }

    pub(super) fn tick_rate(&self) -> u32 {
        self.driver.as_ref().map_or(self.options.tick_rate, |driver| driver.session.cx.tick_rate)
    }

    /// Whether a person gives the game's input.
    pub(super) fn has_player(&self) -> bool {
        self.options.replay.is_none() && !self.options.monkey
    }

    pub(super) fn has_ended(&self) -> bool {
        self.interlude.is_none()
            && self.driver.as_ref().is_none_or(|driver| driver.session.has_ended())
    }

    pub(super) fn push(&mut self, event: Event) {
        self.held.note(event);
        let is_back =
            matches!(event, Event::KeyDown(Key::Escape) | Event::PadDown(_, PadButton::East));
        let is_press =
            matches!(event, Event::KeyDown(_) | Event::MouseDown(_) | Event::PadDown(..));
        match (&mut self.interlude, &mut self.driver) {
            (Some(Interlude::Lobby(_)), _) if is_back => self.interlude = None,
            (Some(Interlude::Refusal(_)), _) if is_press => self.interlude = None,
            (Some(Interlude::Farewell(_, steps)), _) if is_back => *steps = 0,
            // The game still hears of the keys that are let go, or it would find them stuck.
            (Some(_), _) if is_press || matches!(event, Event::Text(_) | Event::KeyRepeat(_)) => {}
            (_, Some(driver)) => driver.push(event),
            (_, None) => {}
        }
    }

    pub(super) fn push_fullscreen(&mut self, fullscreen: bool) {
        self.options.fullscreen = fullscreen;
        if let Some(driver) = &mut self.driver {
            driver.session.push_fullscreen(fullscreen);
        }
    }

    /// Does the work of one tick's time.
    pub(super) fn step(&mut self) -> Result<(), Error> {
        self.interlude = match self.interlude.take() {
            None => self.step_game()?,
            Some(Interlude::Lobby(lobby)) => self.step_lobby(lobby)?,
            Some(Interlude::Farewell(error, 0)) => return Err(error),
            Some(Interlude::Farewell(error, steps)) => Some(Interlude::Farewell(error, steps - 1)),
            refusal => refusal,
        };
        Ok(())
    }

    fn step_game(&mut self) -> Result<Option<Interlude>, Error> {
        let Some(driver) = &mut self.driver else { return Ok(None) };
        match driver.step(self.builder.stage()) {
            Err(error)
                if driver.net.is_some()
                    && matches!(error.kind(), ErrorKind::Network | ErrorKind::Drift) =>
            {
                driver.end(self.builder.stage())?;
                let steps = FAREWELL_SECONDS * self.options.tick_rate;
                return Ok(Some(Interlude::Farewell(error, steps)));
            }
            stepped => stepped?,
        }
        let Some(role) = driver.session.cx.requests.net_role.take() else { return Ok(None) };
        // The saves may not have reached the disk yet.
        let options =
            Options { storage: Some(driver.session.cx.storage.clone()), ..self.options.clone() };
        Ok(Some(
            open_lobby(&role, &options, false).map_or_else(Interlude::Refusal, Interlude::Lobby),
        ))
    }

    fn step_lobby(&mut self, mut lobby: Box<dyn Lobby>) -> Result<Option<Interlude>, Error> {
        let (mut start, net) = match lobby.poll() {
            Ok(None) => return Ok(Some(Interlude::Lobby(lobby))),
            Ok(Some(agreement)) => agreement,
            Err(error) if self.driver.is_some() => return Ok(Some(Interlude::Refusal(error))),
            Err(error) => return Err(error),
        };
        start.prologue.is_fullscreen = self.options.fullscreen;
        if let Some(mut old) = self.driver.take() {
            old.end(self.builder.stage())?;
        }
        let driver = self.driver.insert(launch(
            self.options.clone(),
            self.builder,
            false,
            Some(start),
            Some(net),
        )?);
        self.held.events().for_each(|event| driver.push(event));
        Ok(None)
    }

    /// For a run that has failed to start, whose GIF is not worth an older one.
    pub(super) fn cancel_unstarted_gif(&mut self) {
        if let Some(driver) = self.driver.as_mut().filter(|driver| driver.session.cx.tick == 0) {
            driver.session.cancel_gif();
        }
    }

    pub(super) fn take_requests(&mut self) -> Requests {
        let requests = self.driver.as_mut().map(|driver| &mut driver.session.cx.requests);
        requests.map(std::mem::take).unwrap_or_default()
    }

    pub(super) fn draw(&mut self) -> (Picture<'_>, &Palette) {
        let notice = match (&self.interlude, &mut self.driver) {
            (None, Some(driver)) => {
                (self.notice, self.palette) = (None, driver.draw(self.builder.stage()));
                return self.last_drawn();
            }
            (Some(Interlude::Lobby(lobby)), _) => match lobby.role() {
                NetRole::Host { address, .. } => {
                    Notice::lobby(&format!("Hosting at {address}"), &lobby.seats())
                }
                NetRole::Guest { address } => {
                    Notice::lobby(&format!("Joining {address}"), &lobby.seats())
                }
            },
            (Some(Interlude::Refusal(error)), _) => {
                Notice::failure(error, "Press a key to go back")
            }
            (Some(Interlude::Farewell(error, _)), _) => {
                Notice::failure(error, "The game has ended")
            }
            (None, None) => Notice::default(),
        };
        let screen = self.notice.get_or_insert_with(|| Surface::new(self.options.size));
        notice.draw(screen, &self.options.name);
        self.palette = Palette::default();
        self.last_drawn()
    }

    pub(super) fn last_drawn(&mut self) -> (Picture<'_>, &Palette) {
        if self.driver.is_none() && self.notice.is_none() {
            return self.draw();
        }
        match &self.notice {
            Some(screen) => (Picture::Indexed(screen), &self.palette),
            None => (self.builder.stage().screen().picture(), &self.palette),
        }
    }

    /// Ends the run, if it has not ended, and writes its outputs.
    pub(super) fn end(&mut self) -> Result<(), Error> {
        let ended = self.driver.as_mut().map_or(Ok(()), |driver| driver.end(self.builder.stage()));
        match self.interlude.take() {
            Some(Interlude::Farewell(error, _)) => Err(error),
            _ => ended,
        }
    }
}

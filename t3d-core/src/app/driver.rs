//! Decides which ticks a session runs: one after another, as the developer keys say, or as the
//! network allows.

use t3d_input::Event;

use super::dev::DevKeys;
use super::netplay::Netplay;
use super::session::Session;
use super::stage::Stage;
use super::timing::RealTimeClock;
use crate::formats::file::IS_BROWSER;
use crate::graphics::palette::Palette;
use crate::value::error::Error;

pub(super) struct Driver {
    pub(super) session: Session,
    pub(super) dev_keys: Option<DevKeys>,
    pub(super) net: Option<Box<dyn Netplay>>,
}

impl Driver {
    /// Begins the run of a game that has just been built.
    pub(super) fn start(
        mut session: Session,
        stage: &mut dyn Stage,
        mut net: Option<Box<dyn Netplay>>,
    ) -> Result<Self, Error> {
        session.start(stage)?;
        if let Some(net) = &mut net {
            net.begin(&mut session, stage);
        }
        let has_dev_keys = session.options.dev_keys && net.is_none() && !IS_BROWSER;
        let dev_keys = has_dev_keys.then(|| DevKeys::new(&session, stage));
        Ok(Self { session, dev_keys, net })
    }

    pub(super) fn push(&mut self, event: Event) {
        match (&mut self.net, &mut self.dev_keys) {
            (Some(_), _) if !self.session.cx.has_player => {}
            (Some(net), _) => net.push(event),
            (None, Some(dev_keys)) => dev_keys.push(event, &mut self.session),
            (None, None) => self.session.push(event),
        }
    }

    /// Does the work of one tick's time.
    pub(super) fn step(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        let session = &mut self.session;
        match (&mut self.net, &mut self.dev_keys) {
            _ if session.has_ended() => Ok(()),
            (Some(net), _) => {
                net.exchange();
                while net.confirm(session, stage)? {}
                net.predict(session, stage);
                Ok(())
            }
            (None, Some(dev_keys)) => dev_keys.step(session, stage),
            (None, None) => session.step(stage),
        }
    }

    /// Draws what the player should see on the stage's screen, and returns its palette.
    #[cfg_attr(not(all(feature = "window", not(target_family = "wasm"))), expect(dead_code))]
    pub(super) fn draw(&mut self, stage: &mut dyn Stage) -> Palette {
        match (&mut self.net, &mut self.dev_keys) {
            (Some(net), _) => return net.draw(&self.session, stage),
            (None, Some(dev_keys)) => dev_keys.draw(&self.session, stage),
            (None, None) => _ = stage.draw(&self.session.cx.palette),
        }
        self.session.cx.palette.clone()
    }

    /// Ends the run, if it has not ended, and writes its outputs.
    pub(super) fn end(&mut self, stage: &mut dyn Stage) -> Result<(), Error> {
        let ended = self.session.end(stage);
        let Some(mut net) = self.net.take() else { return ended };
        let mut clock = RealTimeClock::new(self.session.cx.tick_rate);
        while !net.leave(&self.session)? {
            clock.wait();
        }
        ended
    }
}

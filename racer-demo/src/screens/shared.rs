//! What lasts from one screen to the next.

use t3d_core::input::{Actions, Input};
use t3d_core::kit::{Menu, MenuEvent};
use t3d_core::{Context, Storage};

use super::options::Options;
use crate::Error;
use crate::bindings::{Action, bindings};
use crate::lan::{Client, Host};
use crate::launch::{Launch, Start};
use crate::rules::{CARS, RaceState, Report, Setup};
use crate::sound::{Cue, Sounds};
use crate::store::BestLaps;
use crate::view::Art;

/// Who the player is racing with.
#[derive(Debug)]
pub(crate) enum Party {
    Solo,
    Host(Host),
    /// The host's `setup` comes with the seat.
    Guest {
        client: Client,
        setup: Option<Setup>,
    },
}

impl Party {
    pub(super) fn own_car(&self) -> usize {
        match self {
            Party::Guest { client, .. } => client.car(),
            _ => 0,
        }
    }

    /// The cars that have a person in them.
    pub(super) fn players(&self) -> [bool; CARS] {
        match self {
            Party::Solo => std::array::from_fn(|car| car == 0),
            Party::Host(host) => host.players(),
            Party::Guest { client, .. } => client.players(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Shared {
    pub(crate) launch: Launch,
    pub(crate) autopilot: bool,
    pub(crate) is_in_browser: bool,
    pub(crate) art: Art,
    pub(crate) sounds: Sounds,
    pub(crate) party: Party,
    pub(crate) report: Report,
    /// Ticks since the start, for whatever blinks or bobs.
    pub(crate) tick: u32,
    pub(super) actions: Actions<Action>,
    pub(super) options: Options,
    pub(super) best_laps: BestLaps,
    /// Whether `best_laps` has changed since it was put in the storage.
    pub(super) has_new_best_lap: bool,
    /// The address last tried, whether or not anyone was there.
    pub(super) host_address: String,
}

impl Shared {
    pub(crate) fn new(cx: &Context, start: Start, launch: Launch) -> Result<Shared, Error> {
        Ok(Shared {
            autopilot: start.autopilot,
            is_in_browser: start.is_in_browser,
            art: Art::load(cx.assets())?,
            sounds: Sounds::load(cx.assets(), launch.audio.clone())?,
            party: Party::Solo,
            report: Report::new(RaceState::default()),
            tick: 0,
            actions: bindings(),
            options: Options::new(start.setup),
            best_laps: if start.is_in_browser {
                BestLaps::from_storage(cx.storage())
            } else {
                start.best_laps
            },
            has_new_best_lap: false,
            host_address: launch.store.last_host(),
            launch,
        })
    }

    /// A browser has no data folder, so there the engine's storage keeps the laps.
    pub(crate) fn store_best_laps(&mut self, storage: &mut Storage) {
        if std::mem::take(&mut self.has_new_best_lap) {
            self.best_laps.put_in(storage);
        }
    }

    /// The race at hand: the host's, or else the one chosen here.
    pub(crate) fn setup(&self) -> &Setup {
        match &self.party {
            Party::Guest { setup: Some(setup), .. } => setup,
            _ => self.options.setup(),
        }
    }

    pub(crate) fn is_at_last_tick(&self) -> bool {
        self.report.state().tick >= self.launch.last_tick
    }

    /// Disconnects, and silences the cars.
    pub(crate) fn leave_party(&mut self) {
        self.party = Party::Solo;
        self.sounds.stop_cars();
    }

    /// Whether `action` began in this tick, with a click if it did.
    pub(super) fn clicked(&self, input: &Input, action: Action) -> bool {
        let pressed = self.actions.pressed(input, action);
        if pressed {
            self.sounds.play(Cue::Click);
        }
        pressed
    }

    /// Works a menu, with a click for each move or press. Returns a press, or else a wish to go back.
    pub(super) fn work(&self, menu: &mut Menu<usize>, input: &Input) -> Option<MenuEvent<usize>> {
        let mut heard = menu.update(input).inspect(|&event| {
            if event != MenuEvent::Back {
                self.sounds.play(Cue::Click);
            }
        });
        heard.find(|event| !matches!(event, MenuEvent::Selected(_)))
    }

    /// -1, 0 or 1, for a press of left or right.
    pub(super) fn sideways(&self, input: &Input) -> isize {
        isize::from(self.clicked(input, Action::Right))
            - isize::from(self.clicked(input, Action::Left))
    }
}

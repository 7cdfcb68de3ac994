//! The race, from the countdown to the frozen picture of its end.

use std::time::Duration;

use t3d_core::input::Input;
use t3d_core::{Context, Surface};

use super::lobby::Lobby;
use super::menu::Menu;
use super::remote_driver::RemoteDriver;
use super::shared::{Party, Shared};
use super::{Next, Screen, result};
use crate::Error;
use crate::bindings::{self, Action};
use crate::lan::HostUpdate;
use crate::rules::{CARS, Controls, Race, RaceState, Report, TICK_RATE, TOP_SPEED};
use crate::sound::Cue;
use crate::view::hud::Hud;
use crate::view::widgets::{self, BANNER};
use crate::view::{HEIGHT, Scene, WIDTH, ink};

/// The result ignores the buttons that drive for this long, so that none dismisses it by accident.
const RESULT_GRACE_TICKS: u32 = TICK_RATE * 3 / 4;
/// A guest sees the result for this long, however soon the host leaves.
const RESULT_READING_TICKS: u32 = 4 * TICK_RATE;
/// The most ticks that a guest who has fallen behind goes through in one.
const MAX_CATCH_UP: u32 = 2 * TICK_RATE;

/// Where the race's states come from.
#[derive(Debug)]
enum Source {
    Here(Box<Race>),
    /// Holds the computer driver, if this guest has no player.
    Host(Option<RemoteDriver>),
}

#[derive(Debug)]
pub(crate) struct RaceScreen {
    source: Source,
    scene: Scene,
    hud: Hud,
    /// The cars that have a person in them. It stops changing at the end, for the result.
    players: [bool; CARS],
    is_paused: bool,
    ticks_since_end: u32,
    has_set_record: bool,
    /// Why the host is gone, until the result has been read.
    lost_host: Option<Error>,
}

impl RaceScreen {
    /// Starts a race here, and for the guests if there are any.
    pub(crate) fn start(shared: &mut Shared, cx: &mut Context) -> Screen {
        let race = Race::new(shared.setup(), cx.rng().next_u64());
        let state = *race.state();
        if let Party::Host(host) = &shared.party {
            host.send_state(&state);
        }
        RaceScreen::open(shared, Source::Here(Box::new(race)), state)
    }

    /// Follows the race that the host has started.
    pub(super) fn follow(shared: &mut Shared, cx: &Context, state: RaceState) -> Screen {
        let driver = || RemoteDriver::new(shared.setup(), shared.party.own_car(), cx.seed());
        let source = Source::Host(shared.autopilot.then(driver));
        RaceScreen::open(shared, source, state)
    }

    fn open(shared: &mut Shared, source: Source, state: RaceState) -> Screen {
        let own = shared.party.own_car();
        shared.report = Report::new(state);
        shared.sounds.start_cars();
        shared.sounds.follow(&state, own);
        let setup = shared.setup();
        Screen::Race(Box::new(RaceScreen {
            source,
            scene: Scene::new(&setup.track, &shared.art, &state, own),
            hud: Hud::new(setup, own, shared.best_laps.of(&setup.track)),
            players: shared.party.players(),
            is_paused: false,
            ticks_since_end: 0,
            has_set_record: false,
            lost_host: None,
        }))
    }

    pub(super) fn status(&self, shared: &Shared) -> &'static str {
        match shared.report.state() {
            state if state.is_over() => result::headline(state, shared.party.own_car()),
            _ if self.is_paused => "paused",
            _ if self.hud.is_wrong_way() => "wrong way",
            state if state.is_green() => "racing",
            _ => "countdown",
        }
    }

    pub(super) fn update(&mut self, shared: &mut Shared, cx: &mut Context) -> Next {
        if shared.clicked(cx.input(), Action::Leave) {
            return Ok(Some(to_menu(shared)));
        }
        if shared.report.state().is_over() {
            self.ticks_since_end = self.ticks_since_end.saturating_add(1);
            if let Some(next) = self.update_result(shared, cx) {
                return Ok(Some(next));
            }
        } else {
            self.players = shared.party.players();
            self.update_pause(shared, cx.input());
            if !self.is_paused {
                self.drive(shared, cx);
            }
        }
        let next = match self.lost_host.take() {
            Some(error) => Err(error),
            None => self.receive_from_host(shared, cx),
        };
        match next {
            Err(error) if (1..RESULT_READING_TICKS).contains(&self.ticks_since_end) => {
                self.lost_host = Some(error);
                Ok(None)
            }
            next => next,
        }
    }

    /// Only a single-player race can be paused, since others would be kept waiting.
    fn update_pause(&mut self, shared: &mut Shared, input: &Input) {
        if matches!(shared.party, Party::Solo) && shared.clicked(input, Action::Pause) {
            self.is_paused = !self.is_paused;
            if self.is_paused {
                shared.sounds.stop_cars();
            } else {
                shared.sounds.start_cars();
            }
        }
    }

    fn drive(&mut self, shared: &mut Shared, cx: &mut Context) {
        let by_hand = bindings::controls(&shared.actions, cx.input());
        match (&mut self.source, &mut shared.party) {
            (Source::Host(computer), Party::Guest { client, .. }) => {
                let state = *shared.report.state();
                client.drive(computer.as_mut().map_or(by_hand, |it| it.controls(state, client)));
            }
            (Source::Host(_), _) => {}
            (Source::Here(race), party) => {
                let mut controls: [Option<Controls>; CARS] = match party {
                    Party::Host(host) => host.controls(),
                    _ => [None; CARS],
                };
                controls[0] = (!shared.autopilot).then_some(by_hand);
                race.step(controls);
                let state = *race.state();
                if let Party::Host(host) = party {
                    host.send_state(&state);
                }
                self.show(shared, cx, state);
            }
        }
    }

    fn receive_from_host(&mut self, shared: &mut Shared, cx: &mut Context) -> Next {
        for extra in 0..MAX_CATCH_UP {
            let has_stopped = shared.report.state().is_over() || shared.is_at_last_tick();
            let Party::Guest { client, setup } = &mut shared.party else { break };
            if extra > 0 && (has_stopped || !client.is_behind()) {
                break;
            }
            match client.poll()? {
                Some(HostUpdate::State(state)) if state.tick > 0 => self.show(shared, cx, *state),
                Some(HostUpdate::State(state)) => {
                    return Ok(Some(RaceScreen::follow(shared, cx, *state)));
                }
                Some(HostUpdate::Lobby(next)) => {
                    *setup = Some(next);
                    shared.sounds.stop_cars();
                    return Ok(Some(Screen::Lobby(Lobby::reopen(shared))));
                }
                None => break,
            }
        }
        Ok(None)
    }

    /// Takes in the next tick of the race.
    fn show(&mut self, shared: &mut Shared, cx: &mut Context, state: RaceState) {
        let own = shared.party.own_car();
        let before = shared.report.state().progress[own];
        shared.report.add(state);
        self.scene.update(&state);
        self.hud.update(&state);
        shared.sounds.follow(&state, own);

        let (car, progress) = (&state.cars[own], &state.progress[own]);
        if car.impact > 1.0 {
            for pad in 0..Input::MAX_PADS {
                cx.rumble(pad, car.impact / TOP_SPEED, 0.5, Duration::from_millis(120));
            }
        }
        let has_crossed = progress.lap_began != before.lap_began && before.finish.is_none();
        if let Some(lap) = progress.last_lap.filter(|_| has_crossed) {
            self.record_lap(shared, lap);
        }
        if state.is_over() {
            shared.sounds.stop_cars();
            shared.sounds.play(if progress.finish.is_some() { Cue::Win } else { Cue::Lose });
        }
    }

    fn record_lap(&mut self, shared: &mut Shared, ticks: u32) {
        let track = shared.setup().track.clone();
        shared.sounds.play(Cue::Lap);
        self.hud.is_new_record = shared.best_laps.offer(&track, ticks);
        if self.hud.is_new_record {
            (self.hud.record, self.has_set_record) = (Some(ticks), true);
            shared.launch.store.save_lap(&track, ticks);
            shared.has_new_best_lap = true;
        }
    }

    fn update_result(&self, shared: &mut Shared, cx: &mut Context) -> Option<Screen> {
        let input = cx.input();
        match shared.party {
            _ if self.ticks_since_end < RESULT_GRACE_TICKS => None,
            _ if shared.clicked(input, Action::Back) => Some(to_menu(shared)),
            Party::Guest { .. } => None,
            Party::Host(_) if shared.clicked(input, Action::Lobby) => {
                Some(Screen::Lobby(Lobby::reopen(shared)))
            }
            _ => shared.clicked(input, Action::Confirm).then(|| RaceScreen::start(shared, cx)),
        }
    }

    pub(super) fn draw(&self, shared: &Shared, screen: &mut Surface) {
        let (art, state) = (&shared.art, shared.report.state());
        self.scene.draw(screen, art, state);
        if state.is_over() {
            return result::draw(shared, screen, self.players, self.has_set_record);
        }
        if !self.is_paused {
            self.hud.draw_messages(screen, art, &self.scene, state, self.players);
        }
        self.hud.draw(screen, art, state);
        if self.is_paused {
            screen.remap_rect(screen.bounds(), &art.shadow);
            screen.text_with("PAUSED", (WIDTH / 2, HEIGHT / 2), ink::WHITE, BANNER.scale(6));
            widgets::hints(screen, art, &[("P", "Go on"), ("Esc", "Menu")]);
        }
    }
}

fn to_menu(shared: &mut Shared) -> Screen {
    shared.leave_party();
    Screen::Menu(Menu::new(None))
}

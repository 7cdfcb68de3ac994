//! Machines that each poll once a tick, joined by a link that can be as bad as a test likes.

use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use t3d_input::Event;

use crate::app::context::Context;
use crate::app::driver::Driver;
use crate::app::error::AnyError;
use crate::app::game::Game;
use crate::app::launch::{Builder, GameBuilder, launch};
use crate::app::net::guest::Guest;
use crate::app::net::host::Host;
use crate::app::net::link::{Inbox, Link, Socket};
use crate::app::netplay::Lobby;
use crate::app::options::Options;
use crate::app::stage::Picture;
use crate::app::start::{Start, open_saver};
use crate::value::error::Error;
use crate::value::rng::Rng;

const TICK_MILLISECONDS: f32 = 1000.0 / 60.0;

#[derive(Clone, Copy)]
pub(super) struct Quality {
    pub(super) round_trip: f32,
    /// Each way, a packet takes up to this many milliseconds more or less.
    pub(super) jitter: f32,
    pub(super) loss: f32,
    pub(super) repeats: f32,
    pub(super) damage: f32,
}

pub(super) const CLEAN: Quality =
    Quality { round_trip: 150.0, jitter: 0.0, loss: 0.0, repeats: 0.0, damage: 0.0 };
pub(super) const BAD: Quality =
    Quality { jitter: 25.0, loss: 0.1, repeats: 0.05, damage: 0.02, ..CLEAN };

#[derive(Clone)]
pub(super) struct Sent {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) bytes: Vec<u8>,
}

struct Port(usize, Arc<Mutex<Vec<Sent>>>);

impl Socket for Port {
    fn send(&self, to: SocketAddr, bytes: &[u8]) {
        self.1.lock().unwrap().push(Sent {
            from: self.0,
            to: usize::from(to.port() - 1),
            bytes: bytes.to_vec(),
        });
    }
}

pub(super) fn address(machine: usize) -> SocketAddr {
    ([127, 0, 0, 1], machine as u16 + 1).into()
}

pub(super) fn options() -> Options {
    Options { has_snapshots: true, ..Options::new("Arena".to_owned(), (8, 2)) }
}

type Build<G> = Box<dyn FnMut(&mut Context) -> Result<G, AnyError>>;

pub(super) struct Machine<G> {
    options: Options,
    builder: GameBuilder<G, u8, Build<G>>,
    pub(super) inbox: Inbox,
    pub(super) lobby: Option<Box<dyn Lobby>>,
    pub(super) driver: Option<Driver>,
    /// The polls from the game's building to its end.
    pub(super) polls: u64,
    pub(super) is_stopped: bool,
    pub(super) error: Option<Error>,
}

impl<G: Game> Machine<G> {
    pub(super) fn game(&mut self) -> &mut G {
        &mut self.builder.stage.as_mut().unwrap().game
    }

    pub(super) fn cx(&self) -> &Context {
        &self.driver.as_ref().unwrap().session.cx
    }

    pub(super) fn tick(&self) -> u64 {
        self.driver.as_ref().map_or(0, |driver| driver.session.cx.tick)
    }

    pub(super) fn send(&mut self, event: Event) {
        self.driver.as_mut().unwrap().push(event);
    }

    /// The pixels that the player sees.
    pub(super) fn shown(&mut self) -> Vec<u8> {
        self.driver.as_mut().unwrap().draw(self.builder.stage());
        let Picture::Indexed(screen) = self.builder.stage().screen().picture() else {
            unreachable!()
        };
        screen.pixels().to_vec()
    }

    /// Closes its window.
    pub(super) fn close(&mut self) {
        self.driver.as_mut().unwrap().session.end(self.builder.stage()).unwrap();
    }

    fn is_busy(&self) -> bool {
        !self.is_stopped
            && (self.lobby.is_some()
                || self.driver.as_ref().is_some_and(|driver| driver.net.is_some()))
    }

    fn poll(&mut self) -> Result<(), Error> {
        if let Some(mut lobby) = self.lobby.take() {
            match lobby.poll()? {
                None => self.lobby = Some(lobby),
                Some((start, net)) => {
                    self.driver = Some(launch(
                        self.options.clone(),
                        &mut self.builder,
                        true,
                        Some(start),
                        Some(net),
                    )?);
                }
            }
        } else if let Some(driver) = &mut self.driver {
            if driver.session.has_ended() {
                let mut net = driver.net.take().unwrap();
                driver.net = (!net.leave(&driver.session)?).then_some(net);
            } else {
                self.polls += 1;
                driver.step(self.builder.stage())?;
            }
        }
        Ok(())
    }
}

pub(super) struct Network<G> {
    pub(super) machines: Vec<Machine<G>>,
    quality: Quality,
    rng: Rng,
    now: f32,
    outbox: Arc<Mutex<Vec<Sent>>>,
    in_flight: Vec<(f32, Sent)>,
    /// The packets of the last step.
    pub(super) sent: Vec<Sent>,
    /// Whether packets from one machine do not reach another.
    pub(super) is_blocked: fn(usize, usize) -> bool,
}

impl<G: Game + Clone> Network<G> {
    pub(super) fn new(quality: Quality, seed: u64) -> Self {
        Self {
            machines: Vec::new(),
            quality,
            rng: Rng::new(seed),
            now: 0.0,
            outbox: Arc::default(),
            in_flight: Vec::new(),
            sent: Vec::new(),
            is_blocked: |_, _| false,
        }
    }

    /// Adds a machine. The first hosts for `players`, and the others join it.
    pub(super) fn add(
        &mut self,
        players: usize,
        options: Options,
        mut build: impl FnMut(&mut Context) -> G + 'static,
    ) {
        let (number, inbox) = (self.machines.len(), Inbox::default());
        let link =
            Link { socket: Arc::new(Port(number, self.outbox.clone())), inbox: inbox.clone() };
        let own = Start::new(&options, open_saver(&options, true).as_ref(), true).unwrap();
        let lobby: Box<dyn Lobby> = match number {
            0 => Box::new(Host::new(link, String::new(), players, &options, own).unwrap()),
            _ => Box::new(Guest::new(link, address(0), &options, own).unwrap()),
        };
        let build: Build<G> = Box::new(move |cx| Ok(build(cx)));
        let builder = GameBuilder::new(build, Some(G::clone));
        let lobby = Some(lobby);
        self.machines.push(Machine {
            options,
            builder,
            inbox,
            lobby,
            driver: None,
            polls: 0,
            is_stopped: false,
            error: None,
        });
    }

    /// Lets one tick's time pass.
    pub(super) fn step(&mut self) {
        self.now += TICK_MILLISECONDS;
        for (_, Sent { from, to, bytes }) in
            self.in_flight.extract_if(.., |(due, _)| *due <= self.now)
        {
            self.machines[to].inbox.accept(address(from), &bytes);
        }
        for machine in self.machines.iter_mut().filter(|machine| machine.is_busy()) {
            machine.error = machine.poll().err().or(machine.error.take());
        }
        self.sent = std::mem::take(&mut self.outbox.lock().unwrap());
        let (rng, Quality { round_trip, jitter, loss, repeats, damage }) =
            (&mut self.rng, self.quality);
        for packet in self.sent.iter().filter(|packet| !(self.is_blocked)(packet.from, packet.to)) {
            for _ in 0..usize::from(!rng.chance(loss)) + usize::from(rng.chance(repeats)) {
                let mut packet = packet.clone();
                if rng.chance(damage) {
                    let place = rng.range(0..packet.bytes.len());
                    packet.bytes[place] ^= rng.range(1..=255u8);
                }
                self.in_flight
                    .push((self.now + round_trip / 2.0 + jitter * rng.range(-1.0..1.0f32), packet));
            }
        }
    }

    pub(super) fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step());
    }

    #[track_caller]
    pub(super) fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let has_finished = (0..20_000).any(|_| {
            self.step();
            is_done(self)
        });
        assert!(
            has_finished,
            "stuck at ticks {:?}",
            Vec::from_iter(self.machines.iter().map(Machine::tick))
        );
    }

    /// Runs until all have confirmed this many ticks.
    #[track_caller]
    pub(super) fn run_to_tick(&mut self, tick: u64) {
        self.run_until(|network| {
            network.machines.iter().all(|machine| machine.is_stopped || machine.tick() >= tick)
        });
    }

    #[track_caller]
    pub(super) fn run_to_end(&mut self) {
        self.run_until(|network| !network.machines.iter().any(Machine::is_busy));
    }
}

/// A host and its guests, with the options that `adjust` gives each.
pub(super) fn gather<G: Game + Clone + Default>(
    players: usize,
    quality: Quality,
    seed: u64,
    adjust: impl Fn(usize, &mut Options),
) -> Network<G> {
    let mut network = Network::new(quality, seed);
    for machine in 0..players {
        let mut options = Options { seed: (machine == 0).then_some(seed), ..options() };
        adjust(machine, &mut options);
        network.add(players, options, |_| G::default());
        // One at a time, so that each machine's number is its player's.
        network.run_until(|network| {
            network.machines[0].lobby.as_ref().unwrap().seats()[machine]
                != crate::app::netplay::Seat::Free
        });
    }
    network
}

//! The game's side of hosting. Nothing here waits on the network, but for [`Host::close`].

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::message::ToClient;
use super::server::{self, Seats, Server};
use crate::Error;
use crate::rules::{CARS, Controls, RaceState, Setup};

/// Controls older than this are not obeyed: the computer drives until newer ones come.
const STALE_AFTER: Duration = Duration::from_millis(750);

/// A race that others can join. Dropping it tells them that it is over.
#[derive(Debug)]
pub struct Host {
    address: SocketAddr,
    outbox: Sender<ToClient>,
    seats: Arc<Mutex<Seats>>,
    /// The numbers of the controls that were last handed to the race.
    acknowledged: [u32; CARS],
    thread: JoinHandle<()>,
}

impl Host {
    pub fn open(address: SocketAddr, setup: &Setup) -> Result<Host, Error> {
        Host::listen(address, setup).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => {
                format!("cannot host on {address}: the port is already in use").into()
            }
            ErrorKind::AddrNotAvailable => {
                format!("cannot host on {address}: that is not an address of this machine").into()
            }
            _ => format!("cannot host on {address}: {error}").into(),
        })
    }

    fn listen(address: SocketAddr, setup: &Setup) -> io::Result<Host> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let seats = Arc::<Mutex<Seats>>::default();
        let server = Server::new(setup.clone(), Arc::clone(&seats));
        let (outbox, inbox) = mpsc::channel();
        let thread = thread::Builder::new()
            .name("host".into())
            .spawn(move || server.run(listener, &inbox))?;
        Ok(Host { address, outbox, seats, acknowledged: [0; CARS], thread })
    }

    /// Where it listens, with the port that the system chose if it was given port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The cars that have a player. The host has car 0.
    pub fn players(&self) -> [bool; CARS] {
        server::players(&self.seats())
    }

    /// The clients' controls for the next tick.
    pub fn controls(&mut self) -> [Option<Controls>; CARS] {
        let seats = self.seats();
        self.acknowledged = seats.map(|seat| seat.map_or(0, |seat| seat.number));
        seats.map(|seat| Some(seat.filter(|seat| seat.received.elapsed() < STALE_AFTER)?.controls))
    }

    /// Takes everyone to the lobby, and tells them of the next race.
    pub fn send_lobby(&self, setup: &Setup) {
        self.send(ToClient::Lobby(setup.clone()));
    }

    /// Sends a tick of the race. Tick 0 starts it, and shuts out newcomers until it is over.
    pub fn send_state(&self, state: &RaceState) {
        self.send(ToClient::State { state: Box::new(*state), acknowledged: self.acknowledged });
    }

    /// Waits, a few seconds at most, until the clients have all that was sent.
    pub fn close(self) {
        drop(self.outbox);
        if self.thread.join().is_err() {
            log::error!("the host's network thread failed");
        }
    }

    fn send(&self, message: ToClient) {
        // The thread outlives this sender, unless it panicked, which `close` reports.
        self.outbox.send(message).ok();
    }

    fn seats(&self) -> Seats {
        *self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// The addresses that others can type to reach a host that listens on `address`, the likeliest first.
pub fn reachable_at(address: SocketAddr) -> Vec<SocketAddr> {
    if !address.ip().is_unspecified() {
        return vec![address];
    }
    let mut ips = own_ips();
    ips.retain(|ip| ip.is_ipv4() == address.is_ipv4());
    ips.sort_by_key(IpAddr::is_loopback);
    ips.into_iter().map(|ip| SocketAddr::new(ip, address.port())).collect()
}

#[cfg(not(target_family = "wasm"))]
fn own_ips() -> Vec<IpAddr> {
    if_addrs::get_if_addrs().unwrap_or_default().iter().map(if_addrs::Interface::ip).collect()
}

/// A page cannot listen.
#[cfg(target_family = "wasm")]
fn own_ips() -> Vec<IpAddr> {
    Vec::new()
}

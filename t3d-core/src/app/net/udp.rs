//! A real socket, with a thread that empties it.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::link::{Inbox, Link, Socket};
use crate::value::error::{Error, ErrorKind};

const DEFAULT_PORT: u16 = 7373;
/// How long closing the socket can take.
const READ_TIMEOUT: Duration = Duration::from_millis(30);

/// Also gives the address that it got, since the port may have been 0.
pub(super) fn listen(address: &str) -> Result<(Link, SocketAddr), Error> {
    let wanted = match address.trim().parse() {
        Ok(port) => (Ipv4Addr::UNSPECIFIED, port).into(),
        Err(_) => resolve(address)?,
    };
    open(wanted).map_err(|cause| failure(format!("cannot listen on {wanted}: {cause}")))
}

/// Also gives the host's address.
pub(super) fn connect(address: &str) -> Result<(Link, SocketAddr), Error> {
    let mut host = resolve(address)?;
    let (loopback, any): (IpAddr, IpAddr) = match host {
        SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()),
        SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()),
    };
    // That is what a host on this machine prints, if it listens on every address.
    if host.ip().is_unspecified() {
        host.set_ip(loopback);
    }
    let own = if host.ip().is_loopback() { loopback } else { any };
    let (link, _) =
        open((own, 0).into()).map_err(|cause| failure(format!("cannot open a socket: {cause}")))?;
    Ok((link, host))
}

/// The address for a waiting screen.
pub(super) fn shown(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("port {}", address.port())
    } else {
        address.to_string()
    }
}

/// IPv4 comes first, since that is what a host listens on unless it is told otherwise.
fn resolve(address: &str) -> Result<SocketAddr, Error> {
    let address = address.trim();
    if let Ok(ip) = address.trim_matches(['[', ']']).parse::<IpAddr>() {
        return Ok((ip, DEFAULT_PORT).into());
    }
    let found = if address.contains(':') {
        address.to_socket_addrs()
    } else {
        (address, DEFAULT_PORT).to_socket_addrs()
    };
    let not_found = |cause: &dyn std::fmt::Display| {
        failure(format!("cannot find the address {address:?}: {cause}"))
    };
    let first = found.map_err(|cause| not_found(&cause))?.min_by_key(SocketAddr::is_ipv6);
    first.ok_or_else(|| not_found(&"no machine has that name"))
}

fn open(address: SocketAddr) -> io::Result<(Link, SocketAddr)> {
    let socket = UdpSocket::bind(address)?;
    socket.set_read_timeout(Some(READ_TIMEOUT))?;
    let (address, inbox, is_closed) = (socket.local_addr()?, Inbox::default(), Arc::default());
    let reader = (socket.try_clone()?, inbox.clone(), Arc::clone(&is_closed));
    let thread = thread::Builder::new()
        .name("t3d net".into())
        .spawn(move || receive(&reader.0, &reader.1, &reader.2))?;
    let socket = Arc::new(Udp { socket, is_closed, thread: Some(thread) });
    Ok((Link { socket, inbox }, address))
}

/// Between ticks, a flood would fill the system's buffer and push the real packets out.
fn receive(socket: &UdpSocket, inbox: &Inbox, is_closed: &AtomicBool) {
    let mut buffer = vec![0; usize::from(u16::MAX)];
    while !is_closed.load(Ordering::Relaxed) {
        match socket.recv_from(&mut buffer) {
            Ok((length, from)) => inbox.accept(from, &buffer[..length]),
            // Besides timing out, Windows reports here that a player's port has closed.
            Err(_) => thread::sleep(Duration::from_micros(100)),
        }
    }
}

struct Udp {
    socket: UdpSocket,
    is_closed: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Socket for Udp {
    fn send(&self, to: SocketAddr, bytes: &[u8]) {
        // A packet that cannot be sent is one more that is lost.
        _ = self.socket.send_to(bytes, to);
    }
}

/// Waits for the thread, so that the port is free to be used again.
impl Drop for Udp {
    fn drop(&mut self) {
        self.is_closed.store(true, Ordering::Relaxed);
        _ = self.thread.take().map(JoinHandle::join);
    }
}

fn failure(message: String) -> Error {
    Error::new(ErrorKind::Network, message)
}

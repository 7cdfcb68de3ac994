//! Addresses as people type them.

use std::net::{IpAddr, SocketAddr, ToSocketAddrs};

use crate::Error;

/// The port when none is given.
pub const DEFAULT_PORT: u16 = 7373;

/// What `ADDR:PORT` or a bare `ADDR` stands for, IPv4 first; never nothing. A name is looked up.
pub fn resolve(address: &str) -> Result<Vec<SocketAddr>, Error> {
    let address = address.trim();
    let found = match address.trim_matches(['[', ']']).parse::<IpAddr>() {
        Ok(ip) => return Ok(vec![SocketAddr::new(ip, DEFAULT_PORT)]),
        Err(_) if address.contains(':') => address.to_socket_addrs(),
        Err(_) => (address, DEFAULT_PORT).to_socket_addrs(),
    };
    let mut found: Vec<SocketAddr> = found.into_iter().flatten().collect();
    if found.is_empty() {
        let example = format!("192.168.1.20:{DEFAULT_PORT}");
        return Err(format!("cannot find {address:?}; an address looks like {example}").into());
    }
    found.sort_by_key(SocketAddr::is_ipv6);
    Ok(found)
}

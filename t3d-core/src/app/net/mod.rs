//! Rollback over UDP. `docs/netplay.md` describes the protocol.
//!
//! From the bottom up: `packet` and `link` carry bytes; `rollback` wraps ggrs; `peer` agrees on each
//! tick's input and on who has left; `game` runs the ticks; `host` and `guest` are the lobby.

mod game;
mod guest;
mod host;
mod link;
mod packet;
mod peer;
mod remote;
mod rollback;
mod terms;
#[cfg(test)]
mod tests;
mod tick_input;
mod udp;

use self::guest::Guest;
use self::host::Host;
use super::netplay::Lobby;
use super::options::Options;
use super::players::{MAX_PLAYERS, NetRole};
use super::start::{Start, open_saver};
use super::terminal::print_line;
use crate::value::error::Error;

pub(super) fn open_lobby(
    role: &NetRole,
    options: &Options,
    is_headless: bool,
) -> Result<Box<dyn Lobby>, Error> {
    let own = Start::new(options, open_saver(options, is_headless).as_ref(), is_headless)?;
    match role {
        NetRole::Host { players, .. } if !(2..=MAX_PLAYERS).contains(players) => Err(
            Error::invalid(format!("a network game has 2 to {MAX_PLAYERS} players, not {players}")),
        ),
        NetRole::Host { address, players } => {
            let (link, address) = udp::listen(address)?;
            let host = Host::new(link, udp::shown(address), *players, options, own)?;
            print_line(&format!("listening on {address}"));
            Ok(Box::new(host))
        }
        NetRole::Guest { address } => {
            let (link, host) = udp::connect(address)?;
            Ok(Box::new(Guest::new(link, host, options, own)?))
        }
    }
}

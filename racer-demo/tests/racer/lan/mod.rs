//! Racing over a LAN, on loopback only.

mod bad_peers;
mod lobby;
#[cfg(unix)]
mod processes;
mod stream;

use std::net::SocketAddr;

use racer_demo::lan::{Client, Host, HostUpdate};
use t3d_test_rig::wait_for;

use crate::play::tiny_race;

/// Makes one test of functions that mostly wait on a clock, so that they wait at the same time.
macro_rules! side_by_side {
    ($test:ident: $($case:ident),+ $(,)?) => {
        #[test]
        fn $test() {
            std::thread::scope(|scope| {
                $(std::thread::Builder::new().name(stringify!($case).into()).spawn_scoped(scope, $case).unwrap();)+
            });
        }
    };
}
use side_by_side;

fn any_port() -> SocketAddr {
    "127.0.0.1:0".parse().unwrap()
}

fn host() -> Host {
    Host::open(any_port(), &tiny_race()).unwrap()
}

fn next_update(client: &mut Client) -> Result<HostUpdate, String> {
    wait_for("an update from the host", || {
        client.poll().map_err(|error| error.to_string()).transpose()
    })
}

/// A client that has been given a seat.
fn guest(address: SocketAddr) -> Client {
    let mut client = Client::join(&address.to_string());
    assert_eq!(next_update(&mut client), Ok(HostUpdate::Lobby(tiny_race())));
    client
}

//! Racing over a LAN. The host simulates; clients send controls and are sent every tick.
//!
//! Each side's sockets live on one thread of their own, which talks to the game through queues.

mod address;
mod client;
mod frame;
mod host;
mod link;
mod message;
mod peer;
mod server;
mod stall;

pub use self::address::{DEFAULT_PORT, resolve};
pub use self::client::{Client, HostUpdate};
pub use self::frame::{Decoder, Garbled, encode};
pub use self::host::{Host, reachable_at};
pub use self::message::{MAGIC, PROTOCOL_VERSION, Refusal, ToClient, ToHost};
pub use self::server::MAX_WAITING;

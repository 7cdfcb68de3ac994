//! What the loop sees of network play. `net` does the work, in a build that has it.

use t3d_input::Event;

use super::players::NetRole;
use super::session::Session;
use super::stage::Stage;
use super::start::Start;
use crate::graphics::palette::Palette;
use crate::value::error::Error;

/// Gathers the players, before the game is built.
pub(super) trait Lobby {
    /// Call it once in each tick's time. It gives the game's start and its link when all are in.
    fn poll(&mut self) -> Result<Option<Agreement>, Error>;

    /// The part that this player has, with the address that it came to.
    #[cfg_attr(not(all(feature = "window", not(target_family = "wasm"))), expect(dead_code))]
    fn role(&self) -> NetRole;

    /// The seat of each player, once the host has answered.
    #[cfg_attr(not(all(feature = "window", not(target_family = "wasm"))), expect(dead_code))]
    fn seats(&self) -> Vec<Seat>;
}

pub(super) type Agreement = (Start, Box<dyn Netplay>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(all(feature = "net", not(target_family = "wasm"))), expect(dead_code))]
pub(super) enum Seat {
    Own,
    Taken(std::net::SocketAddr),
    Free,
}

/// A game on the network. The session runs only ticks whose input is final. A copy of the game
/// runs ahead on predicted input, and that one is shown and heard.
pub(super) trait Netplay: Send + Sync {
    /// Takes charge of a session whose game has just been built.
    fn begin(&mut self, session: &mut Session, stage: &mut dyn Stage);

    /// Queues an event of the player at this machine.
    fn push(&mut self, event: Event);

    /// Sends and receives. Call it once in each tick's time.
    fn exchange(&mut self);

    /// Runs the session's next tick if its input is final, and returns whether it did.
    fn confirm(&mut self, session: &mut Session, stage: &mut dyn Stage) -> Result<bool, Error>;

    /// Brings the copy up to date, once no more can be confirmed.
    fn predict(&mut self, session: &mut Session, stage: &mut dyn Stage);

    /// Draws the copy, and returns its palette.
    fn draw(&mut self, session: &Session, stage: &mut dyn Stage) -> Palette;

    /// Takes no more part. Call it once in each tick's time, until it returns that the others have
    /// what they need from this player. It fails if the games came to differ in their last ticks.
    fn leave(&mut self, session: &Session) -> Result<bool, Error>;
}

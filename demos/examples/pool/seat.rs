//! Who plays for each side.

use t3d_core::Context;

/// By player, as the others and as that player see it.
const NAMES: [[&str; 2]; Context::MAX_PLAYERS] = [
    ["Player 1", "Player 1 (you)"],
    ["Player 2", "Player 2 (you)"],
    ["Player 3", "Player 3 (you)"],
    ["Player 4", "Player 4 (you)"],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seat {
    Person(&'static str),
    Computer(&'static str),
    /// A player of a network game. With more than two, players 0 and 2 are partners, as are 1 and 3.
    Remote(usize),
}

impl Seat {
    pub(crate) fn player(self) -> Option<usize> {
        if let Self::Remote(player) = self { Some(player) } else { None }
    }

    pub(crate) fn name(self, local_player: Option<usize>) -> &'static str {
        match self {
            Self::Person(name) | Self::Computer(name) => name,
            Self::Remote(player) => NAMES[player][usize::from(local_player == Some(player))],
        }
    }

    /// The partner, if there is one. Partners take turns to come to the table.
    pub(crate) fn or_partner(self, cx: &Context) -> Self {
        let partner = self.player().map(|player| player ^ 2);
        partner
            .filter(|&partner| partner < cx.player_count() && !cx.has_left(partner))
            .map_or(self, Self::Remote)
    }

    /// For a player who has left: the partner, or else the computer.
    pub(crate) fn or_stand_in(self, cx: &Context) -> Self {
        let is_here = |seat: &Self| seat.player().is_none_or(|player| !cx.has_left(player));
        [self, self.or_partner(cx)].into_iter().find(is_here).unwrap_or(Self::Computer("Computer"))
    }
}

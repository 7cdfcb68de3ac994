//! The computer player: it steps off each board's exit and steers for the next board.

use crate::boards::{BOARD_SIZE, Kind};
use crate::world::{PLAYER_SIZE, RUN_SPEED, VIEW_HEIGHT, World};

/// The steering for this tick, from -1 to 1.
pub(crate) fn steer(world: &World) -> f32 {
    let mut boards = world.boards.iter().skip_while(|board| board.number < world.last_board);
    let (Some(board), Some(next)) = (boards.next(), boards.next()) else { return 0.0 };

    let goal = if world.feet.y > board.pos.y {
        next.pos.x
    } else if next.pos.y > world.top + VIEW_HEIGHT - 20.0 && board.kind != Kind::Crumbling {
        board.pos.x
    } else {
        board.pos.x + board.exit * (BOARD_SIZE.x / 2.0 + PLAYER_SIZE.x)
    };
    ((goal - world.feet.x) / RUN_SPEED).clamp(-1.0, 1.0)
}

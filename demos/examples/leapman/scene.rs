//! The shaft and all that is in it, as BOBs that follow the [`World`].

use std::collections::BTreeMap;

use t3d_core::Error;
use t3d_core::prelude::*;

use crate::art::{self, BOARD_HEADROOM, WALL_HEIGHT};
use crate::boards::{Kind, SHAFT_WIDTH};
use crate::colors::{self, INK};
use crate::world::{Ending, World};

pub(crate) const SIDE_WALL: i32 = 12;
pub(crate) const SHAFT: Rect = Rect::new(SIDE_WALL, 0, SHAFT_WIDTH as i32, 240);

#[derive(Clone)]
pub(crate) struct Scene {
    player: Bob,
    /// By board number.
    boards: BTreeMap<u32, Bob>,
    /// By [`Kind`].
    board_sheets: [Sheet; 4],
    torch: Bob,
    glows: [Sprite; 3],
    torchlight: Remap,
    back_wall: Surface,
    side_wall: Surface,
    spike: Sprite,
    top: i32,
}

impl Scene {
    pub(crate) fn new() -> Result<Self, Error> {
        let (mut player, mut torch) = (Bob::new(art::player()?), Bob::new(art::torch()?));
        (player.priority, player.ticks_per_frame, torch.ticks_per_frame) = (1, 5, 7);
        // The art has a generator of its own, so that it never changes a seed's boards.
        let mut rng = Rng::new(1);
        Ok(Self {
            player,
            boards: BTreeMap::new(),
            board_sheets: [
                art::board(Kind::Plain)?,
                art::board(Kind::Spring)?,
                art::board(Kind::Crumbling)?,
                art::board(Kind::Moving)?,
            ],
            torch,
            glows: [52, 35, 19].map(art::glow),
            torchlight: colors::torchlight(),
            back_wall: art::wall(SHAFT.w, 0, &mut rng),
            side_wall: art::wall(SIDE_WALL, 3, &mut rng),
            spike: art::spike()?,
            top: 0,
        })
    }

    pub(crate) fn restart(&mut self) {
        self.boards.clear();
        self.player.vel = Vec2::ZERO;
    }

    pub(crate) fn board_sprite(&self, kind: Kind) -> &Sprite {
        &self.board_sheets[kind as usize].frames()[0]
    }

    /// Moves and animates everything by one tick.
    pub(crate) fn follow(&mut self, world: &World) -> Result<(), Error> {
        self.top = world.top as i32;
        self.torch.animate();
        self.boards.retain(|&number, _| world.boards.iter().any(|board| board.number == number));
        for board in &world.boards {
            let sheet = &self.board_sheets[board.kind as usize];
            let bob = self.boards.entry(board.number).or_insert_with(|| Bob::new(sheet));
            bob.pos = board.bounds().pos - Vec2::new(0.0, BOARD_HEADROOM as f32);
            bob.ticks_per_frame = 4;
            bob.animate();
            match board.touched {
                None => bob.play(&sheet.animation("idle")?),
                Some(0) => bob.restart(&sheet.animation("touched")?),
                Some(_) => {}
            }
        }
        self.follow_player(world)
    }

    fn follow_player(&mut self, world: &World) -> Result<(), Error> {
        let player = &mut self.player;
        let name = match world.ending {
            Some(_) => "hurt",
            None if world.vel.y < 0.0 => "leap",
            None if !world.is_standing => "fall",
            None if world.vel.x != 0.0 => "walk",
            None => "stand",
        };
        player.animate();
        player.play(&player.sheet().animation(name)?);
        if world.vel.x != 0.0 {
            player.flip_x = world.vel.x < 0.0;
        }
        if world.ending == Some(Ending::Spiked) {
            player.vel.y = (player.vel.y + 0.12).min(6.0);
            player.pos += player.vel;
        } else {
            player.pos = (world.feet - Vec2::new(8.0, 20.0)).round().into();
        }
        Ok(())
    }

    pub(crate) fn draw(&self, screen: &mut Surface) {
        screen.set_clip(SHAFT);
        self.draw_back_wall(screen);
        screen.set_camera((-SHAFT.x, self.top));
        Bob::draw_all(self.boards.values().chain([&self.player]), screen);

        screen.set_camera((0, 0));
        for x in (SHAFT.x..SHAFT.right()).step_by(self.spike.width() as usize) {
            screen.blit(&self.spike, (x, 0));
        }
        screen.reset_clip();
        for (x, edge) in [(0, SHAFT.x - 1), (SHAFT.right(), SHAFT.right())] {
            for y in [0, WALL_HEIGHT] {
                screen.blit(&self.side_wall, (x, y - self.top % WALL_HEIGHT));
            }
            screen.vline(0, SHAFT.h, edge, INK);
        }
    }

    /// It moves at half speed, to look far away.
    fn draw_back_wall(&self, screen: &mut Surface) {
        screen.set_camera((-SHAFT.x, self.top / 2 % WALL_HEIGHT));
        for y in [0, WALL_HEIGHT] {
            screen.blit(&self.back_wall, (0, y));
        }
        let flicker = Point::new(0, self.torch.frame() as i32 % 2);
        for y in [0, WALL_HEIGHT] {
            for flame in [Point::new(46, y + 60), Point::new(162, y + 180)] {
                for glow in &self.glows {
                    let corner = Rect::centered(flame + flicker, glow.size()).top_left();
                    screen.blit_with(glow, corner, BlitOptions::new().shade(&self.torchlight));
                }
                screen.blit(self.torch.sprite(), flame - Point::new(3, 4));
            }
        }
    }
}

//! Tag for two to four, on one machine or over the network. Whoever is not "it" scores.
//!
//! Try `--host 127.0.0.1:7373` in one terminal and `--join 127.0.0.1:7373` in another, or the menu.

use t3d_core::Scaling;
use t3d_core::kit::{Menu, MenuEvent, MenuStyle};
use t3d_core::prelude::*;

const SCREEN: (i32, i32) = (320, 180);
const FIELD: Rect = Rect::new(0, 16, 320, 164);
const RADIUS: i32 = 7;
const COLORS: [u8; 4] = [Palette::YELLOW, Palette::CYAN, Palette::GREEN, Palette::PINK];
const CENTERED: TextOptions = TextOptions::new().align(Align::Center);

fn main() -> Result<(), t3d_core::Error> {
    let app = App::new("Tag", SCREEN).scaling(Scaling::Fit).players(2).dev_keys(true).flags();
    app.snapshots().run(|cx| Ok(Tag::new(cx)))
}

#[derive(Clone)]
struct Runner {
    pos: Vec2,
    score: u32,
    has_left: bool,
}

#[derive(Clone)]
struct Tag {
    menu: Option<Menu<&'static str>>,
    runners: Vec<Runner>,
    it: usize,
    /// The ticks until "it" can tag someone.
    truce: u32,
    /// This differs between the machines, so only `draw` uses it.
    local_player: Option<usize>,
}

impl Tag {
    fn new(cx: &mut Context) -> Self {
        let runner = |player| Runner {
            pos: Vec2::new(64.0 + 64.0 * player as f32, 98.0),
            score: 0,
            has_left: false,
        };
        // On one machine, the pad in slot 0 is the first player's and the keyboard is the second's.
        cx.set_keyboard_player(1);
        let (local_player, count) = (cx.local_player(), cx.player_count());
        let rows = ["Play here", "Host", "Join"].into_iter();
        let menu = rows.fold(Menu::new((30, 78, 260, 64), 16), |menu, row| menu.button(row, row));
        let menu = menu.text_field("Address", "Address", "127.0.0.1:7373", 64);
        Self {
            menu: local_player.is_none().then_some(menu),
            runners: (0..count).map(runner).collect(),
            it: cx.rng().range(0..count),
            truce: 60,
            local_player,
        }
    }

    fn play(&mut self, cx: &Context) {
        let room = FIELD.grown(-RADIUS);
        for (player, runner) in self.runners.iter_mut().enumerate() {
            let speed = if player == self.it { 2.2 } else { 2.0 };
            let to = runner.pos + Vec2::from(cx.player(player).direction()) * speed;
            runner.pos.x = to.x.clamp(room.x as f32, room.right() as f32);
            runner.pos.y = to.y.clamp(room.y as f32, room.bottom() as f32);
            runner.has_left = cx.has_left(player);
            runner.score += u32::from(player != self.it && !runner.has_left);
        }
        self.truce = self.truce.saturating_sub(1);
        let chaser = &self.runners[self.it];
        let is_caught = |runner: &Runner| {
            self.truce == 0 && runner.pos.distance(chaser.pos) < 2.0 * RADIUS as f32
        };
        let mut others = self
            .runners
            .iter()
            .enumerate()
            .filter(|(player, runner)| *player != self.it && !runner.has_left);
        if let Some((player, _)) = others.find(|(_, runner)| chaser.has_left || is_caught(runner)) {
            (self.it, self.truce) = (player, 60);
        }
    }
}

impl Game for Tag {
    fn update(&mut self, cx: &mut Context) {
        let Some(menu) = &mut self.menu else { return self.play(cx) };
        for event in menu.update(cx.input()) {
            match event {
                MenuEvent::Pressed("Host") => cx.host(menu.text("Address"), cx.player_count()),
                MenuEvent::Pressed("Join" | "Address") => cx.join(menu.text("Address")),
                MenuEvent::Pressed(_) => return self.menu = None,
                _ => {}
            }
        }
    }

    fn draw(&self, screen: &mut Surface) {
        screen.fill_rect(FIELD, Palette::DARK_GRAY);
        if let Some(menu) = &self.menu {
            screen.text_with("TAG", (160, 28), Palette::YELLOW, CENTERED.scale(3));
            let style = MenuStyle::new(Palette::LIGHT_GRAY, Palette::WHITE);
            return menu.draw(screen, style.highlight(Palette::DARK_BLUE));
        }
        for (player, runner) in
            self.runners.iter().enumerate().filter(|(_, runner)| !runner.has_left)
        {
            let name = if self.local_player == Some(player) {
                "You"
            } else {
                ["P1", "P2", "P3", "P4"][player]
            };
            screen.text(
                format_args!("{name} {}", runner.score / 60),
                (8 + 80 * player as i32, 4),
                COLORS[player],
            );
            if player == self.it {
                screen.fill_circle(
                    runner.pos,
                    RADIUS + 3,
                    if self.truce > 0 { Palette::WHITE } else { Palette::RED },
                );
            }
            screen.fill_circle(runner.pos, RADIUS, COLORS[player]);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        for runner in &self.runners {
            sum.write_vec2(runner.pos).write_u32(runner.score).write_bool(runner.has_left);
        }
    }
}

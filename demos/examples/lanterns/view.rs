//! What this machine shows of a level. It differs between machines, so no rule reads it.

use t3d_core::kit::{Burst, Camera, Darkness, Light, Particles, Typewriter};
use t3d_core::{MapObject, prelude::*};

use crate::media::{Media, Stage};
use crate::{SCREEN, level::Level};

pub(crate) const FLAME: [u8; 4] = [56, 57, 58, 59];
pub(crate) const INK: u8 = 1;
pub(crate) const SLATE: u8 = 2;
pub(crate) const CREAM: u8 = 5;
pub(crate) const CENTERED: TextOptions = TextOptions::new().outline(INK).align(Align::Center);
const SMOLDER: Burst = Burst::new(1).angle(-2.2..=-0.9).lifetime(30..=60);

#[derive(Clone)]
pub(crate) struct View {
    pub camera: Camera,
    pub sparks: Particles,
    pub speech: Option<Typewriter>,
    darkness: Darkness,
    ticks: usize,
}

impl View {
    pub(crate) fn new(stage: &Stage) -> Self {
        let camera = Camera::new(SCREEN).with_bounds(stage.map.scene_bounds());
        let mut camera = camera.with_dead_zone((24, 40)).with_smoothing(8);
        camera.jump_to(stage.start - Point::new(0, 40));
        let sparks = Particles::new(400).with_damping(0.95).with_sides(2, 1);
        Self { camera, sparks, speech: None, darkness: stage.darkness.clone(), ticks: 0 }
    }

    /// Keeps this machine's heroes in view, and reads them the sign that they stand by.
    pub(crate) fn follow(&mut self, level: &Level, media: &Media, cx: &Context) {
        let ours = level.party().filter(|hero| hero.is_local(cx)).map(|hero| hero.body.rect());
        self.camera.follow_all(ours.clone().map(|rect| rect.translated((0, -20))));

        let is_near =
            |sign: &&MapObject| ours.clone().any(|hero| hero.grown(14).overlaps(sign.rect()));
        let sign = level.map.objects_of_class("sign").find(is_near);
        let text = sign.and_then(|sign| sign.properties.text("text"));
        if text != self.speech.as_ref().map(Typewriter::text) {
            self.speech = text.map(|text| Typewriter::new(text).with_speed(0.8));
        }
        if let Some('a' | 'e' | 'i' | 'o' | 'u') = self.speech.as_mut().and_then(Typewriter::step) {
            cx.audio().play(&media.blip);
        }
    }

    pub(crate) fn animate(&mut self, map: &TileMap, is_dawn: bool) {
        self.ticks += 1;
        for lamp in map.objects_of_class("lit-lamp").filter(|_| self.ticks.is_multiple_of(16)) {
            self.sparks.burst(lamp.pos + Vec2::new(8.0, 8.0), SMOLDER);
        }
        self.sparks.step();
        self.darkness.daylight += if is_dawn { 0.005 } else { 0.0 };
    }

    pub(crate) fn draw(&self, screen: &mut Surface, level: &Level) {
        screen.set_camera(self.camera.top_left());
        for layer in level.map.scene_layers() {
            level.map.draw_scene_layer(screen, layer);
            if layer.name() == "things" {
                for hero in level.party().filter(|hero| hero.shield.remaining() % 8 < 5) {
                    // The palette has four shades of cloak for each player.
                    let cloak = Remap::new().with_range(40..=43, 40 + 4 * hero.player as u8);
                    hero.bob.draw_with(screen, BlitOptions::new().remap(&cloak));
                }
                level.bats.iter().for_each(|bat| bat.bob.draw(screen));
            }
        }
        let lanterns = level.party().map(|hero| {
            // Embers feed a lantern. A flare blazes, and then leaves it low for a while.
            let spent = hero.recharge.progress();
            let reach = if hero.is_flaring() { 146.0 - 720.0 * spent } else { 36.0 + 20.0 * spent };
            Light::new(hero.body.center(), reach + level.embers as f32)
        });
        let others = level.map.objects().iter().filter_map(|thing| self.light_of(thing));
        self.darkness.draw(screen, lanterns.chain(others));
        self.sparks.draw(screen, &FLAME);
        screen.set_camera(Point::ZERO);
    }

    fn light_of(&self, thing: &MapObject) -> Option<Light> {
        let (radius, strength) = match thing.class.as_str() {
            "lit-lamp" | "open-door" => (80.0, 1.0),
            "lamp" | "lift" => (34.0, 0.35),
            "ember" if thing.visible => (18.0, 0.6),
            _ => (thing.properties.float("radius")?, 0.7),
        };
        let flicker = math::sin(self.ticks as f32 / 9.0 + thing.id as f32);
        Some(Light::new(thing.rect().center(), radius + flicker).with_strength(strength))
    }

    pub(crate) fn draw_hud(&self, screen: &mut Surface, level: &Level) {
        let count = |class| level.map.objects_of_class(class).count() as i32;
        for lamp in 0..count("lit-lamp") + count("lamp") {
            let (rim, wick) =
                if lamp < count("lit-lamp") { (FLAME[2], FLAME[0]) } else { (3, INK) };
            screen.fill_circle((9 + 11 * lamp, 9), 4, rim);
            screen.fill_circle((9 + 11 * lamp, 9), 2, wick);
        }
        let embers = format_args!("Embers {}/{}", level.embers, count("ember"));
        screen.text_with(embers, (315, 5), FLAME[1], CENTERED.align(Align::Right));
        if self.ticks < 150 {
            let options = CENTERED.scale(2).reveal(self.ticks / 4);
            screen.text_with(title_of(&level.map), (160, 152), CREAM, options);
        } else if count("open-door") > 0 {
            screen.text_with("The door is open", (140, 5), CREAM, CENTERED);
        }
        if let Some(speech) = &self.speech {
            let options = TextOptions::new().wrap(264).line_spacing(2);
            draw_panel(screen, Rect::new(28, 26, 264, options.measure(speech.text()).1));
            speech.draw(screen, (28, 26), CREAM, options);
        }
    }
}

pub(crate) fn title_of(map: &TileMap) -> &str {
    map.properties().text("title").unwrap_or("")
}

pub(crate) fn draw_panel(screen: &mut Surface, around: Rect) {
    screen.fill_rect(around.grown(7), INK);
    screen.stroke_rect(around.grown(6), FLAME[3]);
}

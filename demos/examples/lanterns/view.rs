//! Draws a level.

use t3d_core::MapObject;
use t3d_core::kit::Light;
use t3d_core::prelude::*;

use crate::SCREEN;
use crate::hero::Hero;
use crate::level::{Level, flame_of};
use crate::media::{BRASS, CREAM, FLAME, INK, Media, SLATE};

pub(crate) const TEXT: TextOptions = TextOptions::new().outline(INK);
pub(crate) const CENTERED: TextOptions = TEXT.align(Align::Center);

impl Level {
    pub(crate) fn draw(&self, screen: &mut Surface, media: &Media) {
        screen.set_camera(self.camera.top_left());
        for layer in self.map.scene_layers() {
            self.map.draw_scene_layer(screen, layer);
            if layer.name() == "things" {
                let shows = |hero: &&Hero| hero.away.is_done() && hero.shield.remaining() % 8 < 5;
                for hero in self.heroes.iter().rev().filter(shows) {
                    hero.bob
                        .draw_with(screen, BlitOptions::new().remap(&media.cloaks[hero.player]));
                }
                self.bats.iter().for_each(|bat| bat.bob.draw(screen));
            }
        }
        let lanterns = self.heroes.iter().filter(|hero| hero.away.is_done()).map(|hero| {
            // Every ember makes the lanterns brighter.
            Light::new(hero.lantern(), 56.0 + self.embers as f32 + hero.flare_reach())
        });
        let others = self.map.objects().iter().filter_map(|thing| self.light_of(thing));
        self.darkness.draw(screen, lanterns.chain(others));
        self.sparks.draw(screen, &FLAME);
        screen.set_camera(Point::ZERO);
    }

    fn light_of(&self, thing: &MapObject) -> Option<Light> {
        let flicker = 1.5 * math::sin(self.ticks as f32 / 9.0 + thing.id as f32);
        let center = thing.rect().center();
        Some(match thing.class.as_str() {
            "lit-lamp" => Light::new(flame_of(thing), 84.0 + flicker),
            "open-door" => Light::new(center, 60.0 + flicker),
            "ember" if thing.visible => Light::new(center, 18.0 + flicker).with_strength(0.6),
            "lamp" | "lift" => Light::new(center, 34.0).with_strength(0.35),
            "glow" => Light::new(center, thing.properties.float("radius")?).with_strength(0.7),
            _ => return None,
        })
    }

    pub(crate) fn draw_hud(&self, screen: &mut Surface) {
        let lamps = self.lamps_lit + self.things("lamp").count() as u32;
        for lamp in 0..lamps {
            let (at, is_lit) = (Point::new(9 + 11 * lamp as i32, 9), lamp < self.lamps_lit);
            screen.fill_circle(at, 4, if is_lit { FLAME[2] } else { SLATE });
            screen.fill_circle(at, 2, if is_lit { FLAME[0] } else { INK });
        }
        let embers = format_args!("Embers {}/{}", self.embers, self.things("ember").count());
        screen.text_with(embers, (SCREEN.0 - 5, 5), FLAME[1], TEXT.align(Align::Right));

        if let Some((_, words)) = &self.speech {
            let options = TextOptions::new().wrap(264).line_spacing(2);
            let panel = Rect::new(20, 20, 280, options.measure(words.text()).1 + 12);
            draw_panel(screen, panel);
            words.draw(screen, (28, 26), CREAM, options);
        }
        if self.ticks < 150 {
            let name = CENTERED.scale(2).reveal(self.ticks as usize / 4);
            screen.text_with(self.title(), (160, 152), CREAM, name);
        } else if self.things("open-door").next().is_some() {
            screen.text_with("The door is open", (160, 5), CREAM, CENTERED);
        }
    }

    pub(crate) fn title(&self) -> &str {
        self.map.properties().text("title").unwrap_or("")
    }
}

pub(crate) fn draw_panel(screen: &mut Surface, area: Rect) {
    screen.fill_rect(area.grown(1), INK);
    screen.stroke_rect(area, BRASS);
}

//! The rules of a level. What is where comes from its Tiled map.

use std::time::Duration;

use t3d_core::kit::{Burst, Ease, Grid, Platform, Timer, Tween};
use t3d_core::{MapObject, prelude::*};

use crate::{bat::Bat, hero::Hero, media::Media, settings::Settings, view::View};

const LEASH: (i32, i32) = (640, 340);
const GLITTER: Burst = Burst::new(14).speed(0.3..=1.2);
const BLAZE: Burst = Burst::new(50).speed(0.4..=2.4).lifetime(25..=60);

#[derive(Clone)]
pub(crate) struct Level {
    pub number: usize,
    pub map: TileMap,
    pub heroes: Vec<Hero>,
    pub bats: Vec<Bat>,
    pub embers: u32,
    lifts: Vec<(Platform, Tween<Vec2>)>,
    grid: Grid,
    checkpoint: Point,
}

impl Level {
    pub(crate) fn new(number: usize, players: usize, media: &Media) -> Self {
        let (map, checkpoint) = (media.stages[number].map.clone(), media.stages[number].start);
        let hero = |n| Hero::new(n, checkpoint - Point::new(12 * n as i32, 0), media);
        let lift = |lift: &MapObject| {
            let number = |name| lift.properties.float(name).unwrap_or(0.0);
            let end = lift.pos + Vec2::new(number("dx"), number("dy"));
            let route = Tween::new(lift.pos, end, number("ticks") as u32);
            (Platform::one_way(lift.rect()), route.with_ease(Ease::InOutSine).ping_pong())
        };
        let heroes = (0..players).map(hero).collect();
        let lifts = map.objects_of_class("lift").map(lift).collect();
        let bats = map.objects_of_class("bat").map(|roost| Bat::new(roost.pos, media)).collect();
        let grid =
            Grid::from_map(&map).expect("no level has millions of cells").with_diagonals(true);
        Self { number, map, heroes, bats, embers: 0, lifts, grid, checkpoint }
    }

    /// The heroes in play. The first leads.
    pub(crate) fn party(&self) -> impl Iterator<Item = &Hero> + Clone {
        self.heroes.iter().filter(|hero| hero.away.is_done())
    }

    pub(crate) fn hero_at_door(&self) -> Option<&Hero> {
        let door = self.map.objects_of_class("open-door").next()?.rect().grown(-6);
        self.party().find(|hero| door.overlaps(hero.body.rect()))
    }

    pub(crate) fn update(
        &mut self,
        settings: &[Settings],
        view: &mut View,
        media: &Media,
        cx: &mut Context,
    ) {
        self.heroes.retain(|hero| !cx.has_left(hero.player));
        let pictures = self.map.objects_mut().iter_mut().filter(|thing| thing.class == "lift");
        for ((platform, route), picture) in self.lifts.iter_mut().zip(pictures) {
            platform.move_to(route.step());
            picture.pos = platform.rect().top_left().into();
        }
        for index in 0..self.heroes.len() {
            let player = self.heroes[index].player;
            // A hero comes back beside the leader, or else at the last lamp.
            let place = self.party().next().map_or(self.checkpoint, |leader| leader.foothold);
            let heads = self.party().filter(|hero| hero.player != player).map(|friend| friend.head);
            let platforms: Vec<_> = self.lifts.iter().map(|lift| lift.0).chain(heads).collect();
            let hero = &mut self.heroes[index];
            if hero.away.step() {
                *hero = Hero::new(player, place, media);
                hero.shield = Timer::new(120);
            } else if hero.away.is_done() {
                hero.steer(&settings[player].keys, media, cx);
                hero.travel(&self.map, &platforms, media);
                self.touch_things(self.heroes[index].body.rect(), view, media, cx);
                self.meet_dangers(index, view, media, cx);
            }
        }
        // The lead passes from one who is idle, so that nobody is held back by an empty seat.
        self.heroes.sort_by_key(|hero| hero.busy.is_done());
        for bat in &mut self.bats {
            bat.fly(&self.heroes, &mut self.grid, &self.map, media);
        }
    }

    fn touch_things(&mut self, hero: Rect, view: &mut View, media: &Media, cx: &Context) {
        for index in 0..self.map.objects().len() {
            let (thing, rect) = (&self.map.objects()[index], self.map.objects()[index].rect());
            match thing.class.as_str() {
                "ember" if thing.visible && rect.overlaps(hero) => {
                    self.map.objects_mut()[index].visible = false;
                    self.embers += 1;
                    view.sparks.burst(rect.center(), GLITTER);
                    cx.audio().play(&media.ember);
                }
                "lamp" if rect.overlaps(hero) => {
                    self.map.set_object_class(index, "lit-lamp");
                    self.checkpoint = Point::new(rect.center().x, rect.bottom());
                    view.sparks.burst(rect.center(), BLAZE);
                    cx.audio().play(&media.lamp);
                }
                "door" if self.map.objects_of_class("lamp").count() == 0 => {
                    self.map.set_object_class(index, "open-door");
                }
                _ => {}
            }
        }
    }

    fn meet_dangers(&mut self, index: usize, view: &mut View, media: &Media, cx: &mut Context) {
        let (hero, center) = (&self.heroes[index], self.heroes[index].body.center());
        let is_hurt = self.map.class_at(center) == "thorns"
            || center.y > self.map.scene_bounds().bottom()
            || self.bats.iter().any(|bat| bat.bites(hero));
        if is_hurt {
            view.sparks.burst(center, BLAZE);
            view.camera.shake(if hero.is_local(cx) { 3.0 } else { 0.0 }, 16);
            cx.audio().play(&media.hurt);
            cx.rumble(hero.player, 0.6, 0.3, Duration::from_millis(200));
        }
        // Those who share a screen are not left behind.
        let is_far = |leader: &Hero| !Rect::centered(leader.body.center(), LEASH).contains(center);
        if is_hurt || (cx.local_player().is_none() && self.party().next().is_some_and(is_far)) {
            self.heroes[index].away = Timer::new(45);
        }
    }
}

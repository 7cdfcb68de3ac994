//! The rules of a level. What is where, and what the signs say, comes from its Tiled map.

use std::f32::consts::PI;
use std::time::Duration;

use t3d_core::kit::{
    Burst, Camera, Darkness, Ease, Grid, Particles, Platform, Timer, Tween, Typewriter,
};
use t3d_core::prelude::*;
use t3d_core::{Assets, MapObject, ObjectShape};

use crate::bat::Bat;
use crate::hero::Hero;
use crate::media::{self, Media};
use crate::settings::Act;
use crate::{LEVELS, SCREEN};

const DUST: Burst = Burst::new(6).speed(0.3..=0.8).angle(-PI..=0.0).lifetime(8..=16);
const GLITTER: Burst = Burst::new(14).speed(0.3..=1.2);
const BLAZE: Burst = Burst::new(50).speed(0.4..=2.4).lifetime(25..=60);
const SMOLDER: Burst = Burst::new(1).speed(0.1..=0.3).lifetime(30..=60).area((4.0, 4.0));

#[derive(Clone)]
struct Lift {
    /// Its index among the map's objects.
    object: usize,
    route: Tween<Vec2>,
    platform: Platform,
}

#[derive(Clone)]
pub(crate) struct Level {
    pub number: usize,
    pub map: TileMap,
    pub palette: Palette,
    pub heroes: Vec<Hero>,
    pub bats: Vec<Bat>,
    pub embers: u32,
    pub lamps_lit: u32,
    lifts: Vec<Lift>,
    grid: Grid,
    lit_lamp: Tile,
    open_door: Tile,
    checkpoint: Point,
    /// On one screen, the camera never loses this player.
    leader: usize,

    // The rest is only for show, and may differ between machines.
    local_player: Option<usize>,
    pub camera: Camera,
    pub darkness: Darkness,
    daylight: Tween<f32>,
    pub sparks: Particles,
    /// The id of the sign that is being read, and its words.
    pub speech: Option<(u32, Typewriter)>,
    pub ticks: u32,
}

impl Level {
    pub(crate) fn load(number: usize, assets: &Assets) -> Result<Self, t3d_core::Error> {
        let file = assets.map(&format!("{}.tmx", LEVELS[number]))?;
        let (map, mut palette) = (TileMap::from(&file), file.palette());
        let night = map.properties().color("night").unwrap_or(Rgb::BLACK);
        palette.add_shades(media::ART, media::SHADES, night);

        let lift = |(object, thing): (usize, &MapObject)| {
            let [dx, dy, ticks] =
                ["dx", "dy", "ticks"].map(|name| thing.properties.float(name).unwrap_or(0.0));
            let route = Tween::new(thing.pos, thing.pos + Vec2::new(dx, dy), ticks as u32);
            let route = route.with_ease(Ease::InOutSine).ping_pong();
            Lift { object, route, platform: Platform::one_way(thing.rect()) }
        };
        let lifts = map.objects().iter().enumerate().filter(|(_, thing)| thing.class == "lift");
        let checkpoint = map.object("start")?.pos.round();
        let camera = Camera::new(SCREEN).with_bounds(map.scene_bounds());
        let mut camera = camera.with_dead_zone((24, 40)).with_smoothing(8);
        camera.jump_to(checkpoint - Point::new(0, 24));
        Ok(Self {
            number,
            heroes: Vec::new(),
            bats: Vec::new(),
            embers: 0,
            lamps_lit: 0,
            lifts: lifts.map(lift).collect(),
            grid: Grid::from_map(&map)?.with_diagonals(true),
            lit_lamp: map.tile_of_class("lit-lamp")?,
            open_door: map.tile_of_class("open-door")?,
            checkpoint,
            leader: 0,
            local_player: None,
            camera,
            darkness: Darkness::new(&palette, night).with_glowing(media::GLOWING),
            daylight: Tween::new(0.0, 0.0, 120),
            sparks: Particles::new(400)
                .with_gravity((0.0, -0.01))
                .with_damping(0.95)
                .with_sides(2, 1),
            speech: None,
            ticks: 0,
            map,
            palette,
        })
    }

    pub(crate) fn begin(&mut self, players: usize, local_player: Option<usize>, media: &Media) {
        let place =
            |player| self.checkpoint - Point::new(12 * player as i32 - 6 * (players as i32 - 1), 0);
        self.heroes = (0..players).map(|player| Hero::new(player, place(player), media)).collect();
        self.bats = self.things("bat").map(|roost| Bat::new(roost.pos, media)).collect();
        self.local_player = local_player;
    }

    pub(crate) fn things(&self, class: &str) -> impl Iterator<Item = &MapObject> + Clone {
        self.map.objects().iter().filter(move |thing| thing.class == class)
    }

    pub(crate) fn is_finished(&self) -> bool {
        let is_at = |door: &MapObject| {
            self.heroes.iter().any(|hero| door.rect().grown(-6).overlaps(hero.body.rect()))
        };
        self.things("open-door").any(is_at)
    }

    pub(crate) fn break_dawn(&mut self) {
        self.daylight.go_to(1.0);
    }

    pub(crate) fn update<'a>(
        &mut self,
        keys: impl Fn(usize) -> &'a Actions<Act>,
        media: &Media,
        cx: &mut Context,
    ) {
        self.heroes.retain(|hero| !cx.has_left(hero.player));
        for lift in &mut self.lifts {
            lift.platform.move_to(lift.route.step());
            self.map.objects_mut()[lift.object].pos = lift.platform.rect().top_left().into();
        }
        for index in 0..self.heroes.len() {
            if self.heroes[index].away.step() {
                self.bring_back(index, media);
            }
            if self.heroes[index].away.is_done() {
                self.move_hero(index, keys(self.heroes[index].player), media, cx);
                self.touch_things(index, media, cx);
                self.meet_dangers(index, media, cx);
            }
        }
        for bat in &mut self.bats {
            bat.update(&self.heroes, &mut self.grid, &self.map, media, cx);
        }
        self.camera.follow(self.focus());
        self.read_sign(media, cx);
    }

    fn move_hero(&mut self, index: usize, keys: &Actions<Act>, media: &Media, cx: &Context) {
        let player = self.heroes[index].player;
        let friends =
            self.heroes.iter().filter(|hero| hero.player != player && hero.away.is_done());
        let lifts = self.lifts.iter().map(|lift| lift.platform);
        let platforms: Vec<_> = lifts.chain(friends.map(|friend| friend.head)).collect();
        let hero = &mut self.heroes[index];
        hero.steer(keys, media, cx);
        if hero.travel(&self.map, &platforms, media) {
            self.sparks.burst(hero.feet(), DUST);
            cx.audio().play(&media.land);
        }
        if hero.is_flaring() {
            self.sparks.burst(hero.lantern(), SMOLDER.speed(1.0..=2.5));
        }
    }

    fn touch_things(&mut self, index: usize, media: &Media, cx: &Context) {
        let hero = &self.heroes[index];
        let is_touched =
            |thing: &&mut MapObject| thing.visible && thing.rect().overlaps(hero.body.rect());
        for thing in self.map.objects_mut().iter_mut().filter(is_touched) {
            let rect = thing.rect();
            if thing.class == "ember" {
                thing.visible = false;
                self.embers += 1;
                self.sparks.burst(rect.center(), GLITTER);
                cx.audio().play(&media.ember);
            } else if thing.class == "lamp" {
                (thing.class, thing.shape) = ("lit-lamp".into(), ObjectShape::Tile(self.lit_lamp));
                self.lamps_lit += 1;
                (self.checkpoint, self.leader) =
                    (Point::new(rect.center().x, rect.bottom()), index);
                self.sparks.burst(flame_of(thing), BLAZE);
                cx.audio().play(&media.lamp);
            }
        }
        if self.things("lamp").next().is_none() {
            for door in self.map.objects_mut().iter_mut().filter(|thing| thing.class == "door") {
                (door.class, door.shape) = ("open-door".into(), ObjectShape::Tile(self.open_door));
                self.daylight.go_to(0.15);
            }
        }
    }

    fn meet_dangers(&mut self, index: usize, media: &Media, cx: &mut Context) {
        let hero = &self.heroes[index];
        let is_hurt = self.map.class_at(hero.body.center()) == "thorns"
            || hero.body.rect().y > self.map.scene_bounds().bottom()
            || self.bats.iter().any(|bat| bat.bites(hero));
        // Those who share a screen cannot be left behind.
        let is_lost = self.local_player.is_none()
            && index != self.leader
            && !self.camera.view().grown(48).overlaps(hero.body.rect());
        if is_hurt {
            self.sparks.burst(hero.body.center(), BLAZE);
            self.camera.shake(3.0, 16);
            cx.audio().play(&media.hurt);
            cx.rumble(hero.player, 0.6, 0.3, Duration::from_millis(200));
        }
        if is_hurt || is_lost {
            self.heroes[index].away = Timer::new(45);
            self.leader = self.standing_hero().unwrap_or(self.leader);
        }
    }

    /// Someone in play who is on firm ground: the leader, if possible.
    fn standing_hero(&self) -> Option<usize> {
        let stands = |hero: &Hero| {
            hero.away.is_done() && hero.body.is_on_ground() && hero.body.platform().is_none()
        };
        let mut candidates = [self.leader].into_iter().chain(0..self.heroes.len());
        candidates.find(|&index| self.heroes.get(index).is_some_and(stands))
    }

    /// Puts a hero beside a friend, or else at the last lamp.
    fn bring_back(&mut self, index: usize, media: &Media) {
        // Or it would count as standing where it was hurt.
        self.heroes[index].away = Timer::new(1);
        let feet = match self.standing_hero() {
            Some(friend) => self.heroes[friend].feet(),
            None if index == self.leader || self.local_player.is_some() => self.checkpoint,
            None => return,
        };
        self.heroes[index] = Hero::new(self.heroes[index].player, feet, media);
        self.heroes[index].shield = Timer::new(120);
        self.sparks.burst(self.heroes[index].body.center(), GLITTER);
    }

    /// The heroes that this machine's screen is for.
    fn watched(&self) -> impl Iterator<Item = &Hero> {
        self.heroes
            .iter()
            .filter(|hero| self.local_player.is_none_or(|player| player == hero.player))
    }

    /// The middle of the watched heroes, as far as that keeps the leader in view.
    fn focus(&self) -> Point {
        let Some(leader) = self.watched().nth(self.leader).or(self.watched().next()) else {
            return self.camera.view().center();
        };
        let group =
            self.watched().fold(leader.body.rect(), |all, hero| all.union(hero.body.rect()));
        let reach = Rect::centered(leader.body.center(), (220, 70));
        Rect::at(group.center(), (1, 1)).clamped_within(reach).top_left() - Point::new(0, 16)
    }

    pub(crate) fn focus_on_screen(&self) -> Point {
        self.focus() + Point::new(0, 16) - self.camera.top_left()
    }

    fn read_sign(&mut self, media: &Media, cx: &Context) {
        let is_near = |sign: &&MapObject| {
            self.watched().any(|hero| sign.rect().grown(14).overlaps(hero.body.rect()))
        };
        let sign = self.things("sign").find(is_near);
        if sign.map(|sign| sign.id) != self.speech.as_ref().map(|(id, _)| *id) {
            let words =
                |sign: &MapObject| Typewriter::new(sign.properties.text("text").unwrap_or(""));
            self.speech = sign.map(|sign| (sign.id, words(sign).with_speed(0.8)));
        }
        let letter = self.speech.as_mut().and_then(|(_, words)| words.step());
        if letter.is_some_and(|letter| "aeiou".contains(letter)) {
            cx.audio().play(&media.blip);
        }
    }

    /// What moves behind a menu too.
    pub(crate) fn animate(&mut self) {
        self.ticks += 1;
        self.map.animate();
        self.sparks.step();
        self.darkness.daylight = self.daylight.step();
        let lamps = self.map.objects().iter().filter(|thing| thing.class == "lit-lamp");
        for lamp in lamps.filter(|lamp| (self.ticks + lamp.id).is_multiple_of(20)) {
            self.sparks.burst(flame_of(lamp), SMOLDER);
        }
    }
}

pub(crate) fn flame_of(lamp: &MapObject) -> Vec2 {
    lamp.pos + Vec2::new(8.0, 10.0)
}

//! The cases on BOBs, polygon objects and palettes.

use t3d_core::prelude::*;
use t3d_core::{Blinker, Polygon, Transition, TransitionKind};

use crate::case::{Case, numbers};

fn bob(size: (i32, i32), frames: i32) -> Bob {
    let sprite = Sprite::opaque(&Surface::new(size));
    Bob::new(Sheet::from_frames(vec![sprite; frames as usize]).unwrap())
}

pub(crate) fn collide(case: &Case) {
    let [a, b] = ["a", "b"].map(|name| {
        let [x, y, w, h] = case.floats(name);
        let mut bob = bob((w as i32, h as i32), 1);
        bob.pos = Vec2::new(x, y);
        bob
    });
    case.expect("hit", a.collides(&b));
}

pub(crate) fn animate(case: &Case) {
    let mut bob = bob((1, 1), case.int("num_frames"));
    bob.ticks_per_frame = case.int("speed") as u32;
    let animation = |sheet: &Sheet, slot: usize| {
        let frames = numbers(&case.get("animations")[slot]).into_iter().map(|frame| frame as usize);
        let animation = Animation::new(sheet, frames).unwrap();
        if case.has_attribute("one_shot") { animation.one_shot() } else { animation }
    };
    // The original obeys the first of these that a BOB has, and lists matter only under the last.
    let mode = ["single_frame", "multi_frame", "multi_anim"]
        .into_iter()
        .find(|name| case.has_attribute(name));
    let uses_lists = mode == Some("multi_anim");
    match mode {
        Some("multi_anim") => bob.set_animation(&animation(bob.sheet(), 0)),
        Some("multi_frame") => bob.cycle_frames(),
        _ => bob.stop(),
    }
    let selections = numbers(case.get("select"));
    let (frames, done): (Vec<_>, Vec<_>) = (0..24)
        .map(|tick| {
            for selection in
                selections.chunks(2).filter(|pair| uses_lists && pair[0] == f64::from(tick))
            {
                bob.set_animation(&animation(bob.sheet(), selection[1] as usize));
            }
            bob.animate();
            (bob.frame(), u8::from(bob.is_done()))
        })
        .unzip();
    case.expect("frames", frames);
    case.expect("done", done);
}

pub(crate) fn travel(case: &Case) {
    let mut bob = bob(case.size(), 1);
    (bob.pos, bob.vel) = (case.floats::<2>("pos").into(), case.floats::<2>("vel").into());
    if case.has_attribute("wraparound") {
        bob.edge_rule = EdgeRule::Wrap;
    } else if case.has_attribute("bounce") {
        bob.edge_rule = EdgeRule::Bounce;
    }
    let trace = [(); 16].map(|()| {
        bob.move_within(case.clip());
        [bob.pos.x, bob.pos.y, bob.vel.x, bob.vel.y]
    });
    case.expect("trace", trace);
}

pub(crate) fn reshape(case: &Case) {
    let mut polygon = Polygon::new(case.vertices(), 1u8);
    match case.text("fn") {
        "Scale_Polygon2D" => {
            polygon.scale(case.floats::<2>("scale"));
            case.expect(
                "out",
                polygon.vertices.iter().map(|vertex| [vertex.x, vertex.y]).collect::<Vec<_>>(),
            );
        }
        "Rotate_Polygon2D" => {
            polygon.rotate((case.int("degrees") as f32).to_radians());
            let actual: Vec<_> =
                polygon.vertices.iter().flat_map(|vertex| [vertex.x, vertex.y]).collect();
            let expected = numbers(case.expected("out"));
            let is_close =
                actual.iter().zip(&expected).all(|(&a, b)| (f64::from(a) - b).abs() <= 1e-4);
            assert!(is_close && actual.len() == expected.len(), "{}: {actual:?}", case.text("id"));
        }
        _ => {
            let (min, max) = polygon.extent().unwrap();
            case.expect("out", [min.x, min.y, max.x, max.y]);
        }
    }
}

pub(crate) fn rotate_colors(case: &Case) {
    let mut palette = Palette::from_colors((0..=255).map(|index| (index, 0, 0)));
    for _ in 0..case.int("times") {
        palette.rotate(case.int("first") as u8..=case.int("last") as u8);
    }
    case.expect("order", palette.colors().map(|color| format!("{:02x}", color.r)).concat());
}

pub(crate) fn blink(case: &Case) {
    let (mut palette, on) = (Palette::default(), Rgb::WHITE);
    let mut light =
        Blinker::new(15, on, Rgb::BLACK, case.int("on_time") as u32, case.int("off_time") as u32);
    light.paint(&mut palette);
    let lit = (0..=40).map(|_| {
        let is_lit = palette[15] == on;
        light.step(&mut palette);
        if is_lit { '1' } else { '0' }
    });
    case.expect("lit", lit.collect::<String>());
}

pub(crate) fn transition(case: &Case) {
    let kind = match case.text("effect") {
        "darkness" => TransitionKind::Darkness,
        "whiteness" => TransitionKind::Whiteness,
        "redness" => TransitionKind::Redness,
        "greenness" => TransitionKind::Greenness,
        "blueness" => TransitionKind::Blueness,
        effect => panic!("unknown effect {effect}"),
    };
    let (mut palette, index) = (Palette::default(), case.int("index") as u8);
    palette[index] = case.ints::<3>("rgb").map(|channel| channel as u8).into();
    let (mut transition, mut steps) = (Transition::new(kind, (640, 480)), Vec::new());
    while !transition.is_done() {
        transition.step(&mut palette);
        steps.push(format!("{:06x}", palette[index].to_hex()));
    }
    case.expect("steps", steps);
}

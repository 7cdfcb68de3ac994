//! Shapes, fills, whole-surface moves and transitions.

use t3d_core::{
    Palette, Point, Polygon, Rgb, Rgb565, Rng, Surface, Transition, TransitionKind, Vec2,
};

use crate::random::{Depth, REMAPS, color, place, rect, screen, side};
use crate::{check, check_drawing, digest, write_debug};

crate::at_both_depths!(
    rects,
    lines,
    triangles,
    polygons,
    polygon_objects,
    circles,
    ellipses,
    flood,
    moves,
    transitions,
);

fn rects<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    if rng.chance(0.1) {
        screen.clear(color(rng));
    }
    screen.fill_rect(rect(rng, screen), color(rng));
    screen.stroke_rect(rect(rng, screen), color(rng));
    screen.set_pixel(place(rng, screen), color(rng));
}

#[test]
fn remapped_rects() {
    check_drawing("remapped_rects", |rng, screen| {
        screen.remap_rect(rect(rng, screen), rng.pick(&*REMAPS).unwrap());
    });
}

fn lines<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    for _ in 0..4 {
        let [a, b, c, d] = [(); 4].map(|()| place(rng, screen));
        screen.line(a, b, color(rng));
        screen.trimmed_line(c, d, color(rng));
        screen.hline(a.x, c.x, b.y, color(rng));
        screen.vline(b.y, d.y, a.x, color(rng));
    }
}

/// Corners anywhere, or close together so that many share a row or a column.
fn corners<P: Depth>(rng: &mut Rng, screen: &Surface<P>, count: usize) -> Vec<Point> {
    let (center, spread) = (place(rng, screen), *rng.pick(&[0, 0, 3, 12, 40]).unwrap());
    let mut corner = || match spread {
        0 => place(rng, screen),
        _ => center + Point::new(rng.range(-spread..=spread), rng.range(-spread..=spread)),
    };
    (0..count).map(|_| corner()).collect()
}

fn triangles<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let at = corners(rng, screen, 7);
    screen.fill_quad([at[3], at[4], at[5], at[6]], color(rng));
    screen.fill_triangle(at[0], at[1], at[2], color(rng));
}

fn polygons<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let count = *rng.pick(&[0, 1, 2, 3, 4, 4, 5, 6, 8, 10, 17, 40, 150]).unwrap();
    let vertices = corners(rng, screen, count);
    screen.fill_polygon(&vertices, color(rng));
    if rng.chance(0.3) {
        screen.stroke_polygon(&vertices, color(rng));
    }
}

/// Convex shapes and stars.
fn polygon_objects<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let (count, radius) = (rng.range(3..24), side(rng) as f32);
    let dent = if rng.chance(0.5) { 1.0 } else { rng.range(0.2..1.0) };
    let vertex = |n: i32| {
        let length = if n % 2 == 0 { radius } else { radius * dent };
        Vec2::from_angle(n as f32 / count as f32 * std::f32::consts::TAU) * length
    };
    let mut polygon = Polygon::new((0..count).map(vertex), color(rng));
    polygon.translate(place(rng, screen));
    polygon.rotate(rng.range(0.0..7.0));
    polygon.fill(screen);
    polygon.scale((rng.range(0.5..2.0), rng.range(0.5..2.0)));
    polygon.stroke(screen);
}

fn radius(rng: &mut Rng) -> i32 {
    let most = *rng.pick(&[3, 12, 12, 45, 45, 45, 300, 80_000, i32::MAX]).unwrap();
    rng.range(-1..=most)
}

fn circles<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    screen.fill_circle(place(rng, screen), radius(rng), color(rng));
    for _ in 0..3 {
        screen.stroke_circle(place(rng, screen), radius(rng), color(rng));
    }
}

fn ellipses<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    screen.fill_ellipse(place(rng, screen), (radius(rng), radius(rng)), color(rng));
    for _ in 0..3 {
        screen.stroke_ellipse(place(rng, screen), (radius(rng), radius(rng)), color(rng));
    }
}

#[test]
fn whole_circles_of_every_small_radius() {
    let mut radius = 0;
    check("whole_circles", 270, |_, sum| {
        let mut screen = Surface::new((2 * radius + 3, 2 * radius + 3));
        screen.fill_circle((radius + 1, radius + 1), radius, 1);
        screen.stroke_circle((radius + 1, radius + 1), radius, 2);
        sum.write_u64(digest(&screen));
        radius += 1;
    });
}

fn flood<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    let (ground, walls) = (color(rng), *rng.pick(&[0.0, 0.01, 0.2, 0.4]).unwrap());
    screen.pixels_mut().fill_with(|| if rng.chance(walls) { color(rng) } else { ground });
    for _ in 0..3 {
        screen.stroke_circle(place(rng, screen), side(rng), color(rng));
        screen.flood_fill(place(rng, screen), if rng.chance(0.1) { ground } else { color(rng) });
    }
}

fn moves<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    match rng.range(0..6) {
        0 => screen.flip_x(),
        1 => screen.flip_y(),
        2 => screen.scroll((rng.range(-9..9), 0)),
        3 => screen.scroll((0, rng.range(-9..9))),
        _ => screen.scroll(place(rng, screen)),
    }
}

fn transitions<P: Depth>(rng: &mut Rng, screen: &mut Surface<P>) {
    use TransitionKind::*;
    let kind = *rng.pick(&[SwipeX, SwipeY, Scrunch, Dissolve, Dissolve, Redness]).unwrap();
    let (mut transition, mut palette) = (Transition::new(kind, screen.size()), Palette::default());
    (0..rng.range(0..70)).for_each(|_| transition.step(&mut palette));
    screen.pixels_mut().fill(color(rng));
    transition.draw(screen);
}

#[test]
fn expansion() {
    fn expand<P: Depth>(rng: &mut Rng) -> u64 {
        let (screen, scale) = (screen::<P>(rng), rng.range(0..7));
        let palette = Palette::from_colors((0..256).map(|_| Rgb::from_hex(rng.next_u64() as u32)));
        let stride = (screen.width() * scale + rng.range(-9..9)).max(0) as usize;
        let mut out =
            vec![7; stride * (screen.height() * scale + rng.range(-3..3)).max(0) as usize];
        screen.expand_into(&palette, scale, &mut out, stride);
        out.iter().fold(0, |hash, &color| (hash ^ u64::from(color)).wrapping_mul(0x0100_0000_01b3))
    }
    check("expansion", 40, |rng, sum| write_debug(sum, (expand::<u8>(rng), expand::<Rgb565>(rng))));
}

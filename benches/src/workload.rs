use t3d_core::{BlendTable, Point, Rect, Remap, Rgb565, Rng, Surface};

use crate::figures::{Figure, LINE_LENGTH, Shape, figures, lines_of_text};
use crate::maps::{CAMERAS, MapScene};
use crate::scene::{self, BLOCKS, Blits, SCREEN, Voices, disc};

/// Work that every contender does alike, on a 640x480 screen.
#[derive(Debug)]
pub enum Job {
    /// Blits in 8 bits.
    Blit(Blits),
    /// Blits in 16 bits.
    Blit565(Blits<Rgb565>),
    /// The same as BOBs.
    Bobs(Blits),
    /// A tile map, from each camera in turn.
    Map(MapScene),
    /// The same in 16 bits.
    Map565(MapScene<Rgb565>),
    /// Blits through a remap.
    Remap(Blits, Box<Remap>),
    /// Blits mixed with what is beneath.
    Blend(Blits, BlendTable),
    /// Blits at this opacity, out of 255.
    Opacity(Blits<Rgb565>, u8),
    /// Blits of one picture, with this alpha.
    Alpha(Blits<Rgb565>, Surface),
    /// Blits of one picture, scaled by this factor.
    Scale(Blits, f32),
    /// Lines of text, each with its place and color.
    Text(Vec<(String, Point, u8)>),
    /// These figures, all as this shape.
    Shapes(Shape, Vec<Figure>),
    /// An open screen flooded from its middle, with one color and then another.
    Flood,
    /// The whole screen set to this color.
    Clear(u8),
    /// Solid rectangles.
    Fill(Vec<(Rect, u8)>),
    /// This picture turned into 32-bit pixels, at this scale.
    Expand(Surface, i32),
    /// This picture turned into 32-bit pixels, and stretched to this size.
    Fit(Surface, (i32, i32)),
    /// These areas of the terrain scanned for the sought colors.
    Scan(Vec<Rect>),
    /// This picture, keyed on 0, drawn at these places and angles, scaled by this factor.
    Rotate(Surface, Vec<(Point, f32)>, f32),
    /// Lines, all on the screen.
    Lines(Vec<([Point; 2], u8)>),
    /// Solid triangles.
    Triangles(Vec<([Point; 3], u8)>),
    /// These voices mixed.
    Mix(Voices),
    /// Tiles, then sprites, then expansion.
    Frame([Blits; 2]),
}

/// The goal for a workload.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// The fastest peer's time over ours.
    Ratio(f64),
    /// Within a tenth of the C library's routine for the same bytes.
    Limit,
    /// Only to be faster than every peer.
    Ahead,
}

/// A named job, and the goal for it.
#[derive(Debug)]
pub struct Workload {
    /// As it is reported.
    pub name: &'static str,
    /// How fast it should be.
    pub target: Target,
    /// The work.
    pub job: Job,
}

impl Job {
    /// How many of the reported unit one run does: draws, characters, scans, blocks or screens.
    pub fn units(&self) -> usize {
        match self {
            Job::Blit(blits) if blits.key.is_some() => blits.draws.len(),
            Job::Bobs(blits)
            | Job::Remap(blits, _)
            | Job::Blend(blits, _)
            | Job::Scale(blits, _) => blits.draws.len(),
            Job::Blit565(blits) | Job::Opacity(blits, _) | Job::Alpha(blits, _) => {
                blits.draws.len()
            }
            Job::Map(_) | Job::Map565(_) => CAMERAS.len(),
            Job::Text(lines) => lines.len() * LINE_LENGTH,
            Job::Shapes(_, figures) => figures.len(),
            Job::Flood => 2,
            Job::Fill(rects) => rects.len(),
            Job::Scan(areas) => areas.len(),
            Job::Rotate(_, draws, _) => draws.len(),
            Job::Lines(lines) => lines.len(),
            Job::Triangles(triangles) => triangles.len(),
            Job::Mix(_) => BLOCKS,
            Job::Blit(_) | Job::Clear(_) | Job::Expand(..) | Job::Fit(..) | Job::Frame(_) => 1,
        }
    }
}

fn seeded<T>(count: usize, make: impl Fn(&mut Rng) -> T) -> Vec<T> {
    let mut rng = Rng::new(1);
    (0..count).map(|_| make(&mut rng)).collect()
}

/// A place at which something of `size` is wholly on the screen.
fn place(rng: &mut Rng, size: (i32, i32)) -> Point {
    Point::new(rng.range(0..=SCREEN.0 - size.0), rng.range(0..=SCREEN.1 - size.1))
}

/// Every workload.
pub fn workloads() -> Vec<Workload> {
    use Target::*;
    let discs = |side| Blits::scattered(vec![disc(side)], 2000);
    let scans = |count, size| Job::Scan(seeded(count, |rng| Rect::at(place(rng, size), size)));
    let random_picture = |size| scene::noise(size, 0..=255, 8);
    let fills = seeded(2000, |rng| (Rect::at(place(rng, (32, 32)), (32, 32)), rng.range(1..=255)));
    let turns =
        |side| seeded(500, |rng| (place(rng, (side, side)), rng.range(0.0..std::f32::consts::TAU)));
    let mirrored = |side| Blits { flip: true, ..discs(side) };
    let remapped = |blits| Job::Remap(blits, Box::new(scene::remap()));
    let glass = BlendTable::translucent(&scene::palette(), 0.5);
    let scaled = |side, factor| Job::Scale(Blits::scattered(vec![disc(side)], 500), factor);
    // In squares of four like pixels, since each library picks a different one of them.
    let small = disc(32);
    let blocky = Surface::from_fn((64, 64), |x, y| small.row(y / 2)[x as usize / 2]);
    let shapes = |shape| Job::Shapes(shape, figures(1000));
    let lines = seeded(1000, |rng| ([(); 2].map(|()| place(rng, (1, 1))), rng.range(1..=15)));
    let triangles = seeded(1000, |rng| {
        let corner = place(rng, (64, 64));
        (
            [(); 3].map(|()| corner + Point::new(rng.range(0..64), rng.range(0..64))),
            rng.range(1..=255),
        )
    });
    let crowd = Blits::scattered((0..64).map(|i| disc(13 + i * 51 / 63)).collect(), 2000);
    let mut on_the_edges = discs(32);
    for (i, (_, at)) in on_the_edges.draws.iter_mut().enumerate() {
        let hidden = 1 + i as i32 / 2 % 31;
        at.x = if i % 2 == 0 { -hidden } else { SCREEN.0 - 32 + hidden };
    }

    let list = [
        ("bob32", Ratio(2.7), Job::Bobs(discs(32))),
        ("bob8", Ratio(2.0), Job::Bobs(discs(8))),
        ("map8", Ratio(8.0), Job::Map(MapScene::opaque(8))),
        ("map16", Ratio(7.0), Job::Map(MapScene::opaque(16))),
        ("map16_keyed", Ratio(3.5), Job::Map(MapScene::keyed(16))),
        ("text", Ratio(4.0), Job::Text(lines_of_text(100))),
        ("remap32", Ratio(1.8), remapped(discs(32))),
        ("remap32_flipped", Ratio(1.8), remapped(mirrored(32))),
        ("blend32", Ratio(1.3), Job::Blend(discs(32), glass.clone())),
        ("opacity565", Ratio(3.0), Job::Opacity(discs(32).to_565(), 102)),
        ("alpha565", Ratio(2.0), Job::Alpha(discs(32).to_565(), scene::glow(32))),
        ("scale2", Ratio(8.0), scaled(32, 2.0)),
        ("scale_odd", Ratio(3.0), scaled(32, 1.37)),
        ("rotozoom", Ratio(1.5), Job::Rotate(disc(32), turns(48), 1.5)),
        ("fill_circle", Ratio(1.4), shapes(Shape::FillCircle)),
        ("stroke_circle", Ratio(3.0), shapes(Shape::StrokeCircle)),
        ("polygon", Ratio(2.0), shapes(Shape::FillPolygon)),
        ("flood", Ratio(3.0), Job::Flood),
        ("fit1080", Ratio(3.0), Job::Fit(random_picture(SCREEN), (1440, 1080))),
        ("sprite16", Ratio(3.0), Job::Blit(discs(16))),
        ("sprite24", Ratio(2.5), Job::Blit(discs(24))),
        ("sprite32", Ratio(3.0), Job::Blit(discs(32))),
        ("sprite64", Ratio(2.2), Job::Blit(discs(64))),
        ("noisy32", Ratio(10.0), Job::Blit(Blits::scattered(vec![scene::speckled(32)], 2000))),
        ("sprite32_565", Ratio(2.0), Job::Blit565(discs(32).to_565())),
        ("tiles200", Ratio(1.2), Job::Blit(Blits::tiles(200, 4))),
        ("tiles16", Ratio(4.0), Job::Blit(Blits::tiles(16, 64))),
        ("clear", Limit, Job::Clear(7)),
        ("fill32", Ratio(2.0), Job::Fill(fills)),
        ("expand1x", Ratio(1.2), Job::Expand(random_picture(SCREEN), 1)),
        ("expand3x", Ratio(4.0), Job::Expand(random_picture((640, 360)), 3)),
        ("rotate64", Ratio(1.5), Job::Rotate(disc(64), turns(64), 1.0)),
        ("line", Ratio(2.0), Job::Lines(lines)),
        ("triangle", Ratio(5.0), Job::Triangles(triangles)),
        ("mix64", Ratio(14.0), Job::Mix(Voices::mono(64))),
        ("mix64_stereo", Ratio(8.0), Job::Mix(Voices::stereo(64))),
        ("frame", Ratio(2.0), Job::Frame([Blits::tiles(16, 64), crowd])),
        ("odd37", Ahead, Job::Blit(discs(37))),
        ("keyed32", Ahead, Job::Blit(discs(32).with_key(253))),
        ("flipped32", Ahead, Job::Blit(mirrored(32))),
        ("clipped32", Ahead, Job::Blit(on_the_edges)),
        ("map8_turned", Ahead, Job::Map(MapScene::turned(8))),
        ("map24", Ahead, Job::Map(MapScene::opaque(24))),
        ("map16_565", Ahead, Job::Map565(MapScene::opaque(16).to_565())),
        ("remap8", Ahead, remapped(discs(8))),
        ("remap8_flipped", Ahead, remapped(mirrored(8))),
        ("flipped8", Ahead, Job::Blit(mirrored(8))),
        ("blend8", Ahead, Job::Blend(discs(8), glass.clone())),
        ("blend13", Ahead, Job::Blend(discs(13), glass)),
        ("expand6x", Ahead, Job::Expand(random_picture((320, 180)), 6)),
        ("scale_down", Ahead, Job::Scale(Blits::scattered(vec![blocky], 500), 0.5)),
        ("set_pixel", Ahead, shapes(Shape::SetPixel)),
        ("hline", Ahead, shapes(Shape::HLine)),
        ("vline", Ahead, shapes(Shape::VLine)),
        ("stroke_rect", Ahead, shapes(Shape::StrokeRect)),
        ("fill_ellipse", Ahead, shapes(Shape::FillEllipse)),
        ("stroke_ellipse", Ahead, shapes(Shape::StrokeEllipse)),
        ("stroke_polygon", Ahead, shapes(Shape::StrokePolygon)),
        ("scan8", Ratio(3.0), scans(2000, (8, 8))),
        ("scan64", Ratio(20.0), scans(200, (64, 64))),
        ("scan_screen", Limit, scans(1, SCREEN)),
    ];
    list.into_iter().map(|(name, target, job)| Workload { name, target, job }).collect()
}

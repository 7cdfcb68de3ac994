use t3d_core::{Point, Rect, Rgb565, Rng, Surface};

use crate::scene::{self, BLOCKS, Blits, SCREEN, disc};

/// Work that every contender does alike, on a 640x480 screen.
#[derive(Debug)]
pub enum Job {
    /// Blits in 8 bits.
    Blit(Blits),
    /// Blits in 16 bits.
    Blit565(Blits<Rgb565>),
    /// The whole screen set to this color.
    Clear(u8),
    /// Solid rectangles.
    Fill(Vec<(Rect, u8)>),
    /// This picture turned into 32-bit pixels, at this scale.
    Expand(Surface, i32),
    /// These areas of the terrain scanned for the sought colors.
    Scan(Vec<Rect>),
    /// This picture, keyed on 0, drawn at these places and angles.
    Rotate(Surface, Vec<(Point, f32)>),
    /// Lines, all on the screen.
    Lines(Vec<([Point; 2], u8)>),
    /// Solid triangles.
    Triangles(Vec<([Point; 3], u8)>),
    /// These looping samples mixed at these pitches.
    Mix(Vec<(Vec<f32>, f32)>),
    /// Tiles, then sprites, then expansion.
    Frame([Blits; 2]),
}

/// A named job, and the goal for it.
#[derive(Debug)]
pub struct Workload {
    /// As it is reported.
    pub name: &'static str,
    /// The goal for the fastest peer's time over ours, if it has one.
    pub target: Option<f64>,
    /// The work.
    pub job: Job,
}

impl Job {
    /// How many of the reported unit one run does: draws, scans, blocks or screens.
    pub fn units(&self) -> usize {
        match self {
            Job::Blit(blits) if blits.key.is_some() => blits.draws.len(),
            Job::Blit565(blits) => blits.draws.len(),
            Job::Fill(rects) => rects.len(),
            Job::Scan(areas) => areas.len(),
            Job::Rotate(_, draws) => draws.len(),
            Job::Lines(lines) => lines.len(),
            Job::Triangles(triangles) => triangles.len(),
            Job::Mix(_) => BLOCKS,
            Job::Blit(_) | Job::Clear(_) | Job::Expand(..) | Job::Frame(_) => 1,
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

/// Every workload. Those with no target show that awkward cases are fast too.
pub fn workloads() -> Vec<Workload> {
    let discs = |side| Blits::scattered(vec![disc(side)], 2000);
    let scans = |count, size| Job::Scan(seeded(count, |rng| Rect::at(place(rng, size), size)));
    let random_picture = |size| scene::noise(size, 0..=255, 8);
    let fills = seeded(2000, |rng| (Rect::at(place(rng, (32, 32)), (32, 32)), rng.range(1..=255)));
    let turns = seeded(500, |rng| (place(rng, (64, 64)), rng.range(0.0..std::f32::consts::TAU)));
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
        ("sprite16", Some(3.0), Job::Blit(discs(16))),
        ("sprite24", Some(2.5), Job::Blit(discs(24))),
        ("sprite32", Some(3.0), Job::Blit(discs(32))),
        ("sprite64", Some(2.2), Job::Blit(discs(64))),
        ("noisy32", Some(9.0), Job::Blit(Blits::scattered(vec![scene::speckled(32)], 2000))),
        ("sprite32_565", Some(2.0), Job::Blit565(discs(32).to_565())),
        ("tiles200", Some(1.0), Job::Blit(Blits::tiles(200, 4))),
        ("tiles16", Some(3.5), Job::Blit(Blits::tiles(16, 64))),
        ("clear", Some(1.3), Job::Clear(7)),
        ("fill32", Some(2.0), Job::Fill(fills)),
        ("expand1x", Some(1.1), Job::Expand(random_picture(SCREEN), 1)),
        ("expand3x", Some(4.0), Job::Expand(random_picture((640, 360)), 3)),
        ("scan8", Some(3.0), scans(2000, (8, 8))),
        ("scan64", Some(15.0), scans(200, (64, 64))),
        ("scan_screen", Some(40.0), scans(1, SCREEN)),
        ("rotate64", Some(1.5), Job::Rotate(disc(64), turns)),
        ("line", Some(2.0), Job::Lines(lines)),
        ("triangle", Some(4.0), Job::Triangles(triangles)),
        ("mix64", Some(12.0), Job::Mix(scene::voices(64))),
        ("frame", Some(2.0), Job::Frame([Blits::tiles(16, 64), crowd])),
        ("odd37", None, Job::Blit(discs(37))),
        ("keyed32", None, Job::Blit(discs(32).with_key(253))),
        ("flipped32", None, Job::Blit(Blits { flip: true, ..discs(32) })),
        ("clipped32", None, Job::Blit(on_the_edges)),
    ];
    list.into_iter().map(|(name, target, job)| Workload { name, target, job }).collect()
}

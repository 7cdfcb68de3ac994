//! Options in combination, at an odd size and at both depths. No peer or plain loop races these:
//! they show a mix that has fallen off the fast paths, by its cost beside its neighbors'.

use criterion::{Criterion, Throughput};
use t3d_benches::figures::{LINE_LENGTH, figures, lines_of_text};
use t3d_benches::maps::{CAMERAS, MapScene};
use t3d_benches::scene::{self, Blits, SCREEN, disc};
use t3d_core::prelude::*;
use t3d_core::{AlphaTable, Orientation, Pixel};

const SIDE: i32 = 37;
const DRAWS: usize = 500;

pub(crate) fn all(criterion: &mut Criterion) {
    let blits = Blits::scattered(vec![disc(SIDE)], DRAWS);
    indexed_blits(criterion, &blits);
    direct_blits(criterion, &blits.to_565());
    text(criterion, "8-bit", 15, 1);
    text(criterion, "16-bit", Rgb565::WHITE, Rgb565::BLACK);
    direct_shapes(criterion);
    maps(criterion);
    tiled_objects(criterion);
    surfaces(criterion);
}

fn bench<P: Pixel>(
    criterion: &mut Criterion,
    name: &str,
    units: usize,
    mut draw: impl FnMut(&mut Surface<P>),
) {
    let mut screen = Surface::filled(SCREEN, P::default());
    let mut group = criterion.benchmark_group("mixes");
    group.throughput(Throughput::Elements(units as u64));
    group.bench_function(name, |bencher| bencher.iter(|| draw(&mut screen)));
}

/// Draws `sprite` as a BOB with `options`, in each way that a blit can fetch its source.
fn each_placement<P: Pixel>(
    criterion: &mut Criterion,
    name: &str,
    blits: &Blits<P>,
    sprite: &Sprite<P>,
    options: BlitOptions<'_, P>,
) {
    let mut bob = Bob::new(sprite.clone());
    for (placement, options) in [
        ("straight", options),
        ("flipped", options.flip_x(true).flip_y(true)),
        ("transposed", options.transpose(true)),
        ("scaled", options.scale(1.37)),
        ("rotated", options.rotate(0.6)),
    ] {
        bench(criterion, &format!("{name}, {placement}"), DRAWS, |screen| {
            for &(_, at) in &blits.draws {
                bob.pos = at.into();
                bob.draw_with(screen, options);
            }
        });
    }
}

fn indexed_blits(criterion: &mut Criterion, blits: &Blits) {
    let sprite = Sprite::new(blits.images[0].clone(), blits.key);
    let glow = sprite.clone().with_alpha(scene::glow(SIDE)).unwrap();
    let (remap, palette, plain) = (scene::remap(), scene::palette(), BlitOptions::new());
    let (glass, smooth) = (BlendTable::translucent(&palette, 0.5), AlphaTable::new(&palette));
    for (name, sprite, options) in [
        ("keyed", &sprite, plain),
        ("remap", &sprite, plain.remap(&remap)),
        ("remap and blend", &sprite, plain.remap(&remap).blend(&glass)),
        ("shade", &sprite, plain.shade(&remap)),
        ("dither", &glow, plain),
        ("dither and blend", &glow, plain.blend(&glass)),
        ("alpha table", &glow, plain.alpha_table(&smooth)),
    ] {
        each_placement(criterion, &format!("8-bit {name}"), blits, sprite, options);
    }
}

fn direct_blits(criterion: &mut Criterion, blits: &Blits<Rgb565>) {
    let sprite = Sprite::new(blits.images[0].clone(), blits.key);
    let glow = sprite.clone().with_alpha(scene::glow(SIDE)).unwrap();
    let plain = BlitOptions::<Rgb565>::default();
    for (name, sprite, options) in [
        ("keyed", &sprite, plain),
        ("tint and opacity", &sprite, plain.tint((255, 170, 40)).opacity(0.4)),
        ("alpha", &glow, plain),
        ("alpha, added", &glow, plain.additive(true)),
    ] {
        each_placement(criterion, &format!("16-bit {name}"), blits, sprite, options);
    }
}

/// Glyphs that are wider than a byte, which the built-in font's are not.
fn large_font() -> Font {
    let ascii: String = (' '..='~').collect();
    let ink = scene::noise((11 * 95, 19), 0..=1, 1);
    let rgba = ink.pixels().iter().flat_map(|&is_set| [255 * is_set; 4]).collect();
    Font::from_grid(&Image::from_rgba(ink.size(), rgba).unwrap(), (11, 19), &ascii).unwrap()
}

fn text<P: Pixel>(criterion: &mut Criterion, depth: &str, color: P, edge: P) {
    let (lines, font, plain) = (lines_of_text(100), large_font(), TextOptions::default());
    for (name, options) in [
        ("plain", plain),
        ("centered", plain.align(Align::Center)),
        ("outlined", plain.outline(edge)),
        ("shadowed and tripled", plain.shadow(edge).scale(3)),
        ("in an 11x19 font", plain.font(&font)),
    ] {
        bench(criterion, &format!("{depth} text, {name}"), lines.len() * LINE_LENGTH, |screen| {
            lines.iter().for_each(|(text, at, _)| screen.text_with(text, *at, color, options));
        });
    }
}

fn direct_shapes(criterion: &mut Criterion) {
    type Draw = fn(&mut Surface<Rgb565>, Point, i32, &[Point; 10], Rgb565);
    let shapes: [(&str, Draw); 6] = [
        ("line", |screen, _, _, star, color| screen.line(star[0], star[4], color)),
        ("fill_rect", |screen, at, side, _, color| {
            screen.fill_rect(Rect::at(at, (side, side)), color)
        }),
        ("fill_circle", |screen, at, radius, _, color| screen.fill_circle(at, radius, color)),
        ("stroke_circle", |screen, at, radius, _, color| screen.stroke_circle(at, radius, color)),
        ("fill_triangle", |screen, _, _, star, color| {
            screen.fill_triangle(star[0], star[4], star[6], color)
        }),
        ("fill_polygon", |screen, _, _, star, color| screen.fill_polygon(star, color)),
    ];
    let figures = figures(DRAWS);
    for (name, draw) in shapes {
        bench(criterion, &format!("16-bit {name}"), DRAWS, |screen| {
            for figure in &figures {
                let color = Rgb565(figure.color.into());
                draw(screen, figure.center, figure.radii.0, &figure.star, color);
            }
        });
    }
    bench(criterion, "16-bit flood_fill", 2, |screen| {
        [1, 2].into_iter().for_each(|color| screen.flood_fill((9, 9), Rgb565(color)));
    });
}

fn maps(criterion: &mut Criterion) {
    let MapScene { map, blits } = MapScene::opaque(16);
    let sheet = Sheet::from_frames(blits.images.iter().map(Sprite::opaque)).unwrap();
    let mut animated = map.clone();
    for tile in (0..64).step_by(4) {
        let frames = Animation::new(&sheet, tile..tile + 4).unwrap();
        animated.set_tile_animation(Tile::new(tile), &frames);
    }
    let mut translucent = map.clone();
    translucent.layers_mut()[0].opacity = 0.5;
    let isometric = MapScene::keyed(16).map.with_orientation(Orientation::Isometric);
    for (name, mut map) in [
        ("plain", map),
        ("animated", animated),
        ("translucent", translucent),
        ("isometric", isometric),
    ] {
        bench(criterion, &format!("draw_scene, {name}"), 1, |screen| {
            map.animate();
            screen.set_camera(CAMERAS[0]);
            map.draw_scene(screen);
        });
    }
}

fn tiled_objects(criterion: &mut Criterion) {
    let object = |&(_, Point { x, y }): &(usize, Point)| {
        format!(r#"<object gid="1" x="{x}" y="{y}" width="{SIDE}" height="{SIDE}"/>"#)
    };
    let blits = Blits::scattered(vec![disc(SIDE)], DRAWS);
    let objects: String = blits.draws.iter().map(object).collect();
    let tmx = format!(
        r#"<map orientation="orthogonal" width="1" height="1" tilewidth="{SIDE}" tileheight="{SIDE}">
             <tileset firstgid="1" tilewidth="{SIDE}" tileheight="{SIDE}">
               <image source="disc.png"/>
             </tileset>
             <objectgroup>{objects}</objectgroup>
           </map>"#
    );
    let png = blits.images[0].to_png(&scene::palette()).unwrap();
    let tmx = TmxMap::from_bytes(tmx.as_bytes(), &[("disc.png", &png)]).unwrap();
    let map: TileMap = tmx.to_tile_map(60);
    bench(criterion, "draw_object", DRAWS, |screen| {
        map.objects().iter().for_each(|object| map.draw_object(screen, object));
    });
}

fn surfaces(criterion: &mut Criterion) {
    let (palette, mut window) = (scene::palette(), vec![0; 1440 * 1080]);
    bench(criterion, "cut", 1, |screen: &mut Surface| {
        std::hint::black_box(screen.cut((3, 5, 301, 203)).unwrap());
    });
    bench(criterion, "16-bit expand_into", 1, |screen: &mut Surface<Rgb565>| {
        screen.expand_into(&palette, 2, &mut window, 1280);
    });
    bench(criterion, "16-bit fit_into", 1, |screen: &mut Surface<Rgb565>| {
        screen.fit_into(&palette, (1440, 1080), &mut window, 1440);
    });
    bench(criterion, "fit_into, shrinking", 1, |screen: &mut Surface| {
        screen.fit_into(&palette, (500, 375), &mut window, 500);
    });
}

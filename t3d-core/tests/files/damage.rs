//! No cut, changed or oversized file may panic a loader or make it take memory past the limits.

use std::panic::{AssertUnwindSafe, catch_unwind};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use t3d_core::{Bob, ErrorKind, Image, Palette, PaletteFile, Rgb565, Rng};

use crate::write::{self, Bmp, FOUR_COLORS, patch};
use crate::{assert_refused, palettes};

/// The patches of a GIF, its frames and two working copies of its canvas.
const MOST_MEMORY: u64 = 4 * Image::MAX_BYTES as u64;
/// Larger images are loaded but not converted, to keep these tests quick.
const SMALL: i64 = 1 << 14;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Small files, in which every byte is needed.
fn images() -> Vec<Vec<u8>> {
    let masks = &[0xF00, 0xF0, 0xF, 0xF000];
    let local = gif::Frame {
        palette: Some(vec![9; 6]),
        transparent: Some(1),
        interlaced: true,
        ..patch(1, &[0, 1])
    };
    vec![
        Bmp::new((4, 2), 8, &[1; 8]).bytes(),
        Bmp { header_length: 12, ..Bmp::new((9, 1), 1, &[1; 2]) }.bytes(),
        Bmp::new((1, -2), 24, &[1; 7]).bytes(),
        Bmp { header_length: 124, compression: 3, masks, ..Bmp::new((2, 1), 16, &[0x12; 4]) }
            .bytes(),
        Bmp {
            compression: 1,
            ..Bmp::new((4, 3), 8, &[0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 2, 1, 1, 2, 0, 1])
        }
        .bytes(),
        Bmp { compression: 2, ..Bmp::new((7, 1), 4, &[3, 0x12, 0, 3, 0x32, 0x10, 0, 1]) }.bytes(),
        write::indexed_png(2, &[0, 9], &[0, 1, 2, 3]),
        write::rgba_png(2, &[write::RED, write::CLEAR]),
        write::png(
            (2, 1),
            (png::ColorType::Grayscale, png::BitDepth::Sixteen),
            &[0, 1],
            &[0, 1, 2, 3],
        ),
        write::pcx((3, 2), 8, 1, &[], &[0xC3, 2, 0, 1, 0xC1, 200, 3]),
        write::pcx((1, 1), 8, 3, &[], &[1, 0, 2, 0, 3]),
        write::pcx((16, 1), 1, 2, &FOUR_COLORS, &[1, 2, 3, 4]),
        write::pcx((3, 1), 4, 1, &FOUR_COLORS, &[0x12, 0x30]),
        write::gif(
            (3, 2),
            &[
                gif::Frame { dispose: gif::DisposalMethod::Background, ..patch(0, &[1, 2, 3]) },
                local,
            ],
        ),
        #[cfg(feature = "aseprite")]
        crate::aseprite::animation(),
        #[cfg(feature = "aseprite")]
        crate::aseprite::tile_map(),
        #[cfg(feature = "aseprite")]
        crate::aseprite::blended(),
        #[cfg(feature = "aseprite")]
        crate::aseprite_slices::sliced(),
    ]
}

/// Loads a file and, if that works, uses the result.
type Exercise = fn(&[u8]);

fn exercise_image(bytes: &[u8]) {
    let Ok(image) = Image::from_bytes(bytes) else { return };
    if i64::from(image.width()) * i64::from(image.height()) * (image.frame_count() as i64) < SMALL {
        assert_eq!(Bob::from(&image).size(), image.size());
        assert_eq!(image.to_sheet::<Rgb565>(60).frames().len(), image.frame_count());
    }
}

fn exercise_palette(bytes: &[u8]) {
    if let Ok(file) = PaletteFile::from_bytes(bytes) {
        assert!(file.palette().colors().starts_with(file.colors()));
    }
}

#[cfg(feature = "tiled")]
fn maps() -> Vec<(Exercise, Vec<u8>)> {
    use crate::tiled::{CHUNKS, COLLECTION, OBJECTS, TILESET, files, read, tmx, zlib_layer};

    fn exercise(map: &[u8], tileset: &[u8]) {
        if let Ok(level) = read(map, &files(tileset)) {
            t3d_core::TileMap::from(&level).draw_scene(&mut t3d_core::Surface::new((8, 8)));
        }
    }
    let as_json: Exercise = |map| drop(crate::tiled::syntax::read_saved(map, |text| text.into()));
    let as_map: Exercise = |map| exercise(map, TILESET.as_bytes());
    let as_tileset: Exercise =
        |tileset| exercise(tmx("", &(zlib_layer(&[1, 2]) + OBJECTS)).as_bytes(), tileset);
    let maps = [
        tmx("", OBJECTS),
        tmx("", COLLECTION),
        tmx("", &zlib_layer(&[1, 2])),
        tmx(r#"infinite="1""#, CHUNKS),
    ];
    maps.map(|map| (as_map, map.into_bytes()))
        .into_iter()
        .chain([(as_tileset, TILESET.into()), (as_json, crate::tiled::syntax::TMJ.into())])
        .collect()
}

fn samples() -> Vec<(Exercise, Vec<u8>)> {
    let binary = [palettes::riff(), palettes::act(&[0, 2, 0, 1]), Palette::default().to_bytes()];
    let palettes = palettes::TEXTS.map(Vec::from).into_iter().chain(binary);
    let images = images().into_iter().map(|bytes| (exercise_image as Exercise, bytes));
    let samples = images.chain(palettes.map(|bytes| (exercise_palette as Exercise, bytes)));
    #[cfg(feature = "tiled")]
    let samples = samples.chain(maps());
    samples.collect()
}

/// A few edits of the kinds that find faults: edge values, changed numbers, moved and lost bytes.
fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    const EDGES: [u32; 12] =
        [0, 1, 2, 4, 8, 16, 127, 255, 16_384, 65_535, i32::MAX as u32, u32::MAX];
    let mut bytes = original.to_vec();
    for _ in 0..rng.range(1..5) {
        // Headers are near the start.
        let reach = if rng.chance(0.3) { bytes.len().min(80) } else { bytes.len() };
        let at: usize = rng.range(0..reach.max(1));
        let end = (at + rng.range(1..5usize)).min(bytes.len());
        let edge = EDGES[rng.range(0..EDGES.len())];
        let digits = bytes[at..].iter().position(u8::is_ascii_digit).map(|skipped| at + skipped);
        let (range, with) = match (rng.range(0..7), digits) {
            (0, _) => (at..end, edge.to_le_bytes()[..end - at].to_vec()),
            (1, _) => (at..end, edge.to_be_bytes()[4 - (end - at)..].to_vec()),
            (2, _) => (at..end, Vec::new()),
            (3, _) => (
                at..at,
                original
                    .iter()
                    .skip(rng.range(0..original.len()))
                    .take(rng.range(1..99))
                    .copied()
                    .collect(),
            ),
            (4 | 5, Some(at)) if original.is_ascii() => {
                (at..at + 1, (edge as i32).to_string().into_bytes())
            }
            _ => (at..end, (at..end).map(|_| rng.next_u64() as u8).collect()),
        };
        bytes.splice(range, with);
    }
    repair_png_checksums(&mut bytes);
    bytes
}

/// Or almost every change would stop at the checksum.
fn repair_png_checksums(bytes: &mut [u8]) {
    let Some((b"\x89PNG\r\n\x1a\n", mut rest)) =
        bytes.split_first_chunk_mut().map(|(magic, rest)| (&*magic, rest))
    else {
        return;
    };
    while let Some(length) = rest.first_chunk().map(|&length| u32::from_be_bytes(length) as usize)
        && let Some(chunk) = rest.split_off_mut(..length.saturating_add(12))
    {
        let checksum = crc32fast::hash(&chunk[4..length + 8]);
        chunk[length + 8..].copy_from_slice(&checksum.to_be_bytes());
    }
}

fn survives(exercise: Exercise, bytes: &[u8]) {
    let mut outcome = Ok(());
    let memory = allocation_counter::measure(|| {
        outcome = catch_unwind(AssertUnwindSafe(|| exercise(bytes)))
    })
    .bytes_max;
    assert!(outcome.is_ok(), "panicked on b\"{}\"", bytes.escape_ascii());
    assert!(memory <= MOST_MEMORY, "took {memory} bytes for b\"{}\"", bytes.escape_ascii());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn no_mutated_file_panics_a_loader(seed: u64) {
        let mut rng = Rng::new(seed);
        for (exercise, bytes) in samples() {
            survives(exercise, &mutate(&bytes, &mut rng));
        }
    }
}

/// `T3D_FUZZ_SECONDS=600 cargo test -p t3d-core --all-features --test files fuzz -- --ignored --nocapture`
///
/// `T3D_FUZZ_SEED` picks another run. The files in `T3D_CORPUS`, if it is set, are mutated too.
#[test]
#[ignore = "runs for minutes"]
fn fuzz() {
    let setting =
        |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (seconds, mut rng) =
        (setting("T3D_FUZZ_SECONDS", 60), Rng::new(setting("T3D_FUZZ_SEED", 0)));
    let mut samples = samples();
    if let Some(corpus) = std::env::var_os("T3D_CORPUS") {
        for (exercise, folder) in
            [(exercise_image as Exercise, "images"), (exercise_palette, "palettes")]
        {
            let entries = std::fs::read_dir(std::path::Path::new(&corpus).join(folder)).unwrap();
            let mut files: Vec<_> =
                entries.map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
            files.sort();
            samples.extend(
                files
                    .into_iter()
                    .filter(|bytes| bytes.len() < 10_000)
                    .map(|bytes| (exercise, bytes)),
            );
        }
    }
    let (start, mut runs) = (std::time::Instant::now(), 0);
    while start.elapsed().as_secs() < seconds {
        samples.iter().for_each(|(exercise, bytes)| survives(*exercise, &mutate(bytes, &mut rng)));
        runs += 1;
    }
    println!("{runs} mutations of each of {} files", samples.len());
}

#[test]
fn an_image_cut_anywhere_is_refused_unless_its_frames_are_whole() {
    for bytes in images() {
        let whole = crate::pixels(&bytes);
        // Only these formats have anything after their pixels.
        let may_load = bytes.starts_with(b"GIF") || bytes.starts_with(b"\x89PNG");
        for cut in (0..bytes.len()).map(|length| &bytes[..length]) {
            let is_right = match Image::from_bytes(cut) {
                Ok(_) => may_load && whole.starts_with(&crate::pixels(cut)),
                Err(error) => cut.len() < 8 || error.to_string().contains("truncated"),
            };
            assert!(is_right, "{}: {:?}", cut.escape_ascii(), Image::from_bytes(cut));
        }
    }
}

#[test]
fn no_cut_file_panics_a_loader() {
    for (exercise, bytes) in samples() {
        (0..bytes.len())
            .step_by(1 + bytes.len() / 300)
            .for_each(|length| survives(exercise, &bytes[..length]));
    }
}

/// A tiny file of each format that claims to be `size` pixels, true color where the format has it.
fn claiming((width, height): (u16, u16)) -> Vec<Vec<u8>> {
    let mut png = write::rgba_png(1, &[write::RED]);
    png.splice(16..24, [u32::from(width).to_be_bytes(), u32::from(height).to_be_bytes()].concat());
    repair_png_checksums(&mut png);
    vec![
        Bmp::new((width.into(), height.into()), 24, &[]).bytes(),
        png,
        write::pcx((width, height), 8, 3, &[], &[]),
        write::gif((width, height), &[(); 4].map(|()| patch(0, &[1]))),
        #[cfg(feature = "aseprite")]
        write::aseprite::file((width, height), 32, &[(1, Vec::new())]),
    ]
}

#[test]
fn a_header_past_the_limits_is_refused_before_allocating() {
    let too_large = [
        ((16_385, 1), "16384 pixels a side"),
        ((1, 65_535), "16384 pixels a side"),
        ((8193, 8192), "256 MiB"),
    ];
    for (size, cause) in too_large {
        for bytes in claiming(size) {
            let memory =
                allocation_counter::measure(|| assert_refused(&bytes, ErrorKind::TooLarge, cause))
                    .bytes_max;
            assert!(memory < 1 << 20, "{memory} bytes for {}", bytes.escape_ascii());
        }
    }
}

#[test]
fn a_file_too_short_for_its_size_is_refused_before_allocating() {
    // Only in BMP, PNG and PCX must every pixel be stored.
    for bytes in &claiming((8192, 8192))[..3] {
        let memory =
            allocation_counter::measure(|| assert_refused(bytes, ErrorKind::Format, "truncated"))
                .bytes_max;
        assert!(memory < 1 << 20, "{memory} bytes for {}", bytes.escape_ascii());
    }
}

#[test]
fn the_longest_side_loads() {
    let file = Bmp::new((Image::MAX_SIDE, 1), 1, &[0; 2048]).bytes();
    assert_eq!(Image::from_bytes(&file).unwrap().size(), (16_384, 1));
}

#[test]
fn the_content_decides_the_format_and_errors_name_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ship.bmp");
    std::fs::write(&path, write::rgba_png(1, &[write::RED])).unwrap();
    assert_eq!(Image::load(&path).unwrap().to_rgba(0).unwrap(), write::RED);
    for (bytes, cause) in [
        (&b""[..], "the file is empty"),
        (b"<html>", "not a BMP, PNG, PCX, GIF or Aseprite image"),
        (b"\xFF\xD8\xFF\xE1", "JPEG images are not supported; save it as PNG"),
    ] {
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(
            Image::load(&path).unwrap_err().to_string(),
            format!("{}: {cause}", path.display())
        );
    }
}

//! Getting a game's art on screen: one palette, T3DLIB's conventions, and the usual mistakes.

use std::cell::RefCell;

use t3d_core::{ErrorKind, Image, Palette, Rgb, Rgb565, Sheet, Sprite, Surface};

use crate::drawn;
use crate::write::{self, Bmp, RED};

thread_local!(static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) });

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// What `action` logs, a line for each warning.
fn warnings<T>(action: impl FnOnce() -> T) -> String {
    let _ = log::set_logger(&Logger);
    log::set_max_level(log::LevelFilter::Warn);
    WARNINGS.take();
    action();
    WARNINGS.take().join("\n")
}

fn dot(r: u8, g: u8, b: u8) -> Image {
    Image::from_rgba((1, 1), vec![r, g, b, 255]).unwrap()
}

#[test]
fn shared_art_shows_in_its_own_colors() {
    let mut indexed = Image::from_bytes(&write::indexed_png(2, &[0], &[2, 0])).unwrap();
    let (mut list, mut pair) = (vec![dot(9, 8, 7)], [dot(1, 2, 3), dot(200, 100, 50)]);
    let palette = Palette::share([&mut indexed, &mut list, &mut pair]);
    let shown = |image: &Image| palette[drawn(&Sprite::from(image), 0)[0]];
    assert_eq!(
        [&indexed, &list[0], &pair[0], &pair[1]].map(shown),
        [(0, 255, 0), (9, 8, 7), (1, 2, 3), (200, 100, 50)].map(Rgb::from)
    );
    assert_eq!(drawn(&Sprite::from(&indexed), 5)[1], 5);
}

#[test]
fn a_true_color_sprite_whose_palette_is_never_used_is_warned_of() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("ship.png");
    std::fs::write(&path, write::rgba_png(1, &[RED])).unwrap();
    let load = || Image::load(&path).unwrap().with_transparent_color(Rgb::BLACK);

    let forgot_to_map = warnings(|| {
        let (ship, rock) = (load(), dot(1, 2, 3));
        (Palette::from_images([&ship, &rock]), Sprite::from(&ship))
    });
    assert!(forgot_to_map.starts_with(&format!("{}: a true-color image", path.display())));

    let correct_uses = warnings(|| {
        let (mut shared, alone) = (load(), load());
        let _ = (Palette::share([&mut shared]), Sprite::from(&shared));
        let _ = (Sprite::from(&alone), alone.palette());
        let _ = Sprite::from(&load().map_to(&Palette::default()));
        load().to_sprite::<Rgb565>()
    });
    assert_eq!(correct_uses, "");
}

#[test]
fn an_index_cannot_key_true_color_and_says_so() {
    assert!(
        warnings(|| dot(0, 0, 0).with_transparent_index(0)).contains("with_transparent_rgb565")
    );
    let indexed = Image::from_bytes(&write::indexed_png(1, &[], &[0])).unwrap();
    assert_eq!(warnings(|| indexed.with_transparent_index(0)), "");
}

#[cfg(feature = "aseprite")]
#[test]
fn a_grid_that_drops_tags_says_so() {
    let image = Image::from_bytes(&crate::aseprite::animation()).unwrap();
    assert!(warnings(|| Sheet::grid(&image, (1, 1))).contains("to_grid_sheet"));
    assert_eq!(warnings(|| image.to_grid_sheet::<u8>((1, 1), 60)), "");
}

#[test]
fn t3dlib_art_is_keyed_on_what_reduces_to_black() {
    let bgr = [0, 0, 0, 7, 3, 7, 8, 0, 0, 0, 4, 0];
    let image = Image::from_bytes(&Bmp::new((4, 1), 24, &bgr).bytes()).unwrap();
    let sprite = image.with_transparent_rgb565(Rgb565::BLACK).to_sprite();
    assert_eq!(drawn(&sprite, Rgb565::WHITE), [0xFFFF, 0xFFFF, 1, 1 << 5].map(Rgb565));
}

#[test]
fn a_list_of_cells_cuts_only_those() {
    let bitmap = Surface::from_text(".......\n.12.34.\n.......\n.56....").unwrap();
    let cut = |cells: &[(i32, i32)]| {
        Sheet::template_cells(Sprite::keyed(&bitmap, 0), (2, 1), cells.iter().copied())
    };
    let sheet = cut(&[(0, 1), (1, 0), (0, 1)]).unwrap();
    let cells: Vec<_> = sheet.frames().iter().map(|frame| frame.surface().pixels()).collect();
    assert_eq!(cells, [[5, 6], [3, 4], [5, 6]]);
    assert!(cut(&[(0, 0), (2, 0)]).unwrap_err().to_string().starts_with("cell (2, 0): "));
    assert!(cut(&[]).is_err() && cut(&[(i32::MIN, i32::MAX)]).is_err());
}

#[cfg(target_os = "linux")]
#[test]
fn a_missing_file_names_one_that_differs_only_in_case_or_separators() {
    let folder = tempfile::tempdir().unwrap();
    let real = folder.path().join("Art/Ships/SHIP_É.BMP");
    std::fs::create_dir_all(real.parent().unwrap()).unwrap();
    // An exact match for the first folder, which leads nowhere.
    std::fs::create_dir(folder.path().join("art")).unwrap();
    std::fs::write(&real, "").unwrap();

    let hint = format!("; did you mean \"{}\"?", real.display());
    for name in [
        "Art/Ships/ship_é.bmp",
        "art/SHIPS/SHIP_É.BMP",
        "ART\\ships\\Ship_É.bmp",
        "Art\\Ships/SHIP_É.BMP",
    ] {
        let path = folder.path().join(name);
        for error in [Image::load(&path).unwrap_err(), Palette::load(&path).unwrap_err()] {
            assert_eq!((error.kind(), error.path()), (ErrorKind::Io, Some(&*path)));
            assert!(error.to_string().ends_with(&hint), "{error}");
        }
    }
    let message = |path: &std::path::Path| Image::load(path).unwrap_err().to_string();
    assert!(!message(&folder.path().join("Art/Ships/boat.bmp")).contains("did you mean"));
    assert!(message("cargo.TOML".as_ref()).ends_with("did you mean \"Cargo.toml\"?"));
}

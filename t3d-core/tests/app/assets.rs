//! The assets folder, which must behave alike on disk and embedded.

use std::fs;

use t3d_core::prelude::*;
use t3d_core::{Assets, ErrorKind};

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
  <tileset firstgid="1" source="..\SETS\cave.tsx"/>
  <layer width="2" height="1"><data encoding="csv">2,1</data></layer></map>"#;
const TILESET: &str =
    r#"<tileset tilewidth="1" tileheight="1"><image source="../art/tiles.PNG"/></tileset>"#;

/// Runs `check` on the same files on disk and in memory.
fn in_both_places(check: impl Fn(&Assets)) {
    let png = Surface::from_text("78").unwrap().to_png(&Palette::default()).unwrap();
    let files: [(&str, Vec<u8>); 5] = [
        ("Art/Tiles.png", png),
        ("Über.txt", "\u{FEFF}one\r\ntwo\r\n".into()),
        ("levels/one.tmx", MAP.into()),
        ("levels/two.tmx", MAP.replace("SETS", "..").into()),
        ("sets/cave.tsx", TILESET.into()),
    ];
    let parent = tempfile::tempdir().unwrap();
    let folder = parent.path().join("assets");
    for (name, bytes) in &files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
    fs::write(parent.path().join("cave.tsx"), TILESET).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.join("sets/up")).unwrap();
    check(&Assets::from_folder(folder));
    check(&Assets::from_files(files));
}

#[test]
fn names_ignore_letter_case_and_slashes() {
    in_both_places(|assets| {
        for name in ["Art/Tiles.png", "art\\tiles.PNG", "./levels/../ART//tiles.png"] {
            assert_eq!(assets.image(name).unwrap().size(), (2, 1));
        }
        assert_eq!(assets.text("üBER.TXT").unwrap(), "one\ntwo\n");
        let names =
            ["Art/Tiles.png", "levels/one.tmx", "levels/two.tmx", "sets/cave.tsx", "Über.txt"];
        assert_eq!(assets.names(), names);
    });
}

#[test]
fn errors_name_the_file_and_the_cause() {
    in_both_places(|assets| {
        let message = |name| assets.image(name).unwrap_err().to_string();
        assert_eq!(
            message("tiles.bmp"),
            "tiles.bmp: there is no such asset; did you mean \"Art/Tiles.png\"?"
        );
        assert_eq!(message("Art"), "Art: there is no such asset");
        for outside in ["../cave.tsx", "art/../../assets/Über.txt", "/Art/Tiles.png", "C:\\a.png"]
        {
            assert!(message(outside).contains("outside the folder of assets"));
        }
        assert!(message("Über.txt").starts_with("Über.txt: "));
        assert_eq!(assets.text("art/tiles.png").unwrap_err().kind(), ErrorKind::Format);
    });
    assert!(Assets::default().bytes("a").unwrap_err().to_string().contains(".assets("));
}

#[test]
#[cfg(feature = "tiled")]
fn a_map_finds_its_tilesets_in_the_folder_and_nowhere_else() {
    in_both_places(|assets| {
        let mut screen = Surface::new((2, 1));
        TileMap::from(&assets.map("Levels\\One.tmx").unwrap()).draw(&mut screen);
        assert_eq!(screen.to_text(), "87\n");
        let error = assets.map("levels/two.tmx").unwrap_err().to_string();
        assert!(error.contains("cave.tsx: this is outside the folder of assets"), "{error}");
    });
}

#[test]
#[cfg(all(feature = "assets", feature = "sound"))]
fn a_game_loads_a_sound_from_its_folder_and_a_test_hears_it() {
    struct Zapper(t3d_core::sound::Sound);

    impl Game for Zapper {
        fn update(&mut self, cx: &mut Context) {
            cx.audio().play(&self.0);
        }

        fn draw(&self, _: &mut Surface) {}
    }

    let app = App::new("Zapper", (1, 1)).assets(t3d_core::assets!("examples/hello"));
    let build = |cx: &mut Context| Ok(Zapper(cx.assets().sound("ZAP.wav")?));
    let audio = t3d_core::sound::Audio::offline(8000);
    app.clone().audio(audio.clone()).headless(build).unwrap().step(1).unwrap();
    let mut frames = [[0.0; 2]; 800];
    audio.render(&mut frames);
    assert!(frames.iter().any(|frame| frame[0].abs() > 0.1));

    let run = app.headless(build).unwrap();
    assert!(!run.context().audio().has_device());
    let error = run.context().assets().music("ship.png").unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Format, Some("ship.png".as_ref())));
}

//! `cargo t3d ship`, and the build that it shares with `web`.

use std::time::SystemTime;

use crate::sandbox::{Sandbox, fails, succeeds};

fn game(manifest: &str, main: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.package("game", manifest);
    sandbox.write("game/src/main.rs", main);
    sandbox
}

fn library(sandbox: &Sandbox, name: &str, manifest: &str, code: &str) {
    sandbox.package(name, manifest);
    sandbox.write(&format!("{name}/src/lib.rs"), code);
    sandbox.write(&format!("{name}/LICENSE"), &format!("The terms of {name}."));
}

fn holds(bytes: &[u8], text: &str) -> bool {
    bytes.windows(text.len()).any(|window| window == text.as_bytes())
}

#[test]
fn the_zip_has_a_stripped_program_that_names_no_folder_of_the_builder() {
    let sandbox = game(
        "[dependencies]\nengine.path = '../engine'\n\
         [profile.release]\ndebug = true\ndebug-assertions = true\n",
        "fn main() { print!(\"{} {}\", engine::secret_name(), cfg!(debug_assertions)) }",
    );
    library(
        &sandbox,
        "engine",
        "",
        "#[inline(never)] pub fn secret_name() -> &'static str { file!() }",
    );
    succeeds(&mut sandbox.tool("game", "ship"));
    assert_eq!(
        sandbox.run_shipped("game/dist", "game").replace('\\', "/"),
        "engine/src/lib.rs false"
    );

    let zip = sandbox.zip("game/dist");
    let (mode, program) = &zip[&format!("game/game{}", std::env::consts::EXE_SUFFIX)];
    assert_eq!((*mode, zip["game/LICENSES.txt"].0), (0o755, 0o644));
    assert!(!holds(program, "secret_name") && !holds(program, "a sandbox"));
}

#[test]
fn the_licenses_are_those_of_what_is_linked() {
    let sandbox = game(
        "[dependencies]\nlinked.path = '../linked'\nmacros.path = '../macros'\n\
         bare.path = '../bare'\nunused = { path = '../unused', optional = true }\n\
         [build-dependencies]\nbuilder.path = '../builder'\n\
         [dev-dependencies]\ntester.path = '../tester'\n\
         [target.'cfg(target_os = \"haiku\")'.dependencies]\nforeign.path = '../foreign'\n",
        "fn main() {}",
    );
    sandbox.write("game/build.rs", "fn main() {}");
    sandbox.write("game/assets/font/OFL.txt", "\u{feff}The terms of the font.\r\n");
    library(&sandbox, "linked", "license = 'Zlib'\n[dependencies]\ndeep.path = '../deep'\n", "");
    library(&sandbox, "macros", "[lib]\nproc-macro = true\n", "");
    for name in ["deep", "unused", "builder", "tester", "foreign"] {
        library(&sandbox, name, "", "");
    }
    sandbox.package("bare", "license = 'WTFPL'\n");
    sandbox.write("bare/src/lib.rs", "");

    let report = succeeds(&mut sandbox.tool("game", "ship --quick"));
    assert!(report.contains("bare comes with no license file (WTFPL)"), "{report}");
    let text = String::from_utf8(sandbox.zip("game/dist")["game/LICENSES.txt"].1.clone()).unwrap();
    let terms: Vec<&str> =
        text.lines().filter_map(|line| line.strip_prefix("The terms of ")).collect();
    assert_eq!(terms, ["deep.", "the font.", "linked."]);
    assert!(
        text.contains("linked 1.2.3: Zlib\n") && text.contains("The Rust Project Contributors")
    );
}

#[test]
fn the_users_flags_are_kept_wherever_they_are_set() {
    let sandbox = game("", "fn main() { print!(\"{}\", cfg!(mine)) }");
    let ships_with_flag = |command: &mut std::process::Command| {
        succeeds(command);
        sandbox.run_shipped("game/dist", "game") == "true"
    };
    let ship = || sandbox.tool("game", "ship --quick");
    assert!(!ships_with_flag(&mut ship()));
    assert!(ships_with_flag(ship().env("RUSTFLAGS", "--cfg mine")));
    for settings in
        ["[build]\nrustflags = '--cfg mine'", "[target.'cfg(all())']\nrustflags = ['--cfg=mine']"]
    {
        sandbox.write("game/.cargo/config.toml", settings);
        assert!(ships_with_flag(&mut ship()), "{settings}");
    }
}

#[test]
fn assets_that_cargo_would_miss_are_fresh_and_unchanged_ones_cost_no_build() {
    let sandbox = game(
        "",
        r#"macro_rules! assets { ($folder:literal) => { include_str!(concat!("../", $folder, "/a")) } }
        fn main() { print!("{}", assets!("art")) }"#,
    );
    let rebuilds = || succeeds(&mut sandbox.tool("game", "ship --quick")).contains("Compiling");
    sandbox.write("game/art/a", "new");
    assert!(rebuilds() && !rebuilds());

    sandbox.write("game/art/a", "old");
    let file = std::fs::File::options().write(true).open(sandbox.path("game/art/a")).unwrap();
    file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    assert!(rebuilds());
    assert_eq!(sandbox.run_shipped("game/dist", "game"), "old");

    sandbox.write("game/art/deeper/b", "added");
    assert!(rebuilds() && !rebuilds());
}

#[test]
fn a_failed_build_keeps_the_last_zip() {
    let sandbox = game("", "fn main() { print!(\"works\") }");
    succeeds(&mut sandbox.tool("game", "ship --quick"));
    sandbox.write("game/src/main.rs", "fn main() { oops }");
    fails(&mut sandbox.tool("game", "ship --quick"), "cannot find value `oops`");
    assert_eq!(sandbox.run_shipped("game/dist", "game"), "works");
}

#[test]
fn what_is_missing_is_named_before_anything_is_built() {
    let sandbox = game("", "fn main() {}");
    let ship = |target: &str| sandbox.tool("game", &format!("ship --target {target}"));
    fails(&mut ship("x86_64-unknown-haiku"), "for x86_64-unknown-haiku is not installed");
    fails(&mut ship("amiga"), "no target `amiga`");
    fails(&mut ship("wasm32-unknown-unknown"), "cargo t3d web");
    sandbox.write("game/.cargo/config.toml", "[target.'cfg(all())']\nlinker = 'no-such-linker'");
    fails(&mut sandbox.tool("game", "ship"), "the linker `no-such-linker`");
    assert!(!sandbox.path("target").exists());
}

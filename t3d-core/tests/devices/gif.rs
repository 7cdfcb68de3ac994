//! A GIF from a killed process, as another program reads it.

use std::process::Command;

use t3d_core::prelude::*;
use t3d_test_rig::{Process, wait_until};

struct Counter(u32);

impl Game for Counter {
    fn update(&mut self, _: &mut Context) {
        self.0 += 1;
    }

    fn draw(&self, screen: &mut Surface) {
        screen.text(self.0 / 5, (4, 4), 15);
    }
}

/// The test runs itself again, with this variable set, as the program to kill.
const VICTIM_PATH: &str = "T3D_TEST_GIF_TO_KILL";

#[test]
#[ignore = "needs ImageMagick"]
fn a_kill_at_any_moment_leaves_a_gif_that_plays() {
    if let Some(path) = std::env::var_os(VICTIM_PATH) {
        let app = App::new("Counter", (64, 48)).gif(path, GifOptions::new());
        return app.headless(|_| Ok(Counter(0))).unwrap().step(10_000_000).unwrap();
    }
    let folder = tempfile::tempdir().unwrap();
    for round in 0..10 {
        let path = folder.path().join(format!("{round}.gif"));
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--ignored", "a_kill_at_any_moment"]).env(VICTIM_PATH, &path);
        let mut victim = Process::spawn(&mut command);
        wait_until("a GIF", || path.metadata().is_ok_and(|file| file.len() > 500 * round));
        victim.kill();
        // What a kill in the middle of a long write leaves.
        if round % 2 == 1 {
            std::fs::write(
                &path,
                [&std::fs::read(&path).unwrap()[..], b"\xf9\x04\x04\x03"].concat(),
            )
            .unwrap();
        }

        let identify =
            Command::new("identify").arg("-regard-warnings").arg(&path).output().unwrap();
        assert!(identify.status.success(), "{}", String::from_utf8_lossy(&identify.stderr));
        let frames = String::from_utf8_lossy(&identify.stdout).lines().count();
        assert_eq!(Image::load(&path).unwrap().frame_count(), frames);
    }
}

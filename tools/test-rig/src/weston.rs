//! A private Wayland compositor, shown in a window of a private X server.

use std::process::Command;

use crate::scratch::Scratch;
use crate::{Process, Window, Xvfb, wait_until};

const SOCKET: &str = "wayland";

/// A compositor with one monitor. Needs `weston`.
#[derive(Debug)]
pub struct Weston<'a> {
    /// The monitor. Its shots show the clients, and its keys and pointer go to them.
    pub monitor: Window<'a>,
    server: Process,
    folder: Scratch,
}

impl<'a> Weston<'a> {
    /// Starts weston with more `flags`, such as `--width=1366`, `--scale=2` or `--shell=kiosk-shell.so`.
    pub fn start(xvfb: &'a Xvfb, flags: &[&str]) -> Self {
        let folder = Scratch::new();
        let mut command = Command::new("weston");
        xvfb.attach(&mut command).env("XDG_RUNTIME_DIR", &folder.0);
        command.args(["--backend=x11-backend.so", "--use-pixman", "--no-config", "--idle-time=0"]);
        let mut server = Process::spawn(command.args(["-S", SOCKET]).args(flags));
        let monitor = xvfb.find_window(&mut server, ["--class", "weston"]);
        wait_until("weston's socket", || folder.0.join(SOCKET).exists());
        Self { monitor, server, folder }
    }

    /// Makes `command` use this compositor, and no X server.
    pub fn attach<'c>(&self, command: &'c mut Command) -> &'c mut Command {
        command.env("XDG_RUNTIME_DIR", &self.folder.0).env("WAYLAND_DISPLAY", SOCKET);
        command.env_remove("DISPLAY").env_remove("WAYLAND_SOCKET")
    }
}

impl Drop for Weston<'_> {
    fn drop(&mut self) {
        self.server.terminate();
    }
}

//! A private X server, and the windows on it.

use std::collections::HashSet;
use std::process::Command;

use crate::process::output_of;
use crate::{Process, wait_for, wait_until};

/// An X server with a 1600x1200 screen. Needs `xvfb`, `xdotool` and `imagemagick`.
#[derive(Debug)]
pub struct Xvfb {
    name: String,
    window_manager: Option<Process>,
    server: Process,
}

impl Xvfb {
    /// Starts a server with no window manager. Its windows open at the top left, unfocused.
    pub fn start() -> Self {
        Self::with_size(1600, 1200)
    }

    /// [`Xvfb::start`], with a screen of another size.
    pub fn with_size(width: i32, height: i32) -> Self {
        let arguments =
            format!("-displayfd 1 -screen 0 {width}x{height}x24 -nolisten tcp -noreset");
        let mut server = Process::spawn(Command::new("Xvfb").args(arguments.split(' ')));
        let name = format!(":{}", server.wait_for_line("the display number", |_| true));
        Self { name, window_manager: None, server }
    }

    /// Starts a server with `openbox`, which fullscreen, minimizing and Alt+F4 need.
    pub fn with_window_manager() -> Self {
        Self::start().managed()
    }

    /// Adds `openbox` to a server that has no window manager.
    pub fn managed(mut self) -> Self {
        let mut command = Command::new("openbox");
        self.attach(&mut command).args(["--sm-disable", "--startup", "echo ready"]);
        let mut openbox = Process::spawn(&mut command);
        openbox.wait_for_line("openbox to start", |line| line == "ready");
        self.window_manager = Some(openbox);
        self
    }

    /// Makes `command` use this display, at a scale factor of 1 unless it sets one later.
    pub fn attach<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("DISPLAY", &self.name).env("WINIT_X11_SCALE_FACTOR", "1");
        command.env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET")
    }

    /// Waits for the window of `process`, and focuses it.
    #[track_caller]
    pub fn window_of(&self, process: &mut Process) -> Window<'_> {
        let pid = process.id().to_string();
        self.find_window(process, ["--pid", &pid])
    }

    /// [`window_of`](Self::window_of), for a window that `xdotool search` finds by another `test`.
    #[track_caller]
    pub(crate) fn find_window(&self, process: &mut Process, test: [&str; 2]) -> Window<'_> {
        let id = wait_for("a window", || {
            assert!(process.is_running(), "the program ended without a window");
            self.try_xdotool(&["search", "--onlyvisible", test[0], test[1]])
        });
        let window = Window { xvfb: self, id: id.lines().next().expect("a window id").to_owned() };
        window.focus();
        window
    }

    /// Runs `xdotool` on this display and returns what it prints.
    #[track_caller]
    pub fn xdotool(&self, arguments: &[&str]) -> String {
        self.try_xdotool(arguments).unwrap_or_else(|| panic!("xdotool {arguments:?} failed"))
    }

    fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        // In the C locale xdotool refuses to type anything but ASCII.
        let output = output_of(
            self.attach(&mut Command::new("xdotool")).env("LC_ALL", "C.UTF-8").args(arguments),
        )?;
        Some(String::from_utf8_lossy(&output).trim().to_owned())
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        self.window_manager = None;
        self.server.terminate();
    }
}

/// A window. Keys go to whichever window has focus, and have X's names: `Up`, `Return`, `alt+F4`.
#[derive(Debug)]
pub struct Window<'a> {
    xvfb: &'a Xvfb,
    id: String,
}

impl Window<'_> {
    /// Its X id, for [`Xvfb::xdotool`].
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Raises it and gives it the keyboard.
    pub fn focus(&self) {
        wait_until("focus", || {
            let focused = self.xvfb.try_xdotool(&[
                "windowraise",
                &self.id,
                "windowfocus",
                &self.id,
                "getwindowfocus",
            ]);
            focused.as_ref() == Some(&self.id)
        });
    }

    /// Presses and releases a key or a chord.
    pub fn key(&self, key: &str) {
        self.xvfb.xdotool(&["key", key]);
    }

    /// Holds a key down.
    pub fn key_down(&self, key: &str) {
        self.xvfb.xdotool(&["keydown", key]);
    }

    /// Lets a key go.
    pub fn key_up(&self, key: &str) {
        self.xvfb.xdotool(&["keyup", key]);
    }

    /// Types `text`.
    pub fn type_text(&self, text: &str) {
        self.xvfb.xdotool(&["type", "--", text]);
    }

    /// Puts the pointer on a window pixel.
    pub fn move_mouse(&self, x: i32, y: i32) {
        self.xvfb.xdotool(&[
            "mousemove",
            "--window",
            &self.id,
            "--",
            &x.to_string(),
            &y.to_string(),
        ]);
    }

    /// Clicks an X button: 1 is left, 3 is right, 4 and 5 are the wheel.
    pub fn click(&self, button: u8) {
        self.xvfb.xdotool(&["click", &button.to_string()]);
    }

    /// Resizes it, and waits until that is done.
    pub fn resize(&self, width: i32, height: i32) {
        self.xvfb.xdotool(&["windowsize", &self.id, &width.to_string(), &height.to_string()]);
        wait_until("the new size", || self.size() == (width, height));
    }

    /// Its width and height.
    pub fn size(&self) -> (i32, i32) {
        let geometry = self.xvfb.xdotool(&["getwindowgeometry", "--shell", &self.id]);
        let field = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse().ok());
        field("WIDTH=").zip(field("HEIGHT=")).expect("a size")
    }

    /// Its pixels now. It must not be covered by another window.
    pub fn shot(&self) -> Shot {
        let mut import = Command::new("import");
        self.xvfb
            .attach(&mut import)
            .args(["-silent", "-window", &self.id, "-depth", "8", "ppm:-"]);
        // It cannot be read while the window manager is still mapping or moving it.
        Shot::from_ppm(&wait_for("a screenshot", || output_of(&mut import)))
    }

    /// Takes shots until one is `wanted`.
    #[track_caller]
    pub fn wait_for_shot(&self, what: &str, mut wanted: impl FnMut(&Shot) -> bool) -> Shot {
        wait_for(what, || Some(self.shot()).filter(&mut wanted))
    }
}

/// A window's pixels.
#[derive(Clone, PartialEq, Eq)]
pub struct Shot {
    /// Width and height.
    pub size: (i32, i32),
    /// `0xRRGGBB`, row after row.
    pub pixels: Vec<u32>,
}

impl Shot {
    /// The color at a place that must be inside.
    pub fn pixel(&self, x: i32, y: i32) -> u32 {
        assert!((0..self.size.0).contains(&x), "x = {x} is outside {self:?}");
        self.pixels[(y * self.size.0 + x) as usize]
    }

    /// How many pixels are `color`.
    pub fn count(&self, color: u32) -> usize {
        self.pixels.iter().filter(|&&pixel| pixel == color).count()
    }

    fn from_ppm(bytes: &[u8]) -> Self {
        let lines = bytes.split(|&byte| byte == b'\n').skip(1).map(String::from_utf8_lossy);
        let size = lines.filter(|line| !line.starts_with('#')).take(1).find_map(|line| {
            let (width, height) = line.split_once(' ')?;
            width.parse().ok().zip(height.parse().ok())
        });
        let size: (i32, i32) = size.expect("a PPM header");
        let (pixels, _) = bytes[bytes.len() - (size.0 * size.1 * 3) as usize..].as_chunks();
        Self {
            size,
            pixels: pixels.iter().map(|&[r, g, b]| u32::from_be_bytes([0, r, g, b])).collect(),
        }
    }
}

impl std::fmt::Debug for Shot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let colors: HashSet<_> = self.pixels.iter().collect();
        write!(f, "a {}x{} shot of {} colors", self.size.0, self.size.1, colors.len())
    }
}

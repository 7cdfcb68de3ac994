//! Runs the `input_info` example, whose screen is 320x240 and opens at twice that.

use std::process::Command;

use serde_json::Value;
use t3d_test_rig::{Process, Shot, Window, Xvfb, example};

pub(crate) const BAR: u32 = 0;
pub(crate) const PAPER: u32 = 0x18_2042;
pub(crate) const INK: u32 = 0xff_ffff;
pub(crate) const POINTER: u32 = 0xff_c700;

pub(crate) struct Probe<'a> {
    pub(crate) process: Process,
    pub(crate) window: Window<'a>,
}

impl<'a> Probe<'a> {
    pub(crate) fn start(xvfb: &'a Xvfb) -> Self {
        Self::start_with(xvfb, |command| command)
    }

    pub(crate) fn start_with(
        xvfb: &'a Xvfb,
        set_up: impl FnOnce(&mut Command) -> &mut Command,
    ) -> Self {
        let mut process =
            Process::spawn(set_up(xvfb.attach(&mut Command::new(example("input_info")))));
        Self { window: xvfb.window_of(&mut process), process }
    }

    /// Waits for a later report in which `field` is `value`.
    #[track_caller]
    pub(crate) fn expect(&mut self, field: &str, value: Value) -> Value {
        expect(&mut self.process, field, value)
    }

    /// Waits until the screen's white border is exactly around this part of the window.
    #[track_caller]
    pub(crate) fn expect_picture(&self, [left, top, width, height]: [i32; 4]) -> Shot {
        let scale = width / 320;
        let expected = |x: i32, y: i32| match (x - left)
            .min(y - top)
            .min(left + width - 1 - x)
            .min(top + height - 1 - y)
        {
            ..0 => Some(BAR),
            inset if inset < scale => Some(INK),
            inset if inset == scale => Some(PAPER),
            _ => None,
        };
        self.window.wait_for_shot("the picture to be in place", |shot| {
            let mut places = (0..shot.size.1).flat_map(|y| (0..shot.size.0).map(move |x| (x, y)));
            shot.size.0 >= left + width
                && places.all(|(x, y)| expected(x, y).is_none_or(|color| color == shot.pixel(x, y)))
        })
    }

    /// Waits for a clean exit, and gives the last report.
    #[track_caller]
    pub(crate) fn finish(mut self) -> Value {
        assert!(self.process.wait().success());
        serde_json::from_str::<Value>(self.process.stdout().lines().last().unwrap()).unwrap()["last"].take()
    }
}

/// [`Probe::expect`], for the example when it has no X window.
#[track_caller]
pub(crate) fn expect(process: &mut Process, field: &str, value: Value) -> Value {
    let parse = |line: &str| serde_json::from_str::<Value>(line).unwrap();
    parse(
        &process
            .wait_for_line(&format!("{field} to be {value}"), |line| parse(line)[field] == value),
    )
}

//! Progress and problems, on standard error and in Cargo's style.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::Path;

const GREEN: u8 = 32;
const YELLOW: u8 = 33;
const RED: u8 = 31;

pub(crate) fn status(verb: &str, message: impl Display) {
    print(GREEN, &format!("{verb:>12}"), message);
}

pub(crate) fn warning(message: impl Display) {
    print(YELLOW, "warning:", message);
}

pub(crate) fn error(message: impl Display) {
    print(RED, "error:", message);
}

pub(crate) fn wrote(path: &Path, bytes: usize) {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    status("Wrote", format_args!("{} ({} KB)", path.display(), bytes.div_ceil(1000)));
}

fn print(color: u8, label: &str, message: impl Display) {
    let mut stderr = std::io::stderr();
    // An old Windows console would show the escape codes as text.
    let has_color = cfg!(unix) && stderr.is_terminal() && std::env::var_os("NO_COLOR").is_none();
    // A closed pipe is no reason to abandon a build.
    _ = if has_color {
        writeln!(stderr, "\x1b[1;{color}m{label}\x1b[0m {message}")
    } else {
        writeln!(stderr, "{label} {message}")
    };
}

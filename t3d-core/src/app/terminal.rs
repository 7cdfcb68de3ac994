//! The command line and the console, for a game that asks for the standard flags.
//!
//! Nothing else in the engine prints or exits.

use std::ffi::OsString;

use super::flags::Flags;

impl Flags {
    /// [`parse`](Self::parse) for this program's command line or, in a browser, the query of the
    /// page's address. After a bad flag it prints the reason and exits with 2.
    pub fn from_env() -> (Self, Vec<OsString>) {
        Self::from_env_except(&[])
    }

    /// [`from_env`](Self::from_env), leaving a game's `own` flags as [`parse_except`](Self::parse_except) does.
    pub fn from_env_except(own: &[&str]) -> (Self, Vec<OsString>) {
        Self::parse_except(arguments(), own)
            .unwrap_or_else(|error| exit_with_usage(&error.to_string()))
    }

    /// [`from_env`](Self::from_env) for a game that has no flags of its own.
    #[cfg(feature = "window")]
    pub(super) fn alone_from_env(name: &str, version: &str) -> Self {
        let (flags, rest) = Self::from_env();
        // A page's address may carry anything that the site which serves it has added.
        let Some(other) = rest.get(1).filter(|_| !cfg!(target_family = "wasm")) else {
            return flags;
        };
        let title = format!("{name} {version}");
        match other.to_str() {
            Some("-h" | "--help") => print_line(&format!(
                "{}\n\n{}\n{}",
                title.trim_end(),
                Self::HELP,
                Self::PLAYERS_HELP
            )),
            Some("-V" | "--version") => print_line(title.trim_end()),
            _ => exit_with_usage(&format!("{} is not a flag of this game", other.display())),
        }
        std::process::exit(0)
    }
}

#[cfg(not(target_family = "wasm"))]
fn arguments() -> Vec<OsString> {
    let arguments: Vec<_> = std::env::args_os().collect();
    // A shipped game has no console of its own, so it borrows the one that it was started from.
    #[cfg(windows)]
    if arguments.len() > 1 {
        _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
    }
    arguments
}

/// `?seed=3&mute` gives `--seed=3 --mute`.
#[cfg(target_family = "wasm")]
fn arguments() -> Vec<OsString> {
    let query =
        web_sys::window().and_then(|window| window.location().search().ok()).unwrap_or_default();
    let parts = query.trim_start_matches('?').split('&').filter(|part| !part.is_empty());
    let flags = parts.map(|part| {
        let decoded = web_sys::js_sys::decode_uri_component(part).map(String::from);
        format!(
            "--{}",
            decoded.as_deref().unwrap_or(part).trim_start_matches('-').trim_end_matches('=')
        )
    });
    ["game".to_owned()].into_iter().chain(flags).map(OsString::from).collect()
}

/// Prints to the standard output, or to a browser's console. A closed pipe is no reason to panic.
#[cfg(feature = "window")]
pub(super) fn print_line(line: &str) {
    #[cfg(target_family = "wasm")]
    super::web::print_line(line);
    #[cfg(not(target_family = "wasm"))]
    {
        use std::io::Write;
        _ = writeln!(std::io::stdout(), "{line}");
    }
}

#[cfg(all(feature = "window", target_family = "wasm"))]
fn exit_with_usage(problem: &str) -> ! {
    super::web::exit_with(&format!("the page's address is wrong: {problem}"))
}

#[cfg(not(all(feature = "window", target_family = "wasm")))]
fn exit_with_usage(problem: &str) -> ! {
    /// What programs exit with after a bad command line.
    const USAGE_STATUS: i32 = 2;
    eprintln!("error: {problem}\n\nFor more information, try '--help'.");
    std::process::exit(USAGE_STATUS)
}

/// Prints warnings and errors, unless the game has installed a logger of its own.
#[cfg(feature = "window")]
pub(super) fn show_warnings() {
    struct Warnings;

    impl log::Log for Warnings {
        fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
            metadata.level() <= log::Level::Warn
        }

        fn log(&self, record: &log::Record<'_>) {
            if !self.enabled(record.metadata()) {
                return;
            }
            let kind = if record.level() == log::Level::Error { "error" } else { "warning" };
            let line = format!("{kind}: {}", record.args());
            #[cfg(target_family = "wasm")]
            web_sys::console::warn_1(&line.into());
            #[cfg(not(target_family = "wasm"))]
            {
                use std::io::Write;
                _ = writeln!(std::io::stderr(), "{line}");
            }
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

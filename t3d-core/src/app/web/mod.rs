//! Runs a session in a web page. The page need only load the module: all that it shows is made here.

mod background;
mod canvas;
mod card;
mod devices;
mod dom;
mod dropped;
mod fullscreen;
mod keyboard;
mod mouse;
mod pad_view;
mod page;
mod runner;
mod toolbar;

use std::cell::Cell;
use std::sync::Once;

use wasm_bindgen::prelude::*;

use super::session::Session;
use super::stage::Stage;
use crate::value::error::{Error, LAST_DEBUGGED};
pub(super) use dropped::take as take_dropped_recording;

/// The name of the exception that leaves `main` while the page goes on. A loader ignores it.
const RUNNING: &str = "T3dRunning";

thread_local!(static LAST_LINE: Cell<Option<String>> = const { Cell::new(None) });

/// Makes the page show panics and accept recordings. A loader calls this before `main`, so that
/// it covers all of `main`.
#[wasm_bindgen(js_name = t3d_prepare)]
#[allow(unreachable_pub, reason = "it is exported to JavaScript")]
pub fn prepare() {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        let earlier_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            runner::halt();
            card::show_error("The game has crashed", &panic.to_string());
            earlier_hook(panic);
        }));
        dropped::accept_drops();
        let window = dom::window();
        dom::listen(&window, &["error", "unhandledrejection"], |event| {
            let thrown = ["error", "reason"].map(|name| dom::get(&event, name));
            if thrown.iter().any(|thrown| dom::get(thrown, "name") == RUNNING) {
                event.prevent_default();
            }
        });
        _ = window.set_timeout_with_callback(Closure::once_into_js(after_main).unchecked_ref());
    });
}

/// Starts the game. It returns only if that fails.
pub(super) fn run(session: Session, stage: Box<dyn Stage>) -> Error {
    runner::start(session, stage).err().unwrap_or_else(|| leave_main())
}

/// Shows why there is no game, and does not return.
pub(super) fn exit_with(problem: &str) -> ! {
    prepare();
    show_failure(problem);
    leave_main()
}

pub(super) fn show_failure(problem: &str) {
    card::show_error("The game could not start", problem);
}

/// Prints to the console. If `main` then returns, the page shows the last line too.
pub(super) fn print_line(line: &str) {
    web_sys::console::log_1(&line.into());
    LAST_LINE.set(Some(line.to_owned()));
}

/// Makes it no failure that `main` returns with nothing printed by the engine.
pub(super) fn expect_headless_run() {
    LAST_LINE.set(Some("The console has what the game printed.".to_owned()));
}

/// A page cannot wait for the game to end. Returning would run the rest of `main` too soon, and
/// drop what it owns. An exception does neither.
fn leave_main() -> ! {
    let exception = js_sys::Error::new("`main` has handed over to the page; this is not a fault");
    exception.set_name(RUNNING);
    wasm_bindgen::throw_val(exception.into())
}

/// Says why the page would otherwise stay blank.
fn after_main() {
    if runner::is_running() || card::is_shown() {
        return;
    }
    match (LAST_DEBUGGED.take(), LAST_LINE.take()) {
        (Some(error), _) => show_failure(&error),
        (None, Some(line)) => card::show_end("The run has ended", &line),
        (None, None) => show_failure("`main` returned before it ran a game"),
    }
}

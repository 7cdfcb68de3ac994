//! Starts the racer.

#![forbid(unsafe_code)]
// Windows then opens no console beside the game.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use racer_demo::cli::Command;

fn main() -> ExitCode {
    // Prints to the console that started the game. It fails, harmlessly, if there is none.
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);

    #[cfg(not(target_family = "wasm"))]
    env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("warn")).init();
    match Command::from_env().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            #[cfg(target_family = "wasm")]
            web_sys::console::error_1(&error.to_string().into());
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

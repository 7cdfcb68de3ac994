//! The user's Rust, and their Cargo settings.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use cargo_config2::Config;

pub(crate) struct Toolchain {
    pub(crate) config: Config,
    pub(crate) host: String,
    /// Such as `1.90.0`.
    pub(crate) version: String,
    pub(crate) sysroot: PathBuf,
}

impl Toolchain {
    pub(crate) fn find() -> Result<Self> {
        let config = Config::load().context("cannot read Cargo's settings")?;
        let about = output(Command::from(config.rustc()).arg("-vV"))?;
        let field = |name: &str| {
            let value = about.lines().find_map(|line| line.strip_prefix(name));
            value.map(str::to_owned).with_context(|| format!("`rustc -vV` printed no `{name}`"))
        };
        let sysroot = output(Command::from(config.rustc()).arg("--print=sysroot"))?.into();
        Ok(Self { host: field("host: ")?, version: field("release: ")?, sysroot, config })
    }

    pub(crate) fn knows_target(&self, target: &str) -> Result<bool> {
        let list = output(Command::from(self.config.rustc()).arg("--print=target-list"))?;
        Ok(list.lines().any(|line| line == target))
    }
}

/// The Cargo that started this program, or else the one on the `PATH`.
pub(crate) fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or(OsString::from("cargo")))
}

/// Runs a command, whose complaints and progress the user sees, and returns what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = PathBuf::from(command.get_program());
    let program = program.file_stem().unwrap_or_default().display();
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot run `{program}`"))?;
    ensure!(output.status.success(), "`{program}` failed: see above");
    Ok(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

/// What a command printed, if it is installed and succeeds. The user sees nothing of it.
pub(crate) fn quiet_output(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
}

//! Finds what a build lacks before it starts, and gives the command that installs it.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::WASM;
use crate::files::{self, is_installed};
use crate::report;
use crate::toolchain::{Toolchain, quiet_output};

/// Also points `build` at a cross linker that Cargo would not find by itself.
pub(super) fn check(toolchain: &Toolchain, target: &str, build: &mut Command) -> Result<()> {
    ensure!(
        toolchain.knows_target(target)?,
        "Rust has no target `{target}`. Try `windows`, or one from `rustc --print target-list`"
    );
    let linker = match toolchain.config.linker(target)? {
        Some(linker) => check_chosen_linker(&linker),
        None => match usual_linker(&toolchain.host, target)? {
            Some(linker) => linker.check(target, build),
            None => Ok(()),
        },
    };
    // Both at once, so that the user need not come back for the second.
    let problems = [check_standard_library(toolchain, target), linker];
    let problems: Vec<String> =
        problems.into_iter().filter_map(Result::err).map(|error| error.to_string()).collect();
    ensure!(problems.is_empty(), problems.join("\nAlso, "));
    Ok(())
}

fn check_standard_library(toolchain: &Toolchain, target: &str) -> Result<()> {
    let Toolchain { sysroot, version, .. } = toolchain;
    let libraries = files::list(&sysroot.join("lib/rustlib").join(target).join("lib"), |_| false);
    let has_std = libraries.iter().any(|file| files::name_of(file).starts_with("libstd-"));
    if has_std || std::env::var_os("CARGO_UNSTABLE_BUILD_STD").is_some() {
        return Ok(());
    }
    let command = install_target(sysroot, version, target);
    bail!("Rust's standard library for {target} is not installed. {command}")
}

fn install_target(sysroot: &Path, version: &str, target: &str) -> String {
    if sysroot.join("conda-meta").is_dir() {
        let conda = ["micromamba", "mamba"].into_iter().find(|name| is_installed(name));
        let (conda, prefix) = (conda.unwrap_or("conda"), sysroot.display());
        format!(
            "Run:\n    {conda} install -p \"{prefix}\" -c conda-forge rust-std-{target}={version}"
        )
    } else if sysroot.parent().is_some_and(|parent| parent.ends_with("toolchains")) {
        let name = files::name_of(sysroot);
        format!("Run:\n    rustup target add {target} --toolchain {name}")
    } else {
        format!("Install Rust from https://rustup.rs, then run:\n    rustup target add {target}")
    }
}

fn check_chosen_linker(linker: &Path) -> Result<()> {
    // These come with Rust, or are found by it, off the `PATH`.
    let is_found_by_rustc =
        ["rust-lld", "link"].map(Path::new).contains(&&*linker.with_extension(""));
    ensure!(
        is_found_by_rustc || is_installed(linker),
        "the linker `{}`, which your Cargo settings name, is not installed.",
        linker.display()
    );
    Ok(())
}

#[derive(Debug, PartialEq)]
struct Linker {
    program: String,
    /// Each package manager that has it, with the package's name there.
    packages: Vec<(&'static str, String)>,
}

/// `None` if Rust needs nothing that it did not need to build this tool.
fn usual_linker(host: &str, target: &str) -> Result<Option<Linker>> {
    let is_on = |system: &str| host.contains(system);
    let processor = target.split('-').next().unwrap_or_default();
    if target == host || target == WASM {
        Ok(None)
    } else if target.ends_with("-windows-gnu") && !is_on("-windows-") {
        let packages = vec![
            ("apt-get", format!("gcc-mingw-w64-{}", processor.replace('_', "-"))),
            ("dnf", format!("mingw{}-gcc", if processor == "i686" { 32 } else { 64 })),
            ("pacman", "mingw-w64-gcc".into()),
            ("brew", "mingw-w64".into()),
        ];
        Ok(Some(Linker { program: format!("{processor}-w64-mingw32-gcc"), packages }))
    } else if target.ends_with("-msvc") && !is_on("-windows-") {
        bail!("{target} needs Microsoft's linker. From this system, use `--target windows`")
    } else if target.contains("-apple-") && !is_on("-apple-") {
        bail!("{target} needs Apple's linker and libraries. Run `cargo t3d ship` on a Mac")
    } else if target.contains("-linux-") && !is_on("-linux-") {
        bail!("{target} needs Linux's libraries. Run `cargo t3d ship` on Linux, or in WSL")
    } else if let Some(prefix) = cross_prefix(host, target) {
        let packages = vec![
            ("apt-get", format!("crossbuild-essential-{}", debian_architecture(&prefix))),
            ("dnf", format!("gcc-{prefix}")),
            ("pacman", format!("{prefix}-gcc")),
        ];
        Ok(Some(Linker { program: format!("{prefix}-gcc"), packages }))
    } else {
        Ok(None)
    }
}

impl Linker {
    fn check(&self, target: &str, build: &mut Command) -> Result<()> {
        let program = &self.program;
        ensure!(
            is_installed(program),
            "the linker `{program}` is not installed. {}",
            install_packages(&self.packages)
        );
        let target = target.to_uppercase().replace(['-', '.'], "_");
        build.env(format!("CARGO_TARGET_{target}_LINKER"), program);
        // Debian's finds the other processor's ALSA and udev.
        let pkg_config = program.replace("-gcc", "-pkg-config");
        if is_installed(&pkg_config) && std::env::var_os("TARGET_PKG_CONFIG").is_none() {
            build.env("TARGET_PKG_CONFIG", pkg_config);
        }
        Ok(())
    }
}

/// What the names of GNU's tools start with, for Linux on another processor.
fn cross_prefix(host: &str, target: &str) -> Option<String> {
    let (processor, abi) = target.split_once("-unknown-linux-")?;
    let family = match processor {
        "armv7" => "arm",
        "riscv64gc" => "riscv64",
        other => other,
    };
    let is_foreign = host.split('-').next() != Some(processor);
    (is_foreign && abi.starts_with("gnu")).then(|| format!("{family}-linux-{abi}"))
}

fn debian_architecture(prefix: &str) -> &str {
    match prefix.split('-').next().unwrap_or_default() {
        "x86_64" => "amd64",
        "i686" => "i386",
        "aarch64" => "arm64",
        "arm" => "armhf",
        "powerpc64le" => "ppc64el",
        other => other,
    }
}

/// After a failed build for Linux, names the system libraries that the engine may have lacked.
pub(super) fn suggest_libraries(toolchain: &Toolchain, target: &str) {
    let prefix = cross_prefix(&toolchain.host, target);
    let pkg_config = prefix.as_ref().map_or("pkg-config".into(), |it| format!("{it}-pkg-config"));
    let has_them = || quiet_output(Command::new(pkg_config).args(["alsa", "libudev"])).is_some();
    if !target.contains("-linux-") || has_them() {
        return;
    }
    let command = match prefix.as_deref().map(debian_architecture) {
        Some(arch) => format!(
            "On Debian, run:\n    sudo dpkg --add-architecture {arch} && sudo apt-get update && \
             sudo apt-get install pkgconf:{arch} libasound2-dev:{arch} libudev-dev:{arch}"
        ),
        None => install_packages(&[
            ("apt-get", "pkg-config libasound2-dev libudev-dev".into()),
            ("dnf", "pkgconf alsa-lib-devel systemd-devel".into()),
            ("pacman", "pkgconf alsa-lib systemd-libs".into()),
        ]),
    };
    report::warning(format_args!("sound and gamepads need ALSA and udev to build. {command}"));
}

/// The command for this system's package manager, or for each if it has none of them.
fn install_packages(packages: &[(&str, String)]) -> String {
    let command = |(manager, package): &(&str, String)| match *manager {
        "brew" => format!("\n    brew install {package}"),
        "pacman" => format!("\n    sudo pacman -S {package}"),
        _ => format!("\n    sudo {manager} install {package}"),
    };
    match packages.iter().find(|(manager, _)| is_installed(manager)) {
        Some(package) => format!("Run:{}", command(package)),
        None => format!("Run one of:{}", packages.iter().map(command).collect::<String>()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINUX: &str = "x86_64-unknown-linux-gnu";
    const MAC: &str = "aarch64-apple-darwin";
    const WINDOWS: &str = "x86_64-pc-windows-msvc";

    #[test]
    fn cross_linkers_have_their_debian_packages() {
        for (target, program, package) in [
            ("x86_64-pc-windows-gnu", "x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64"),
            ("i686-pc-windows-gnu", "i686-w64-mingw32-gcc", "gcc-mingw-w64-i686"),
            ("aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc", "crossbuild-essential-arm64"),
            (
                "armv7-unknown-linux-gnueabihf",
                "arm-linux-gnueabihf-gcc",
                "crossbuild-essential-armhf",
            ),
        ] {
            let linker = usual_linker(LINUX, target).unwrap().unwrap();
            assert_eq!((&*linker.program, &*linker.packages[0].1), (program, package));
        }
    }

    #[test]
    fn some_targets_need_no_other_linker_and_some_need_another_system() {
        for (host, target) in [(LINUX, WASM), (MAC, "x86_64-apple-darwin"), (WINDOWS, WINDOWS)] {
            assert_eq!(usual_linker(host, target).unwrap(), None);
        }
        for (host, target, advice) in [
            (LINUX, WINDOWS, "--target windows"),
            (LINUX, MAC, "on a Mac"),
            (MAC, LINUX, "on Linux"),
        ] {
            assert!(usual_linker(host, target).unwrap_err().to_string().contains(advice));
        }
    }

    #[test]
    fn a_target_is_installed_the_way_rust_was() {
        let rustup = install_target(Path::new("/r/toolchains/beta"), "1.90.0", WASM);
        assert!(rustup.ends_with("rustup target add wasm32-unknown-unknown --toolchain beta"));

        let conda = tempfile::tempdir().unwrap();
        std::fs::create_dir(conda.path().join("conda-meta")).unwrap();
        let conda = install_target(conda.path(), "1.90.0", WASM);
        assert!(conda.ends_with("-c conda-forge rust-std-wasm32-unknown-unknown=1.90.0"));

        assert!(install_target(Path::new("/usr"), "1.90.0", WASM).contains("https://rustup.rs"));
    }
}

//! A temporary folder to run the tool in.

use std::collections::BTreeMap;
use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::process::Command;

pub(crate) struct Sandbox(tempfile::TempDir);

/// The mode and the contents of each file of a zip.
pub(crate) type Zip = BTreeMap<String, (u32, Vec<u8>)>;

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::Builder::new().prefix("a sandbox ").tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Writes the manifest of a package that is named after its folder. `more` ends it.
    pub(crate) fn package(&self, name: &str, more: &str) {
        let manifest = format!("[package]\nname = '{name}'\nversion = '1.2.3'\nedition = '2024'\n");
        self.write(&format!("{name}/Cargo.toml"), &(manifest + more));
    }

    /// `cargo t3d`, in a folder of the sandbox, with arguments that are separated by spaces.
    pub(crate) fn tool(&self, folder: &str, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-t3d"));
        command.arg("t3d").args(arguments.split(' ')).current_dir(self.path(folder));
        command.env("CARGO_TARGET_DIR", self.path("target"));
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command
    }

    /// The only zip in a folder.
    pub(crate) fn zip(&self, folder: &str) -> Zip {
        let paths: Vec<_> = fs::read_dir(self.path(folder)).unwrap().flatten().collect();
        assert_eq!(paths.len(), 1, "{paths:?}");
        let mut zip = zip::ZipArchive::new(fs::File::open(paths[0].path()).unwrap()).unwrap();
        let read = |index| {
            let (mut file, mut bytes) = (zip.by_index(index).ok()?, Vec::new());
            file.read_to_end(&mut bytes).unwrap();
            Some((file.name().unwrap().to_string(), (file.unix_mode().unwrap() & 0o777, bytes)))
        };
        (0..).map_while(read).collect()
    }

    /// What the program in a folder's zip prints, once it is unzipped somewhere else.
    pub(crate) fn run_shipped(&self, folder: &str, name: &str) -> String {
        let zip = fs::read_dir(self.path(folder)).unwrap().next().unwrap().unwrap().path();
        let elsewhere = tempfile::tempdir().unwrap();
        zip::ZipArchive::new(fs::File::open(zip).unwrap()).unwrap().extract(&elsewhere).unwrap();
        let mut program = Command::new(elsewhere.path().join(name).join(name));
        // Another test's child may hold the new file open for a moment, until it starts its own program.
        let is_busy =
            |error: &std::io::Error| error.kind() == std::io::ErrorKind::ExecutableFileBusy;
        let mut attempts = std::iter::repeat_with(|| program.current_dir(&elsewhere).output());
        let output = attempts.find(|attempt| !attempt.as_ref().is_err_and(is_busy));
        String::from_utf8(output.unwrap().unwrap().stdout).unwrap()
    }
}

/// Returns what the command reported.
#[track_caller]
pub(crate) fn succeeds(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{report}");
    report
}

#[track_caller]
pub(crate) fn fails(command: &mut Command, message: &str) {
    let output = command.output().unwrap();
    let report = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && report.contains(message), "{report}");
}

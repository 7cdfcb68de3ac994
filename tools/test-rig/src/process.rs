//! A child process whose output can be waited for.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crate::{wait_for, wait_until};

/// A running program. Dropping it kills it, and shows its output if the test is failing.
#[derive(Debug)]
pub struct Process {
    name: String,
    child: Child,
    stdout: Capture,
    stderr: Capture,
    /// How much of `stdout` [`Self::wait_for_line`] has used up.
    read_to: usize,
}

impl Process {
    /// Starts `command` with its standard streams piped.
    pub fn spawn(command: &mut Command) -> Self {
        let name = command.get_program().to_string_lossy().into_owned();
        let spawned =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot start {name}: {error}"));
        let stdout = Capture::of(child.stdout.take().expect("piped"));
        let stderr = Capture::of(child.stderr.take().expect("piped"));
        Self { name, child, stdout, stderr, read_to: 0 }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// What it has written to standard output so far.
    pub fn stdout(&self) -> String {
        String::from_utf8_lossy(&self.stdout.bytes_from(0)).into_owned()
    }

    /// What it has written to standard error so far.
    pub fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.stderr.bytes_from(0)).into_owned()
    }

    /// Waits for a line of standard output that is `wanted`, after the last one returned.
    #[track_caller]
    pub fn wait_for_line(&mut self, what: &str, mut wanted: impl FnMut(&str) -> bool) -> String {
        wait_for(what, || {
            let is_closed = self.stdout.reader.is_finished();
            let unread = self.stdout.bytes_from(self.read_to);
            for line in
                unread.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"))
            {
                self.read_to += line.len();
                let line = String::from_utf8_lossy(line).trim_end().to_owned();
                if wanted(&line) {
                    return Some(line);
                }
            }
            assert!(!is_closed, "{} ended before {what}", self.name);
            None
        })
    }

    /// Writes a line to its standard input.
    pub fn send_line(&mut self, line: &str) {
        writeln!(self.child.stdin.as_ref().expect("piped"), "{line}").expect("it reads its input");
    }

    /// Whether it has yet to exit.
    pub fn is_running(&mut self) -> bool {
        self.exit_status().is_none()
    }

    /// Waits for it to exit and for the last of its output.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        let status = wait_for(&format!("{} to exit", self.name), || self.exit_status());
        wait_until("its output to end", || {
            self.stdout.reader.is_finished() && self.stderr.reader.is_finished()
        });
        status
    }

    /// Sends it a signal by name, such as `STOP`, unless it has exited.
    pub fn signal(&mut self, name: &str) {
        if self.is_running() {
            // The shell's own `kill` needs no package.
            output_of(Command::new("sh").args([
                "-c",
                r#"kill -s "$0" "$1""#,
                name,
                &self.id().to_string(),
            ]));
        }
    }

    /// Kills it at once, as a crash would.
    pub fn kill(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }

    /// Asks a server to exit, so that it removes its sockets and lock files.
    pub(crate) fn terminate(&mut self) {
        self.signal("TERM");
        _ = self.child.wait();
    }

    pub(crate) fn stdout_bytes(&self) -> Vec<u8> {
        self.stdout.bytes_from(0)
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().expect("it is our child")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            for (stream, text) in [("stdout", self.stdout()), ("stderr", self.stderr())] {
                let lines: Vec<_> = text.lines().filter(|line| !line.contains('\0')).collect();
                if !lines.is_empty() {
                    eprintln!(
                        "--- {} {stream}\n{}",
                        self.name,
                        lines[lines.len().saturating_sub(20)..].join("\n")
                    );
                }
            }
        }
    }
}

/// A stream, drained by a thread so that its writer never blocks.
#[derive(Debug)]
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    fn of(mut stream: impl Read + Send + 'static) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let sink = bytes.clone();
        let reader = std::thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = stream.read(&mut chunk) {
                sink.lock().expect("no holder panics").extend_from_slice(&chunk[..length]);
            }
        });
        Self { bytes, reader }
    }

    fn bytes_from(&self, start: usize) -> Vec<u8> {
        self.bytes.lock().expect("no holder panics")[start..].to_vec()
    }
}

/// Runs a tool to its end, within the deadline, and gives its output if it succeeded.
pub(crate) fn output_of(command: &mut Command) -> Option<Vec<u8>> {
    let mut tool = Process::spawn(command);
    tool.wait().success().then(|| tool.stdout_bytes())
}

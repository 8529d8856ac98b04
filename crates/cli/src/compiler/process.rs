//! Runs a program that may never end.

use std::io::{self, Read};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use vplan_engine::MAX_SOURCE_BYTES;

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// `None` if the program ran out of time, and was killed.
pub fn run(command: &mut Command, patience: Duration) -> io::Result<Option<Finished>> {
    command.stdin(Stdio::null());
    command.stdout(Stdio::piped());
    command.stderr(Stdio::piped());
    let mut child = command.spawn()?;
    let finished = wait(&mut child, Instant::now() + patience);
    if finished.is_none() {
        child.kill()?;
        child.wait()?;
    }
    Ok(finished)
}

fn wait(child: &mut Child, deadline: Instant) -> Option<Finished> {
    let time_left = || deadline.saturating_duration_since(Instant::now());
    let stdout = read_aside(child.stdout.take()?);
    let stderr = read_aside(child.stderr.take()?);
    let stdout = stdout.recv_timeout(time_left()).ok()?;
    let stderr = stderr.recv_timeout(time_left()).ok()?;
    // A program that has closed both pipes is nearly always about to end.
    while !time_left().is_zero() {
        if let Some(status) = child.try_wait().ok()? {
            let stderr = String::from_utf8_lossy(&stderr).into_owned();
            return Some(Finished {
                status,
                stdout,
                stderr,
            });
        }
        thread::sleep(Duration::from_millis(1));
    }
    None
}

/// The pipe is closed once it has given more than the engine would take.
fn read_aside(pipe: impl Read + Send + 'static) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        // After a failure, what was read is all that there is.
        let _ = pipe
            .take(MAX_SOURCE_BYTES as u64 + 1)
            .read_to_end(&mut bytes);
        sender.send(bytes)
    });
    receiver
}

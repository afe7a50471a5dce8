//! Running other programs.

use std::io::{self, BufRead, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result, ensure};

/// Runs a command on our own terminal and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command
        .status()
        .with_context(|| format!("cannot run {program}"))?;
    ensure!(status.success(), "{program} failed ({status})");
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut(Duration),
}

impl Ending {
    pub fn success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Exited(status) => write!(f, "ended with {status}"),
            Self::TimedOut(limit) => write!(f, "hung, and was killed after {} s", limit.as_secs()),
        }
    }
}

/// Runs a command, giving each line of its output and errors to `on_line`, which may restart the
/// clock by returning a new limit. At the limit the process and all its descendants are killed.
pub fn watch(
    mut command: Command,
    mut limit: Duration,
    mut on_line: impl FnMut(&str) -> Option<Duration>,
) -> Result<Ending> {
    let (reader, writer) = io::pipe()?;
    command
        .stdin(Stdio::null())
        .stdout(writer.try_clone()?)
        .stderr(writer);
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot run {}", command.get_program().display()))?;
    // The command holds the pipe open, and the reader would never see its end.
    drop(command);

    let (sender, lines) = mpsc::sync_channel(256);
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(line))
    });

    let mut deadline = Instant::now() + limit;
    while let Some(left) = deadline.checked_duration_since(Instant::now()) {
        match lines.recv_timeout(left) {
            Ok(line) => {
                if let Some(next) = on_line(String::from_utf8_lossy(&line).trim_end()) {
                    (limit, deadline) = (next, Instant::now() + next);
                }
            }
            Err(RecvTimeoutError::Timeout) => break,
            Err(RecvTimeoutError::Disconnected) => match child.try_wait()? {
                Some(status) => return Ok(Ending::Exited(status)),
                None => thread::sleep(Duration::from_millis(10)),
            },
        }
    }
    // Children are killed first, so a parent left running could start another in that moment.
    for signal in ["SIGSTOP", "SIGKILL"] {
        let config = kill_tree::Config {
            signal: signal.into(),
            ..Default::default()
        };
        kill_tree::blocking::kill_tree_with_config(child.id(), &config)?;
    }
    child.wait()?;
    Ok(Ending::TimedOut(limit))
}

/// Runs a command as [`watch`] does, and returns all that it printed.
pub fn capture(command: Command, limit: Duration) -> Result<(Ending, String)> {
    let mut log = String::new();
    let ending = watch(command, limit, |line| {
        log.extend([line, "\n"]);
        None
    })?;
    Ok((ending, log))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn shell(script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]);
        command
    }

    #[test]
    fn output_and_errors_arrive_in_order_whatever_their_bytes() {
        let script = shell(r"echo one; printf '\377\r\n' >&2; printf three; exit 3");
        let (ending, log) = capture(script, Duration::from_secs(60)).unwrap();
        assert_eq!(log, "one\n\u{fffd}\nthree\n");
        assert!(matches!(ending, Ending::Exited(status) if status.code() == Some(3)));
    }

    #[test]
    fn the_limit_kills_grandchildren_too() {
        // The grandchild holds a FIFO open, so reading that ends when it does: by a kill, or by
        // writing to say that it survived.
        let folder = tempfile::tempdir().unwrap();
        let fifo = folder.path().join("fifo");
        run(Command::new("mkfifo").arg(&fifo)).unwrap();
        let reader = thread::spawn(|| std::fs::read_to_string(fifo).unwrap());
        let mut script = shell("((echo begun >&2; sleep 30; echo survived) >fifo & wait) & wait");
        script.current_dir(&folder);
        let ending = watch(script, Duration::from_secs(60), |_| Some(Duration::ZERO)).unwrap();
        assert_eq!(ending, Ending::TimedOut(Duration::ZERO));
        assert_eq!(reader.join().unwrap(), "");
    }

    #[test]
    fn endless_output_does_not_put_off_the_limit() {
        let limit = Duration::from_millis(100);
        assert_eq!(
            watch(shell("yes"), limit, |_| None).unwrap(),
            Ending::TimedOut(limit)
        );
    }
}

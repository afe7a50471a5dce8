//! Somewhere for Godot to draw.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::workspace::variable;

pub const HOW_TO_GET_ONE: &str = "there is no display and no Xvfb. Install it with `apt install xvfb` \
    (Debian, Ubuntu), `dnf install xorg-x11-server-Xvfb` (Fedora) or `pacman -S xorg-server-xvfb` (Arch)";

pub fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || variable("DISPLAY")
            .or(variable("WAYLAND_DISPLAY"))
            .is_some()
}

pub enum Screen {
    Desktop,
    Xvfb { server: Child, display: String },
}

impl Screen {
    /// The user's display, or else an Xvfb of our own that lives as long as the value.
    pub fn open() -> Result<Option<Self>> {
        if has_display() {
            return Ok(Some(Self::Desktop));
        }
        let Ok(xvfb) = which::which("Xvfb") else {
            return Ok(None);
        };
        // With `-displayfd` the server picks a free display, and prints its number once it is ready.
        let mut server = Command::new(xvfb)
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1920x1080x24",
                "-nolisten",
                "tcp",
                "-noreset",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .context("cannot run Xvfb")?;
        let mut number = String::new();
        BufReader::new(server.stdout.as_mut().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        ensure!(
            !number.is_empty(),
            "Xvfb did not start ({}): run it to see why",
            server.wait()?
        );
        Ok(Some(Self::Xvfb {
            server,
            display: format!(":{}", number.trim()),
        }))
    }

    /// Has a Godot command draw here, in silence.
    pub fn attach(&self, command: &mut Command) {
        command.args(["--audio-driver", "Dummy"]);
        if let Self::Xvfb { display, .. } = self {
            command.env("DISPLAY", display);
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        if let Self::Xvfb { server, .. } = self {
            // SIGTERM, unlike `Child::kill`, lets the server remove its socket.
            if kill_tree::blocking::kill_tree(server.id()).is_ok() {
                server.wait().ok();
            }
        }
    }
}

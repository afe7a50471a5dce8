//! Counts the work that is done, for `Crushform.get_totals` and the debugger's Monitors tab.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use godot::classes::{Engine, Performance};
use godot::prelude::*;

/// To and from all peers, without the transport's own headers.
pub static BYTES_SENT: AtomicU64 = AtomicU64::new(0);
pub static BYTES_RECEIVED: AtomicU64 = AtomicU64::new(0);
/// How often a world has looked at a car, in any tick or frame.
pub static VISITS: AtomicU64 = AtomicU64::new(0);
static SOLVE_NANOSECONDS: AtomicU64 = AtomicU64::new(0);
static EVENTS: AtomicU64 = AtomicU64::new(0);
static UPLOADED_BYTES: AtomicU64 = AtomicU64::new(0);

/// Each count that is kept as it is shown, with its key in the totals and its name as a monitor.
static PLAIN: [(&AtomicU64, &str, &str); 4] = [
    (&EVENTS, "events", "Events"),
    (&UPLOADED_BYTES, "uploaded_bytes", "Uploaded bytes"),
    (&BYTES_SENT, "sent_bytes", "Sent bytes"),
    (&BYTES_RECEIVED, "received_bytes", "Received bytes"),
];

/// Each monitor's name and count, and how many counts make one of its units.
fn monitors() -> impl Iterator<Item = (String, &'static AtomicU64, f64)> {
    let plain = PLAIN.iter().map(|&(count, _, name)| (name, count, 1.0));
    let all = std::iter::once(("Solve ms", &SOLVE_NANOSECONDS, 1e6)).chain(plain);
    all.map(|(name, count, unit)| (format!("Crushform/{name} per second"), count, unit))
}

/// Gives the rate since it was last called. The debugger calls it once a second.
fn rate(count: &'static AtomicU64, unit: f64) -> Callable {
    let read = || (Instant::now(), count.load(Ordering::Relaxed));
    let mut last = read();
    Callable::from_fn("rate", move |_| {
        let before = std::mem::replace(&mut last, read());
        let seconds = (last.0 - before.0).as_secs_f64().max(1e-6);
        (last.1 - before.1) as f64 / unit / seconds
    })
}

/// Times the applying of some events, on any thread.
pub fn solving<T>(events: usize, solve: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let solved = solve();
    SOLVE_NANOSECONDS.fetch_add(start.elapsed().as_nanos() as u64, Ordering::Relaxed);
    EVENTS.fetch_add(events as u64, Ordering::Relaxed);
    solved
}

pub fn uploaded(bytes: usize) {
    UPLOADED_BYTES.fetch_add(bytes as u64, Ordering::Relaxed);
}

pub fn totals() -> VarDictionary {
    let read = |count: &AtomicU64| count.load(Ordering::Relaxed) as i64;
    let mut totals = vdict! { "solve_usec" => read(&SOLVE_NANOSECONDS) / 1000 };
    for (count, key, _) in PLAIN {
        totals.set(key, read(count));
    }
    totals
}

pub fn start_up() {
    if !Engine::singleton().is_editor_hint() {
        for (name, count, unit) in monitors() {
            Performance::singleton().add_custom_monitor(&name, &rate(count, unit));
        }
    }
}

/// The engine's list outlives this library's code.
pub fn shut_down() {
    let mut performance = Performance::singleton();
    for (name, ..) in monitors() {
        if performance.has_custom_monitor(&name) {
            performance.remove_custom_monitor(&name);
        }
    }
}

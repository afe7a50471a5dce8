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

struct Total {
    key: &'static str,
    monitor: &'static str,
    count: &'static AtomicU64,
    /// Counts in the unit of `key`, and in that of `monitor`.
    units: (u64, f64),
}

static TOTALS: [Total; 5] = [
    Total {
        key: "solve_usec",
        monitor: "Crushform/Solve ms per second",
        count: &SOLVE_NANOSECONDS,
        units: (1000, 1e6),
    },
    plain("events", "Crushform/Events per second", &EVENTS),
    plain(
        "uploaded_bytes",
        "Crushform/Uploaded bytes per second",
        &UPLOADED_BYTES,
    ),
    plain("sent_bytes", "Crushform/Sent bytes per second", &BYTES_SENT),
    plain(
        "received_bytes",
        "Crushform/Received bytes per second",
        &BYTES_RECEIVED,
    ),
];

const fn plain(key: &'static str, monitor: &'static str, count: &'static AtomicU64) -> Total {
    Total {
        key,
        monitor,
        count,
        units: (1, 1.0),
    }
}

impl Total {
    fn read(&self) -> u64 {
        self.count.load(Ordering::Relaxed)
    }

    /// Gives the rate since it was last called. The debugger calls it once a second.
    fn rate(&'static self) -> Callable {
        let mut last = (Instant::now(), self.read());
        Callable::from_fn(self.key, move |_| {
            let before = std::mem::replace(&mut last, (Instant::now(), self.read()));
            let seconds = (last.0 - before.0).as_secs_f64().max(1e-6);
            (last.1 - before.1) as f64 / self.units.1 / seconds
        })
    }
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
    let entry = |total: &Total| (total.key, (total.read() / total.units.0) as i64);
    let mut totals = VarDictionary::new();
    for (key, value) in TOTALS.iter().map(entry) {
        totals.set(key, value);
    }
    totals
}

pub fn start_up() {
    for total in TOTALS
        .iter()
        .filter(|_| !Engine::singleton().is_editor_hint())
    {
        Performance::singleton().add_custom_monitor(total.monitor, &total.rate());
    }
}

/// The engine's list outlives this library's code.
pub fn shut_down() {
    let mut performance = Performance::singleton();
    for total in &TOTALS {
        if performance.has_custom_monitor(total.monitor) {
            performance.remove_custom_monitor(total.monitor);
        }
    }
}

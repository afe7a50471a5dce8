//! Work that Godot's worker threads may do while the main thread gets on with other cars.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::{Arc, LazyLock};

use godot::classes::WorkerThreadPool;
use godot::prelude::*;
use parking_lot::Mutex;

thread_local! {
    /// The pool keeps a task until it is waited for.
    static STARTED: RefCell<VecDeque<i64>> = RefCell::default();
}

type Slot<T> = Mutex<Option<T>>;
type Work<T> = Box<dyn FnOnce() -> Slot<T> + Send>;

/// Whichever thread comes to it first does it, so a busy pool never holds the game up.
pub struct Task<T>(Arc<LazyLock<Slot<T>, Work<T>>>);

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let work: Work<T> = Box::new(|| Mutex::new(Some(work())));
        let task = Self(Arc::new(LazyLock::new(work)));
        #[cfg(feature = "threads")]
        task.offer();
        task
    }

    #[cfg(feature = "threads")]
    fn offer(&self) {
        let (offered, mut pool) = (Arc::downgrade(&self.0), WorkerThreadPool::singleton());
        let run = Callable::from_sync_fn("solve", move |_| {
            if let Some(task) = offered.upgrade() {
                LazyLock::force(&task);
            }
        });
        STARTED.with_borrow_mut(|started| {
            while let Some(done) = started.pop_front_if(|id| pool.is_task_completed(*id)) {
                pool.wait_for_task_completion(done);
            }
            started.push_back(pool.add_task_ex(&run).high_priority(true).done());
        });
    }

    pub fn finish(self) -> Option<T> {
        self.0.lock().take()
    }
}

/// Call it before the engine shuts down.
pub fn shut_down() {
    for id in STARTED.take() {
        WorkerThreadPool::singleton().wait_for_task_completion(id);
    }
}

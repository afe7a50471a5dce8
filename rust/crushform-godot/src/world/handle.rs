//! What a deformer and its world both hold of a car.

use std::cell::RefCell;
use std::sync::Arc;

use crushform_core::turns::Few;
use godot::init::is_main_thread;
use godot::prelude::*;
use parking_lot::ReentrantMutex;

use super::alarm::Alarm;
use super::car::Car;
use super::options::Options;

/// The most signals in one chain of handlers. Without a limit, such a chain could hang the game.
const MOST_AT_ONCE: usize = 1000;

/// The lock lets any thread read the car. Only the main thread changes one that is in a world.
#[derive(Clone)]
pub struct CarHandle {
    car: Arc<ReentrantMutex<RefCell<Car>>>,
    pub alarm: Alarm,
}

impl CarHandle {
    pub fn new(deformer: Gd<Node3D>, options: Options) -> Self {
        let car = Car::new(deformer.clone(), deformer, options);
        Self {
            alarm: car.alarm.clone(),
            car: Arc::new(RefCell::new(car).into()),
        }
    }

    /// Whether the calling thread may change the car.
    pub fn is_reachable(&self) -> bool {
        is_main_thread() || !self.is_in_world()
    }

    pub fn is_in_world(&self) -> bool {
        self.alarm.inbox().is_some()
    }

    /// Reads the car as its world last left it.
    pub fn read<T>(&self, read: impl FnOnce(&Car) -> T) -> T {
        read(&self.car.lock().borrow())
    }

    /// Reads the car as it will be once its world has followed the latest edits.
    pub fn foresee<T>(&self, read: impl FnOnce(&Car) -> T) -> T {
        self.read(|car| read(car.foreseen().as_ref().unwrap_or(car)))
    }

    pub fn edit<T>(&self, edit: impl FnOnce(&mut Car) -> T) -> T {
        edit(&mut self.car.lock().borrow_mut())
    }

    /// As [`Self::edit`], but only while the car is at work.
    pub fn work<T>(&self, edit: impl FnOnce(&mut Car) -> T) -> Option<T> {
        self.edit(|car| car.is_working.then(|| edit(car)))
    }

    /// Lends many cars at once, without those that are not at work.
    pub(super) fn work_on_all<T>(cars: &[Self], edit: impl FnOnce(&mut [&mut Car]) -> T) -> T {
        let locks: Few<_> = cars.iter().map(|it| it.car.lock()).collect();
        let mut borrows: Few<_> = locks.iter().map(|it| it.borrow_mut()).collect();
        let working = borrows
            .iter_mut()
            .map(|it| &mut **it)
            .filter(|car| car.is_working);
        edit(&mut working.collect::<Few<_>>())
    }

    /// A script's call: it finds the car up to date, applies at once, and is sent and signalled.
    pub fn call<T>(&self, change: impl FnOnce(&mut Car) -> T) -> T {
        let result = self.edit(|car| {
            car.check_link();
            car.catch_up(true);
            let result = change(car);
            car.catch_up(false);
            result
        });
        self.emit_signals();
        result
    }

    /// Emits with the car unborrowed, so that a handler may call back into the deformer, or free it.
    pub(super) fn emit_signals(&self) {
        let deformer = self.edit(|car| {
            car.send();
            let is_due =
                !car.signals.is_empty() && !std::mem::replace(&mut car.signals.is_emitting, true);
            is_due.then_some(car.alarm.car())
        });
        let Some(Ok(mut deformer)) = deformer.map(Gd::<Node>::try_from_instance_id) else {
            return;
        };
        for _ in 0..MOST_AT_ONCE {
            let next = self.edit(|car| car.signals.pop());
            let Some((name, arguments)) = next.filter(|_| deformer.is_instance_valid()) else {
                return self.edit(|car| car.signals.is_emitting = false);
            };
            deformer.emit_signal(name, &arguments);
        }
        if !self.edit(|car| std::mem::take(&mut car.signals)).is_empty() {
            godot_error!(
                "CrushformDeformer: its signal handlers caused more than {MOST_AT_ONCE} signals \
                 in a row, and the rest were dropped. Look for a handler that damages or repairs \
                 the car every time it is called."
            );
        }
    }
}

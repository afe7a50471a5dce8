//! The phases of a physics tick, and those of a frame.
//!
//! Scripts run in the phases that take handles, and may add, remove or free any car there. So the
//! roster is not borrowed during those.

use std::cell::RefCell;

use crushform_core::contact::Sensed;
use crushform_core::turns::Few;
use godot::prelude::*;

use super::alarm::Cause;
use super::car::{Car, Moves};
use super::handle::CarHandle;
use super::parts;
use super::roster::Roster;
use crate::engine::task::Task;
use crate::engine::transforms::set_poses;
use crate::physics::pulse::Entering;
use crate::physics::space::Space;

/// Runs after every script's `_physics_process`, and before the engine steps.
pub fn tick(roster: &RefCell<Roster>, node: &Gd<Node>) {
    let mut awake = roster.borrow_mut().wake(node);
    let dt = roster.borrow().space.dt;
    catch_up(&awake, &mut roster.borrow_mut().space);
    feel(&mut awake, &mut roster.borrow_mut());
    look_ahead(&mut awake, &mut roster.borrow_mut(), node);
    CarHandle::work_on_all(&awake, |cars| {
        let sensed = sense(cars, &mut roster.borrow_mut().space);
        solve(cars, sensed, dt);
    });
    push(&mut roster.borrow_mut());
    CarHandle::work_on_all(&awake, |cars| {
        break_glass_and_parts(cars);
        fit_shapes(cars, dt);
        send(cars);
    });
    swing_parts(&awake, dt);
    roster.borrow_mut().lull(&awake);
    emit_contact_signals(roster);
    emit_signals(&awake);
}

/// Runs after every script's `_process`.
pub fn frame(roster: &RefCell<Roster>, node: &Gd<Node>, dt: f32) {
    roster.borrow_mut().poll(node, dt);
    show_changes(roster, dt);
}

/// Runs just before the frame is drawn, when no script can assign a material any more.
pub fn before_drawing(roster: &RefCell<Roster>, node: &Gd<Node>, dt: f32) {
    roster.borrow_mut().keep_materials(node);
    show_changes(roster, dt);
    roster.borrow().place_carried();
}

/// It also runs at the end of any frame or tick in which a car rang, so that a script's call shows
/// in the frame that made it.
pub fn show_changes(roster: &RefCell<Roster>, dt: f32) {
    let changed = roster.borrow_mut().take_changed();
    review(&changed);
    draw(&changed, &mut roster.borrow_mut(), dt);
    move_followers(&changed);
    emit_signals(&changed);
    show_parts(&changed);
}

fn catch_up(cars: &[CarHandle], space: &mut Space) {
    for handle in cars {
        handle.work(|car| {
            car.catch_up(false);
            car.introduce(space);
        });
    }
}

/// A sleeper that is struck joins the tick.
fn feel(cars: &mut Few<CarHandle>, roster: &mut Roster) {
    let mut felt = 0;
    while felt < cars.len() {
        for handle in &cars[felt..] {
            handle.work(|car| car.feel(&mut roster.space));
        }
        felt = cars.len();
        cars.extend(roster.wake_struck(cars));
    }
}

/// A sleeper that is about to be crashed into joins the tick.
fn look_ahead(cars: &mut Few<CarHandle>, roster: &mut Roster, node: &Gd<Node>) {
    roster.look_ahead(cars, node.get_tree().is_paused());
    for handle in roster.wake_struck(cars) {
        handle.work(|car| car.feel(&mut roster.space));
        cars.push(handle);
    }
}

fn sense(cars: &mut [&mut Car], space: &mut Space) -> Few<Sensed> {
    cars.iter_mut().map(|car| car.sense(space)).collect()
}

/// Applies each car's events, on worker threads. They keep their order within a car, so threads
/// change no bit of the result.
fn solve(cars: &mut [&mut Car], sensed: Few<Sensed>, dt: f32) {
    let mut tasks = Vec::new();
    for (index, (car, sensed)) in cars.iter_mut().zip(sensed).enumerate() {
        match car.plan(sensed, dt) {
            Some(work) if work.event_count() == 0 => car.conclude(None, work.skip()),
            work => tasks.extend(work.map(|work| (index, Task::start(car.solver(work))))),
        }
    }
    // The workers start at the front, so this thread starts at the back.
    let finish = |(index, task): (usize, Task<_>)| Some((index, task.finish()??));
    let done: Vec<_> = tasks.into_iter().rev().filter_map(finish).collect();
    for (index, (damage, solved)) in done.into_iter().rev() {
        cars[index].conclude(Some(damage), solved);
    }
}

fn push(roster: &mut Roster) {
    roster.pulses.push(&roster.cars, roster.space.dt);
}

fn break_glass_and_parts(cars: &mut [&mut Car]) {
    cars.iter_mut().for_each(|car| car.break_what_is_due());
}

fn fit_shapes(cars: &mut [&mut Car], dt: f32) {
    cars.iter_mut().for_each(|car| car.fit_shapes(dt));
}

fn send(cars: &mut [&mut Car]) {
    cars.iter_mut().for_each(|car| car.send());
}

fn swing_parts(cars: &[CarHandle], dt: f32) {
    for handle in cars {
        let poses = handle.work(|car| car.swing_parts(dt));
        poses.into_iter().for_each(set_poses);
    }
}

fn review(cars: &[CarHandle]) {
    for handle in cars {
        handle.edit(|car| {
            car.model.is_stale |= car.alarm.take(Cause::NodeLost);
            car.catch_up(false);
            if car.is_working {
                car.review()
            } else {
                car.log_warnings(None)
            }
        });
    }
}

fn draw(cars: &[CarHandle], roster: &mut Roster, dt: f32) {
    cars.iter().for_each(|car| roster.draw(car, dt));
}

fn move_followers(cars: &[CarHandle]) {
    let moves = cars.iter().filter_map(|it| it.work(Car::follower_moves));
    moves.for_each(Moves::apply);
}

fn emit_contact_signals(roster: &RefCell<Roster>) {
    let due = std::mem::take(&mut roster.borrow_mut().pulses.signals);
    due.into_iter().for_each(Entering::emit);
}

fn emit_signals(cars: &[CarHandle]) {
    cars.iter().for_each(CarHandle::emit_signals);
}

fn show_parts(cars: &[CarHandle]) {
    for handle in cars {
        let due = handle.work(|car| car.parts().take_due());
        for part in due.into_iter().flatten() {
            parts::show(part, Some(handle));
        }
        parts::show_found(handle);
        parts::show_wheels(handle);
    }
}

//! The cars that draw copies of their materials, and which of them to watch in a frame.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec3, Vec4};

use crate::Bounds;
use crate::turns::{after, round_after};

/// How many cars are watched in a frame. More take turns, and only while they are in view.
const WATCHED_CARS: usize = 25;
/// How many of those may be asleep, while more are in view than can be watched. Raising it shows a
/// respray sooner in a car park, and makes parked wrecks cost more.
const WATCHED_SLEEPERS: usize = 2;
/// In this many seconds of watching, everything on a car has been looked at once.
const ROUND_SECONDS: f32 = 0.2;
/// How much less of each car is looked at while more are in view than can be watched.
const CROWD_SHARE: f32 = 0.25;
/// How far past the edge of the picture a car counts as in view, in metres: for its shadow, and
/// for its motion since the last tick.
const VIEW_MARGIN: f32 = 3.0;

/// The planes around what a camera sees: each one's outward normal, and its distance in `w`.
pub type View = Vec<Vec4>;

pub struct WatchedCars<K> {
    /// A ball around each car, by its centre and radius.
    pub all: BTreeMap<K, (Vec3, f32)>,
    /// The last awake car and the last sleeper that had a turn.
    last: [Option<K>; 2],
    /// Those of this frame, if the cars are many.
    views: Option<Vec<View>>,
}

impl<K> Default for WatchedCars<K> {
    fn default() -> Self {
        Self {
            all: BTreeMap::new(),
            last: [None, None],
            views: None,
        }
    }
}

impl<K: Copy + Ord> WatchedCars<K> {
    /// `place` is the car's box in the world, or `None` if it draws no copies.
    pub fn note(&mut self, car: K, place: Option<Bounds>) {
        let ball = |it: Bounds| (it.center(), it.size().length() / 2.0 + VIEW_MARGIN);
        match place {
            Some(place) => self.all.insert(car, ball(place)),
            None => self.all.remove(&car),
        };
    }

    /// Whether every car is watched in every frame, in view or not.
    pub fn are_few(&self) -> bool {
        self.all.len() <= WATCHED_CARS
    }

    /// All the cars if they are few, and otherwise those of `wanted` that are in any of the views.
    pub fn in_view(
        &self,
        wanted: impl Iterator<Item = K>,
        views: impl FnOnce() -> Vec<View>,
    ) -> Vec<K> {
        if self.are_few() {
            return self.all.keys().copied().collect();
        }
        let views = LazyCell::new(views);
        let is_in_view = |car: &K| self.all.get(car).is_some_and(|it| is_seen(it, &views));
        wanted.filter(is_in_view).collect()
    }

    /// Whether a car is one of many, and in none of the views that [`Self::next`] was given.
    pub fn is_unseen(&self, car: K) -> bool {
        let known = self.all.get(&car).zip(self.views.as_ref());
        known.is_some_and(|(ball, views)| !is_seen(ball, views))
    }

    /// The cars to watch in this frame, each with what it gets of `share`.
    pub fn next(
        &mut self,
        views: impl FnOnce() -> Vec<View>,
        awake: &BTreeSet<K>,
        share: f32,
    ) -> Vec<(K, f32)> {
        self.views = (!self.are_few()).then(views);
        let (all, views) = (&self.all, self.views.as_deref());
        let seen_after = |last: Option<K>| {
            let round = round_after(all, last);
            let round = round.take_while(|_| views.is_none_or(|it| !it.is_empty()));
            let seen = round.filter(|(_, ball)| views.is_none_or(|it| is_seen(ball, it)));
            seen.map(|(car, _)| *car)
        };
        let first = Vec::from_iter(seen_after(None).take(WATCHED_CARS + 1));
        if first.len() <= WATCHED_CARS {
            return first.into_iter().map(|car| (car, share)).collect();
        }
        let asleep = seen_after(self.last[1]).filter(|car| !awake.contains(car));
        let asleep = Vec::from_iter(asleep.take(WATCHED_SLEEPERS));
        let later = awake.range(after(self.last[0]));
        let moving = later.chain(awake).take(awake.len()).copied();
        let moving = moving.filter(|car| all.contains_key(car) && !self.is_unseen(*car));
        let mut cars = Vec::from_iter(moving.take(WATCHED_CARS - asleep.len()));
        self.last = [cars.last().copied(), asleep.last().copied()];
        cars.extend(asleep);
        (cars.into_iter().map(|car| (car, share * CROWD_SHARE))).collect()
    }
}

fn is_seen((center, radius): &(Vec3, f32), views: &[View]) -> bool {
    let sees = |view: &View| view.iter().all(|it| it.dot(center.extend(-1.0)) < *radius);
    views.iter().any(sees)
}

/// The share of a car to look at in a frame of `dt` seconds of the game. Slow motion does not
/// lower it.
pub fn share_of(dt: f32, time_scale: f32) -> f32 {
    let share = dt / time_scale / ROUND_SECONDS;
    if share > 0.0 { share.min(1.0) } else { 0.1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: BTreeSet<u32> = BTreeSet::new();

    fn row(count: u32) -> WatchedCars<u32> {
        let mut cars = WatchedCars::default();
        let place = |car| Bounds::centered(Vec3::X * 10.0 * car as f32, Vec3::ONE);
        (0..count).for_each(|car| cars.note(car, Some(place(car))));
        cars
    }

    fn between(from: f32, to: f32) -> View {
        vec![Vec3::NEG_X.extend(-from), Vec3::X.extend(to)]
    }

    #[test]
    fn a_few_cars_are_all_watched_with_no_camera() {
        assert_eq!(row(25).next(Vec::new, &NONE, 0.1).len(), 25);
        assert_eq!(row(26).next(Vec::new, &NONE, 0.1), []);
    }

    #[test]
    fn among_many_only_those_in_or_near_a_view_are_watched() {
        let views = || vec![between(12.0, 25.0), between(4985.0, 6000.0)];
        assert_eq!(
            row(500).next(views, &NONE, 0.1),
            [(1, 0.1), (2, 0.1), (499, 0.1)]
        );
    }

    #[test]
    fn among_many_the_cameras_are_read_only_if_a_car_is_wanted() {
        let views = || vec![between(12.0, 25.0)];
        assert_eq!(row(26).in_view([0, 2, 99].into_iter(), views), [2]);
        let unread = || panic!("the cameras were read");
        assert_eq!(row(26).in_view([].into_iter(), unread), []);
        assert_eq!(row(3).in_view([].into_iter(), unread), [0, 1, 2]);
    }

    #[test]
    fn a_car_is_unseen_only_among_many_and_out_of_view() {
        let unseen = |count: u32| {
            let mut cars = row(count);
            cars.next(|| vec![between(12.0, 25.0)], &NONE, 0.1);
            (0..=count).filter(|car| cars.is_unseen(*car)).count()
        };
        assert_eq!([unseen(25), unseen(26)], [0, 24]);
    }

    #[test]
    fn a_crowd_in_view_takes_turns_from_a_fixed_budget() {
        let (mut cars, mut watched) = (row(500), BTreeSet::new());
        let awake = (0..500).collect();
        for _ in 0..3 {
            let next = cars.next(|| vec![between(1000.0, 1590.0)], &awake, 0.1);
            assert_eq!(next.len(), 25);
            watched.extend(next.iter().map(|it| it.0));
        }
        assert_eq!(watched, (100..160).collect());
    }

    #[test]
    fn in_a_car_park_those_that_move_are_always_watched_and_sleepers_take_turns() {
        let (mut cars, mut watched) = (row(62), BTreeSet::new());
        let awake = BTreeSet::from([7, 40]);
        for _ in 0..30 {
            let next = cars.next(|| vec![between(0.0, 1000.0)], &awake, 0.1);
            let next = BTreeSet::from_iter(next.iter().map(|it| it.0));
            assert!(next.is_superset(&awake) && next.len() == 4, "{next:?}");
            watched.extend(next);
        }
        assert_eq!(watched.len(), 62);
    }

    #[test]
    fn the_share_goes_by_real_time_even_when_time_stands_still() {
        assert_eq!(share_of(0.025, 0.5), 0.25);
        assert_eq!(share_of(1.0, 1.0), 1.0);
        assert!(share_of(0.0, 0.0) > 0.0);
    }
}

mod common;

use common::wrecks::Dice;
use common::{Car, DOOR, NOSE, SIZE, pole};
use crushform_core::dented::{BLOCKS, DentedRegion};
use crushform_core::{Bounds, Profile};
use glam::Vec3;

#[test]
fn every_moved_point_is_reached_and_the_far_end_is_not() {
    // The second is more than 64 nodes wide.
    for size in [SIZE, Vec3::new(30.0, 0.5, 0.5)] {
        let mut car = Car::new(size, Profile::default());
        let corner = size * Vec3::new(0.45, 0.0, 0.5);
        assert!(car.poke(corner, Vec3::NEG_Z, 0.1) > 0.0);
        let (lattice, mut moved) = (car.damage.lattice(), 0);
        let region = DentedRegion::of(lattice);
        for step in 0..20_000 {
            let spread = (Vec3::new(0.819, 0.671, 0.549) * step as f32 * 1.0007).fract();
            let point = corner + (spread - 0.5) * 3.0;
            if lattice.displacement_at(point) != Vec3::ZERO {
                moved += 1;
                let area = Bounds::centered(point, Vec3::ZERO);
                assert!(region.reach_in(area) > 0.0, "{point}");
                assert!(region.reshapes(area, 0.0), "{point}");
            }
        }
        assert!(moved > 100);
        let far_end = Bounds::centered(-corner, Vec3::splat(0.5));
        assert_eq!(region.reach_in(far_end), 0.0);
        assert!(!region.reshapes(far_end, 10.0));
    }
}

#[test]
fn a_box_between_two_dents_is_not_reached() {
    let mut car = Car::sedan();
    car.poke(NOSE, Vec3::NEG_Z, 0.1);
    car.poke(-NOSE, Vec3::Z, 0.1);
    let region = DentedRegion::of(car.damage.lattice());
    assert_eq!(region.reach_in(Bounds::centered(DOOR, Vec3::ONE)), 0.0);
    assert!(region.reach_in(car.body) > 0.09);
}

#[test]
fn a_slight_twist_reshapes_only_long_edges_and_gives_the_tail_a_small_reach() {
    let mut car = Car::sedan();
    car.poke(NOSE + Vec3::X * 0.4, Vec3::NEG_Z, 0.44);
    let region = DentedRegion::of(car.damage.lattice());
    let tail = Bounds::centered(-NOSE / 2.0, SIZE / 2.0);
    assert!(!region.reshapes(tail, 0.2));
    assert!(region.reshapes(tail, 4.0));
    assert!((1e-4..0.05).contains(&region.reach_in(tail)));
    assert!(region.smooth_blocks().count_ones() > 80);
}

#[test]
fn what_is_spared_on_any_wreck_has_no_fold_and_keeps_its_edges_straight() {
    let (mut smooth, mut spared) = (0, 0);
    for seed in 0..24 {
        let (mut car, mut dice) = (Car::sedan(), Dice::new(seed));
        let (point, inward) = [(NOSE, Vec3::NEG_Z), (DOOR, Vec3::NEG_X)][dice.below(2)];
        let point = point + inward.cross(Vec3::Y) * dice.between(-0.8, 0.8);
        match seed % 3 {
            0 => car.batter(&mut dice, 3),
            1 => _ = car.poke(point, inward, dice.between(0.2, 0.6)),
            _ => {
                _ = car.wreck(
                    point,
                    inward,
                    dice.between(5.0, 25.0),
                    &pole(point, inward, 0.2),
                )
            }
        }
        let (lattice, layout) = (car.damage.lattice(), car.layout());
        let region = DentedRegion::of(lattice);
        let (blocks, now) = (region.smooth_blocks(), |at: Vec3| at + car.moved(at));
        for _ in 0..400 {
            let mut within = || Vec3::from_array([0; 3].map(|_| dice.between(-0.5, 0.5)));
            let (from, step) = (within() * SIZE * 0.8, within() * 0.3);
            let area = Bounds::centered(from, step.abs() * 2.0);
            assert!(car.moved(from).length() <= region.reach_in(area) + 1e-5);
            if !region.reshapes(area, 2.0 * step.length()) {
                spared += 1;
                let (start, along) = (now(from - step), now(from + step) - now(from - step));
                let stray = (now(from) - start).reject_from(along).length();
                assert!(stray < 0.0007, "{stray} m at {from}, seed {seed}");
            }
            let share = (from - layout.bounds().min) / layout.bounds().size();
            let [x, z] = [0, 1].map(|at| (share[2 * at] * BLOCKS[at] as f32) as u32);
            if blocks >> (x + z * BLOCKS[0]) & 1 == 1 {
                smooth += 1;
                for half in Vec3::AXES.map(|axis| axis * layout.cell() / 2.0) {
                    let growth = now(from + half).distance(now(from - half)) / half.length() / 2.0;
                    assert!(
                        (growth - 1.0).abs() < 0.05,
                        "{growth} at {from}, seed {seed}"
                    );
                }
            }
        }
    }
    assert!(smooth > 1000 && spared > 1000, "{smooth}, {spared}");
}

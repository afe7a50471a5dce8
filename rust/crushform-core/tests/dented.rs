mod common;

use common::{Car, DOOR, NOSE, SIZE};
use crushform_core::dented::DentedRegion;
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
                assert!(
                    region.reaches(Bounds::centered(point, Vec3::ZERO)),
                    "{point}"
                );
            }
        }
        assert!(moved > 100);
        assert!(!region.reaches(Bounds::centered(-corner, Vec3::splat(0.5))));
    }
}

#[test]
fn a_box_between_two_dents_is_not_reached() {
    let mut car = Car::sedan();
    car.poke(NOSE, Vec3::NEG_Z, 0.1);
    car.poke(-NOSE, Vec3::Z, 0.1);
    let region = DentedRegion::of(car.damage.lattice());
    assert!(!region.reaches(Bounds::centered(DOOR, Vec3::ONE)));
    assert!(region.reaches(car.body));
}

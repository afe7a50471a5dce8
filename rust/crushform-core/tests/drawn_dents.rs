mod common;

use common::{Car, DOOR, NOSE, assert_near};
use crushform_core::ease::DrawnDents;
use glam::Vec3;

#[test]
fn what_is_shown_goes_its_share_of_the_way_and_arrives_at_every_node() {
    let (mut car, mut shown) = (Car::sedan(), DrawnDents::default());
    assert!(!shown.approach(car.damage.lattice(), 1.0));
    car.poke(NOSE, Vec3::NEG_Z, 0.3);
    assert!(shown.approach(car.damage.lattice(), 0.25));
    assert_near(shown.displacement_at(NOSE).z, car.moved(NOSE).z / 4.0, 1e-3);

    car.poke(DOOR, -DOOR.normalize(), 0.2);
    let lattice = car.damage.lattice();
    assert!(shown.approach(lattice, 1.0));
    for (node, texel) in car.nodes().into_iter().zip(shown.texels()) {
        assert!(shown.displacement_at(node).distance(car.moved(node)) < 1e-3);
        assert_near(texel[3].to_f32(), car.wear(node), 1e-3);
    }
    assert!(!shown.approach(lattice, 1.0));
}

#[test]
fn a_dent_that_is_gone_from_the_lattice_goes_from_what_is_shown() {
    let (mut car, mut shown) = (Car::sedan(), DrawnDents::default());
    car.poke(NOSE, Vec3::NEG_Z, 0.3);
    shown.approach(car.damage.lattice(), 1.0);
    assert!(shown.approach(Car::sedan().damage.lattice(), 1.0));
    assert_eq!(shown.displacement_at(NOSE), Vec3::ZERO);
}

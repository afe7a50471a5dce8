use glam::Vec2;

use glam::Vec3;

use super::Role::{Glass, Ignore, Interior, Paint, Trim, Wheel};
use super::*;

const HULL: (Vec3, Vec3) = (Vec3::new(0.0, 0.8, 0.0), Vec3::new(1.8, 1.2, 4.4));
const TYRE: Vec3 = Vec3::new(0.2, 0.6, 0.6);
const FRONT_LEFT: Vec3 = Vec3::new(-0.8, 0.3, -1.4);
const FRONT_RIGHT: Vec3 = Vec3::new(0.8, 0.3, -1.4);

fn part(name: &str, (center, size): (Vec3, Vec3), finishes: &[(Finish, f32)]) -> MeshFacts {
    let bounds = Bounds::centered(center, size);
    let surface = |(finish, area): &(Finish, f32)| Surface {
        finish: finish.clone(),
        area: *area,
        bounds,
        chosen: None,
    };
    MeshFacts {
        names: vec![name.into()],
        bounds,
        surfaces: finishes.iter().map(surface).collect(),
        ..MeshFacts::default()
    }
}

fn plain(name: &str, center: Vec3, size: Vec3) -> MeshFacts {
    part(name, (center, size), &[(Finish::default(), 1.0)])
}

fn named(name: &str) -> Finish {
    Finish {
        name: name.into(),
        ..Finish::default()
    }
}

fn colored(red: f32, green: f32, blue: f32) -> Finish {
    Finish {
        color: Some(Vec3::new(red, green, blue)),
        ..Finish::default()
    }
}

fn roles_of(finishes: &[(Finish, f32)]) -> Vec<Role> {
    assign(&[part("Car", HULL, finishes)]).remove(0).roles
}

/// The verdicts on these parts, when they are fitted to a hull.
fn on_hull(parts: &[MeshFacts]) -> Vec<(Role, Option<usize>)> {
    let all = [parts, &[plain("Hull", HULL.0, HULL.1)]].concat();
    assign(&all)[..parts.len()]
        .iter()
        .map(|assigned| (assigned.roles[0], assigned.wheel))
        .collect()
}

#[test]
fn names_count_by_whole_words_and_the_last_decides() {
    let cases = [
        ("BodyPaint_Accent", Paint),
        ("M_CARGlass.001", Glass),
        ("windows", Glass),
        ("WindowGasket", Trim),
        ("HeadLight", Trim),
        ("Main_Light", Paint),
        ("Light Blue", Paint),
        ("Fiberglass", Paint),
        ("Primer", Paint),
        ("Plate", Trim),
        ("NumberPlates", Trim),
        ("ArmorPlate", Paint),
        ("Interior 3 Carmine", Interior),
        ("SeatLeather", Interior),
        ("Leather", Trim),
        ("Кузов", Paint),
    ];
    for (name, role) in cases {
        assert_eq!(roles_of(&[(named(name), 1.0)]), [role], "{name}");
    }
}

#[test]
fn unnamed_materials_are_told_by_their_look() {
    let finishes = [
        (colored(0.8, 0.1, 0.1), 10.0),
        (
            Finish {
                is_see_through: true,
                ..Finish::default()
            },
            3.0,
        ),
        (colored(0.05, 0.05, 0.05), 8.0),
        (
            Finish {
                is_polished_metal: true,
                ..colored(0.9, 0.9, 0.9)
            },
            1.0,
        ),
        (
            Finish {
                is_polished_metal: true,
                ..colored(0.1, 0.2, 0.9)
            },
            1.0,
        ),
        (
            Finish {
                glows: true,
                ..Finish::default()
            },
            0.2,
        ),
        (
            Finish {
                has_clearcoat: true,
                ..colored(0.0, 0.0, 0.0)
            },
            1.0,
        ),
        (
            Finish {
                is_effect: true,
                ..Finish::default()
            },
            50.0,
        ),
    ];
    assert_eq!(
        roles_of(&finishes),
        [Paint, Glass, Trim, Trim, Paint, Trim, Paint, Ignore]
    );
}

#[test]
fn a_black_body_is_paint() {
    let (black, rubber) = (colored(0.0, 0.0, 0.0), colored(0.1, 0.1, 0.1));
    assert_eq!(roles_of(&[(black.clone(), 0.0)]), [Paint]);
    assert_eq!(
        roles_of(&[(rubber, 2.0), (black, 20.0), (colored(1.0, 0.0, 0.0), 1.0)]),
        [Trim, Paint, Paint]
    );
}

#[test]
fn a_wheel_takes_in_its_rim_and_caliper_and_not_its_wing() {
    let parts = [
        plain("Rim", FRONT_LEFT, TYRE * 0.7),
        plain("LFTyre", FRONT_LEFT, TYRE),
        plain(
            "Object12",
            FRONT_LEFT + Vec3::new(0.05, 0.1, 0.1),
            Vec3::splat(0.1),
        ),
        plain("Wing", FRONT_LEFT + Vec3::Y * 0.3, Vec3::new(0.3, 0.6, 1.0)),
        plain("wheel-front-right", FRONT_RIGHT, TYRE),
    ];
    let one = (Wheel, Some(1));
    assert_eq!(
        on_hull(&parts),
        [one, one, one, (Paint, None), (Wheel, Some(4))]
    );
}

#[test]
fn a_steering_wheel_and_a_wheel_arch_are_no_wheels_and_a_spare_is() {
    let parts = [
        plain(
            "Wheel",
            Vec3::new(0.4, 0.9, 0.0),
            Vec3::new(0.35, 0.35, 0.1),
        ),
        plain("WheelArches", FRONT_LEFT, TYRE),
        plain(
            "SpareWheel",
            Vec3::new(0.0, 1.0, 2.2),
            Vec3::new(0.6, 0.6, 0.2),
        ),
    ];
    assert_eq!(
        on_hull(&parts),
        [(Interior, None), (Paint, None), (Wheel, Some(2))]
    );
}

#[test]
fn unnamed_wheels_are_round_on_the_ground_and_come_in_pairs() {
    let round = |center| MeshFacts {
        is_round: true,
        ..plain("Cylinder", center, TYRE)
    };
    assert_eq!(
        on_hull(&[round(FRONT_LEFT), round(FRONT_RIGHT)]),
        [(Wheel, Some(0)), (Wheel, Some(1))]
    );
    assert_eq!(on_hull(&[round(FRONT_LEFT)]), [(Paint, None)]);
    assert_eq!(
        on_hull(&[plain("A", FRONT_LEFT, TYRE), plain("B", FRONT_RIGHT, TYRE)]),
        [(Paint, None); 2]
    );
}

#[test]
fn a_body_that_is_one_wheel_dents() {
    assert!(assign(&[plain("Tyre", FRONT_LEFT, TYRE)])[0].roles[0].dents());
}

#[test]
fn whatever_a_physics_wheel_carries_is_one_wheel() {
    let carried = |size| MeshFacts {
        carrier: Some(7),
        ..plain("Thing", Vec3::ONE, size)
    };
    assert_eq!(
        on_hull(&[carried(Vec3::ONE), carried(Vec3::X)]),
        [(Wheel, Some(0)); 2]
    );
}

#[test]
fn the_users_choice_beats_the_guess() {
    let choose = |mut part: MeshFacts, role| {
        part.surfaces[0].chosen = Some(role);
        part
    };
    let parts = [
        choose(plain("Wheel", FRONT_LEFT, TYRE), Glass),
        choose(plain("Fan", Vec3::ONE, TYRE), Wheel),
    ];
    assert_eq!(on_hull(&parts), [(Glass, None), (Wheel, Some(1))]);
}

fn prism(sides: u8, turn: f32) -> Vec<Vec3> {
    let corner =
        |n| Vec2::from_angle(turn + f32::from(n) * std::f32::consts::TAU / f32::from(sides));
    (0..sides)
        .flat_map(|n| [corner(n).extend(0.0), corner(n).extend(0.4)])
        .collect()
}

#[test]
fn prisms_of_eight_sides_or_more_are_round_and_a_box_is_not() {
    for sides in [8, 12, 64] {
        assert_eq!(axles(&outline(&prism(sides, 0.0))), [2]);
    }
    for turn in [0.0, std::f32::consts::FRAC_PI_4] {
        assert!(axles(&outline(&prism(4, turn))).is_empty());
    }
}

#[test]
fn an_outline_reaches_nearly_as_far_as_its_points_in_any_direction() {
    let outline = outline(&prism(200, 0.0));
    for direction in prism(77, 0.1).into_iter().map(|corner| corner.with_z(0.0)) {
        assert!(outline.iter().any(|point| point.dot(direction) > 0.97));
    }
}

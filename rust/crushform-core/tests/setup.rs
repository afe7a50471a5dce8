//! Profiles and layouts.

mod common;

use common::{Car, SIZE};
use crushform_core::{Bounds, LatticeSettings, Layout, LayoutError, Profile, Settings};
use glam::Vec3;

#[test]
fn any_size_of_body_gets_about_6000_near_cubic_cells() {
    for size in [
        SIZE,
        SIZE * 0.02,
        SIZE * 60.0,
        Vec3::splat(0.6),
        Vec3::new(0.3, 6.0, 0.3),
    ] {
        let car = Car::new(size, Profile::default());
        let (nodes, cell) = (car.layout().counts().element_product(), car.layout().cell());
        assert!((5000..=6500).contains(&nodes), "{size}: {nodes}");
        assert!(
            cell.max_element() / cell.min_element() < 1.2,
            "{size}: {cell}"
        );
    }
}

#[test]
fn the_lattice_spans_meshes_and_shapes_or_explicit_bounds() {
    let skin = Bounds {
        min: Vec3::ZERO,
        max: Vec3::ONE,
    };
    let hull = Bounds {
        min: Vec3::NEG_ONE,
        max: Vec3::ZERO,
    };
    let mut settings = LatticeSettings {
        margin: 0.5,
        ..Settings::default().lattice
    };
    let bounds = |settings| Layout::fit(&settings, skin, hull).unwrap().bounds();
    assert_eq!(
        bounds(settings),
        Bounds::centered(Vec3::ZERO, Vec3::splat(3.0))
    );
    settings.explicit_bounds = Some(skin);
    assert_eq!(bounds(settings), skin);
}

#[test]
fn too_many_nodes_are_refused_by_the_settings_name() {
    let body = Bounds::centered(Vec3::ZERO, SIZE);
    for cell_size in [0.03, 1e-30] {
        let settings = LatticeSettings {
            cell_size,
            ..Settings::default().lattice
        };
        let message = Layout::fit(&settings, body, body).unwrap_err().to_string();
        assert!(
            message.contains("cell_size") && message.contains("262144"),
            "{message}"
        );
    }
}

#[test]
fn a_boundless_body_is_refused() {
    for size in [1e9, f32::INFINITY, f32::NAN] {
        let body = Bounds::centered(Vec3::ZERO, Vec3::splat(size));
        assert_eq!(
            Layout::fit(&Settings::default().lattice, body, body),
            Err(LayoutError::TooLarge)
        );
    }
}

#[test]
fn a_bad_value_is_named_and_takes_its_default() {
    for bad in [-1.0, f64::NAN, f64::INFINITY, 1e300] {
        let (settings, errors) = Profile {
            dent_radius: bad,
            max_displacement: 0.4,
            ..Profile::default()
        }
        .check();
        assert_eq!(errors.len(), 1);
        assert!(errors[0].to_string().contains("dent_radius"));
        assert_eq!(
            (
                settings.dents.dent_radius,
                settings.dents.furthest(Default::default())
            ),
            (0.3, 0.4)
        );
    }
}

#[test]
fn empty_explicit_bounds_are_named_and_ignored() {
    let (settings, errors) = Profile {
        use_explicit_bounds: true,
        ..Profile::default()
    }
    .check();
    assert!(errors[0].to_string().contains("explicit_bounds"));
    assert_eq!(settings, Settings::default());
}

//! What must hold of any bytes at all.

use crushform_core::snapshot::{load, read_record, reseal, save};
use crushform_core::sync::Record;
use crushform_core::{Crash, Crush, Damage, Event, Footprint, Impact, Scrape, Settings, Soiling};
use glam::Vec3;

/// Gives the bytes a true checksum, and reads them as a state and as an event. Whatever is taken
/// must leave `base` fit to be hit, drawn and saved again. Returns whether anything was.
pub fn try_out(mut bytes: Vec<u8>, base: &Damage, settings: &Settings) -> bool {
    reseal(&mut bytes);
    let damage = match (load(&bytes), read_record(&bytes)) {
        (Ok(Some(loaded)), _) => loaded,
        (_, Ok(Record::Event(event))) => {
            let mut damage = base.clone();
            damage.apply(settings, &event);
            damage
        }
        _ => return false,
    };
    assert_usable(damage.resampled(*base.lattice().layout()), settings);
    assert_usable(damage, settings);
    true
}

fn assert_usable(mut damage: Damage, settings: &Settings) {
    let point = damage.lattice().layout().skin().max;
    let scrape = Scrape::at(damage.lattice(), settings, point, Vec3::X * 9.0, 0.1);
    let splash = Soiling::splash(crushform_core::DirtKind::Mud, point, 1.0, 0.5);
    for event in [
        Event::Impact(Impact::new(point, -Vec3::ONE, 0.3, Footprint::round(0.3))),
        Event::Crash(Crash::round(&settings.dents, point, Vec3::NEG_X, 30.0, 0.0)),
        Event::Crush(Crush::new(point - 0.1, Vec3::NEG_Y)),
        Event::Scrape(scrape.unwrap()),
        Event::Dirt(splash.unwrap()),
    ] {
        assert!(damage.apply(settings, &event) >= 0.0);
    }
    let texels = damage.lattice().texels(crushform_core::Layer::Dents);
    assert!(texels.as_flattened().iter().all(|part| part.is_finite()));
    assert!(damage.lattice().displacement_at(point).is_finite());
    let again = load(&save(Some(&damage)));
    assert_eq!(again.map(|again| again == Some(damage)), Ok(true));
}

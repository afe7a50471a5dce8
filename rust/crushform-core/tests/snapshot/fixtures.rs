//! Files that earlier versions wrote. They are never written again: players have ones like them.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crushform_core::Damage;
use crushform_core::snapshot::{VERSION, load, read_record, save};

use crate::common::{DOOR, NOSE, from_hex};

pub fn folder(name: &str) -> PathBuf {
    let saves = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/saves");
    saves.join(name)
}

fn describe(damage: &Damage) -> String {
    let (lattice, layout) = (damage.lattice(), damage.lattice().layout());
    let (bounds, counts) = (layout.bounds(), layout.counts());
    let mut text = format!("hash {}\n", damage.hash().cast_signed());
    writeln!(text, "nodes {counts} {:.4} {:.4}", bounds.min, bounds.max).unwrap();
    for point in [NOSE, -NOSE, DOOR, -DOOR] {
        writeln!(
            text,
            "at {point:.1}: moved {:.4} wear {:.4} lines {:.4} {:.3} dirt {:.3}",
            lattice.displacement_at(point),
            lattice.wear_at(point),
            lattice.scratch_at(point),
            lattice.scratch_direction_at(point),
            lattice.dirt_at(point),
        )
        .unwrap();
    }
    for mark in damage.marks().iter() {
        let (id, stage, point) = (mark.id, mark.stage, mark.point.get());
        writeln!(text, "mark {id} stage {stage} at {point:.4}").unwrap();
    }
    text
}

#[test]
fn the_saves_of_every_version_hold_what_was_stored() {
    for version in 1..=VERSION {
        let folder = folder(&format!("v{version}"));
        for name in ["wreck", "blank", "nothing"] {
            let bytes = fs::read(folder.join(format!("{name}.bin"))).unwrap();
            let stored = fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
            let loaded = load(&bytes).unwrap();
            let found = loaded.as_ref().map_or("no lattice".into(), describe);
            assert_eq!(
                Vec::from_iter(found.lines()),
                Vec::from_iter(stored.lines())
            );
            let is_rewritten = save(loaded.as_ref()) != bytes;
            assert_eq!(is_rewritten, version < VERSION, "{name} of {version}");
        }
    }
}

/// Each line is an event in hexadecimal, and what it says.
#[test]
fn the_events_of_every_version_say_what_was_stored() {
    for version in 1..=VERSION {
        let text = fs::read_to_string(folder(&format!("v{version}/events.txt"))).unwrap();
        assert!(text.lines().count() > 10);
        for (hex, stored) in text.lines().map(|line| line.split_once(' ').unwrap()) {
            let bytes = from_hex(hex);
            assert_eq!(format!("{:?}", read_record(&bytes).unwrap()), stored);
        }
    }
}

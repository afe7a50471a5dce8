//! The debug commands' text, aim and drawings.

use crushform_core::debug::*;
use crushform_core::zones::Zone;
use crushform_core::{
    Bounds, Damage, Event, Footprint, Impact, Layout, Profile, Scrape, Settings, sketch,
};
use glam::Vec3;

fn car() -> Bounds {
    Bounds::centered(Vec3::ZERO, Vec3::new(1.8, 1.2, 4.4))
}

fn layout() -> Layout {
    Layout::fit(&Settings::default().lattice, car(), car()).unwrap()
}

#[test]
fn commands_are_read_in_any_case_with_or_without_their_prefix() {
    for (line, command) in [
        ("Crushform.Debug 2", Command::Debug(Some(Level::Nodes))),
        ("  debug\t0 \r\n", Command::Debug(Some(Level::Off))),
        ("Crushform.Debug", Command::Debug(None)),
        ("CRUSHFORM.SHOWZONES 1", Command::ShowZones(Some(true))),
        ("showzones Off", Command::ShowZones(Some(false))),
        ("Crushform.DebugImpact 7.5", Command::DebugImpact(7.5)),
        ("Crushform.RepairAll", Command::RepairAll),
        ("washall", Command::WashAll),
        ("help", Command::Help),
    ] {
        assert_eq!(Command::parse(line), Ok(command), "{line}");
    }
}

#[test]
fn bad_text_is_told_what_was_wanted() {
    for (line, wanted) in [
        (
            "Crushform.Debgu 1",
            "no command \"Crushform.Debgu\". Did you mean Crushform.Debug?",
        ),
        (
            "quit()",
            "no command \"quit()\". Crushform.Help lists the commands.",
        ),
        ("Crushforé", "no command"),
        ("debug 3", "Crushform.Debug takes 0, 1 or 2, not \"3\"."),
        ("debug 1 2", "not \"1 2\""),
        ("debug 1+1", "not \"1+1\""),
        ("showzones 2", "takes 0 or 1"),
        ("debugimpact", "such as 15 or 7.5."),
        ("debugimpact 7,5", "not \"7,5\""),
        ("debugimpact -3", "a speed above 0"),
        ("debugimpact nan", "a speed above 0"),
        ("debugimpact inf", "a speed above 0"),
        ("repairall now", "takes no argument"),
        (&"x".repeat(257), "longer than 256"),
    ] {
        let said = Command::parse(line).unwrap_err().to_string();
        assert!(said.contains(wanted), "{line}: {said}");
    }
}

#[test]
fn tab_goes_round_the_names_that_fit() {
    let mut prompt = Prompt::default();
    let mut line = String::from("deb");
    for wanted in [
        "Crushform.Debug ",
        "Crushform.DebugImpact ",
        "Crushform.Debug ",
    ] {
        line = prompt.complete(&line);
        assert_eq!(line, wanted);
    }
    assert_eq!(prompt.complete("crushform.w"), "Crushform.WashAll");
    assert_eq!(prompt.complete("debug 1"), "debug 1");
    assert_eq!(prompt.complete("zzz"), "zzz");
    assert_eq!(completions("Cru").len(), 6);
    assert_eq!(help("debug ").len(), 1);
}

#[test]
fn the_arrows_walk_the_history_and_give_the_draft_back() {
    let mut prompt = Prompt::default();
    assert_eq!(prompt.older("alone"), "alone");
    ["a", "b", "a"]
        .into_iter()
        .for_each(|line| prompt.remember(line));
    assert_eq!(
        [prompt.older("draft"), prompt.older("a"), prompt.older("b")],
        ["a", "b", "b"]
    );
    assert_eq!(
        [prompt.newer("b"), prompt.newer("a"), prompt.newer("drafts")],
        ["a", "draft", "drafts"]
    );
}

#[test]
fn the_aim_meets_the_nearest_face_ahead_and_never_the_body_it_is_in() {
    let boxes = [car(), Bounds::centered(Vec3::Z * 3.0, Vec3::ONE)];
    assert_eq!(aim(&boxes, Vec3::Z * 10.0, -Vec3::Z), Some(6.5));
    assert_eq!(aim(&boxes, Vec3::Z * 10.0, Vec3::Z), None);
    assert_eq!(aim(&boxes, Vec3::Z * 10.0, Vec3::X), None);
    assert_eq!(aim(&boxes, Vec3::ZERO, Vec3::Z), None);
}

#[test]
fn a_node_is_coloured_by_its_dent_or_by_its_wear() {
    let (settings, door) = (Settings::default(), Vec3::X * 0.9);
    let reddest = |damage: &Damage| {
        let all = nodes(damage.lattice(), &settings);
        all.max_by(|a, b| (a.1.x - a.1.y).total_cmp(&(b.1.x - b.1.y)))
            .unwrap()
    };
    let mut damage = Damage::new(layout());
    assert!(reddest(&damage).1.w < 0.3);
    let hit = Impact::new(door, -Vec3::X, 0.9, Footprint::round(0.4));
    damage.apply(&settings, &Event::Impact(hit));
    let (at, colour) = reddest(&damage);
    assert!(
        colour.x > 0.9 && colour.y < 0.4 && at.x < 0.6,
        "{at} {colour}"
    );

    let mut damage = Damage::new(layout());
    let scrape = Scrape::at(damage.lattice(), &settings, door, Vec3::Z * 30.0, 0.25).unwrap();
    damage.apply(&settings, &Event::Scrape(scrape));
    let (at, colour) = reddest(&damage);
    assert!(
        colour.x > 0.9 && colour.y < 0.4 && at.distance(door) < 0.35,
        "{at} {colour}"
    );
}

#[test]
fn only_the_last_few_recent_hits_are_kept() {
    let mut hits = Hits::default();
    (0..20).for_each(|i| {
        hits.add(Hit {
            point: Vec3::ZERO,
            direction: Vec3::X,
            depth: i as f32,
        })
    });
    assert!(hits.iter().map(|hit| hit.depth as i32).eq(12..20));
    assert!(!hits.age(Hits::SECONDS - 1.0));
    assert!(hits.age(1.0));
    assert_eq!(hits.iter().count(), 0);
}

#[test]
fn a_sketch_outlines_the_box_faces_outward_and_dashes_the_band() {
    let sketch_of = |edge_width| {
        let bounds = Bounds::centered(Vec3::ZERO, Vec3::ONE).into();
        let zones = vec![Some(Zone {
            bounds,
            edge_width,
            ..Zone::default()
        })];
        let settings = Profile {
            zones,
            ..Profile::default()
        }
        .check()
        .0;
        sketch::zone(&settings.zones.placed(&layout())[0])
    };
    let zone = sketch_of(0.2);
    assert!(
        zone.outline
            .as_chunks()
            .0
            .iter()
            .all(|[a, b]| a.distance(*b) == 1.0)
    );
    for &[a, b, c] in zone.fill.as_chunks().0 {
        assert_eq!((c - a).cross(b - a).dot(a), 0.5);
    }
    assert!(
        zone.band
            .iter()
            .all(|point| point.abs().max_element() > 0.299)
    );
    assert!(
        zone.band
            .iter()
            .any(|point| point.abs_diff_eq(Vec3::splat(0.3), 1e-5))
    );
    assert!(sketch_of(0.0).band.is_empty());
}

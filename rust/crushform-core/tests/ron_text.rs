//! Profiles as text.

use crushform_core::ron_text::{MAX_BYTES, RonError, read, write};
use crushform_core::zones::Zone;
use crushform_core::{Cuboid, Profile};
use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const STORED: &str = include_str!("../../../tests/fixtures/profiles/v1.ron");

fn fault(text: &str) -> String {
    read(text).expect_err(text).to_string()
}

#[test]
fn an_omitted_field_takes_its_default_at_every_depth() {
    assert_eq!(read("()"), Ok(Profile::default()));
    let zone = Zone {
        bounds: Cuboid {
            size: Vec3::ONE,
            ..Cuboid::default()
        },
        ..Zone::default()
    };
    let zones = vec![Some(Zone::default()), None, Some(zone)];
    let text = "(dent_radius: 0.5, zones: [(), None, (box: (size: (1, 1, 1)))])";
    assert_eq!(
        read(text),
        Ok(Profile {
            dent_radius: 0.5,
            zones,
            ..Profile::default()
        })
    );
}

#[test]
fn comments_crlf_a_byte_order_mark_and_whole_numbers_are_fine() {
    let text = "\u{feff}// a\r\n( /* b /* c */ */\r\n\tdent_radius: 1, // d\r\n) // no line end";
    assert_eq!(
        read(text),
        Ok(Profile {
            dent_radius: 1.0,
            ..Profile::default()
        })
    );
    for line_end in ["\r\n", "\r"] {
        let text = STORED.replace('\n', line_end);
        assert_eq!(read(&text), Ok(read(STORED).unwrap()));
    }
    let mixed = read("(// a\rdent_radius: 1\n)").unwrap();
    assert_eq!(mixed.dent_radius, 1.0, "a comment ends at a lone CR");
}

#[test]
fn each_fault_gives_its_line_column_and_field() {
    let cases = [
        (
            "(\n  dent_radus: 1)",
            "line 2, column 3: dent_radus is not a field. Did you mean dent_radius?",
        ),
        (
            "(zones: [(colour: 1)])",
            "line 1, column 11: zones[0].colour is not a field. The fields here are name, box,",
        ),
        (
            "(explicit_bounds: (end: 1))",
            "column 20: explicit_bounds.end is not a field.",
        ),
        (
            "(dents: true,\r\ndents: false)",
            "line 2, column 1: dents is given twice.",
        ),
        ("(dents: 1)", "column 9: dents must be true or false."),
        (
            "\u{feff}(dent_radius: \"wide\")",
            "column 15: dent_radius must be a number",
        ),
        ("(dent_radius: )", "column 15: dent_radius must be a number"),
        ("(dent_radius: 1.2.3)", "dent_radius"),
        (
            "(dent_radius: 0.3m)",
            "column 18: a comma or a closing bracket must follow the value of dent_radius",
        ),
        ("(dents: true, 5)", "Expected the name of a field"),
        ("(dent-radius: 0.3)", "Expected the name of a field"),
        ("(\"dents\": true)", "Expected the name of a field"),
        ("(dent_radus: 0,3)", "Did you mean dent_radius?"),
        (
            "(dent_radius: 0.3\n dents: true)",
            "line 2, column 2: a comma or a closing bracket must follow the value of dent_radius",
        ),
        ("(dent_radius = 0.3)", "dent_radius"),
        ("(dents: true, dent_radius 0.3)", "dent_radius"),
        ("(dent_radius: 0.3", "must follow the value of dent_radius"),
        (
            "(\n\n dent_radius: /* x */ -1)",
            "line 3, column 23: dent_radius is -1.0, and must be between 0.001 and 100.",
        ),
        ("(max_scratch: NaN)", "column 15: max_scratch is NaN"),
        ("(wet_rate: 1e999)", "column 12: wet_rate is inf"),
        ("(zones: 3)", "in or after zones"),
        ("(zones: [3])", "zones[0]"),
        (
            "(zones: [(name: Cabin)])",
            "column 17: zones[0].name must be text in double quotes.",
        ),
        (
            "(zones: [(name: \"a\\0\")])",
            "column 17: zones[0].name must not hold a NUL",
        ),
        (
            "(zones: [(), None,\nSome((stiffness: 0))])",
            "line 2, column 18: zones[2].stiffness is 0.0",
        ),
        (
            "(zones: [(box: (size: (1, -1, 1)))])",
            "column 23: zones[0].box.size is (1.0, -1.0, 1.0)",
        ),
        ("(zones: [(box: (size: (1, 1)))])", "zones[0].box.size"),
        (
            "(explicit_bounds: (position: (0, 1e39, 0)))",
            "column 30: explicit_bounds.position is (0.0, inf, 0.0)",
        ),
        ("", "line 1, column 1: the text is empty"),
        ("// (dents: true)\n", "the text is empty, or only comments"),
        ("(\r\r dents: 1)", "line 3, column 9: dents must be"),
        (
            "(\n\u{a0}dents: true)",
            "line 2, column 1: the character U+00A0",
        ),
        ("(dent_radius:\u{a0}1)", "column 14: the character U+00A0"),
        (
            "(zones: [(name: “Sill”)])",
            "column 17: the character U+201C",
        ),
        ("(dent_radius: −1)", "column 15: the character U+2212"),
        ("\u{1b}[31m()", "column 1: the character U+001B"),
        (
            "{\"dents\": true}",
            "line 1, column 1: this is not a profile",
        ),
        (
            "[gd_resource type=\"CrushformProfile\"]",
            "this is not a profile",
        ),
    ];
    let wrong = cases.iter().map(|(text, wanted)| (fault(text), wanted));
    let wrong: Vec<_> = wrong
        .filter(|(said, wanted)| !said.contains(**wanted))
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_decimal_comma_or_grouped_digits_are_named_with_the_way_to_write_them() {
    let commas = ["0,03", "-0,5", "0, 03", "1,000", "1,000.5", "1.000,5"];
    let groups = [
        "1.000.000",
        "1 000",
        "1'000",
        "1\u{a0}000",
        "1\u{202f}000,5",
    ];
    let places = [
        ("(dent_radius: ", ")", "dent_radius"),
        ("(dent_radius: ", ", dents: true)", "dent_radius"),
        ("(zones: [(stiffness: ", ",\n)])", "zones[0].stiffness"),
    ];
    for number in commas.iter().chain(&groups) {
        for (before, after, path) in places {
            let (said, column) = (fault(&format!("{before}{number}{after}")), before.len() + 1);
            let wanted =
                format!("column {column}: {path} is {number}. Write a number with a decimal point");
            assert!(said.contains(&wanted), "{said}");
        }
    }
}

#[test]
fn a_vector_that_is_not_three_plain_numbers_is_shown_how_to_be() {
    let commas = ["(0,5, 1, 2)", "(0,5,1,5,2,5)", "(1, 1, 1,5)", "(0,5; 1; 2)"];
    for vector in commas
        .iter()
        .chain(&["(1, 1)", "Vector3(1, 1, 1)", "[1, 1, 1]", "1"])
    {
        let said = fault(&format!("(zones: [(box: (size: {vector}))])"));
        let wanted = "column 23: zones[0].box.size must be three numbers";
        assert!(said.contains(wanted), "{vector}: {said}");
    }
    let tight = read("(explicit_bounds: (size: (1,2,3)))").unwrap();
    assert_eq!(tight.explicit_bounds.size, Vec3::new(1.0, 2.0, 3.0));
}

#[test]
fn what_looks_like_a_field_in_a_name_or_a_comment_is_not_one() {
    for name in [r#""\"), (max_depth: é""#, r##"r#""),(max_depth: é"#"##] {
        let text = format!("(zones: [(name: {name}, // max_depth: 1\n /* é */ max_depth: -1)])");
        assert!(
            fault(&text).starts_with("At line 2, column 21: zones[0].max_depth"),
            "{name}"
        );
    }
}

#[test]
fn every_number_of_the_profile_is_checked_where_it_stands() {
    let lines: Vec<_> = STORED.lines().collect();
    let mut checked = 0;
    for (index, line) in lines.iter().enumerate() {
        let (field, value) = line.split_once(": ").unwrap_or_default();
        if value.trim_end_matches(',').parse::<f64>().is_ok() {
            let (mut spoilt, bad) = (lines.clone(), format!("{field}: -5,"));
            spoilt[index] = &bad;
            let said = fault(&spoilt.join("\n"));
            let place = format!("At line {}, column {}: ", index + 1, field.len() + 3);
            assert!(
                said.starts_with(&place) && said.contains(field.trim()),
                "{said}"
            );
            checked += 1;
        }
    }
    assert_eq!(checked, 21 + 2 * 3);
}

#[test]
fn the_limits_are_a_mebibyte_and_256_zones() {
    let padded = |bytes: usize| format!("(){}", " ".repeat(bytes - 2));
    assert!(read(&padded(MAX_BYTES)).is_ok());
    assert_eq!(read(&padded(MAX_BYTES + 1)), Err(RonError::TooLong));
    let zones = |count| format!("(zones: [{}])", "(),".repeat(count));
    assert!(read(&zones(256)).is_ok());
    assert!(fault(&zones(257)).ends_with("zones has 257 entries, and the limit is 256."));
}

#[test]
fn huge_nonsense_gives_a_short_message() {
    for filler in ["(", "[", "a", "\"", "/*", "9", "r#", "Some(", "None,"] {
        for start in ["", "(", "(dent_radius: ", "(zones: [", "(zones: [(name: "] {
            let said = fault(&format!("{start}{}", filler.repeat(20_000)));
            assert!(said.len() < 700, "{start}{filler}: {}", said.len());
        }
    }
}

fn cuboid() -> impl Strategy<Value = Cuboid> {
    (
        prop::array::uniform3(-9.0..9.0f32),
        prop::array::uniform3(0.0..9.0f32),
    )
        .prop_map(|(position, size)| Cuboid {
            position: position.into(),
            size: size.into(),
        })
}

fn zone() -> impl Strategy<Value = Zone> {
    let name = prop::collection::vec(prop::char::range('\u{1}', char::MAX), 0..8);
    (
        name,
        cuboid(),
        0.001..1000.0,
        0.0..1e-300,
        0.0..100.0,
        any::<bool>(),
    )
        .prop_map(
            |(name, bounds, stiffness, edge_width, max_depth, mirrored)| Zone {
                name: name.into_iter().collect(),
                bounds,
                stiffness,
                edge_width,
                max_depth,
                mirrored,
            },
        )
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..ProptestConfig::default() })]

    #[test]
    fn a_round_trip_is_exact(
        depth_per_speed in 0.0..100.0,
        explicit_bounds in cuboid(),
        zones in prop::collection::vec(prop::option::of(zone()), 0..4),
    ) {
        let profile = Profile { depth_per_speed, explicit_bounds, zones, ..Profile::default() };
        prop_assert_eq!(read(&write(&profile)), Ok(profile));
    }

    #[test]
    fn a_spoilt_file_is_read_or_refused_at_a_place_in_it(at in 0..STORED.chars().count(), cut in 0..9usize, put: char) {
        let before = STORED.chars().take(at).chain([put]);
        let text: String = before.chain(STORED.chars().skip(at + cut)).collect();
        match read(&text) {
            Ok(profile) => prop_assert_eq!(read(&write(&profile)), Ok(profile)),
            Err(RonError::At { line, column, .. }) => {
                let text = text.replace("\r\n", "\n");
                let line = text.split(['\n', '\r']).nth(line - 1).unwrap();
                prop_assert!(column <= line.chars().count() + 1);
            }
            Err(error) => prop_assert!(false, "{error}"),
        }
    }
}

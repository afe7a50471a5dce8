use anyhow::Result;

use super::{LAYERS, Layers, faults};
use crate::files;

fn check(tree: &[(&str, &str)], layers: Option<Layers>) -> Result<Vec<String>> {
    let folder = tempfile::tempdir()?;
    for (file, text) in tree {
        files::write(&folder.path().join(file), text)?;
    }
    faults(folder.path(), layers)
}

/// The faults of a folder in which `b.rs` imports from `a.rs`, and `a.rs` holds `code`.
fn with_code_in_a(code: &str) -> Vec<String> {
    let a = format!("pub struct A; {code}");
    let b = "use super::a::A; pub struct B; pub const MAX: u8 = 1; pub fn make() {}
        thread_local! { pub static CACHE: u8 = 0; }";
    let tree = [
        ("lib.rs", "mod top; pub use top::B as Renamed;"),
        ("top/mod.rs", "mod a; mod b; pub use b::*;"),
        ("top/a.rs", &a),
        ("top/b.rs", b),
    ];
    check(&tree, None).unwrap()
}

#[test]
fn a_circle_names_its_files_and_items() {
    assert_eq!(
        with_code_in_a("use super::b::B;"),
        ["a circle of files: top/a.rs -> top/b.rs -> top/a.rs
    top/a.rs imports B from top/b.rs
    top/b.rs imports A from top/a.rs"]
    );
}

#[test]
fn every_way_to_name_an_item_is_an_import() {
    for code in [
        "use crate::top::{b::{B as Other}};",
        "use super::B;",
        "use crate::Renamed;",
        "use super::b::{self}; fn f() { b::make() }",
        "use super::b as other; fn f(_: Vec<other::B>) {}",
        "use super::*; fn f() { make() }",
        "use super::*; fn f() { let make = make(); }",
        "use super::*; fn f() { { let make = 1; } make() }",
        "use super::*; fn f(x: u8) { match x { MAX => {} _ => {} } }",
        "pub use super::B; fn f(_: B) {}",
        "fn f() { use super::make; }",
        "fn f() { self::super::B::new() }",
        "fn f() { super::CACHE.get(); }",
        "impl crate::top::B {}",
        "fn f() { println!(\"{}\", [0..super::MAX]) }",
        "macro_rules! m { () => { $crate::top::make() } }",
        "struct S { #[init(val = super::MAX)] x: u8 }",
        "mod inline { use super::super::B; }",
        "#[cfg(not(test))] use super::B;",
    ] {
        assert_eq!(with_code_in_a(code).len(), 1, "{code}");
    }
}

#[test]
fn what_names_no_item_is_no_import() {
    for code in [
        "pub use super::B;",
        "pub(crate) use super::b::*;",
        "use super::*; use other_crate::B; fn f(_: B) {}",
        "use super::*; struct B; fn f(_: B) {}",
        "use super::*; fn f(make: u8) { dbg!(make); make; }",
        "use super::*; fn f(x: X) { dbg!(x.make(), X { make: 1 }); }",
        "/// See [`super::B`].\nfn f() { \"super::B\"; }",
        "#[cfg(test)] use super::B;",
        "#[cfg(test)] mod in_a_missing_file;",
        "#[cfg(all(test, unix))] mod tests { use crate::Renamed; }",
        "impl A { #[cfg(test)] fn f(_: super::B) {} }",
    ] {
        assert_eq!(with_code_in_a(code), [""; 0], "{code}");
    }
}

#[test]
fn a_parent_and_its_child_may_not_use_each_other() {
    let with_parent = |parent| {
        let child = "use super::Parent; pub fn child() {}";
        let tree = [
            ("lib.rs", "mod a;"),
            ("a.rs", parent),
            ("a/child.rs", child),
        ];
        check(&tree, None).unwrap()
    };
    let parent = "mod child; pub use child::child; struct Parent;";
    let user = format!("{parent} fn f() {{ child() }}");
    assert_eq!(with_parent(parent), [""; 0]);
    assert!(with_parent(&user)[0].contains("a.rs -> a/child.rs -> a.rs"));
}

#[test]
fn folders_can_form_a_long_circle_where_no_files_do() {
    let tree = [
        ("lib.rs", "mod a; mod b; mod c;"),
        ("a/mod.rs", "pub mod low; use crate::b::B;"),
        ("a/low.rs", "pub struct Low;"),
        ("b.rs", "pub struct B(crate::c::C);"),
        ("c.rs", "pub struct C(crate::a::low::Low);"),
    ];
    let faults = check(&tree, None).unwrap();
    assert_eq!(faults.len(), 1);
    assert!(faults[0].starts_with("a circle of top-level modules: a -> b -> c -> a\n"));
    assert!(faults[0].ends_with("c.rs imports Low from a/low.rs"));
}

fn with_code_in_nodes(code: &str) -> Vec<String> {
    let root = "mod physics; mod world; mod nodes; mod tools; pub use physics::Body; struct Entry;";
    let tree = [
        ("lib.rs", root),
        (
            "physics/mod.rs",
            "pub struct Body; pub mod rays { pub fn cast() {} }",
        ),
        ("world/mod.rs", "pub use crate::physics::{Body, rays};"),
        ("nodes/mod.rs", "mod car;"),
        ("nodes/car.rs", code),
        ("tools/mod.rs", "use crate::physics::Body;"),
    ];
    check(&tree, Some(LAYERS)).unwrap()
}

#[test]
fn a_path_counts_by_the_layer_that_it_is_written_through() {
    for code in [
        "use crate::world::Body; fn f() { Body::new() }",
        "use crate::world::*; fn f(_: Body) {}",
        "use crate::world::rays; fn f() { rays::cast() }",
        "fn f() { super::super::world::rays::cast() }",
    ] {
        assert_eq!(with_code_in_nodes(code), [""; 0], "{code}");
    }
    assert_eq!(
        with_code_in_nodes("use crate::physics::Body;"),
        ["nodes/car.rs imports crate::physics::Body, but `nodes` may not import `physics`"]
    );
    for code in [
        "use crate::physics;",
        "use crate::physics::*;",
        "pub use crate::physics::Body;",
        "use crate::Body;",
        "use crate::Entry;",
        "use crate::*; fn f(_: Body) {}",
        "use crate::*; fn f(_: physics::Body) {}",
        "fn f() { dbg!(super::super::physics::rays::cast()); }",
    ] {
        assert_eq!(with_code_in_nodes(code).len(), 1, "{code}");
    }
}

#[test]
fn a_folder_in_no_layer_is_a_fault() {
    let tree = [("lib.rs", "mod misc; mod inline {}"), ("misc/mod.rs", "")];
    let faults = check(&tree, Some(LAYERS)).unwrap();
    assert_eq!(faults.len(), 1);
    assert!(faults[0].starts_with("`misc` is in no layer"));
}

#[test]
fn code_that_cannot_be_read_is_an_error_that_names_the_file() {
    for root in ["mod missing;", "fn (", "#[path = \"x.rs\"] mod a;"] {
        let error = check(&[("lib.rs", root), ("a.rs", "")], None).unwrap_err();
        assert!(error.to_string().contains("lib.rs"), "{error}");
    }
}

use super::*;

/// Scripts, and what each uses that came after Godot 4.5.
const CASES: [(&str, &[&str]); 14] = [
    (
        "EditorInterface.set_object_edited(self, true)",
        &["EditorInterface.set_object_edited"],
    ),
    (
        "history.add_do_method(EditorInterface, &\"set_object_edited\", holder, true)",
        &["set_object_edited"],
    ),
    ("var dock: EditorDock", &["@GlobalScope.EditorDock"]),
    (
        "extends EditorPlugin\nfunc _run_scene(a, b):\n\tadd_dock(null)",
        &["EditorPlugin._run_scene", "EditorPlugin.add_dock"],
    ),
    (
        "if a.has_method(&\"add_dock\"):\n\ta.call(&\"add_dock\")",
        &[],
    ),
    // Other classes had these names before.
    (
        "var settings := EditorInterface.get_editor_settings()\nsettings.get_shortcut(\"a\")",
        &["EditorSettings.get_shortcut"],
    ),
    (
        "func f(plain: Texture2D, made: ImageTexture):\n\tplain.get_format()\n\tmade.get_format()",
        &["Texture2D.get_format"],
    ),
    ("Button.new().get_shortcut()", &[]),
    // These methods have gained an argument.
    (
        "extends Button\nfunc f():\n\tgrab_focus()\n\tself.grab_focus(maxi(1, 2) > 1)",
        &["Button.grab_focus with 1 arguments"],
    ),
    (
        "var files := FileDialog.new()\nfiles.add_filter(\n\t\"a,b\",\n\t[1, 2][0],\n)",
        &[],
    ),
    (
        "var files: FileDialog\nfiles.add_filter(\"a\", \"b\", \"c\")",
        &["FileDialog.add_filter with 3 arguments"],
    ),
    (
        "# EditorDock\nprint(\"Use an \\\"EditorDock\\\" # here\")",
        &[],
    ),
    ("func add_dock(dock):\n\tother.add_dock(dock)", &[]),
    ("var text := \"\"\"\nEditorDock \" EditorDock\n\"\"\"", &[]),
];

#[test]
fn what_came_after_the_oldest_godot_is_found_and_nothing_else() {
    let versions = Versions::load().unwrap();
    for (script, expected) in CASES {
        let found = versions.too_new_in(script, &declared_in(script).into_iter().collect());
        let found: Vec<_> = found.iter().map(|fault| &fault.1).collect();
        assert_eq!(found, expected, "{script}");
    }
    let found = versions.too_new_in("f(\"\"\"\n\"\"\",\n1) # a\nEditorDock", &HashSet::new());
    assert_eq!(found[0].0, 4);
}

#[test]
fn the_oldest_godot_is_the_one_that_the_extension_asks_for() {
    let extension = include_str!("../../../../../addons/crushform/crushform.gdextension");
    let minimum = format!("compatibility_minimum = {}\n", oldest::GODOT_VERSION_STRING);
    assert!(extension.contains(&minimum));
}

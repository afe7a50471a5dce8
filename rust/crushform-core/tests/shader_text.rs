//! Reading and rewriting users' shaders. The engine's tests compile and draw the results.

use crushform_core::shader_text::{Engine, Sampler, ShaderError, UserShader};
use crushform_core::shading::{Coating, Extras, Limits, Renderer};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const DEFORM: &str = include_str!("../../../shaders/cf_deform.gdshaderinc");
const PAINT: &str = include_str!("../../../shaders/cf_paint.gdshaderinc");
const GLASS: &str = include_str!("../../../shaders/cf_glass.gdshaderinc");
const INCLUDE_DEFORM: &str = "#include \"cf_deform.gdshaderinc\"\n";

const FILES: &[(&str, &str)] = &[
    ("res://cf_deform.gdshaderinc", DEFORM),
    ("res://cf_paint.gdshaderinc", PAINT),
    ("res://cf_glass.gdshaderinc", GLASS),
    ("res://lib/all", "#include \"sway\"\n#include \"sway\""),
    ("res://lib/sway", "void vertex() { VERTEX.x += 1.0; }"),
    ("res://loop", "#include \"loop\"\nuniform float once;"),
    ("res://cf_mine", "uniform float mine;"),
];

struct Project;

impl Engine for Project {
    fn include(&mut self, includer: &str, path: &str) -> Option<(String, String)> {
        let folder = &includer[..=includer.rfind('/')?];
        let is_it = |full: &str| full == path || full == format!("{folder}{path}");
        let (path, code) = FILES.iter().find(|(full, _)| is_it(full))?;
        Some((path.to_string(), code.to_string()))
    }

    fn holds(&mut self, condition: &str) -> Option<bool> {
        match &*condition.replace(' ', "") {
            "1" | "true" | "1==1" | "true&&!false" => Some(true),
            "0" | "false" | "1==0" => Some(false),
            _ => None,
        }
    }

    fn renderer(&self) -> u8 {
        1
    }
}

fn try_read(code: &str) -> Result<UserShader, ShaderError> {
    let code = format!("shader_type spatial;\n{code}");
    UserShader::read("res://car.gdshader", &code, &mut Project)
}

fn read(code: &str) -> UserShader {
    try_read(code).unwrap()
}

/// Without any spaces.
fn rewritten(code: &str, marks: Coating) -> String {
    let text = read(code).denting(marks).text;
    text.split_whitespace().collect()
}

fn painted(code: &str) -> String {
    rewritten(code, Coating::Paint)
}

#[track_caller]
fn assert_in_order(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        let (_, after) = (rest.split_once(piece)).unwrap_or_else(|| panic!("{piece} in {text}"));
        rest = after;
    }
}

#[test]
fn an_include_alone_calls_nothing() {
    let shader = read(&format!(
        "{INCLUDE_DEFORM}#include \"cf_paint.gdshaderinc\"\n#include \"cf_glass.gdshaderinc\""
    ));
    assert!(!shader.calls_deform() && !shader.draws_paint() && !shader.draws_glass());
    assert!(shader.needs_rewriting());
}

#[test]
fn either_macro_or_a_direct_call_is_the_authors_own_dent() {
    for code in [
        "void vertex() { CF_DEFORM_VERTEX }",
        "void vertex() {/* é */CF_DEFORM_VERTEX_WITH_TANGENTS\r\n}",
        "void vertex() { CFVertex moved = cf_deform_vertex(rest, MODEL_MATRIX); }",
        "#define BEND \\\r\n CF_DEFORM_VERTEX\nvoid vertex() { BEND }",
        "#ifdef CF_DEFORM_VERTEX\nvoid vertex() { CF_DEFORM_VERTEX }\n#endif",
    ] {
        let shader = read(&format!("{INCLUDE_DEFORM}{code}"));
        assert!(shader.calls_deform() && !shader.needs_rewriting(), "{code}");
    }
}

#[test]
fn comments_longer_names_and_dead_code_call_nothing() {
    for code in [
        "// CF_DEFORM_VERTEX",
        "/*\nCF_DEFORM_VERTEX\n*/",
        "/*/ CF_DEFORM_VERTEX",
        "MY_CF_DEFORM_VERTEX / \"",
        "#define UNUSED CF_DEFORM_VERTEX",
        "#if 0\nCF_DEFORM_VERTEX\n#endif",
    ] {
        assert!(!read(code).calls_deform(), "{code}");
    }
}

#[test]
fn paint_is_drawn_only_by_its_macro_or_a_call() {
    assert!(!read("CF_DIRT_FRAGMENT").draws_paint());
    assert!(read("CF_PAINT_FRAGMENT").draws_paint());
    assert!(read("CFPaint worn = cf_paint(base, cf_surface, cf_style());").draws_paint());
}

#[test]
fn missing_functions_are_added() {
    let text = painted("uniform float a;");
    let vertex = ["voidvertex(){", "CF_DEFORM_VERTEX"];
    let fragment = ["voidfragment(){", "CF_DEFORM_FRAGMENT", "CF_PAINT_FRAGMENT"];
    assert_in_order(&text, &[&vertex[..], &fragment].concat());
    assert!(text.starts_with("uniformfloata;"));
}

#[test]
fn the_dent_comes_before_the_users_vertex_code_and_the_marks_after_the_fragment_code() {
    let text = painted(
        "void fragment() { if (x) { ALBEDO = a; } } // void vertex() {\r\n\
         void vertex ( )\r\n{ POSITION = m * vec4(VERTEX, 1.0); }",
    );
    let fragment = ["CF_DEFORM_FRAGMENT", "{ALBEDO=a;}", "CF_PAINT_FRAGMENT"];
    let vertex = ["CF_DEFORM_VERTEX", "POSITION=m*vec4(VERTEX,1.0);"];
    assert_in_order(&text, &[&fragment[..], &vertex].concat());
    assert_eq!(text.matches("voidvertex").count(), 1);
}

#[test]
fn numbers_operators_and_texts_come_through_whole() {
    let line = r#"uniform int a : hint_enum("x // y", "{;") = 1e-5 >= .5 - -b ? c++ : 0x1Fu;"#;
    assert!(read(line).denting(Coating::None).text.contains(line));
}

#[test]
fn includes_are_found_from_their_includer_and_read_once() {
    let text =
        painted("#include \"lib/all\" // x\n # include \"res://loop\"\n#include \"cf_mine\"");
    assert_in_order(&text, &["CF_DEFORM_VERTEX", "VERTEX.x+=1.0;", "mine;"]);
    for once in ["voidvertex", "floatonce;"] {
        assert_eq!(text.matches(once).count(), 1);
    }
    assert!(!text.contains('#'));
}

#[test]
fn only_the_branch_that_is_compiled_counts() {
    let text = painted(
        "#define A\n#define B\n#undef B\n\
         #if CURRENT_RENDERER == RENDERER_COMPATIBILITY\n\
         #include \"missing\"\n#if unknown\n#else\nvoid vertex() { first;\n#endif\n\
         #elif defined(A) && !defined B\nvoid vertex() { second;\n\
         #elif 1\nthird;\n#else\nvoid vertex() { fourth;\n#endif\n}",
    );
    assert_in_order(&text, &["CF_DEFORM_VERTEX", "{second;}"]);
    assert!(
        !["first", "third", "fourth"]
            .iter()
            .any(|it| text.contains(it))
    );
}

#[test]
fn macros_are_expanded_so_that_none_can_touch_crushforms_code() {
    let code = "#define normal (1 + 2)\n#define MAIN(stage, code) void stage() { code; }\n\
                #define GET(a) tex_##a\nMAIN(vertex, f(GET(b), -normal))";
    let text = painted(code);
    assert_in_order(&text, &["CF_DEFORM_VERTEX", "f(tex_b,-(1+2));"]);
    assert!(text.contains("cf_surface.normal"));
}

#[test]
fn what_cannot_be_followed_is_named() {
    let error = |code| try_read(code).err().unwrap().to_string();
    assert!(error("#include \"gone\"").contains("\"gone\""));
    assert!(error("#if unknown\n#endif").contains("`#if unknown`"));
    assert!(error("#else").contains("`#else`"));
    assert!(error("#ifdef A").contains("#endif"));
    assert!(error("#define A A A\nA").contains("macro A"));
    assert!(error("#define F(a) a\nF(1, 2)").contains("macro F"));
}

#[test]
fn reserved_names_are_changed_unless_something_else_sets_them() {
    let code = "uniform float cf_rest; instance uniform float cf_tint; struct CFVertex { int a; };";
    let text = painted(code);
    assert_in_order(&text, &["own_cf_rest;", "floatcf_tint;", "own_CFVertex"]);
    assert_eq!(read(code).name_in_copy("cf_rest"), "own_cf_rest");
    assert_eq!(read(code).name_in_copy("tint"), "tint");
    assert_eq!(read(INCLUDE_DEFORM).name_in_copy("cf_rest"), "cf_rest");
}

#[test]
fn tangents_are_named_only_by_a_shader_that_needs_them() {
    assert!(!painted("// NORMAL_MAP").contains("TANGENT"));
    assert!(painted("void fragment() { NORMAL_MAP = n; }").contains("_WITH_TANGENTS"));
}

#[test]
fn patterns_read_the_undented_vertex_and_nothing_else_does() {
    let text = painted(
        "varying vec3 stripe; varying vec3 world; varying vec3 kept; varying flat vec3 bent[2];\n\
         vec3 bend(inout vec3 v) { return v; }\n\
         void vertex() { stripe = VERTEX * NORMAL; stripe *= 2.0; UV = VERTEX.xz;\n\
         world = mat3(MODEL_MATRIX) * NORMAL; kept = VERTEX; VERTEX = kept; bent[0] = bend(VERTEX); }",
    );
    let statements = [
        "stripe=(VERTEX-cf_dent_shift)*(NORMAL-cf_dent_turn);",
        "UV=(VERTEX-cf_dent_shift).xz;",
        "(MODEL_MATRIX)*NORMAL;kept=VERTEX;VERTEX=kept;bent[0]=bend(VERTEX);",
    ];
    assert_in_order(&text, &statements);
}

#[test]
fn a_macro_that_the_render_mode_misplaces_is_moved() {
    for mode in ["world_vertex_coords", "skip_vertex_transform"] {
        let code = format!(
            "render_mode {mode};\n{INCLUDE_DEFORM}#include \"cf_paint.gdshaderinc\"\n\
             void vertex() {{ own; CF_DEFORM_VERTEX }} void fragment() {{ CF_DEFORM_FRAGMENT }}"
        );
        assert!(read(&code).needs_rewriting());
        let text = painted(&code);
        assert_in_order(&text, &["CF_DEFORM_VERTEX", "{own;}"]);
        assert_eq!(text.matches("CF_DEFORM_").count(), 2);
        assert!(!text.contains("CF_PAINT"), "the author chose the marks");
        let needs = read(&code).denting(Coating::None).needs;
        assert_eq!(needs, Coating::Dirt);
    }
}

#[test]
fn no_output_is_turned_on_that_the_shader_leaves_off() {
    let off = "void fragment() {\n#if 0\nALPHA = 1.0; CLEARCOAT = 1.0; EMISSION = e;\n#endif\n}";
    for marks in [Coating::Paint, Coating::Glass, Coating::Dirt] {
        let text = rewritten(off, marks);
        let outputs = ["ALPHA", "CLEARCOAT", "EMISSION", "discard"];
        assert!(!outputs.iter().any(|output| text.contains(output)));
    }
    let on = rewritten(&off.replace("if 0", "if 1"), Coating::Glass);
    assert_in_order(&on, &["CF_PAINT_CLEARCOAT", "discard", "CF_PAINT_ALPHA"]);
}

#[test]
fn outlines_and_glows_take_no_marks() {
    let takes_marks = |modes: &str, is_first| {
        let shader = read(&format!("render_mode {modes};"));
        shader.coating(Coating::Paint, is_first) == Coating::Paint
    };
    assert!(takes_marks("diffuse_toon", false) && takes_marks("unshaded", true));
    assert!(!takes_marks("unshaded", false));
    assert!(!takes_marks("cull_front", true) && !takes_marks("blend_add", true));
}

#[test]
fn a_glow_or_a_billboard_is_an_effect_unless_a_switch_decides() {
    let turn = "MODELVIEW_MATRIX = VIEW_MATRIX * mat4(INV_VIEW_MATRIX);";
    assert!(read("render_mode unshaded, blend_add;").is_effect());
    assert!(read(&format!("void vertex() {{ {turn} }}")).is_effect());
    assert!(!read(&format!("void vertex() {{ if (on) {{ a; {turn} }} }}")).is_effect());
    let snapped = "void vertex() { MODELVIEW_MATRIX = m; } void fragment() { INV_VIEW_MATRIX; }";
    assert!(!read(snapped).is_effect() && !read("render_mode blend_premul_alpha;").is_effect());
    assert!(!read("render_mode blend_add; void vertex() { CF_DEFORM_VERTEX }").is_effect());
}

#[test]
fn a_shader_is_glass_only_if_its_alpha_is_plainly_low() {
    let is_glass = |code: &str| {
        let uniforms =
            "uniform vec4 tint : source_color = vec4(1.0, 1.0, 1.0, .3); uniform vec4 set;
                        uniform vec4 solid = vec4(1.0); uniform float opacity = 0.5;
                        uniform float fade = 0.5;";
        let shader = read(&format!("{uniforms} void fragment() {{ {code} }}"));
        shader.is_see_through(|name| (name == "set").then_some(0.4))
    };
    for code in [
        "ALPHA = 0.6f;",
        "ALPHA *= set.a * map.a;",
        "ALPHA=tint.a;",
        "ALPHA = opacity;",
    ] {
        assert!(is_glass(code), "{code}");
    }
    for code in [
        "ALBEDO = tint.rgb * 0.5;",
        "ALPHA = solid.a;",
        "ALPHA = fade;",
        "ALPHA = 0.0;",
        "ALPHA = tint.a; ALPHA_SCISSOR_THRESHOLD = 0.5;",
    ] {
        assert!(!is_glass(code), "{code}");
    }
}

#[test]
fn samplers_are_listed_with_their_sizes() {
    let shader = read(
        "const int N = 3; uniform lowp sampler2D a : source_color; uniform sampler2D b[N];\n\
         uniform usampler3D[2] c; uniform sampler2D s : hint_screen_texture; uniform float sampler_mix;",
    );
    let expected = [("a", 1), ("b", 3), ("c", 2)].map(|(name, count)| Sampler {
        name: name.into(),
        count,
    });
    assert_eq!(shader.samplers(), expected);
}

#[test]
fn a_copy_is_made_only_where_it_is_drawn_wherever_its_shader_is() {
    let limits = Limits {
        renderer: Renderer::Compatibility,
        version: (4, 6),
        varyings: None,
    };
    let extras = Extras {
        is_skinned: true,
        ..Extras::coated(Coating::Paint)
    };
    // None where there is no copy, and else whether it follows bones.
    let with = |samplers: usize| {
        let shader = read(&format!("uniform sampler2D maps[{samplers}];"));
        let recipes = shader.recipes(extras, true, &limits);
        assert_eq!(shader.fault(&limits).is_some(), recipes.is_empty());
        let code = recipes.first()?.code();
        Some(code.contains("\n#define CF_SKINNED\n"))
    };
    let expected = [Some(true), Some(false), None, Some(false), None, Some(true)];
    assert_eq!([5, 6, 7, 8, 9, 10].map(with), expected);
}

#[test]
fn varyings_are_counted_by_their_columns() {
    let code = "varying vec3 a; varying flat mat3 b; varying vec2 c[2]; uniform mat4 d;";
    assert_eq!(read(code).varyings(), 6);
}

#[test]
fn a_shader_that_is_not_for_3d_is_left_alone() {
    let shader = UserShader::read("", "shader_type canvas_item;", &mut Project).unwrap();
    assert!(!shader.needs_rewriting());
}

#[test]
fn the_manual_shows_the_shader_that_the_engine_tests_draw() {
    let shader = include_str!("../../../tests/support/own_paint.gdshader");
    assert!(include_str!("../../../docs/materials.md").contains(shader));
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(8), ..Config::default() })]

    #[test]
    fn no_text_panics(pieces in prop::collection::vec(prop::sample::select(vec![
        "void vertex()", "void fragment()", "{", "}", ";", "(", ")", "[", "]", ",", "\"", "é", "\\",
        "\n", "\r\n", " ", "/*", "*/", "//", "#", "##", "\n#define F(a) ", "F", "a", "\n#if ",
        "defined", "1", "\n#else\n", "\n#endif\n", "uniform ", "sampler2D ", "varying ", "VERTEX",
    ]), 0..24)) {
        if let Ok(shader) = try_read(&pieces.concat()) {
            let _ = (shader.samplers(), shader.is_effect(), shader.is_see_through(|_| None));
            prop_assert!(shader.denting(Coating::Glass).text.contains("CF_DEFORM_VERTEX"));
        }
    }
}

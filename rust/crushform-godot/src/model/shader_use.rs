//! Finds out from its text how far a user's shader uses Deform and Paint.

use std::collections::HashSet;

use godot::classes::{Material, ResourceLoader, Shader, ShaderInclude, ShaderMaterial};
use godot::prelude::*;

const OTHER_SPACES: [&str; 2] = ["world_vertex_coords", "skip_vertex_transform"];

/// What a shader and the files that it includes contain between them.
#[derive(Default, Debug, PartialEq)]
pub struct DeformUse {
    pub is_included: bool,
    pub moves_vertices: bool,
    pub paints: bool,
    pub cracks: bool,
    /// A render mode that takes `VERTEX` out of the mesh's space, where Deform works.
    pub other_space: Option<&'static str>,
}

impl DeformUse {
    pub fn of(shader: &Gd<Shader>) -> Self {
        let mut found = Self::default();
        let mut visited = HashSet::new();
        let mut files = vec![(shader.get_path(), shader.get_code())];
        while let Some((path, code)) = files.pop() {
            let code = without_comments(&code.to_string());
            found.scan(&code);
            for included in includes(&code) {
                let included = resolve(&path, included);
                if visited.insert(included.to_string())
                    && ResourceLoader::singleton().exists(&included)
                    && let Ok(file) = try_load::<ShaderInclude>(&included)
                {
                    files.push((file.get_path(), file.get_code()));
                }
            }
        }
        found
    }

    fn scan(&mut self, code: &str) {
        for line in code.lines() {
            let words: Vec<_> = line
                .split(|c: char| !c.is_alphanumeric() && c != '_')
                .filter(|word| !word.is_empty())
                .collect();
            let other_space = OTHER_SPACES.into_iter().find(|mode| words.contains(mode));
            self.other_space = self.other_space.or(other_space);
            match words[..] {
                ["define", "CF_DEFORM_VERTEX", ..] => self.is_included = true,
                // The includes' own macros and functions, and tests for them, do nothing.
                ["define", name, ..] if name.starts_with("CF_") => {}
                [_, "cf_deform_vertex" | "cf_paint", ..] if words[0].starts_with("CF") => {}
                ["ifdef" | "ifndef" | "include", ..] => {}
                _ => {
                    self.paints |=
                        words.contains(&"CF_PAINT_FRAGMENT") || words.contains(&"cf_paint");
                    self.cracks |= words.contains(&"CF_GLASS_FRAGMENT");
                    self.moves_vertices |= words.iter().any(|word| {
                        matches!(
                            *word,
                            "CF_DEFORM_VERTEX"
                                | "CF_DEFORM_VERTEX_WITH_TANGENTS"
                                | "cf_deform_vertex"
                        )
                    })
                }
            }
        }
    }
}

fn resolve(includer: &GString, included: &str) -> GString {
    let included = GString::from(included);
    if included.is_relative_path() {
        includer.get_base_dir().path_join(&included).simplify_path()
    } else {
        included.simplify_path()
    }
}

fn includes(code: &str) -> impl Iterator<Item = &str> {
    code.lines().filter_map(|line| {
        let directive = line.trim_start().strip_prefix('#')?.trim_start();
        directive.strip_prefix("include")?.split('"').nth(1)
    })
}

/// Also joins continued lines. The `//` of a quoted `res://` path starts no comment.
fn without_comments(code: &str) -> String {
    let code = code.replace("\r\n", "\n").replace("\\\n", "");
    let mut kept = String::new();
    let mut rest = code.as_str();
    while let Some(start) = rest.find(['/', '"']) {
        kept += &rest[..start];
        rest = &rest[start..];
        let end = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(comment) = rest.strip_prefix("/*") {
            kept.push(' ');
            comment.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            let quoted = rest
                .strip_prefix('"')
                .and_then(|text| text.find(['"', '\n']));
            let end = quoted.map_or(1, |end| end + 2);
            kept += &rest[..end];
            end
        };
        rest = &rest[end..];
    }
    kept + rest
}

/// Whether it has a shader of the user's that draws Glass.
pub fn draws_glass(material: &Gd<Material>) -> bool {
    deform_use(material).is_some_and(|found| found.cracks)
}

pub fn deform_use(material: &Gd<Material>) -> Option<DeformUse> {
    let custom = material.clone().try_cast::<ShaderMaterial>().ok()?;
    Some(DeformUse::of(&custom.get_shader()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const DEFORM: &str = include_str!("../../../../shaders/cf_deform.gdshaderinc");

    const PAINT: &str = include_str!("../../../../shaders/cf_paint.gdshaderinc");

    fn scan(code: &str) -> DeformUse {
        let mut found = DeformUse::default();
        found.scan(&without_comments(code));
        found
    }

    #[test]
    fn deform_alone_moves_nothing() {
        assert_eq!(
            scan(DEFORM),
            DeformUse {
                is_included: true,
                ..DeformUse::default()
            }
        );
    }

    #[test]
    fn paint_is_drawn_only_by_its_macro_or_a_call() {
        assert!(!scan(PAINT).paints);
        assert!(!scan("#include \"cf_paint.gdshaderinc\"\nCF_DIRT_FRAGMENT").paints);
        assert!(scan("CF_PAINT_FRAGMENT").paints);
        assert!(scan("CFPaint worn = cf_paint(base, cf_surface, cf_style());").paints);
    }

    #[test]
    fn the_manual_shows_the_shader_that_the_engine_tests_draw() {
        let shader = include_str!("../../../../tests/support/own_paint.gdshader");
        assert!(include_str!("../../../../docs/materials.md").contains(shader));
    }

    #[test]
    fn either_macro_or_a_direct_call_moves_vertices() {
        for code in [
            "void vertex() { CF_DEFORM_VERTEX }",
            "/* é */CF_DEFORM_VERTEX_WITH_TANGENTS\r\n",
            "CFVertex moved = cf_deform_vertex(rest, MODEL_MATRIX);",
            "#define BEND \\\n CF_DEFORM_VERTEX",
        ] {
            assert!(scan(code).moves_vertices, "{code}");
        }
    }

    #[test]
    fn comments_and_longer_names_move_nothing() {
        for code in [
            "// CF_DEFORM_VERTEX",
            "/*\nCF_DEFORM_VERTEX\n*/",
            "/*/ CF_DEFORM_VERTEX",
            "MY_CF_DEFORM_VERTEX / \"",
        ] {
            assert!(!scan(code).moves_vertices, "{code}");
        }
    }

    #[test]
    fn includes_keep_their_scheme_and_skip_comments() {
        let code = without_comments(
            "#include \"res://a.inc\" // x\n// #include \"b\"\n # include \"../c\"",
        );
        assert_eq!(includes(&code).collect::<Vec<_>>(), ["res://a.inc", "../c"]);
    }
}

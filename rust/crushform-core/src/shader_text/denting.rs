//! Adds the calls of Deform, Paint and Glass to a user's shader.
//!
//! The dent comes first in `vertex()`, so that whatever the shader then does with `VERTEX`, such as
//! growing an outline or projecting it by hand, it does to the dented mesh.

use std::collections::HashSet;

use super::program::{CUTOUTS, SCREEN_HINTS, UserShader, VERTEX_MACROS, declared_name};
use super::tokens::{Token, ends_statement, has_any, join, split};
use crate::shading::{Coating, Extras, Limits, Recipe, deform_defines};

const TANGENT_USERS: [&str; 6] = [
    "TANGENT",
    "BINORMAL",
    "NORMAL_MAP",
    "BENT_NORMAL_MAP",
    "ANISOTROPY",
    "ANISOTROPY_FLOW",
];

/// A rewritten shader. It goes below `shader_type spatial;` and the text of Crushform's includes.
pub struct DentingCode {
    pub text: String,
    /// The coating whose includes it needs, besides Deform.
    pub needs: Coating,
}

impl UserShader {
    /// What it draws of its surface's `coating`. An outline or a glow draws none, and neither does a
    /// later pass that is unshaded.
    pub fn coating(&self, coating: Coating, is_first_pass: bool) -> Coating {
        let is_solid = self.is_mixed_in()
            && !self.has_mode(&["cull_front"])
            && (is_first_pass || !self.has_mode(&["unshaded"]));
        if is_solid { coating } else { Coating::None }
    }

    /// The shaders to try in its place, best first: with its coating, and then with dents alone.
    /// There is none if it dents as it is, or if the GPU may have no room for the lattice.
    pub fn recipes(&self, extras: Extras, is_first_pass: bool, limits: &Limits) -> Vec<Recipe> {
        let samplers = self.samplers_left(limits);
        if !self.needs_rewriting() || samplers == 0 {
            return Vec::new();
        }
        let is_skinned = extras.is_skinned && samplers > 1;
        let recipe = |varyings, coating| {
            let header = deform_defines(
                varyings,
                Extras {
                    is_skinned,
                    ..extras
                },
            );
            let DentingCode { text, needs } = self.denting(coating);
            Recipe::of_user(header, needs, text)
        };
        let coating = self.coating(extras.coating, is_first_pass);
        let best = recipe(limits.varyings_beside(self.varyings()), coating);
        vec![best, recipe(0, Coating::None)]
    }

    /// Why a material with it will not dent properly, as the end of a sentence about that material.
    pub fn fault(&self, limits: &Limits) -> Option<String> {
        if self.needs_rewriting() {
            return (self.samplers_left(limits) == 0).then(|| {
                "will not dent. Denting needs one more texture, and some GPUs could then not draw \
                 its shader in the Compatibility renderer. Remove a sampler from the shader."
                    .into()
            });
        }
        self.other_space().map(|mode| format!(
            "will dent in the wrong place, because its shader has the render mode {mode} and also \
             passes VERTEX to Crushform's deform function. Remove one of the two."
        ))
    }

    /// How many samplers it can be given, and still be drawn wherever it is now.
    fn samplers_left(&self, limits: &Limits) -> usize {
        limits.samplers_beside(self.samplers().iter().map(|it| it.count).sum())
    }

    /// The shader, made to dent and to draw `coating`.
    pub fn denting(&self, coating: Coating) -> DentingCode {
        let mut tokens = self.tokens.clone();
        let kept = self.outside_names();
        for token in &mut tokens {
            if VERTEX_MACROS.contains(&&*token.text) {
                token.text.clear();
            } else if !kept.contains(&*token.text) {
                token.text = self.name_in_copy(&token.text);
            }
        }
        let (mut text, mut start) = (String::new(), 0);
        let (vertex, fragment) = (self.body("vertex"), self.body("fragment"));
        for item in self.items() {
            let range = start..start + item.len();
            start = range.end;
            let body_in = |body: &Option<std::ops::Range<usize>>| {
                let body = body.clone().filter(|body| range.contains(&body.start))?;
                Some(&tokens[body])
            };
            if let Some(body) = body_in(&vertex) {
                text += &self.vertex(body);
            } else if let Some(body) = body_in(&fragment) {
                text += &self.fragment(body, coating);
            } else if !item[0].is("shader_type") {
                text += &join(&tokens[range]);
            }
        }
        text += &join(&tokens[start..]);
        if vertex.is_none() {
            text += &self.vertex(&[]);
        }
        if fragment.is_none() {
            text += &self.fragment(&[], coating);
        }
        let needs = match coating {
            _ if self.includes("CF_GLASS_FRAGMENT") => Coating::Glass,
            Coating::None if self.includes("CF_PAINT_FRAGMENT") => Coating::Dirt,
            coating => coating,
        };
        DentingCode { text, needs }
    }

    /// What the rewritten shader calls one of this one's names, which may be taken by Crushform's.
    pub fn name_in_copy(&self, name: &str) -> String {
        let is_reserved = name.starts_with("cf_") || name.starts_with("CF");
        if is_reserved && !self.includes(VERTEX_MACROS[0]) {
            format!("own_{name}")
        } else {
            name.to_owned()
        }
    }

    /// Whether its copy gains Paint on a painted surface.
    pub fn gains_paint(&self, is_first_pass: bool) -> bool {
        self.needs_rewriting()
            && !self.has_own_marks()
            && self.coating(Coating::Paint, is_first_pass) == Coating::Paint
    }

    fn has_own_marks(&self) -> bool {
        self.includes(VERTEX_MACROS[0])
            && (has_any(&self.tokens, &["CF_DEFORM_FRAGMENT"]) || self.calls("cf_deform_fragment"))
    }

    /// The uniforms that a node or the project sets by name.
    fn outside_names(&self) -> HashSet<&str> {
        let outside = self
            .declarations("instance")
            .chain(self.declarations("global"));
        outside.filter_map(declared_name).collect()
    }

    fn vertex(&self, body: &[Token]) -> String {
        let has_tangents =
            has_any(&self.tokens, &TANGENT_USERS) || has_any(&self.tokens, &VERTEX_MACROS[1..]);
        let dent = VERTEX_MACROS[usize::from(has_tangents)];
        let is_in_world =
            self.has_mode(&["world_vertex_coords"]) && !self.has_mode(&["skip_vertex_transform"]);
        let directions = &["NORMAL", "TANGENT", "BINORMAL"][..if has_tangents { 3 } else { 1 }];
        let turned = |matrix: &str| -> String {
            let turn = |name| format!("{name} = {matrix} * {name};\n");
            directions.iter().map(turn).collect()
        };
        let mut text = "void vertex() {\n".to_owned();
        text += "vec3 cf_dent_shift = VERTEX;\nvec3 cf_dent_turn = NORMAL;\n";
        if is_in_world {
            text += "VERTEX = inverse(mat3(MODEL_MATRIX)) * (VERTEX - MODEL_MATRIX[3].xyz);\n";
            text += "vec3 cf_undented = VERTEX;\n";
            text += &turned("inverse(MODEL_NORMAL_MATRIX)");
            text += &format!("{dent}\n");
            text += "VERTEX = cf_dent_shift + mat3(MODEL_MATRIX) * (VERTEX - cf_undented);\n";
            text += &turned("MODEL_NORMAL_MATRIX");
        } else {
            text += &format!("{dent}\n");
        }
        text += "cf_dent_shift = VERTEX - cf_dent_shift;\ncf_dent_turn = NORMAL - cf_dent_turn;\n";
        let body = if self.other_space().is_some() {
            body.to_vec()
        } else {
            self.with_patterns_at_rest(body)
        };
        text + &format!("{{\n{}}}\n}}\n", join(&body))
    }

    /// Has the statements that lay out a pattern in the mesh's own space, such as a triplanar
    /// texture or a stripe, read the undented vertex. The pattern then moves with the metal.
    fn with_patterns_at_rest(&self, body: &[Token]) -> Vec<Token> {
        let varyings = self.declarations("varying").filter_map(declared_name);
        let outputs: Vec<_> = varyings.chain(["UV", "UV2", "COLOR"]).collect();
        let writers: Vec<_> = (self.items())
            .filter(|item| has_any(item, &["out", "inout"]))
            .filter_map(declared_name)
            .collect();
        let statements: Vec<_> = body.split_inclusive(ends_statement).collect();
        let is_pattern = |statement: &[Token]| {
            let output = &*statement[0].text;
            // What other statements read may end up in VERTEX.
            let is_read = |other: &&[Token]| !other[0].is(output) && has_any(other, &[output]);
            outputs.contains(&output)
                && !statement.iter().any(|it| it.text.ends_with("_MATRIX"))
                && !has_any(statement, &writers)
                && !statements.iter().any(is_read)
        };
        let mut result = Vec::new();
        for statement in &statements {
            let is_pattern = is_pattern(statement);
            for token in *statement {
                match &*token.text {
                    "VERTEX" if is_pattern => result.extend(split("(VERTEX - cf_dent_shift)")),
                    "NORMAL" if is_pattern => result.extend(split("(NORMAL - cf_dent_turn)")),
                    _ => result.push(token.clone()),
                }
            }
        }
        result
    }

    /// The creases come first, for a shader that lights itself by `NORMAL`, and the marks last.
    fn fragment(&self, body: &[Token], coating: Coating) -> String {
        let is_flat = coating == Coating::None && self.has_mode(&["unshaded"]);
        let own = join(body);
        if self.has_own_marks() || is_flat {
            return format!("void fragment() {{\n{own}}}\n");
        }
        let marks = self.marking(body, coating).join("\n");
        format!("void fragment() {{\nCF_DEFORM_FRAGMENT\n{{\n{own}}}\n{marks}\n}}\n")
    }

    fn marking(&self, body: &[Token], coating: Coating) -> Vec<&'static str> {
        if coating == Coating::None {
            return Vec::new();
        }
        let is_glass = coating == Coating::Glass;
        // To name an output is to turn it on: ALPHA alone would make the surface transparent.
        let sets = |output| has_any(body, &[output]);
        let is_cutout = has_any(body, &CUTOUTS);
        let is_see_through = sets("ALPHA") || has_any(&self.tokens, &SCREEN_HINTS[..1]);
        // Metal is lit by its highlights alone, which a light() of the user's may not draw.
        let keeps_metallic = self.body("light").is_some() || self.has_mode(&["specular_disabled"]);
        let lines = [
            (true, "cf_surface.normal = NORMAL;"),
            (keeps_metallic, "float cf_own_metallic = METALLIC;"),
            (is_glass, "CF_GLASS_FRAGMENT"),
            (coating == Coating::Paint, "CF_PAINT_FRAGMENT"),
            (coating != Coating::Paint, "CF_DIRT_FRAGMENT"),
            (keeps_metallic, "METALLIC = min(METALLIC, cf_own_metallic);"),
            (sets("CLEARCOAT"), "CF_PAINT_CLEARCOAT"),
            (sets("EMISSION"), "EMISSION *= 1.0 - cf_painted.soiled;"),
            (
                is_glass && sets("EMISSION"),
                "EMISSION *= 1.0 - cf_glass.gone;",
            ),
            (
                is_glass && is_see_through,
                "if (cf_glass.gone > 0.5) { discard; }",
            ),
            // Nothing is there to crack or get dirty in the clear parts of a sticker.
            (
                is_glass && sets("ALPHA") && !is_cutout,
                "if (ALPHA > 0.01) { ALPHA = mix(ALPHA, 1.0, cf_glass.frost); CF_PAINT_ALPHA }",
            ),
        ];
        let wanted = lines.into_iter().filter(|(is_wanted, _)| *is_wanted);
        wanted.map(|(_, line)| line).collect()
    }
}

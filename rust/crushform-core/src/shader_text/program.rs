//! What a user's shader declares and does.

use std::collections::HashSet;
use std::ops::Range;

use super::preprocess::{Engine, ShaderError, preprocess};
use super::tokens::{Token, ends_statement, has_any, join};

pub(super) const VERTEX_MACROS: [&str; 2] = ["CF_DEFORM_VERTEX", "CF_DEFORM_VERTEX_WITH_TANGENTS"];
const OTHER_SPACES: [&str; 2] = ["world_vertex_coords", "skip_vertex_transform"];
const OTHER_BLENDS: [&str; 3] = ["blend_add", "blend_sub", "blend_mul"];
pub(super) const CUTOUTS: [&str; 2] = ["ALPHA_SCISSOR_THRESHOLD", "ALPHA_HASH_SCALE"];
const GLASS_ALPHAS: Range<f32> = 0.01..0.95;
/// The renderer has texture units of its own for these.
pub(super) const SCREEN_HINTS: [&str; 3] = [
    "hint_screen_texture",
    "hint_depth_texture",
    "hint_normal_roughness_texture",
];

/// A shader with its includes, as Godot compiles it.
pub struct UserShader {
    pub(super) tokens: Vec<Token>,
    /// The declarations and functions, in their order.
    items: Vec<Range<usize>>,
    own_macros: HashSet<String>,
}

/// A uniform that takes textures from the material.
#[derive(Debug, PartialEq)]
pub struct Sampler {
    pub name: String,
    /// More than 1 for an array.
    pub count: usize,
}

impl UserShader {
    /// `path` is that of the shader's resource, from which relative includes are found.
    pub fn read(path: &str, code: &str, engine: &mut dyn Engine) -> Result<Self, ShaderError> {
        let read = preprocess(path, code, engine)?;
        Ok(Self {
            items: items_of(&read.tokens),
            tokens: read.tokens,
            own_macros: read.own_macros,
        })
    }

    /// Whether its author has it call Deform, through the includes or the visual shader nodes.
    pub fn calls_deform(&self) -> bool {
        has_any(&self.tokens, &VERTEX_MACROS) || self.calls("cf_deform_vertex")
    }

    /// Whether it was written for Crushform, and so may read the car's uniforms at any time.
    pub fn has_deform(&self) -> bool {
        self.includes(VERTEX_MACROS[0]) || self.calls_deform()
    }

    pub fn draws_paint(&self) -> bool {
        has_any(&self.tokens, &["CF_PAINT_FRAGMENT"]) || self.calls("cf_paint")
    }

    pub fn draws_glass(&self) -> bool {
        has_any(&self.tokens, &["CF_GLASS_FRAGMENT"]) || self.calls("cf_glass_fragment")
    }

    /// Whether it must be rewritten to dent, or to dent in the right place.
    pub fn needs_rewriting(&self) -> bool {
        let has_macro = has_any(&self.tokens, &VERTEX_MACROS);
        let is_spatial = self
            .declarations("shader_type")
            .any(|item| has_any(item, &["spatial"]));
        is_spatial && (!self.calls_deform() || has_macro && self.other_space().is_some())
    }

    /// A render mode that takes `VERTEX` out of the mesh's space, where Deform works.
    pub fn other_space(&self) -> Option<&'static str> {
        OTHER_SPACES.into_iter().find(|mode| self.has_mode(&[mode]))
    }

    /// Whether it draws a glow or a billboard, such as a flame, and is no part of the car's metal.
    pub fn is_effect(&self) -> bool {
        let mut depth = 0;
        let body = self.body("vertex").map(|body| &self.tokens[body]);
        let body = body.unwrap_or_default();
        let mut statements = body.split_inclusive(|token| {
            depth += i32::from(token.is("{")) - i32::from(token.is("}"));
            depth == 0 && (token.is(";") || token.is("}"))
        });
        let is_billboard = statements.any(|statement| {
            statement[0].is("MODELVIEW_MATRIX")
                && (body.iter()).any(|token| token.text.ends_with("INV_VIEW_MATRIX"))
        });
        !self.calls_deform() && (is_billboard || !self.is_mixed_in())
    }

    /// Whether it draws glass, or sets an `ALPHA` that is plainly below 1.
    /// `value_of` gives the material's value of a uniform: the alpha, if it is a colour.
    pub fn is_see_through(&self, value_of: impl Fn(&str) -> Option<f32>) -> bool {
        let body = self.body("fragment").map(|body| &self.tokens[body]);
        let body = body.unwrap_or_default();
        let uniform = |name: &str| {
            let item = (self.declarations("uniform")).find(|it| declared_name(it) == Some(name))?;
            let default = item.split(|it| it.is("=")).nth(1).map(join);
            let last = || default?.rsplit([',', '(', ')', ';']).find_map(number);
            value_of(name).or_else(last)
        };
        // Any other uniform is more likely to fade the whole car in or out.
        let factor = |text: &str| match text.trim().strip_suffix(".a") {
            Some(color) => uniform(color),
            None if text.contains("alpha") || text.contains("opacity") => uniform(text.trim()),
            None => number(text),
        };
        let is_low = |statement: &[Token]| {
            let text = join(statement).replace([';', '\n'], "");
            let product = text.strip_prefix("ALPHA").and_then(|it| it.split_once('='));
            let product = product.filter(|_| statement[0].is("ALPHA"));
            let alpha = product.map(|(_, it)| it.split('*').filter_map(factor).product::<f32>());
            alpha.is_some_and(|alpha| GLASS_ALPHAS.contains(&alpha))
        };
        let is_clear = !has_any(body, &CUTOUTS) && body.split_inclusive(ends_statement).any(is_low);
        self.draws_glass() || is_clear && !self.calls_deform()
    }

    /// Whether drawing a triangle of no size with it shows nothing and takes nothing.
    pub fn can_warm_up(&self) -> bool {
        !has_any(&self.tokens, &["POINT_SIZE", "VERTEX_ID", "instance"])
    }

    pub fn samplers(&self) -> Vec<Sampler> {
        let sampler = |item: &[Token]| {
            let name = declared_name(item)?;
            let is_sampler = |token: &Token| !token.is(name) && token.text.contains("sampler");
            head_of(item).iter().any(is_sampler).then(|| Sampler {
                name: name.to_owned(),
                count: self.length_of(item),
            })
        };
        let uniforms = self
            .declarations("uniform")
            .chain(self.declarations("global"));
        uniforms
            .filter(|item| !has_any(item, &SCREEN_HINTS))
            .filter_map(sampler)
            .collect()
    }

    /// How many of the GPU's varyings its own take.
    pub fn varyings(&self) -> usize {
        let size = |item: &[Token]| {
            let columns = (2..=4).find(|size| has_any(item, &[&format!("mat{size}")]));
            self.length_of(item) * columns.unwrap_or(1)
        };
        self.declarations("varying").map(size).sum()
    }

    /// The length of the array that an item declares, or 1.
    fn length_of(&self, item: &[Token]) -> usize {
        let size = head_of(item).iter().skip_while(|it| !it.is("[")).nth(1);
        let length = size.and_then(|size| self.whole_number(size));
        length.map_or(1, usize::from)
    }

    fn whole_number(&self, size: &Token) -> Option<u16> {
        let constant = self
            .declarations("const")
            .find(|item| declared_name(item) == Some(&size.text));
        let value = constant.and_then(|item| item.iter().skip_while(|it| !it.is("=")).nth(1));
        value.unwrap_or(size).text.parse().ok()
    }

    pub(super) fn includes(&self, own_macro: &str) -> bool {
        self.own_macros.contains(own_macro)
    }

    pub(super) fn is_mixed_in(&self) -> bool {
        !self.has_mode(&OTHER_BLENDS)
    }

    pub(super) fn has_mode(&self, modes: &[&str]) -> bool {
        self.declarations("render_mode")
            .any(|item| has_any(item, modes))
    }

    /// The shader may hold a pasted copy of the function too, whose definition is no call.
    pub(super) fn calls(&self, function: &str) -> bool {
        let is_call = |pair: &[Token]| pair[1].is(function) && !pair[0].text.starts_with("CF");
        self.tokens.windows(2).any(is_call)
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &[Token]> {
        self.items.iter().map(|item| &self.tokens[item.clone()])
    }

    pub(super) fn declarations(&self, keyword: &str) -> impl Iterator<Item = &[Token]> {
        self.items().filter(move |item| item[0].is(keyword))
    }

    /// The tokens between the braces of a function such as `vertex`.
    pub(super) fn body(&self, function: &str) -> Option<Range<usize>> {
        self.items.iter().find_map(|item| {
            let tokens = &self.tokens[item.clone()];
            let open = tokens.iter().position(|token| token.is("{"))?;
            let is_it = matches!(tokens, [kind, name, ..] if kind.is("void") && name.is(function));
            (is_it && tokens.last()?.is("}")).then_some(item.start + open + 1..item.end - 1)
        })
    }
}

fn number(text: &str) -> Option<f32> {
    text.trim().trim_end_matches('f').parse().ok()
}

/// A declaration without its hints, value or parameters.
fn head_of(item: &[Token]) -> &[Token] {
    let ends_head = |token: &Token| matches!(&*token.text, ":" | "=" | "(" | ";");
    item.split(ends_head).next().unwrap_or_default()
}

pub(super) fn declared_name(item: &[Token]) -> Option<&str> {
    let mut is_size = false;
    let names = head_of(item).iter().filter(|token| {
        is_size = token.is("[") || is_size && !token.is("]");
        token.is_name() && !is_size
    });
    names.last().map(|token| &*token.text)
}

/// An item ends at a `;`, or at the `}` of a function or a struct.
fn items_of(tokens: &[Token]) -> Vec<Range<usize>> {
    let (mut items, mut start, mut depth) = (Vec::new(), 0, 0);
    for (index, token) in tokens.iter().enumerate() {
        depth += i32::from(token.is("{")) - i32::from(token.is("}"));
        if depth == 0 && (token.is(";") || token.is("}")) {
            items.push(start..index + 1);
            start = index + 1;
        }
    }
    items
}

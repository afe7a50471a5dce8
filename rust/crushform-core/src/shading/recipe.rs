//! Assembles a generated shader from its header, the includes and a template.

use std::borrow::Cow;

use super::coating::{Coating, Extras};
use super::includes::{DEFORM, GLASS, PAINT};
use super::limits::{Limits, deform_defines};

const NO_MATERIAL: &str = include_str!("../../../../shaders/templates/no_material.gdshaderinc");
const BACKING: &str = include_str!("../../../../shaders/templates/backing.gdshaderinc");
const STANDARD: &str = concat!(
    include_str!("../../../../shaders/templates/standard_common.gdshaderinc"),
    include_str!("../../../../shaders/templates/standard_vertex.gdshaderinc"),
    include_str!("../../../../shaders/templates/standard_fragment.gdshaderinc"),
);

/// All that a generated shader's text depends on. Materials that agree on it share a shader.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Recipe {
    header: String,
    coating: Coating,
    body: Cow<'static, str>,
}

impl Recipe {
    /// For the grey that Godot gives a surface with no material.
    pub fn without_material(extras: Extras, limits: &Limits) -> Self {
        Self {
            header: deform_defines(limits.varyings_beside(0), extras),
            coating: extras.coating,
            body: NO_MATERIAL.into(),
        }
    }

    /// For what is drawn where a found part was.
    pub fn backing() -> Self {
        Self {
            header: deform_defines(0, Extras::coated(Coating::None)),
            coating: Coating::None,
            body: BACKING.into(),
        }
    }

    pub(super) fn standard(header: String, coating: Coating) -> Self {
        Self {
            header,
            coating,
            body: STANDARD.into(),
        }
    }

    pub(crate) fn of_user(header: String, coating: Coating, body: String) -> Self {
        Self {
            header,
            coating,
            body: body.into(),
        }
    }

    pub fn code(&self) -> String {
        let (is_coated, is_glass) = (
            self.coating != Coating::None,
            self.coating == Coating::Glass,
        );
        let only_if = |is_wanted, text| if is_wanted { text } else { "" };
        let switch = |name, is_on| format!("#define CF_WITH_{name} {}\n", u8::from(is_on));
        [
            "shader_type spatial;\n",
            &self.header,
            &switch("DIRT", is_coated),
            &switch("PAINT", self.coating == Coating::Paint),
            &switch("GLASS", is_glass),
            &DEFORM,
            only_if(is_coated, PAINT),
            only_if(is_glass, GLASS),
            &self.body,
        ]
        .concat()
    }
}

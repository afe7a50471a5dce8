//! The text of Crushform's includes. Generated shaders have it inlined, because an export leaves
//! out files that only text made at run time includes.

use std::sync::LazyLock;

/// Each file's path from the folder of shaders, and its text.
macro_rules! files {
    ($($path:literal),* $(,)?) => {
        [$(($path, include_str!(concat!("../../../../shaders/", $path)))),*]
    };
}

/// Every file that a shader which is wired by hand may need.
pub const INCLUDES: &[(&str, &str)] = &files![
    "cf_deform.gdshaderinc",
    "cf_paint.gdshaderinc",
    "cf_glass.gdshaderinc",
    "deform/uniforms.gdshaderinc",
    "deform/lattice.gdshaderinc",
    "deform/slots.gdshaderinc",
    "deform/wheels.gdshaderinc",
    "deform/bones.gdshaderinc",
    "deform/noise.gdshaderinc",
    "deform/folds.gdshaderinc",
    "deform/vertex.gdshaderinc",
    "deform/parts.gdshaderinc",
    "deform/fragment.gdshaderinc",
];

pub static DEFORM: LazyLock<String> = LazyLock::new(|| {
    let inline = |text: String, (path, part): &(&str, &str)| {
        text.replace(&format!("#include \"{path}\""), part)
    };
    INCLUDES.iter().fold(INCLUDES[0].1.to_owned(), inline)
});
pub const PAINT: &str = INCLUDES[1].1;
pub const GLASS: &str = INCLUDES[2].1;

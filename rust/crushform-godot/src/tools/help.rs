//! The editor's F1 help, which gdext makes from the doc comments.

use godot::classes::Os;
use godot::prelude::*;

/// One library serves the editor and the exported game, so that each platform needs one build.
/// gdext warns of help text in an export, and this is its way to be told that it is meant.
pub fn allow_in_exports() {
    const SUPPRESSED: &str = "GDRUST_SUPPRESSED_WARNINGS";
    let os = Os::singleton();
    if os.has_feature("template") {
        let list = format!("{},RegisterDocsInExport", os.get_environment(SUPPRESSED));
        os.set_environment(SUPPRESSED, &list);
    }
}

/// gdext files a property's help under the name of its field, and no field can be named `box`.
#[allow(unsafe_code, reason = "gdext has no safe way to give Godot a page")]
pub fn describe_zone_box() {
    for page in godot::docs::__gather_xml_docs() {
        if page.contains("<class name=\"CrushformZone\"") {
            let page = page.replace("<member name=\"bounds\"", "<member name=\"box\"");
            // SAFETY: The editor stage has begun, and Godot reads this many bytes of UTF-8 at once.
            unsafe {
                godot::sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(
                    page.as_ptr().cast(),
                    page.len() as i64,
                );
            }
        }
    }
}

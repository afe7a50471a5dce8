//! What the GPU is given: the text of generated shaders, and the data that the includes read.

mod coating;
mod features;
mod includes;
mod limits;
mod recipe;
mod render_modes;
mod samplers;
mod slots;
mod source;
mod standard;
mod style;
mod tags;
mod texture;
mod wear_hint;

pub use coating::{Coating, Extras};
pub use includes::{DEFORM, GLASS, INCLUDES, PAINT};
pub(crate) use limits::deform_defines;
pub use limits::{Limits, Renderer};
pub use recipe::Recipe;
pub use slots::{
    DrawnWheel, PANES_A_COPY, PANES_A_SMALL_COPY, SLOTS_A_COPY, SLOTS_A_SMALL_COPY, Slot,
    SlotContent, SlotRequest, SlotTable, SlotTables, SlotUniforms, assign_slots,
};
pub use source::{SourceMaterial, Value};
pub use standard::{StandardShader, is_known_property};
pub use style::{DEFAULT_STYLE, PAINT_WEAR, Style, StyleValue};
pub use tags::{BONES_A_ROW, RawSurface, SLOT_SCALE, Tag, TagRoom, bone_texels};
pub use texture::{layer_step, texture_size, write_slice};
pub use wear_hint::{PaintPass, wear_hint};

//! Coloured dots, lines, faces and labels, drawn through everything else.

use crushform_core::debug::{Drawing, Vertices};
use godot::classes::base_material_3d::{BillboardMode, CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::label_3d::DrawFlags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::AutoTranslateMode;
use godot::classes::{ArrayMesh, Label3D, MeshInstance3D, RenderingServer};
use godot::classes::{StandardMaterial3D, World3D};
use godot::global::VerticalAlignment;
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::engine::convert::{ToEngine, colour, packed_points};

const DOT_PIXELS: f32 = 3.0;
/// Over the game's own transparent things. The labels go over that.
const PRIORITY: i32 = 120;
const FONT_SIZE: i32 = 32;
/// A label keeps its size on screen: this is its pixel's size at a metre.
const LABEL_PIXEL: f32 = 0.0007;

/// The materials that all pictures share.
pub struct Inks {
    plain: Gd<StandardMaterial3D>,
    dots: Gd<StandardMaterial3D>,
}

impl Inks {
    pub fn new() -> Self {
        let [plain, mut dots] = [0, 1].map(|later| {
            let mut material = StandardMaterial3D::new_gd();
            material.set_shading_mode(ShadingMode::UNSHADED);
            material.set_transparency(Transparency::ALPHA);
            material.set_cull_mode(CullMode::BACK);
            material.set_render_priority(PRIORITY - later);
            material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
            material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
            material.set_flag(Flags::DISABLE_DEPTH_TEST, true);
            material.set_flag(Flags::DISABLE_FOG, true);
            material
        });
        dots.set_flag(Flags::USE_POINT_SIZE, true);
        dots.set_point_size(DOT_PIXELS);
        Self { plain, dots }
    }
}

/// The nodes that show a drawing.
pub struct Picture {
    pub root: Gd<MeshInstance3D>,
    /// The root's children.
    labels: Vec<Gd<Label3D>>,
    /// The scenario that they were last put in.
    scenario: Rid,
}

impl Picture {
    pub fn new(mut parent: Gd<Node>) -> Self {
        let mut root = MeshInstance3D::new_alloc();
        root.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        root.set_gi_mode(GiMode::DISABLED);
        parent.add_child(&root);
        Self {
            root,
            labels: Vec::new(),
            scenario: Rid::Invalid,
        }
    }

    pub fn show(&mut self, drawing: &Drawing, inks: &Inks) {
        let mut mesh = ArrayMesh::new_gd();
        for (vertices, primitive, ink) in [
            (&drawing.faces, PrimitiveType::TRIANGLES, &inks.plain),
            (&drawing.dots, PrimitiveType::POINTS, &inks.dots),
            (&drawing.lines, PrimitiveType::LINES, &inks.plain),
        ] {
            if !vertices.points.is_empty() {
                let surface = mesh.get_surface_count();
                mesh.add_surface_from_arrays(primitive, &arrays_of(vertices));
                mesh.surface_set_material(surface, ink);
            }
        }
        self.root.set_mesh(&mesh);
        self.write(drawing);
    }

    /// The body may be in any viewport's world.
    pub fn place(&mut self, pose: Transform3D, world: Option<Gd<World3D>>) {
        self.root.set_transform(pose);
        let scenario = world.map_or(Rid::Invalid, |world| world.get_scenario());
        if std::mem::replace(&mut self.scenario, scenario) != scenario {
            let labels = self.labels.iter().map(|label| label.get_instance());
            for instance in labels.chain([self.root.get_instance()]) {
                RenderingServer::singleton().instance_set_scenario(instance, scenario);
            }
        }
    }

    fn write(&mut self, drawing: &Drawing) {
        let mut old = std::mem::take(&mut self.labels).into_iter();
        for wanted in &drawing.labels {
            let mut label = old.next().unwrap_or_else(|| self.add_label());
            label.set_text(&wanted.text);
            label.set_position(wanted.at.engine());
            label.set_modulate(colour(wanted.colour));
            label.set_visibility_range_end(drawing.label_reach);
            self.labels.push(label);
        }
        old.for_each(Gd::free);
    }

    fn add_label(&mut self) -> Gd<Label3D> {
        let mut label = Label3D::new_alloc();
        label.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        label.set_billboard_mode(BillboardMode::ENABLED);
        label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
        label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
        label.set_vertical_alignment(VerticalAlignment::BOTTOM);
        label.set_font_size(FONT_SIZE);
        label.set_pixel_size(LABEL_PIXEL);
        label.set_outline_render_priority(PRIORITY + 1);
        label.set_render_priority(PRIORITY + 2);
        self.root.add_child(&label);
        self.scenario = Rid::Invalid;
        label
    }
}

fn arrays_of(vertices: &Vertices) -> VarArray {
    let colours: PackedColorArray = vertices.colours.iter().copied().map(colour).collect();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    let points = packed_points(&vertices.points);
    arrays.set(ArrayType::VERTEX.to_index(), &points.to_variant());
    arrays.set(ArrayType::COLOR.to_index(), &colours.to_variant());
    arrays
}

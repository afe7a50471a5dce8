//! Coloured dots, lines, faces and labels, drawn through everything else.

use glam::{Vec3, Vec4};
use godot::classes::base_material_3d::{BillboardMode, CullMode, Flags, ShadingMode, Transparency};
use godot::classes::geometry_instance_3d::{GiMode, ShadowCastingSetting};
use godot::classes::label_3d::DrawFlags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::AutoTranslateMode;
use godot::classes::{
    ArrayMesh, GeometryInstance3D, Label3D, MeshInstance3D, RenderingServer, StandardMaterial3D,
    World3D,
};
use godot::global::VerticalAlignment;
use godot::obj::IndexEnum;
use godot::prelude::*;

use crate::engine::convert::ToEngine;

const DOT_PIXELS: f32 = 3.0;
/// Over the game's own transparent things. The labels go over that.
const PRIORITY: i32 = 120;
const FONT_SIZE: i32 = 32;
/// A label keeps its size on screen: this is its pixel's size at a metre.
const LABEL_PIXEL: f32 = 0.0007;
/// Labels that are further away than this many cells would only hide each other.
const LABEL_REACH: f32 = 250.0;

#[derive(Default)]
pub struct Vertices {
    points: Vec<Vector3>,
    colours: Vec<Color>,
}

impl Vertices {
    pub fn add(&mut self, points: impl IntoIterator<Item = Vec3>, colour: Vec4) {
        self.points.extend(points.into_iter().map(Vec3::engine));
        self.colours
            .resize(self.points.len(), engine_colour(colour));
    }
}

#[derive(Default)]
pub struct Drawing {
    pub faces: Vertices,
    pub dots: Vertices,
    pub lines: Vertices,
    /// Plain text, its place and its colour.
    pub labels: Vec<(String, Vec3, Vec3)>,
    cell_size: f32,
}

impl Drawing {
    pub fn new(cell_size: f32) -> Self {
        Self {
            cell_size,
            ..Self::default()
        }
    }
}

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
            for flag in [
                Flags::ALBEDO_FROM_VERTEX_COLOR,
                Flags::SRGB_VERTEX_COLOR,
                Flags::DISABLE_DEPTH_TEST,
                Flags::DISABLE_FOG,
            ] {
                material.set_flag(flag, true);
            }
            material
        });
        dots.set_flag(Flags::USE_POINT_SIZE, true);
        dots.set_point_size(DOT_PIXELS);
        Self { plain, dots }
    }
}

/// The nodes that show a drawing. The labels are the root's children.
pub struct Picture {
    pub root: Gd<MeshInstance3D>,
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
                let mut arrays = VarArray::new();
                arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
                arrays.set(
                    ArrayType::VERTEX.to_index(),
                    &PackedArray::from(&vertices.points[..]).to_variant(),
                );
                arrays.set(
                    ArrayType::COLOR.to_index(),
                    &PackedArray::from(&vertices.colours[..]).to_variant(),
                );
                let surface = mesh.get_surface_count();
                mesh.add_surface_from_arrays(primitive, &arrays);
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
            let labels = self.labels().map(Gd::upcast::<GeometryInstance3D>);
            for node in labels.chain([self.root.clone().upcast()]) {
                RenderingServer::singleton().instance_set_scenario(node.get_instance(), scenario);
            }
        }
    }

    fn labels(&self) -> impl Iterator<Item = Gd<Label3D>> + use<> {
        let children = Vec::from_iter(self.root.get_children().iter_shared());
        children
            .into_iter()
            .filter_map(|child| child.try_cast().ok())
    }

    fn write(&mut self, drawing: &Drawing) {
        let mut old = self.labels();
        for (text, at, colour) in &drawing.labels {
            let mut label = old.next().unwrap_or_else(|| self.add_label());
            label.set_text(text);
            label.set_position(at.engine());
            label.set_modulate(engine_colour(colour.lerp(Vec3::ONE, 0.35).extend(1.0)));
            label.set_visibility_range_end(drawing.cell_size * LABEL_REACH);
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

fn engine_colour(colour: Vec4) -> Color {
    Color::from_rgba(colour.x, colour.y, colour.z, colour.w)
}

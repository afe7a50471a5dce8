//! Makes and aims the emitters. They run on the CPU, which every renderer and platform can do.

use std::cell::{OnceCell, RefCell};

use crushform_core::effects::pool::Effect;
use crushform_core::effects::{PUFF_SIDE, Smoke, Spray, puff};
use godot::classes::base_material_3d::{
    BillboardMode, CullMode, DiffuseMode, Feature, Flags, ShadingMode, SpecularMode, TextureParam,
    Transparency,
};
use godot::classes::cpu_particles_3d::{EmissionShape, Parameter, ParticleFlags};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::image::Format;
use godot::classes::{
    CpuParticles3D, Curve, Gradient, Image, ImageTexture, Mesh, PackedScene, PrimitiveMesh,
    PrismMesh, QuadMesh, SphereMesh, StandardMaterial3D,
};
use godot::prelude::*;

use crate::engine::convert::{ToEngine, colour};

pub const GLASS: Color = Color::from_rgb(0.52, 0.7, 0.72);

struct Meshes {
    spark: Gd<Mesh>,
    flake: Gd<Mesh>,
    crumb: Gd<Mesh>,
    puff: Gd<Mesh>,
}

thread_local! {
    static MESHES: RefCell<OnceCell<Meshes>> = RefCell::default();
}

pub fn prepare() {
    MESHES.with_borrow(|meshes| _ = meshes.get_or_init(Meshes::new));
}

/// The mesh of each built-in kind, with its material.
pub fn meshes() -> [Gd<Mesh>; 4] {
    MESHES.with_borrow(|meshes| {
        let all = meshes.get_or_init(Meshes::new);
        [&all.spark, &all.flake, &all.crumb, &all.puff].map(Gd::clone)
    })
}

pub fn clear_cache() {
    MESHES.take();
}

/// A scene of the user's, with its emitters off. A root that is no Node3D is put under one.
pub fn from_scene(scene: &Gd<PackedScene>) -> Option<Gd<Node3D>> {
    let made = scene.can_instantiate().then(|| scene.instantiate())??;
    let root = made.try_cast::<Node3D>().unwrap_or_else(|other| {
        let mut root = Node3D::new_alloc();
        root.add_child(&other);
        root
    });
    set_emitting(&root, false);
    Some(root)
}

pub fn built_in(effect: Effect) -> Gd<CpuParticles3D> {
    let mut it = CpuParticles3D::new_alloc();
    it.set_emitting(false);
    it.set_cast_shadows_setting(ShadowCastingSetting::OFF);
    it.set_emission_shape(EmissionShape::SPHERE);
    it.set_one_shot(!effect.lasts());
    it.set_mesh(&MESHES.with_borrow(|all| all.get_or_init(Meshes::new).of(effect).clone()));
    match effect {
        Effect::Sparks => {
            it.set_lifetime(0.55);
            it.set_lifetime_randomness(0.7);
            it.set_particle_flag(ParticleFlags::ALIGN_Y_TO_VELOCITY, true);
            it.set_color_ramp(&ramp(&[
                (0.0, Color::from_rgb(1.0, 0.9, 0.6)),
                (0.25, Color::from_rgb(1.0, 0.58, 0.14)),
                (0.7, Color::from_rgb(0.9, 0.28, 0.03)),
                (1.0, Color::from_rgba(0.5, 0.08, 0.0, 0.0)),
            ]));
        }
        Effect::Smoke => {
            it.set_amount(36);
            it.set_lifetime(2.6);
            it.set_direction(Vector3::UP);
            it.set_spread(22.0);
            it.set_gravity(Vector3::new(0.25, 0.3, 0.1));
            set_range(&mut it, Parameter::INITIAL_LINEAR_VELOCITY, 0.5, 1.0);
            set_range(&mut it, Parameter::ANGLE, -180.0, 180.0);
            set_range(&mut it, Parameter::ANGULAR_VELOCITY, -25.0, 25.0);
            it.set_param_curve(
                Parameter::SCALE,
                &curve(&[(0.0, 0.2), (0.3, 0.6), (1.0, 1.0)]),
            );
            let clear = Color::WHITE.with_alpha(0.0);
            it.set_color_ramp(&ramp(&[(0.0, clear), (0.08, Color::WHITE), (1.0, clear)]));
        }
        _ => {
            it.set_lifetime(1.4);
            it.set_explosiveness_ratio(0.95);
            // Turning to its velocity, and about that, makes a piece tumble.
            it.set_particle_flag(ParticleFlags::ALIGN_Y_TO_VELOCITY, true);
            it.set_particle_flag(ParticleFlags::ROTATE_Y, effect == Effect::Flakes);
            set_range(&mut it, Parameter::ANGLE, -180.0, 180.0);
            set_range(&mut it, Parameter::ANGULAR_VELOCITY, -720.0, 720.0);
            set_range(&mut it, Parameter::DAMPING, 0.5, 3.0);
            let dark = Color::from_rgb(0.7, 0.7, 0.7);
            it.set_color_initial_ramp(&ramp(&[(0.0, dark), (0.5, Color::WHITE)]));
        }
    }
    it
}

/// Turns a node's +X along the throw, and sets its emitters off. Only a built-in one takes the
/// spray's numbers, with `tint`.
pub fn spray(mut node: Gd<Node3D>, effect: Effect, spray: &Spray, tint: Option<Color>) {
    let x = spray.throw.try_normalize().unwrap_or(glam::Vec3::Y);
    let y = x.any_orthonormal_vector();
    let basis = Basis::from_cols(x.engine(), y.engine(), x.cross(y).engine());
    node.set_global_transform(Transform3D::new(basis, spray.at.engine()));
    if let Some((mut it, tint)) = node.clone().try_cast::<CpuParticles3D>().ok().zip(tint) {
        // Setting it clears what is in the air.
        if it.get_amount() != spray.count as i32 {
            it.set_amount(spray.count as i32);
        }
        it.set_color(tint);
        it.set_emission_sphere_radius(spray.radius);
        it.set_spread(spray.spread());
        let speed = spray.throw.length();
        let velocity = Parameter::INITIAL_LINEAR_VELOCITY;
        set_range(&mut it, velocity, 0.45 * speed, 1.25 * speed);
        set_range(&mut it, Parameter::SCALE, 0.3 * spray.size, spray.size);
    }
    if effect.lasts() {
        return set_emitting(&node, true);
    }
    node.reset_physics_interpolation();
    for mut emitter in emitters(&node) {
        emitter.set("one_shot", &true.to_variant());
        emitter.call("restart", &[]);
    }
}

/// `pose` is in the world.
pub fn smoke(mut node: Gd<Node3D>, pose: Transform3D, look: Option<&Smoke>) {
    node.set_global_transform(pose);
    if let Some((mut it, look)) = node.clone().try_cast::<CpuParticles3D>().ok().zip(look) {
        it.set_color(colour(look.colour));
        it.set_emission_sphere_radius(0.12 * look.size);
        set_range(&mut it, Parameter::SCALE, 0.7 * look.size, look.size);
    }
    set_emitting(&node, true);
}

pub fn set_emitting(node: &Gd<Node3D>, is_on: bool) {
    for mut emitter in emitters(node) {
        emitter.set("emitting", &is_on.to_variant());
    }
}

pub fn is_emitting(node: &Gd<Node3D>) -> bool {
    emitters(node)
        .iter()
        .any(|it| it.get("emitting").booleanize())
}

/// The CPUParticles3D and GPUParticles3D at and under a node.
fn emitters(node: &Gd<Node3D>) -> Vec<Gd<Node>> {
    let has_children = node.get_child_count_ex().include_internal(true).done() > 0;
    let below = has_children.then(|| node.find_children_ex("*").owned(false).done());
    let below = below.iter().flat_map(|it| it.iter_shared());
    let is_emitter = |it: &Gd<Node>| {
        it.clone().try_cast::<CpuParticles3D>().is_ok() || it.is_class("GPUParticles3D")
    };
    (below.chain([node.clone().upcast()]).filter(is_emitter)).collect()
}

fn set_range(particles: &mut Gd<CpuParticles3D>, parameter: Parameter, low: f32, high: f32) {
    particles.set_param_min(parameter, low);
    particles.set_param_max(parameter, high);
}

fn ramp(stops: &[(f32, Color)]) -> Gd<Gradient> {
    let mut ramp = Gradient::new_gd();
    ramp.set_offsets(&stops.iter().map(|it| it.0).collect());
    ramp.set_colors(&stops.iter().map(|it| it.1).collect());
    ramp
}

fn curve(points: &[(f32, f32)]) -> Gd<Curve> {
    let mut curve = Curve::new_gd();
    for &(x, y) in points {
        curve.add_point(Vector2::new(x, y));
    }
    curve
}

impl Meshes {
    fn new() -> Self {
        let mut spark = SphereMesh::new_gd();
        spark.set_radius(0.007);
        spark.set_height(0.24);
        spark.set_radial_segments(4);
        spark.set_rings(1);
        let mut hot = material(1.0);
        hot.set_shading_mode(ShadingMode::UNSHADED);
        hot.set_transparency(Transparency::ALPHA);
        // Above 1, so that they outshine sunlit concrete, and glow where the game has that on.
        hot.set_albedo(Color::from_rgb(1.8, 1.8, 1.8));

        let chip = |size: Vector3| {
            let mut chip = PrismMesh::new_gd();
            chip.set_size(size);
            chip.set_left_to_right(0.25);
            chip.upcast()
        };
        let mut shiny = material(0.12);
        shiny.set_metallic(0.3);

        let mut square = QuadMesh::new_gd();
        square.set_size(Vector2::ONE);
        Self {
            spark: coated(spark.upcast(), &hot),
            flake: coated(chip(Vector3::new(0.04, 0.05, 0.002)), &material(0.4)),
            crumb: coated(chip(Vector3::new(0.024, 0.032, 0.007)), &shiny),
            puff: coated(square.upcast(), &cloud()),
        }
    }

    fn of(&self, effect: Effect) -> &Gd<Mesh> {
        match effect {
            Effect::Sparks => &self.spark,
            Effect::Flakes => &self.flake,
            Effect::Smoke => &self.puff,
            _ => &self.crumb,
        }
    }
}

fn coated(mut mesh: Gd<PrimitiveMesh>, material: &Gd<StandardMaterial3D>) -> Gd<Mesh> {
    mesh.set_material(material);
    mesh.upcast()
}

/// It takes each particle's colour.
fn material(roughness: f32) -> Gd<StandardMaterial3D> {
    let mut material = StandardMaterial3D::new_gd();
    material.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
    material.set_flag(Flags::SRGB_VERTEX_COLOR, true);
    material.set_roughness(roughness);
    material
}

/// It is lit, so that it does not glow at night, and alike from every side.
fn cloud() -> Gd<StandardMaterial3D> {
    let (mut cloud, side) = (material(1.0), PUFF_SIDE as i32);
    cloud.set_transparency(Transparency::ALPHA);
    cloud.set_cull_mode(CullMode::DISABLED);
    cloud.set_billboard_mode(BillboardMode::PARTICLES);
    cloud.set_flag(Flags::BILLBOARD_KEEP_SCALE, true);
    cloud.set_flag(Flags::DONT_RECEIVE_SHADOWS, true);
    cloud.set_diffuse_mode(DiffuseMode::LAMBERT);
    cloud.set_specular_mode(SpecularMode::DISABLED);
    cloud.set_feature(Feature::BACKLIGHT, true);
    cloud.set_backlight(Color::from_rgb(0.7, 0.7, 0.7));
    let image = Image::create_from_data(side, side, false, Format::LA8, &puff().into());
    if let Some(sprite) = image.and_then(|it| ImageTexture::create_from_image(&it)) {
        cloud.set_texture(TextureParam::ALBEDO, &sprite);
    }
    cloud
}

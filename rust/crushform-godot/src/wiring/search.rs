//! Finds what is drawn under a body, and where it sits.

use godot::classes::{
    CharacterBody3D, CpuParticles3D, CsgShape3D, GeometryInstance3D, GpuParticles3D, Material,
    Mesh, MeshInstance3D, PhysicalBone3D, RigidBody3D, SoftBody3D, VehicleWheel3D, Viewport,
};
use godot::prelude::*;

/// Something drawn under a body.
#[derive(Clone)]
pub struct Found {
    pub node: Gd<GeometryInstance3D>,
    /// The names of the nodes from the body down to this one, without the body's.
    pub path: Vec<String>,
    /// The VehicleWheel3D above it.
    pub carrier: Option<InstanceId>,
    /// It does not move with the body, as a tyre mark does not.
    pub is_detached: bool,
    /// A CrushformAttachment above it carries it whole.
    pub is_attached: bool,
    /// A CrushformPart above it may swing it.
    pub is_hinged: bool,
}

/// What the nodes from the body down to one say of it.
#[derive(Clone, Default)]
struct Lineage {
    path: Vec<String>,
    carrier: Option<InstanceId>,
    is_detached: bool,
    is_attached: bool,
    is_hinged: bool,
}

impl Lineage {
    fn down_to(&self, child: &Gd<Node>) -> Self {
        let spatial = child.clone().try_cast::<Node3D>();
        Self {
            path: [self.path.as_slice(), &[child.get_name().to_string()]].concat(),
            carrier: is::<VehicleWheel3D>(child)
                .then(|| child.instance_id())
                .or(self.carrier),
            is_detached: self.is_detached
                || !spatial.is_ok_and(|child| !child.is_set_as_top_level()),
            is_attached: self.is_attached || child.is_class("CrushformAttachment"),
            is_hinged: self.is_hinged || child.is_class("CrushformPart"),
        }
    }
}

impl Found {
    /// Whether it draws one mesh that we can replace.
    pub fn is_wirable(&self) -> bool {
        is::<CsgShape3D>(&self.node)
            || is::<MeshInstance3D>(&self.node) && !is::<SoftBody3D>(&self.node)
    }
}

/// In tree order. Particles are left out, and so is whatever belongs to another body.
pub fn find(body: &Gd<Node3D>) -> Vec<Found> {
    let mut found = Vec::new();
    let mut waiting = vec![(body.clone().upcast::<Node>(), Lineage::default())];
    while let Some((node, lineage)) = waiting.pop() {
        for child in children(&node)
            .into_iter()
            .rev()
            .filter(|child| !stands_alone(child))
        {
            let lineage = lineage.down_to(&child);
            waiting.push((child, lineage));
        }
        if let Ok(node) = node.try_cast::<GeometryInstance3D>()
            && is_solid(&node)
        {
            found.push(Found {
                node,
                path: lineage.path,
                carrier: lineage.carrier,
                is_detached: lineage.is_detached,
                is_attached: lineage.is_attached,
                is_hinged: lineage.is_hinged,
            });
        }
    }
    found
}

fn children(node: &Gd<Node>) -> Vec<Gd<Node>> {
    node.get_children().iter_shared().collect()
}

fn is<Class: GodotClass>(node: &Gd<impl Inherits<Object>>) -> bool {
    node.upcast_ref::<Object>()
        .is_class(&Class::class_id().to_gstring())
}

fn is_solid(node: &Gd<GeometryInstance3D>) -> bool {
    let is_operand = is::<CsgShape3D>(node)
        && node
            .get_parent()
            .is_some_and(|parent| is::<CsgShape3D>(&parent));
    !(is_operand || is::<GpuParticles3D>(node) || is::<CpuParticles3D>(node))
}

fn stands_alone(node: &Gd<Node>) -> bool {
    is::<RigidBody3D>(node)
        || is::<CharacterBody3D>(node)
        || is::<PhysicalBone3D>(node)
        || is::<Viewport>(node)
        || children(node)
            .iter()
            .any(|child| child.is_class("CrushformDeformer"))
}

/// From the node's space to the body's frame: the body's space, in metres.
pub fn pose_of(node: &Gd<GeometryInstance3D>, body: &Gd<Node3D>) -> Transform3D {
    // Local transforms stay exact far from the world's origin.
    let mut pose = Transform3D::IDENTITY;
    let mut link = node.clone().upcast::<Node3D>();
    while link != *body {
        let parent = link
            .get_parent()
            .and_then(|parent| parent.try_cast::<Node3D>().ok());
        match parent.filter(|_| !link.is_set_as_top_level()) {
            Some(parent) => {
                pose = link.get_transform() * pose;
                link = parent;
            }
            None => {
                let (turn, origin) = (turn_of(body), in_world(body).origin);
                return Transform3D::new(turn.transposed(), Vector3::ZERO)
                    * in_world(node).translated(-origin);
            }
        }
    }
    let scale = turn_of(body).transposed() * in_world(body).basis;
    if is_near(scale, Basis::IDENTITY, 1e-4) {
        pose
    } else {
        Transform3D::new(scale, Vector3::ZERO) * pose
    }
}

/// From the body's frame to the world's axes.
pub fn turn_of(body: &Gd<Node3D>) -> Basis {
    turn_in(in_world(body).basis)
}

/// The basis without its scale.
pub fn turn_in(basis: Basis) -> Basis {
    let [x, y, z] = basis.to_cols();
    let x = x.normalized_or_zero();
    let y = (y - x * x.dot(y)).normalized_or_zero();
    Basis::from_cols(x, y, (z - x * x.dot(z) - y * y.dot(z)).normalized_or_zero())
}

fn in_world(node: &Gd<impl Inherits<Node3D>>) -> Transform3D {
    let node = node.upcast_ref::<Node3D>();
    if node.is_inside_tree() {
        node.get_global_transform()
    } else {
        node.get_transform()
    }
}

/// Whether each axis of one is within `share` of its length from that of the other.
pub fn is_near(a: Basis, b: Basis, share: f32) -> bool {
    a.to_cols()
        .into_iter()
        .zip(b.to_cols())
        .all(|(a, b)| a.distance_to(b) <= share * a.length())
}

/// What the user has set on a node, of all that we override in the rendering server.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub mesh: Option<Gd<Mesh>>,
    /// What each surface is drawn with.
    pub materials: Vec<Option<Gd<Material>>>,
    pub material_override: Option<Gd<Material>>,
    pub surface_overrides: Vec<Option<Gd<Material>>>,
    pub overlay: Option<Gd<Material>>,
    pub cull_margin: f32,
    pub lod_bias: f32,
}

impl Setup {
    pub fn of(node: &Gd<GeometryInstance3D>) -> Self {
        let (mut setup, instance) = Self::without_surfaces(node);
        (setup.surface_overrides, setup.materials) = setup.surfaces(instance.as_ref()).unzip();
        setup
    }

    /// Whether [`Self::of`] would give the same again. It runs every frame, so it allocates nothing.
    pub fn is_of(&self, node: &Gd<GeometryInstance3D>) -> bool {
        let (now, instance) = Self::without_surfaces(node);
        let known = self.surface_overrides.iter().cloned();
        (&now.mesh, &now.material_override) == (&self.mesh, &self.material_override)
            && now.overlay == self.overlay
            && (now.cull_margin, now.lod_bias) == (self.cull_margin, self.lod_bias)
            && (now.surfaces(instance.as_ref())).eq(known.zip(self.materials.iter().cloned()))
    }

    fn without_surfaces(node: &Gd<GeometryInstance3D>) -> (Self, Option<Gd<MeshInstance3D>>) {
        let instance = node.clone().try_cast::<MeshInstance3D>().ok();
        let setup = Self {
            mesh: match &instance {
                Some(instance) => instance.get_mesh(),
                None => csg_mesh(node),
            },
            materials: Vec::new(),
            material_override: node.get_material_override(),
            surface_overrides: Vec::new(),
            overlay: node.get_material_overlay(),
            cull_margin: node.get_extra_cull_margin(),
            lod_bias: node.get_lod_bias(),
        };
        (setup, instance)
    }

    /// For each surface, its override and what it is drawn with.
    fn surfaces(
        &self,
        instance: Option<&Gd<MeshInstance3D>>,
    ) -> impl Iterator<Item = (Option<Gd<Material>>, Option<Gd<Material>>)> {
        let count = self
            .mesh
            .as_ref()
            .map_or(0, |mesh| mesh.get_surface_count());
        let overrides = instance.map_or(0, |node| node.get_surface_override_material_count());
        (0..count).map(move |surface| {
            let own = (instance.filter(|_| surface < overrides))
                .and_then(|node| node.get_surface_override_material(surface));
            let active = (self.material_override.as_ref().or(own.as_ref()).cloned())
                .or_else(|| self.mesh.as_ref()?.surface_get_material(surface));
            (own, active)
        })
    }

    /// The materials set on the node and not on its mesh. Setting one again displaces ours.
    pub fn node_materials(&self) -> impl Iterator<Item = &Gd<Material>> {
        [&self.material_override, &self.overlay]
            .into_iter()
            .chain(&self.surface_overrides)
            .flatten()
    }
}

/// Godot builds it at the end of the frame in which the shape changed.
fn csg_mesh(node: &Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    node.clone()
        .try_cast::<CsgShape3D>()
        .ok()?
        .get_meshes()
        .get(1)?
        .try_to()
        .ok()
}

//! Finds what is drawn under a body, and where it sits.

use godot::classes::{CsgShape3D, GeometryInstance3D, Material, Mesh, MeshInstance3D};
use godot::prelude::*;

use super::kinds::Kind;

/// Something drawn under a body.
#[derive(Clone)]
pub struct Found {
    pub node: Gd<GeometryInstance3D>,
    /// The names of the nodes from the body down to this one, without the body's.
    pub path: Vec<String>,
    /// The VehicleWheel3D above it.
    pub carrier: Option<InstanceId>,
    /// It draws one mesh that we can replace.
    pub is_wirable: bool,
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
    fn down_to(&self, child: &Gd<Node>, kind: Kind) -> Self {
        let is_top_level = || {
            child
                .clone()
                .try_cast::<Node3D>()
                .is_ok_and(|it| it.is_set_as_top_level())
        };
        Self {
            path: [self.path.as_slice(), &[child.get_name().to_string()]].concat(),
            carrier: (kind == Kind::Wheel)
                .then(|| child.instance_id())
                .or(self.carrier),
            is_detached: self.is_detached || kind == Kind::Flat || is_top_level(),
            is_attached: self.is_attached || kind == Kind::Attachment,
            is_hinged: self.is_hinged || kind == Kind::Part,
        }
    }
}

/// In tree order. Particles are left out, and so is whatever belongs to another body.
pub fn find(body: &Gd<Node3D>) -> Vec<Found> {
    let mut found = Vec::new();
    let root = body.clone().upcast::<Node>();
    let mut waiting = vec![(children(&root), Kind::of(&root), root, Lineage::default())];
    while let Some((below, kind, node, lineage)) = waiting.pop() {
        for (child, child_kind) in below.into_iter().rev() {
            let below = children(&child);
            let has_deformer = below.iter().any(|(_, kind)| *kind == Kind::Deformer);
            if child_kind != Kind::Apart && !has_deformer {
                let lineage = lineage.down_to(&child, child_kind);
                let is_operand =
                    matches!((kind, child_kind), (Kind::Csg | Kind::Operand, Kind::Csg));
                let kind = if is_operand {
                    Kind::Operand
                } else {
                    child_kind
                };
                waiting.push((below, kind, child, lineage));
            }
        }
        if matches!(kind, Kind::Mesh | Kind::Csg | Kind::OtherGeometry)
            && let Ok(node) = node.try_cast()
        {
            found.push(Found {
                node,
                path: lineage.path,
                carrier: lineage.carrier,
                is_wirable: kind != Kind::OtherGeometry,
                is_detached: lineage.is_detached,
                is_attached: lineage.is_attached,
                is_hinged: lineage.is_hinged,
            });
        }
    }
    found
}

fn children(node: &Gd<Node>) -> Vec<(Gd<Node>, Kind)> {
    let with_kind = |child: Gd<Node>| {
        let kind = Kind::of(&child);
        (child, kind)
    };
    node.get_children().iter_shared().map(with_kind).collect()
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

/// From the body's frame to the world. The body must be inside the tree.
pub fn frame_of(body: &Gd<Node3D>) -> Transform3D {
    let pose = body.get_global_transform();
    Transform3D::new(turn_in(pose.basis), pose.origin)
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

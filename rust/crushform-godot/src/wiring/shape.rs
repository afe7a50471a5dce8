//! Where a node's mesh lies at rest.

use std::rc::Rc;

use godot::classes::{GeometryInstance3D, Mesh, MeshInstance3D, Skeleton3D};
use godot::prelude::*;

use super::cache::KnownMesh;

#[derive(Clone)]
pub struct Shape {
    pub known: Rc<KnownMesh>,
    /// From the node's space to the body's frame.
    pub pose: Transform3D,
    /// From the mesh's space to the node's. Only a skeleton makes them differ.
    skin: Transform3D,
    /// In the node's space.
    local_box: Aabb,
}

impl Shape {
    pub fn new(node: &Gd<GeometryInstance3D>, mesh: &Gd<Mesh>, pose: Transform3D) -> Self {
        let known = KnownMesh::of(mesh);
        let binds = posed_binds(node).unwrap_or_default();
        let used = || {
            binds
                .iter()
                .zip(&known.measures.binds)
                .filter_map(|(bind, aabb)| Some((*bind, (*aabb)?)))
        };
        let skin = used()
            .next()
            .map(|(bind, _)| bind)
            .or(binds.first().copied())
            .unwrap_or_default();
        let local_box = merged(used().map(|(bind, aabb)| bind * aabb)).unwrap_or(skin * known.aabb);
        Self {
            known,
            pose,
            skin,
            local_box,
        }
    }

    /// From the mesh's space to the body's frame.
    pub fn placement(&self) -> Transform3D {
        self.pose * self.skin
    }

    /// In the body's frame.
    pub fn aabb(&self) -> Aabb {
        self.pose * self.local_box
    }

    /// How far its middle would be from where it rests, in this pose.
    pub fn travel_to(&self, pose: Transform3D) -> f32 {
        (pose * self.local_box.center()).distance_to(self.pose * self.local_box.center())
    }

    /// False for an empty mesh, and for one hidden by a scale of zero.
    pub fn is_drawn(&self) -> bool {
        let aabb = self.aabb();
        self.pose.basis.determinant().is_normal() && aabb.is_finite() && aabb.size != Vector3::ZERO
    }

    /// A surface's box in the body's frame, and its area: exact if the scale is even.
    pub fn surface(&self, index: usize) -> (Aabb, f32) {
        let placement = self.placement();
        let [x, y, z] = placement.basis.to_cols();
        let growth = (x.cross(y).length() + y.cross(z).length() + z.cross(x).length()) / 3.0;
        let measures = self.known.measures.surfaces.get(index);
        measures.map_or((self.aabb(), 0.0), |&(area, aabb)| {
            (placement * aabb, area * growth)
        })
    }

    pub fn area(&self) -> f32 {
        (0..self.known.measures.surfaces.len())
            .map(|index| self.surface(index).1)
            .sum()
    }

    /// Whether it is round about a level axle.
    pub fn could_roll(&self) -> bool {
        let axes = self.placement().basis.to_cols();
        self.known
            .measures
            .axles
            .iter()
            .any(|&axle| axes[axle].y.abs() < 0.3 * axes[axle].length())
    }
}

/// Unlike `Aabb::merge`, this accepts any box.
pub fn merged(boxes: impl Iterator<Item = Aabb>) -> Option<Aabb> {
    boxes.reduce(|a, b| {
        let start = a.position.coord_min(b.position);
        Aabb::new(start, a.end().coord_max(b.end()) - start)
    })
}

/// What each bind of the node's skin now does to a vertex.
fn posed_binds(node: &Gd<GeometryInstance3D>) -> Option<Vec<Transform3D>> {
    let node = node.clone().try_cast::<MeshInstance3D>().ok()?;
    let skin = node
        .get_skin()
        .or_else(|| node.get_skin_reference()?.get_skin())?;
    let skeleton = node.try_get_node_as::<Skeleton3D>(&node.get_skeleton_path())?;
    let posed = |bind| {
        let name = skin.get_bind_name(bind);
        let bone = if name.is_empty() {
            skin.get_bind_bone(bind)
        } else {
            skeleton.find_bone(&GString::from(&name))
        };
        let exists = (0..skeleton.get_bone_count()).contains(&bone);
        if exists {
            skeleton.get_bone_global_pose(bone) * skin.get_bind_pose(bind)
        } else {
            Transform3D::IDENTITY
        }
    };
    Some((0..skin.get_bind_count()).map(posed).collect())
}

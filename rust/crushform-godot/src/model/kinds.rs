//! What a node's class means to the search for meshes, and to the watch on them.

use std::cell::RefCell;

use godot::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Mesh,
    Csg,
    /// A CSG shape that its parent draws.
    Operand,
    OtherGeometry,
    Wheel,
    Attachment,
    Part,
    Deformer,
    /// Another body, another world, or the effects.
    Apart,
    Spatial,
    /// Not a Node3D.
    Flat,
}

/// The first of these classes that a node inherits gives its kind.
const KINDS: [(&str, Kind); 16] = [
    ("SoftBody3D", Kind::OtherGeometry),
    ("MeshInstance3D", Kind::Mesh),
    ("CSGShape3D", Kind::Csg),
    ("GPUParticles3D", Kind::Spatial),
    ("CPUParticles3D", Kind::Spatial),
    ("GeometryInstance3D", Kind::OtherGeometry),
    ("VehicleWheel3D", Kind::Wheel),
    ("CrushformAttachment", Kind::Attachment),
    ("CrushformPart", Kind::Part),
    ("CrushformDeformer", Kind::Deformer),
    ("RigidBody3D", Kind::Apart),
    ("CharacterBody3D", Kind::Apart),
    ("PhysicalBone3D", Kind::Apart),
    ("CrushformEffects", Kind::Apart),
    ("Viewport", Kind::Apart),
    ("Node3D", Kind::Spatial),
];

thread_local! {
    /// By the name of the class, so that a node costs one call into the engine.
    static KNOWN: RefCell<Vec<(Box<[char]>, Kind)>> = RefCell::default();
}

impl Kind {
    pub fn of(node: &Gd<Node>) -> Self {
        let class = node.get_class();
        let class = class.chars();
        KNOWN.with_borrow_mut(|known| {
            let found = known.iter().find(|it| *it.0 == *class).map(|it| it.1);
            found.unwrap_or_else(|| {
                let first = KINDS.iter().find(|(class, _)| node.is_class(*class));
                let kind = first.map_or(Self::Flat, |(_, kind)| *kind);
                known.push((class.into(), kind));
                kind
            })
        })
    }
}

/// The first deformer among a node's children that is not on its way out.
pub fn deformer_on(body: &Gd<Node>) -> Option<Gd<Node>> {
    let is_it =
        |child: &Gd<Node>| child.is_class("CrushformDeformer") && !child.is_queued_for_deletion();
    body.get_children().iter_shared().find(is_it)
}

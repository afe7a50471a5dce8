//! What can be wrong with the set-up of a node, each with the warning that says how to fix it.

use crate::Bounds;
use crate::hints::is_misfit;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum DeformerMistake {
    #[error(
        "The parent is not a physics body, so crashes will not dent it. Make the deformer a \
         direct child of a RigidBody3D, VehicleBody3D or CharacterBody3D. If the car's model \
         follows a separate body, such as a sphere, put the deformer under the model. Then, if \
         this warning remains, set contact_body to that body."
    )]
    NoBody,
    #[error("The body already has a CrushformDeformer. Remove this one.")]
    SecondDeformer,
    #[error(
        "The parent is a rolling sphere, so the dents would roll with it. Move the deformer under \
         the car's model, which is the node that follows the sphere."
    )]
    OnRollingSphere,
    #[error(
        "With continuous_cd enabled, Godot Physics slows the body down before it reports a \
         contact, so dents will be too shallow. Disable continuous_cd on the body, or use Jolt \
         Physics, or give the body box or convex shapes and enable deform_collision."
    )]
    ContinuousCollision,
    /// With the box of the meshes, if there are any.
    #[error(
        "The body has no collision shape, so it cannot crash. Add a CollisionShape3D with a shape.{}",
        .0.as_ref().map(fitting_box).unwrap_or_default()
    )]
    NoCollision(Option<Bounds>),
    #[error(
        "The collision shapes are much larger or smaller than the meshes, so dents will appear in \
         the wrong place. Resize the shapes.{}", fitting_box(.0)
    )]
    MisfitCollision(Bounds),
}

impl DeformerMistake {
    /// Takes the box of a physics body's collision shapes, and that of its meshes.
    pub fn in_collision(hull: Option<Bounds>, skin: Option<Bounds>) -> Option<Self> {
        match hull {
            None => Some(Self::NoCollision(skin)),
            Some(hull) => is_misfit(hull, skin?).then_some(Self::MisfitCollision(skin?)),
        }
    }
}

fn fitting_box(skin: &Bounds) -> String {
    let (size, center) = (skin.size(), skin.center());
    format!(" A box of size {size:.2} at {center:.2} fits the meshes.")
}

/// Each text in one is the path of a node.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum PartMistake {
    #[error(
        "Nothing can damage the part. Put it under a physics body, and add a CrushformDeformer as a \
         child of that body."
    )]
    NoDeformer,
    #[error(
        "\"{0}\" in meshes is not a Node3D under the body. Pick one that is, or remove the entry. To \
         pick a mesh inside an imported scene, turn on Editable Children for that scene."
    )]
    BadPath(String),
    #[error(
        "The part has no mesh. Make it the parent or the child of a MeshInstance3D, or add one to meshes."
    )]
    NoMesh,
    #[error("\"{0}\" also belongs to the part \"{1}\". Give it to one part only.")]
    Shared(String, String),
    #[error(
        "No dent in this body can be deeper than {most:.2} m, but {name} is {depth} m, so it is \
         never reached. Lower {name}, or set it to 0 if only scripts should cause that stage. The \
         limit comes from the body's size and the profile's max_displacement."
    )]
    TooDeep {
        name: &'static str,
        depth: f32,
        most: f32,
    },
}

impl PartMistake {
    /// `most` is the furthest that a hit can move the metal.
    pub fn in_depths(loosen: f32, detach: f32, most: f32) -> impl Iterator<Item = Self> {
        let depths = [("loosen_depth", loosen), ("detach_depth", detach)].into_iter();
        let unreached = depths.filter(move |(_, depth)| *depth >= most);
        unreached.map(move |(name, depth)| Self::TooDeep { name, depth, most })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum VolumeMistake {
    #[error(
        "The volume has no enabled shape, so nothing is ever inside it. Add a CollisionShape3D with a shape."
    )]
    NoShape,
    #[error(
        "A concave, height map or world boundary shape encloses no space, so nothing can be \
         inside it. Use a box, a cylinder or another convex shape."
    )]
    HollowShape,
    #[error(
        "The volume's collision_layer is empty, so no body can detect it. Enable at least one \
         layer."
    )]
    NoLayer,
    #[error(
        "The volume's collision_mask is empty, so it affects no body. Enable the layers that the \
         cars are in."
    )]
    NoMask,
    #[error("The volume does nothing while monitoring is off. Enable monitoring.")]
    NotMonitoring,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_collision_is_told_the_box_that_fits() {
        let [skin, huge] = [1.0, 5.0].map(|half| Some(Bounds::default().grown(half)));
        for hull in [None, huge] {
            let warning = DeformerMistake::in_collision(hull, skin).unwrap();
            assert!(warning.to_string().contains(". A box of size [2.00, 2.00"));
        }
        assert_eq!(DeformerMistake::in_collision(skin, skin), None);
        assert_eq!(DeformerMistake::in_collision(huge, None), None);
    }

    #[test]
    fn only_a_depth_that_no_dent_reaches_is_a_mistake() {
        let found = Vec::from_iter(PartMistake::in_depths(0.2, 0.5, 0.5));
        assert_eq!(found.len(), 1);
        assert!(found[0].to_string().contains("detach_depth is 0.5 m"));
    }
}

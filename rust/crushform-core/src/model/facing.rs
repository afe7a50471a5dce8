//! Tells a vehicle's front from its back, and which end holds its engine.

use glam::Vec3;

use crate::Bounds;
use crate::roles::Words;

const FRONT: &str = "front fl fr lf rf hood bonnet bonet headlight headlamp head grill grille \
    radiator windshield windscreen dashboard";
const REAR: &str = "rear back rl rr lr bl br trunk boot tail taillight taillamp tailgate \
    brakelight reverse exhaust muffler spoiler";
const ENGINE: &str = "engine motor";
/// How far from the middle a clue must lie to tell anything, as a share of the length.
const OFF_CENTRE: f32 = 0.04;
/// The same for a name. Nearer the middle, "front" may be a door or a seat behind it.
const NEAR_AN_END: f32 = 0.12;
/// What lies above this share of the height is the cabin.
const ROOF: f32 = 0.85;

/// What a model shows of its facing, in the body's frame.
#[derive(Default)]
pub struct Clues {
    pub skin: Bounds,
    /// The wheels that steer.
    pub steered: Vec<Vec3>,
    /// The names of each surface's material and nodes, with the surface's middle.
    pub named: Vec<(String, Vec3)>,
    /// The outermost points of the meshes.
    pub outline: Vec<Vec3>,
}

/// Both directions lie along the longer of X and Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facing {
    /// With no clue it is +Z, as for a VehicleBody3D and in glTF, or +X.
    pub front: Vec3,
    /// `None` if nothing tells the ends apart.
    pub engine_end: Option<Vec3>,
}

impl Clues {
    /// Goes by the wheels that steer, then by names, and then by a cabin's being behind the middle.
    pub fn facing(&self) -> Facing {
        let size = self.skin.size();
        let along = if size.x > size.z { Vec3::X } else { Vec3::Z };
        let ahead = |point: Vec3| (point - self.skin.center()).dot(along) / size.dot(along);
        let end_at = |lean: f32| (lean.abs() > OFF_CENTRE).then(|| along * lean.signum());
        let named = self.named.iter().map(|(name, at)| (name, ahead(*at)));
        let named = named.filter(|(_, ahead)| ahead.abs() > NEAR_AN_END);
        let named: Vec<_> = named.map(|(name, at)| (Words::of(name), at)).collect();
        let lean_of = |list: &str| -> f32 {
            let having = named.iter().filter(|(words, _)| words.has(list));
            having.map(|(_, ahead)| ahead).sum()
        };
        let by_cabin = || {
            let is_high = |point: &&Vec3| point.y > self.skin.min.y + ROOF * size.y;
            let roof = self.outline.iter().filter(is_high).map(|it| ahead(*it));
            end_at(-(roof.clone().reduce(f32::min)? + roof.reduce(f32::max)?) / 2.0)
        };
        let front = end_at(self.steered.iter().map(|it| ahead(*it)).sum())
            .or_else(|| end_at(lean_of(FRONT) - lean_of(REAR)))
            .or_else(by_cabin);
        Facing {
            front: front.unwrap_or(along),
            engine_end: end_at(lean_of(ENGINE)).or(front),
        }
    }
}

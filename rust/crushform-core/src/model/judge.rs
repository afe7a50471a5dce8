//! Gives a model's meshes their roles, from all that is known of them and of their past.

use std::collections::{HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};

use glam::Affine3A;

use super::poses::largest;
use super::rest::RestMesh;
use crate::Bounds;
use crate::panels::levelling;
use crate::roles::{self, Finish, MeshFacts, MeshRoles, Presence, Role, Surface};

/// How many kinds of body have their roles remembered.
const KEPT_MODELS: usize = 16;

/// Newest first. Reading names is slow, and bodies of one kind have the same.
static ASSIGNED: Mutex<VecDeque<(Vec<MeshFacts>, Vec<MeshRoles>)>> = Mutex::new(VecDeque::new());

/// One node of a body.
pub struct Candidate<'a> {
    /// `None` unless it draws something.
    pub rest: Option<&'a RestMesh>,
    /// The names of the nodes from the body down to it.
    pub path: &'a [String],
    /// Names the physics wheel that carries it, if one does.
    pub carrier: Option<i64>,
    pub is_shown: bool,
    pub is_detached: bool,
    /// An attachment carries it whole.
    pub is_attached: bool,
    /// The user's choice for all of it.
    pub chosen: Option<Role>,
    /// Each surface's material, and the user's choice for that. Never empty.
    pub surfaces: Vec<(Finish, Option<Role>)>,
    /// What it was last judged to be, unless the user has chosen anew since.
    pub earlier: Option<Verdict>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Verdict {
    /// One for each surface.
    pub roles: Vec<Role>,
    /// The meshes of one wheel share this: the place of one of them.
    pub wheel: Option<usize>,
    /// It is ignored whatever its mesh and materials.
    pub is_excluded: bool,
}

/// `hull` is the box of the body's collision shapes.
pub fn judge(meshes: &[Candidate], hull: Option<Bounds>) -> Vec<Verdict> {
    let presence = |mesh: &Candidate| {
        Some(Presence {
            bounds: mesh.rest?.bounds(),
            is_shown: mesh.is_shown,
            was_stranger: mesh.earlier.as_ref().is_some_and(|it| it.is_excluded),
            is_detached: mesh.is_detached,
        })
    };
    let strangers = roles::strangers(&meshes.iter().map(presence).collect::<Vec<_>>(), hull);
    let choose = |(mesh, is_stranger): (&Candidate, bool)| {
        mesh.chosen.or(is_stranger.then_some(Role::Ignore))
    };
    let chosen: Vec<_> = meshes.iter().zip(strangers).map(choose).collect();
    let mut verdicts = judge_turned(meshes, &chosen, None);

    // A model that leans from the start may show more wheels when it is stood upright.
    let wheels = |verdicts: &[Verdict]| {
        (0..verdicts.len())
            .filter(|&at| verdicts[at].wheel == Some(at))
            .count()
    };
    let denting = meshes.iter().zip(&verdicts).map(|(mesh, verdict)| {
        mesh.rest
            .filter(|_| !mesh.is_attached && verdict.roles.iter().any(|role| role.dents()))
    });
    if let Some(turn) = largest(denting).and_then(|(_, rest)| levelling(rest.placement().matrix3)) {
        let upright = judge_turned(meshes, &chosen, Some(Affine3A::from_quat(turn)));
        if wheels(&upright) > wheels(&verdicts) {
            verdicts = upright;
        }
    }
    // A wheel stays one, wherever a script has put it since.
    for (mesh, verdict) in meshes.iter().zip(&mut verdicts) {
        let is_lost = verdict.wheel.is_none() && !verdict.is_excluded && !mesh.is_attached;
        let was_wheel = |it: &&Verdict| it.wheel.is_some() && it.roles.len() == verdict.roles.len();
        if let Some(earlier) = mesh.earlier.as_ref().filter(|it| is_lost && was_wheel(it)) {
            *verdict = earlier.clone();
        }
    }
    verdicts
}

/// `chosen` has the role, if any, that each whole mesh is given.
fn judge_turned(
    meshes: &[Candidate],
    chosen: &[Option<Role>],
    turn: Option<Affine3A>,
) -> Vec<Verdict> {
    let (mut verdicts, mut facts, mut drawn, mut carriers) =
        (Vec::new(), Vec::new(), Vec::new(), HashMap::new());
    for (index, (mesh, &chosen)) in meshes.iter().zip(chosen).enumerate() {
        verdicts.push(Verdict {
            roles: vec![Role::Ignore; mesh.surfaces.len()],
            wheel: None,
            is_excluded: chosen == Some(Role::Ignore),
        });
        let Some(rest) = mesh.rest else { continue };
        let turned = turn.map(|turn| {
            RestMesh::new(
                rest.measures.clone(),
                rest.binds.clone(),
                turn * rest.pose(),
            )
        });
        let (rest, count) = (turned.as_ref().unwrap_or(rest), carriers.len() as i64);
        let surface = |(index, (finish, own)): (usize, &(Finish, Option<Role>))| Surface {
            finish: finish.clone(),
            area: rest.surface_area(index),
            bounds: rest.surface_bounds(index),
            chosen: chosen.or(*own),
        };
        drawn.push(index);
        facts.push(MeshFacts {
            names: mesh.path.iter().rev().cloned().collect(),
            bounds: rest.bounds(),
            is_round: rest.could_roll(),
            // Numbered afresh, so that bodies of one kind are alike.
            carrier: mesh.carrier.map(|id| *carriers.entry(id).or_insert(count)),
            surfaces: mesh.surfaces.iter().enumerate().map(surface).collect(),
        });
    }
    for (&index, assigned) in drawn.iter().zip(assigned(facts)) {
        let tyre = assigned.wheel.map(|tyre| drawn[tyre]);
        verdicts[index].wheel =
            tyre.filter(|&tyre| !meshes[tyre].is_attached && !meshes[index].is_attached);
        verdicts[index].roles = assigned.roles;
    }
    verdicts
}

fn assigned(facts: Vec<MeshFacts>) -> Vec<MeshRoles> {
    let mut models = ASSIGNED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, roles)) = models.iter().find(|(known, _)| *known == facts) {
        return roles.clone();
    }
    let roles = roles::assign(&facts);
    models.push_front((facts, roles.clone()));
    models.truncate(KEPT_MODELS);
    roles
}

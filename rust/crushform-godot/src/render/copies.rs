//! A body's deforming copies of the user's materials.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use crushform_core::roles::Role;
use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;

use super::materials::{Coating, Conversions, Extras, WiredMaterial};
use crate::model::ModelMesh;
use crate::settings::Style;

/// How many put-off copies a body makes in a frame. Raising it leaves less for an early first hit,
/// and costs the frames after a spawn.
const COPIES_PER_FRAME: usize = 2;

thread_local! {
    /// The sources that have been copied before, so that their shaders exist.
    static COPIED: RefCell<HashSet<(Option<InstanceId>, Extras)>> = RefCell::default();
}

/// All that sets one copy apart from another. Surfaces that agree on it share a copy.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct CopyKey {
    source: Option<Gd<Material>>,
    role: Role,
    extras: Extras,
    is_rigid: bool,
    wheel: Option<InstanceId>,
    /// The node whose panes or bones it draws.
    owner: Option<InstanceId>,
    /// The bits of the transform from the mesh to the body's frame.
    pose: [[u32; 3]; 4],
}

impl CopyKey {
    pub fn new(source: Option<Gd<Material>>, role: Role, pose: Transform3D) -> Self {
        let [x, y, z] = pose.basis.to_cols();
        let pose = [x, y, z, pose.origin].map(|column| column.to_array().map(f32::to_bits));
        Self {
            source,
            role,
            extras: Extras {
                coating: Coating::of(role),
                is_skinned: false,
            },
            is_rigid: role == Role::Wheel,
            wheel: None,
            owner: None,
            pose,
        }
    }

    fn on(mesh: &ModelMesh, source: Option<Gd<Material>>, role: Role) -> Option<Self> {
        let shape = mesh.at_rest().filter(|_| role != Role::Ignore)?;
        let mut wanted = Self::new(source, role, shape.pose());
        wanted.wheel = mesh.wheel.filter(|_| role == Role::Wheel);
        wanted.is_rigid |= mesh.found.is_attached;
        wanted.extras.is_skinned = shape.is_skinned();
        wanted.owner = (role == Role::Glass || shape.is_skinned()).then(|| mesh.id());
        Some(wanted)
    }

    /// Whether its source has a shader of the user's, which may read the body's uniforms at any time.
    pub fn is_custom(&self) -> bool {
        let source = self.source.clone();
        source.is_some_and(|source| source.try_cast::<ShaderMaterial>().is_ok())
    }

    /// A point has a size even where a triangle has none.
    pub fn can_warm_up(&self) -> bool {
        let draws_points = |source: &Gd<Material>| source.get("use_point_size").booleanize();
        !self.is_custom() && !self.source.as_ref().is_some_and(draws_points)
    }

    fn recipe(&self) -> (Option<InstanceId>, Extras) {
        (self.source.as_ref().map(Gd::instance_id), self.extras)
    }

    /// For a layer over the paint, which neither chips nor gathers dirt.
    fn unmarked(mut self) -> Self {
        self.extras.coating = Coating::None;
        self
    }

    fn set_uniforms(&self, copy: &mut WiredMaterial) {
        let [x, y, z, origin] = self
            .pose
            .map(|column| Vector3::from_array(column.map(f32::from_bits)));
        let pose = Projection::from(Transform3D::from_cols(x, y, z, origin));
        copy.set_uniform(&"cf_mesh_to_body".into(), &pose.to_variant());
        copy.set_uniform(&"cf_crease".into(), &self.role.crease().to_variant());
        copy.set_uniform(&"cf_rigid".into(), &self.is_rigid.to_variant());
        copy.set_uniform(&"cf_rigid_offset".into(), &Vector3::ZERO.to_variant());
    }
}

#[derive(Default)]
pub struct Copies {
    uniforms: Vec<(StringName, Variant)>,
    style: Option<Style>,
    wired: HashMap<CopyKey, WiredMaterial>,
    /// Those that are wanted, and not yet made.
    put_off: Vec<CopyKey>,
    /// Those that scripts asked for. Each lasts while a script or a node holds it.
    lent: HashMap<CopyKey, WiredMaterial>,
}

impl Copies {
    /// Sets the body's uniforms on every copy, now and later.
    pub fn set_uniforms(&mut self, uniforms: Vec<(StringName, Variant)>) {
        self.uniforms = uniforms;
        for copy in self.wired.values_mut().chain(self.lent.values_mut()) {
            self.uniforms
                .iter()
                .for_each(|(name, value)| copy.set_uniform(name, value));
        }
    }

    pub fn set_style(&mut self, style: Option<Style>) -> bool {
        let is_new = std::mem::replace(&mut self.style, style) != style;
        if is_new {
            for copy in self.wired.values_mut().chain(self.lent.values_mut()) {
                copy.set_style(style);
            }
        }
        is_new
    }

    /// What each surface of the mesh needs, and last its overlay. `None` keeps the original.
    pub fn uses_of(&self, mesh: &ModelMesh) -> Vec<Option<CopyKey>> {
        let wanted = |source: &Option<Gd<Material>>, role: Role| {
            Some(self.traced(CopyKey::on(mesh, source.clone(), role)?))
        };
        let surfaces = mesh.setup.materials.iter().zip(&mesh.roles);
        let mut uses: Vec<_> = surfaces
            .map(|(source, role)| wanted(source, *role))
            .collect();
        let under_overlay = Role::ALL
            .into_iter()
            .find(|role| mesh.roles.contains(role) && mesh.setup.overlay.is_some());
        uses.push(
            under_overlay
                .and_then(|role| wanted(&mesh.setup.overlay, role))
                .map(CopyKey::unmarked),
        );
        uses
    }

    /// Keeps a copy for each of these uses, and for no other. Unless they are needed now, those whose
    /// shaders exist are left to [`Self::catch_up`].
    pub fn provide<'a>(
        &mut self,
        uses: impl Iterator<Item = &'a CopyKey> + Clone,
        is_needed: bool,
    ) {
        self.put_off.clear();
        let (mut first_copies, mut conversions) = (HashSet::new(), Conversions::default());
        let mut spare = std::mem::take(&mut self.wired);
        self.wired
            .extend(uses.clone().filter_map(|wanted| spare.remove_entry(wanted)));
        for wanted in uses {
            if self.wired.contains_key(wanted) {
                continue;
            }
            // A mesh that has only moved takes its old copy along.
            let fits = |old: &CopyKey, _: &mut _| {
                (&old.source, old.extras, old.owner)
                    == (&wanted.source, wanted.extras, wanted.owner)
            };
            let reused = spare.extract_if(fits).next();
            if !COPIED.with_borrow(|copied| copied.contains(&wanted.recipe())) {
                first_copies.insert(wanted.recipe());
            } else if reused.is_none() && !is_needed && !wanted.is_custom() {
                self.put_off.push(wanted.clone());
                continue;
            }
            self.keep(
                wanted.clone(),
                reused.map(|(_, copy)| copy),
                &mut conversions,
            );
        }
        if !first_copies.is_empty() {
            COPIED.with_borrow_mut(|copied| {
                copied.retain(|(source, _)| source.is_none_or(InstanceId::lookup_validity));
                copied.extend(first_copies);
            });
        }
    }

    /// Makes a few of the copies that were put off. False if there were none.
    pub fn catch_up(&mut self) -> bool {
        if self.put_off.is_empty() {
            return false;
        }
        let left = self.put_off.len().saturating_sub(COPIES_PER_FRAME);
        for wanted in self.put_off.split_off(left) {
            if !self.wired.contains_key(&wanted) {
                self.keep(wanted, None, &mut Conversions::trusting());
            }
        }
        true
    }

    fn keep(
        &mut self,
        wanted: CopyKey,
        reused: Option<WiredMaterial>,
        conversions: &mut Conversions,
    ) {
        let mut copy = reused.unwrap_or_else(|| self.make(&wanted, conversions));
        wanted.set_uniforms(&mut copy);
        // Godot makes the renderer's material when it is first asked for, which a hit must not wait on.
        copy.material().get_rid();
        self.wired.insert(wanted, copy);
    }

    pub fn get(&self, wanted: &CopyKey) -> Option<Gd<Material>> {
        self.wired.get(wanted).map(WiredMaterial::material)
    }

    pub fn lend(&mut self, wanted: CopyKey) -> Gd<Material> {
        // Two references are ours: the copy's own, and the one that asks.
        self.lent
            .retain(|_, copy| copy.material().get_reference_count() > 2);
        if !self.lent.contains_key(&wanted) {
            let mut copy = self.make(&wanted, &mut Conversions::default());
            wanted.set_uniforms(&mut copy);
            self.lent.insert(wanted.clone(), copy);
        }
        self.lent[&wanted].material()
    }

    /// A lent copy that turns up on a mesh is wired again from its source, to sit where the mesh does.
    fn traced(&self, wanted: CopyKey) -> CopyKey {
        let lent = self
            .lent
            .iter()
            .find(|(_, copy)| Some(copy.material()) == wanted.source);
        match lent {
            Some((lent, _)) => CopyKey {
                source: lent.source.clone(),
                extras: Extras {
                    coating: lent.extras.coating,
                    ..wanted.extras
                },
                ..wanted
            },
            None => wanted,
        }
    }

    /// Carries over the edits of one source, or of all.
    pub fn sync(&mut self, source: Option<&Gd<Material>>) {
        let mut conversions = Conversions::default();
        let all = self.wired.values_mut().chain(self.lent.values_mut());
        for copy in all.filter(|copy| source.is_none_or(|source| copy.is_made_from(source))) {
            copy.sync(&mut conversions);
        }
    }

    /// `offset_of` gives each wheel's offset in world space.
    pub fn move_wheels(&mut self, offset_of: impl Fn(InstanceId) -> Vector3) {
        let name = StringName::from("cf_rigid_offset");
        for (used, copy) in &mut self.wired {
            if let Some(wheel) = used.wheel {
                copy.set_uniform(&name, &offset_of(wheel).to_variant());
            }
        }
    }

    /// Sets a uniform on the copies that draw this node's panes or bones.
    pub fn set_own(&mut self, owner: InstanceId, name: &str, value: &Variant) {
        for (used, copy) in &mut self.wired {
            if used.owner == Some(owner) {
                copy.set_uniform(&name.into(), value);
            }
        }
    }

    fn make(&self, wanted: &CopyKey, conversions: &mut Conversions) -> WiredMaterial {
        let source = wanted.source.as_ref();
        let mut copy = WiredMaterial::new(source, wanted.extras, self.style, conversions);
        self.uniforms
            .iter()
            .for_each(|(name, value)| copy.set_uniform(name, value));
        copy
    }
}

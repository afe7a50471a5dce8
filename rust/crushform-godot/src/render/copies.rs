//! A body's deforming copies of the user's materials.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use crushform_core::roles::Role;
use crushform_core::shader_text::UserShader;
use crushform_core::shading::{Coating, Extras, SlotTable, SlotUniforms};
use crushform_core::watching::Check;
use godot::classes::Material;
use godot::prelude::*;

use super::materials::WiredMaterial;
use crate::engine::convert::{ToCore, ToEngine, rows};
use crate::model::{ModelMesh, ShaderUse};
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
    pub role: Role,
    pub extras: Extras,
    pub owner: Owner,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    /// Any of the car's meshes. The number is above 0 only once the first copy is full.
    Car(usize),
    /// A node whose mesh has no room for a tag.
    Mesh(InstanceId),
    /// A script, for a mesh whose pose has these bits.
    Script([u32; 12]),
}

impl CopyKey {
    fn on(mesh: &ModelMesh, source: Option<Gd<Material>>, role: Role) -> Option<Self> {
        let rest = mesh.at_rest().filter(|_| role != Role::Ignore)?;
        let (room, is_skinned) = (rest.tag_room(), rest.is_skinned());
        let is_shared = if is_skinned {
            room.for_bones
        } else {
            room.for_slot
        };
        Some(Self {
            source,
            role,
            extras: Extras {
                coating: Coating::of(role),
                is_skinned,
                is_untagged: is_skinned && !is_shared,
            },
            owner: if is_shared {
                Owner::Car(0)
            } else {
                Owner::Mesh(mesh.id())
            },
        })
    }

    pub fn is_shared(&self) -> bool {
        matches!(self.owner, Owner::Car(_))
    }

    /// Whether its source's shader includes Deform, and so may read the car's uniforms at any time.
    pub fn is_always_drawn(&self) -> bool {
        (self.source.iter()).any(|source| ShaderUse::is(source, UserShader::has_deform))
    }

    /// A point has a size even where a triangle has none.
    pub fn can_warm_up(&self) -> bool {
        let is_barred = |shader: &UserShader| shader.has_deform() || !shader.can_warm_up();
        !(self.source.iter())
            .any(|it| it.get("use_point_size").booleanize() || ShaderUse::is(it, is_barred))
    }

    fn recipe(&self) -> (Option<InstanceId>, Extras) {
        (self.source.as_ref().map(Gd::instance_id), self.extras)
    }

    /// For a layer over the paint, which neither chips nor gathers dirt.
    fn unmarked(mut self) -> Self {
        self.extras.coating = Coating::None;
        self
    }
}

fn set_slots(copy: &mut WiredMaterial, slots: &SlotUniforms) {
    let pose = Projection::from(slots.mesh_to_body.engine());
    for (name, value) in [
        ("cf_mesh_to_body", pose.to_variant()),
        ("cf_rigid", slots.rigid.to_variant()),
        ("cf_rigid_offset", slots.rigid_offset.engine().to_variant()),
        ("cf_pane_count", (slots.pane_count as i32).to_variant()),
        ("cf_slots", rows(&slots.slots)),
        ("cf_last_slot", (slots.last_slot as i32).to_variant()),
        ("cf_wheel", (slots.wheel as i32).to_variant()),
        ("cf_wheel_count", (slots.wheel_count as i32).to_variant()),
        ("cf_panes", rows(&slots.panes)),
    ] {
        copy.set_uniform(&name.into(), &value);
    }
}

#[derive(Default)]
pub struct Copies {
    uniforms: Vec<(StringName, Variant)>,
    style: Option<Style>,
    wired: HashMap<CopyKey, WiredMaterial>,
    /// What the slots of each copy hold.
    tables: HashMap<CopyKey, SlotTable>,
    /// Those that are wanted, and not yet made.
    put_off: Vec<CopyKey>,
    has_any_always_drawn: bool,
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

    /// Says which copies are wanted, and what their slots hold. [`Self::provide`] must follow.
    pub fn set_tables(&mut self, tables: HashMap<CopyKey, SlotTable>) {
        for (key, copy) in &mut self.wired {
            if let Some(table) = tables
                .get(key)
                .filter(|it| self.tables.get(key) != Some(it))
            {
                set_slots(copy, &table.at_rest());
            }
        }
        self.has_any_always_drawn = tables.keys().any(CopyKey::is_always_drawn);
        self.tables = tables;
    }

    /// Keeps the copies that are wanted, and no other. Unless they are needed now, those whose
    /// shaders exist are left to [`Self::catch_up`].
    pub fn provide(&mut self, is_needed: bool) {
        self.put_off.clear();
        let mut first_copies = HashSet::new();
        let unwanted = self
            .wired
            .extract_if(|key, _| !self.tables.contains_key(key));
        let mut spare: HashMap<_, _> = unwanted.collect();
        let missing = self.tables.keys().filter(|it| !self.wired.contains_key(it));
        for wanted in &missing.cloned().collect::<Vec<_>>() {
            // A mesh whose role or owner has changed takes its old copy along.
            let fits = |old: &CopyKey, _: &mut _| old.recipe() == wanted.recipe();
            let reused = spare.extract_if(fits).next();
            if !COPIED.with_borrow(|copied| copied.contains(&wanted.recipe())) {
                first_copies.insert(wanted.recipe());
            } else if reused.is_none() && !is_needed && !wanted.is_always_drawn() {
                self.put_off.push(wanted.clone());
                continue;
            }
            self.keep(
                wanted.clone(),
                reused.map(|(_, copy)| copy),
                Check::Everything,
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
                self.keep(wanted, None, Check::Nothing);
            }
        }
        true
    }

    fn keep(&mut self, wanted: CopyKey, reused: Option<WiredMaterial>, check: Check) {
        let mut copy = reused.unwrap_or_else(|| self.make(&wanted, check));
        copy.set_uniform(&"cf_crease".into(), &wanted.role.crease().to_variant());
        if let Some(table) = self.tables.get(&wanted) {
            set_slots(&mut copy, &table.at_rest());
        }
        // Godot makes the renderer's material when it is first asked for, which a hit must not wait on.
        copy.material().get_rid();
        self.wired.insert(wanted, copy);
    }

    pub fn get(&self, wanted: &CopyKey) -> Option<Gd<Material>> {
        self.wired.get(wanted).map(WiredMaterial::material)
    }

    /// A copy for a script, whose mesh sits at `pose`.
    pub fn lend(&mut self, source: &Gd<Material>, role: Role, pose: Transform3D) -> Gd<Material> {
        let wanted = CopyKey {
            source: Some(source.clone()),
            role,
            extras: Extras::coated(Coating::of(role)),
            owner: Owner::Script(pose.core().to_cols_array().map(f32::to_bits)),
        };
        // Two references are ours: the copy's own, and the one that asks.
        self.lent
            .retain(|_, copy| copy.material().get_reference_count() > 2);
        if !self.lent.contains_key(&wanted) {
            let mut copy = self.make(&wanted, Check::Everything);
            copy.set_uniform(&"cf_crease".into(), &role.crease().to_variant());
            set_slots(
                &mut copy,
                &SlotUniforms {
                    mesh_to_body: pose.core(),
                    ..Default::default()
                },
            );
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

    /// Whether a script has a copy, or a mesh draws one even while the car is undamaged.
    pub fn has_any_in_use(&self) -> bool {
        self.has_any_always_drawn || !self.lent.is_empty()
    }

    /// Carries over the edits of one source, or of all.
    pub fn sync(&mut self, source: Option<&Gd<Material>>, check: Check) {
        let all = self.wired.values_mut().chain(self.lent.values_mut());
        for copy in all.filter(|copy| source.is_none_or(|source| copy.is_made_from(source))) {
            copy.sync(check);
        }
    }

    /// Tells the copies that have this role of their wheels or their cracks.
    pub fn show_slots(&mut self, role: Role, uniforms: impl Fn(&SlotTable) -> SlotUniforms) {
        for (key, table) in (self.tables.iter()).filter(|(key, _)| key.role == role) {
            if let Some(copy) = self.wired.get_mut(key) {
                set_slots(copy, &uniforms(table));
            }
        }
    }

    /// The body's uniforms.
    pub fn uniforms(&self) -> &[(StringName, Variant)] {
        &self.uniforms
    }

    /// Tells a copy where the found parts are. Only a shared one draws meshes that have tags.
    pub fn set_parts(&mut self, key: &CopyKey, rows: &Variant) {
        if let Some(copy) = self.wired.get_mut(key).filter(|_| key.is_shared()) {
            copy.set_uniform(&"cf_parts".into(), rows);
        }
    }

    /// Gives a copy the car's bones, among which an untagged mesh's start at `first`.
    pub fn set_bones(&mut self, key: &CopyKey, texture: &Variant, first: usize) {
        if let Some(copy) = self.wired.get_mut(key).filter(|_| key.extras.is_skinned) {
            let first = if key.is_shared() { 0 } else { first as i32 };
            copy.set_uniform(&"cf_bones".into(), texture);
            copy.set_uniform(&"cf_first_bone".into(), &first.to_variant());
        }
    }

    fn make(&self, wanted: &CopyKey, check: Check) -> WiredMaterial {
        let source = wanted.source.as_ref();
        let mut copy = WiredMaterial::new(source, wanted.extras, self.style, check);
        self.uniforms
            .iter()
            .for_each(|(name, value)| copy.set_uniform(name, value));
        copy
    }
}

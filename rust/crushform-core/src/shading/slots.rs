//! Lets all the meshes of a car share one copy of a material.
//!
//! What sets a mesh apart, such as where it rests, goes in a numbered slot of each copy that it is
//! drawn with. A mesh has one number for all its surfaces, because an overlay is drawn on them all.

use std::collections::HashMap;
use std::hash::Hash;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use crate::Bounds;

/// The slots of one copy. Each adds 64 bytes to every copy, whose uniforms must fit in 16 KB.
pub const SLOTS_A_COPY: usize = 128;
/// The panes of one copy: as many as one mesh can have.
pub const PANES_A_COPY: usize = crate::glass::MAX_PANES;
/// The slots and wheels together, and the panes, that a small copy has room for.
pub const SLOTS_A_SMALL_COPY: usize = 13;
pub const PANES_A_SMALL_COPY: usize = 10;
/// The rows that [`crate::glass::Pane::for_shader`] gives.
const ROWS_A_PANE: usize = 10;

/// All that sets a mesh apart in one copy. Meshes that agree on it share a slot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SlotContent {
    /// From the mesh's space to the body's frame, at rest.
    pub pose: Affine3A,
    /// It keeps its shape.
    pub is_rigid: bool,
    /// Names the wheel that it moves with.
    pub wheel: Option<i64>,
    /// Names the mesh whose panes it draws, and counts them.
    pub panes: Option<(i64, usize)>,
}

impl SlotContent {
    fn pane_count(&self) -> usize {
        self.panes.map_or(0, |(_, count)| count)
    }
}

/// A mesh's place in its copies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Slot {
    /// Above 0 for a mesh that found no room, and is drawn with further copies.
    pub copy: usize,
    /// A mesh needs no tag for 0.
    pub index: usize,
}

/// What one mesh needs. `K` names a material in one role.
pub struct SlotRequest<K> {
    pub contents: Vec<(K, SlotContent)>,
    /// It keeps this if it can, because another slot needs another tagged mesh.
    pub earlier: Option<Slot>,
}

/// The slots of one copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotTable(Vec<Option<SlotContent>>);

/// The table of each material, and of each further copy of it.
pub type SlotTables<K> = HashMap<(K, usize), SlotTable>;

/// Gives each mesh a slot that is free, or already the same, in all its materials.
pub fn assign_slots<K: Clone + Eq + Hash>(
    requests: &[SlotRequest<K>],
) -> (Vec<Slot>, SlotTables<K>) {
    let mut tables = SlotTables::new();
    let mut take = |request: &SlotRequest<K>, slot: Slot| {
        let fits = request.contents.iter().all(|(key, content)| {
            let table = tables.get(&(key.clone(), slot.copy));
            table.is_none_or(|table| table.has_room(slot.index, content))
        });
        for (key, content) in request.contents.iter().filter(|_| fits) {
            let table = tables.entry((key.clone(), slot.copy)).or_default();
            table.0.resize(table.0.len().max(slot.index + 1), None);
            table.0[slot.index] = Some(*content);
        }
        fits
    };
    let kept: Vec<_> = (requests.iter())
        .map(|request| request.earlier.filter(|slot| take(request, *slot)))
        .collect();
    let first_free = |(request, kept): (_, Option<Slot>)| {
        let all = (0..).flat_map(|copy| (0..SLOTS_A_COPY).map(move |index| Slot { copy, index }));
        let found = kept.or_else(|| all.into_iter().find(|slot| take(request, *slot)));
        found.unwrap_or_default()
    };
    let slots = requests.iter().zip(kept).map(first_free).collect();
    (slots, tables)
}

/// A table as the Deform and Glass includes read it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SlotUniforms {
    pub mesh_to_body: Affine3A,
    pub rigid: bool,
    pub rigid_offset: Vec3,
    pub pane_count: usize,
    pub slots: Vec<Vec4>,
    pub last_slot: usize,
    pub panes: Vec<Vec4>,
    pub wheel_count: usize,
    /// The place of slot 0's wheel, or 0.
    pub wheel: usize,
}

/// A damaged wheel, as the Deform include reads it. Its offset and its turn are in world space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrawnWheel {
    /// In the body's frame, at rest.
    pub bounds: Bounds,
    pub offset: Vec3,
    /// An axis that is as long as the angle.
    pub turn: Vec3,
    pub wobble: f32,
    pub is_gone: bool,
}

impl SlotUniforms {
    /// Lists wheels that share a mesh in the rows that no slot needs. Each vertex finds its own.
    pub fn add_wheels(&mut self, wheels: impl Iterator<Item = DrawnWheel>) {
        for wheel in wheels {
            self.wheel_count += usize::from(self.list(wheel).is_some());
        }
    }

    /// Returns its place among the wheels, counted from 1, if there is room for it.
    fn list(&mut self, wheel: DrawnWheel) -> Option<usize> {
        (self.slots.len() + 4 <= 4 * (SLOTS_A_COPY - 1)).then_some(())?;
        self.slots.extend([
            wheel.bounds.min.extend(wheel.wobble.sin()),
            wheel.bounds.max.extend(wheel.is_gone.into()),
            wheel.offset.extend(0.0),
            Quat::from_scaled_axis(wheel.turn).into(),
        ]);
        Some(self.slots.len() / 4 - self.last_slot)
    }
}

impl SlotTable {
    fn has_room(&self, index: usize, wanted: &SlotContent) -> bool {
        if let Some(Some(taken)) = self.0.get(index) {
            return taken == wanted;
        }
        self.pane_count() + wanted.pane_count() <= PANES_A_COPY
    }

    fn pane_count(&self) -> usize {
        self.0.iter().flatten().map(SlotContent::pane_count).sum()
    }

    /// Whether a small copy can hold it, with this many damaged wheels.
    pub fn is_small(&self, wheels: usize) -> bool {
        self.0.len() + wheels <= SLOTS_A_SMALL_COPY && self.pane_count() <= PANES_A_SMALL_COPY
    }

    /// With no wheel moved and no pane cracked.
    pub fn at_rest(&self) -> SlotUniforms {
        self.uniforms(|_| Vec3::ZERO, |_| Vec::new())
    }

    /// With the wheels that have meshes of their own, by their names, and those that share one.
    pub fn with_wheels(
        &self,
        own: &HashMap<i64, DrawnWheel>,
        sharing: &[DrawnWheel],
    ) -> SlotUniforms {
        let offset_of = |wheel| own.get(&wheel).map_or(Vec3::ZERO, |it| it.offset);
        let mut all = self.uniforms(offset_of, |_| Vec::new());
        all.add_wheels(sharing.iter().copied());
        let mut places = HashMap::new();
        for (index, content) in self.0.iter().enumerate() {
            let wheel = content.and_then(|it| own.get_key_value(&it.wheel?));
            let place =
                wheel.and_then(|(name, it)| *places.entry(name).or_insert_with(|| all.list(*it)));
            match (index, place.unwrap_or(0)) {
                (0, place) => all.wheel = place,
                (_, place) => all.slots[4 * index - 1].w += (place << 16) as f32,
            }
        }
        all
    }

    /// `offset_of` gives a wheel's offset in world space. `panes_of` gives the rows of a mesh's
    /// panes, or none while they are all whole.
    pub fn uniforms(
        &self,
        offset_of: impl Fn(i64) -> Vec3,
        panes_of: impl Fn(i64) -> Vec<Vec4>,
    ) -> SlotUniforms {
        let mut all = SlotUniforms::default();
        for (index, content) in self.0.iter().enumerate() {
            let content = content.unwrap_or_default();
            let offset = content.wheel.map_or(Vec3::ZERO, &offset_of);
            let first_pane = all.panes.len() / ROWS_A_PANE;
            (all.panes).extend(content.panes.iter().flat_map(|&(mesh, _)| panes_of(mesh)));
            let pane_count = all.panes.len() / ROWS_A_PANE - first_pane;
            let pose = Mat4::from(content.pose);
            if index == 0 {
                (all.mesh_to_body, all.rigid) = (content.pose, content.is_rigid);
                (all.rigid_offset, all.pane_count) = (offset, pane_count);
            } else {
                let packed = usize::from(content.is_rigid) | first_pane << 1 | pane_count << 9;
                all.slots.extend([0, 1, 2].map(|row| pose.row(row)));
                all.slots.push(offset.extend(packed as f32));
            }
            all.last_slot = index;
        }
        all
    }
}

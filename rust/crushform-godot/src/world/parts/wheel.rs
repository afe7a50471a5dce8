//! A car's wheels as things that can be lost: VehicleWheel3Ds, and meshes with the role of a wheel.

use crushform_core::parts::found::{PartKind, wheel_name};
use crushform_core::parts::{Fixing, Stage, id_of};
use crushform_core::wreck::Wheel;
use crushform_core::{Bounds, Damage};
use godot::classes::VehicleWheel3D;
use godot::prelude::*;

use super::carried::{self, Panel};
use super::list::{ListedPart, Parts};
use crate::model::{Model, ModelMesh};
use crate::physics::mounts::Mounts;

#[derive(Clone)]
pub struct CarWheel {
    /// That of its mark, which is its CrushformPart's if it is in one.
    pub id: u32,
    pub is_in_part: bool,
    name: String,
    /// Where the dents that bend it are read, and where its meshes rest, which may be a spring higher.
    pub wheel: Wheel,
    pub bounds: Bounds,
    /// What its meshes have for their `wheel`.
    pub tyre: Option<InstanceId>,
    pub carrier: Option<InstanceId>,
}

impl CarWheel {
    pub fn all_of(model: &Model, mounts: &Mounts) -> Vec<Self> {
        let tyres = model.meshes.iter().filter(|it| it.wheel == Some(it.id()));
        let mut wheels: Vec<_> = tyres.filter_map(|it| Self::of_mesh(it, model)).collect();
        let body = model.bounds().unwrap_or_default();
        wheels.retain(|it| it.carrier.is_some() || it.wheel.rolls_along(body));

        let names = Vec::from_iter(wheels.iter().map(|it| it.name.clone()));
        let is_shared = |name: &String| names.iter().filter(|it| *it == name).count() > 1;
        let children = model.body.get_children();
        let carriers = children.iter_shared().map(Gd::try_cast::<VehicleWheel3D>);
        for node in carriers.flatten() {
            let (carrier, wheel) = (Some(node.instance_id()), mounts.at_rest(&node).wheel());
            let own = wheels.iter().position(|it| it.carrier == carrier);
            // A script may move a mesh that lies elsewhere in the tree.
            let is_there = |it: &Self| it.carrier.is_none() && it.bounds.contains(wheel.hub());
            let place = own.or_else(|| wheels.iter().position(is_there));
            let bare = Self {
                id: mark_id(&node.clone().upcast(), model),
                is_in_part: false,
                name: node.get_name().to_string(),
                wheel,
                bounds: wheel.0,
                tyre: None,
                carrier,
            };
            // Four meshes that are each called Tyre go by the names of what carries them.
            if let Some(it) = place
                .map(|place| &mut wheels[place])
                .filter(|it| is_shared(&it.name))
            {
                it.name.clone_from(&bare.name);
            }
            match place.map(|place| &mut wheels[place]) {
                Some(it) if it.is_in_part => (it.wheel, it.carrier) = (wheel, carrier),
                Some(it) => (it.id, it.wheel, it.carrier) = (bare.id, wheel, carrier),
                None => wheels.push(bare),
            }
        }
        wheels
    }

    fn of_mesh(tyre: &ModelMesh, model: &Model) -> Option<Self> {
        let panels = panels_of(tyre.id(), model);
        let (bounds, (largest, _)) = carried::bounds_of(&panels).zip(carried::largest(&panels))?;
        let part = Parts::owner_of(largest.id(), model);
        Some(Self {
            id: part.unwrap_or_else(|| mark_id(&tyre.found.node.clone().upcast(), model)),
            is_in_part: part.is_some(),
            name: wheel_name(&tyre.found.path).to_owned(),
            wheel: Wheel(bounds),
            bounds,
            tyre: Some(tyre.id()),
            carrier: tyre.found.carrier,
        })
    }

    /// The dents count as well as its mark, for the clients of a server that cannot see its mesh.
    pub fn stage(&self, damage: &Damage, is_breakable: bool) -> Stage {
        let is_torn =
            || is_breakable && !self.is_in_part && self.wheel.is_torn_off(damage.lattice());
        match Stage::of(damage.marks().stage(self.id)) == Stage::Detached || is_torn() {
            true => Stage::Detached,
            false => Stage::Attached,
        }
    }

    /// By which its mark finds it again after a renaming.
    pub fn fixing(&self) -> Fixing {
        Fixing {
            bounds: self.bounds,
            loosen_depth: 0.0,
            detach_depth: 0.0,
        }
    }

    pub fn listed(&self) -> ListedPart {
        ListedPart {
            id: self.id,
            name: self.name.clone(),
            kind: PartKind::Wheel,
            bounds: self.bounds,
            depths: None,
        }
    }
}

/// The meshes of one wheel.
pub fn panels_of(tyre: InstanceId, model: &Model) -> Vec<Panel<'_>> {
    let members = model.meshes.iter().filter(|it| it.wheel == Some(tyre));
    members
        .filter_map(|it| Some((&**it, it.at_rest()?)))
        .collect()
}

fn mark_id(node: &Gd<Node3D>, model: &Model) -> u32 {
    id_of(&format!(
        "wheel:{}",
        carried::lasting_path(node, &model.body)
    ))
}

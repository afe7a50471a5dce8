//! Gathers what a model shows of the way that it faces.

use crushform_core::model::{Clues, Facing};
use crushform_core::roles::Role;
use glam::Vec3;
use godot::classes::VehicleWheel3D;

use super::overrides::name_of;
use super::survey::Model;
use crate::engine::convert::ToCore;

impl Model {
    pub fn facing(&self) -> Facing {
        let mut clues = Clues {
            skin: self.bounds().or(self.hull_bounds()).unwrap_or_default(),
            steered: self.steered_wheels(),
            outline: self.denting().flat_map(|rest| rest.outline()).collect(),
            ..Clues::default()
        };
        for (mesh, rest) in self
            .meshes
            .iter()
            .filter_map(|it| Some((it, it.at_rest()?)))
        {
            let surfaces = mesh.setup.materials.iter().zip(&mesh.roles).enumerate();
            for (index, (material, _)) in surfaces.filter(|(_, it)| *it.1 != Role::Ignore) {
                let material = material.as_ref().map(name_of).unwrap_or_default();
                let names = format!("{} {material}", mesh.found.path.join(" "));
                (clues.named).push((names, rest.surface_bounds(index).center()));
            }
        }
        clues.facing()
    }

    fn steered_wheels(&self) -> Vec<Vec3> {
        (self.body.get_children().iter_shared())
            .filter_map(|child| child.try_cast::<VehicleWheel3D>().ok())
            .filter(|wheel| wheel.is_used_as_steering())
            .map(|wheel| self.scale * wheel.get_position().core())
            .collect()
    }
}

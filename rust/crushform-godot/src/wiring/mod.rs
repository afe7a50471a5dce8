//! Makes a body's meshes draw its damage, without changing a node or a resource of the user's.
//!
//! Deforming materials and subdivided meshes are made ready at the start. The materials are drawn
//! once the body has something to show, and each mesh once a dent reaches it.

mod arrays;
mod away;
mod bones;
mod cache;
mod casting;
mod claim;
mod copies;
mod damage;
mod inspector;
mod kinds;
mod measures;
mod overrides;
mod panes;
mod part;
mod poses;
mod search;
mod shape;
pub mod shed;
mod warm_up;
mod warnings;
mod wheels;

use std::collections::HashMap;

use crushform_core::Bounds;
use crushform_core::dented::DentedRegion;
use crushform_core::roles::Role;
use crushform_core::subdivide::edge_length_for;
use godot::classes::{GeometryInstance3D, Material};
use godot::prelude::*;

use crate::convert::ToEngine;
use crate::materials::Style;
pub use cache::clear_caches;
use copies::{Copies, Use};
pub use inspector::{get_role_row, role_rows, set_role_row};
pub use kinds::Kind;
use overrides::Overrides;
pub use panes::Glazed;
use panes::Panes;
use part::Part;
pub use search::{frame_of, is_near, turn_in, turn_of};
use shape::Shape;
pub use warnings::paint_hints;
use wheels::Wheels;

/// How many meshes `poll` checks in turn. Raising it notices a swap sooner, and costs every frame.
const CHECKS_PER_FRAME: usize = 3;

/// How a body's damage is drawn.
pub struct Look {
    /// The body's `cf_` uniforms.
    pub uniforms: Vec<(StringName, Variant)>,
    /// The longest edge that still shows a dent, in metres.
    pub max_edge: f32,
    /// How far a vertex may move, in metres.
    pub cull_margin: f32,
}

#[derive(Default)]
pub struct Wiring {
    body: Option<Gd<Node3D>>,
    parts: Vec<Part>,
    unwirable: Vec<search::Found>,
    copies: Copies,
    wheels: Wheels,
    panes: Panes,
    /// `None` until it is asked for, after each change to the parts or their rest poses.
    away: Option<away::Away>,
    /// The look, while one is bound. Its uniforms have gone to the copies.
    look: Option<Look>,
    scanned_bounds: Option<Aabb>,
    next_check: usize,
    /// The parts that are checked in every frame.
    watched: Vec<usize>,
    /// [`cache::change_count`] when every mesh was last known to be as scanned.
    known_changes: u64,
    /// It has a dent, a crack or a loose part.
    is_damaged: bool,
    /// It has damage, wear, lines or dirt.
    is_marked: bool,
    /// A script has asked for a copy, and expects to see what it does to it.
    has_lent_copy: bool,
    /// What the parts' `is_reached` was judged by. `None` if they must all be judged afresh.
    dented: Option<DentedRegion>,
    warm_up: warm_up::WarmUp,
    is_scan_due: bool,
    /// A scan often leads to a new look, so subdividing waits for that, or for the next frame.
    is_subdivision_due: bool,
}

impl Wiring {
    /// Finds the body's meshes, keeping what is unchanged. If a look is bound, new ones are wired.
    pub fn scan(&mut self, body: &Gd<Node3D>, overrides: &VarDictionary) {
        let mut earlier: HashMap<_, _> =
            self.parts.drain(..).map(|part| (part.id(), part)).collect();
        (self.parts, self.unwirable) = casting::parts_of(body);
        for part in &mut self.parts {
            if let Some(earlier) = earlier.remove(&part.id()) {
                part.succeed(earlier, self.is_damaged);
            }
        }
        earlier.into_values().for_each(|mut gone| gone.restore());
        cache::forget_freed_meshes();
        if self.body.is_some() {
            poses::settle(&mut self.parts, body, self.is_damaged, |_, _| true);
        }
        casting::cast(&mut self.parts, &Overrides::read(overrides));
        let is_watched =
            |&index: &usize| self.parts[index].is_watched && !self.parts[index].is_excluded;
        self.watched = (0..self.parts.len()).filter(is_watched).collect();
        self.body = Some(body.clone());
        self.away = None;
        self.scanned_bounds = self.bounds();
        self.is_scan_due = false;
        self.is_subdivision_due = true;
        self.draw();
    }

    /// The box of the meshes that dent, in the body's frame.
    pub fn bounds(&self) -> Option<Aabb> {
        self.denting_shapes()
            .map(Shape::bounds)
            .reduce(Bounds::union)
            .map(ToEngine::engine)
    }

    /// Wires everything to this look.
    pub fn bind(&mut self, mut look: Look) {
        self.copies.set_uniforms(std::mem::take(&mut look.uniforms));
        self.look = Some(look);
        self.dented = None;
        self.subdivide();
    }

    /// Call it every frame. True if the user has changed a mesh, and a scan is due.
    /// Unless it is the body's turn, only the meshes that were changed before are checked.
    pub fn poll(&mut self, body: &Gd<Node3D>, is_turn: bool) -> bool {
        if self.is_subdivision_due {
            self.subdivide();
        }
        self.warm_up(body);
        self.wheels.show(body, &mut self.copies);

        self.is_scan_due |= self.watched.iter().any(|&at| !self.parts[at].is_current());
        if !is_turn {
            return self.is_scan_due;
        }
        let changes = cache::change_count();
        if std::mem::replace(&mut self.known_changes, changes) != changes {
            let is_stale = |part: &Part| !part.is_excluded && part.has_stale_mesh();
            self.is_scan_due |= self.parts.iter().any(is_stale);
        }
        let (count, first) = (self.parts.len(), self.next_check);
        let is_checked = |index: usize, part: &Part| {
            (index + count - first % count) % count < CHECKS_PER_FRAME && !part.is_excluded
        };
        let mut parts = self.parts.iter().enumerate();
        self.is_scan_due |=
            parts.any(|(index, part)| is_checked(index, part) && !part.is_current());
        self.next_check = (first + CHECKS_PER_FRAME) % count.max(1);
        self.settle(body, is_checked);
        self.is_scan_due
    }

    pub fn set_style(&mut self, style: Option<Style>) {
        self.copies.set_style(style);
    }

    pub fn sync_materials(&mut self) {
        self.copies.sync(None);
        self.parts.iter().for_each(Part::reassert);
        self.is_scan_due |= !self.parts.iter().all(Part::is_current);
    }

    pub fn sync_material(&mut self, source: &Gd<Material>) {
        self.copies.sync(Some(source));
        let assigns_it = |part: &&Part| {
            part.setup
                .node_materials()
                .any(|material| material == source)
        };
        self.parts
            .iter()
            .filter(assigns_it)
            .for_each(Part::reassert);
    }

    /// A deforming copy bound to this body, for a mesh that sits at `mesh_to_body`.
    pub fn wire_material(
        &mut self,
        source: &Gd<Material>,
        with_paint: bool,
        mesh_to_body: Transform3D,
    ) -> Gd<Material> {
        let role = if with_paint { Role::Paint } else { Role::Trim };
        self.copies
            .lend(Use::new(Some(source.clone()), role, mesh_to_body))
    }

    /// The copy that this surface is drawn with, from now on if it was not.
    pub fn wired_material(
        &mut self,
        node: &Gd<GeometryInstance3D>,
        surface: i32,
    ) -> Option<Gd<Material>> {
        self.role(node, surface)
            .filter(|role| *role != Role::Ignore)?;
        if !self.is_wired() {
            self.copies.sync(None);
        }
        if !std::mem::replace(&mut self.has_lent_copy, true) {
            self.draw();
        }
        self.part(node)?
            .drawn()?
            .materials
            .get(usize::try_from(surface).ok()?)?
            .clone()
    }

    pub fn role(&self, node: &Gd<GeometryInstance3D>, surface: i32) -> Option<Role> {
        let part = self.part(node)?;
        let surface = usize::try_from(surface)
            .ok()
            .filter(|surface| *surface < part.setup.materials.len())?;
        part.roles.get(surface).copied()
    }

    /// Puts every original back. The rest poses are remembered, for a body that is only reparented.
    pub fn restore(&mut self) {
        self.look = None;
        self.parts.iter_mut().for_each(Part::restore);
        self.warm_up.invalidate();
        self.copies.provide([].iter(), false);
    }

    /// Whether the copies are drawn, and not the user's own materials.
    pub fn is_wired(&self) -> bool {
        self.is_marked || self.has_lent_copy
    }

    fn body(&self) -> Option<Gd<Node3D>> {
        self.body
            .as_ref()
            .filter(|body| body.is_instance_valid())
            .cloned()
    }

    fn part(&self, node: &Gd<GeometryInstance3D>) -> Option<&Part> {
        self.parts
            .iter()
            .find(|part| part.id() == node.instance_id_unchecked())
    }

    fn denting_shapes(&self) -> impl Iterator<Item = &Shape> {
        self.parts
            .iter()
            .filter(|part| part.dents())
            .filter_map(Part::drawn_shape)
    }

    fn settle(&mut self, body: &Gd<Node3D>, is_checked: impl Fn(usize, &Part) -> bool) {
        let settled = poses::settle(&mut self.parts, body, self.is_damaged, is_checked);
        if settled.has_moved {
            self.away = None;
            self.is_scan_due |= settled.has_scaled || self.has_left_its_bounds();
            self.draw();
        }
    }

    fn has_left_its_bounds(&self) -> bool {
        self.bounds()
            .zip(self.scanned_bounds)
            .is_some_and(|(now, then)| {
                let drift =
                    now.position.distance_to(then.position) + now.end().distance_to(then.end());
                drift > 0.01 * then.size.length()
            })
    }

    fn subdivide(&mut self) {
        let Some(look) = &self.look else { return };
        let max_edge = edge_length_for(look.max_edge, self.denting_shapes().map(Shape::area).sum());
        for part in &mut self.parts {
            let shape = part.drawn_shape().filter(|_| part.dents());
            part.fine_mesh =
                shape.and_then(|shape| shape.known.subdivided(shape.to_body(), max_edge));
        }
        self.is_subdivision_due = false;
        self.draw();
    }

    /// Brings the rendering server up to date with the parts.
    fn draw(&mut self) {
        let Some(look) = &self.look else { return };
        let is_wired = self.is_wired();
        self.warm_up.invalidate();
        let mut uses: Vec<_> = self
            .parts
            .iter()
            .map(|part| self.copies.uses_of(part))
            .collect();
        self.copies
            .provide(uses.iter().flatten().flatten(), is_wired);
        for used in uses.iter_mut().flatten().filter(|_| !is_wired) {
            used.take_if(|used| !used.is_custom());
        }
        for (part, uses) in self.parts.iter_mut().zip(&uses) {
            if uses.iter().all(Option::is_none) {
                part.restore();
                continue;
            }
            let originals = part.setup.materials.iter().chain([&part.setup.overlay]);
            let choose = |(used, original): (&Option<Use>, &Option<_>)| {
                used.as_ref()
                    .map_or(original.clone(), |used| self.copies.get(used))
            };
            let mut materials: Vec<_> = uses.iter().zip(originals).map(choose).collect();
            let overlay = materials.pop().flatten();
            let drawn = part.drawing(materials, overlay, look.cull_margin);
            self.is_scan_due |= !part.draw(drawn);
        }
        self.panes.find(&self.parts);
        self.panes.show(&mut self.copies);
        self.follow_bones();
        self.wheels.invalidate();
        if let Some(body) = self.body() {
            self.wheels.show(&body, &mut self.copies);
        }
    }
}

impl Drop for Wiring {
    fn drop(&mut self) {
        self.restore();
    }
}

//! The stiffness and the depth cap that all of a body's zones give together.

use glam::Vec3;

use super::PlacedZone;
use super::placed::weight;
use crate::{Bounds, Layout, Settings};

pub struct ZoneField<'a> {
    layout: &'a Layout,
    /// Softest first, each with the logarithm of its stiffness.
    zones: Vec<(PlacedZone<'a>, f32)>,
    max_displacement: f32,
}

impl<'a> ZoneField<'a> {
    pub fn new(settings: &'a Settings, layout: &'a Layout) -> Self {
        let placed = settings.zones.placed(layout).into_iter();
        let zones = placed
            .filter(|zone| {
                zone.bounds
                    .intersection(layout.bounds())
                    .size()
                    .min_element()
                    >= 0.0
            })
            .map(|zone| (zone, libm::logf(zone.zone.stiffness as f32)));
        Self {
            layout,
            zones: zones.collect(),
            max_displacement: settings.dents.max_displacement,
        }
    }

    /// The stiffer zone wins, by as much as its weight.
    pub fn stiffness_at(&self, point: Vec3) -> f32 {
        let blend =
            |log: f32, (zone, own): &(PlacedZone, f32)| log + (own - log) * zone.weight_at(point);
        libm::expf(self.zones.iter().fold(0.0, blend))
    }

    /// The furthest that hits may move the metal at `point`. The smallest cap wins.
    pub fn cap_at(&self, point: Vec3) -> f32 {
        let caps = self
            .zones
            .iter()
            .map(|(zone, _)| self.faded_cap(zone, zone.weight_at(point)));
        caps.fold(self.max_displacement, f32::min)
    }

    /// Each node's cap, if any zone has one. A core's cap holds on every node that a point of the
    /// core interpolates.
    pub(crate) fn node_caps(&self) -> Option<Vec<f32>> {
        let layout = self.layout;
        let (origin, cell) = (layout.bounds().min, layout.cell());
        let mut caps = None;
        for (zone, _) in &self.zones {
            if zone.cap(self.max_displacement) < self.max_displacement {
                let caps =
                    caps.get_or_insert_with(|| vec![self.max_displacement; layout.node_count()]);
                let core = Bounds {
                    min: origin + (((zone.full_reach.min - origin) / cell).floor() - 0.01) * cell,
                    max: origin + (((zone.full_reach.max - origin) / cell).ceil() + 0.01) * cell,
                };
                let reach = zone.reach.union(core);
                for node in layout.nodes_in(reach) {
                    let weight = weight(&reach, &core, layout.position(node));
                    caps[node] = caps[node].min(self.faded_cap(zone, weight));
                }
            }
        }
        caps
    }

    fn faded_cap(&self, zone: &PlacedZone, weight: f32) -> f32 {
        let cap = zone.cap(self.max_displacement);
        cap + (self.max_displacement - cap) * (1.0 - weight)
    }
}

//! The stiffness and the depth cap that all of a body's zones give together.

use glam::Vec3;

use super::PlacedZone;
use super::placed::weight;
use crate::box_index::BoxIndex;
use crate::{Bounds, Layout, Settings};

pub struct ZoneField<'a> {
    /// Softest first, each with the logarithm of its stiffness.
    zones: Vec<(PlacedZone<'a>, f32)>,
    index: BoxIndex,
    caps: Caps<'a>,
}

impl<'a> ZoneField<'a> {
    pub fn new(settings: &'a Settings, layout: &'a Layout) -> Self {
        let placed = settings.zones.placed(layout).into_iter();
        let zones: Vec<_> = placed
            .filter(|zone| applies(zone, layout))
            .map(|zone| (zone, libm::logf(zone.zone.stiffness as f32)))
            .collect();
        Self {
            index: BoxIndex::new(layout.bounds(), zones.iter().map(|(zone, _)| zone.reach)),
            zones,
            caps: Caps::new(settings, layout),
        }
    }

    /// The stiffer zone wins, by as much as its weight.
    pub fn stiffness_at(&self, point: Vec3) -> f32 {
        let blend = |log: f32, place: usize| {
            let (zone, own) = &self.zones[place];
            log + (own - log) * zone.weight_at(point)
        };
        libm::expf(self.index.near(point).fold(0.0, blend))
    }

    /// The furthest that hits may move the metal at `point`. The smallest cap wins.
    pub fn cap_at(&self, point: Vec3) -> f32 {
        self.caps.at(point)
    }

    pub(crate) fn node_caps(&self) -> Option<Vec<f32>> {
        self.caps.of_nodes()
    }
}

/// The depth caps alone.
pub(crate) struct Caps<'a> {
    layout: &'a Layout,
    /// The zones that have a cap, the smallest first.
    zones: Vec<PlacedZone<'a>>,
    index: BoxIndex,
    max_displacement: f32,
    /// The cap away from every zone. Rounding may leave it a bit under `max_displacement`.
    elsewhere: f32,
}

impl<'a> Caps<'a> {
    pub fn new(settings: &'a Settings, layout: &'a Layout) -> Self {
        let most = settings.dents.furthest(layout.skin());
        let mut zones = (settings.zones).placed_if(layout, |zone| zone.max_depth > 0.0);
        zones.retain(|zone| zone.cap(most) < most && applies(zone, layout));
        zones.sort_by(|a, b| a.cap(most).total_cmp(&b.cap(most)));
        let faded_out = zones.iter().map(|zone| faded_cap(zone, most, 0.0));
        Self {
            layout,
            index: BoxIndex::new(layout.bounds(), zones.iter().map(|zone| zone.reach)),
            max_displacement: most,
            elsewhere: faded_out.fold(most, f32::min),
            zones,
        }
    }

    pub fn at(&self, point: Vec3) -> f32 {
        let (most, mut least) = (self.max_displacement, self.elsewhere);
        for zone in self.index.near(point).map(|place| &self.zones[place]) {
            if least <= zone.cap(most) {
                break;
            }
            least = least.min(faded_cap(zone, most, zone.weight_at(point)));
        }
        least
    }

    /// Each node's cap, if any zone has one. A core's cap holds on every node that a point of the
    /// core interpolates.
    fn of_nodes(&self) -> Option<Vec<f32>> {
        let (layout, most) = (self.layout, self.max_displacement);
        let (origin, cell) = (layout.bounds().min, layout.cell());
        let mut caps = None;
        for zone in &self.zones {
            let caps = caps.get_or_insert_with(|| vec![most; layout.node_count()]);
            let core = Bounds {
                min: origin + (((zone.full_reach.min - origin) / cell).floor() - 0.01) * cell,
                max: origin + (((zone.full_reach.max - origin) / cell).ceil() + 0.01) * cell,
            };
            let reach = zone.reach.union(core);
            for node in layout.nodes_in(reach) {
                let weight = weight(&reach, &core, layout.position(node));
                caps[node] = caps[node].min(faded_cap(zone, most, weight));
            }
        }
        caps
    }
}

fn applies(zone: &PlacedZone, layout: &Layout) -> bool {
    let inside = zone.bounds.intersection(layout.bounds());
    inside.size().min_element() >= 0.0
}

fn faded_cap(zone: &PlacedZone, max_displacement: f32, weight: f32) -> f32 {
    let cap = zone.cap(max_displacement);
    cap + (max_displacement - cap) * (1.0 - weight)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Profile;
    use crate::zones::{MAX_ZONES, Zone};

    const SIZE: Vec3 = Vec3::new(1.8, 1.2, 4.4);

    /// Scattered evenly over the body and a little past it.
    fn spot(number: usize) -> Vec3 {
        let steps = Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5);
        ((steps * number as f32).fract() - 0.5) * SIZE * 1.2
    }

    fn body_with_zones(size: Vec3) -> (Settings, Layout) {
        let zone = |number: usize| Zone {
            bounds: Bounds::centered(spot(number), size).into(),
            stiffness: 0.3 + (number % 11) as f64 * 0.4,
            max_depth: (number % 17) as f64 * 0.043,
            mirrored: number.is_multiple_of(3),
            ..Zone::default()
        };
        let profile = Profile {
            zones: (0..MAX_ZONES).map(zone).map(Some).collect(),
            ..Profile::default()
        };
        let (settings, body) = (profile.check().0, Bounds::centered(Vec3::ZERO, SIZE));
        let layout = Layout::fit(&settings.lattice, body, body).unwrap();
        (settings, layout)
    }

    #[test]
    fn a_point_reads_exactly_what_all_the_zones_give_together() {
        for size in [0.05, 0.4, 2.0] {
            let (settings, layout) = body_with_zones(Vec3::splat(size));
            let (field, most) = (
                ZoneField::new(&settings, &layout),
                settings.dents.furthest(layout.skin()),
            );
            for point in (300..2000).map(spot) {
                let (mut log, mut cap) = (0.0, most);
                for (zone, own) in &field.zones {
                    log += (own - log) * zone.weight_at(point);
                    cap = cap.min(faded_cap(zone, most, zone.weight_at(point)));
                }
                assert_eq!(field.stiffness_at(point), libm::expf(log));
                assert_eq!(field.cap_at(point), cap);
            }
        }
    }

    #[test]
    fn a_point_looks_only_at_the_zones_around_it() {
        let (settings, layout) = body_with_zones(Vec3::splat(0.3));
        let field = ZoneField::new(&settings, &layout);
        for index in [&field.index, &field.caps.index] {
            let looks = (300..2000).map(|number| index.near(spot(number)).count());
            assert!((1..=12).contains(&looks.max().unwrap()));
        }
    }
}

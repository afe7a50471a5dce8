//! What a slide does to the paint: it wears it, lines it, and rubs the dirt off.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::quantities::{Direction, Length, Point};
use crate::{Bounds, Lattice, Settings, dent};

/// The most places along its travel at which a contact is tried against a node.
const MOST_STEPS: f32 = 128.0;

/// One report of a sliding contact, on the undamaged body.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scrape {
    /// The box around the contact's points when the report began.
    corner: Point,
    size: Point,
    /// How far that box moved along the body.
    travel: Point,
    axis: Direction,
    distance: Length,
    /// The length of the whole slide that this report is part of, so far.
    slide: Length,
}

/// The scrape of a physics contact. Across its travel it marks only what it touches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stripe {
    scrape: Scrape,
    /// Of the surfaces that rub. Coarse, because a scraping body sends many.
    normal: [i8; 3],
}

impl Stripe {
    pub fn new(scrape: Scrape, normal: Vec3) -> Self {
        let normal = (normal.normalize_or_zero() * 127.0).round();
        Self {
            scrape,
            normal: normal.to_array().map(|part| part as i8),
        }
    }

    pub(crate) fn apply(&self, lattice: &mut Lattice, settings: &Settings) {
        let normal = Vec3::from_array(self.normal.map(f32::from));
        let across = normal.cross(self.scrape.axis.get()).normalize_or_zero();
        let cell = (lattice.layout().cell() * across).length();
        let height = self.scrape.size.get().abs().dot(across * across);
        // A node is marked in full or not at all, because a long slide would wear through a soft
        // edge. The nodes on both sides of the middle are marked, however thin the contact is.
        let margin = (cell - height / 2.0).max(cell / 4.0);
        self.scrape.mark(lattice, settings, across, margin);
    }
}

impl Scrape {
    pub(crate) fn new(patch: Bounds, travel: Vec3, axis: Vec3, distance: f32, slide: f32) -> Self {
        Self {
            corner: Point::new(patch.min),
            size: Point::new(patch.size()),
            travel: Point::new(travel),
            axis: Direction::new(axis),
            distance: Length::new(distance),
            slide: Length::new(slide),
        }
    }

    /// A slide on one spot of the undamaged or the dented skin. `None` if it is too slow to count.
    pub fn at(
        lattice: &Lattice,
        settings: &Settings,
        point: Vec3,
        velocity: Vec3,
        seconds: f32,
    ) -> Option<Self> {
        let speed = velocity.as_dvec3().length() as f32;
        let distance = speed * seconds.min(settings.reports.max_scrape_dt);
        let point = lattice.straight_point(point);
        let pushed = lattice.dent_at(point).try_normalize();
        let point = pushed
            .and_then(|inward| dent::rest_point(lattice, point, inward))
            .unwrap_or(point);
        let patch = Bounds {
            min: point,
            max: point,
        };
        (speed > settings.paint.min_scrape_speed && distance > 0.0)
            .then(|| Self::new(patch, Vec3::ZERO, velocity, distance, distance))
    }

    /// The same report, for a contact that may lie on the dented skin: collision that follows the
    /// dents touches there.
    pub fn on_rest_skin(self, lattice: &Lattice, inward: Vec3) -> Self {
        let center = lattice.straight_point(self.corner.get() + self.size.get() / 2.0);
        let corner = center - self.size.get() / 2.0;
        let inward = lattice.bend_turn_at(center).transpose() * inward;
        let rest = dent::rest_point(lattice, center, inward).unwrap_or(center);
        let sunk = (center - rest).dot(inward).max(0.0);
        Self {
            corner: Point::new(corner - inward * sunk),
            ..self
        }
    }

    pub(crate) fn apply(&self, lattice: &mut Lattice, settings: &Settings) {
        self.mark(lattice, settings, Vec3::ZERO, 0.0);
    }

    /// Along `across`, if that is a unit vector, it reaches only `margin` past the contact.
    fn mark(&self, lattice: &mut Lattice, settings: &Settings, across: Vec3, margin: f32) {
        let (layout, paint) = (*lattice.layout(), &settings.paint);
        let (corner, travel, axis) = (self.corner.get(), self.travel.get(), self.axis.get());
        let patch = Bounds {
            min: corner,
            max: corner + self.size.get().abs(),
        };
        let distance = self.distance.metres();
        if distance <= 0.0 || axis == Vec3::ZERO {
            return;
        }
        // Nodes lie off the skin, and so further from the contact than the metal that they stand for.
        let cell = layout.cell_size();
        let radius = (paint.scrape_radius * paint.scrape_radius + cell * cell / 3.0)
            .sqrt()
            .max(cell * 2.0);
        let steps = (travel.length() / cell * 2.0).ceil().clamp(1.0, MOST_STEPS);
        let end = Bounds {
            min: patch.min + travel,
            max: patch.max + travel,
        };

        for node in layout.nodes_in(patch.union(end).grown(radius + cell / 2.0)) {
            let position = layout.position(node);
            // The edge is a cell wide, so that it does not matter where it falls among the nodes.
            let reach = (0..steps as u32).map(|step| {
                let at = position - travel * ((step as f32 + 0.5) / steps);
                let offset = at - patch.closest_point(at);
                let beside = offset.dot(across);
                if beside.abs() > margin {
                    return 0.0;
                }
                ((radius - (offset - across * beside).length()) / cell + 0.5).clamp(0.0, 1.0)
            });
            let (total, most) = reach.fold((0.0, 0.0_f32), |(total, most), reach| {
                (total + reach, most.max(reach))
            });
            let slid = distance * total / steps;
            if settings.dents.enabled && slid > 0.0 {
                let (worn, lined) = (slid * paint.scrape_rate, slid * paint.scratch_rate);
                let length = self.slide.metres() * most;
                (lattice.wear).update(node, |it| it.add(worn, paint.max_paint_wear));
                (lattice.scratches)
                    .update(node, |it| it.add(lined, paint.max_scratch, axis, length));
            }
            if settings.dirt.enabled {
                lattice.dirt.rub(node, slid * settings.dirt.rub_rate);
            }
        }
        lattice.dirt.trim();
    }
}

//! Dust, mud, snow and wet.
//!
//! [`Spray`] and [`Weather`] gather what wheels and volumes give into [`Soiling`]s, and only those
//! change a body.

mod pattern;
mod pool;
mod spray;
mod stride;
mod throw;
mod weather;

use glam::Vec3;
use serde::{Deserialize, Serialize};

pub use crate::dirt_layer::{DirtKind, Dose, Rounding};
use crate::dirt_layer::{FULL, fade};
use crate::{Bounds, Lattice, Length, Point, Settings};
pub use pool::{Pool, Puddle};
pub use spray::{Spray, Wheel};
pub use stride::Stride;
pub use throw::Throw;
pub use weather::{Exposure, Weather};

/// The greatest strength of a ground or a volume. 1 is ordinary.
pub const MAX_STRENGTH: f32 = 100.0;

/// A change to a body's dirt. Amounts are thousandths, and negative ones remove dirt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Soiling {
    /// So much of each kind, over the whole body.
    Coat([i16; 4]),
    /// All of the amount within half the radius, and none past the radius.
    Splash {
        dose: Dose,
        point: Point,
        radius: Length,
    },
    Throw(Throw),
    /// A coat, and then so much wet on what stands in each pool.
    Weather {
        coat: [i16; 4],
        pools: [Option<(Pool, i16)>; 2],
    },
    /// Over the whole body.
    Dose(Dose),
}

impl Soiling {
    /// `amount` is a share of a full coat. `None` if it is nothing.
    pub fn dose(kind: DirtKind, amount: f32) -> Option<Self> {
        Dose::new(kind, amount).map(Self::Dose)
    }

    pub fn splash(kind: DirtKind, point: Vec3, radius: f32, amount: f32) -> Option<Self> {
        Some(Self::Splash {
            dose: Dose::new(kind, amount)?,
            point: Point::new(point),
            radius: Length::new(radius),
        })
    }

    /// Whether it is too little to change a node, and only adds to what is owed.
    pub(crate) fn is_faint(&self, lattice: &Lattice) -> bool {
        let mut doses = lattice.dirt.doses;
        match *self {
            Self::Dose(dose) => doses.coat(dose) == 0,
            Self::Splash { dose, .. } => doses.splash(dose).is_none(),
            _ => false,
        }
    }

    pub(crate) fn apply(&self, lattice: &mut Lattice, settings: &Settings) {
        if !settings.dirt.enabled {
            return;
        }
        let (layout, dirt) = (*lattice.layout(), &mut lattice.dirt);
        let nodes = layout.node_count();
        match self {
            Self::Coat(coat) => dirt.coat(nodes, *coat),
            Self::Dose(dose) => {
                let mut coat = [0; 4];
                coat[dose.kind as usize] = dirt.doses.coat(*dose);
                if coat == [0; 4] {
                    return;
                }
                dirt.coat(nodes, coat);
            }
            Self::Splash {
                dose,
                point,
                radius,
            } => {
                let Some((amount, rounding)) = dirt.doses.splash(*dose) else {
                    return;
                };
                // A smaller one could fall between the nodes.
                let (point, radius) = (point.get(), radius.metres().max(layout.cell_size()));
                let reach = Bounds {
                    min: point - radius,
                    max: point + radius,
                };
                for node in layout.nodes_in(reach) {
                    let share = fade(layout.position(node).distance(point), radius / 2.0, radius);
                    dirt.add_up_to(node, dose.kind, rounding.share_of(amount, share), FULL);
                }
            }
            Self::Throw(throw) => throw.land(&layout, dirt),
            Self::Weather { coat, pools } => {
                dirt.coat(nodes, *coat);
                for (pool, amount) in pools.iter().flatten() {
                    pool.soak(&layout, dirt, *amount);
                }
            }
        }
        dirt.forgive_if_clean();
    }
}

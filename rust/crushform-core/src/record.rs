//! What an authority passes on: its events, and what its signals said.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Direction, Event, Length, Point};

/// The longest name of what was hit, in bytes. A longer one is left out.
pub(crate) const LONGEST_NAME: usize = 512;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Record {
    Event(Event),
    /// With the name of what was touched, or an empty one.
    Notice(Notice, String),
}

impl Record {
    pub fn notice(notice: Notice, other: String) -> Self {
        let is_short = other.len() <= LONGEST_NAME;
        Self::Notice(notice, if is_short { other } else { String::new() })
    }

    /// Whether it is one of a stream, and so may wait for the next to share a packet.
    pub(crate) fn can_wait(&self) -> bool {
        matches!(
            self,
            Self::Event(Event::Scrape(_) | Event::Stripe(_) | Event::Dirt(_))
                | Self::Notice(Notice::Scraped(_), _)
        )
    }
}

/// A signal, in the body's frame, so that it is raised where each peer shows the body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notice {
    Dented {
        point: Point,
        direction: Direction,
        depth: Length,
    },
    Scraped(Slide),
    Crashed {
        point: Point,
        direction: Direction,
        centimetres_a_second: u32,
    },
}

/// Coarse, because a scraping body sends many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slide {
    millimetres: [i32; 3],
    normal: [i8; 3],
    centimetres_a_second: [i32; 3],
}

impl Notice {
    pub fn dented(point: Vec3, direction: Vec3, depth: f32) -> Self {
        Self::Dented {
            point: Point::new(point),
            direction: Direction::new(direction),
            depth: Length::new(depth),
        }
    }

    pub fn scraped(point: Vec3, normal: Vec3, velocity: Vec3) -> Self {
        let whole = |vector: Vec3| vector.round().as_ivec3().to_array();
        Self::Scraped(Slide {
            millimetres: whole(point * 1000.0),
            normal: whole(normal.normalize_or_zero() * 127.0).map(|part| part as i8),
            centimetres_a_second: whole(velocity * 100.0),
        })
    }
}

impl Slide {
    pub fn point(&self) -> Vec3 {
        Vec3::from_array(self.millimetres.map(|part| part as f32)) / 1000.0
    }

    pub fn normal(&self) -> Vec3 {
        Vec3::from_array(self.normal.map(f32::from)).normalize_or_zero()
    }

    pub fn velocity(&self) -> Vec3 {
        Vec3::from_array(self.centimetres_a_second.map(|part| part as f32)) / 100.0
    }
}

/// What a [`Notice`] says, unrounded and in any space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    /// Its point, direction and depth.
    Dent(Vec3, Vec3, f32),
    /// Its point, normal and velocity.
    Scrape(Vec3, Vec3, Vec3),
    /// Its point, direction and barrier speed.
    Crash(Vec3, Vec3, f32),
}

impl Touch {
    pub fn placed(self, by: Affine3A) -> Self {
        let (moved, turned) = (|it| by.transform_point3(it), |it| by.transform_vector3(it));
        match self {
            Self::Dent(at, direction, depth) => Self::Dent(moved(at), turned(direction), depth),
            Self::Crash(at, direction, speed) => Self::Crash(moved(at), turned(direction), speed),
            Self::Scrape(at, normal, velocity) => {
                Self::Scrape(moved(at), turned(normal), turned(velocity))
            }
        }
    }
}

impl From<Touch> for Notice {
    fn from(touch: Touch) -> Self {
        match touch {
            Touch::Dent(point, direction, depth) => Self::dented(point, direction, depth),
            Touch::Scrape(point, normal, velocity) => Self::scraped(point, normal, velocity),
            Touch::Crash(point, direction, speed) => Self::Crashed {
                point: Point::new(point),
                direction: Direction::new(direction),
                centimetres_a_second: (speed * 100.0).round() as u32,
            },
        }
    }
}

impl From<Notice> for Touch {
    fn from(notice: Notice) -> Self {
        match notice {
            Notice::Dented {
                point,
                direction,
                depth,
            } => Self::Dent(point.get(), direction.get(), depth.metres()),
            Notice::Crashed {
                point,
                direction,
                centimetres_a_second: speed,
            } => Self::Crash(point.get(), direction.get(), speed as f32 / 100.0),
            Notice::Scraped(it) => Self::Scrape(it.point(), it.normal(), it.velocity()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_touch_is_raised_where_each_peer_shows_the_body() {
        let here = Affine3A::from_translation(Vec3::X * 5.0);
        let there = Affine3A::from_scale(Vec3::new(-1.0, 1.0, -1.0));
        let sent = |touch: Touch| Touch::from(Notice::from(touch.placed(here.inverse())));
        let dent = sent(Touch::Dent(Vec3::X * 6.0, Vec3::Z, 0.25)).placed(there);
        assert_eq!(dent, Touch::Dent(-Vec3::X, -Vec3::Z, 0.25));
        let scrape = sent(Touch::Scrape(Vec3::X * 6.0, Vec3::Y, Vec3::Z * 3.0)).placed(there);
        assert_eq!(scrape, Touch::Scrape(-Vec3::X, Vec3::Y, Vec3::Z * -3.0));
    }
}

//! Emits the deformer's signals so that a handler may call back into it, or free it.

use godot::prelude::*;

use super::CrushformDeformer;
use crate::body::Body;
use crate::contacts;

pub enum News {
    Dented {
        point: Vector3,
        direction: Vector3,
        depth: f32,
        collider: Option<u64>,
    },
    Scraped {
        point: Vector3,
        normal: Vector3,
        velocity: Vector3,
        collider: Option<u64>,
    },
    Repaired,
    Washed,
    /// Any other signal, by its name.
    Signal(&'static str, Vec<Variant>),
}

/// Emits all the news, with the deformer unborrowed. What a handler causes waits its turn, so a
/// handler that hits the body again cannot overflow the stack.
pub fn announce(mut deformer: Gd<CrushformDeformer>) {
    let mut bound = deformer.bind_mut();
    bound.finish_tick();
    bound.body.iter_mut().for_each(Body::send_mail);
    if std::mem::replace(&mut bound.is_announcing, true) {
        return;
    }
    drop(bound);
    for _ in 0..MOST_AT_ONCE {
        let Some(news) = deformer.bind_mut().next_news() else {
            break;
        };
        match news {
            News::Dented {
                point,
                direction,
                depth,
                collider,
            } => {
                let other = collider.and_then(contacts::node_of);
                deformer.signals().dented().emit(
                    point,
                    direction,
                    f64::from(depth),
                    other.as_ref(),
                );
            }
            News::Scraped {
                point,
                normal,
                velocity,
                collider,
            } => {
                let other = collider.and_then(contacts::node_of);
                deformer
                    .signals()
                    .scraped()
                    .emit(point, normal, velocity, other.as_ref());
            }
            News::Repaired => {
                deformer.bind_mut().wreck.thresholds = Default::default();
                deformer.signals().repaired().emit();
            }
            News::Washed => deformer.signals().washed().emit(),
            News::Signal(name, arguments) => {
                deformer.emit_signal(name, &arguments);
            }
        }
        if !deformer.is_instance_valid() {
            return;
        }
    }
    let mut deformer = deformer.bind_mut();
    deformer.is_announcing = false;
    let body = deformer.body.as_mut();
    let happenings = body.map_or(0, |body| std::mem::take(&mut body.happenings).len());
    if happenings + std::mem::take(&mut deformer.news).len() > 0 {
        godot_error!(
            "CrushformDeformer: its signal handlers caused more than {MOST_AT_ONCE} signals in a row, and the \
             rest were dropped. Do not hit or repair the body every time that it says so."
        );
    }
}

/// The most signals in one chain of handlers. Without a limit, such a chain could hang the game.
const MOST_AT_ONCE: usize = 1000;

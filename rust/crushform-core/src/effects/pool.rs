//! Shares a few emitters and sound players among all the cars of a game.

/// How much nearer the camera an effect must be to cut another short, in metres. Without it, two
/// cars side by side would take one emitter from each other in turn.
const CLEARLY_NEARER: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Sparks,
    Flakes,
    Crumbs,
    Smoke,
    ImpactSound,
    ScrapeSound,
    GlassSound,
}

impl Effect {
    /// How many may run at once in the whole game.
    pub fn cap(self) -> usize {
        match self {
            Self::Smoke => 16,
            Self::Crumbs => 12,
            Self::Sparks | Self::Flakes => 8,
            Self::ImpactSound => 6,
            Self::ScrapeSound | Self::GlassSound => 4,
        }
    }

    /// It runs until it is stopped.
    pub fn lasts(self) -> bool {
        matches!(self, Self::Sparks | Self::Smoke | Self::ScrapeSound)
    }

    pub fn is_sound(self) -> bool {
        matches!(
            self,
            Self::ImpactSound | Self::ScrapeSound | Self::GlassSound
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Make,
    /// The place of one among those that exist.
    Take(usize),
    Skip,
}

/// What serves an effect that is `distance` from the camera. `existing` has the distance of each
/// one of its kind that is running and `None` for each that is idle, longest unused first.
pub fn choose(effect: Effect, existing: &[Option<f32>], distance: f32) -> Choice {
    if let Some(idle) = existing.iter().position(Option::is_none) {
        return Choice::Take(idle);
    }
    if existing.len() < effect.cap() {
        return Choice::Make;
    }
    // A new burst matters more than one as near that is half over.
    let lead = if effect.lasts() { 1.0 } else { -1.0 } * CLEARLY_NEARER;
    let running = existing.iter().flatten().enumerate();
    let farthest = running.min_by(|a, b| b.1.total_cmp(a.1));
    let beaten = farthest.filter(|(_, far)| distance + lead < **far);
    beaten.map_or(Choice::Skip, |(index, _)| Choice::Take(index))
}

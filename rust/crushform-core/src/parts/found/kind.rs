//! The kinds of part.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PartKind {
    Bumper,
    Door,
    Lid,
    Wing,
    Mirror,
    Spoiler,
    Plate,
    Lamp,
    Wheel,
    Other,
}

impl PartKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Bumper => "bumper",
            Self::Door => "door",
            Self::Lid => "lid",
            Self::Wing => "wing",
            Self::Mirror => "mirror",
            Self::Spoiler => "spoiler",
            Self::Plate => "plate",
            Self::Lamp => "lamp",
            Self::Wheel => "wheel",
            Self::Other => "other",
        }
    }

    /// Whether it is a piece of the body's skin, which carries smaller things.
    pub fn is_panel(self) -> bool {
        matches!(self, Self::Bumper | Self::Door | Self::Lid | Self::Wing)
    }
}

/// What the user says that something is. `None` is no part: it stays on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice(pub Option<PartKind>);

impl Choice {
    pub const ALL: [Self; 10] = [
        Self(None),
        Self(Some(PartKind::Bumper)),
        Self(Some(PartKind::Door)),
        Self(Some(PartKind::Lid)),
        Self(Some(PartKind::Wing)),
        Self(Some(PartKind::Mirror)),
        Self(Some(PartKind::Spoiler)),
        Self(Some(PartKind::Plate)),
        Self(Some(PartKind::Lamp)),
        Self(Some(PartKind::Other)),
    ];

    pub fn name(self) -> &'static str {
        self.0.map_or("none", PartKind::name)
    }

    pub fn from_name(name: &str) -> Option<Self> {
        let is_it = |choice: &Self| choice.name().eq_ignore_ascii_case(name);
        Self::ALL.into_iter().find(is_it)
    }
}

//! The roles that a surface can have.

/// What a surface is made of, which decides how it shows damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// Dents, creases and chips.
    Paint,
    /// Bends with its frame, and stays smooth.
    Glass,
    /// Dents, and has no paint to lose.
    Trim,
    /// Trim that dirt does not reach.
    Interior,
    /// Keeps its shape.
    Wheel,
    /// Is left alone.
    Ignore,
}

impl Role {
    pub const ALL: [Self; 6] = [
        Self::Paint,
        Self::Glass,
        Self::Trim,
        Self::Interior,
        Self::Wheel,
        Self::Ignore,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Paint => "paint",
            Self::Glass => "glass",
            Self::Trim => "trim",
            Self::Interior => "interior",
            Self::Wheel => "wheel",
            Self::Ignore => "ignore",
        }
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL
            .into_iter()
            .find(|role| role.name().eq_ignore_ascii_case(name))
    }

    pub fn dents(self) -> bool {
        matches!(
            self,
            Self::Paint | Self::Glass | Self::Trim | Self::Interior
        )
    }

    /// How strongly folds crease the shading, from 0 to 1.
    pub fn crease(self) -> f32 {
        match self {
            Self::Paint => 1.0,
            Self::Trim | Self::Interior => 0.5,
            Self::Glass | Self::Wheel | Self::Ignore => 0.0,
        }
    }
}

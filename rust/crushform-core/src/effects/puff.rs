//! The sprite of steam and smoke.

use glam::Vec2;

use super::dice::Dice;

/// In pixels.
pub const PUFF_SIDE: usize = 64;
const LUMPS: usize = 40;

/// A ragged cloud that is clear at its border: a brightness and an alpha for each pixel.
pub fn puff() -> Vec<u8> {
    let mut dice = Dice::new(0);
    let mut lump = || {
        let centre = Vec2::from_angle(dice.between(0.0, 6.3)) * dice.between(0.0, 0.4).sqrt();
        (centre, dice.between(0.16, 0.4))
    };
    let lumps: Vec<_> = (0..LUMPS).map(|_| lump()).collect();
    let pixel = |index: usize| {
        let place = Vec2::new((index % PUFF_SIDE) as f32, (index / PUFF_SIDE) as f32);
        let at = place / (PUFF_SIDE - 1) as f32 * 2.0 - 1.0;
        let bump = |at: Vec2| (1.0 - at.length_squared()).max(0.0).powi(2);
        let each = lumps
            .iter()
            .map(|&(centre, size)| bump((at - centre) / size));
        let cover = 1.0 - (-each.sum::<f32>()).exp();
        let alpha = (0.3 + 0.7 * cover) * bump(at);
        [0.8 + 0.2 * cover, alpha].map(|it| (it * 255.0) as u8)
    };
    (0..PUFF_SIDE * PUFF_SIDE).flat_map(pixel).collect()
}

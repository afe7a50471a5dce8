//! The sounds of a crash, made from noise and ringing modes, and how loud each is played.

use std::f32::consts::TAU;

use super::dice::Dice;

/// In hertz.
pub const SAMPLE_RATE: u32 = 32_000;
const RATE: f32 = SAMPLE_RATE as f32;
/// The barrier speed from which metal is heard to fold, and the one that is loudest, in m/s.
const CRUNCH_FROM: f32 = 5.0;
const LOUDEST_CRASH: f32 = 25.0;
/// The sliding speed that is loudest, in m/s.
const LOUDEST_SLIDE: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Knock,
    Crunch,
    /// A loop.
    Scrape,
    Glass,
}

/// A sound, and how to play it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playing {
    pub sound: Sound,
    pub decibels: f32,
    pub pitch: f32,
}

impl Playing {
    /// `speed` is the barrier speed.
    pub fn impact(speed: f32) -> Self {
        let share = (speed / LOUDEST_CRASH).clamp(0.02, 1.0);
        Self {
            sound: match speed < CRUNCH_FROM {
                true => Sound::Knock,
                false => Sound::Crunch,
            },
            decibels: 20.0 * share.log10(),
            pitch: 1.15 - 0.3 * share,
        }
    }

    pub fn scrape(speed: f32) -> Self {
        let share = (speed / LOUDEST_SLIDE).clamp(0.02, 1.0);
        Self {
            sound: Sound::Scrape,
            decibels: 14.0 * share.log10() - 6.0,
            pitch: 0.7 + 0.5 * share,
        }
    }

    /// `radius` is that of the ball that the crumbs start in.
    pub fn glass(radius: f32) -> Self {
        let share = (radius / 0.45).clamp(0.1, 1.0);
        Self {
            sound: Sound::Glass,
            decibels: 10.0 * share.log10() - 5.0,
            pitch: 1.25 - 0.35 * share,
        }
    }
}

impl Sound {
    pub const ALL: [Self; 4] = [Self::Knock, Self::Crunch, Self::Scrape, Self::Glass];

    /// How many versions of it are worth making, so that a pile-up does not repeat itself.
    pub fn takes(self) -> u64 {
        if self == Self::Scrape { 1 } else { 3 }
    }

    /// One channel, at [`SAMPLE_RATE`].
    pub fn samples(self, take: u64) -> Vec<i16> {
        let dice = &mut Dice::new(self as u64 * 100 + take);
        let wave = match self {
            Self::Knock => faded(blow(dice, 0.35, 0.012)),
            Self::Crunch => faded(blow(dice, 0.9, 0.11)),
            Self::Scrape => grinding(dice),
            Self::Glass => faded(shattering(dice)),
        };
        let to_whole = |it: f32| (it * 0.9 * f32::from(i16::MAX)) as i16;
        normalised(wave).into_iter().map(to_whole).collect()
    }
}

/// A thump, and the snaps of sheet metal that folds for about `folding` seconds.
fn blow(dice: &mut Dice, seconds: f32, folding: f32) -> Vec<f32> {
    let mut wave = vec![0.0; (seconds * RATE) as usize];
    for _ in 0..(folding * 2400.0) as usize {
        let start = -folding * dice.between(0.004, 1.0).ln();
        let loudness = dice.between(0.0, 1.0).powi(3) * (-start / (2.0 * folding)).exp();
        let hertz = dice.pitch(180.0, 5000.0);
        let decay = dice.between(2.0, 14.0) / hertz;
        ring(&mut wave, start, hertz, decay, loudness);
    }
    for _ in 0..8 {
        let (hertz, decay) = (dice.pitch(110.0, 900.0), dice.between(0.02, 0.05));
        ring(&mut wave, 0.0, hertz, decay + folding / 2.0, 0.18);
    }
    for (start, hertz) in [(0.0, 84.0), (0.012, 57.0)] {
        let hertz = hertz * dice.between(0.9, 1.1);
        ring(&mut wave, start, hertz, 0.04 + folding / 2.0, 1.0);
    }
    add_hiss(&mut wave, dice, 0.25, folding, 1.3);
    let overdriven = |it: f32| (2.0 * it).tanh();
    normalised(wave).into_iter().map(overdriven).collect()
}

/// A burst, and crumbs that go on landing.
fn shattering(dice: &mut Dice) -> Vec<f32> {
    let mut wave = vec![0.0; (1.1 * RATE) as usize];
    for _ in 0..160 {
        let start = -0.17 * dice.between(0.006, 1.0).ln();
        let loudness = dice.between(0.2, 1.0).powi(2) * (-start / 0.35).exp();
        let (hertz, decay) = (dice.pitch(2200.0, 7500.0), dice.pitch(0.003, 0.03));
        ring(&mut wave, start, hertz, decay, loudness);
        ring(&mut wave, start, hertz * 1.73, decay / 2.0, loudness / 2.0);
    }
    ring(&mut wave, 0.0, 310.0, 0.015, 1.0);
    add_hiss(&mut wave, dice, 0.9, 0.05, 1.8);
    wave
}

/// Grit that rings a few of a panel's modes. What rings past the end is heard at the start, so the
/// loop has no seam.
fn grinding(dice: &mut Dice) -> Vec<f32> {
    const SECONDS: f32 = 1.5;
    let length = (SECONDS * RATE) as usize;
    let mut wave = vec![0.0; 2 * length];
    let modes: Vec<f32> = (0..14).map(|_| dice.pitch(500.0, 5200.0)).collect();
    for &mode in modes.iter().cycle().take(4000) {
        let (start, loudness) = (dice.between(0.0, SECONDS), dice.between(0.0, 1.0).powi(3));
        let (hertz, rings) = match dice.between(0.0, 1.0) < 0.3 {
            true => (mode * dice.between(0.99, 1.01), 12.0),
            false => (dice.pitch(150.0, 8000.0), 1.0),
        };
        ring(&mut wave, start, hertz, rings / hertz, loudness);
    }
    let (first, overhang) = wave.split_at(length);
    first.iter().zip(overhang).map(|(a, b)| a + b).collect()
}

/// Adds a tone that falls to a third of its loudness in each `decay` seconds.
fn ring(wave: &mut [f32], start: f32, hertz: f32, decay: f32, loudness: f32) {
    let turn = glam::Vec2::from_angle(TAU * hertz / RATE) * (-1.0 / (decay * RATE)).exp();
    let mut phase = glam::Vec2::X * loudness;
    let heard = wave.iter_mut().skip((start * RATE) as usize);
    for sample in heard.take((7.0 * decay * RATE) as usize) {
        *sample += phase.y;
        phase = turn.rotate(phase);
    }
}

/// Adds noise that dies away. A `brightness` of 1 is white, and less is duller.
fn add_hiss(wave: &mut [f32], dice: &mut Dice, brightness: f32, decay: f32, mut loudness: f32) {
    let (fall, mut noise) = ((-1.0 / (decay * RATE)).exp(), 0.0);
    for sample in wave.iter_mut().take((7.0 * decay * RATE) as usize) {
        noise += (dice.between(-1.0, 1.0) - noise) * brightness;
        *sample += noise * loudness;
        loudness *= fall;
    }
}

/// Starts and ends at silence, so that neither end clicks.
fn faded(mut wave: Vec<f32>) -> Vec<f32> {
    let last = (wave.len() - 1) as f32;
    for (index, sample) in wave.iter_mut().enumerate() {
        let (from_start, to_end) = (index as f32 / RATE, (last - index as f32) / RATE);
        *sample *= (from_start / 0.001).min(to_end / 0.1).min(1.0);
    }
    wave
}

fn normalised(wave: Vec<f32>) -> Vec<f32> {
    let peak = wave.iter().fold(0.0, |peak, it| it.abs().max(peak));
    wave.into_iter().map(|it| it / peak).collect()
}

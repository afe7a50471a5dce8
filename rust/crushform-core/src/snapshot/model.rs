//! Predicts each number of a lattice from those before it, and codes only the surprise.
//!
//! Every constant and the order of every operation here is part of the file format.

use glam::UVec3;

use super::coder::{Coder, Odds};

/// One number for each node, in the lattice's order.
pub(super) type Plane = Vec<i32>;

/// The earlier nodes that predict one: how far back along X, Y and Z, and the weight that each
/// starts with. The first three share a face with it.
const TAPS: [([i32; 3], f32); 12] = [
    ([1, 0, 0], 0.7),
    ([0, 1, 0], 0.7),
    ([0, 0, 1], 0.7),
    ([1, 1, 0], -0.45),
    ([1, 0, 1], -0.45),
    ([0, 1, 1], -0.45),
    ([1, 1, 1], 0.25),
    ([-1, 1, 0], 0.0),
    ([-1, 0, 1], 0.0),
    ([0, -1, 1], 0.0),
    ([2, 0, 0], 0.0),
    ([0, 2, 0], 0.0),
];
/// How many earlier planes lend their surprise at a node to the prediction.
const GUIDES: usize = 3;
const INPUTS: usize = TAPS.len() + GUIDES;
/// The share of each error that the weights make good.
const LEARNING_RATE: f32 = 0.03;

/// What coding a plane leaves for the planes after it.
struct Trace {
    /// The value less its prediction, or 0 where the value repeats a neighbour's.
    misses: Vec<i32>,
    /// Which neighbour's value it repeats, or 3 for none.
    repeats: Vec<u8>,
}

/// Writes the planes, or fills them if they are zero and `coder` reads. Stops when a reader runs out.
pub(super) fn code_planes(coder: &mut impl Coder, counts: UVec3, planes: &mut [Plane]) {
    let mut traces = Vec::new();
    for plane in planes {
        if coder.code(Odds::EVEN, plane.iter().any(|&value| value != 0)) {
            let guides = &traces[traces.len().saturating_sub(GUIDES)..];
            traces.push(Model::new().code_plane(coder, counts, plane, guides));
        }
    }
}

struct Model {
    weights: [f32; INPUTS],
    /// By the neighbour, which of the three are equal, which the last plane repeated, and whether
    /// the neighbour is zero.
    repeats: [[[[Odds; 2]; 4]; 8]; 3],
    /// By the class of the expected miss, whether the search goes up, and its step.
    widths: [[[Odds; 8]; 2]; 8],
    /// The bit after the leading one, by whether the miss is wider than expected.
    second_bits: [Odds; 2],
}

impl Model {
    fn new() -> Self {
        Self {
            weights: std::array::from_fn(|i| TAPS.get(i).map_or(0.0, |tap| tap.1)),
            repeats: [[[[Odds::EVEN; 2]; 4]; 8]; 3],
            widths: [[[Odds::EVEN; 8]; 2]; 8],
            second_bits: [Odds::EVEN; 2],
        }
    }

    fn code_plane(
        mut self,
        coder: &mut impl Coder,
        counts: UVec3,
        plane: &mut Plane,
        guides: &[Trace],
    ) -> Trace {
        let mut trace = Trace {
            misses: vec![0; plane.len()],
            repeats: vec![3; plane.len()],
        };
        let (row, slice) = (counts.x as usize, (counts.x * counts.y) as usize);
        let backs = TAPS.map(|([x, y, z], _)| (x + y * row as i32 + z * slice as i32) as usize);
        let mut usual_miss = 0;
        for node in 0..plane.len() {
            if coder.is_overrun() {
                break;
            }
            let faces = faces_of(node, row, slice);
            let around = faces.map(|face| face.map_or(0, |face| plane[face]));
            let lead = guides.last().map_or(3, |guide| guide.repeats[node]);
            if let Some(face) = self.code_repeat(coder, around, lead, plane[node]) {
                (plane[node], trace.repeats[node]) = (around[face], face as u8);
                continue;
            }

            let mean = around.iter().map(|&value| value as f32).sum::<f32>() / 3.0;
            let mut inputs = [0.0; INPUTS];
            for (input, back) in inputs.iter_mut().zip(backs) {
                let tap = node.checked_sub(back).filter(|&tap| tap < node);
                *input = tap.map_or(0.0, |tap| plane[tap] as f32 - mean);
            }
            for (input, guide) in inputs[TAPS.len()..].iter_mut().zip(guides) {
                *input = guide.misses[node] as f32;
            }
            let predicted = (mean + dot(&self.weights, &inputs) + 0.5) as i32;

            // In sixteenths: the mean of the three neighbours' misses and the plane's recent ones.
            let near = faces.iter().flatten();
            let near: u64 = near.map(|&face| size_of_miss(trace.misses[face])).sum();
            let expected = 4 * near + usual_miss / 4;
            let miss = self.code_miss(coder, expected, plane[node].wrapping_sub(predicted));
            (plane[node], trace.misses[node]) = (predicted.wrapping_add(miss), miss);
            usual_miss = usual_miss - usual_miss / 16 + size_of_miss(miss);

            let error = miss as f32;
            let step = LEARNING_RATE * error / (dot(&inputs, &inputs) + error * error + 4.0);
            for (weight, input) in self.weights.iter_mut().zip(inputs) {
                *weight += step * input;
            }
        }
        trace
    }

    /// Which neighbour has the same value, if any. Untouched, capped and evenly coated regions do.
    fn code_repeat(
        &mut self,
        coder: &mut impl Coder,
        around: [i32; 3],
        lead: u8,
        value: i32,
    ) -> Option<usize> {
        let [a, b, c] = around;
        let equal = usize::from(a == b) | usize::from(a == c) << 1 | usize::from(b == c) << 2;
        (0..3).find(|&face| {
            let offered = around[face];
            let odds = &mut self.repeats[face][equal][usize::from(lead)][usize::from(offered == 0)];
            !around[..face].contains(&offered) && coder.learnt(odds, value == offered)
        })
    }

    /// Its width in bits, searched for from the width expected, then its lower bits and its sign.
    fn code_miss(&mut self, coder: &mut impl Coder, expected: u64, miss: i32) -> i32 {
        let size = miss.unsigned_abs();
        let wanted = u32::BITS - size.leading_zeros();
        let scale = (expected + 16).ilog2();
        let start = (scale - 3).min(u32::BITS);
        let upper_half = ((expected + 16) >> (scale - 1) & 1) as usize;
        let odds = &mut self.widths[(start.min(4) as usize - 1) * 2 + upper_half];

        let is_wide = coder.learnt(&mut odds[0][0], wanted >= start);
        let (mut width, end) = if is_wide {
            (start, u32::BITS)
        } else {
            (start - 1, 0)
        };
        let mut step = 1;
        while width != end && coder.learnt(&mut odds[usize::from(is_wide)][step], wanted != width) {
            width = if is_wide { width + 1 } else { width - 1 };
            step = (step + 1).min(7);
        }
        if width == 0 {
            return 0;
        }

        let mut read = 1_u32;
        for place in (0..width - 1).rev() {
            let bit = size >> place & 1 == 1;
            let bit = if read == 1 {
                coder.learnt(&mut self.second_bits[usize::from(is_wide)], bit)
            } else {
                coder.code(Odds::EVEN, bit)
            };
            read = read << 1 | u32::from(bit);
        }
        let is_negative = coder.code(Odds::EVEN, miss < 0);
        (if is_negative {
            read.wrapping_neg()
        } else {
            read
        })
        .cast_signed()
    }
}

/// The nodes before one along X, Y and Z. Where the lattice ends, another of them stands in.
fn faces_of(node: usize, row: usize, slice: usize) -> [Option<usize>; 3] {
    let x = (!node.is_multiple_of(row)).then(|| node - 1);
    let y = (node % slice >= row).then(|| node - row);
    let z = node.checked_sub(slice);
    [x.or(z).or(y), y.or(z).or(x), z.or(y).or(x)]
}

fn size_of_miss(miss: i32) -> u64 {
    miss.unsigned_abs().into()
}

fn dot(a: &[f32; INPUTS], b: &[f32; INPUTS]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

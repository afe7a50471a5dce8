//! Works out the attributes of the new vertices. Each method takes those of the original
//! vertices, `width` values for each, and returns those to append.

use half::f16;

use super::Subdivision;

/// How the channels of an attribute are packed into bytes.
#[derive(Clone, Copy, Debug)]
pub enum ByteFormat {
    Unsigned,
    Signed,
    Half,
}

impl Subdivision {
    pub fn floats(&self, values: &[f32], width: usize) -> Vec<f32> {
        let mut added = Vec::with_capacity(self.blends.len() * width);
        for blend in &self.blends {
            let [a, b, c] = blend
                .corners
                .map(|corner| &values[corner as usize * width..][..width]);
            let [_, to_b, to_c] = blend.weights;
            // In this form a value that the corners share comes through exactly.
            added.extend((0..width).map(|i| a[i] + (b[i] - a[i]) * to_b + (c[i] - a[i]) * to_c));
        }
        added
    }

    /// `width` counts bytes.
    pub fn bytes(&self, values: &[u8], width: usize, format: ByteFormat) -> Vec<u8> {
        let blend = |values: Vec<f32>, width| self.floats(&values, width).into_iter();
        match format {
            ByteFormat::Unsigned => blend(values.iter().map(|&byte| byte.into()).collect(), width)
                .map(|value| value.round() as u8)
                .collect(),
            ByteFormat::Signed => blend(
                values
                    .iter()
                    .map(|&byte| byte.cast_signed().into())
                    .collect(),
                width,
            )
            .map(|value| (value.round() as i8).cast_unsigned())
            .collect(),
            ByteFormat::Half => {
                let halves = values
                    .chunks_exact(2)
                    .map(|pair| f16::from_le_bytes([pair[0], pair[1]]));
                blend(halves.map(f16::to_f32).collect(), width / 2)
                    .flat_map(|value| f16::from_f32(value).to_le_bytes())
                    .collect()
            }
        }
    }

    /// Bones and their weights. Where the corners name more than `width` bones, the strongest stay.
    pub fn skin(&self, bones: &[i32], weights: &[f32], width: usize) -> (Vec<i32>, Vec<f32>) {
        let mut added = (Vec::new(), Vec::new());
        let mut pulls: Vec<(i32, f32)> = Vec::new();
        for blend in &self.blends {
            pulls.clear();
            for (corner, share) in blend.corners.into_iter().zip(blend.weights) {
                for slot in corner as usize * width..(corner as usize + 1) * width {
                    match pulls.iter_mut().find(|(bone, _)| *bone == bones[slot]) {
                        Some((_, weight)) => *weight += weights[slot] * share,
                        None => pulls.push((bones[slot], weights[slot] * share)),
                    }
                }
            }
            pulls.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
            pulls.resize(width, (0, 0.0));
            let total = pulls
                .iter()
                .map(|pull| pull.1)
                .sum::<f32>()
                .max(f32::MIN_POSITIVE);
            added.extend(pulls.iter().map(|&(bone, weight)| (bone, weight / total)));
        }
        added
    }
}

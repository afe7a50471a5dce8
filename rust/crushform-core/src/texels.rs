//! A lattice's layers as the shader reads them.

use glam::{Vec3, Vec4};
use half::f16;
use half::slice::HalfFloatSliceExt;

use crate::dirt_layer::{DirtKind, FULL};
use crate::lanes::{self, Lanes, Lanes3, WIDTH};
use crate::scratches::Scratch;
use crate::sparse::are_default;
use crate::{Lattice, Layer};

pub type Texel = [f16; 4];
pub const BLANK: Texel = [f16::ZERO; 4];

/// How many nodes become texels at a time. A run with nothing in it is passed over.
pub(crate) const RUN: usize = 128;

/// The dents of eight nodes in metres, and their wear.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DentBatch {
    pub moves: Lanes3,
    pub wear: Lanes,
}

impl DentBatch {
    #[inline(always)]
    pub fn of(texels: &[[f32; 4]; WIDTH]) -> Self {
        Self {
            moves: Lanes3::each(|lane| Vec3::from_slice(&texels[lane])),
            wear: lanes::each(|lane| texels[lane][3]),
        }
    }

    #[inline(always)]
    fn texels(self) -> [[f32; 4]; WIDTH] {
        let Lanes3 { x, y, z } = self.moves;
        let [x, y, z, wear] = [
            x.to_array(),
            y.to_array(),
            z.to_array(),
            self.wear.to_array(),
        ];
        std::array::from_fn(|lane| [x[lane], y[lane], z[lane], wear[lane]])
    }
}

impl Lattice {
    /// The dents hold the displacement in RGB and the wear in A. The scratches hold the lines' axis in
    /// RGB and their cover in A. The dirt holds a kind in each channel.
    pub fn texels(&self, layer: Layer) -> Vec<Texel> {
        let mut texels = vec![BLANK; self.layout().node_count()];
        self.write_texels(layer, 0, &mut texels);
        texels
    }

    /// Writes those of the nodes from `first` on, over blank ones.
    pub(crate) fn write_texels(&self, layer: Layer, first: usize, texels: &mut [Texel]) {
        for (first, texels) in (first..).step_by(RUN).zip(texels.chunks_mut(RUN)) {
            match layer {
                Layer::Dents if self.is_undented(first, texels.len()) => {}
                Layer::Dents => self.write_dents(first, texels, |_, batch| batch),
                Layer::Scratches => self.write_scratches(first, texels),
                Layer::Dirt => self.write_dirt(first, texels),
            }
        }
    }

    /// Whether these nodes have neither moved nor worn.
    pub(crate) fn is_undented(&self, first: usize, count: usize) -> bool {
        let run = first..first + count;
        !self.moves().any_moved(run.clone()) && self.wear.values().get(run).is_none_or(are_default)
    }

    /// Writes up to [`RUN`] nodes. `shown` is given each batch, with its first node.
    #[inline(always)]
    pub(crate) fn write_dents(
        &self,
        first: usize,
        texels: &mut [Texel],
        shown: impl Fn(usize, DentBatch) -> DentBatch,
    ) {
        let (mut wear, step) = ([0.0; RUN], self.layout().step());
        let worn = self.wear.values().get(first..first + texels.len());
        for (wear, share) in wear.iter_mut().zip(worn.unwrap_or_default()) {
            *wear = share.get();
        }
        let mut wide = [[[0.0; 4]; WIDTH]; RUN / WIDTH];
        for (at, wide) in (0..texels.len()).step_by(WIDTH).zip(&mut wide) {
            let batch = DentBatch {
                moves: self.moves().load(first + at) * step,
                wear: lanes::load(&wear, at),
            };
            *wide = shown(first + at, batch).texels();
        }
        narrow(wide.as_flattened(), texels);
    }

    fn write_scratches(&self, first: usize, texels: &mut [Texel]) {
        let scratches = self.scratches.values().get(first..first + texels.len());
        let Some(scratches) = scratches.filter(|it| it.iter().any(Scratch::is_drawn)) else {
            return;
        };
        // Neighbours mostly share their axis.
        let (mut wide, mut last) = ([[0.0; 4]; RUN], (Scratch::default(), Vec4::ZERO));
        for (wide, scratch) in wide.iter_mut().zip(scratches).filter(|it| it.1.is_drawn()) {
            if !scratch.has_axis_of(&last.0) {
                last = (*scratch, scratch.drawn_axis().extend(0.0));
            }
            *wide = last.1.with_w(scratch.cover.get()).into();
        }
        narrow(&wide, texels);
    }

    fn write_dirt(&self, first: usize, texels: &mut [Texel]) {
        if self.dirt.is_clean() {
            return;
        }
        let mut levels = [[0.0; RUN]; 4];
        for (levels, kind) in levels.iter_mut().zip(DirtKind::ALL) {
            let steps = self.dirt.of_kind(kind).get(first..first + texels.len());
            for (level, &steps) in levels.iter_mut().zip(steps.unwrap_or_default()) {
                *level = f32::from(steps) / f32::from(FULL);
            }
        }
        let [dust, mud, snow, wet] = &levels;
        let wide: [_; RUN] = std::array::from_fn(|at| [dust[at], mud[at], snow[at], wet[at]]);
        narrow(&wide, texels);
    }
}

fn narrow(wide: &[[f32; 4]], texels: &mut [Texel]) {
    let wide = wide[..texels.len()].as_flattened();
    texels.as_flattened_mut().convert_from_f32_slice(wide);
}

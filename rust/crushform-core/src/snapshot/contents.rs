//! What a state holds beside its layout: a few plain values, its bend, and then thirteen coded planes.

use glam::IVec3;

use super::coder::{Reader, Writer};
use super::model::{Plane, code_planes};
use crate::codec::{FormatError, append};
use crate::dirt_layer::Doses;
use crate::scratches::Scratch;
use crate::share::Share;
use crate::spine::Spine;
use crate::{Damage, Lattice, Layout, Mark, Marks, dent};

const PLANES: usize = 13;

/// Each is best predicted by those just before it.
fn values_at(lattice: &Lattice, node: usize) -> [i32; PLANES] {
    let (offset, wear) = (lattice.offset(node), lattice.wear.get(node).bits().into());
    let (cover, longest, axis) = lattice.scratches.get(node).parts();
    let (cover, longest, [a, b, c]) = (cover.bits().into(), longest.into(), axis.map(i32::from));
    let [dust, mud, snow, wet] = lattice.dirt.steps(node).map(i32::from);
    let IVec3 { x, y, z } = offset;
    [x, y, z, wear, cover, dust, mud, snow, wet, a, b, c, longest]
}

fn set_values(lattice: &mut Lattice, node: usize, values: [i32; PLANES]) -> Option<()> {
    let [x, y, z, wear, cover, dust, mud, snow, wet, a, b, c, longest] = values;
    lattice.set_offset(node, IVec3::new(x, y, z));
    lattice
        .wear
        .set(node, Share::from_bits(wear.try_into().ok()?));
    let lines = Scratch::from_parts(
        Share::from_bits(cover.try_into().ok()?),
        longest.try_into().ok()?,
        narrowed([a, b, c])?,
    );
    lattice.scratches.set(node, lines);
    let dirt = narrowed([dust, mud, snow, wet])?;
    lattice.dirt.add(node, dirt);
    (lattice.dirt.steps(node) == dirt).then_some(())
}

fn narrowed<T: TryFrom<i32> + Default + Copy, const N: usize>(values: [i32; N]) -> Option<[T; N]> {
    let mut narrow = [T::default(); N];
    for (narrow, value) in narrow.iter_mut().zip(values) {
        *narrow = value.try_into().ok()?;
    }
    Some(narrow)
}

pub(super) fn write(damage: &Damage) -> Vec<u8> {
    let (lattice, layout) = (damage.lattice(), damage.lattice().layout());
    let mut planes: [Plane; PLANES] = std::array::from_fn(|_| vec![0; layout.node_count()]);
    for node in 0..layout.node_count() {
        for (plane, value) in planes.iter_mut().zip(values_at(lattice, node)) {
            plane[node] = value;
        }
    }
    let marks: Vec<Mark> = damage.marks().iter().copied().collect();
    let plain = (lattice.crushed_ways, lattice.dirt.doses, marks);
    let mut writer = Writer::new(append(&(plain, lattice.spine()), Vec::new()));
    code_planes(&mut writer, layout.counts(), &mut planes);
    writer.finish()
}

pub(super) fn read(layout: Layout, version: u8, bytes: &[u8]) -> Result<Damage, FormatError> {
    const OUT_OF_RANGE: FormatError = FormatError::Invalid("a value is out of range");
    let ((crushed_ways, doses, marks), bytes): ((u8, Doses, Vec<Mark>), _) =
        postcard::take_from_bytes(bytes).or(Err(OUT_OF_RANGE))?;
    let (spine, bytes): (Option<Spine>, _) = match version {
        1 => (None, bytes),
        _ => postcard::take_from_bytes(bytes).or(Err(OUT_OF_RANGE))?,
    };
    if spine.as_ref().is_some_and(|it| !it.suits(&layout)) {
        return Err(FormatError::Invalid(
            "the bending in it does not fit its own lattice",
        ));
    }
    if marks.len() > Marks::MOST || crushed_ways >= 1 << 6 || !doses.is_valid() {
        return Err(OUT_OF_RANGE);
    }
    let mut planes: [Plane; PLANES] = std::array::from_fn(|_| vec![0; layout.node_count()]);
    let mut reader = Reader::new(bytes);
    code_planes(&mut reader, layout.counts(), &mut planes);
    if !reader.is_at_end() {
        return Err(FormatError::Invalid("its contents do not fill its lattice"));
    }

    let mut damage = Damage::new(layout);
    let lattice = &mut damage.lattice;
    for node in 0..layout.node_count() {
        let values = planes.each_ref().map(|plane| plane[node]);
        set_values(lattice, node, values).ok_or(OUT_OF_RANGE)?;
    }
    if !dent::is_sound_throughout(lattice) {
        return Err(FormatError::Invalid("its dents turn the body inside out"));
    }
    (lattice.crushed_ways, lattice.dirt.doses) = (crushed_ways, doses);
    spine.into_iter().for_each(|spine| lattice.bend(spine));
    marks.into_iter().for_each(|mark| damage.marks.add(mark));
    Ok(damage)
}

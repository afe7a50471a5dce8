//! One deforming copy of a material and of its `next_pass` chain.

use crushform_core::watching::Check;
use godot::classes::{Material, ShaderMaterial};
use godot::prelude::*;

use super::coating::Extras;
use super::pass::Pass;
use crate::settings::Style;

/// One body's deforming copy of a material and of its `next_pass` chain. Its owner keeps the `cf_`
/// uniforms, and sets them again after whatever may have changed them.
pub struct WiredMaterial {
    passes: Vec<Pass>,
    /// A material of a class that cannot be copied. It ends the chain, and draws as it is.
    foreign: Option<Gd<Material>>,
    is_published: bool,
    extras: Extras,
    style: Option<Style>,
}

impl WiredMaterial {
    /// `None` is a surface with no material.
    pub fn new(
        source: Option<&Gd<Material>>,
        extras: Extras,
        style: Option<Style>,
        check: Check,
    ) -> Self {
        let mut wired = Self {
            passes: Vec::new(),
            foreign: None,
            is_published: false,
            extras,
            style,
        };
        if source.is_none_or(Pass::can_copy) {
            wired.add_pass(source, check);
            wired.follow_chain(check);
        } else {
            wired.foreign = source.cloned();
        }
        wired
    }

    /// The copy to draw with: the same object for as long as this lives.
    pub fn material(&self) -> Gd<Material> {
        let first = self.passes.first().map(Pass::copy);
        first
            .or_else(|| self.foreign.clone())
            .expect("a chain starts with a copy or a foreign material")
    }

    /// Sets a `cf_` uniform on every pass. The caller keeps a texture alive.
    pub fn set_uniform(&mut self, name: &StringName, value: &Variant) {
        (self.passes.iter_mut()).for_each(|pass| pass.set_parameter(name, value));
    }

    /// Whether a uniform that was never set is sure to have its default.
    pub fn has_defaults(&self) -> bool {
        !self.is_published && !self.passes.iter().any(Pass::is_custom)
    }

    /// Has [`Self::material`] tell its parameters from now on. Returns whether that is new.
    pub fn publish(&mut self) -> bool {
        self.passes.iter_mut().for_each(Pass::publish);
        !std::mem::replace(&mut self.is_published, true)
    }

    /// A chain like this one that nothing keeps up to date. `finish` is given each of its passes.
    pub fn duplicate(&self, finish: impl Fn(&mut Gd<ShaderMaterial>)) -> Option<Gd<Material>> {
        (self.passes.iter().rev()).fold(self.foreign.clone(), |next, pass| {
            let mut twin = pass.duplicate();
            finish(&mut twin);
            twin.set_next_pass(next.as_ref());
            Some(twin.upcast())
        })
    }

    pub fn set_style(&mut self, style: Option<Style>) {
        self.style = style;
        (self.passes.iter_mut()).for_each(|pass| pass.set_style(style));
    }

    pub fn set_extras(&mut self, extras: Extras) {
        if std::mem::replace(&mut self.extras, extras) != extras {
            (self.passes.iter_mut()).for_each(|pass| pass.renew(extras, Check::Nothing));
        }
    }

    /// Carries over the edits of the source and its passes that `check` finds. Returns whether
    /// that may have changed a `cf_` uniform.
    pub fn sync(&mut self, check: Check) -> bool {
        let mut is_renewed = false;
        for pass in &mut self.passes {
            if !pass.follow(check) {
                pass.renew(self.extras, check);
                is_renewed = true;
            }
        }
        if is_renewed || check == Check::Everything {
            is_renewed |= self.follow_chain(check);
        }
        is_renewed
    }

    /// Whether `material` is the source or one of its passes.
    pub fn is_made_from(&self, material: &Gd<Material>) -> bool {
        (self.passes.iter()).any(|pass| pass.source() == Some(material))
    }

    fn add_pass(&mut self, source: Option<&Gd<Material>>, check: Check) {
        let is_first = self.passes.is_empty();
        let mut pass = Pass::new(source, self.extras, is_first, self.style, check);
        if self.is_published {
            pass.publish();
        }
        // Most chains have one pass, and a game has thousands of chains.
        self.passes.reserve_exact(1);
        self.passes.push(pass);
    }

    /// Makes the copies after the first mirror the source's chain as it is now. Returns whether it
    /// made any.
    fn follow_chain(&mut self, check: Check) -> bool {
        let Some(first) = self.passes.first().and_then(Pass::source) else {
            return false;
        };
        if self.passes.len() == 1 && self.foreign.is_none() && first.get_next_pass().is_none() {
            return false;
        }
        let mut sources = chain(first);
        // A copy that was hung on its own source would be copied again at every sync.
        let is_own = |source: &Gd<Material>| self.passes.iter().any(|pass| pass.copy() == *source);
        sources.truncate(sources.iter().position(is_own).unwrap_or(sources.len()));
        let copyable = sources
            .iter()
            .take_while(|source| Pass::can_copy(source))
            .count();
        self.foreign = sources.drain(copyable..).next();

        let unchanged = self
            .passes
            .iter()
            .zip(&sources)
            .take_while(|(pass, source)| pass.source() == Some(source))
            .count();
        self.passes.truncate(unchanged);
        for source in &sources[unchanged..] {
            self.add_pass(Some(source), check);
        }

        let mut next = self.foreign.clone();
        for mut copy in self.passes.iter().rev().map(Pass::copy) {
            if copy.get_next_pass() != next {
                copy.set_next_pass(next.as_ref());
            }
            next = Some(copy);
        }
        unchanged < sources.len()
    }
}

/// A material and its passes. This ends, because Godot refuses a `next_pass` that closes a loop.
pub fn chain(first: &Gd<Material>) -> Vec<Gd<Material>> {
    std::iter::successors(Some(first.clone()), |material| material.get_next_pass()).collect()
}

//! One deforming copy of a material and of its `next_pass` chain.

use crushform_core::watching::Check;
use godot::classes::Material;
use godot::prelude::*;

use super::coating::{Extras, Parameters};
use super::pass::Pass;
use crate::settings::Style;

/// One body's deforming copy of a material and of its `next_pass` chain.
pub struct WiredMaterial {
    passes: Vec<Pass>,
    /// A material of a class that cannot be copied. It ends the chain, and draws as it is.
    foreign: Option<Gd<Material>>,
    uniforms: Parameters,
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
            uniforms: Vec::new(),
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

    /// Sets a `cf_` uniform on every pass, present and future.
    pub fn set_uniform(&mut self, name: &StringName, value: &Variant) {
        match self.uniforms.iter_mut().find(|(known, _)| known == name) {
            Some((_, known)) if known == value => return,
            Some((_, known)) => *known = value.clone(),
            None => self.uniforms.push((name.clone(), value.clone())),
        }
        for pass in &mut self.passes {
            pass.set_parameter(name, value);
        }
    }

    pub fn set_style(&mut self, style: Option<Style>) {
        self.style = style;
        for pass in &mut self.passes {
            pass.set_style(style, &self.uniforms);
        }
    }

    /// Carries over the edits of the source and its passes that `check` finds.
    pub fn sync(&mut self, check: Check) {
        let mut is_current = true;
        for pass in &mut self.passes {
            if !pass.follow(check) {
                pass.renew(&self.uniforms, check);
                is_current = false;
            }
        }
        if !is_current || check == Check::Everything {
            self.follow_chain(check);
        }
    }

    /// Whether `material` is the source or one of its passes.
    pub fn is_made_from(&self, material: &Gd<Material>) -> bool {
        (self.passes.iter()).any(|pass| pass.source() == Some(material))
    }

    fn add_pass(&mut self, source: Option<&Gd<Material>>, check: Check) {
        let is_first = self.passes.is_empty();
        let pass = Pass::new(
            source,
            self.extras,
            is_first,
            self.style,
            &self.uniforms,
            check,
        );
        // Most chains have one pass, and a game has thousands of chains.
        self.passes.reserve_exact(1);
        self.passes.push(pass);
    }

    /// Makes the copies after the first mirror the source's chain as it is now.
    fn follow_chain(&mut self, check: Check) {
        let Some(first) = self.passes.first().and_then(Pass::source) else {
            return;
        };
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
    }
}

/// A material and its passes. This ends, because Godot refuses a `next_pass` that closes a loop.
pub fn chain(first: &Gd<Material>) -> Vec<Gd<Material>> {
    std::iter::successors(Some(first.clone()), |material| material.get_next_pass()).collect()
}

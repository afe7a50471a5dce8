//! Brings a part's nodes into line with its mark, and says so.

use crushform_core::Mark;
use crushform_core::parts::Stage;
use godot::prelude::*;

use super::debris::Debris;
use super::hanging::Hanging;
use super::node::CrushformPart;

/// What has been done to a part's nodes.
#[derive(Default)]
pub enum Shown {
    #[default]
    Attached,
    Loose(Box<Hanging>),
    /// The nodes that were hidden.
    Gone(Vec<Gd<Node3D>>),
}

impl Shown {
    pub fn hanging(&self) -> Option<&Hanging> {
        match self {
            Self::Loose(hanging) => Some(hanging),
            _ => None,
        }
    }

    /// For each node that it has changed, its path from `part`, and its shut transform or else null
    /// if it was hidden.
    pub fn stored(&self, part: &Gd<Node3D>) -> VarDictionary {
        let changes: Vec<(Gd<Node3D>, Variant)> = match self {
            Self::Attached => Vec::new(),
            Self::Loose(hanging) => hanging
                .held()
                .map(|(node, shut)| (node, shut.to_variant()))
                .collect(),
            Self::Gone(nodes) => nodes
                .iter()
                .map(|node| (node.clone(), Variant::nil()))
                .collect(),
        };
        let mut stored = VarDictionary::new();
        for (node, was) in changes {
            if node.is_instance_valid() && node.is_inside_tree() {
                stored.set(&part.get_path_to(&node), &was);
            }
        }
        stored
    }

    /// Undoes what [`Self::stored`] gave, on a copy of those nodes.
    pub fn undo_stored(stored: &VarDictionary, part: &Gd<Node3D>) {
        for (path, was) in stored.iter_shared() {
            let path = path
                .try_to::<NodePath>()
                .ok()
                .filter(|_| part.is_instance_valid());
            match (
                path.and_then(|path| part.try_get_node_as::<Node3D>(&path)),
                was.try_to(),
            ) {
                (Some(mut node), Ok(shut)) => node.set_transform(shut),
                (Some(mut node), Err(_)) => node.set_visible(true),
                (None, _) => {}
            }
        }
    }

    pub fn undo(self) {
        match self {
            Self::Attached => {}
            Self::Loose(hanging) => hanging.shut(),
            Self::Gone(nodes) => set_visible(nodes, true),
        }
    }
}

/// Scripts may run, and free anything, at each change to a node: the part is never borrowed then.
pub fn show(mut part: Gd<CrushformPart>) {
    if !part.is_inside_tree() {
        return;
    }
    part.bind_mut().log_warnings();
    let (mark, is_live) = {
        let part = part.bind();
        let mark = part.with_body(|body| body.damage()?.marks().get(part.id()).copied());
        (mark, part.is_live.take() && mark.is_some())
    };
    let stage = mark.map_or(Stage::Attached, |mark| Stage::of(mark.stage));
    let mut debris = None;
    match mark {
        Some(mark) if stage == Stage::Loose => hang(&mut part, mark, is_live),
        Some(mark) => debris = shed(&mut part, mark, is_live),
        None => _ = undo(&mut part),
    }
    if !part.is_instance_valid() {
        debris.and_then(Debris::release);
        return;
    }
    let mut news = Vec::new();
    if std::mem::replace(&mut part.bind_mut().announced, stage) != stage {
        news.push(("stage_changed", vec![(stage as i64).to_variant()]));
    }
    let debris = debris.and_then(Debris::release);
    match stage {
        Stage::Loose if is_live => news.insert(0, ("loosened", Vec::new())),
        Stage::Detached if is_live => news.insert(0, ("detached", vec![debris.to_variant()])),
        _ => {}
    }
    for (signal, arguments) in news {
        if part.is_instance_valid() {
            part.emit_signal(signal, &arguments);
        }
    }
}

/// False if that led a script to free the part, or to take it out of the tree.
fn undo(part: &mut Gd<CrushformPart>) -> bool {
    let shown = std::mem::take(&mut part.bind_mut().shown);
    shown.undo();
    part.is_instance_valid() && part.is_inside_tree()
}

fn hang(part: &mut Gd<CrushformPart>, mark: Mark, is_live: bool) {
    let is_kept = !is_live && part.bind().shown.hanging().is_some();
    if !is_kept && !undo(part) {
        return;
    }
    let mut part = part.bind_mut();
    let earlier = match std::mem::take(&mut part.shown) {
        Shown::Loose(hanging) => Some(*hanging),
        _ => None,
    };
    let hanging = match earlier {
        Some(mut hanging) => {
            part.with_body(|body| hanging.rehinge(&part, body, mark));
            Some(hanging)
        }
        None => part.with_body(|body| Hanging::new(&part, body, mark, is_live)),
    };
    if let Some(hanging) = hanging {
        part.shown = Shown::Loose(Box::new(hanging));
        part.wake();
        part.pose();
    }
}

fn shed(part: &mut Gd<CrushformPart>, mark: Mark, is_live: bool) -> Option<Debris> {
    // Live and already gone, it was repaired and torn off again within one frame.
    if matches!(part.bind().shown, Shown::Gone(_)) && !(is_live && undo(part)) {
        return None;
    }
    let (debris, roots) = {
        let part = part.bind();
        let debris = part.with_body(|body| is_live.then(|| Debris::of(&part, body, mark))?);
        (debris, part.body().map(|body| part.roots(&body)))
    };
    if undo(part) {
        let mut roots = roots.unwrap_or_default();
        roots.retain(|root| root.is_instance_valid() && root.is_visible());
        part.bind_mut().shown = Shown::Gone(roots.clone());
        set_visible(roots, false);
    }
    debris
}

fn set_visible(nodes: Vec<Gd<Node3D>>, is_visible: bool) {
    for mut node in nodes.into_iter().filter(Gd::is_instance_valid) {
        node.set_visible(is_visible);
    }
}

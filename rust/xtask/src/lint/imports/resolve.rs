//! Follows a path through modules, re-exports and globs to what it names.

use super::source::{Crate, ModuleId, ROOT};

#[derive(Clone, Copy)]
enum Target<'a> {
    Module(ModuleId),
    Item(ModuleId, &'a str),
}

/// The crate's items that `path` names when written in `module`, each with the module that defines
/// it. A type and a function may share a name, so there can be several.
pub fn items<'a>(
    source: &'a Crate,
    module: ModuleId,
    path: &'a [String],
) -> Vec<(ModuleId, &'a str)> {
    let targets = follow(source, module, path, &mut Vec::new()).into_iter();
    let item = |target| match target {
        Target::Item(home, name) => Some((home, name)),
        Target::Module(_) => None,
    };
    targets.filter_map(item).collect()
}

/// The first module below the root that `path` spells out. For an item that is taken straight from
/// the root, it is the module that defines it.
pub fn written_through(source: &Crate, module: ModuleId, path: &[String]) -> Vec<ModuleId> {
    let aliases = &source.modules[module].aliases;
    let first = path.first();
    if (aliases.iter()).any(|(name, bound)| Some(name) == first && bound.len() > 1) {
        // The `use` that binds the first name is what counts.
        return Vec::new();
    }
    let climbs = path.iter().take_while(|name| *name == "super").count();
    for end in climbs.max(1)..=path.len() {
        let targets = follow(source, module, &path[..end], &mut Vec::new()).into_iter();
        let entered: Vec<_> = targets
            .filter_map(|target| match target {
                Target::Module(ROOT) => None,
                Target::Module(id) => Some(id),
                // A bare name comes from a glob, which is what counts unless it is the root's.
                Target::Item(..) if end == 1 && !globs_root(source, module) => None,
                Target::Item(home, _) => Some(home),
            })
            .collect();
        if !entered.is_empty() {
            return entered;
        }
    }
    Vec::new()
}

fn globs_root(source: &Crate, module: ModuleId) -> bool {
    let globs = source.modules[module].globs.iter();
    globs
        .flat_map(|glob| follow(source, module, glob, &mut Vec::new()))
        .any(|target| matches!(target, Target::Module(ROOT)))
}

/// `open` holds the look-ups that are under way, because globs may lead back to one.
fn follow<'a>(
    source: &'a Crate,
    module: ModuleId,
    path: &'a [String],
    open: &mut Vec<(ModuleId, &'a str)>,
) -> Vec<Target<'a>> {
    let mut targets = vec![Target::Module(module)];
    for name in path {
        let inside = targets.iter().find_map(|target| match target {
            Target::Module(id) => Some(*id),
            Target::Item(..) => None,
        });
        // What comes after an item, such as a variant or a method, belongs to it.
        let Some(inside) = inside else { break };
        targets = match name.as_str() {
            "crate" => vec![Target::Module(ROOT)],
            "super" => vec![Target::Module(source.modules[inside].parent)],
            "self" => vec![Target::Module(inside)],
            name => look_up(source, inside, name, open),
        };
    }
    targets
}

fn look_up<'a>(
    source: &'a Crate,
    id: ModuleId,
    name: &'a str,
    open: &mut Vec<(ModuleId, &'a str)>,
) -> Vec<Target<'a>> {
    let module = &source.modules[id];
    let child = module.children.get(name).copied();
    let mut targets = Vec::from_iter(child.map(Target::Module));
    targets.extend(module.items.get(name).map(|name| Target::Item(id, name)));
    if open.contains(&(id, name)) {
        return targets;
    }
    open.push((id, name));
    let mut is_bound = !targets.is_empty();
    for (_, path) in module.aliases.iter().filter(|alias| alias.0 == name) {
        is_bound = true;
        targets.extend(follow(source, id, path, open));
    }
    for glob in module.globs.iter().filter(|_| !is_bound) {
        // A glob's own path is not looked for in other globs, which would take exponential time.
        let first = glob.first().map_or("", String::as_str);
        let is_ours = matches!(first, "crate" | "super" | "self")
            || module.children.contains_key(first)
            || module.aliases.iter().any(|alias| alias.0 == first);
        if is_ours {
            for target in follow(source, id, glob, open) {
                if let Target::Module(inside) = target {
                    targets.extend(look_up(source, inside, name, open));
                }
            }
        }
    }
    open.pop();
    targets
}

//! Finds what the addon's GDScript uses that the oldest Godot we support does not have.
//!
//! A name that only a later Godot has is found anywhere, even in a string. A name that the oldest
//! has in some other class, or with other arguments, is found where the receiver's type is known.

mod api;
#[cfg(test)]
mod tests;
mod tokens;

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};
use gdextension_api::{version_4_5 as oldest, version_4_7 as newest};

use crate::files;
use crate::workspace::Workspace;
use api::{Api, GLOBAL, Member};
use tokens::Token::{self, Sign, Text, Word};

const DECLARES: [&str; 6] = ["var", "const", "func", "signal", "class", "for"];

pub fn check(workspace: &Workspace) -> Result<()> {
    let (versions, addon) = (Versions::load()?, workspace.addon());
    let mut paths = files::list(&addon)?;
    paths.retain(|path| files::is_script(path));
    let scripts = paths.iter().map(|path| files::read(&addon.join(path)));
    let scripts: Vec<_> = scripts.collect::<Result<_>>()?;
    let own = scripts.iter().flat_map(|it| declared_in(it)).collect();
    let (version, mut faults) = (oldest::GODOT_VERSION_STRING, Vec::new());
    for (path, script) in paths.iter().zip(&scripts) {
        for (line, what) in versions.too_new_in(script, &own) {
            let file = addon.join(path).display().to_string();
            faults.push(format!("{file}:{line}: Godot {version} has no {what}"));
        }
    }
    ensure!(faults.is_empty(), faults.join("\n"));
    println!("{} scripts keep to Godot {version}", scripts.len());
    Ok(())
}

/// The names of a script's own variables, parameters, functions and so on.
fn declared_in(script: &str) -> Vec<&str> {
    let tokens = tokens::of(script);
    let names = tokens.windows(3).filter_map(|near| match near {
        [(_, Word(keyword)), (_, Word(name)), _] if DECLARES.contains(keyword) => Some(*name),
        [(_, Sign('(' | ',')), (_, Word(name)), (_, Sign(':'))] => Some(*name),
        _ => None,
    });
    names.collect()
}

struct Versions {
    old: Api,
    new: Api,
}

impl Versions {
    fn load() -> Result<Self> {
        Ok(Self {
            old: Api::parse(&oldest::load_extension_api_json())?,
            new: Api::parse(&newest::load_extension_api_json())?,
        })
    }

    /// Each use of something newer, with its line. `own` holds the names that the addon declares.
    fn too_new_in(&self, script: &str, own: &HashSet<&str>) -> Vec<(usize, String)> {
        let (lines, tokens): (Vec<_>, Vec<_>) = tokens::of(script).into_iter().unzip();
        let mut reader = Reader {
            versions: self,
            own,
            here: declared_in(script).into_iter().collect(),
            tested: HashSet::new(),
            base: "RefCounted",
            types: HashMap::new(),
            last: Value::default(),
            open: Vec::new(),
            inferring: None,
        };
        let mut read = |at| Some((lines[at], reader.read(&tokens[..=at])?));
        (0..tokens.len()).filter_map(&mut read).collect()
    }
}

/// What is known of an expression.
#[derive(Clone, Copy, Default)]
struct Value<'a> {
    class: Option<&'a str>,
    /// The class and the name of the member that it ends with.
    member: Option<(&'a str, &'a str)>,
}

/// Follows types along chains such as `a.b().c`, a token at a time.
struct Reader<'a> {
    versions: &'a Versions,
    own: &'a HashSet<&'a str>,
    /// The names that this script declares.
    here: HashSet<&'a str>,
    /// The methods that it has asked for with `has_method`, which it may then call by name.
    tested: HashSet<&'a str>,
    /// What the script, or its latest inner class, extends.
    base: &'a str,
    /// By the latest declaration of each name.
    types: HashMap<&'a str, &'a str>,
    last: Value<'a>,
    /// For each open bracket, what came before it, and the number of commas in it so far.
    open: Vec<(Value<'a>, usize)>,
    /// The variable that takes the type of what this line ends with.
    inferring: Option<&'a str>,
}

impl<'a> Reader<'a> {
    /// Reads the last of these tokens, and returns what is too new about it.
    fn read(&mut self, tokens: &[Token<'a>]) -> Option<String> {
        self.note_declaration(tokens);
        let last = std::mem::take(&mut self.last);
        match *tokens {
            [.., Sign('.')] => self.last = last,
            [.., Sign('.'), Word("new")] => self.last.class = last.class,
            [.., Sign('.'), Word(name)] => return self.name(last.class, name),
            [.., Word("func"), Word(name)] if name.starts_with('_') => {
                return self.name(Some(self.base), name);
            }
            [.., Word("self")] => self.last.class = Some(self.base),
            [.., Word(name)] if self.here.contains(name) => {
                self.last.class = self.types.get(name).copied();
            }
            [.., Word(name)] => {
                let is_inherited = self.versions.new.member(self.base, name).is_some();
                return self.name(Some(if is_inherited { self.base } else { GLOBAL }), name);
            }
            [.., Word("has_method"), Sign('('), Sign('&'), Text(name)] => {
                self.tested.insert(name);
            }
            [.., Text(name)] if !self.tested.contains(name) => return self.name(None, name),
            [.., Sign('(')] => self.open.push((last, 0)),
            [.., Sign('[' | '{')] => self.open.push((Value::default(), 0)),
            [.., Sign(',')] => self.open.last_mut()?.1 += 1,
            [.., before, Sign(')' | ']' | '}')] => {
                let (called, commas) = self.open.pop()?;
                self.last.class = called.class;
                let count = commas + usize::from(!matches!(before, Sign('(' | ',')));
                return self.call(called.member?, count);
            }
            _ => {}
        }
        None
    }

    fn note_declaration(&mut self, tokens: &[Token<'a>]) {
        match *tokens {
            [.., Word("extends"), Word(class)] => self.base = class,
            [.., Word("var" | "const" | "for"), Word(name)] => drop(self.types.remove(name)),
            [.., Word(name), Sign(':'), Word(class)] if self.here.contains(name) => {
                self.types.insert(name, class);
            }
            [.., Word(name), Sign(':'), Sign('=')] => self.inferring = Some(name),
            [.., Sign('\n')] => self
                .types
                .extend(self.inferring.take().zip(self.last.class)),
            _ => {}
        }
    }

    fn name(&mut self, class: Option<&'a str>, name: &'a str) -> Option<String> {
        let Versions { old, new } = self.versions;
        let Some((class, member)) = class.and_then(|it| Some((it, new.member(it, name)?))) else {
            let is_new = new.has_name(name) && !old.has_name(name) && !self.own.contains(name);
            return is_new.then(|| name.into());
        };
        self.last = Value {
            class: member.gives.as_deref(),
            member: Some((class, name)),
        };
        let is_new = old.member(class, name).is_none();
        is_new.then(|| format!("{class}.{name}"))
    }

    fn call(&self, (class, name): (&str, &str), count: usize) -> Option<String> {
        let takes = |member: &Member| Some(member.arguments.as_ref()?.contains(&count));
        let takes = |api: &Api| takes(api.member(class, name)?);
        let is_new = takes(&self.versions.new)? && !takes(&self.versions.old)?;
        is_new.then(|| format!("{class}.{name} with {count} arguments"))
    }
}

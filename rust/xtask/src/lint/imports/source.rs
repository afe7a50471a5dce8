//! Reads a crate's modules: what each defines, and the paths that it writes.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::Path;

use anyhow::{Context, Result, bail};
use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, ImplItem, Item, ItemMod, Meta, Token, UseTree, Visibility};

use crate::files;

/// An index into [`Crate::modules`].
pub type ModuleId = usize;
pub const ROOT: ModuleId = 0;
pub type Segments = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// Relative to the folder of `lib.rs`. An inline module shares its parent's.
    pub file: String,
    pub parent: ModuleId,
    pub children: BTreeMap<String, ModuleId>,
    pub items: BTreeSet<String>,
    /// The name that each `use` binds, and its path.
    pub aliases: Vec<(String, Segments)>,
    pub globs: Vec<Segments>,
    /// The paths in the code, and in each `use` that is not a re-export.
    pub paths: BTreeSet<Segments>,
}

pub struct Crate {
    pub modules: Vec<Module>,
}

impl Crate {
    pub fn read(folder: &Path) -> Result<Self> {
        let mut source = Self {
            modules: Vec::new(),
        };
        let items = parse(&folder.join("lib.rs"))?;
        source.add(folder, "", "lib.rs", ROOT, &items)?;
        Ok(source)
    }

    /// Adds a module and all below it. The names of its children's files start with `prefix`.
    fn add(
        &mut self,
        folder: &Path,
        prefix: &str,
        file: &str,
        parent: ModuleId,
        items: &[Item],
    ) -> Result<ModuleId> {
        let mut reader = Reader::default();
        items.iter().for_each(|item| reader.visit_item(item));
        let id = self.modules.len();
        self.modules.push(Module {
            file: file.into(),
            parent,
            ..reader.module
        });
        for child in reader.children {
            let name = child.ident.to_string();
            let below = format!("{prefix}{name}/");
            let child_id = if let Some((_, items)) = &child.content {
                self.add(folder, &below, file, id, items)?
            } else {
                if child.attrs.iter().any(|it| it.path().is_ident("path")) {
                    bail!(
                        "{file}: the imports of `mod {name}` cannot be checked: drop its #[path]"
                    );
                }
                let own = [format!("{prefix}{name}.rs"), format!("{below}mod.rs")]
                    .into_iter()
                    .find(|own| folder.join(own).is_file())
                    .with_context(|| format!("{file}: `mod {name}` has no file"))?;
                self.add(folder, &below, &own, id, &parse(&folder.join(&own))?)?
            };
            self.modules[id].children.insert(name, child_id);
        }
        Ok(id)
    }
}

fn parse(file: &Path) -> Result<Vec<Item>> {
    let parsed = syn::parse_file(&files::read(file)?);
    Ok(parsed
        .with_context(|| format!("cannot parse {}", file.display()))?
        .items)
}

fn is_test_only(attributes: &[Attribute]) -> bool {
    fn needs_test(condition: &Meta) -> bool {
        match condition {
            Meta::List(list) if list.path.is_ident("all") => list
                .parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
                .is_ok_and(|conditions| conditions.iter().any(needs_test)),
            _ => condition.path().is_ident("test"),
        }
    }
    let mut conditions = attributes.iter().filter(|it| it.path().is_ident("cfg"));
    conditions.any(|it| it.parse_args().is_ok_and(|meta| needs_test(&meta)))
}

/// An item's attributes, and the name that it defines.
fn heading(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(it) => (&it.attrs, Some(&it.ident)),
        Item::Enum(it) => (&it.attrs, Some(&it.ident)),
        Item::Fn(it) => (&it.attrs, Some(&it.sig.ident)),
        Item::Impl(it) => (&it.attrs, None),
        Item::Macro(it) => (&it.attrs, it.ident.as_ref()),
        Item::Mod(it) => (&it.attrs, None),
        Item::Static(it) => (&it.attrs, Some(&it.ident)),
        Item::Struct(it) => (&it.attrs, Some(&it.ident)),
        Item::Trait(it) => (&it.attrs, Some(&it.ident)),
        Item::Type(it) => (&it.attrs, Some(&it.ident)),
        Item::Union(it) => (&it.attrs, Some(&it.ident)),
        Item::Use(it) => (&it.attrs, None),
        _ => (&[], None),
    }
}

#[derive(Default)]
struct Reader<'a> {
    module: Module,
    children: Vec<&'a ItemMod>,
    /// The variables of the current function, which hide items of the same name.
    variables: BTreeSet<String>,
}

impl Reader<'_> {
    fn note(&mut self, path: Segments) {
        if !matches!(&path[..], [name] if self.variables.contains(name)) {
            self.module.paths.insert(path);
        }
    }

    fn read_use(&mut self, tree: &UseTree, mut path: Segments, is_re_export: bool) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.read_use(&step.tree, path, is_re_export);
            }
            UseTree::Group(group) => {
                for tree in &group.items {
                    self.read_use(tree, path.clone(), is_re_export);
                }
                return;
            }
            UseTree::Glob(_) => return self.module.globs.push(path),
            UseTree::Name(name) => (&name.ident, None),
            UseTree::Rename(rename) => (&rename.ident, Some(rename.rename.to_string())),
        };
        if last != "self" {
            path.push(last.to_string());
        }
        if !is_re_export {
            self.module.paths.insert(path.clone());
        }
        let name = alias.or_else(|| path.last().cloned());
        self.module.aliases.extend(name.map(|name| (name, path)));
    }

    /// Notes whatever looks like a path among the arguments of a macro or an attribute.
    fn read_tokens(&mut self, tokens: TokenStream) {
        let tokens: Vec<_> = tokens.into_iter().collect();
        let sign = |at: usize| match tokens.get(at) {
            Some(TokenTree::Punct(sign)) => Some((sign.as_char(), sign.spacing())),
            _ => None,
        };
        let is = |at: usize, wanted: char| sign(at).is_some_and(|sign| sign.0 == wanted);
        let mut at = 0;
        while at < tokens.len() {
            let before = |steps: usize, wanted| is(at.wrapping_sub(steps), wanted);
            match &tokens[at] {
                TokenTree::Group(group) => self.read_tokens(group.stream()),
                TokenTree::Ident(first) => {
                    let is_member = before(1, '.') && !before(2, '.');
                    let is_parameter = before(1, '$') && first != "crate";
                    let is_static = at > 0 && tokens[at - 1].to_string() == "static";
                    let is_label = matches!(sign(at + 1), Some((':' | '=', Spacing::Alone)));
                    let mut path = vec![first.to_string()];
                    while is(at + 1, ':')
                        && is(at + 2, ':')
                        && let Some(TokenTree::Ident(next)) = tokens.get(at + 3)
                    {
                        path.push(next.to_string());
                        at += 3;
                    }
                    if is_static && is_label {
                        // As in `thread_local!`.
                        self.module.items.insert(first.to_string());
                    } else if !(is_member || is_parameter || is_label) {
                        self.note(path);
                    }
                }
                _ => {}
            }
            at += 1;
        }
    }
}

impl<'a> Visit<'a> for Reader<'a> {
    fn visit_item(&mut self, item: &'a Item) {
        let (attributes, name) = heading(item);
        if is_test_only(attributes) {
            return;
        }
        self.module.items.extend(name.map(Ident::to_string));
        let outer = mem::take(&mut self.variables);
        match item {
            Item::Mod(child) => self.children.push(child),
            Item::Use(it) => {
                let is_re_export = !matches!(it.vis, Visibility::Inherited);
                self.read_use(&it.tree, Vec::new(), is_re_export);
            }
            _ => visit::visit_item(self, item),
        }
        self.variables = outer;
    }

    fn visit_impl_item(&mut self, item: &'a ImplItem) {
        let attributes: &[Attribute] = match item {
            ImplItem::Const(it) => &it.attrs,
            ImplItem::Fn(it) => &it.attrs,
            _ => &[],
        };
        if !is_test_only(attributes) {
            self.variables.clear();
            visit::visit_impl_item(self, item);
        }
    }

    /// The value comes first: in `let size = size();` it still names the function.
    fn visit_local(&mut self, local: &'a syn::Local) {
        if !is_test_only(&local.attrs) {
            local.init.iter().for_each(|it| self.visit_local_init(it));
            self.visit_pat(&local.pat);
        }
    }

    fn visit_block(&mut self, block: &'a syn::Block) {
        let outer = self.variables.clone();
        visit::visit_block(self, block);
        self.variables = outer;
    }

    fn visit_pat_ident(&mut self, pattern: &'a syn::PatIdent) {
        let name = pattern.ident.to_string();
        if name.starts_with(char::is_uppercase) {
            self.note(vec![name]);
        } else {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_path(&mut self, path: &'a syn::Path) {
        if path.leading_colon.is_none() {
            let segments = path.segments.iter().map(|it| it.ident.to_string());
            self.note(segments.collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &'a syn::Macro) {
        self.visit_path(&call.path);
        self.read_tokens(call.tokens.clone());
    }

    fn visit_attribute(&mut self, attribute: &'a Attribute) {
        if let Meta::List(list) = &attribute.meta {
            self.read_tokens(list.tokens.clone());
        }
    }

    /// `pub(in crate::x)` names a module, but uses nothing of it.
    fn visit_visibility(&mut self, _: &'a Visibility) {}
}

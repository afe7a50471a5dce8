//! What one version of Godot offers to scripts, read from its extension_api.json.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use anyhow::Result;
use serde_json::Value;

/// The class whose members need no receiver: functions, constants and the names of classes.
pub const GLOBAL: &str = "@GlobalScope";

pub struct Api {
    classes: HashMap<String, Class>,
    /// Those of every member of every class.
    names: HashSet<String>,
}

#[derive(Default)]
struct Class {
    parent: Option<String>,
    members: HashMap<String, Member>,
}

pub struct Member {
    /// The type of its value, or of what it returns.
    pub gives: Option<String>,
    /// How many arguments it takes, if it is a method.
    pub arguments: Option<RangeInclusive<usize>>,
}

impl Api {
    pub fn parse(json: &str) -> Result<Self> {
        let api: Value = serde_json::from_str(json)?;
        let mut global = Class::parse(&api, &["utility_functions"], "global_enums");
        let mut classes = HashMap::new();
        for class in list(&api, "builtin_classes").chain(list(&api, "classes")) {
            let kinds = ["methods", "properties", "members", "constants", "signals"];
            let name = text(&class["name"]).unwrap_or_default();
            classes.insert(name.clone(), Class::parse(class, &kinds, "enums"));
            let itself = Member {
                gives: Some(name.clone()),
                arguments: None,
            };
            global.members.insert(name, itself);
        }
        classes.insert(GLOBAL.into(), global);
        let members = classes.values().flat_map(|class| class.members.keys());
        let names = members.cloned().collect();
        Ok(Self { classes, names })
    }

    /// A class's own member, or one that it inherits.
    pub fn member(&self, class: &str, name: &str) -> Option<&Member> {
        let class = self.classes.get(class)?;
        let inherited = || self.member(class.parent.as_ref()?, name);
        class.members.get(name).or_else(inherited)
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }
}

impl Class {
    fn parse(class: &Value, kinds: &[&str], enums: &str) -> Self {
        let values = list(class, enums).flat_map(|one| list(one, "values"));
        let members = kinds.iter().flat_map(|kind| list(class, kind));
        let members = members.chain(list(class, enums)).chain(values);
        let named = |member: &Value| Some((text(&member["name"])?, Member::parse(member)));
        Self {
            parent: text(&class["inherits"]),
            members: members.filter_map(named).collect(),
        }
    }
}

impl Member {
    fn parse(member: &Value) -> Self {
        let arguments = || list(member, "arguments");
        let required = arguments().filter(|one| one["default_value"].is_null());
        let counts = member["is_vararg"].as_bool().map(|any_number| {
            let most = if any_number {
                usize::MAX
            } else {
                arguments().count()
            };
            required.count()..=most
        });
        let types = [
            &member["type"],
            &member["return_type"],
            &member["return_value"]["type"],
        ];
        let plain = |name: String| match name.starts_with("typedarray::") {
            true => "Array".into(),
            false => name,
        };
        Self {
            gives: types.into_iter().find_map(text).map(plain),
            arguments: counts,
        }
    }
}

fn list<'a>(value: &'a Value, key: &str) -> impl Iterator<Item = &'a Value> + use<'a> {
    value[key].as_array().into_iter().flatten()
}

fn text(value: &Value) -> Option<String> {
    value.as_str().map(String::from)
}

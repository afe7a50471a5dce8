//! Finds the circles among imports, and words them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// `file` names `item`, which is defined in the file `from`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Import<'a> {
    pub file: &'a str,
    pub from: &'a str,
    pub item: &'a str,
}

/// The imports of each group of files, by the group that they come from.
type Graph<'a> = BTreeMap<&'a str, BTreeMap<&'a str, Vec<Import<'a>>>>;

/// How many of the imports that make one step of a circle are shown.
const EXAMPLES: usize = 4;

/// Describes circles between the groups into which `group` sorts the files. The shortest come
/// first, and no import is in two of them.
pub fn describe(imports: &BTreeSet<Import>, groups: &str, group: fn(&str) -> &str) -> Vec<String> {
    let mut graph = Graph::new();
    for &import in imports {
        let (user, used) = (group(import.file), group(import.from));
        if user != used {
            let steps = graph.entry(user).or_default();
            steps.entry(used).or_default().push(import);
        }
    }
    let mut descriptions = Vec::new();
    while let Some(circle) = (graph.keys())
        .filter_map(|start| shortest_circle(&graph, start))
        .min_by_key(Vec::len)
    {
        let mut text = format!("a circle of {groups}: {}", circle.join(" -> "));
        for step in circle.windows(2) {
            let imports = graph.entry(step[0]).or_default().remove(step[1]);
            for Import { file, from, item } in imports.iter().flatten().take(EXAMPLES) {
                text += &format!("\n    {file} imports {item} from {from}");
            }
        }
        descriptions.push(text);
    }
    descriptions
}

/// The shortest way from `start` back to it, with both ends.
fn shortest_circle<'a>(graph: &Graph<'a>, start: &'a str) -> Option<Vec<&'a str>> {
    let mut seen = BTreeSet::new();
    let mut ways = VecDeque::from([vec![start]]);
    while let Some(way) = ways.pop_front() {
        for (&next, _) in graph.get(way.last()?).into_iter().flatten() {
            if seen.insert(next) {
                let longer = [&way[..], &[next]].concat();
                if next == start {
                    return Some(longer);
                }
                ways.push_back(longer);
            }
        }
    }
    None
}

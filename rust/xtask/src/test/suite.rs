//! The GUT tests that the sources declare. They are read from the text, not asked of Godot, which
//! knows nothing of the tests in a script that fails to load.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::files;

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    /// From the root of the checkout, and so from `res://`.
    pub file: String,
    pub name: String,
}

impl Test {
    pub fn id(&self) -> String {
        format!("{}::{}", self.file, self.name)
    }

    pub fn needs_cars(&self) -> bool {
        self.file.contains("/test_cars_")
    }

    pub fn is_physics(&self) -> bool {
        self.file.contains("/test_physics_") || self.file.contains("/test_cars_physics_")
    }

    pub fn needs_threaded_physics(&self) -> bool {
        self.file.contains("/test_physics_threaded") || self.file.contains("/test_cars_physics_")
    }
}

/// The tests of every `test_*.gd` under `folder`. No other script there may declare any.
pub fn declared(root: &Path, folder: &str) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    if !root.join(folder).exists() {
        return Ok(tests);
    }
    for path in files::list(&root.join(folder))? {
        if files::is_script(&path) {
            let file = format!("{folder}/{}", path.display()).replace('\\', "/");
            if file.contains("/test_") {
                tests.extend(declared_in(root, &file)?);
            } else {
                let script = files::read(&root.join(&file))?;
                ensure!(
                    script.lines().find_map(test_name).is_none(),
                    "{file} declares a `func test_…`, so its name must begin with test_"
                );
            }
        }
    }
    Ok(tests)
}

pub fn declared_in(root: &Path, file: &str) -> Result<Vec<Test>> {
    let test = |name: &str| Test {
        file: file.into(),
        name: name.into(),
    };
    let tests: Vec<_> = files::read(&root.join(file))?
        .lines()
        .filter_map(test_name)
        .map(test)
        .collect();
    ensure!(
        !tests.is_empty(),
        "{file} declares no `func test_…`; give a helper another name"
    );
    Ok(tests)
}

fn test_name(line: &str) -> Option<&str> {
    let mut words = line
        .split('#')
        .next()?
        .split([' ', '\t', '('])
        .filter(|word| !word.is_empty());
    words.find(|&word| word == "func")?;
    words.next().filter(|name| name.starts_with("test_"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_function_named_as_a_test_is_declared_and_no_comment_is() {
        let script = "func test_a():\n\tstatic func test_b (x):\n# func test_c():\nfunc _test_d():\n\tvar test_e";
        assert_eq!(
            script.lines().filter_map(test_name).collect::<Vec<_>>(),
            ["test_a", "test_b"]
        );
    }
}

//! Copying that leaves unchanged files alone, so that Godot does not import them again.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

/// The files under `folder`, relative to it and sorted, less Git's and Godot's own folders.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    for entry in
        walk.filter_entry(|entry| entry.file_name() != ".godot" && entry.file_name() != ".git")
    {
        let entry = entry?;
        if entry.file_type().is_file() {
            files.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(files)
}

pub fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "gd")
}

pub fn read(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// Gives `path` these contents and says whether that changed it. The file is replaced by rename,
/// because writing over a library crashes any process that has it loaded.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<bool> {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(false);
    }
    let draft = path.with_added_extension("new");
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| fs::write(&draft, contents))
        .and_then(|()| fs::rename(&draft, path))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(true)
}

/// Copies as [`write`] writes.
pub fn copy(from: &Path, to: &Path) -> Result<bool> {
    write(
        to,
        fs::read(from).with_context(|| format!("cannot read {}", from.display()))?,
    )
}

/// Removes a file if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        result => result.with_context(|| format!("cannot remove {}", path.display())),
    }
}

/// Makes `link` lead to `folder`, in place of any older link. A real folder is never replaced.
pub fn link_folder(folder: &Path, link: &Path) -> Result<()> {
    if fs::canonicalize(link).ok() == Some(fs::canonicalize(folder)?) {
        return Ok(());
    }
    if link.is_symlink() {
        // This removes the link itself, on Windows too, and not what it leads to.
        fs::remove_dir_all(link)?;
    }
    fs::create_dir_all(link.parent().unwrap_or(link))?;
    #[cfg(unix)]
    let linked = std::os::unix::fs::symlink(folder, link);
    #[cfg(windows)]
    let linked = junction::create(folder, link);
    linked.with_context(|| format!("cannot link {} to {}", link.display(), folder.display()))
}

#[cfg(test)]
mod tests {
    use std::io::read_to_string;

    use super::*;

    #[test]
    fn a_file_that_is_open_keeps_its_contents_when_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let library = folder.path().join("bin/library");
        assert!(write(&library, "old").unwrap());
        assert!(!write(&library, "old").unwrap());
        let loaded = fs::File::open(&library).unwrap();
        assert!(write(&library, "new").unwrap());
        assert_eq!(read_to_string(loaded).unwrap(), "old");
        assert_eq!(read(&library).unwrap(), "new");
    }

    #[test]
    fn a_link_replaces_an_older_link_but_never_a_folder() {
        let folder = tempfile::tempdir().unwrap();
        let [old, new, link] = ["old", "new", "link"].map(|name| folder.path().join(name));
        write(&old.join("file"), "old").unwrap();
        write(&new.join("file"), "new").unwrap();
        link_folder(&old, &link).unwrap();
        link_folder(&new, &link).unwrap();
        assert_eq!(read(&link.join("file")).unwrap(), "new");
        assert!(link_folder(&new, &old).is_err());
        assert_eq!(read(&old.join("file")).unwrap(), "old");
    }
}

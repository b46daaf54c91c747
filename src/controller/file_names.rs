//! Where a name that the player types leads, and the names that are suggested.

use std::{
    env,
    path::{Path, PathBuf, is_separator},
};

use crate::source::file_name;

/// A bare name goes into the folder `levels`.
pub fn path_for(name: &str, levels: &Path) -> PathBuf {
    let unquoted = |quote| name.strip_prefix(quote)?.strip_suffix(quote);
    let name = ['\'', '"'].into_iter().find_map(unquoted).unwrap_or(name);
    let mut path =
        if name.contains(is_separator) { as_in_a_shell(name) } else { levels.join(name) };
    if path.extension().is_none() && !names_a_folder(&path) {
        path.set_extension("txt");
    }
    path
}

fn as_in_a_shell(path: &str) -> PathBuf {
    let home = || env::home_dir()?.into_os_string().into_string().ok();
    shellexpand::full_with_context_no_errors(path, home, |name| env::var(name).ok()).as_ref().into()
}

/// A folder on the way that does not exist, and whose name was more likely meant for a shell.
pub fn unexpanded_folder(path: &Path) -> Option<&Path> {
    let is_for_a_shell = |folder: &Path| file_name(folder).starts_with(['$', '~', '"', '\'', '%']);
    path.ancestors().skip(1).find(|folder| is_for_a_shell(folder) && !folder.exists())
}

/// It need not exist, if the path ends as only a folder's can.
pub fn names_a_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    path.is_dir() || matches!(text.rsplit(is_separator).next(), Some("" | "." | ".."))
}

/// A title as the name of a file.
pub fn stem_for(title: &str) -> String {
    // A shared pack with no name of its own has that of its file.
    let title: String = title.to_lowercase().trim_end_matches(".txt").chars().take(48).collect();
    let words: Vec<_> = title
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .take(6)
        .collect();
    if words.is_empty() { "my-levels".into() } else { words.join("-") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_leads_where_a_shell_would_and_a_bare_name_stays_text() {
        let (home, project) = (env::home_dir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
        for (name, path) in [
            ("~/rooms", home.join("rooms.txt")),
            ("$CARGO_MANIFEST_DIR/rooms", project.join("rooms.txt")),
            ("'my packs/a b.txt'", "my packs/a b.txt".into()),
            ("\"my packs/rooms\"", "my packs/rooms.txt".into()),
            ("$5 prizes/Ann's", "$5 prizes/Ann's.txt".into()),
            ("'$CARGO_MANIFEST_DIR'", "levels/$CARGO_MANIFEST_DIR.txt".into()),
        ] {
            assert_eq!(path_for(name, Path::new("levels")), path, "{name}");
        }
    }
}

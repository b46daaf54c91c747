//! Holds the source to what `docs/architecture.md` says of it.

use std::{
    fs,
    path::{Path, PathBuf},
};

struct SourceFile {
    /// From `src`, with `/` between its parts.
    name: String,
    /// Without its comments and tests.
    code: String,
}

impl SourceFile {
    fn module(&self) -> &str {
        self.name.split(['/', '.']).next().unwrap()
    }

    /// The first word of each path that begins with `prefix`, also within braces.
    fn names_after(&self, prefix: &str) -> Vec<String> {
        let word = |text: &str| {
            text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
        };
        let mut names: Vec<String> = Vec::new();
        for rest in self.code.split(prefix).skip(1) {
            names.push(word(rest));
            let mut depth = 0;
            for (at, c) in rest.char_indices() {
                depth += i32::from(c == '{') - i32::from(c == '}');
                match (depth, c) {
                    (..=0, _) => break,
                    (1, '{' | ',') => names.push(word(&rest[at + 1..])),
                    _ => {}
                }
            }
        }
        names.retain(|name| !name.is_empty());
        names
    }
}

fn root() -> PathBuf {
    env!("CARGO_MANIFEST_DIR").into()
}

/// `name` is a file or folder, from `src`.
fn is_for_tests(name: &str) -> bool {
    let stem = name.rsplit('/').next().unwrap().trim_end_matches(".rs");
    ["testing.rs", "fuzzing.rs"].contains(&name) || stem == "tests" || stem.ends_with("_tests")
}

fn source_files(folder: &Path) -> Vec<SourceFile> {
    let mut files = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name =
            path.strip_prefix(root().join("src")).unwrap().to_str().unwrap().replace('\\', "/");
        if is_for_tests(&name) || ["lib.rs", "main.rs"].contains(&name.as_str()) {
            continue;
        } else if path.is_dir() {
            files.extend(source_files(&path));
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|line| *line != "mod tests {");
        let code = lines
            .filter(|line| !line.trim_start().starts_with("//"))
            .collect::<Vec<_>>()
            .join("\n");
        files.push(SourceFile { name, code });
    }
    files
}

fn sources() -> Vec<SourceFile> {
    source_files(&root().join("src"))
}

/// The modules of the code map, from the top.
fn layers() -> Vec<String> {
    let page = fs::read_to_string(root().join("docs/architecture.md")).unwrap();
    let map = page.split("## ").find(|section| section.starts_with("Code map")).unwrap();
    map.lines()
        .filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0.into()))
        .collect()
}

fn rank(layers: &[String], module: &str) -> usize {
    layers
        .iter()
        .position(|layer| layer == module)
        .unwrap_or_else(|| panic!("`{module}` is not in the code map"))
}

#[test]
fn only_files_of_tests_go_unchecked() {
    for name in ["testing.rs", "rules/tests", "edit/tests.rs", "source/journey_tests.rs"] {
        assert!(is_for_tests(name), "{name}");
    }
    for name in ["format/contest.rs", "format/contests", "store/latest.rs", "edit/testing.rs"] {
        assert!(!is_for_tests(name), "{name}");
    }
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let (layers, mut imports) = (layers(), 0);
    for file in sources() {
        for used in file.names_after("crate::") {
            assert!(
                rank(&layers, &used) <= rank(&layers, file.module()),
                "{} uses {used}",
                file.name
            );
            imports += 1;
        }
    }
    assert!(imports > 100);
}

#[test]
fn files_and_terminals_stay_in_their_layers() {
    let layers = layers();
    for file in sources() {
        let layer = rank(&layers, file.module());
        let uses_files = file.names_after("std::").iter().any(|name| name == "fs");
        assert!(
            !uses_files
                || ["source", "store"].contains(&file.module())
                || file.name == "tui/terminal/input.rs",
            "{}",
            file.name
        );
        let uses_terminal = ["ratatui", "crossterm"].iter().any(|name| file.code.contains(name));
        assert!(!uses_terminal || layer >= rank(&layers, "paint"), "{}", file.name);
    }
}

#[test]
fn no_screen_builds_another_or_calls_a_solver() {
    for file in sources().iter().filter(|file| file.name.starts_with("tui/screens/")) {
        assert!(
            !file.code.contains("screens::") && !file.code.contains("solve::"),
            "{}",
            file.name
        );
        let is_beside_other_screens =
            file.name.matches('/').count() == 2 || file.name.ends_with("/mod.rs");
        assert!(!is_beside_other_screens || !file.code.contains("super::"), "{}", file.name);
    }
}

#[test]
fn only_rules_and_formats_compare_a_mode() {
    for file in sources().iter().filter(|file| !["rules", "format"].contains(&file.module())) {
        for mode in ["Mode::Portal", "Mode::Fire", "Mode::Marbles"] {
            for test in [
                format!("== {mode}"),
                format!("!= {mode}"),
                format!("{mode} =>"),
                format!("{mode} |"),
            ] {
                assert!(!file.code.contains(&test), "{} has `{test}`", file.name);
            }
        }
    }
}

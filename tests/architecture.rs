//! Holds the source to what `docs/architecture.md` says of it.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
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

    /// The module's own path, from the crate's root.
    fn path(&self) -> Vec<&str> {
        self.name.trim_end_matches(".rs").trim_end_matches("/mod").split('/').collect()
    }

    /// The rest of each path that begins with the word `start`, with its braces multiplied out.
    fn paths_after(&self, start: &str) -> Vec<Vec<&str>> {
        let prefix = format!("{start}::");
        let begins = |at| !self.code[..at].ends_with(|c| is_in_word(c) || c == ':');
        let starts = self.code.match_indices(&prefix).filter(|&(at, _)| begins(at));
        starts.flat_map(|(at, _)| paths(&mut &self.code[at + prefix.len()..])).collect()
    }

    /// The first word of each of those.
    fn names_after(&self, start: &str) -> Vec<&str> {
        self.paths_after(start).iter().filter_map(|path| path.first().copied()).collect()
    }

    /// What it names through `crate::` and `super::`, as paths from the crate's root.
    fn imports(&self) -> Vec<Vec<&str>> {
        let own = self.path();
        let relative = self.paths_after("super").into_iter().map(|path| {
            let further = path.iter().take_while(|&&word| word == "super").count();
            [&own[..own.len() - 1 - further], &path[further..]].concat()
        });
        relative.chain(self.paths_after("crate")).collect()
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Takes a path off the front of `text`. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths<'a>(text: &mut &'a str) -> Vec<Vec<&'a str>> {
    *text = text.trim_start();
    if text.starts_with('{') {
        let mut all = Vec::new();
        while !text.starts_with('}') {
            *text = &text[1..];
            all.extend(paths(text));
            *text = text.trim_start_matches(|c| c != ',' && c != '}');
        }
        *text = &text[1..];
        return all;
    }
    let (word, rest) = text.split_at(text.find(|c| !is_in_word(c)).unwrap_or(text.len()));
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let word = Vec::from_iter((!word.is_empty()).then_some(word));
    let tails = if rest.starts_with("::") { paths(text) } else { vec![Vec::new()] };
    tails.iter().map(|tail| [&word[..], tail].concat()).collect()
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
        for used in file.names_after("crate") {
            assert!(
                rank(&layers, used) <= rank(&layers, file.module()),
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
        let uses_files = file.names_after("std").contains(&"fs");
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

/// For each file or folder in the folder of `parent`, the others there that it uses.
fn uses_among_children<'a>(
    parent: &'a SourceFile,
    files: &'a [SourceFile],
) -> BTreeMap<&'a str, BTreeSet<&'a str>> {
    let folder = parent.path();
    let child_in = |path: &[&'a str]| path.strip_prefix(&folder[..])?.first().copied();
    // A name leads to a child if it is that child's own, or one that `mod.rs` takes from it.
    let mut owners = BTreeMap::new();
    for child in files.iter().filter_map(|file| child_in(&file.path())) {
        let names = parent.paths_after(&format!("use {child}")).into_iter();
        owners.extend(names.filter_map(|path| Some((*path.last()?, child))));
        owners.insert(child, child);
    }
    let mut uses = BTreeMap::<_, BTreeSet<_>>::new();
    for file in files {
        let Some(child) = child_in(&file.path()) else { continue };
        let used = file.imports().into_iter().filter_map(|path| owners.get(child_in(&path)?));
        uses.entry(child).or_default().extend(used.filter(|&&other| other != child));
    }
    uses
}

/// The shortest way from `start` back to itself.
fn circle<'a>(start: &'a str, uses: &BTreeMap<&str, BTreeSet<&'a str>>) -> Option<Vec<&'a str>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        for &next in &uses[way.last().unwrap()] {
            let longer = [&way[..], &[next]].concat();
            if next == start {
                return Some(longer);
            } else if seen.insert(next) {
                ways.push_back(longer);
            }
        }
    }
    None
}

/// A parent and its child may use each other.
#[test]
fn no_siblings_import_each_other_in_a_circle() {
    let (files, mut circles, mut imports) = (sources(), Vec::new(), 0);
    for parent in &files {
        let uses = uses_among_children(parent, &files);
        imports += uses.values().flatten().count();
        for circle in uses.keys().filter_map(|child| circle(child, &uses)) {
            circles.push(format!("{}: {}", parent.path().join("/"), circle.join(" uses ")));
        }
    }
    assert!(circles.is_empty(), "{circles:#?}");
    assert!(imports > 100);
}

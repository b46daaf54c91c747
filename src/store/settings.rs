//! The settings file, as plain strings. The interface decides what they mean.

use std::{io, path::Path};

use toml_edit::{DocumentMut, Item, Value};

use super::files::{read_if_present, write_atomically};
use crate::format::text::clean;

/// A file with more broken lines than this is not a settings file.
const MAX_BROKEN_LINES: usize = 50;

#[derive(Debug, Default, PartialEq)]
pub struct Entries {
    /// The top-level entries. `true` and `false` come as those words.
    pub options: Vec<(String, String)>,
    /// The `[keys]` table.
    pub keys: Vec<(String, Vec<String>)>,
    /// The entries that could not be read.
    pub problems: Vec<String>,
}

pub fn load(path: &Path) -> Entries {
    match read_if_present(path) {
        Ok(bytes) => parse(&String::from_utf8_lossy(&bytes.unwrap_or_default())),
        Err(error) => Entries { problems: vec![error.to_string()], ..Entries::default() },
    }
}

pub fn parse(text: &str) -> Entries {
    let mut entries = Entries::default();
    let document = without_broken_lines(text, &mut entries.problems);
    let word = |value: &Value| {
        value.as_str().map(String::from).or(value.as_bool().map(|flag| flag.to_string()))
    };
    // `blue = ["b", 1]` is an easy mistake whose meaning is clear, so a number counts as a key.
    let key = |value: &Value| word(value).or(value.as_integer().map(|digit| digit.to_string()));
    for (name, item) in document.iter() {
        match (name, item.as_table_like(), item.as_value().and_then(word)) {
            ("keys", Some(table), _) => {
                for (name, item) in table.iter() {
                    let keys = match item.as_array() {
                        Some(list) => list.iter().map(key).collect(),
                        None => item.as_value().and_then(key).map(|key| vec![key]),
                    };
                    match keys {
                        Some(keys) => entries.keys.push((name.into(), keys)),
                        None => entries
                            .problems
                            .push(format!("`keys.{}` needs a key or a list of keys", clean(name))),
                    }
                }
            }
            (_, _, Some(value)) => entries.options.push((name.into(), value)),
            (_, Some(_), _) => entries
                .problems
                .push(format!("`[{}]` is unknown: the only table is `[keys]`", clean(name))),
            _ => entries
                .problems
                .push(format!("`{}` is no setting, or needs a word in quotes", clean(name))),
        }
    }
    entries
}

/// Blanks each line that is not TOML, so that one mistake does not cost the other entries.
fn without_broken_lines(text: &str, problems: &mut Vec<String>) -> DocumentMut {
    let mut lines: Vec<&str> = text.lines().collect();
    for _ in 0..MAX_BROKEN_LINES {
        let text = lines.join("\n");
        let error = match text.parse::<DocumentMut>() {
            Ok(document) => return document,
            Err(error) => error,
        };
        let noticed = text
            .bytes()
            .take(error.span().map_or(0, |span| span.start))
            .filter(|&byte| byte == b'\n')
            .count();
        // A bracket that is left open is noticed on a later line.
        let starts_well = |count: &usize| lines[..*count].join("\n").parse::<DocumentMut>().is_ok();
        let Some(broken) = (0..=noticed).rev().take(MAX_BROKEN_LINES).find(starts_well) else {
            break;
        };
        problems.push(format!(
            "line {} (`{}`): {}",
            broken + 1,
            clean(lines[broken]),
            clean(error.message())
        ));
        lines[broken] = "";
    }
    problems.push("too much of it is not TOML, so none of it applies".into());
    DocumentMut::new()
}

/// A change that the player has made to the settings.
pub enum Edit {
    Option {
        name: String,
        value: String,
    },
    /// With no keys, the command gets its defaults back.
    Keys {
        command: String,
        keys: Option<Vec<String>>,
    },
}

impl Edit {
    /// Gives nothing if `keys` is no table.
    fn apply(&self, document: &mut DocumentMut) -> Option<()> {
        match self {
            Edit::Option { name, value } => {
                let mut new =
                    value.parse::<bool>().map_or_else(|_| Value::from(value), Value::from);
                if let Some(old) = document.get(name).and_then(Item::as_value) {
                    *new.decor_mut() = old.decor().clone();
                }
                document[name] = Item::Value(new);
            }
            Edit::Keys { command, keys } => {
                let table = document.entry("keys").or_insert_with(toml_edit::table);
                let table = table.as_table_like_mut()?;
                match keys {
                    Some(keys) => table.insert(command, Item::Value(keys.iter().collect())),
                    None => table.remove(command),
                };
            }
        }
        Some(())
    }
}

/// Keeps the rest of the file, comments included. A new file starts as `template`.
pub fn store(path: &Path, template: &str, edits: &[Edit]) -> io::Result<()> {
    let bytes = read_if_present(path)?.unwrap_or_else(|| template.into());
    let broken = || io::Error::other("the file has a broken line, and is left as it is");
    let document = str::from_utf8(&bytes).ok().and_then(|text| text.parse::<DocumentMut>().ok());
    let mut document = document.ok_or_else(broken)?;
    edits.iter().try_for_each(|edit| edit.apply(&mut document)).ok_or_else(broken)?;
    write_atomically(path, document.to_string().as_bytes())
}

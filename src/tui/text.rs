//! Fits text to a width in columns, and never splits a grapheme.

use ratatui::layout::Rect;
use textwrap::{Options, WordSeparator, WordSplitter, WrapAlgorithm};
use unicode_truncate::UnicodeTruncateStr;
use unicode_width::UnicodeWidthStr;

/// The text, cut to `width` with an ellipsis if need be.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        text.into()
    } else {
        format!("{}…", text.unicode_truncate(width.saturating_sub(1)).0)
    }
}

/// The same with the cut in the middle, for names that may differ only at their ends.
pub fn abridged(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    // In a label such as `Portal 3/24: Moat`, the pack's name gives way first.
    let is_number = |word: &str| word.chars().all(|it| it.is_ascii_digit() || it == '/');
    let places = text.split_once(": ").map(|(place, _)| place).into_iter().chain([text]);
    let mut names = places.filter_map(|place| place.rsplit_once(' '));
    if let Some((name, _)) = names.find(|(_, number)| is_number(number)) {
        let (name, level) = (name.strip_prefix("The ").unwrap_or(name), &text[name.len()..]);
        let name = shortened(name, width.saturating_sub(level.width()).max(width / 4));
        return shortened(&(name + level), width);
    }
    let (end, _) = text.unicode_truncate_start(width / 2);
    // Part of a word could pass for another, as the `4` of `64` does.
    let end = end.find(' ').map_or(end, |space| &end[space..]);
    shortened(text, width - end.width()) + end
}

/// The text in exactly `width` columns.
pub fn padded(text: &str, width: usize) -> String {
    let text = shortened(text, width);
    let gap = " ".repeat(width.saturating_sub(text.width()));
    text + &gap
}

const NO_BREAK_SPACE: &str = "\u{a0}";

/// The words, such that [`wrapped`] keeps them on one line.
pub fn unbroken(words: &str) -> String {
    words.replace(' ', NO_BREAK_SPACE)
}

/// The words, such that a circuit's letter stays beside the one before, as in "door A".
pub fn with_letter_tied(words: &str) -> String {
    let is_letter =
        |word: &str| matches!(word.as_bytes(), [b'A'..=b'D'] | [b'A'..=b'D', b'.' | b',']);
    let words: Vec<&str> = words.split(' ').collect();
    let groups = words.chunk_by(|_, next| is_letter(next)).map(|it| it.join(NO_BREAK_SPACE));
    groups.collect::<Vec<_>>().join(" ")
}

/// Breaks lines at spaces, and inside words that are too long.
pub fn wrapped(text: &str, width: u16) -> Vec<String> {
    let options = Options::new(width.into())
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation)
        // It would break them between the characters of a grapheme.
        .break_words(false);
    let mut lines = Vec::new();
    for line in text.lines().flat_map(|paragraph| textwrap::wrap(paragraph, &options)) {
        let mut rest = &line[..];
        loop {
            let (part, _) = rest.unicode_truncate(width.into());
            lines.push(part.replace(NO_BREAK_SPACE, " "));
            rest = &rest[part.len()..];
            if rest.is_empty() || part.is_empty() {
                break;
            }
        }
    }
    lines
}

/// Whether all of it has room, once it is wrapped.
pub fn fits(text: &str, area: Rect) -> bool {
    wrapped(text, area.width).len() <= area.height.into()
}

/// As many wrapped lines as there are rows, with an ellipsis if there would be more.
pub fn wrapped_within(text: &str, area: Rect) -> Vec<String> {
    let mut lines = wrapped(text, area.width);
    let is_cut = lines.len() > area.height.into();
    lines.truncate(area.height.into());
    if let Some(last) = lines.last_mut().filter(|_| is_cut) {
        let gap = if last.ends_with('.') { " " } else { "" };
        *last = shortened(&format!("{last}{gap}…"), area.width.into());
    }
    lines
}

/// As many whole sentences as fit, with an ellipsis if there are more. Only the first is ever cut.
pub fn sentences_within(text: &str, area: Rect) -> String {
    let openings = text.rmatch_indices(". ").map(|(end, _)| format!("{}. …", &text[..end]));
    let whole = std::iter::once(text.to_owned()).chain(openings).find(|it| fits(it, area));
    whole.unwrap_or_else(|| wrapped_within(text, area).join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_measured_in_columns() {
        assert_eq!(
            wrapped("one two three\n\nabcdefghi", 7),
            ["one two", "three", "", "abcdefg", "hi"]
        );
        assert_eq!(padded("케이크다", 6), "케이… ");
        assert_eq!(wrapped("wide", 0), [""]);
        assert_eq!([7, 8].map(|width| abridged("케이크다", width)), ["케이…다", "케이크다"]);
        assert_eq!(abridged("The Journey 31/64: Doubles", 20), "Jour… 31/64: Doubles");
        let finale = "The Journey 64/64: Many Happy Returns";
        assert_eq!(abridged(finale, 33), "Journey 64/64: Many Happy Returns");
        assert_eq!(abridged("one-long-name.txt: Old Attic", 20), "one-long-… Old Attic");
        assert_eq!(wrapped(&with_letter_tied("open door A"), 9), ["open", "door A"]);
        assert_eq!(wrapped(&with_letter_tied("open door B. Go"), 10), ["open", "door B. Go"]);
    }

    #[test]
    fn unbroken_words_move_to_the_next_line_together() {
        assert_eq!(wrapped(&format!("now {}", unbroken("up 3")), 7), ["now", "up 3"]);
    }

    #[test]
    fn a_text_is_cut_between_its_sentences() {
        let within = |width| sentences_within("Go up. Go on. Get out.", Rect::new(0, 0, width, 1));
        assert_eq!(
            [22, 21, 14, 4].map(within),
            ["Go up. Go on. Get out.", "Go up. Go on. …", "Go up. …", "Go…"]
        );
        assert_eq!(wrapped_within("Go up. Onwards.", Rect::new(0, 0, 9, 1)), ["Go up. …"]);
    }

    #[test]
    fn a_grapheme_stays_whole() {
        let (family, flag) = ("👩\u{200d}👩\u{200d}👧", "🇰🇷");
        assert_eq!(wrapped(&format!("{family}{flag}{family}"), 3), [family, flag, family]);
        assert_eq!(shortened(&format!("a{flag}{flag}"), 3), "a…");
    }
}

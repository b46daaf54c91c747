//! What must hold for any bytes given to each reader. Built only for the fuzzers and the tests.

use crate::{
    edit::{Workbook, blank},
    format::{
        Form, Heading, Import, Original, Pack, Sheet, level_text, pack_text, share,
        text::is_unprintable,
    },
    play::Attempt,
    rules::{Action, Colour, Draft, Level, Mode, State, Status, notation},
    solve::{Budget, Solver, to_the_end},
    store,
    tui::settings::Settings,
};

/// One level of each mode. The first two are in the save that the tests keep.
const LEVELS: &str =
    "O.......\n#######.\nX.......\n\nR.#B\n#O##\n\n#####\n*..@.\n#####\n\nO.~.=\n.#~X.\n*=~..";

fn sample_levels() -> Vec<Level> {
    crate::read_levels(LEVELS.as_bytes()).unwrap()
}

fn drafts(bytes: &[u8]) -> Vec<Draft> {
    Pack::read(bytes).unwrap().entries.into_iter().map(|entry| entry.draft).collect()
}

fn assert_printable(text: &str) {
    assert!(!text.contains(|c| c != '\n' && is_unprintable(c)), "{text:?}");
}

fn assert_routes_win(level: &Level, state: &State) {
    if let Some(route) = to_the_end(|cancel| {
        Solver::with_budget(level, Budget::MOMENT).route(state, Colour::Blue, cancel)
    })
    .best()
    {
        assert_eq!(state.replay(level, &route).unwrap().status, Status::Won);
    }
}

/// Reports are safe to print, what we write reads back, and the editor can save the file.
pub fn levels(bytes: &[u8]) {
    let (pack, errors) = Pack::salvage("", bytes);
    let is_readable = errors.is_empty();
    imports(Import::new(bytes, &pack, &errors), &pack);
    pack.with_flaws(errors)
        .iter()
        .chain(&pack.warnings)
        .chain(&pack.encoding_note)
        .chain(&pack.failed_solutions())
        .for_each(|problem| assert_printable(&problem.report("file", "error")));
    for entry in pack.entries.iter().filter(|entry| entry.draft.grid.area() > 0) {
        assert_printable(&level_text(&entry.draft));
        assert_eq!(drafts(level_text(&entry.draft).as_bytes()), std::slice::from_ref(&entry.draft));
        if let Ok(level) = &entry.level {
            assert_routes_win(level, &State::start(level));
        }
    }
    if is_readable {
        let all: Vec<Draft> = pack.entries.iter().map(|entry| entry.draft.clone()).collect();
        let code = share::encode_file(pack_text(&pack.heading(), &all).as_bytes());
        let shared = Pack::read(code.as_bytes()).unwrap();
        imports(Import::new(code.as_bytes(), &shared, &[]), &pack);
        assert!(shared.entries.iter().map(|entry| &entry.draft).eq(&all));
        assert_eq!(shared.heading(), pack.heading());
    }
    if is_readable && pack.form == Form::Ours {
        edits(bytes, pack);
    }
}

/// The levels that could be read can be saved in a new file, with every comment that came along.
fn imports(import: Import, pack: &Pack) {
    let read = pack.entries.iter().map(|entry| &entry.draft).filter(|it| it.grid.area() > 0);
    assert!(import.sheets.iter().map(|sheet| &sheet.draft).eq(read));
    let comments = import.sheets.iter().flat_map(|it| [&it.before, &it.comments, &it.after]);
    let comments: String = comments.chain([&import.opening]).cloned().collect();
    // Control characters in comments can make a file pass for one that is no text.
    if !comments.contains(|c| c != '\n' && is_unprintable(c)) {
        let saved = String::from_utf8(Workbook::of_import(import).bytes().unwrap()).unwrap();
        assert!(comments.lines().all(|comment| saved.contains(comment)));
    }
}

/// Each kind of edit can be saved, as UTF-8 that reads back with the comments that should remain.
fn edits(bytes: &[u8], pack: Pack) {
    let original = Original::new(bytes.to_vec(), pack);
    let (heading, sheets) = (original.heading(), original.sheets());
    assert_eq!(original.rewrite(&heading, &sheets).unwrap(), bytes);
    let saved = |new_heading: &Heading, new: &[Sheet]| {
        let saved = original.rewrite(new_heading, new).unwrap();
        let pack = Pack::read(&saved).unwrap();
        assert!(pack.entries.iter().map(|entry| &entry.draft).eq(new.iter().map(|new| &new.draft)));
        assert!(pack.form == Form::Ours && pack.heading().is_like(new_heading));
        assert!(str::from_utf8(&saved).is_ok() || (new_heading, new) == (&heading, &sheets[..]));
        saved
    };
    let comments = |bytes: &[u8]| {
        bytes.split(|byte| b"\r\n".contains(byte)).filter(|line| line.starts_with(b";")).count()
    };
    let mut moved = sheets.clone();
    moved.rotate_left(1);
    moved.insert(bytes.len() % 2, Sheet { origin: None, ..sheets[0].clone() });
    let moved = saved(&heading, &moved);
    assert!(comments(&moved) >= comments(bytes) || !bytes.is_ascii());
    if sheets.len() > 1 {
        saved(&heading, &sheets[1..]);
    }
    let redrawn =
        |(sheet, next): (&Sheet, &Sheet)| Sheet { draft: next.draft.clone(), ..sheet.clone() };
    let blank = [Sheet::new(blank(Mode::Fire))];
    let redrawn: Vec<_> =
        sheets.iter().zip(sheets[1..].iter().chain(&blank)).map(redrawn).collect();
    saved(&heading, &redrawn);
    saved(&Heading::default(), &sheets);
    saved(&Heading { title: "Box".into(), author: "é".into() }, &redrawn);
    // A level that moves through the pack hands each chapter to another level on its way.
    let mut book = Workbook::of_file(original);
    for _ in 1..sheets.len().min(4) {
        book.shift(1);
        assert!(comments(&book.bytes().unwrap()) >= comments(bytes) || !bytes.is_ascii());
    }
}

/// Takes the bytes as a code, and also as the inside of one, since no fuzzer guesses a checksum.
pub fn codes(bytes: &[u8]) {
    for message in [String::from_utf8_lossy(bytes).into_owned(), share::seal(bytes.to_vec())] {
        if let Some(Ok(file)) = share::find(&message).map(|code| share::decode(&code)) {
            for entry in Pack::read(&file).iter().flat_map(|pack| &pack.entries).take(2) {
                assert_eq!(
                    drafts(&share::decode(&share::encode(&entry.draft)).unwrap()),
                    std::slice::from_ref(&entry.draft)
                );
            }
        }
    }
}

/// Notation reads back, and leads to positions that the solver can handle.
pub fn moves(bytes: &[u8]) {
    match Action::parse_all(&String::from_utf8_lossy(bytes)) {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        Ok(actions) => {
            assert_eq!(Action::parse_all(&notation(&actions)).as_ref(), Ok(&actions));
            for level in sample_levels() {
                let mut attempt = Attempt::new(level);
                actions.iter().for_each(|&action| _ = attempt.act(action));
                assert_routes_win(attempt.level(), attempt.state());
            }
        }
    }
}

/// A save that is accepted can be written again, and its attempts resumed.
pub fn saves(bytes: &[u8]) {
    for journal in store::records_in(bytes).into_iter().map(|record| record.attempt) {
        for level in sample_levels() {
            let mut attempt = Attempt::resume(level, &journal);
            attempt.note_help();
            while attempt.undo().is_some() {}
            while attempt.redo().is_some() {}
            assert_eq!(
                State::start(attempt.level()).replay(attempt.level(), &attempt.run()).as_ref(),
                Ok(attempt.state())
            );
        }
    }
}

/// Any settings file gives settings, and complaints that are safe to print.
pub fn settings(bytes: &[u8]) {
    Settings::new(store::settings::parse(&String::from_utf8_lossy(bytes)))
        .problems
        .iter()
        .for_each(|problem| assert_printable(problem));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_reader_takes_every_sample() {
        let code = share::encode(sample_levels()[0].draft());
        let samples = [
            LEVELS.as_bytes(),
            code.as_bytes(),
            b"bR yU U",
            b"#\r\r\r\n\n#\r\n\n#",
            b"Caf\xe9\n---\nsolution = RR ; one too many\nOX\n\nsolution: \x1b\n%%\nXO",
            include_bytes!("../tests/fixtures/progress-v1.json"),
            include_bytes!("../tests/fixtures/progress-v2/1308b8c881a374178c137a7debfe77c2.json"),
            include_bytes!("../tests/fixtures/progress-v2/index.json"),
            include_bytes!("../tests/fixtures/progress-v3/1308b8c881a374178c137a7debfe77c2.json"),
            b"theme = 1\n[keys]\nup = '\x1b'",
        ];
        for sample in samples {
            [levels, codes, moves, saves, settings].iter().for_each(|reader| reader(sample));
        }
    }
}

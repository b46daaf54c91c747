//! Reads a file: decodes it, and hands its lines to the reader of its form.

use super::{
    binary::{self, NOT_TEXT},
    cases, code_file, collection, credit,
    encoding::{Decoded, decode},
    foreign,
    kind::Kinds,
    line::Lines,
    mixed, native,
    pack::{Form, MAX_BYTES, Pack, TOO_LARGE},
    problem::{Problem, Report},
    xsb,
};

/// The levels that can be read, and the errors that keep the file as a whole from being used.
type Salvage = (Pack, Vec<Problem>);

impl Pack {
    /// Fails with every error in the file, those of incomplete levels included.
    pub fn read(bytes: &[u8]) -> Result<Pack, Vec<Problem>> {
        match Pack::salvage("", bytes) {
            (pack, errors) if errors.is_empty() => Ok(pack),
            (pack, errors) => Err(pack.with_flaws(errors)),
        }
    }

    /// Gives what can be read even if the file has errors. Its name may tell its form.
    pub fn salvage(name: &str, bytes: &[u8]) -> Salvage {
        read_text(
            bytes,
            if collection::is_named_as_sokoban(name) { sokoban_by_name } else { code_or_levels },
        )
    }
}

/// Whether the first bytes show a photograph, a program or the like.
pub fn is_binary(bytes: &[u8]) -> bool {
    why_not_text(bytes) == Some(NOT_TEXT)
}

/// A title may hold stray control characters, so a file with a level in its first bytes is text.
fn why_not_text(bytes: &[u8]) -> Option<&'static str> {
    let opening = binary::opening(bytes);
    binary::objection(&opening).filter(|_| !levels(Lines::of(&opening)).1.is_empty())
}

fn read_text(bytes: &[u8], read: fn(Lines) -> Salvage) -> Salvage {
    let too_large = (bytes.len() > MAX_BYTES).then_some(TOO_LARGE);
    if let Some(cause) = too_large.or_else(|| why_not_text(bytes)) {
        return refusal(Problem::of_file(cause));
    }
    let Decoded { text, doubt } = decode(bytes);
    let (mut pack, mut errors) = read(Lines::of(&text));
    if !errors.is_empty() {
        errors.splice(..0, foreign::conflict(Lines::of(&text)));
        errors.sort_by_key(|error| (error.line, error.column));
    }
    if let Some(doubt) = doubt {
        for error in errors.iter_mut().filter(|error| !error.is_in_ascii()) {
            error.cause += &format!(" ({doubt})");
        }
        let first = Lines::of(&text).find(|line| !line.whole.is_ascii());
        pack.encoding_note = first.map(|line| Problem::at(&line, 1, doubt));
    }
    (pack, errors)
}

/// The file inside the share code of a text that has read as one, and what that file reads as.
pub(super) fn inside_code(lines: Lines) -> Option<(Vec<u8>, Salvage)> {
    let bytes = code_file::alone(lines.clone()).or_else(|| code_file::in_message(lines)?.ok())?;
    let salvage = read_text(&bytes, levels);
    Some((bytes, salvage))
}

/// What is inside a code is never taken for a code again.
fn code_or_levels(lines: Lines) -> Salvage {
    let of_code = |bytes: Vec<u8>| {
        let (pack, errors) = read_text(&bytes, levels);
        (Pack { form: Form::Code, ..pack }, errors)
    };
    // This comes first, since the short last line of a wrapped code may read as a row.
    if let Some(bytes) = code_file::alone(past_comments(lines.clone())) {
        return of_code(bytes);
    }
    // Above a grid, `cw1:` is an unknown key.
    let salvage = levels(lines.clone());
    let code = salvage.0.entries.is_empty().then(|| code_file::in_message(lines)).flatten();
    code.map_or(salvage, |code| code.map_or_else(refusal, of_code))
}

/// The editor saves in our own format, whatever the file is called.
fn sokoban_by_name(lines: Lines) -> Salvage {
    let ours = collection::has_mode_key(lines.clone()).then(|| code_or_levels(lines.clone()));
    ours.filter(|(_, errors)| errors.is_empty()).unwrap_or_else(|| {
        let (mut pack, errors) = read_with(lines.clone(), collection::read);
        if let Some(first) = pack.entries.first().map(|entry| entry.line)
            && mixed::has_a_piece_of_ours(lines.clone())
        {
            let others = mixed::of_other_modes(&our_levels(lines.clone()).0);
            mixed::note_left_out(&mut pack, lines.clone(), &others, first);
        }
        let is_whole = |(pack, errors): &Salvage| {
            errors.is_empty()
                && pack.form == Form::Ours
                && pack.entries.iter().all(|entry| entry.level.is_ok())
        };
        let has_slip = errors.iter().any(|error| error.cause == xsb::SYMBOLS);
        if pack.entries.is_empty() && !has_slip {
            code_or_levels(lines)
        } else if errors.is_empty() {
            (pack, errors)
        } else {
            // Our own symbols look like slips in Sokoban's rows.
            Some(code_or_levels(lines)).filter(is_whole).unwrap_or((pack, errors))
        }
    })
}

fn levels(lines: Lines) -> Salvage {
    let ours = our_levels(lines.clone());
    let telling = collection::telling_grid(lines.clone());
    let Some(telling) = telling.filter(|_| !collection::has_mode_key(lines.clone())) else {
        return ours;
    };
    // A walled-in fire level must not turn the levels beside it into text.
    let others = mixed::of_other_modes(&ours.0);
    if telling.may_be_fire && (!others.is_empty() || mixed::has_a_piece_of_ours(lines.clone())) {
        return ours;
    }
    drop(ours);
    let (mut pack, errors) = read_with(lines.clone(), collection::read);
    mixed::note_left_out(&mut pack, lines, &others, telling.line);
    (pack, errors)
}

fn our_levels(lines: Lines) -> Salvage {
    let (mut pack, errors) =
        read_with(past_comments(lines.clone()), |lines, report| match Kinds(lines) {
            kinds if cases::opens_with_header(kinds.clone()) => cases::read(kinds, report),
            kinds => native::read(kinds, report),
        });
    credit::name_authors(lines.rest(), &mut pack);
    (pack, errors)
}

fn past_comments(mut lines: Lines) -> Lines {
    lines.skip_blanks_and_comments();
    lines
}

fn read_with(lines: Lines, read: fn(Lines, &mut Report) -> Pack) -> Salvage {
    let mut report = Report::default();
    let pack = read(lines.clone(), &mut report);
    let mut errors = report.errors.found;
    if pack.entries.is_empty() && errors.is_empty() {
        errors.push(Problem::of_file("the file has no level in it"));
    }
    if !errors.is_empty()
        && let Some(cause) = foreign::problem(lines)
    {
        return refusal(cause);
    }
    (Pack { warnings: report.warnings.found, ..pack }, errors)
}

fn refusal(problem: Problem) -> Salvage {
    (Pack::default(), vec![problem])
}

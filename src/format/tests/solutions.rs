//! The `solution:` key.

use super::*;
use crate::{rules::Limit, store::LevelKey};

fn failures(pack: &Pack) -> Vec<String> {
    pack.failed_solutions().iter().map(located).collect()
}

#[test]
fn a_solution_is_read_however_it_is_typed() {
    for key in ["solution: R R", "SOLUTION:r,r", "solution = RR ; two", "solution：ＲＲ"] {
        let text = format!("{key}\nO.X");
        assert_eq!(level(&text).author_route().unwrap().unwrap().len(), 2, "{key}");
        assert_eq!(failures(&Pack::read(text.as_bytes()).unwrap()), [""; 0]);
    }
}

#[test]
fn a_solution_that_does_not_win_is_a_warning_at_the_action_that_fails() {
    for (route, column, cause) in [
        ("R", 11, ": it ends too soon"),
        ("RU", 12, ": action 2 (U) is refused"),
        ("bL, ｒ u ; lure", 17, ": action 3 (U) is refused"),
        ("R?", 12, ": '?' at"),
    ] {
        let pack = Pack::read(format!("OX\n\nsolution: {route}\nO.X").as_bytes()).unwrap();
        assert!(pack.entries[1].level.is_ok());
        let found = failures(&pack);
        let expected = format!("3:{column} the solution does not win{cause}");
        assert!(found.len() == 1 && found[0].starts_with(&expected), "{found:?}");
    }
}

#[test]
fn a_solution_that_goes_on_after_its_win_is_told_so() {
    let found = failures(&Pack::read(b"solution: RRR\nO.X").unwrap());
    assert_eq!(found, ["1:13 the solution has won by action 2, and must end there"]);
    let in_runs = failures(&Pack::read(b"mode: sokoban\nsolution: 2rll\n@ $.").unwrap());
    assert_eq!(in_runs, ["2:11 the solution has won by action 2, and must end there"]);
}

#[test]
fn a_solution_is_held_to_the_limit_in_force() {
    let mut pack = Pack::read(b"limit: 1\nsolution: RD\nR.#B\n#O##").unwrap();
    assert_eq!(
        failures(&pack),
        ["2:11 the solution does not win: action 1 (R) loses: out of tilts"]
    );
    pack.replace_limit(Limit::default());
    assert_eq!(failures(&pack), [""; 0]);
}

#[test]
fn a_long_solution_survives_a_share_code_and_a_save() {
    let route = "R L ".repeat(100_000) + "R R";
    let text = format!("; mine\nsolution: {route}\nO.X\n");
    let draft = drafts(&text).remove(0);
    assert!(draft.solution == route && level(&text).author_route().is_ok());
    assert!(drafts(share::encode(&draft)) == [draft.clone()]);
    let saved = |text: &str, solution: &str| {
        let file = Original::new(text.into(), Pack::read(text.as_bytes()).unwrap());
        let draft = Draft { solution: solution.into(), ..draft.clone() };
        file.rewrite(&file.heading(), &[Sheet { origin: Some(0), ..Sheet::new(draft) }]).unwrap()
    };
    assert!(saved("; mine\nO.X\n", &route) == text.as_bytes());
    assert_eq!(saved(&text, "RR"), b"; mine\nsolution: RR\nO.X\n");
    assert_eq!(saved(&text, ""), b"; mine\nO.X\n");
}

#[test]
fn the_solutions_of_a_file_have_a_limit_together() {
    let level = format!("solution: {}\nOX\n\n", "R".repeat(8 << 20));
    let text = format!("{level}{level}solution: R\nOX");
    refused(&text, "7:1 the limit for a file's solutions is 16 MiB");
}

#[test]
fn a_solution_is_no_part_of_the_key_that_progress_is_kept_under() {
    let key = |text| LevelKey::of(level(text).draft());
    assert_eq!(key("solution: RR\nO.X"), key("O.X"));
}

//! Scratch files of contest cases.

use super::*;

const ONE: &str = "2 4\n#J..\n#F##\n";
const TWO: &str = "3 3\n#.#\n#J#\n###\n";

#[test]
fn what_stands_between_cases_is_passed_over() {
    let clean = drafts(format!("2\n{ONE}{TWO}"));
    for between in [
        "",
        "7\n",
        "\n-1\n\n",
        "IMPOSSIBLE\n",
        "Case #1: 4\n",
        "answer: 4\n",
        "### 예제\n",
        "## Sample 2 (BFS)\n",
        "Boxes\n",
        "** 2 **\n=== 2 ===\n",
        "-----\n______\n",
        "// 1 4\n// #J.#\n",
        "```\n\nOutput\n```\n3\n```\n```\n",
    ] {
        for count in ["", "2\n", "Two samples\n2\n"] {
            let text = format!("{count}{ONE}{between}{TWO}{between}");
            assert_eq!(drafts(&text), clean, "{text}");
            assert_eq!(warnings(&text), [""; 0], "{text}");
        }
    }
    assert_eq!(drafts(format!("{}{ONE}{TWO}", "A line of the statement\n".repeat(40))), clean);
}

#[test]
fn a_word_as_wide_as_the_case_above_it_is_no_row_of_that() {
    for word in ["Forge", "ERROR", "score", "Boxes", "BFS", "e.g."] {
        for pieces in ["OX", "SC", "JF", "@*"] {
            let case = format!("{0} {0}\n", word.len())
                + &format!("{pieces:.<0$}\n", word.len())
                + &format!("{}\n", ".".repeat(word.len())).repeat(word.len() - 1);
            assert_eq!(drafts(format!("{case}{word}\n{case}")), drafts(case.repeat(2)), "{word}");
        }
    }
    refused("1 2\n..\nOX\n", "1:1 the header says 1 row, and there are 2");
}

#[test]
fn a_header_with_the_width_first_ends_its_case_too() {
    assert_eq!(drafts("2 3\n##\n@.\n##\nok\n3 1\n.@*\nyes\n").len(), 2);
}

#[test]
fn each_counted_group_is_held_to_its_count() {
    assert_eq!(drafts(format!("1\n{ONE}\n2\n{TWO}{ONE}")).len(), 3);
    assert_eq!(drafts(format!("1\n{ONE}3\n\n1\n{TWO}2\n")).len(), 2);
    assert_eq!(drafts(format!("1\n{ONE}3\n\n{TWO}{ONE}")).len(), 3);
    refused(&format!("1\n{ONE}\n2\n{TWO}"), "6:1 fewer cases than the count: it is 2");
    refused(&format!("1\n{ONE}\n1\n{TWO}{ONE}"), "11:1 more cases than the count, which is 1");
    refused(&format!("1\n{ONE}A note\n{TWO}"), "6:1 more cases");
}

#[test]
fn a_missing_extra_or_mistyped_row_is_still_an_error() {
    refused(&format!("{ONE}\n#...\n{TWO}"), "1:1 the header says 2 rows, and there are 3");
    refused("3 4\n#J..\n#F##\nIMPOSSIBLE\n", "1:1 the header says 3 rows, and there are 2");
    refused("2 4\n#J..\nwall\n", "3:1 unknown character `w`");
    refused("2 4\n#J..\n#F#\n4\n", "3:4 short row");
    refused("2 4\n#J..\nthe fire\n#F##\n", "3:1 this line is inside a case");
    refused("2 4\n\nnothing\n", "1:1 no grid follows this header");
    refused(&format!("2\n{ONE}3 x 3\n#.#\n#J#\n###\n"), "6:1 this row is in no case");
    refused(&format!("2\n{ONE}3\n#.#\n#J#\n###\n"), "5:1 one number stands where");
    assert!(errors(format!("{ONE}#.?#\n")).iter().any(|error| error.starts_with("4:3 unknown")));
}

#[test]
fn a_key_of_ours_gets_a_warning_in_a_contest_file() {
    for text in [format!("limit = 3\n{ONE}"), format!("{ONE}limit: 3\n")] {
        assert!(warnings(&text)[0].ends_with("so `limit` is ignored"));
    }
}

#[test]
fn there_is_a_limit_to_the_notes() {
    refused(&format!("{ONE}{}", "5\n".repeat(1_000_001)), "1000004:1 the limit for a file");
}

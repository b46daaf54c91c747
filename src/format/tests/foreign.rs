//! Files in forms that are not read.

use super::*;

#[test]
fn each_gets_one_message_about_the_whole() {
    let between = "1:1 walls that are drawn between cells are not read";
    refused("+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+", between);
    refused(" _______\n|_   _  |\n|  _|_ _|\n|_______|", "2:1 walls that are drawn");
    refused("┌───┬───┐\n│ S │   │\n├─  ╵   │\n└───────┘", between);
    refused("type octile\nheight 2\nwidth 3\nmap\n.T.\nT@W", "1:1 this is a pathfinding map");
    refused("Ann wrote:\n> O..\n> ..X", "2:1 every line from here on starts with `>`");
    refused("0 0 1 0\n1 0 1 0\n0 0 0 0", "1:1 a grid of 0 and 1");
    let level = "<Level>\n<L>#####</L>\n<L>#@$.#</L>\n<L>#####</L>\n</Level>";
    refused(
        &format!("<?xml?>\n<SokobanLevels>\n{level}"),
        "2:1 this is a Sokoban collection in XML",
    );
}

#[test]
fn a_maze_between_lines_of_dashes_is_read() {
    assert_eq!(drafts("Hedge\n-----\n#####\n#S.E#\n#####\n-----\n")[0].title, "Hedge");
}

#[test]
fn a_merge_conflict_is_named_before_the_errors_that_it_causes() {
    for (text, line) in [
        ("<<<<<<< HEAD\nO...X\n=======\nO.#.X\n>>>>>>> theirs\n", 1),
        ("OX\n\nO..\r\n<<<<<<< HEAD\r\n.#.\r\n=======\r\n#..\r\n>>>>>>> theirs\r\n..X\r\n", 4),
    ] {
        let (_, errors) = Pack::salvage("", text.as_bytes());
        assert!(errors[0].cause.starts_with("a merge conflict"), "{errors:?}");
        assert_eq!(errors[0].line, line);
        assert!(errors.is_sorted_by_key(|error| error.line), "{errors:?}");
    }
    assert!(Pack::read(b"<<<<<<< Left\nXO\n\n>>>>>>> Right\nOX\n").is_ok());
}

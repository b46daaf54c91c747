//! Files in forms that are not read.

use super::*;

#[test]
fn each_gets_one_message_about_the_whole() {
    let between = "1:1 walls that are drawn between cells are not read";
    refused("+--+--+--+\n|S    |  |\n+--+  +  +\n|       E|\n+--+--+--+", between);
    refused(" _______\n|_   _  |\n|  _|_ _|\n|_______|", "2:1 walls that are drawn");
    refused("┌───┬───┐\n│ S │   │\n├─  ╵   │\n└───────┘", between);
    refused("type octile\nheight 2\nwidth 3\nmap\n.T.\nT@W", "1:1 this is a pathfinding map");
    refused("0 0 1 0\n1 0 1 0\n0 0 0 0", "1:1 a grid of 0 and 1");
}

#[test]
fn a_maze_between_lines_of_dashes_is_read() {
    assert_eq!(drafts("Hedge\n-----\n#####\n#S.E#\n#####\n-----\n")[0].title, "Hedge");
}

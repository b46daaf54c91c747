//! The command line, as a script would use it.

use std::{
    fs,
    io::{Read, Write},
    process::{Child, Command, Stdio},
};

const SWITCHBACK: &str = "title: Switchback\nO.......\n#######.\nX.......\n";

fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cakewalk"));
    command
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &str) -> (i32, String, String) {
    let mut child = spawn(args);
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[track_caller]
fn prints(args: &[&str], input: &str, status: i32, expected: &str) {
    assert_eq!(run(args, input), (status, expected.into(), String::new()));
}

#[track_caller]
fn fails(args: &[&str], input: &str, cause: &str) {
    let (status, out, error) = run(args, input);
    assert!(status == 2 && out.is_empty() && error.contains(cause), "{status} {out} {error}");
}

#[test]
fn each_contest_gets_the_answer_that_its_judge_expects() {
    prints(&["solve"], "2\n1 4\nO..X\n1 3\nO#X\n", 0, "Case #1: 1\nCase #2: THE CAKE IS A LIE\n");
    prints(
        &["solve", "--level", "2"],
        "2\n1 4\nO..X\n1 3\nO#X\n",
        0,
        "Case #2: THE CAKE IS A LIE\n",
    );
    prints(&["solve", "-"], "1 3\nS#C\n", 0, "-1\n");
    prints(&["solve"], "2\n4 3\n####\n*@..\n####\n3 3\n###\n#@.\n##*\n", 0, "3\nIMPOSSIBLE\n");
    prints(&["solve"], "3 4\n####\nFJ..\n####\n", 0, "3\n");
    prints(&["solve"], "2 4\nR.#B\n#O##\n", 0, "2\n");
    prints(&["solve", "--limit", "1"], "2 4\nR.#B\n#O##\n", 0, "-1\n");
}

#[test]
fn solve_gives_a_line_a_drawing_or_json() {
    prints(
        &["solve"],
        "title: Gap\nO~X\n\nO#X",
        0,
        "Level 1 (Gap): 1 move: bR yU U\nLevel 2: no route wins: the cake is walled off\n",
    );
    prints(
        &["solve", "--show"],
        "O~..\n##=X",
        0,
        "Level 1: 2 moves: bR yU U D\n#y####\n#O~.vb\n###=X#\n######\n\n",
    );
    prints(
        &["solve", "--show"],
        "circuits: A A B B\n=======\n=OR.._=\n=+=====\n=_+X===\n=======",
        0,
        "Level 1: 6 moves: R L D D R R\n#########\n#=======#\n#=OR.._=# A\n#=+=====# A\n#=_+X===# B B\n#=======#\n#########\n\
         Marbles:\n#########\n#=======#\n#=OR>>_=# A\n#=+=====# A\n#=_+X===# B B\n#=======#\n#########\n\n",
    );
    let json = |after| run(&["solve", "--json", "--after", after], "title: \"A\"\nO.X").1;
    assert_eq!(
        json("R"),
        "{\"level\":1,\"title\":\"\\\"A\\\"\",\"mode\":\"portal\",\"moves\":1,\"route\":\"R\"}\n"
    );
    assert!(json("RR").ends_with("\"moves\":0,\"route\":\"\"}\n"));
    assert!(run(&["solve", "--json"], "O#X").1.ends_with("\"moves\":null,\"route\":null}\n"));
}

#[test]
fn verify_says_whether_moves_win() {
    let verify = |moves, status, expected| {
        prints(&["verify", "-", "--moves", moves], SWITCHBACK, status, expected)
    };
    verify("bRyUUbDyUUbLyDD", 0, "Solved in 3 moves, on par 3\n");
    verify("R bR yU U D D bL yD D", 0, "Solved in 5 moves, 2 over par 3\n");
    verify("R", 1, "Not solved after 1 move; par is 3\n");
    verify("R D", 1, "Action 2 (D) is refused: a wall is in the way\n");
}

#[test]
fn a_solution_that_does_not_win_is_a_warning_that_makes_check_say_no() {
    let (wins, fails) = ("solution: RR\nO.X", "solution: R\nO.X");
    let warning = "<stdin>:1:11: warning: the solution does not win: it ends too soon\n";
    assert_eq!(run(&["check", "-"], wins).0, 0);
    let (status, out, told) = run(&["check", "-"], fails);
    assert_eq!((status, out.as_str()), (1, "<stdin>: 1 level, 1 failed solution\n"));
    assert!(told.starts_with(warning), "{told}");
    let out = run(&["check", "-"], &format!("{fails}\n\nO#X")).1;
    assert!(out.ends_with("2 levels, 1 error, 1 failed solution\n"), "{out}");
    let (status, out, told) = run(&["solve"], fails);
    assert_eq!((status, out), (0, run(&["solve"], "O.X").1));
    assert!(told.starts_with(warning), "{told}");
}

#[test]
fn a_guessed_encoding_gets_a_note() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"title: Cr\xe8me br\xfbl\xe9e\nO.X").unwrap();
    for command in ["solve", "check"] {
        let (status, _, told) = run(&[command, file.path().to_str().unwrap()], "");
        assert!(status == 0 && told.contains(":1:1: note: the encoding was guessed"), "{told}");
    }
}

#[test]
fn check_lists_every_error_and_every_hopeless_level() {
    let (status, out, warnings) = run(&["check", "-"], "O.X\n.?.\n\nsize: 3\nO#X\n\nO..\n");
    let expected = "<stdin>:2:2: error: unknown character `?` in a row\n 2 | .?.\n   |  ^\n\
                    <stdin>:7:1: error: the level has no cake: add `X`\n 7 | O..\n   | ^\n\
                    <stdin>:5:1: error: Level 2 cannot be won: the cake is walled off\n\
                    <stdin>: 3 levels, 3 errors\n";
    assert_eq!((status, out.as_str()), (1, expected));
    assert!(warnings.starts_with("<stdin>:4:1: warning: unknown key `size`"));
    let (status, out, notes) = run(&["check", "fire", "marbles"], "");
    assert_eq!((status, out.as_str()), (0, "fire: 24 levels, ok\nmarbles: 24 levels, ok\n"));
    assert!(notes.contains("note: Level 1 (Way Out): the fire does not change par"), "{notes}");
}

#[test]
fn check_does_not_judge_a_level_without_the_key_that_it_could_not_read() {
    let levels = [
        "circuits: A A B\n========\n=O_+_+X=\n========\n",
        "limit: two\nRB#O\n",
        "mode: portl\nO#X\n",
    ];
    for level in levels {
        for args in [&["check", "-"][..], &["check", "-", "--limit", "3"]] {
            let (status, out, notes) = run(args, level);
            assert!(
                status == 1 && out.ends_with("1 level, 1 error\n") && notes.is_empty(),
                "{out}"
            );
        }
    }
}

#[test]
fn check_tells_the_difficulty_and_tricks_and_points_at_an_idle_part() {
    let (status, _, notes) =
        run(&["check", "-"], "= = = = = = =\n= O $ . ~ X =\n; a remark\n= . = $ = = =");
    assert!(
        status == 0 && notes.contains(":1:1: note: Level 1: par 4, looks easy; needs bridge\n"),
        "{notes}"
    );
    assert!(
        notes.contains(":4:7: note: Level 1: the cube in row 3, column 4 does not change par"),
        "{notes}"
    );
}

#[test]
fn solve_shows_the_way_of_each_marble() {
    let drawn = "Level 1: 2 moves: R D\nR>vB\n##O#\n";
    prints(&["solve", "--show"], "R..B\n##O#", 0, &format!("{drawn}\n"));
    let both = "Level 1: 2 moves: R D\nRBv.\n##O#\nBlue:\nRB>.\n##O#\n\n";
    prints(&["solve", "--show"], "RB..\n##O#", 0, both);
    let followed = "Level 1: 4 moves: R R R D\n########\n#OR>v..#\n#===X==#\n########\n\
                    Marbles:\n########\n#OR>>>r#\n#===X==#\n########\n\n";
    prints(&["solve", "--show"], "OR....\n===X==", 0, followed);
}

#[test]
fn render_makes_a_sheet_of_a_plan_or_of_a_pack() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let image = |levels: &str, flags: &[&str]| {
        prints(&[&["render", "-", "--output", &path("a.png")], flags].concat(), levels, 0, "");
        fs::read(path("a.png")).unwrap()
    };
    let area = |png: Vec<u8>| {
        [16, 20]
            .map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()))
            .iter()
            .product::<u32>()
    };
    let (short, long) = (["--storyboard", "--moves", "R"], ["--storyboard"]);
    assert!(area(image(SWITCHBACK, &short)) < area(image(SWITCHBACK, &long)));
    let pack = |count| vec![SWITCHBACK; count].join("\n");
    assert!(area(image(&pack(2), &[])) < area(image(&pack(5), &[])));
    assert!(image(&pack(2), &[]) != image(&pack(2), &["--route"]));
    image(&format!("{SWITCHBACK}\ntitle: 케이크\nO.."), &["--route"]);
    for (name, flags, levels, cause) in [
        ("b.gif", &["--storyboard"][..], pack(1), "a storyboard is a PNG"),
        ("b.png", &["--storyboard"], pack(2), "choose one with --level"),
        ("b.gif", &[], pack(2), "choose one with --level"),
        ("b.png", &[], pack(3000), "4096 pixels"),
    ] {
        fails(&[&["render", "-", "--output", &path(name)], flags].concat(), &levels, cause);
    }
}

#[test]
fn bad_usage_and_unreadable_input_exit_with_2() {
    fails(&["solve"], "O..X\n#...\n..", "<stdin>:3:3: error: short row");
    fails(&["solve", "--after", "U"], SWITCHBACK, "action 1 of --after (U) is refused");
    fails(&["solve", "--after", "Q"], SWITCHBACK, "no direction");
    fails(&["solve", "--level", "2"], SWITCHBACK, "there is no level 2");
    fails(&["solve", "--limit", "0"], SWITCHBACK, "the limit is a number");
    fails(&["check", "no-such-thing"], "", "no such file");
    fails(&["sovle", "journey"], "", "unrecognized subcommand 'sovle'");
    fails(&["journey", "portal"], "", "unexpected argument 'portal'");
    fails(&["solve", "cw1:abc"], "", "cut short or mistyped");
    fails(&["portal"], "", "needs a terminal");
    fails(&["daily", "--date", "2026-02-30"], "", "--date");
}

#[test]
fn a_faulty_after_is_reported_once_for_all_levels() {
    let (status, out, error) = run(&["solve", "--after", "Q"], "O.X\n\nO..X\n");
    assert_eq!((status, out.as_str(), error.matches("no direction").count()), (2, "", 1));
}

#[test]
fn a_bad_level_or_file_spoils_only_itself() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("a.txt", "O..\n\nOX"), ("b.txt", "O..X\n."), ("c.in", "1 2\nSC"), ("c.ans", "1")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (status, out, error) = run(&["solve", folder.path().to_str().unwrap()], "");
    assert_eq!((status, out.as_str()), (2, "Level 2: 1 move: R\n1\n"));
    assert!(
        error.contains("has no cake") && error.contains("skipped") && !error.contains("c.ans"),
        "{error}"
    );
}

#[test]
fn a_code_or_sheet_that_lacks_a_file_of_its_folder_ends_with_2() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (name, text) in [("a.txt", "OX\n\nO.X"), ("b.txt", "O..X\n.")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (source, image) = (folder.path().to_str().unwrap(), elsewhere.path().join("a.png"));
    for args in [&["share", source][..], &["render", source, "--output", image.to_str().unwrap()]] {
        assert_eq!(run(args, "").0, 2);
        assert_eq!(run(&[args, &["--level", "1"]].concat(), "").0, 0);
    }
}

#[test]
fn render_replaces_neither_its_level_file_nor_what_is_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let [level, inner] = ["a.png", "b.png"].map(|name| folder.path().join(name));
    fs::write(&level, "OX").unwrap();
    fs::create_dir(&inner).unwrap();
    for (output, cause) in [(&level, "it is the level file"), (&inner, "not an ordinary file")] {
        fails(
            &["render", level.to_str().unwrap(), "--output", output.to_str().unwrap()],
            "",
            cause,
        );
    }
    assert_eq!(fs::read(level).unwrap(), b"OX");
}

#[test]
fn a_share_code_is_a_source() {
    let code = run(&["share", "-", "--limit", "1"], "R.#B\n#O##").1;
    prints(
        &["solve", code.trim()],
        "",
        0,
        "Level 1: no route wins: 2 tilts would win, and the limit is 1\n",
    );
    prints(&["solve", code.trim(), "--limit", "none"], "", 0, "Level 1: 2 moves: R D\n");
}

#[test]
fn endless_input_is_refused_at_the_limit() {
    let mut child = spawn(&["solve"]);
    let (mut input, block) = (child.stdin.take().unwrap(), vec![b'.'; 1 << 20]);
    while input.write_all(&block).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(
        output.status.code() == Some(2)
            && String::from_utf8_lossy(&output.stderr).contains("256 MiB")
    );
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let mut child = spawn(&["solve"]);
    child.stdin.take().unwrap().write_all("OX\n\n".repeat(50_000).as_bytes()).unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn completions_and_the_man_page_cover_the_commands() {
    for args in [&["man"][..], &["completions", "bash"], &["completions", "fish"]] {
        let (status, out, _) = run(args, "");
        assert!(
            status == 0 && ["verify", "difficulty", "after"].iter().all(|word| out.contains(word)),
            "{args:?}"
        );
    }
    let page = run(&["man"], "").1;
    assert!(page.contains("moves <MOVES> <SOURCE>") && page.contains("CAKEWALK_HOME"));
}

#[test]
fn a_file_that_was_saved_in_the_game_is_found_by_its_name_after_all_else() {
    let home = tempfile::tempdir().unwrap();
    std::fs::create_dir(home.path().join("levels")).unwrap();
    for name in ["mine.txt", "fire.txt"] {
        std::fs::write(home.path().join("levels").join(name), SWITCHBACK).unwrap();
    }
    for (command, name, is_own) in
        [("solve", "mine", true), ("check", "mine.txt", true), ("solve", "fire", false)]
    {
        let mut game = Command::new(env!("CARGO_BIN_EXE_cakewalk"));
        let output = game.args([command, name]).env("CAKEWALK_HOME", home.path()).output().unwrap();
        let told = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success() && told.contains("note: reading") == is_own, "{told}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_to_print_says_what_was_being_done_and_why() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_cakewalk"));
    let output = command.args(["solve", "portal"]).stdout(full).output().unwrap();
    let report = String::from_utf8(output.stderr).unwrap();
    assert!(report.contains("cannot write to standard output") && report.contains("No space left"));
    assert_eq!((output.status.code(), report.contains('\x1b')), (Some(2), false));
}

#[test]
fn needs_lists_the_tricks_and_is_left_out_unless_asked_for() {
    let (level, start) = (
        "======\n=O$~X=\n======",
        r#"{"level":1,"title":"","mode":"portal","moves":3,"route":"R R R""#,
    );
    prints(&["solve", "--json"], level, 0, &format!("{start}}}\n"));
    prints(
        &["solve", "--json", "--needs"],
        level,
        0,
        &format!("{start},\"needs\":[\"bridge\"]}}\n"),
    );
}

#[test]
fn a_packs_code_credits_each_level_to_its_own_author() {
    let code = |text: &str| run(&["share", "-"], text).1;
    let own = code("author: Me\n\n; author: You\nOX\n\nXO\n");
    assert_eq!(code(&own), own);
    for other in ["author: Me\n\nOX\n\nXO\n", "author: Me\n\nOX\n\n; author: You\nXO\n"] {
        assert_ne!(code(other), own);
    }
}

#[test]
fn a_levels_code_names_its_author() {
    let pack = "pack: P\nauthor: Me\n\nOX\n\n; author: You\nXO\n";
    for (number, alone) in [("1", "author: Me\n\nOX"), ("2", "author: You\n\nXO")] {
        let code = run(&["share", "-", "--level", number], pack).1;
        assert_eq!(code, run(&["share", "-"], alone).1);
        assert_eq!(code, run(&["share", code.trim()], "").1);
        assert_ne!(code, run(&["share", "-"], alone.lines().last().unwrap()).1);
    }
}

#[test]
fn sharing_a_sokoban_collection_does_not_search_each_level_in_full() {
    let (wall, floor) = ("################\n", "#              #\n");
    let rows = "# $ $ $ $ $ $  #\n#  $ $ $ $ $ $ #\n";
    let hard = format!("{wall}{floor}{rows}{floor}{floor}#@ ............#\n{wall}");
    let (status, _, told) = run(&["share", "-"], &format!("{hard}\n#####\n#$@.#\n#####\n\n{hard}"));
    assert!(status == 0 && told.contains("Level 2 cannot be won"), "{told}");
    assert!(told.contains("a brief search leaves 2 levels undecided"), "{told}");
}

#[test]
fn a_pack_is_shared_whole_with_a_warning_for_what_cannot_be_won() {
    let (status, code, warning) =
        run(&["share", "-"], "pack: Two\nauthor: Me\n\nchapter: A\nO.X\n\nO#X\n");
    assert!(
        status == 0 && warning.contains("Level 2 cannot be won: the cake is walled off"),
        "{warning}"
    );
    let (_, answers, _) = run(&["solve", code.trim()], "");
    assert_eq!(answers.lines().count(), 2);
    let level = |number: u64| format!("title: {}\nOX", number.pow(4));
    let pack: Vec<String> = (0..9000).map(level).collect();
    fails(&["share", "-"], &pack.join("\n\n"), "16,000 characters");
}

#[test]
fn render_writes_a_whole_image_or_none() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let render = |name: &str, flags: &[&str]| {
        prints(&[&["render", "-", "--output", &path(name)], flags].concat(), SWITCHBACK, 0, "");
        fs::read(path(name)).unwrap()
    };
    let images =
        [render("a.png", &[]), render("a.png", &["--route"]), render("a.PNG", &["--moves", "R"])];
    // Ten by five tiles of 64 pixels.
    assert!(
        images
            .iter()
            .all(|image| image.starts_with(b"\x89PNG")
                && image[16..24] == [0, 0, 2, 128, 0, 0, 1, 64])
    );
    assert!(images[0] != images[1] && images[0] != images[2]);
    let films = [render("a.gif", &[]), render("a.gif", &["--moves", "R"])];
    assert!(
        films.iter().all(|film| film.starts_with(b"GIF89a") && film.ends_with(b";"))
            && films[0].len() > films[1].len()
    );
    let refuses = |name: &str, flags: &[&str], level: &str, cause| {
        fails(&[&["render", "-", "--output", &path(name)], flags].concat(), level, cause);
        assert!(!folder.path().join(name).exists());
    };
    refuses("b.jpg", &[], SWITCHBACK, ".png or .gif");
    refuses("b.png", &["--moves", "U"], SWITCHBACK, "refused");
    refuses("b.png", &[], &format!("OX{}", ".".repeat(2046)), "4096 pixels");
    refuses("b.gif", &["--moves", &"RL".repeat(400)], SWITCHBACK, "1500 frames");
}

#[test]
fn an_undecided_level_is_said_to_be_so_and_the_others_are_still_answered() {
    let file = include_str!("fixtures/undecided.txt");
    let (status, out, _) = run(&["solve", "--json"], file);
    let lines: Vec<serde_json::Value> = out.lines().map(|line| line.parse().unwrap()).collect();
    let (first, found) = (&lines[0], &lines[0]["found"]);
    assert!(status == 3 && first["undecided"] == true, "{out}");
    assert!(first["moves"].is_null() && first["route"].is_null(), "{out}");
    assert!(first["at_least"].as_u64().unwrap() < found["moves"].as_u64().unwrap(), "{out}");
    let mut game = cakewalk::Game::new(&cakewalk::read_levels(file.as_bytes()).unwrap()[0]);
    let route = cakewalk::Action::parse_all(found["route"].as_str().unwrap()).unwrap();
    route.into_iter().for_each(|action| game.play(action).unwrap());
    assert!(game.status() == cakewalk::Status::Won && found["moves"] == game.moves());
    assert!(lines[1]["moves"] == 1 && lines[1].get("undecided").is_none(), "{out}");
}

#[test]
fn a_walled_off_cake_is_proven_impossible_and_effort_starts_at_one() {
    let file = include_str!("fixtures/walled-off.txt");
    let (status, out, _) = run(&["solve", "--effort", "2"], file);
    assert_eq!((status, &*out), (0, "Level 1: no route wins: the cake is walled off\n"));
    assert_eq!(run(&["solve", "--effort", "0"], file).0, 2);
}

#[test]
fn no_message_echoes_a_character_that_commands_the_terminal() {
    for odd in ['\u{202e}', '\u{9b}', '\u{85}', '\u{1b}', '\r'] {
        let (word, flag) = (&*format!("1{odd}x"), &*format!("--1{odd}x"));
        for args in [
            &[flag][..],
            &["solve", flag],
            &["man", word],
            &["completions", word],
            &["daily", "--date", word],
            &["generate", "--kind", word],
            &["solve", "--level", word],
            &["solve", "--limit", word],
            &["solve", word],
            &["check", word],
            &["verify", "portal", "--level", "1", "--moves", &word[1..]],
            &["render", "portal", "--output", word],
        ] {
            let (status, out, error) = run(args, "");
            assert_eq!((status, &*out), (2, ""), "{args:?}");
            assert!(error.contains("error: ") && !error.contains(odd), "{args:?}: {error:?}");
        }
    }
    fails(&["--a\u{202e}b"], "", "unexpected argument '--a\u{fffd}b'");
}

#[test]
fn needs_is_refused_wherever_its_answer_would_not_be_printed() {
    fails(&["solve", "--needs"], "O$~X", "--json");
    fails(&["solve", "--needs", "--show"], "O$~X", "--show");
}

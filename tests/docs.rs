//! Every example level in the docs loads, and has the par that its code fence claims.

use std::{fs, path::Path};

use cakewalk::{Game, Level, read_levels};

fn par(level: &Level) -> String {
    let mut game = Game::new(level);
    game.solve().unwrap().into_iter().for_each(|action| game.play(action).unwrap());
    game.moves().to_string()
}

#[test]
fn example_levels_have_their_par() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    for page in ["README.md", "docs/rules.md", "docs/level-files.md"] {
        let text = fs::read_to_string(root.join(page)).unwrap();
        let examples: Vec<_> = text.split("```level par=").skip(1).collect();
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (claimed, rest) = example.split_once('\n').unwrap();
            let (file, _) = rest.split_once("```").unwrap();
            let pars: Vec<_> = read_levels(file.as_bytes()).unwrap().iter().map(par).collect();
            assert_eq!(pars.join(","), claimed, "{page}:\n{file}");
        }
    }
}

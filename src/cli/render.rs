//! `cakewalk render`.

use std::path::Path;

use color_eyre::eyre::WrapErr;

use super::{Failure, Outcome, Verdict, args::Render, select, tell};
use crate::{
    paint::{self, Art, Depth, Film, Theme, ThemeName},
    play::Plan,
    rules::{Action, Colour, Level, Solution, State},
    scene::Scene,
    solve::{self, Solver, to_the_end},
    source::shown,
    store,
};

const LARGEST_TILE: i32 = 64;
const SMALLEST_TILE: i32 = 2;
const MOST_FRAMES: usize = 1500;

#[derive(Clone, Copy)]
enum Format {
    Png,
    Gif,
}

impl Format {
    fn of(path: &Path) -> Result<Format, Failure> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => Ok(Format::Png),
            Some(extension) if extension == "gif" => Ok(Format::Gif),
            _ => Err(Failure::new(format_args!(
                "--output must end in .png or .gif, and {} does not",
                shown(path)
            ))),
        }
    }

    /// The most pixels each way.
    fn most_side(self) -> i32 {
        match self {
            Format::Png => 4096,
            Format::Gif => 1024,
        }
    }
}

pub fn run(args: &Render) -> Outcome {
    let format = Format::of(&args.output)?;
    let moves = args.moves.as_deref().map(|moves| select::actions("--moves", moves)).transpose()?;
    let (level, palette) = args.selection.load_one_in_chapter()?;
    let (start, size) = (State::start(&level), tile_size(&level, format)?);
    let end = start.replay(&level, moves.as_deref().unwrap_or_default()).map_err(
        |(index, refusal)| {
            Failure::new(format_args!("action {} of --moves is refused: {refusal}", index + 1))
        },
    )?;
    let mut palettes = Theme::new(ThemeName::default(), Depth::TrueColour).palettes();
    let art = Art::new(palettes.swap_remove(palette % palettes.len()));
    let bytes = match format {
        Format::Png => {
            let route = if args.route { best_route(&level) } else { Vec::new() };
            let scene = Scene::of_game(&level, &end)
                .with_whole_plan(&Plan::whole(&level, &end, None, &route));
            paint::image(&scene, &art, size).encode_png().map_err(Failure::new)?
        }
        Format::Gif => {
            let too_long = || {
                Failure::new(format_args!(
                    "the limit for a GIF is {MOST_FRAMES} frames; a PNG can show the route"
                ))
            };
            let film = Film::new(&level, &moves.unwrap_or_else(|| best_route(&level)), MOST_FRAMES);
            film.ok_or_else(too_long)?.gif(&art, size).map_err(Failure::new)?
        }
    };
    let written = store::write_atomically(&args.output, &bytes);
    written
        .wrap_err_with(|| format!("cannot write {}", shown(&args.output)))
        .map_err(Failure::System)?;
    Ok(Verdict::Yes)
}

fn tile_size(level: &Level, format: Format) -> Result<i32, Failure> {
    let (extent, most) = (Scene::of_draft(level.draft()).extent(), format.most_side());
    match most / extent.rows.len().max(extent.cols.len()) as i32 {
        size @ SMALLEST_TILE.. => Ok(size.min(LARGEST_TILE)),
        _ => Err(Failure::new(format_args!(
            "the limit for this kind of image is {most} pixels each way, which holds {} rows and columns",
            most / SMALLEST_TILE - 2
        ))),
    }
}

/// With none, the board is still worth seeing.
fn best_route(level: &Level) -> Vec<Action> {
    let start = State::start(level);
    let solution = to_the_end(|cancel| Solver::new(level).route(&start, Colour::default(), cancel));
    if let Some(doubt) = solve::doubt(solution.moves()) {
        tell(format_args!("warning: the level is undecided: {doubt}"));
    } else if solution == Solution::Impossible {
        let cause = to_the_end(|cancel| solve::why(level, &start, cancel));
        tell(format_args!("warning: no route wins: {cause}"));
    }
    solution.best().unwrap_or_default()
}

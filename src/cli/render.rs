//! `cakewalk render`.

use std::path::Path;

use color_eyre::eyre::WrapErr;

use super::{
    Failure, Outcome,
    args::Render,
    select,
    sheet::{MOST_PNG_SIDE, sheet, storyboard},
    tell,
};
use crate::{
    controller::{Chapter, chapters},
    format::text::counted,
    paint::{self, Art, Depth, Film, Headline, Pixmap, Theme, ThemeName},
    play::{Page, Plan},
    rules::{Action, Colour, Level, Solution, State},
    scene::Scene,
    solve::{self, Solver, to_the_end},
    source::{Collection, Source, shown},
    store,
};

const LARGEST_TILE: i32 = 64;
const SMALLEST_TILE: i32 = 2;
const MOST_FRAMES: usize = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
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
            Format::Png => MOST_PNG_SIDE,
            Format::Gif => 1024,
        }
    }
}

/// The art of each chapter.
struct Arts {
    by_palette: Vec<Art>,
    chapters: Vec<Chapter>,
}

impl Arts {
    fn new(collection: &Collection) -> Arts {
        let palettes = Theme::new(ThemeName::default(), Depth::TrueColour).palettes();
        Arts {
            by_palette: palettes.into_iter().map(Art::new).collect(),
            chapters: chapters(collection),
        }
    }

    fn of_level(&self, index: usize) -> &Art {
        let chapter = self.chapters.iter().position(|chapter| chapter.has(index));
        &self.by_palette[chapter.unwrap_or(0) % self.by_palette.len()]
    }
}

pub fn run(args: &Render) -> Outcome {
    let format = Format::of(&args.output)?;
    if args.storyboard && format == Format::Gif {
        return Err(Failure::new("a storyboard is a PNG, so --output must end in .png"));
    }
    let collection = args.selection.load()?;
    check_output(&args.output, &collection.source)?;
    let arts = Arts::new(&collection);
    let suits_a_pack = format == Format::Png && args.moves.is_none() && !args.storyboard;
    let bytes = if suits_a_pack && args.selection.range(&collection)?.len() > 1 {
        pack_sheet(&collection, args.route, &arts)?.encode_png().map_err(Failure::new)?
    } else {
        let (index, level) = args.selection.one_of(&collection)?;
        one_level(args, format, &level, arts.of_level(index))?
    };
    let written = store::write_atomically(&args.output, &bytes);
    written
        .wrap_err_with(|| format!("cannot write {}", shown(&args.output)))
        .map_err(Failure::System)?;
    Ok(args.selection.verdict_on(&collection))
}

/// The search may take long, so this is asked before it.
fn check_output(output: &Path, source: &Source) -> Result<(), Failure> {
    let Ok(real) = output.canonicalize() else { return Ok(()) };
    let cause = match source {
        _ if !real.is_file() => store::NOT_A_FILE,
        Source::Path(path) if path.canonicalize().is_ok_and(|it| it == real) => {
            "it is the level file"
        }
        _ => return Ok(()),
    };
    Err(Failure::new(format_args!("cannot write {}: {cause}", shown(output))))
}

fn one_level(args: &Render, format: Format, level: &Level, art: &Art) -> Result<Vec<u8>, Failure> {
    let moves =
        args.moves.as_deref().map(|it| select::actions("--moves", level, it)).transpose()?;
    let (start, size) = (State::start(level), tile_size(level, format)?);
    let end =
        start.replay(level, moves.as_deref().unwrap_or_default()).map_err(|(index, refusal)| {
            Failure::new(format_args!("action {} of --moves is refused: {refusal}", index + 1))
        })?;
    let is_played = format == Format::Gif || args.route || args.storyboard;
    let solution = (is_played && moves.is_none()).then(|| solved(level, "the level"));
    let par = solution.as_ref().map(Solution::moves);
    let played = moves.or(solution.and_then(Solution::best)).unwrap_or_default();
    match format {
        Format::Png if args.storyboard => {
            storyboard(level, &played, par, art)?.encode_png().map_err(Failure::new)
        }
        Format::Png => {
            let route = if args.route { played } else { Vec::new() };
            let plan = Plan::whole(level, &end, None, &route);
            let scene = match level.mode().has_boxes() {
                // The walks between pushes would bury the boxes' ways, which are the solution.
                true => Scene::of_page(level, &end, &plan, Page::Whole),
                false => Scene::of_game(level, &end).with_whole_plan(&plan),
            };
            paint::image(&scene, art, size).encode_png().map_err(Failure::new)
        }
        Format::Gif => {
            let too_long = || {
                Failure::new(format_args!(
                    "the limit for a GIF is {MOST_FRAMES} frames; a PNG can show the route"
                ))
            };
            let film = Film::new(level, &played, MOST_FRAMES);
            film.ok_or_else(too_long)?.gif(art, size).map_err(Failure::new)
        }
    }
}

/// Every level with its number and title. An incomplete one is drawn as far as it goes.
fn pack_sheet(collection: &Collection, has_routes: bool, arts: &Arts) -> Result<Pixmap, Failure> {
    let entries = || collection.items.iter().map(|item| &item.entry);
    let extents: Vec<_> = entries().map(|entry| Scene::of_draft(&entry.draft).extent()).collect();
    let (name, count) = (collection.title_and_author(), counted(extents.len(), "level"));
    let mut sheet =
        sheet(Headline { name: &name, figure: &count, summary: "" }, &extents, arts.of_level(0))?;
    for (index, entry) in entries().enumerate() {
        let (label, art) = (format!("{} {}", index + 1, entry.draft.title), arts.of_level(index));
        let Ok(level) = &entry.level else {
            sheet.draw(
                index,
                &Scene::of_draft(&entry.draft),
                &format!("{} (incomplete)", label.trim_end()),
                art,
            );
            continue;
        };
        let start = State::start(level);
        let solution = has_routes.then(|| solved(level, &select::label(index, level)));
        let route = solution.and_then(Solution::best).unwrap_or_default();
        let plan = Plan::new(level, &start, None, &route);
        sheet.draw(index, &Scene::of_page(level, &start, &plan, Page::Whole), &label, art);
    }
    Ok(sheet.into_image())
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

/// Having no route is only a warning, since the board is still worth seeing.
fn solved(level: &Level, name: &str) -> Solution<Vec<Action>> {
    let start = State::start(level);
    let solution = to_the_end(|cancel| Solver::new(level).route(&start, Colour::default(), cancel));
    if let Some(doubt) = solve::doubt(solution.moves()) {
        tell(format_args!("warning: {name} is undecided: {doubt}"));
    } else if solution == Solution::Impossible {
        let cause = to_the_end(|cancel| solve::why(level, &start, cancel));
        tell(format_args!("warning: no route wins {name}: {cause}"));
    }
    solution
}

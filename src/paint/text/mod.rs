//! The two painters that use characters. They differ in their tiles, and share what lies over them.

mod blocks;
mod canvas;
mod circuits;
mod effects;
mod ghosts;
mod glyphs;
mod lines;
pub mod map;
mod marks;
mod miniature;
mod plates;
mod signs;
mod sprites;
#[cfg(test)]
mod tests;
mod traces;

use canvas::Canvas;
pub use marks::{AIM_MARK, DOOMED_MARK, has_room_for};
pub use miniature::miniature;
use ratatui::buffer::Buffer;
use sprites::Sprite;
pub use sprites::{Glyphs, Sprites};

use super::{Ink, Look, Viewport, arrow, camera::Point, tint, wave_ink};
use crate::{
    grid::Pos,
    rules::Colour,
    scene::{Cell, Count, Figure, Ground, Heat, Portal, Scene, place},
};

/// Boards with more cells than this mostly scroll. Their floor has larger squares, so that a step
/// changes half as much of the screen.
const LARGE: usize = 64 * 64;

/// Sprites do not shrink, so a marble that is under this share of its size is drawn as a spot.
const LEAST_WHOLE_MARBLE: f32 = 0.6;

/// What the painters do differently.
trait Tiles {
    /// Draws a cell with no fire in it, over its floor.
    fn ground(&self, painter: &mut Painter, pos: Pos, ground: Ground);
    /// `share` is how much of it is there, from the left.
    fn stamp(&self, painter: &mut Painter, corner: Point, sprite: Sprite, share: f32);
    fn portal(&self, painter: &mut Painter, portal: &Portal);
}

struct Painter<'a> {
    canvas: Canvas,
    scene: &'a Scene<'a>,
    viewport: &'a Viewport,
    look: Look<'a>,
    size: i32,
}

pub fn paint(scene: &Scene, look: Look, viewport: &Viewport, buffer: &mut Buffer) {
    let (canvas, size) = (Canvas::new(viewport.area, viewport.span().1), viewport.size);
    let mut painter = Painter { canvas, scene, viewport, look, size };
    let tiles: &dyn Tiles =
        if painter.has_blocks() { &blocks::HalfBlocks } else { &glyphs::Characters };
    let cells: Vec<(Pos, Cell)> = viewport.cells().map(|pos| (pos, scene.cell(pos))).collect();
    for &(pos, cell) in &cells {
        painter.canvas.set_circuit(cell.circuit);
        painter.terrain(tiles, pos, cell);
    }
    painter.canvas.set_circuit(None);
    // In characters, their dots would be taken for marks of the plan.
    if !scene.has_lines() {
        painter.wires();
    }
    painter.effects_below();
    for portal in &scene.portals {
        tiles.portal(&mut painter, portal);
    }
    painter.marks_below();
    let (covered, bare): (Vec<_>, Vec<_>) = (cells.iter())
        .filter_map(|&(pos, cell)| Some((pos, cell.circuit?)))
        .partition(|&(pos, _)| scene.is_occupied(pos));
    bare.into_iter().for_each(|(pos, circuit)| painter.letter(pos, circuit));
    for &(pos, cell) in &cells {
        if let Some(thing) = cell.thing.filter(|_| cell.heat != Heat::Burning) {
            painter.canvas.set_circuit(cell.circuit);
            tiles.stamp(&mut painter, viewport.corner(pos), Sprite::of_thing(thing), 1.0);
            painter.embers_over(tiles, pos, cell);
        }
    }
    let doors =
        Vec::from_iter(cells.iter().filter(|it| matches!(it.1.ground, Ground::Door { .. })));
    for figure in &scene.figures {
        painter.canvas.set_circuit(figure.circuit);
        painter.figure(tiles, figure);
        if let Some(&&(pos, cell)) = doors.iter().find(|&&&(pos, _)| place(pos) == figure.place) {
            painter.door_posts(tiles, pos, cell, figure.thing);
        }
    }
    painter.canvas.set_circuit(None);
    covered.into_iter().for_each(|(pos, circuit)| painter.letter(pos, circuit));
    painter.counts();
    painter.marks_above();
    painter.effects_above();
    painter.cursor();
    painter.compass();
    painter.canvas.show(buffer, look.theme);
}

impl Painter<'_> {
    fn has_blocks(&self) -> bool {
        self.look.sprites.has_pixels() && self.size > 2
    }

    fn fill_tile(&mut self, corner: Point, ink: Ink) {
        self.canvas.fill(corner, (self.size, self.size), ink);
    }

    fn floor_ink(&self, pos: Pos, heat: Heat) -> Ink {
        let square = if self.scene.area() > LARGE { 4 } else { 1 };
        match heat {
            _ if let Some(Count::Reach { moves, is_front }) = self.scene.count(pos) => {
                wave_ink(moves, is_front, moves.to_string().len() as i32 >= self.size)
            }
            Heat::Cold | Heat::Warm if (pos.row / square + pos.col / square) % 2 == 0 => Ink::Floor,
            Heat::Cold | Heat::Warm => Ink::FloorAlt,
            Heat::Glowing => Ink::Ember,
            Heat::Burning => Ink::Flame,
        }
    }

    fn terrain(&mut self, tiles: &dyn Tiles, pos: Pos, cell: Cell) {
        let Cell { ground, thing, heat, .. } = cell;
        let (corner, theme) = (self.viewport.corner(pos), self.look.theme);
        match ground {
            Ground::Void => return,
            Ground::WayOut(dir) => {
                self.fill_tile(corner, Ink::Exit);
                return self.canvas.badge(
                    self.viewport.middle(pos),
                    &arrow(dir).to_string().repeat(2),
                    Ink::Exit,
                );
            }
            _ => self.fill_tile(corner, self.floor_ink(pos, heat)),
        }
        // On the Linux console, a dot would black out half of a small tile.
        let needs_dot = theme.colour(Ink::Floor) == theme.colour(Ink::FloorAlt)
            && (self.size > 2 || !self.look.sprites.has_pixels());
        match heat {
            Heat::Glowing => tiles.stamp(self, corner, Sprite::Ember, 1.0),
            Heat::Cold | Heat::Warm if ground == Ground::Floor && thing.is_none() && needs_dot => {
                self.canvas.glyph(self.viewport.middle(pos), '·', Ink::DullMark)
            }
            _ => {}
        }
        tiles.ground(self, pos, ground);
        if heat == Heat::Burning {
            let beat = self.scene.beat;
            let flickers = (pos.row + pos.col + beat) % 2 == 1 && beat > 0;
            tiles.stamp(self, corner, if flickers { Sprite::Flicker } else { Sprite::Flame }, 1.0);
            self.ground_under_flame(pos, ground);
        } else if ground != Ground::Floor && !theme.has_colour() {
            self.embers_over(tiles, pos, cell);
        }
    }

    fn figure(&mut self, tiles: &dyn Tiles, figure: &Figure) {
        let (mut corner, sprite) =
            (self.viewport.corner_of(figure.place), Sprite::of_thing(figure.thing));
        if !self.has_blocks() {
            // A glyph cannot stand between two rows.
            corner.1 = (corner.1 + 1) & !1;
        }
        // What has left the board stands half in the rim, or it would be cut off.
        let (width, height) = self.viewport.span();
        if self.viewport.is_cut() {
            corner = (corner.0.clamp(0, width - self.size), corner.1.clamp(0, height - self.size));
        }
        if figure.is_burnt {
            self.fill_tile(corner, Ink::Flame);
        }
        if sprite == Sprite::Red && figure.size < LEAST_WHOLE_MARBLE {
            return self.distant_marble(corner, figure.size);
        }
        tiles.stamp(self, corner, sprite, if sprite == Sprite::Cake { figure.size } else { 1.0 });
        if let Some(colour) = figure.loaded {
            self.loaded(corner, colour);
        }
    }

    /// Pixel art wears the loaded colour. A player of characters holds that colour's mark.
    fn loaded(&mut self, corner @ (left, top): Point, colour: Colour) {
        let (tint, last) = (tint(colour), self.size - 1);
        if self.has_blocks() {
            self.canvas.recolour(corner, self.size, Ink::Player, tint.fill);
        } else if self.look.sprites.has_pixels() {
            self.canvas.badge((left + last, top), "•", tint.fill);
        } else {
            self.canvas.badge(
                (left + last, top + self.size / 4 * 2),
                &tint.mark.to_string(),
                tint.fill,
            );
        }
    }

    /// One that is on its way down a pit, or deep in a portal.
    fn distant_marble(&mut self, (left, top): Point, share: f32) {
        let side = if self.has_blocks() { (self.size as f32 * share).ceil() as i32 } else { 1 };
        let margin = (self.size - side) / 2;
        match self.has_blocks() {
            true => self.disc((left + margin, top + margin), side, 0, Ink::Red),
            false => self.canvas.glyph((left + margin, top + margin), 'o', Ink::Red),
        }
    }
}

//! Tiles as pixel art, in half blocks. Figures are bitmaps, and whatever is built is geometry.

use super::{Painter, Sprite, Tiles, sprites::Art};
use crate::{
    grid::{Dir, Pos},
    paint::{self, Ink, camera::Point, tint},
    scene::{Ground, Portal},
};

pub struct HalfBlocks;

impl Tiles for HalfBlocks {
    fn ground(&self, painter: &mut Painter, pos: Pos, ground: Ground) {
        let (corner, size) = (painter.viewport.corner(pos), painter.size);
        let above = painter.scene.cell(pos.step(Dir::Up)).ground;
        match ground {
            Ground::Wall => wall(painter, pos),
            Ground::Dull => dull_wall(painter, pos),
            Ground::Pit => {
                painter.fill_tile(corner, Ink::Pit);
                // The far side of the drop is in view.
                if above != Ground::Pit && !above.is_wall() {
                    painter.canvas.fill(corner, (size, (size / 4).max(1)), Ink::PitMark);
                }
            }
            Ground::Bridge => {
                painter.fill_tile(corner, Ink::Bridge);
                for y in (1..size).step_by(size as usize / 3 + 1).filter(|_| size > 3) {
                    painter.canvas.fill((corner.0 + 1, corner.1 + y), (size - 2, 1), Ink::CubeMark);
                }
            }
            Ground::Button { is_pressed } => self.stamp(
                painter,
                corner,
                if is_pressed { Sprite::Pressed } else { Sprite::Button },
                1.0,
            ),
            Ground::Door { open } => door(painter, pos, open),
            Ground::Grille => across(painter, pos, |along, depth| match along {
                _ if depth < size / 4 || depth >= size - size / 4 => None,
                _ => ((along + depth) % 2 == 0).then_some(Ink::Grille),
            }),
            Ground::Floor | Ground::WayOut(_) | Ground::Void => {}
        }
    }

    fn stamp(&self, painter: &mut Painter, (left, top): Point, sprite: Sprite, share: f32) {
        let size = painter.size;
        let Some(Art::Pixels(rows)) = painter.look.sprites.get(sprite, size) else { return };
        let (zoom, width) = (size / rows.len() as i32, (size as f32 * share).ceil() as i32);
        let dots = || (0..size).flat_map(|y| (0..width).map(move |x| (x, y)));
        for (x, y) in dots() {
            if let Some(ink) = rows[(y / zoom) as usize][(x / zoom) as usize] {
                painter.canvas.dot((left + x, top + y), ink);
            }
        }
        // Four dots leave no room for eyes between the edges of a face, but a glyph has.
        if size == 4
            && matches!(sprite, Sprite::Player | Sprite::PlayerOnGoal | Sprite::Fed)
            && top % 2 == 0
        {
            let eyes = if sprite == Sprite::Fed { "^^" } else { "••" };
            painter.canvas.text((left + 1, top + 1), eyes, Ink::Eye);
        }
    }

    /// An arch cut into the wall, which throws its light on the floor.
    fn portal(&self, painter: &mut Painter, &Portal { colour, side }: &Portal) {
        let (size, tint, core) =
            (painter.size, tint(colour), paint::portal_core(painter.scene, colour));
        let (depth, frame) =
            ((size / 2).clamp(2, painter.viewport.rim(side.dir).max(2)), (size / 6).max(1));
        let (left, top) = painter.viewport.corner(side.wall());
        for (along, into) in
            (0..size).flat_map(|along| (-size / 4..depth).map(move |into| (along, into)))
        {
            let (from_end, from_back) = (along.min(size - 1 - along), depth - 1 - into);
            let ink = match into {
                ..0 if from_end < -into - 1 => continue,
                ..0 => tint.glow,
                _ if size > 4 && from_end + from_back < frame => continue,
                _ if from_end < frame || from_back < frame.min(depth / 2) => tint.fill,
                _ if depth > 2 && from_end + from_back <= 2 * frame => tint.fill,
                _ => core,
            };
            let at = match side.dir {
                Dir::Down => (left + along, top + into),
                Dir::Up => (left + along, top + size - 1 - into),
                Dir::Right => (left + into, top + along),
                Dir::Left => (left + size - 1 - into, top + along),
            };
            painter.canvas.dot(at, ink);
        }
    }
}

fn wall(painter: &mut Painter, pos: Pos) {
    let (corner @ (left, top), size) = (painter.viewport.corner(pos), painter.size);
    painter.fill_tile(corner, Ink::Wall);
    if !painter.scene.cell(pos.step(Dir::Down)).ground.is_wall() {
        let face = (size / 5).max(1);
        painter.canvas.fill((left, top + size - face), (size, face), Ink::WallEdge);
    }
}

fn dull_wall(painter: &mut Painter, pos: Pos) {
    let ((left, top), size) = (painter.viewport.corner(pos), painter.size);
    for (x, y) in (top..top + size).flat_map(|y| (left..left + size).map(move |x| (x, y))) {
        painter.canvas.dot((x, y), if (x + y) % 4 == 0 { Ink::DullMark } else { Ink::Dull });
    }
}

/// Two leaves, which slide back into their posts.
fn door(painter: &mut Painter, pos: Pos, open: f32) {
    let size = painter.size;
    let leaf = ((size as f32 / 2.0 * (1.0 - open)).ceil() as i32).max(1);
    let margin = if size > 4 { size / 5 } else { 0 };
    // Beside a letter, the seam of a small door would be a notch, and give it the shape of a button.
    let has_seam = painter.viewport.has_roomy_tiles() || painter.scene.cell(pos).circuit.is_none();
    across(painter, pos, |along, depth| {
        let from_end = along.min(size - 1 - along);
        let is_seam = has_seam && open == 0.0 && along == size / 2;
        match depth {
            _ if from_end >= leaf || depth < margin || depth >= size - margin => None,
            _ if open == 1.0 && size <= 4 && depth != 0 && depth != size - 1 => None,
            _ if is_seam => Some(Ink::DoorMark),
            _ => Some(Ink::Door),
        }
    });
}

/// Draws what stands across a passage. `ink` gets a dot's place along it, and through it.
fn across(painter: &mut Painter, pos: Pos, ink: impl Fn(i32, i32) -> Option<Ink>) {
    let ((left, top), size) = (painter.viewport.corner(pos), painter.size);
    let spans_row = painter.scene.spans_row(pos);
    for (along, depth) in (0..size).flat_map(|along| (0..size).map(move |depth| (along, depth))) {
        let (x, y) = if spans_row { (along, depth) } else { (depth, along) };
        if let Some(ink) = ink(along, depth) {
            painter.canvas.dot((left + x, top + y), ink);
        }
    }
}

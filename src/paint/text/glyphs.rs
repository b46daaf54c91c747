//! Tiles as characters: on the smallest boards, and wherever there are no half blocks.

use super::{Painter, Sprite, Tiles, sprites::Art};
use crate::{
    grid::{Dir, Pos},
    paint::{self, arrow, camera::Point, tint},
    scene::{Ground, Portal},
};

pub struct Characters;

impl Tiles for Characters {
    fn ground(&self, painter: &mut Painter, pos: Pos, ground: Ground) {
        if let Some(sprite) = Sprite::of_ground(ground) {
            self.stamp(painter, painter.viewport.corner(pos), sprite, 1.0);
        }
    }

    /// Art that is smaller than the tile is repeated.
    fn stamp(
        &self,
        painter: &mut Painter,
        corner @ (left, top): Point,
        sprite: Sprite,
        share: f32,
    ) {
        let (size, (ink, fill)) = (painter.size, sprite.text_inks());
        let Some(Art::Text(rows)) = painter.look.sprites.get(sprite, size) else { return };
        let width = (size as f32 * share).ceil() as i32;
        if let Some(fill) = fill {
            painter.canvas.fill(corner, (width, size), fill);
        }
        for (row, y) in rows.iter().cycle().zip((top..top + size).step_by(2)) {
            for (&symbol, x) in row.iter().cycle().zip(left..left + width) {
                if symbol != ' ' {
                    painter.canvas.glyph((x, y), symbol, ink);
                }
            }
        }
    }

    fn portal(&self, painter: &mut Painter, &Portal { colour, side }: &Portal) {
        let (tint, size, opening) = (tint(colour), painter.size, arrow(side.dir.opposite()));
        let (left, top) = painter.viewport.corner(side.wall());
        if size == 2 && painter.portals_on(side.wall()) > 1 {
            return painter.canvas.badge(
                (left + colour as i32, top),
                &opening.to_string(),
                tint.fill,
            );
        }
        if painter.look.sprites.has_pixels() {
            // An arch, dark where it opens.
            let arch = match side.dir {
                Dir::Up => "▛▜",
                Dir::Down => "▙▟",
                Dir::Left => "█▌",
                Dir::Right => "▐█",
            };
            let core = paint::portal_core(painter.scene, colour);
            painter.fill_tile((left, top), core);
            return painter.canvas.text((left, top), arch, tint.fill);
        }
        let (corner, length) = match side.dir {
            Dir::Down => ((left, top), (size, 2)),
            Dir::Up => ((left, top + size - 2), (size, 2)),
            Dir::Right => ((left, top), (2, size)),
            Dir::Left => ((left + size - 2, top), (2, size)),
        };
        painter.canvas.fill(corner, length, tint.fill);
        let text = match side.dir {
            Dir::Right => format!("{opening}{}", tint.mark),
            _ => format!("{}{opening}", tint.mark),
        };
        painter.canvas.badge(painter.face(side), &text, tint.fill);
    }
}

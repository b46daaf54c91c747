//! Choosing the circuit that buttons and doors are painted on.

use super::Editor;
use crate::{
    edit::Brush,
    grid::Circuit,
    tui::{keys::Command, look::Ink},
};

impl Editor {
    pub(super) fn has_circuits(&self) -> bool {
        Brush::Wire(self.circuit).suits(self.editing.book.draft().mode)
    }

    /// Says whether the command is about circuits. None of them changes the board.
    pub(super) fn use_wiring(&mut self, command: Command) -> bool {
        let circuit = match command {
            Command::NextCircuit => Circuit::ALL[(self.circuit as usize + 1) % Circuit::COUNT],
            Command::Circuit(circuit) => circuit,
            Command::Wire => self.circuit,
            _ => return false,
        };
        if !self.has_circuits() {
            self.say(Ink::Dim, "Only portal and fire levels have buttons, doors and circuits.");
            return true;
        }
        // With a wall in hand, the choice of a circuit would seem to do nothing.
        let takes_wire = command == Command::Wire || self.brush.circuit().is_none();
        self.brush = if takes_wire { Brush::Wire(circuit) } else { self.brush.on(circuit) };
        self.circuit = circuit;
        let how = match self.brush {
            Brush::Wire(_) => "Paint over a button or door to put it on",
            Brush::Tile(_) => "The buttons and doors that you paint now are on",
        };
        let why = "A door opens while every button of its circuit is held down.";
        self.say(Ink::Text, format!("{how} circuit {}. {why}", circuit.letter()));
        true
    }

    /// Such as "door on B", where the cursor is on a button or a door.
    pub(super) fn wiring_at_cursor(&self) -> String {
        let under = self.editing.book.draft().grid.get(self.cursor).traits().under;
        let words = |circuit: Circuit| format!("{} on {}", under.name(), circuit.letter());
        under.circuit().map(words).unwrap_or_default()
    }
}

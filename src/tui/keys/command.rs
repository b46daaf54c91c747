//! The one table of commands. Bindings, the settings file, the help and the key bar all come from it.

use crate::{
    edit::Reshape as Shape,
    grid::{Circuit, Dir},
    rules::{Colour, Mode},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Go(Dir),
    Confirm,
    Back,
    Help,
    Quit,
    Suspend,
    /// Changes between pictures and characters.
    Pictures,
    Switch,
    Previous,
    Next,
    Undo,
    Redo,
    Fire(Dir),
    Aim(Colour),
    Hint,
    Nudge,
    Clue,
    FireClock,
    Wave,
    /// Leafs back through the hint.
    Earlier,
    Later,
    Restart,
    Watch,
    WatchBest,
    Review,
    Share,
    EditCopy,
    Keep,
    Draw(Dir),
    Brush(usize),
    /// Takes the brush that puts buttons and doors on the chosen circuit.
    Wire,
    NextCircuit,
    /// Only a click gives it.
    Circuit(Circuit),
    Paint,
    Erase,
    Fill,
    /// Moves the bottom or right edge of the grid that way.
    Resize(Dir),
    Reshape(Shape),
    Select,
    Copy,
    Paste,
    /// Lists the editor's rarer commands.
    More,
    Set(Property),
    SetMode,
    Try,
    ShowRoute,
    Save,
    SaveAs,
    AddLevel,
    CopyLevel,
}

/// What the editor asks to be typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Property {
    Title,
    Note,
    Clue,
    Chapter,
    Solution,
    Limit,
    Pack,
    Author,
}

/// Where a command holds. A key may mean one thing in play and another in the editor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    Play,
    Editor,
}

impl Scope {
    pub fn overlaps(self, other: Scope) -> bool {
        self == other || self == Scope::Everywhere || other == Scope::Everywhere
    }
}

pub struct Binding {
    pub command: Command,
    pub scope: Scope,
    /// Its name in the settings file.
    pub name: &'static str,
    /// Parted by spaces. The key bar shows the first.
    pub default_keys: &'static str,
    pub meaning: &'static str,
}

const fn bind(
    command: Command,
    scope: Scope,
    name: &'static str,
    default_keys: &'static str,
    meaning: &'static str,
) -> Binding {
    Binding { command, scope, name, default_keys, meaning }
}

const _: () = {
    let (mut brushes, mut index) = (0, 0);
    while index < COMMANDS.len() {
        brushes += matches!(COMMANDS[index].command, Command::Brush(_)) as usize;
        index += 1;
    }
    let mut modes = Mode::ALL.as_slice();
    while let [mode, rest @ ..] = modes {
        assert!(mode.tiles().len() <= brushes, "a tile of the palette has no key");
        modes = rest;
    }
};

/// Each command of play has a key that is no letter, for when an input method holds letters back.
#[rustfmt::skip]
pub const COMMANDS: &[Binding] = {
    use {Command::*, Dir::*, Property as P, Scope::*, Shape::*};
    &[
        bind(Go(Up),        Everywhere, "up",         "Up w k",          "step, tilt or choose up"),
        bind(Go(Down),      Everywhere, "down",       "Down s j",        "step, tilt or choose down"),
        bind(Go(Left),      Everywhere, "left",       "Left a h",        "step or tilt left"),
        bind(Go(Right),     Everywhere, "right",      "Right d l",       "step or tilt right"),
        bind(Fire(Up),      Play,       "fire-up",    "Shift+Up W K",    "shoot the loaded colour up"),
        bind(Fire(Down),    Play,       "fire-down",  "Shift+Down S J",  "shoot it down"),
        bind(Fire(Left),    Play,       "fire-left",  "Shift+Left A H",  "shoot it left"),
        bind(Fire(Right),   Play,       "fire-right", "Shift+Right D L", "shoot it right"),
        bind(Aim(Colour::Blue),   Play, "blue",       "b 1",             "then a direction: shoot blue"),
        bind(Aim(Colour::Yellow), Play, "yellow",     "y 2",             "then a direction: shoot yellow"),
        bind(Switch,        Everywhere, "switch",     "Tab",             "other colour; editor: list of levels"),
        bind(Hint,          Play,       "hint",       "Space",           "hint on or off; pause a replay"),
        bind(Nudge,         Play,       "nudge",      "n 3",             "show only the next action"),
        bind(Clue,          Play,       "clue",       "i 9",             "a clue, which tells more each press"),
        bind(FireClock,     Play,       "fire-clock", "t 0",             "the move on which each cell burns"),
        bind(Wave,          Play,       "reach",      "f F3",            "the fewest moves to stand on each cell"),
        bind(Earlier,       Play,       "list-up",    ", <",             "look at the hint's previous part"),
        bind(Later,         Play,       "list-down",  ". >",             "look ahead to its next part"),
        bind(Confirm,       Everywhere, "confirm",    "Enter",           "choose; play the hint's next action"),
        bind(Undo,          Everywhere, "undo",       "u Backspace",     "undo"),
        bind(Redo,          Everywhere, "redo",       "Ctrl+R End",      "redo"),
        bind(Restart,       Play,       "restart",    "r Home",          "restart, which can be undone"),
        bind(Watch,         Play,       "watch",      "o 4",             "watch the optimal route"),
        bind(WatchBest,     Play,       "watch-best", "m 5",             "watch your own best"),
        bind(Review,        Play,       "review",     "v 6",             "review a win"),
        bind(Share,         Play,       "share",      "c 7",             "show and copy the share code"),
        bind(EditCopy,      Play,       "edit-copy",  "e 8",             "edit a copy of the level"),
        bind(Keep,          Play,       "keep",       "Ctrl+S F2",       "keep the level, or a test play's win as its solution"),
        bind(Previous,      Everywhere, "previous",   "PageUp [",        "previous level or page"),
        bind(Next,          Everywhere, "next",       "PageDown ]",      "next level or page"),
        bind(Pictures,      Everywhere, "pictures",   "F7 G",            "boards as pictures or characters"),
        bind(Help,          Everywhere, "help",       "? F1",            "help"),
        bind(Back,          Everywhere, "back",       "Esc",             "back"),
        bind(Suspend,       Everywhere, "suspend",    "Ctrl+Z",          "suspend"),
        bind(Quit,          Everywhere, "quit",       "q Ctrl+C",        "quit"),
        bind(Paint,         Editor,     "paint",      "Space",           "paint the cell"),
        bind(Erase,         Editor,     "erase",      "x Delete",        "erase the cell; list: delete the level"),
        bind(Fill,          Editor,     "fill",       "f",               "fill the area"),
        bind(Draw(Up),      Editor,     "draw-up",    "Shift+Up W K",    "paint upwards; list: move the level up"),
        bind(Draw(Down),    Editor,     "draw-down",  "Shift+Down S J",  "paint downwards; list: move it down"),
        bind(Draw(Left),    Editor,     "draw-left",  "Shift+Left A H",  "paint to the left"),
        bind(Draw(Right),   Editor,     "draw-right", "Shift+Right D L", "paint to the right"),
        bind(Brush(0),      Editor,     "brush-1",    "1",               "take the first tile of the palette"),
        bind(Brush(1),      Editor,     "brush-2",    "2",               "take the second"),
        bind(Brush(2),      Editor,     "brush-3",    "3",               "take the third"),
        bind(Brush(3),      Editor,     "brush-4",    "4",               "take the fourth"),
        bind(Brush(4),      Editor,     "brush-5",    "5",               "take the fifth"),
        bind(Brush(5),      Editor,     "brush-6",    "6",               "take the sixth"),
        bind(Brush(6),      Editor,     "brush-7",    "7",               "take the seventh"),
        bind(Brush(7),      Editor,     "brush-8",    "8 F8",            "take the eighth"),
        bind(Brush(8),      Editor,     "brush-9",    "9 F9",            "take the ninth"),
        bind(Brush(9),      Editor,     "brush-10",   "0 F10",           "take the tenth"),
        bind(Brush(10),     Editor,     "brush-11",   "g F11",           "take the eleventh"),
        bind(Brush(11),     Editor,     "brush-12",   "b F12",           "take the twelfth"),
        bind(Brush(12),     Editor,     "brush-13",   "M F5",            "take the thirteenth"),
        bind(NextCircuit,   Editor,     "circuit",    "z F3",            "next circuit for buttons and doors"),
        bind(Wire,          Editor,     "wire",       "Z F4",            "take the wire, which paints only the circuit"),
        bind(Resize(Left),  Editor,     "narrower",   "< ,",             "one column fewer"),
        bind(Resize(Right), Editor,     "wider",      "> .",             "one column more"),
        bind(Resize(Up),    Editor,     "shorter",    "-",               "one row fewer"),
        bind(Resize(Down),  Editor,     "taller",     "+ =",             "one row more"),
        bind(Select,        Editor,     "select",     "v",               "select from here; then move, erase or fill it"),
        bind(Copy,          Editor,     "copy",       "y",               "copy the selection, or the whole board"),
        bind(Paste,         Editor,     "paste",      "Y Ctrl+V",        "paste at the cursor"),
        bind(More,          Editor,     "more",       "/",               "list the commands below"),
        bind(Reshape(AddRow),       Editor, "add-row",       "r",          "add a row at the cursor"),
        bind(Reshape(RemoveRow),    Editor, "remove-row",    "R",          "remove the cursor's row"),
        bind(Reshape(AddColumn),    Editor, "add-column",    "e",          "add a column at the cursor"),
        bind(Reshape(RemoveColumn), Editor, "remove-column", "E",          "remove the cursor's column"),
        bind(Reshape(Shift(Up)),    Editor, "shift-up",      "Ctrl+Up",    "shift the board up"),
        bind(Reshape(Shift(Down)),  Editor, "shift-down",    "Ctrl+Down",  "shift the board down"),
        bind(Reshape(Shift(Left)),  Editor, "shift-left",    "Ctrl+Left",  "shift the board left"),
        bind(Reshape(Shift(Right)), Editor, "shift-right",   "Ctrl+Right", "shift the board right"),
        bind(Reshape(MirrorAcross), Editor, "mirror",        "|",          "mirror left and right"),
        bind(Reshape(MirrorDown),   Editor, "flip",          "_",          "mirror top and bottom"),
        bind(Reshape(Rotate),       Editor, "rotate",        "@",          "rotate a quarter turn"),
        bind(Reshape(Trim),         Editor, "trim",          "T",          "trim outer floor and spare wall"),
        bind(Set(P::Title),   Editor,   "title",      "t",               "set the title"),
        bind(Set(P::Note),    Editor,   "note",       "n",               "set the note"),
        bind(Set(P::Clue),    Editor,   "set-clue",   "I",               "set the clue"),
        bind(Set(P::Solution), Editor,  "solution",   "!",               "set or clear the solution"),
        bind(Set(P::Chapter), Editor,   "chapter",    "C",               "begin a chapter here"),
        bind(Set(P::Pack),    Editor,   "pack",       "P",               "set the pack's name"),
        bind(Set(P::Author),  Editor,   "author",     "B",               "set the pack's author"),
        bind(Set(P::Limit),   Editor,   "limit",      "i",               "set the tilt limit"),
        bind(SetMode,       Editor,     "mode",       "m",               "choose the mode"),
        bind(Try,           Editor,     "try",        "p",               "try the level"),
        bind(ShowRoute,     Editor,     "route",      "o",               "optimal route on or off"),
        bind(AddLevel,      Editor,     "add-level",  "N Insert",        "add an empty level"),
        bind(CopyLevel,     Editor,     "copy-level", "c",               "add a copy of the level"),
        bind(Save,          Editor,     "save",       "Ctrl+S",          "save"),
        bind(SaveAs,        Editor,     "save-as",    "F2",              "save under another name"),
    ]
};

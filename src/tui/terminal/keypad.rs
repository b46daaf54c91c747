//! What makes a terminal tell the number pad from the digits above the letters.

/// The pad's application mode, and xterm's switch for keeping to it while Num Lock is on. On Windows
/// keys do not come as sequences.
pub const TELL_APART: &[u8] = if cfg!(unix) { b"\x1b=\x1b[?1035l" } else { b"" };
pub const AS_DIGITS: &[u8] = if cfg!(unix) { b"\x1b>\x1b[?1035h" } else { b"" };

/// Kitty has no such mode. It tells the pad apart only if it sends every key as a sequence (8), so it
/// is also asked for the text of each (16) and its place on a US keyboard (4). This holds for the alternate screen alone.
pub const SPELL_OUT: &[u8] = b"\x1b[=29u";
pub const STOP_SPELLING: &[u8] = b"\x1b[=0u";

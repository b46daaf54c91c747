//! The real binary in a pseudo-terminal, with a model of the screen.

use std::{
    io::{Read, Write},
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{self, Receiver},
    },
    thread,
    time::{Duration, Instant},
};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub const BINARY: &str = env!("CARGO_BIN_EXE_cakewalk");

/// Only a test that is failing waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// What the terminal answers when it is asked what it is.
pub const PLAIN: &str = "\x1b[?62;22c";
pub const SIXEL: &str = "\x1b[?2;0;1000;1000S\x1b[?62;4;22c";
pub const KITTY: &str = "\x1b_Gi=1;OK\x1b\\\x1b[?62;22c";

const QUESTION: &[u8] = b"\x1b[c";

/// Dropping it closes the terminal, as closing a window does.
pub struct Pty {
    pub parser: vt100::Parser,
    /// Everything that the program has written.
    pub raw: Vec<u8>,
    pub child: Box<dyn Child + Send + Sync>,
    pub master: Box<dyn MasterPty + Send>,
    /// It is sent as each question is read. An empty one makes a silent terminal.
    pub answer: &'static str,
    /// Set, the terminal stops reading.
    pub is_stalled: Arc<AtomicBool>,
    writer: Box<dyn Write + Send>,
    output: Receiver<(Instant, Vec<u8>)>,
    /// When the program was started, or last sent something.
    prompted: Instant,
}

impl Pty {
    pub fn spawn(program: &str, args: &[&str], home: &Path, (cols, rows): (u16, u16)) -> Pty {
        let size = PtySize { rows, cols, pixel_width: 10 * cols, pixel_height: 20 * rows };
        let pair = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(program);
        command.args(args);
        command.cwd(home);
        command.env("CAKEWALK_HOME", home);
        command.env("GAME", BINARY);
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        for name in ["NO_COLOR", "TMUX", "STY", "ZELLIJ", "MLTERM"] {
            command.env_remove(name);
        }
        let is_stalled = Arc::new(AtomicBool::new(false));
        let stalls = is_stalled.clone();
        let mut reader = pair.master.try_clone_reader().unwrap();
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                if sender.send((Instant::now(), buffer[..length].to_vec())).is_err() {
                    break;
                }
                while stalls.load(SeqCst) {
                    thread::sleep(Duration::from_millis(10));
                }
            }
        });
        let (parser, writer) = (
            vt100::Parser::new(rows.try_into().unwrap(), cols.try_into().unwrap(), 0),
            pair.master.take_writer().unwrap(),
        );
        let prompted = Instant::now();
        let child = pair.slave.spawn_command(command).unwrap();
        let (raw, master, answer) = (Vec::new(), pair.master, PLAIN);
        Pty { parser, raw, child, master, answer, is_stalled, writer, output, prompted }
    }

    pub fn answering(mut self, answer: &'static str) -> Pty {
        self.answer = answer;
        self
    }

    /// How often the program has written these bytes since `start`.
    pub fn count(&self, start: usize, bytes: &[u8]) -> usize {
        self.raw[start..].windows(bytes.len()).filter(|window| *window == bytes).count()
    }

    pub fn send(&mut self, bytes: &str) -> &mut Pty {
        self.prompted = Instant::now();
        self.writer.write_all(bytes.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Pty {
        self.until(text, |pty| pty.parser.screen().contents().contains(text));
        self
    }

    /// Reads output until `done`, and returns how long after its prompt the last of it arrived.
    #[track_caller]
    pub fn until(&mut self, what: &str, done: impl Fn(&Pty) -> bool) -> Duration {
        let mut arrived = Instant::now();
        while !done(self) {
            arrived = self
                .read(PATIENCE)
                .unwrap_or_else(|| panic!("no {what:?} on\n{}", self.parser.screen().contents()));
        }
        arrived.saturating_duration_since(self.prompted)
    }

    /// Takes in one piece of output, and says when it arrived.
    pub fn read(&mut self, wait: Duration) -> Option<Instant> {
        let (arrived, bytes) = self.output.recv_timeout(wait).ok()?;
        self.parser.process(&bytes);
        let start = self.raw.len().saturating_sub(QUESTION.len() - 1);
        self.raw.extend(bytes);
        // The program may have gone by now.
        let _ = self.writer.write_all(self.answer.repeat(self.count(start, QUESTION)).as_bytes());
        Some(arrived)
    }
}

impl Drop for Pty {
    /// The reading thread holds the terminal open until it next has output that nobody wants.
    fn drop(&mut self) {
        self.output = mpsc::channel().1;
        self.is_stalled.store(false, SeqCst);
        let _ = self.master.resize(PtySize { rows: 50, cols: 50, ..PtySize::default() });
    }
}

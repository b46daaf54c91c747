//! Keys, the mouse and pastes, from threads that the main loop never waits for.

use std::{thread, time::Duration};

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseEvent, MouseEventKind};

use super::{HUNG_UP, Message, Sender};
use crate::format::share;

/// So many events at once may be a paste, whose rest comes with gaps shorter than [`GAP`].
const BURST: usize = 4;
const GAP: Duration = Duration::from_millis(20);

/// Where a paste comes as plain keys, as on Windows, its letters must not act as commands.
fn forward(events: Vec<Event>, sender: &Sender) {
    let typed = |event: &Event| match event {
        Event::Key(key) if key.kind == KeyEventKind::Release => Some(None),
        Event::Key(key) => match (key.code, key.modifiers - KeyModifiers::SHIFT) {
            (KeyCode::Enter, _) | (KeyCode::Char('j'), KeyModifiers::CONTROL) => Some(Some('\n')),
            (KeyCode::Tab, _) => Some(Some('\t')),
            (code, _) => code.as_char().map(Some),
        },
        _ => None,
    };
    let text: Option<String> = events
        .iter()
        .map(typed)
        .collect::<Option<Vec<_>>>()
        .map(|text| text.into_iter().flatten().collect());
    let is_grid =
        |text: &str| text.contains('\n') && text.matches(['#', '.', '=', '~']).count() >= BURST;
    let events = match text.filter(|text| is_grid(text) || share::find(text).is_some()) {
        Some(text) => vec![Event::Paste(text)],
        None => events,
    };
    for event in events {
        if !matches!(event, Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })) {
            let _ = sender.send(Message::Input(event));
        }
    }
}

#[cfg(unix)]
pub fn listen(sender: Sender) -> std::io::Result<()> {
    use std::{
        fs::File,
        io::{self, IsTerminal, Read},
        os::fd::AsFd,
        sync::mpsc,
    };

    use super::{
        LINK, Protocol,
        parser::{Heard, Parser},
    };

    let mut keyboard = match io::stdin() {
        stdin if stdin.is_terminal() => File::from(stdin.as_fd().try_clone_to_owned()?),
        _ => File::open("/dev/tty")?,
    };
    let (chunk_sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        loop {
            match keyboard.read(&mut chunk) {
                Ok(length @ 1..) => _ = chunk_sender.send(chunk[..length].to_vec()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return,
            }
        }
    });
    thread::spawn(move || {
        let mut parser = Parser::default();
        while let Ok(chunk) = chunks.recv() {
            let (mut events, mut next) = (Vec::new(), Some(chunk));
            while let Some(chunk) = next {
                for heard in chunk.into_iter().filter_map(|byte| parser.take(byte)) {
                    match heard {
                        Heard::Event(event) => events.push(event),
                        reply => LINK.update(&sender, |link| match reply {
                            Heard::KittyGraphics { is_ok: true } => {
                                link.protocol = Some(Protocol::Kitty)
                            }
                            Heard::CellSize { width, height } => link.cell = Some((width, height)),
                            Heard::Attributes { has_sixel } => {
                                link.protocol =
                                    link.protocol.or(has_sixel.then_some(Protocol::Sixel));
                                if link.protocol.is_some() && !link.has_answered {
                                    let _ = sender.send(Message::Redraw);
                                }
                                link.take_answer();
                            }
                            Heard::KittyGraphics { .. } | Heard::Event(_) => {}
                        }),
                    }
                }
                let is_typed = |event: &Event| matches!(event, Event::Key(key) if key.code.as_char().is_some());
                let goes_on = parser.is_in_doubt() || events.len() >= BURST && is_typed(&events[0]);
                next = goes_on.then(|| chunks.recv_timeout(GAP).ok()).flatten();
            }
            if parser.is_in_doubt()
                && let Some(Heard::Event(event)) = parser.give_up()
            {
                events.push(event);
            }
            forward(events, &sender);
        }
        let _ = sender.send(Message::End(HUNG_UP));
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn listen(sender: Sender) -> std::io::Result<()> {
    use crossterm::event;

    thread::spawn(move || {
        while let Ok(first) = event::read() {
            let mut events = vec![first];
            while event::poll(if events.len() < BURST { Duration::ZERO } else { GAP })
                .unwrap_or(false)
            {
                events.extend(event::read());
            }
            forward(events, &sender);
        }
        let _ = sender.send(Message::End(HUNG_UP));
    });
    Ok(())
}

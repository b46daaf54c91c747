//! Keys, the mouse and pastes, from threads that the main loop never waits for.

use std::{thread, time::Instant};

use super::{HUNG_UP, Message, Sender};

#[cfg(unix)]
pub fn listen(sender: Sender) -> std::io::Result<()> {
    use std::{
        fs::File,
        io::{self, IsTerminal, Read},
        os::fd::AsFd,
        sync::mpsc::{self, RecvTimeoutError},
    };

    use super::{LINK, listener::Listener};

    let mut keyboard = match io::stdin() {
        stdin if stdin.is_terminal() => File::from(stdin.as_fd().try_clone_to_owned()?),
        _ => File::open("/dev/tty")?,
    };
    let (chunk_sender, chunks) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        loop {
            match keyboard.read(&mut chunk) {
                Ok(length @ 1..) => {
                    _ = chunk_sender.send((chunk[..length].to_vec(), Instant::now()))
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Ok(0) | Err(_) => return,
            }
        }
    });
    thread::spawn(move || {
        let mut listener = Listener::new(Instant::now());
        loop {
            let next = match listener.deadline(LINK.reply_due()) {
                Some(end) => chunks.recv_timeout(end.saturating_duration_since(Instant::now())),
                None => chunks.recv().map_err(RecvTimeoutError::from),
            };
            // A chunk counts from when it was read, so that a busy machine makes no gaps.
            let now = match next {
                Ok((chunk, read)) => {
                    LINK.hear(listener.hear(&chunk, read), &sender);
                    read
                }
                Err(RecvTimeoutError::Timeout) => Instant::now(),
                Err(RecvTimeoutError::Disconnected) => break,
            };
            let (events, replies) = listener.events(now, LINK.reply_due());
            LINK.hear(replies, &sender);
            events.into_iter().for_each(|event| _ = sender.send(Message::Input(event)));
        }
        let _ = sender.send(Message::End(HUNG_UP));
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn listen(sender: Sender) -> std::io::Result<()> {
    use crossterm::event;

    use super::burst::Burst;

    thread::spawn(move || {
        let mut burst = Burst::default();
        while let Ok(event) = event::read() {
            burst.push(event, Instant::now());
            if !event::poll(burst.wait_for_console(Instant::now())).unwrap_or(false) {
                burst.take().into_iter().for_each(|event| _ = sender.send(Message::Input(event)));
            }
        }
        let _ = sender.send(Message::End(HUNG_UP));
    });
    Ok(())
}

//! A route played out, as an animated GIF.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use color_quant::NeuQuant;
use gif::{Encoder, EncodingError, Frame, Repeat};

use super::{Art, Pixmap, image};
use crate::{
    rules::{Action, Event, Level, State},
    scene::{Motion, Scene},
};

const FRAME: Duration = Duration::from_millis(50);
const BETWEEN_ACTIONS: Duration = Duration::from_millis(220);
const AT_EACH_END: Duration = Duration::from_millis(1200);

/// The colours are chosen from so many frames, and from every so many of their pixels.
const SAMPLE_FRAMES: usize = 8;
const SAMPLE_STRIDE: usize = 3;

pub struct Film<'a> {
    level: &'a Level,
    shots: Vec<Shot>,
}

struct Shot {
    state: State,
    /// What is under way, and for how long it has been.
    motion: Option<(Event, Duration)>,
    lasts: Duration,
}

impl<'a> Film<'a> {
    /// Nothing, if it would have over `most` frames.
    pub fn new(level: &'a Level, actions: &[Action], most: usize) -> Option<Film<'a>> {
        let start = State::start(level);
        let mut shots = vec![Shot { state: start.clone(), motion: None, lasts: AT_EACH_END }];
        for (_, event, state) in start.trace(level, actions) {
            let length = Motion::new(event, level, &state, Instant::now()).length();
            let times = (0..).map(|frame| FRAME * frame).take_while(|&time| time < length);
            shots.extend(times.map(|time| Shot {
                state: state.clone(),
                motion: Some((event, time)),
                lasts: FRAME,
            }));
            shots.push(Shot { state, motion: None, lasts: BETWEEN_ACTIONS });
            if shots.len() > most {
                return None;
            }
        }
        shots.last_mut()?.lasts = AT_EACH_END;
        Some(Film { level, shots })
    }

    fn draw(&self, shot: &Shot, art: &Art, size: i32) -> Pixmap {
        let began = Instant::now();
        let motion =
            shot.motion.map(|(event, _)| Motion::new(event, self.level, &shot.state, began));
        let now = began + shot.motion.map_or(Duration::ZERO, |(_, time)| time);
        image(&Scene::of_game(self.level, &shot.state).in_motion(motion.as_ref(), now), art, size)
    }

    /// All frames share their colours, and each holds only the rows that have changed.
    pub fn gif(&self, art: &Art, size: i32) -> Result<Vec<u8>, EncodingError> {
        let samples = self.shots.iter().step_by(self.shots.len().div_ceil(SAMPLE_FRAMES));
        let mut sample = Vec::new();
        for frame in samples.map(|shot| self.draw(shot, art, size)) {
            sample.extend(frame.data().chunks_exact(4).step_by(SAMPLE_STRIDE).flatten());
        }
        let (colours, mut known) = (NeuQuant::new(10, 255, &sample), HashMap::new());
        let (unchanged, palette) = (u8::MAX, [colours.color_map_rgb(), vec![0; 3]].concat());
        let first = self.draw(&self.shots[0], art, size);
        let (width, height) = (first.width() as u16, first.height() as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        let (stride, mut before) = (4 * usize::from(width), vec![0; first.data().len()]);
        for shot in &self.shots {
            let pixels = self.draw(shot, art, size).take();
            let differs =
                |&row: &usize| pixels[row * stride..][..stride] != before[row * stride..][..stride];
            let top = (0..height.into()).find(differs).unwrap_or(0);
            let rows = top..(0..height.into()).rfind(differs).unwrap_or(0) + 1;
            let bytes = rows.start * stride..rows.end * stride;
            let pairs = pixels[bytes.clone()]
                .as_chunks::<4>()
                .0
                .iter()
                .zip(before[bytes].as_chunks::<4>().0);
            let index = |(now, was): (&[u8; 4], &[u8; 4])| match now == was {
                true => unchanged,
                false => *known.entry(*now).or_insert_with(|| colours.index_of(now) as u8),
            };
            encoder.write_frame(&Frame {
                top: top as u16,
                width,
                height: rows.len() as u16,
                delay: (shot.lasts.as_millis() / 10) as u16,
                transparent: Some(unchanged),
                buffer: pairs.map(index).collect(),
                ..Frame::default()
            })?;
            before = pixels;
        }
        encoder.into_inner()
    }
}

//! How often an animation is drawn: the more its frames cost to send, the fewer it gets.
//!
//! Costs are in bytes for each cell of the window, so that a larger window is no less smooth.

use std::time::{Duration, Instant};

use super::screen::Needs;

/// For all the frames of one move. It is 81 KB at 80×24, which leaves room for a wrong guess.
const MOVE_ALLOWANCE: f32 = 42.0;

/// A move that lasts longer than this is a marble's roll. It has the allowance once for each `JUMP`
/// that it lasts, or a picture would show the marble in only one place on its way.
const LONGEST_MOVE: Duration = Duration::from_millis(320);
const JUMP: Duration = Duration::from_millis(220);

/// For each second of any other animation.
const RATE: f32 = 100.0;

#[derive(Default)]
pub struct Pace {
    /// It tells one move from the next.
    arrival: Option<Instant>,
    allowance: f32,
    spent: f32,
}

impl Pace {
    /// When to draw again, after a frame of this cost.
    pub fn next_frame(&mut self, cost: f32, needs: &Needs, now: Instant) -> Option<Instant> {
        let due = needs.next_frame?;
        let Some(arrival) = needs.arrival else {
            return Some(due.max(now + Duration::from_secs_f32(cost / RATE)));
        };
        let is_first = self.arrival.replace(arrival) != Some(arrival);
        if is_first {
            let length = arrival.saturating_duration_since(now);
            let jumps = if length > LONGEST_MOVE { length.div_duration_f32(JUMP) } else { 1.0 };
            self.allowance = MOVE_ALLOWANCE * jumps;
        }
        // A move's first frame also redraws the hint and the fire, so those after it cost less.
        let (spent, guess) = if is_first { (cost, cost / 2.0) } else { (self.spent + cost, cost) };
        self.spent = spent;
        let frames = ((self.allowance - spent) / guess) as u32;
        let pause = arrival.saturating_duration_since(now) / frames.max(1);
        Some(due.max(now + pause).min(arrival))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME: Duration = Duration::from_millis(25);

    /// How many frames a move of this `length` gets after its first. The last must come just as it arrives.
    fn frames(
        pace: &mut Pace,
        (start, length): (Instant, Duration),
        first: f32,
        later: f32,
    ) -> u32 {
        let (mut now, mut frames, arrival) = (start, 0, start + length);
        while now < arrival {
            let needs =
                Needs { next_frame: Some(now + FRAME), arrival: Some(arrival), ..Needs::default() };
            now = pace.next_frame(if frames == 0 { first } else { later }, &needs, now).unwrap();
            frames += 1;
        }
        assert_eq!(now, arrival);
        frames
    }

    #[test]
    fn each_move_gets_the_frames_that_its_allowance_buys() {
        let (mut pace, start) = (Pace::default(), Instant::now());
        assert_eq!(frames(&mut pace, (start, JUMP), 0.0, 0.0), 9);
        assert_eq!(frames(&mut pace, (start + JUMP, JUMP), 20.0, 10.0), 2);
        assert_eq!(frames(&mut pace, (start + 2 * JUMP, JUMP), 60.0, 10.0), 1);
        assert_eq!(frames(&mut pace, (start + 3 * JUMP, JUMP), 10.0, 5.0), 6);
        assert_eq!(frames(&mut pace, (start + 4 * JUMP, JUMP), 2.0, 1.0), 9);
        assert_eq!(frames(&mut pace, (start + 5 * JUMP, 3 * JUMP), 20.0, 10.0), 10);
    }

    #[test]
    fn other_animations_keep_to_a_rate_and_stillness_draws_nothing() {
        let (mut pace, now) = (Pace::default(), Instant::now());
        let falling = Needs { next_frame: Some(now + FRAME), ..Needs::default() };
        assert_eq!(pace.next_frame(1.0, &falling, now), Some(now + FRAME));
        assert_eq!(pace.next_frame(50.0, &falling, now), Some(now + Duration::from_millis(500)));
        assert_eq!(pace.next_frame(50.0, &Needs::default(), now), None);
    }
}

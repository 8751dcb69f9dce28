//! A capture of your own game's frames, for `deltaship compare`.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

/// Ten minutes at 240 frames a second.
const USUAL_FRAMES: usize = 144_000;
/// As many as `deltaship compare` reads.
const MOST_FRAMES: usize = 10_000_000;
const FEWEST_MARKS: usize = 64;
const LONGEST_MARK: usize = 47;

/// Keeps the times of the latest frames, and writes them as a file that `deltaship compare` reads.
///
/// All its memory is taken when it is made. Once that is full, each frame takes the place of the oldest.
///
/// ```
/// use deltaship::time::FrameRecorder;
/// use std::time::Duration;
///
/// let ms = Duration::from_millis;
/// let mut recorder = FrameRecorder::new();
/// recorder.record(ms(0), ms(0));
/// recorder.record(ms(16), ms(16));
/// recorder.mark("save");
/// recorder.record(ms(66), ms(32));
///
/// let mut csv = Vec::new(); // in a game, `File::create("frames.csv")?`
/// recorder.write_csv(&mut csv)?;
/// assert!(csv.ends_with(b"2,0.066000000,50.000000,0.032000000,\"save\"\n"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct FrameRecorder {
    frames: VecDeque<Frame>,
    most_frames: usize,
    marks: VecDeque<Mark>,
    /// Those that have been forgotten too.
    frames_recorded: u64,
}

#[derive(Debug)]
struct Frame {
    real: Duration,
    game: Duration,
}

/// The name lies in the mark itself, so that making one allocates nothing.
#[derive(Debug)]
struct Mark {
    /// The number of the frame that was recorded next.
    frame: u64,
    bytes: [u8; LONGEST_MARK],
    length: u8,
}

impl FrameRecorder {
    /// One that keeps 144,000 frames: ten minutes at 240 a second, in at most 13 MB.
    pub fn new() -> Self {
        Self::keeping(USUAL_FRAMES)
    }

    /// One that keeps the latest `frames`, from two to ten million, and as many marks.
    pub fn keeping(frames: usize) -> Self {
        let most_frames = frames.clamp(2, MOST_FRAMES);
        Self {
            frames: VecDeque::with_capacity(most_frames),
            most_frames,
            marks: VecDeque::with_capacity(most_frames.max(FEWEST_MARKS)),
            frames_recorded: 0,
        }
    }

    /// Call it once a frame. `real` is when the frame started, by your own monotonic clock, and `game` is the moment of
    /// game time that its picture shows: [`GameClock::game_time`](super::GameClock::game_time), or the sum of your deltas.
    pub fn record(&mut self, real: Duration, game: Duration) {
        if self.frames.len() == self.most_frames {
            self.frames.pop_front();
        }
        self.frames.push_back(Frame { real, game });
        self.frames_recorded += 1;
    }

    /// Notes that something happens now which might be slow. Only the first 47 bytes of `name` are kept.
    pub fn mark(&mut self, name: &str) {
        let length = (0..=LONGEST_MARK).rfind(|&length| name.is_char_boundary(length)).unwrap_or(0);
        let mut bytes = [0; LONGEST_MARK];
        bytes[..length].copy_from_slice(&name.as_bytes()[..length]);
        if self.marks.len() == self.marks.capacity() {
            self.marks.pop_front();
        }
        self.marks.push_back(Mark { frame: self.frames_recorded, bytes, length: length as u8 });
    }

    /// Writes the columns `frame`, `real_s`, `frame_ms`, `game_s` and `marks`. A row's `frame_ms` is the time since
    /// the row before, and its marks are those that were made in that time.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let mut out = BufWriter::new(out);
        writeln!(out, "frame,real_s,frame_ms,game_s,marks")?;
        let forgotten = self.frames_recorded - self.frames.len() as u64;
        let mut marks = self.marks.iter().skip_while(|mark| mark.frame < forgotten).peekable();
        let mut before = None;
        for (frame, row) in self.frames.iter().zip(0..) {
            let length = frame.real.saturating_sub(before.replace(frame.real).unwrap_or(frame.real));
            let [real, length, game] = [frame.real, length, frame.game].map(|time| time.as_secs_f64());
            let its_marks = std::iter::from_fn(|| marks.next_if(|mark| mark.frame == forgotten + row));
            writeln!(out, "{row},{real:.9},{:.6},{game:.9},{}", length * 1e3, cell_of(its_marks))?;
        }
        out.flush()
    }
}

impl Default for FrameRecorder {
    fn default() -> Self {
        Self::new()
    }
}

/// The names with `|` between them, as one cell on one line that no spreadsheet takes for a formula.
fn cell_of<'a>(marks: impl Iterator<Item = &'a Mark>) -> String {
    /// It keeps a row far below the longest line that `compare` reads.
    const MOST_NAMES: usize = 64;
    let mut names = Vec::new();
    for mark in marks {
        let name = String::from_utf8_lossy(&mark.bytes[..mark.length.into()]);
        let name = name.replace(char::is_control, " ").replace('|', "/").trim().replace('"', "\"\"");
        if names.len() < MOST_NAMES && !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    let text = names.join("|");
    match text.chars().next() {
        None => text,
        Some('=' | '+' | '-' | '@') => format!("\"'{text}\""),
        Some(_) => format!("\"{text}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rows(recorder: &FrameRecorder) -> Vec<String> {
        let mut csv = Vec::new();
        recorder.write_csv(&mut csv).unwrap();
        String::from_utf8(csv).unwrap().lines().skip(1).map(String::from).collect()
    }

    #[test]
    fn it_keeps_the_latest_frames_and_never_grows() {
        let mut recorder = FrameRecorder::keeping(3);
        let room = (recorder.frames.capacity(), recorder.marks.capacity());
        for frame in 0..1000 {
            recorder.mark(if frame == 998 { "save" } else { "" });
            recorder.record(Duration::from_millis(10 * frame), Duration::from_millis(5 * frame));
        }
        assert_eq!((recorder.frames.capacity(), recorder.marks.capacity()), room);
        let expected = [
            "0,9.970000000,0.000000,4.985000000,",
            "1,9.980000000,10.000000,4.990000000,\"save\"",
            "2,9.990000000,10.000000,4.995000000,",
        ];
        assert_eq!(rows(&recorder), expected);
    }

    #[test]
    fn marks_stay_text() {
        let long = "é".repeat(30);
        for (marks, cell) in [
            (vec![" =SUM(A1)"], "\"'=SUM(A1)\"".to_owned()),
            (vec!["a,\"b\"\n\u{1b}c", "x|y", "x|y"], "\"a,\"\"b\"\"  c|x/y\"".into()),
            (vec![&long], format!("\"{}\"", "é".repeat(23))),
        ] {
            let mut recorder = FrameRecorder::keeping(0);
            marks.iter().for_each(|mark| recorder.mark(mark));
            recorder.record(Duration::ZERO, Duration::ZERO);
            assert_eq!(rows(&recorder), [format!("0,0.000000000,0.000000,0.000000000,{cell}")]);
        }
    }
}

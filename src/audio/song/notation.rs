//! How a track's file writes notes, chords and patterns. docs/tracks.md has the rules.

use std::str::FromStr;

/// In semitones above the A of 440 Hz.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitch(pub i32);

/// The note that `text` starts with, in semitones above the C below it, and the rest of the text.
fn note_name(text: &str) -> Option<(i32, &str)> {
    let (letter, rest) = text.split_at_checked(1)?;
    let natural = [0, 2, 4, 5, 7, 9, 11]["CDEFGAB".find(&letter.to_uppercase())?];
    let sharp = rest.strip_prefix(['#', '♯']).map(|rest| (natural + 1, rest));
    let flat = rest.strip_prefix(['b', '♭']).map(|rest| (natural - 1, rest));
    Some(sharp.or(flat).unwrap_or((natural, rest)))
}

impl FromStr for Pitch {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let with_octave = |(note, octave): (i32, &str)| {
            let octave: i32 = octave.parse().ok().filter(|octave| (1..=7).contains(octave))?;
            Some(Self(note - 9 + 12 * (octave - 4)))
        };
        note_name(text)
            .and_then(with_octave)
            .ok_or("is no note; a note is a name and an octave from 1 to 7, such as C4, F#5 or Bb3")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    /// In semitones from A, from -5 to 6, so that no chord lies far from the last.
    root: i32,
    /// In semitones above the root.
    third: i32,
    seventh: Option<i32>,
}

impl Chord {
    /// In semitones from A. `degree` is 1 for the root, 3 for the third, 8 for the octave, and so on up to 9.
    pub fn tone(self, degree: u8) -> i32 {
        let sixth = if self.third == 3 { 8 } else { 9 };
        let scale = [0, 2, self.third, 5, 7, sixth, self.seventh.unwrap_or(10), 12, 14];
        self.root + scale[usize::from(degree.clamp(1, 9) - 1)]
    }

    pub fn tones(self) -> impl Iterator<Item = i32> {
        [1, 3, 5].into_iter().chain(self.seventh.map(|_| 7)).map(move |degree| self.tone(degree))
    }
}

impl FromStr for Chord {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let with_kind = |(note, kind): (i32, &str)| {
            let (third, seventh) = match kind {
                "" => (4, None),
                "m" => (3, None),
                "7" => (4, Some(10)),
                "m7" => (3, Some(10)),
                "maj7" => (4, Some(11)),
                "sus" => (5, None),
                _ => return None,
            };
            Some(Self { root: (note - 9 + 5).rem_euclid(12) - 5, third, seventh })
        };
        note_name(text).and_then(with_kind).ok_or("is no chord; chords are written as C, Cm, C7, Cm7, Cmaj7 or Csus")
    }
}

/// One character for each quarter of a beat. It repeats.
#[derive(Clone, Debug, Default)]
pub struct Pattern(Vec<u8>);

/// What a pattern plays on one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hit {
    /// Of the chord. It is 1 for an `x` or an `o`.
    pub degree: u8,
    /// An `o`: a soft stroke, or on the hat an open one.
    pub is_other: bool,
    pub steps: usize,
}

impl Pattern {
    const LONGEST: usize = 256;

    pub fn hit_on(&self, step: usize) -> Option<Hit> {
        let (&sign, after) = self.0.get(step.checked_rem(self.0.len())?..)?.split_first()?;
        let steps = 1 + after.iter().take_while(|&&sign| sign == b'-').count();
        let degree = if sign.is_ascii_digit() { sign - b'0' } else { 1 };
        (!b".-".contains(&sign)).then_some(Hit { degree, is_other: sign == b'o', steps })
    }
}

impl FromStr for Pattern {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let signs: Vec<u8> = text.to_lowercase().bytes().filter(|sign| !b" |".contains(sign)).collect();
        if signs.len() > Self::LONGEST || !signs.iter().all(|sign| b"xo.-123456789".contains(sign)) {
            return Err("is no pattern; a pattern has up to 256 of x, o, the digits 1 to 9, - to hold and . to rest");
        }
        Ok(Self(signs))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notes_are_counted_from_the_a_above_middle_c() {
        let pitches = ["A4", "C4", "f#5", "Bb3", "bb3", "B3"].map(|name| name.parse::<Pitch>().unwrap().0);
        assert_eq!(pitches, [0, -9, 9, -11, -11, -10]);
        assert!(["H4", "C", "C9", "é4", ""].iter().all(|name| name.parse::<Pitch>().is_err()));
    }

    #[test]
    fn chords_have_their_usual_notes() {
        let tones = |name: &str| name.parse::<Chord>().unwrap().tones().collect::<Vec<_>>();
        assert_eq!(tones("Am"), [0, 3, 7]);
        assert_eq!(tones("Cmaj7"), [3, 7, 10, 14]);
        assert_eq!(tones("G7"), [-2, 2, 5, 8]);
    }

    #[test]
    fn a_pattern_holds_rests_and_repeats() {
        let pattern: Pattern = "5--. | o".parse().unwrap();
        let hits: Vec<_> =
            (5..10).map(|step| pattern.hit_on(step).map(|hit| (hit.degree, hit.is_other, hit.steps))).collect();
        assert_eq!(hits, [Some((5, false, 3)), None, None, None, Some((1, true, 1))]);
        assert_eq!(Pattern::default().hit_on(3), None);
    }
}

//! A track as plain values that can be changed and then written back into its file's text.

use super::entries::{MoveEntry, PartEntry};
use super::{SongInfo, Staged, checked_move, music, parse_entries, stage, stage_level};
use crate::audio::song::USUAL_CHORDS;
use crate::files::draft_file::Editable;
use crate::files::toml_file::Source;
use crate::world::track::{Difficulty, MoveSpec, Tempo};
use anyhow::{Result, bail};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use toml::Spanned;

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub name: String,
    /// Beat 0 is the start of the first part, even if that is left out.
    pub tempo: Tempo,
    pub lead_in: f64,
    /// The tunnel's colour, as it is written.
    pub color: Option<String>,
    pub recording: Option<SongInfo>,
    pub parts: Vec<SheetPart>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SheetPart {
    /// The indices of the parts of the text that this one has come from. It keeps their comments, and the other keys of
    /// the first.
    pub origins: Vec<usize>,
    pub name: String,
    pub energy: f64,
    /// Parts in which the music is alike have the same theme.
    pub theme: Option<u32>,
    pub is_left_out: bool,
    /// The chords of the game's own music, one for each bar and then from the first again. A recording has none.
    pub chords: Vec<String>,
    /// The difficulties whose moves are the player's own, and so are kept when the beat is corrected.
    pub recorded: BTreeSet<Difficulty>,
    /// For each difficulty. Easy and Hard are empty if they have the moves of Normal.
    pub moves: [Vec<SheetMove>; 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct SheetMove {
    pub spec: MoveSpec,
    pub notes: Option<String>,
}

impl From<MoveSpec> for SheetMove {
    fn from(spec: MoveSpec) -> Self {
        Self { spec, notes: None }
    }
}

impl SheetPart {
    pub fn moves_on(&self, difficulty: Difficulty) -> &[SheetMove] {
        let own = &self.moves[difficulty as usize];
        if own.is_empty() { &self.moves[Difficulty::Normal as usize] } else { own }
    }

    /// The length in written beats.
    pub fn beats(&self) -> f64 {
        self.moves_on(Difficulty::Normal).iter().map(|each| each.spec.length()).sum()
    }
}

impl Sheet {
    /// Also returns the whole track, which has the parts that are left out and no lead-in. The level is checked too.
    pub fn parse(path: &Path, text: &str) -> Result<(Self, Staged)> {
        let source = Source { path, text };
        let file = parse_entries(source)?;
        let lead_in = stage_level(source, &file)?.track.lead_in;
        let whole = stage(source, &file, 0..file.parts.get_ref().len(), 0.0)?;
        let tempo = whole.track.tempo.clone();
        let one_move = |entry: &Spanned<MoveEntry>| {
            let notes = entry.get_ref().notes.as_ref().map(|notes| notes.get_ref().clone());
            Ok(SheetMove { spec: checked_move(source, entry, &tempo)?, notes })
        };
        let part = |(index, entry): (usize, &PartEntry)| {
            let [easy, hard] = [&entry.easy, &entry.hard].map(|own| own.as_ref().map(Spanned::get_ref));
            let [easy, normal, hard] = [easy, Some(&entry.moves), hard]
                .map(|moves| moves.into_iter().flatten().map(one_move).collect::<Result<Vec<_>>>());
            let chords = entry.music.chords.as_ref().or(file.music.chords.as_ref());
            let chords = music::split_words(chords.map_or(USUAL_CHORDS, |chords| chords.get_ref()));
            Ok(SheetPart {
                chords: chords.filter(|_| whole.recording.is_none()).map(String::from).collect(),
                origins: vec![index],
                name: whole.track.parts[index].name.clone(),
                energy: whole.energy(index),
                theme: entry.theme,
                is_left_out: entry.left_out,
                recorded: entry.recorded.iter().copied().collect(),
                moves: [easy?, normal?, hard?],
            })
        };
        let parts = file.parts.get_ref().iter().map(Spanned::get_ref).enumerate().map(part).collect::<Result<_>>()?;
        let (name, color) = (whole.track.name.clone(), file.look.color.map(Spanned::into_inner));
        Ok((Self { name, tempo, lead_in, color, recording: whole.recording.clone(), parts }, whole))
    }

    /// The written beats of the part with this index.
    pub fn beats_of(&self, part: usize) -> Range<f64> {
        let start = self.parts[..part].iter().map(SheetPart::beats).sum::<f64>();
        start..start + self.parts[part].beats()
    }

    pub fn beats_per_bar(&self) -> usize {
        self.recording.as_ref().map_or(4, |recording| recording.beats_per_bar)
    }

    /// The indices of the parts that have the same music as this one, which is among them.
    pub fn repeats_of(&self, part: usize) -> impl Iterator<Item = usize> {
        let theme = self.parts[part].theme;
        (0..self.parts.len())
            .filter(move |&other| other == part || (theme.is_some() && self.parts[other].theme == theme))
    }

    /// Where a part is split near `beat` of the track: at a bar line, as beats from its start. One bar has no such place.
    pub fn place_to_split(&self, part: usize, beat: f64) -> Option<f64> {
        let (beats, bar) = (self.beats_of(part), self.beats_per_bar() as f64);
        let bars = ((beats.end - beats.start) / bar - 1e-6).ceil();
        (bars > 1.0).then(|| ((beat - beats.start) / bar).round().clamp(1.0, bars - 1.0) * bar)
    }

    /// The parts that an edit of `part` changes: that part alone, or `everywhere` that the same music plays.
    pub fn parts_to_edit(&self, part: usize, everywhere: bool) -> impl Iterator<Item = usize> {
        self.repeats_of(part).filter(move |&other| everywhere || other == part)
    }
}

/// A track that is being edited. Its text is all there is to it.
#[derive(Clone, Debug, PartialEq)]
pub struct TrackDraft {
    pub name: String,
    pub text: Arc<str>,
}

impl Editable for TrackDraft {
    const NOUN: &str = "track";

    fn parse(path: &Path, text: &str) -> Result<Self> {
        Ok(Self { name: super::parse(path, text)?.track.name.clone(), text: text.into() })
    }

    fn blank(name: &str) -> Result<Self> {
        bail!("the file of {name} is gone, or empty")
    }

    fn name(&self) -> &str {
        &self.name
    }

    fn text(&self) -> Result<String> {
        Ok(self.text.to_string())
    }
}

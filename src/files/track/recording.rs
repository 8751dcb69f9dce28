//! The keys of a track that is made for a recording: which song it is, and where its beats are.

use super::entries::{RecordingEntry, TrackFile};
use super::figure_within;
use crate::files::toml_file::Source;
use crate::music::{Clarity, Outline, Tags};
use crate::world::track::Tempo;
use anyhow::{Result, ensure};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

pub const TEMPOS: RangeInclusive<f64> = 30.0..=300.0;
/// The seconds that one beat of a tempo map may last.
const BEAT_LENGTHS: RangeInclusive<f64> = 0.1..=4.0;

/// What a track file knows of its song. That includes no path, so the file can be sent to anybody.
#[derive(Clone, Debug, PartialEq)]
pub struct SongInfo {
    pub tags: Tags,
    /// The name of the audio file, without its folder.
    pub file_name: String,
    /// The second of the recording at which the track's beat 0 falls.
    pub first_beat: f64,
    pub beats_per_bar: usize,
    pub clarity: Clarity,
    /// This identifies the song.
    pub outline: Arc<Outline>,
}

pub fn song_info(source: Source, entry: &RecordingEntry) -> Result<SongInfo> {
    let outline = entry.outline.get_ref().parse();
    let beats_per_bar = entry.beats_per_bar.as_ref().map(|it| figure_within(source, "beats_per_bar", it, 2.0..=7.0));
    Ok(SongInfo {
        tags: Tags { title: entry.title.clone(), artist: entry.artist.clone() },
        file_name: Path::new(&entry.file).file_name().unwrap_or_default().to_string_lossy().into(),
        first_beat: figure_within(source, "first_beat", &entry.first_beat, -60.0..=900.0)?,
        beats_per_bar: beats_per_bar.transpose()?.map_or(4, |count| count.round() as usize),
        clarity: entry.beat,
        outline: Arc::new(outline.map_err(|cause| source.error(entry.outline.span(), format!("`outline` {cause}")))?),
    })
}

/// Reads only the outline of a track file's song, which is much quicker than building its charts.
pub fn outline_in(path: &Path) -> Option<Outline> {
    let file: toml::Table = crate::files::text::read_text(path, 1).ok()?.parse().ok()?;
    file.get("recording")?.get("outline")?.as_str()?.parse().ok()
}

pub fn tempo(source: Source, file: &TrackFile) -> Result<Tempo> {
    let mut tempo = Tempo {
        beats_per_minute: figure_within(source, "tempo", &file.tempo, TEMPOS)?,
        swing: file.swing.as_ref().map_or(Ok(0.5), |swing| figure_within(source, "swing", swing, 0.5..=0.75))?,
        beat_times: None,
    };
    if let Some(entry) = &file.beat_times {
        let times: Arc<[f64]> = entry.get_ref().iter().map(|time| time.0).collect();
        let wrong = |cause: String| source.error(entry.span(), format!("`beat_times` {cause}"));
        ensure!(times.len() >= 2 && times[0] == 0.0, wrong("needs at least two times, of which the first is 0".into()));
        if let Some([from, to]) = times.windows(2).find(|pair| !BEAT_LENGTHS.contains(&(pair[1] - pair[0]))) {
            let (least, most) = BEAT_LENGTHS.into_inner();
            return Err(wrong(format!("goes from {from} to {to}, but a beat lasts from {least} to {most} s")));
        }
        tempo.beat_times = Some(times);
    }
    Ok(tempo)
}

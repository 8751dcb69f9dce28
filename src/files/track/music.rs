//! The optional keys for a track's music.

use super::entries::{MusicEntry, Text};
use crate::audio::song::{Section, Sounds};
use crate::files::text::quoted;
use crate::files::toml_file::Source;
use anyhow::Result;
use std::ops::Range;
use std::str::FromStr;

const MOST_CHORDS: usize = 256;

pub fn split_words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', ',', '|', '\n', '\t']).filter(|word| !word.is_empty())
}

/// Parses each word of `text` as a note or a chord.
pub fn words<T: FromStr<Err = &'static str>>(source: Source, text: &str, span: Range<usize>) -> Result<Vec<T>> {
    let read =
        |word: &str| word.parse().map_err(|cause| source.error(span.clone(), format!("{} {cause}", quoted(word))));
    split_words(text).map(read).collect()
}

/// `base`, with whatever `entry` sets in its place.
pub fn section(source: Source, entry: &MusicEntry, base: &Section) -> Result<Section> {
    let mut section = base.clone();
    if let Some(chords) = &entry.chords {
        section.chords = words(source, chords.get_ref(), chords.span())?;
        if !(1..=MOST_CHORDS).contains(&section.chords.len()) {
            return Err(
                source.error(chords.span(), format!("`chords` needs from 1 to {MOST_CHORDS} chords, one for each bar"))
            );
        }
    }
    if let Some(band) = &entry.band {
        section.band = band.clone();
        // However often a player is listed, looking for one stays quick.
        section.band.sort_by_key(|&player| player as u8);
        section.band.dedup();
    }
    section.sounds = Sounds {
        tune: entry.sounds.tune.unwrap_or(base.sounds.tune),
        bass: entry.sounds.bass.unwrap_or(base.sounds.bass),
        pad: entry.sounds.pad.unwrap_or(base.sounds.pad),
        arpeggio: entry.sounds.arpeggio.unwrap_or(base.sounds.arpeggio),
        drums: entry.sounds.drums.unwrap_or(base.sounds.drums),
    };
    let patterns: [(&Text, _); 6] = [
        (&entry.kick, &mut section.kick),
        (&entry.snare, &mut section.snare),
        (&entry.hat, &mut section.hat),
        (&entry.bass, &mut section.bass),
        (&entry.pad, &mut section.pad),
        (&entry.arpeggio, &mut section.arpeggio),
    ];
    for (text, pattern) in patterns {
        if let Some(text) = text {
            let wrong = |cause| source.error(text.span(), format!("{} {cause}", quoted(text.get_ref())));
            *pattern = text.get_ref().parse().map_err(wrong)?;
        }
    }
    Ok(section)
}

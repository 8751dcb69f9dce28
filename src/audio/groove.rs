//! The music of Endless, the race and the menus: a loop of eight bars in A minor, in which the band's players join
//! one layer at a time.

use super::song::{Arrangement, Player, Section, Song, TuneNote};
use std::sync::{Arc, LazyLock};

const BARS: u32 = 8;
const FULLEST_LAYER: usize = 8;

static LOOPS: LazyLock<[Arc<Song>; FULLEST_LAYER + 1]> =
    LazyLock::new(|| std::array::from_fn(|layers| Arc::new(arrangement(layers).write_loop())));

/// The loop with this many layers. Layer 0 is a quiet arpeggio, 1 brings in the beat, and each up to 8 adds to it.
pub fn song(layers: u32) -> &'static Arc<Song> {
    &LOOPS[FULLEST_LAYER.min(layers as usize)]
}

fn arrangement(layers: usize) -> Arrangement {
    let first_layers = [
        (Player::Arpeggio, 0),
        (Player::Kick, 1),
        (Player::Bass, 1),
        (Player::Hat, 2),
        (Player::Snare, 3),
        (Player::Pad, if layers == 0 { 0 } else { 5 }),
    ];
    let pattern_from = |layer: usize, sparse: &str, dense: &str| {
        if layers >= layer { dense } else { sparse }.parse().unwrap_or_default()
    };
    let section = Section {
        beats: 0.0..f64::from(4 * BARS),
        chords: "Am F C G Am F Dm Em".split(' ').flat_map(str::parse).collect(),
        band: first_layers.into_iter().filter(|&(_, first)| layers >= first).map(|(player, _)| player).collect(),
        arpeggio: pattern_from(4, "1.5. 5.8. 1.8. 9.5.", "1358 5389 1589 8531"),
        bass: pattern_from(6, "..1.", "..18"),
        hat: pattern_from(8, "..o.", ".xox"),
        ..Section::default()
    };
    let bars_with_a_tune = if layers >= 7 { BARS } else { 0 };
    let notes_of_bar =
        |bar: u32| [0.0, 0.75, 1.5, 2.5, 3.0].map(|beat| TuneNote { beat: f64::from(4 * bar) + beat, pitch: None });
    Arrangement { sections: vec![section], tune: (0..bars_with_a_tune).flat_map(notes_of_bar).collect() }
}

//! The streams that lie ahead, as a ribbon with a bead for each wall.

use crate::canvas::{Canvas, Color, Glow};
use crate::geometry::Pose;
use crate::ui::look::NIGHT;
use crate::world::track::{Dance, Move, Track};
use glam::DVec2;

/// The ribbon reaches this many beats ahead, and fades over the last of them.
const LENGTH: f64 = 4.0;
const FADING: f64 = 2.0;
const BAND_WIDTH: f64 = 34.0;
/// However dense a track is, no more moves and no more beads than this are drawn.
const MOST: usize = 40;

fn opacity(beats_ahead: f64) -> f64 {
    ((LENGTH - beats_ahead) / FADING).clamp(0.0, 1.0)
}

pub fn draw(canvas: &mut Canvas, dance: &Dance, beat: f64) {
    let (track, danced) = (&dance.track, dance.beats());
    let (from, until) = (beat.max(danced.start), (beat + LENGTH).min(danced.end));
    let moves = track.moves[track.moves.partition_point(|each| each.beats.end <= from)..].iter().take(MOST);
    let streams = moves.take_while(|each| each.beats.start < until).filter(|each| each.is_stream());
    let lines: Vec<_> = streams
        .map(|stream| {
            (
                line_of(track, stream, stream.beats.start.max(from), stream.beats.end.min(until)),
                opacity(stream.beats.start - beat),
            )
        })
        .collect();

    // A dark band under it keeps it clear of the tunnel, whatever the track's colours.
    for (line, opacity) in &lines {
        if let &[start, end] = line.as_slice() {
            let across = (end - start).normalize_or_zero().perp() * BAND_WIDTH / 2.0;
            canvas.tint([start + across, end + across, end - across, start - across], NIGHT.faded(0.72 * opacity));
        }
    }
    for (line, opacity) in &lines {
        let width = if line.len() == 2 { 15.0 } else { 8.0 };
        canvas.beam(line.iter().copied(), Glow { halo: 4.0, ..Glow::plain(width, Color::GREEN.faded(0.36 * opacity)) });
        canvas.beam(line.iter().copied(), Glow::neon(3.0, Color::GREEN.faded(*opacity)).with_halo(2.0));
    }
    for wall in dance.walls_to_come().iter().take(MOST).take_while(|wall| wall.beat <= until) {
        let stream = &track.moves[wall.of_move];
        if stream.is_stream() {
            draw_bead(canvas, track, stream, wall.hole, opacity(wall.beat - beat));
        }
    }
}

/// A ship that flies does so in a straight line, which has two points.
fn line_of(track: &Track, stream: &Move, from: f64, until: f64) -> Vec<DVec2> {
    let pieces = if stream.travels() { 1 } else { 12 };
    let point = traced_point(track, stream);
    (0..=pieces)
        .map(|piece| track.pose_at(from + (until - from) * f64::from(piece) / f64::from(pieces)).apply(point))
        .collect()
}

/// The point of the ship that the ribbon follows. For a ship that twists on the spot, it lies just
/// beyond the corner that moves most.
fn traced_point(track: &Track, stream: &Move) -> DVec2 {
    let soon = track.pose_at(stream.beats.end.min(stream.beats.start + 0.25));
    // The nose wins a near tie, since it is what the eye follows.
    let motion = |corner: &DVec2| {
        stream.from.apply(*corner).distance(soon.apply(*corner)) * if corner.x == 0.0 { 1.2 } else { 1.0 }
    };
    let corner = track.shape.points().iter().copied().max_by(|one, other| motion(one).total_cmp(&motion(other)));
    corner.filter(|_| !stream.travels()).unwrap_or_default() * 1.3
}

/// In flight, a bead shows the ship's size by its own, and has a needle where the ship turns or leans.
fn draw_bead(canvas: &mut Canvas, track: &Track, stream: &Move, hole: Pose, opacity: f64) {
    let (centre, color) = (hole.apply(traced_point(track, stream)), Color::INK.faded(opacity));
    canvas.beam_dot(centre, Glow::plain(6.0 + 3.6 * hole.scale, color).with_halo(4.0));
    let is_twisted = Pose { position: hole.position, scale: hole.scale, ..stream.from } != hole;
    if stream.travels() && is_twisted {
        let nose = (hole.apply(DVec2::NEG_Y) - hole.position).normalize_or_zero();
        canvas.beam([centre, centre + nose * 27.0], Glow::plain(3.0, color));
    }
}

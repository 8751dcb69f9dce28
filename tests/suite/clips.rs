//! Clips.

use crate::race::STRAIGHT;
use crate::support::*;

/// Hundredths of a second, and the ship's x in the last picture as a viewer would show it.
fn length_and_last_ship_x(gif: &[u8]) -> (u32, f64) {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let (mut screen, mut length) = (vec![[0; 4]; 640 * 360], 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        length += u32::from(frame.delay);
        for (shown, pixel) in screen.iter_mut().zip(frame.buffer.as_chunks().0).filter(|(_, pixel)| pixel[3] > 0) {
            *shown = *pixel;
        }
    }
    let is_ship = |pixel: &[u8; 4]| pixel.iter().zip(SHIP).all(|(have, want)| have.abs_diff(want) < 16);
    let columns: Vec<_> = screen
        .iter()
        .zip((0..640).cycle())
        .filter(|(pixel, _)| is_ship(pixel))
        .map(|(_, x)| 2.0 * f64::from(x))
        .collect();
    (length, columns.iter().sum::<f64>() / columns.len() as f64)
}

#[test]
fn a_clip_shows_the_chosen_part_at_true_speed() {
    let sandbox = Sandbox::new();
    sandbox.play("fly --speed 100 --seconds 6 --record run", "0 down Right");
    sandbox.ok("replay run --gif part.gif --from 1 --seconds 2");
    let (length, x) = length_and_last_ship_x(&std::fs::read(sandbox.path("part.gif")).unwrap());
    // The last picture is of 2.96 s.
    assert_eq!(length, 200);
    assert_near(x, 640.0 + 296.0, 3.0);
    sandbox.fails("replay run --gif late.gif --from 7", 1, &["lasts 6.00 s"]);
    sandbox.fails("replay run --gif ./run", 2, &["would overwrite"]);
}

#[test]
fn even_a_swarm_keeps_to_its_length_and_its_share_of_8_mb() {
    let sandbox = Sandbox::new();
    sandbox.play("swarm --balls 20000 --seconds 6 --record run", "");
    let warning = text(&sandbox.run("replay run --gif swarm.gif").stderr);
    let gif = std::fs::read(sandbox.path("swarm.gif")).unwrap();
    // Two fifths of 15 s, and the advance that every clip gets.
    assert!(length_and_last_ship_x(&gif).0 == 600, "{}", gif.len());
    assert!(gif.len() < 2_850_000 + 1_200_000, "{}", gif.len());
    assert!(warning.contains(&format!("{} of its 150 pictures were left out", 150 - pictures(&gif))), "{warning}");
}

fn pictures(gif: &[u8]) -> usize {
    gif::DecodeOptions::new().read_info(gif).unwrap().into_iter().count()
}

#[test]
fn a_large_clip_keeps_all_its_pictures() {
    let sandbox = Sandbox::new();
    sandbox.write("run", include_str!("../formats/v2/rush.replay"));
    let output = sandbox.run("replay run --gif large.gif --size 1920x1080 --from 20 --seconds 2");
    assert_eq!((pictures(&std::fs::read(sandbox.path("large.gif")).unwrap()), text(&output.stderr).as_str()), (50, ""));
}

#[test]
fn the_result_screen_saves_a_clip_and_never_over_a_file() {
    let sandbox = Sandbox::new();
    sandbox.write("own.toml", STRAIGHT).write("deltaship-race-001.gif", "mine");
    sandbox.play("race --course own.toml --seconds 4", "0 down Right\n3 down B");
    assert_eq!(sandbox.read("deltaship-race-001.gif"), "mine");
    assert_eq!(length_and_last_ship_x(&std::fs::read(sandbox.path("deltaship-race-002.gif")).unwrap()).0, 140);
}

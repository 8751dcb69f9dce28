//! What ten times the walls cost a race.

#[expect(dead_code, reason = "the benchmarks share it, and each uses a part")]
mod support;

use deltaship::DVec2;
use deltaship::internal::{racing, random};
use std::f64::consts::TAU;

const STEPS: u32 = 600;

/// The ship and `balls` balls inside a jagged ring of `pieces` pieces of wall.
fn course(pieces: u32, balls: u32, speed: f64) -> String {
    let centre = DVec2::new(640.0, 360.0);
    let corner =
        |n: u32| centre + DVec2::from_angle(TAU * f64::from(n) / f64::from(pieces)) * (330.0 + f64::from(n % 2) * 8.0);
    let ring: Vec<_> = (0..=pieces).map(|n| corner(n).to_array()).collect();
    let mut text =
        format!("start = {{ at = [640, 360] }}\ndocks = [{{ at = [40, 40] }}]\nwalls = [{ring:?}]\nballs = [");
    let mut random = random(1);
    for _ in 0..balls {
        let at = centre + DVec2::from_angle(TAU * random()) * (60.0 + 240.0 * random());
        let velocity = DVec2::from_angle(TAU * random()) * speed;
        text += &format!("{{ at = {:?}, velocity = {:?}, radius = 3 }},", at.to_array(), velocity.to_array());
    }
    text + "]"
}

fn main() -> anyhow::Result<()> {
    for (balls, speed) in [(0, 0.0), (200, 150.0), (200, 9999.0)] {
        let (mut few, mut many) =
            (racing(&course(200, balls, speed), STEPS)?, racing(&course(2000, balls, speed), STEPS)?);
        let [few, many] = support::race(3, [&mut few, &mut many]).map(|ms| ms * 1e3 / f64::from(STEPS));
        println!(
            "{balls} balls at {speed}: a step takes {few:.1} µs among 200 walls and {many:.1} µs among 2,000 = {:.2}× (target: at most 3×)",
            many / few
        );
    }
    Ok(())
}

//! What appears at the end of the tunnel as a song nears its end. Each changes slowly, so that nothing flashes, and is
//! dim enough for the ship and the ribbon to stand out.

use crate::files::track::SetPiece;
use crate::geometry::Bounds;
use crate::ui::Palette;
use crate::ui::look::{NIGHT, ease_out};
use crate::ui::tunnel::{Glow, Random};
use crate::{Canvas, Color};
use std::f64::consts::{PI, TAU};

use glam::DVec2;

pub struct Finale {
    pub piece: SetPiece,
    pub palette: Palette,
    pub centre: DVec2,
    /// From 0 at its first sign to 1 at the end of the song.
    pub progress: f64,
    /// The beat that its motion follows, which stands still under reduced motion.
    pub beat: f64,
}

impl Finale {
    pub fn draw(&self, canvas: &mut Canvas) {
        match self.piece {
            SetPiece::Sunrise => self.draw_sunrise(canvas),
            SetPiece::Galaxy => self.draw_galaxy(canvas),
            SetPiece::Wave => self.draw_wave(canvas),
            SetPiece::Skyline => self.draw_skyline(canvas),
            SetPiece::Fireworks => self.draw_fireworks(canvas),
            SetPiece::Prism => self.draw_prism(canvas),
        }
    }

    fn faded(&self, color: Color, opacity: f64) -> Color {
        color.faded(opacity * (self.progress * 8.0).min(1.0))
    }

    fn at(&self, x: f64, y: f64) -> DVec2 {
        self.centre + DVec2::new(x, y)
    }

    fn disc(centre: DVec2, radius: f64) -> impl Iterator<Item = DVec2> + Clone {
        (0..40).map(move |corner| centre + DVec2::from_angle(TAU * f64::from(corner) / 40.0) * radius)
    }

    fn draw_sunrise(&self, canvas: &mut Canvas) {
        let (horizon, sun) = (self.at(0.0, 150.0).y, self.at(0.0, 330.0 - 380.0 * ease_out(self.progress)));
        let sky = Bounds::of([self.at(-1400.0, -900.0), self.at(1400.0, 150.0)]);
        for ray in (0..12).map(|ray| TAU * f64::from(ray) / 12.0 + 0.02 * self.beat) {
            let wedge = [sun, sun + DVec2::from_angle(ray) * 1300.0, sun + DVec2::from_angle(ray + 0.2) * 1300.0];
            canvas.tint(sky.clip(&wedge), self.faded(self.palette.accent, 0.06 + 0.1 * self.progress));
        }
        for (radius, color) in [(250.0, self.palette.shade(0.5)), (215.0, self.palette.shade(0.8))] {
            canvas.tint(sky.clip(&Vec::from_iter(Self::disc(sun, radius))), self.faded(color, 0.6));
        }
        for ripple in (0..7).map(f64::from) {
            let (half, y) = (
                520.0 / (1.0 + ripple) + 14.0 * libm::sin(self.beat + 2.0 * ripple),
                horizon + 9.0 * ripple * (1.0 + ripple / 2.0),
            );
            let ends = [-half, half].map(|x| DVec2::new(self.centre.x + x, y));
            canvas.beam(ends, Glow::plain(3.0 + ripple, self.faded(self.palette.accent, 0.6)));
        }
    }

    fn draw_galaxy(&self, canvas: &mut Canvas) {
        let mut random = Random::new(7);
        for arm in (0..3).map(f64::from) {
            let point = |along: f64, across: f64| {
                let way = DVec2::from_angle(TAU * arm / 3.0 + 5.0 * along + across - 0.12 * self.beat);
                self.centre + way * DVec2::new(1.25, 0.8) * (20.0 + along * (260.0 + 300.0 * self.progress))
            };
            let edge = |across: f64| (0..=24).map(move |step| (f64::from(step) / 24.0, across));
            let outline = edge(0.4).chain(edge(-0.4).rev()).map(|(along, across)| point(along, across * (1.0 - along)));
            canvas.tint(outline, self.faded(self.palette.shade(0.75), 0.5));
            for _ in 0..26 {
                let star = point(random.between(0.1, 1.0), random.between(-0.5, 0.5));
                canvas.beam_dot(star, Glow::plain(random.between(2.0, 6.0), self.faded(Color::INK, 0.6)));
            }
        }
        canvas.tint(Self::disc(self.centre, 44.0), self.faded(self.palette.accent.mixed(Color::INK, 0.4), 0.6));
    }

    fn draw_wave(&self, canvas: &mut Canvas) {
        canvas.tint(Self::disc(self.at(250.0, -170.0), 85.0), self.faded(Color::INK, 0.45));
        for layer in (0..3).map(f64::from) {
            let height = (70.0 + 250.0 * self.progress) / (1.0 + 0.7 * layer);
            let crest = (0..=60).map(|step| {
                // The top of each wave leans forward, as one that is about to break.
                let phase = f64::from(step) * 0.26 + 2.1 * layer - 0.2 * self.beat;
                let rise = libm::pow((1.0 + libm::sin(phase)) / 2.0, 3.0);
                self.at(f64::from(step - 30) * 46.0 + 0.75 * height * rise * rise, 130.0 + 75.0 * layer - height * rise)
            });
            let water = crest.clone().chain([self.at(1400.0, 800.0), self.at(-1400.0, 800.0)]);
            canvas.tint(water, self.faded(self.palette.shade(0.52 - 0.12 * layer), 0.8));
            canvas.beam(crest, Glow::plain(3.5, self.faded(self.palette.accent.mixed(Color::INK, 0.5), 0.7)));
        }
    }

    /// A city in italics, whose windows light up one by one under two searchlights.
    fn draw_skyline(&self, canvas: &mut Canvas) {
        for side in [-1.0, 1.0] {
            let (foot, angle) =
                (self.at(330.0 * side, 330.0), -PI / 2.0 - side * (0.3 + 0.3 * libm::sin(self.beat * PI / 8.0)));
            let beam = [
                foot,
                foot + DVec2::from_angle(angle - 0.09) * 1100.0,
                foot + DVec2::from_angle(angle + 0.09) * 1100.0,
            ];
            canvas.tint(beam, self.faded(Color::INK, 0.12));
        }
        let mut random = Random::new(4);
        for tower in (-6..6).map(f64::from) {
            let height =
                random.between(180.0, 520.0 - 40.0 * tower.abs()) * (0.4 + 0.6 * ease_out(2.0 * self.progress));
            let at = |x: f64, up: f64| self.at(112.0 * tower + x + 0.3 * up, 340.0 - up);
            let outline = [at(0.0, -200.0), at(0.0, height), at(96.0, height), at(96.0, -200.0)];
            canvas.tint(outline, self.faded(NIGHT.mixed(self.palette.accent, 0.16), 0.95));
            canvas.beam(outline, Glow::plain(2.0, self.faded(self.palette.accent, 0.8)));
            for window in 0..24 {
                let (x, up) = (14.0 + 40.0 * f64::from(window % 2), height - 40.0 * f64::from(1 + window / 2));
                if random.between(0.0, 1.3) < self.progress && up > 0.0 {
                    canvas.tint(
                        [at(x, up), at(x, up + 18.0), at(x + 26.0, up + 18.0), at(x + 26.0, up)],
                        Color::AMBER.faded(0.4),
                    );
                }
            }
        }
    }

    fn draw_fireworks(&self, canvas: &mut Canvas) {
        const BURSTS: u32 = 6;
        for burst in 0..BURSTS {
            let time = self.beat / 6.0 + (f64::from(burst) + 0.5) / f64::from(BURSTS);
            let (mut random, age) = (Random::new(time as u64 * 16 + u64::from(burst)), time.fract());
            let centre = self.centre + random.point(DVec2::new(-480.0, -250.0), DVec2::new(480.0, 180.0));
            let color = [self.palette.accent, Color::AMBER, Color::INK][burst as usize % 3];
            let radius = (130.0 + 200.0 * self.progress) * ease_out(age);
            for spark in 0..22 {
                let way = DVec2::from_angle(TAU * f64::from(spark) / 22.0) * random.between(0.75, 1.0);
                let point = |share: f64| centre + way * radius * share + DVec2::Y * 70.0 * age * share * share;
                canvas.beam(
                    [point(0.5), point(0.8), point(1.0)],
                    Glow::plain(3.5, self.faded(color, 0.8 * (1.0 - age * age))),
                );
            }
        }
    }

    /// A beam of light is split into its colours, until the prism shatters in the last bars.
    fn draw_prism(&self, canvas: &mut Canvas) {
        const SPECTRUM: [[u8; 3]; 6] =
            [[255, 70, 110], [255, 150, 60], [250, 230, 80], [70, 220, 130], [70, 150, 255], [180, 100, 255]];
        canvas.beam([self.at(-1300.0, 260.0), self.at(-90.0, 0.0)], Glow::plain(9.0, self.faded(Color::INK, 0.6)));
        for ([red, green, blue], band) in SPECTRUM.into_iter().zip((-2..).map(f64::from)) {
            let edge = |band: f64| self.centre + DVec2::from_angle(band * (0.04 + 0.16 * self.progress)) * 1400.0;
            canvas.tint(
                [self.at(60.0, 0.0), edge(band), edge(band + 1.0)],
                self.faded(Color::rgb(red, green, blue), 0.26),
            );
        }
        let corners = [self.at(0.0, -250.0), self.at(250.0, 185.0), self.at(-250.0, 185.0)];
        let (burst, mut random) = (ease_out((self.progress - 0.84) / 0.16), Random::new(9));
        for piece in 0..12 {
            let rim = |step: usize| corners[step / 4 % 3].lerp(corners[(step / 4 + 1) % 3], (step % 4) as f64 / 4.0);
            let middle = (rim(piece) + rim(piece + 1) + self.centre) / 3.0;
            let (turn, flown) =
                (DVec2::from_angle(burst * random.between(-1.2, 1.2)), burst * random.between(1.0, 2.6));
            let shard = [self.centre, rim(piece), rim(piece + 1)]
                .map(|corner| middle + (middle - self.centre) * flown + turn.rotate(corner - middle));
            let edge = Glow::plain(2.0, self.faded(Color::INK, 0.15 + 0.55 * self.progress));
            canvas.tint_and_edge(shard, self.faded(self.palette.shade(random.between(0.35, 0.55)), 0.7), edge);
        }
    }
}

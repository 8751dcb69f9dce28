use super::*;
use crate::geometry::Random;

const SIZE: Size = Size { width: 203, height: 150 };
const COLORS: [Color; 3] = [Color::rgb(255, 255, 255), Color::RED, Color::CYAN];

/// Discs on black, with one pixel to a unit.
fn stamped(level: Level, centres: &[DVec2], radius: f64) -> Vec<Pixel> {
    let [x, y] = [0, 1].map(|axis| centres.iter().map(|centre| centre[axis] as f32).collect::<Vec<_>>());
    let discs = Discs { from: [&x, &y], to: [&x, &y], alpha: 0.5, radius, colors: &COLORS };
    let mut pixels = vec![[9; 4]; SIZE.pixels()];
    Stamper { level, ..Stamper::default() }.draw(discs, View::IDENTITY, &mut pixels, SIZE, Some([0, 0, 0, 255]));
    pixels
}

/// Over the picture and well beyond each edge.
fn scattered(count: usize) -> Vec<DVec2> {
    let mut random = Random::new(5);
    (0..count).map(|_| random.point(DVec2::splat(-90.0), SIZE.extent() + 90.0)).collect()
}

fn pixel_centre(index: usize) -> DVec2 {
    DVec2::new((index % 203) as f64, (index / 203) as f64) + 0.5
}

#[test]
fn a_disc_has_its_true_centre_and_area() {
    let mut random = Random::new(1);
    for radius in [0.6, 1.0, 2.0, 2.3, 3.0, 7.5, 12.9, MAX_RADIUS] {
        for _ in 0..20 {
            let centre = random.point(DVec2::splat(50.0), DVec2::splat(80.0));
            let (mut area, mut moment) = (0.0, DVec2::ZERO);
            for (index, pixel) in stamped(Level::new(), &[centre], radius).iter().enumerate() {
                area += f64::from(pixel[0]) / 255.0;
                moment += pixel_centre(index) * f64::from(pixel[0]) / 255.0;
            }
            assert!((moment / area).distance(centre) < 0.125, "radius {radius} at {centre}");
            assert!((area / (std::f64::consts::PI * radius * radius) - 1.0).abs() < 0.03, "radius {radius}");
        }
    }
}

#[test]
fn discs_overlap_in_order_and_are_cut_by_the_edges() {
    for (radius, count) in [(1.4, 40_000), (3.0, 3000), (7.5, 500), (MAX_RADIUS, 40)] {
        let centres = scattered(count);
        let mut expected = vec![Some([0, 0, 0, 255]); SIZE.pixels()];
        for (centre, color) in centres.iter().zip(COLORS.iter().cycle()) {
            let rows = ((centre.y - radius - 2.0) as usize).min(150)..((centre.y + radius + 2.0) as usize).min(150);
            for (index, expected) in expected.iter_mut().enumerate().take(rows.end * 203).skip(rows.start * 203) {
                // A pixel that the rim may cross is not judged.
                match pixel_centre(index).distance(*centre) - radius {
                    ..-0.9 => *expected = Some(color.bytes()),
                    ..0.9 => *expected = None,
                    _ => {}
                }
            }
        }
        assert!(expected.iter().flatten().count() > 1000);
        for (index, (pixel, expected)) in stamped(Level::new(), &centres, radius).iter().zip(expected).enumerate() {
            assert!(expected.is_none_or(|expected| expected == *pixel), "radius {radius} at {}", pixel_centre(index));
        }
    }
}

/// Every set of vector instructions that this processor has.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_sse4_2().map(Level::Sse4_2));
    levels.push(Level::new());
    levels
}

/// The same as [`stamped`], with no vectors and no threads.
fn stamped_pixel_by_pixel(centres: &[DVec2], radius: f64) -> Vec<Pixel> {
    let [x, y] = [0, 1].map(|axis| centres.iter().map(|centre| centre[axis] as f32).collect::<Vec<_>>());
    let discs = Discs { from: [&x, &y], to: [&x, &y], alpha: 0.5, radius, colors: &COLORS };
    let (mut stamps, mut bins, mut pixels) = (Stamps::default(), Bins::default(), vec![[0, 0, 0, 255]; SIZE.pixels()]);
    stamps.prepare(radius);
    let (width, colors) = (usize::from(SIZE.width), &std::array::from_fn(|n| COLORS[n % 3].bytes()));
    for first in (0..centres.len()).step_by(CHUNK) {
        bins.sort(Level::baseline(), discs, first, Placement::new(&stamps, View::IDENTITY, SIZE, TALL_BAND));
        for (index, pixels) in pixels.chunks_mut(TALL_BAND * width).enumerate() {
            let mut band = Band { rows: pixels.len() / width, pixels, width: SIZE.width, stamps: &stamps, colors };
            bins.band(index).iter().for_each(|&mark| band.stamp_pixel_by_pixel(mark));
        }
    }
    pixels
}

#[test]
fn neither_the_vectors_nor_the_threads_change_a_pixel() {
    for radius in [0.3, 0.7, 1.5, 3.0, 7.5, 11.0, MAX_RADIUS] {
        let centres = scattered((20_000.0 / radius) as usize);
        let expected = stamped_pixel_by_pixel(&centres, radius);
        for (level, threads) in levels().into_iter().zip(1..) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            assert!(expected == pool.install(|| stamped(level, &centres, radius)), "radius {radius}, {level:?}");
        }
    }
}

use super::*;
use crate::canvas::{Image, Painter};

const BLACK: Color = Color::rgb(0, 0, 0);
const RED: Color = Color::rgb(200, 0, 0);

fn on_black(size: Size, draw: impl FnOnce(&mut Canvas)) -> Image {
    Painter::default().image(size, |canvas| {
        canvas.backdrop(BLACK, BLACK);
        draw(canvas);
    })
}

fn lit_area(image: &Image) -> f64 {
    image.pixels.iter().map(|pixel| f64::from(pixel[0]) / 200.0).sum()
}

#[test]
fn a_beam_has_its_true_area_at_any_angle() {
    for degrees in [0.0, 0.01, 3.0, 45.0, 90.0, 123.0, 180.0, 269.0] {
        let start = DVec2::new(600.3, 350.8);
        let end = start + DVec2::from_angle(f64::to_radians(degrees)) * 300.0;
        let area = lit_area(&on_black(Size::DEFAULT, |canvas| canvas.beam([start, end], Glow::plain(6.0, RED))));
        // A rectangle and two half discs.
        assert!((area / (1800.0 + 9.0 * std::f64::consts::PI) - 1.0).abs() < 0.02, "{degrees}°: {area}");
    }
}

#[test]
fn pieces_of_a_glowing_line_join_with_no_seam() {
    let line = |xs: &[f64]| {
        on_black(Size::DEFAULT, |canvas| canvas.beam(xs.iter().map(|&x| DVec2::new(x, x / 2.0)), Glow::neon(3.0, RED)))
    };
    let (whole, pieces) = (line(&[100.0, 400.0]), line(&[100.0, 150.0, 151.0, 300.0, 400.0]));
    assert!(whole.pixels.iter().zip(&pieces.pixels).all(|(one, other)| one[0].abs_diff(other[0]) <= 1));
    assert!(lit_area(&whole) > 2.0 * 3.0 * 335.0);
}

#[test]
fn a_tint_leaves_its_holes_and_blends_by_its_opacity() {
    let square =
        |from: f64, side: f64| [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|corner| from + corner * side);
    let image = on_black(Size::DEFAULT, |canvas| {
        canvas.tint_with_holes([square(20.0, 100.0), square(50.0, 30.0)], RED.faded(0.5))
    });
    assert_eq!(image.pixels.iter().filter(|pixel| pixel[0] > 0).count(), 100 * 100 - 30 * 30);
    assert_eq!(image.pixels[21 * 1280 + 21], [101, 0, 0, 255]);
}

#[test]
fn a_hatch_covers_a_ninth_and_its_stripes_run_on_from_band_to_band() {
    let corners = [[100.0, 10.0], [280.0, 10.0], [280.0, 200.0], [100.0, 200.0]].map(DVec2::from);
    let image = on_black(Size::DEFAULT, |canvas| canvas.hatch(corners, BLACK, RED, 18.0));
    for (place, pixel) in image.pixels.iter().enumerate() {
        let (x, y) = (place % 1280, place / 1280);
        let is_on_a_stripe = (100..280).contains(&x) && (10..200).contains(&y) && (x + y) % 18 < 2;
        assert_eq!(pixel[0], if is_on_a_stripe { 200 } else { 0 }, "{x}, {y}");
    }
}

#[test]
fn anything_anywhere_is_drawn_opaque_at_any_size() {
    let wild = [DVec2::splat(-1e9), DVec2::new(1e9, 3.0), DVec2::new(1279.0, 719.0), DVec2::NAN, DVec2::ZERO];
    for (width, height) in [(1, 1), (7, 900), (901, 3)] {
        let image = on_black(Size { width, height }, |canvas| {
            canvas.tint(wild, RED);
            canvas.hatch(wild, BLACK, RED, 3000.0);
            canvas.beam_around(wild, Glow::neon(40.0, RED));
        });
        assert!(image.pixels.iter().all(|pixel| pixel[3] == 255));
    }
}

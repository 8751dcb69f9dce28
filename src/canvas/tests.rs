use super::*;
use crate::geometry::{CENTRE, FIELD};
use glam::DVec2;

fn pixel(image: &Image, x: usize, y: usize) -> Pixel {
    image.pixels[y * usize::from(image.size.width) + x]
}

#[test]
fn the_field_is_fitted_between_bars() {
    let size = Size { width: 1000, height: 360 };
    let image = Painter::default().image(size, |canvas| canvas.rect(-FIELD, FIELD * 3.0, Color::RED));
    // The field is 640 pixels wide, so each bar is 180.
    let row = [179, 180, 819, 820].map(|x| pixel(&image, x, 100));
    assert_eq!(row, [[0, 0, 0, 255], Color::RED.bytes(), Color::RED.bytes(), [0, 0, 0, 255]]);
}

#[test]
fn later_drawing_covers_earlier_text() {
    let inked = |covered: bool| {
        let image = Painter::default().image(Size::DEFAULT, |canvas| {
            canvas.text("MMM", CENTRE, TextStyle::new(40.0, Color::INK).centred());
            if covered {
                canvas.rect(CENTRE - 100.0, DVec2::splat(200.0), Color::RED);
            }
        });
        image.pixels.iter().filter(|pixel| **pixel == Color::INK.bytes()).count()
    };
    assert!(inked(false) > 300);
    assert_eq!(inked(true), 0);
}

#[test]
fn bold_text_has_more_ink_than_the_same_text_drawn_before_it() {
    let mut painter = Painter::default();
    // Small letters come from the cache, and large ones are drawn as shapes.
    for size in [40.0, 200.0] {
        let plain = TextStyle::new(size, Color::INK).centred();
        let [plain, bold] = [plain, plain.bold()].map(|style| {
            let image = painter.image(Size::DEFAULT, |canvas| canvas.text("Hill", CENTRE, style));
            image.pixels.iter().filter(|pixel| pixel[0] > 128).count()
        });
        assert!(10 * bold > 12 * plain, "{size}: {plain} {bold}");
    }
}

#[test]
fn any_size_and_any_text_is_drawn_opaque() {
    let mut painter = Painter::default();
    for (width, height) in [(1, 1), (1, 900), (900, 1), (3, 2), (4000, 2250)] {
        let image = painter.image(Size { width, height }, |canvas| {
            canvas.text("é\u{1b}漢\u{10ffff}", DVec2::new(-5.0, 2.0), TextStyle::new(30.0, Color::INK));
            canvas.circle(DVec2::NAN, 5.0, Color::RED);
            canvas.polygon([], Color::RED);
        });
        assert!(image.pixels.iter().all(|pixel| pixel[3] == 255));
    }
}

//! How wide a gap between two walls is, and what fits through it.

use crate::geometry::{Bounds, Polygon, Pose, Segment, Walls};
use glam::DVec2;

/// The line across the gap that `point` lies in, from the face of one wall to that of another, if that is at most `widest`.
pub fn across(point: DVec2, walls: &Walls, widest: f64) -> Option<Segment> {
    let mut near = Vec::new();
    walls.visit_near(Bounds::of([point]).grown(widest), |_, wall| near.push((wall, wall.nearest(point) - point)));
    let by_distance = |one: &&(Segment, DVec2), other: &&(Segment, DVec2)| one.1.length().total_cmp(&other.1.length());
    let &(first, to_first) = near.iter().min_by(by_distance)?;
    let is_opposite = |(_, way): &&(Segment, DVec2)| way.normalize_or_zero().dot(to_first.normalize_or_zero()) < -0.5;
    let &(second, _) = near.iter().filter(is_opposite).min_by(by_distance)?;

    let on_second = second.nearest(point + to_first);
    let on_first = first.nearest(on_second);
    let way = (on_second - on_first).try_normalize()?;
    let gap = Segment::new(on_first + way * first.radius, on_second - way * second.radius, 0.0);
    (1.0..=widest).contains(&(gap.b - gap.a).dot(way)).then_some(gap)
}

/// The ships that just fill a gap, in its middle. Their scales may be beyond what a ship can have.
pub struct Fitting {
    pub upright: Pose,
    /// Turned so that it is at its narrowest, with no lean.
    pub turned: Pose,
}

impl Fitting {
    pub fn in_gap(gap: Segment, shape: &Polygon) -> Self {
        let through = (gap.b - gap.a).normalize().perp();
        let filling = |degrees: u32| {
            let pose = Pose { rotation: degrees.into(), ..Pose::at(gap.a.midpoint(gap.b)) };
            Pose { scale: gap.a.distance(gap.b) / shape.width_across(through, pose), ..pose }
        };
        let larger = |best: Pose, other: Pose| if other.scale > best.scale { other } else { best };
        Self { upright: filling(0), turned: (1..180).map(filling).fold(filling(0), larger) }
    }
}

#[test]
fn a_box_fits_a_level_gap_by_its_height_upright_and_by_its_width_turned() {
    let level = |y: f64| Segment::new(DVec2::new(0.0, y), DVec2::new(900.0, y), 1.5);
    let walls = Walls::new(vec![level(100.0), level(223.0), level(900.0)]);
    let gap = across(DVec2::new(400.0, 130.0), &walls, 400.0).unwrap();
    assert_eq!([gap.a.to_array(), gap.b.to_array()], [[400.0, 101.5], [400.0, 221.5]]);
    let shape = Polygon::new(Bounds::of([DVec2::new(-15.0, -30.0), DVec2::new(15.0, 30.0)]).corners());
    let Fitting { upright, turned } = Fitting::in_gap(gap, &shape);
    assert!(upright.scale == 120.0 / 60.0);
    assert!((turned.scale - 120.0 / 30.0).abs() < 1e-9);
    assert!(turned.rotation == 90.0);
    assert!([50.0, 600.0].iter().all(|&y| across(DVec2::new(400.0, y), &walls, 400.0).is_none()));
}

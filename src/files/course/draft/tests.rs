use super::{Draft, Piece};
use crate::files::course::{self, BUILT_IN, PieceId, PieceKind, Property};
use crate::files::draft_file::DraftFile;
use crate::files::ship;
use crate::geometry::{Bounds, Random};
use crate::world::race::reach::out_of_reach;
use crate::world::{Course, RaceRules};
use glam::DVec2;
use std::path::Path;

fn draft_of(text: &str) -> Draft {
    Draft::parse(Path::new("c.toml"), text).unwrap()
}

fn course_of(text: &str) -> Course {
    course::parse(Path::new("c.toml"), text, ship::built_in().unwrap()).unwrap()
}

fn piece(kind: PieceKind, points: &[[f64; 2]]) -> Piece {
    Piece::new(kind, points.iter().copied().map(DVec2::from).collect())
}

const fn gate(index: usize) -> PieceId {
    PieceId { kind: PieceKind::Gate, index }
}

#[test]
fn every_built_in_course_survives_opening_and_saving_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("c.toml");
    for built_in in &BUILT_IN {
        let windows = format!("\u{feff}{}", built_in.course.replace('\n', "\r\n"));
        let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [built_in.course.as_bytes(), windows.as_bytes(), &wide] {
            std::fs::write(&path, bytes).unwrap();
            let (mut file, draft) = DraftFile::open::<Draft>(&path, None).unwrap();
            assert_eq!(draft.text().unwrap(), built_in.course);
            // By way of a change, so that the file really is written.
            file.save(&Draft { name: "Other".into(), ..draft.clone() }).unwrap();
            assert_eq!(course::read(&path, ship::built_in().unwrap()).unwrap().name, "Other");
            file.save(&draft).unwrap();
            assert!(std::fs::read(&path).unwrap() == bytes, "{}", built_in.name);
        }
    }
}

const TYPED: &str = "\
# heading
rules   = 2 # old
start = { at = [1_00, 4e2] } # here
gates = [ # in order
    [[500, 100], [500, 300]], # first
    # the far side
    [[900, 400], [900, 600]], [[950, 400], [950, 600]] # last
]
blocks = [[[600, 300], # a corner
    [700, 300], [700, 400]]]

# home
[[docks]]
at = [1100, 200] # far
after_gate = 2
via = [[1000, 200]]
";

#[test]
fn an_edit_changes_only_its_own_numbers() {
    let mut draft = draft_of(TYPED);
    draft.change(gate(0), |gate| gate.points[1].y = 320.5);
    draft.change(PieceId::START, |start| start.set(Property::Scale, 2.0));
    assert_eq!(draft.text().unwrap(), TYPED.replace("500, 300", "500, 320.5").replace("4e2] }", "4e2], scale = 2 }"));
}

#[test]
fn a_comment_moves_with_its_gate_and_outlives_it() {
    let gates_of = |draft: &Draft| {
        draft.text().unwrap().split("gates = ").nth(1).unwrap().split("blocks").next().unwrap().to_owned()
    };
    let (mut reordered, mut shorter) = (draft_of(TYPED), draft_of(TYPED));
    reordered.reorder(gate(0), 2);
    let lines = [
        "# the far side",
        "[[900, 400], [900, 600]], [[950, 400], [950, 600]], # last",
        "[[500, 100], [500, 300]], # first",
    ];
    assert_eq!(gates_of(&reordered), format!("[ # in order\n    {}\n]\n", lines.join("\n    ")));

    shorter.remove(|id| id == gate(1));
    shorter.add(piece(PieceKind::Gate, &[[1.0, 2.0], [3.0, 4.0]]));
    let lines = [lines[2], lines[0], "[[950, 400], [950, 600]], # last", "[[1, 2], [3, 4]],"];
    assert_eq!(gates_of(&shorter), format!("[ # in order\n    {}\n]\n", lines.join("\n    ")));
    assert!(shorter.text().unwrap().contains("after_gate = 1"));
}

#[test]
fn a_course_keeps_its_rules_until_it_gets_a_newer_piece() {
    let line = [[800.0, 100.0], [800.0, 200.0]];
    let mut draft = draft_of("start = { at = [100, 100] }\ndocks = [{ at = [500, 500] }]\n");
    for (piece, rules) in [
        (piece(PieceKind::Wall, &line), RaceRules::V1),
        (piece(PieceKind::Gate, &line), RaceRules::V2),
        (piece(PieceKind::Pane, &line).with(Property::Scale, 2.0), RaceRules::V3),
    ] {
        draft.add(piece);
        assert_eq!(course_of(&draft.text().unwrap()).rules, rules);
    }
}

#[test]
fn a_field_that_grows_to_the_left_shifts_all_that_the_text_has() {
    let mut draft = draft_of(&TYPED.replace("blocks", "line = [{ at = [5, 6] }]\nblocks"));
    draft.make_room_for(Bounds::of([DVec2::new(-1.0, 1000.0)]));
    let text = draft.text().unwrap();
    assert_eq!((course_of(&text).size, course_of(&text).rules), (DVec2::new(1600.0, 1040.0), RaceRules::V3));
    for shifted in ["[420, 4e2]", "[[820, 100], [820, 300]]", "at = [325, 6]", "via = [[1320, 200]]"] {
        assert!(text.contains(shifted), "{text}");
    }
}

fn edit_at_random(draft: &mut Draft, random: &mut Random) {
    let ids: Vec<_> = draft.pieces().map(|(id, _)| id).collect();
    let (id, point) = (random.pick(&ids), random.point(DVec2::splat(-400.0), DVec2::splat(1600.0)).round());
    match random.between(0.0, 8.0) as u32 {
        0 => draft.remove(|other| other == id),
        1 => _ = draft.add(draft.piece(id).unwrap().clone()),
        2 if id.kind == PieceKind::Gate => _ = draft.reorder(id, random.between(0.0, 4.0) as usize),
        3 => draft.change(id, |piece| piece.shift(point / 8.0)),
        4 => draft.change(id, |piece| piece.points.extend(piece.kind.fewest_corners().map(|_| point))),
        5 => draft.change(id, |piece| piece.kind.properties().iter().for_each(|&property| piece.set(property, 0.75))),
        6 => draft.carve(&[point, point + 300.0], 150.0),
        _ => draft.make_room_for(Bounds::of([point])),
    }
}

#[test]
fn after_any_edits_the_text_has_the_drafts_pieces_and_every_comment() {
    for (seed, text) in (0..).zip(BUILT_IN.iter().map(|built_in| built_in.course).chain([TYPED; 40])) {
        let (mut draft, mut random) = (draft_of(text), Random::new(seed));
        for _ in 0..12 {
            edit_at_random(&mut draft, &mut random);
        }
        let edited = draft.text().unwrap();
        let read_again = draft_of(&edited);
        assert_eq!(
            (read_again.pieces().count(), read_again.field.size()),
            (draft.pieces().count(), draft.field.size())
        );
        for ((_, read), (_, piece)) in read_again.pieces().zip(draft.pieces()) {
            let mut expected = Piece { index_in_text: read.index_in_text, ..piece.clone() };
            expected.shift(-draft.field.low);
            assert_eq!(*read, expected, "seed {seed}: {edited}");
        }
        for comment in text.lines().filter_map(|line| Some(&line[line.find('#')?..])) {
            assert!(edited.contains(comment), "seed {seed} lost {comment}: {edited}");
        }
    }
}

#[test]
fn a_file_that_something_else_has_changed_is_overwritten_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let (path, beside) = (folder.path().join("c.toml"), folder.path().join("c-edited.toml"));
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    std::fs::write(&path, TYPED).unwrap();
    let (mut file, mut draft) = DraftFile::open::<Draft>(&path, None).unwrap();
    std::fs::write(&path, "theirs").unwrap();
    for name in ["Mine", "Still mine"] {
        draft.name = name.into();
        file.save(&draft).unwrap();
        assert_eq!((read(&path), course_of(&read(&beside)).name), ("theirs".into(), name.into()));
    }
    file.resolve_by_overwriting().unwrap();
    assert!(read(&path).contains("Still mine"));
    assert!(!beside.exists());
}

#[test]
#[cfg(unix)]
fn a_file_keeps_its_permissions_and_one_that_is_read_only_is_saved_elsewhere() {
    use std::os::unix::fs::PermissionsExt;
    for (mode, stays) in [(0o600, true), (0o444, false)] {
        let folder = tempfile::tempdir().unwrap();
        let (path, elsewhere) = (folder.path().join("c.toml"), folder.path().join("courses"));
        std::fs::write(&path, TYPED).unwrap();
        std::fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        let (mut file, draft) = DraftFile::open::<Draft>(&path, Some(elsewhere.clone())).unwrap();
        file.save(&Draft { name: "New".into(), ..draft }).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
        assert_eq!(
            [std::fs::read_to_string(&path).unwrap() != TYPED, !elsewhere.join("new.toml").exists()],
            [stays; 2]
        );
    }
}

#[test]
fn the_first_stroke_makes_a_canyon_that_the_next_can_leave_the_field_from() {
    let mut draft = Draft::blank("Canyon").unwrap();
    draft.carve(&[DVec2::new(300.0, 200.0), DVec2::new(2000.0, 200.0)], 300.0);
    draft.carve(&[DVec2::new(2000.0, 200.0), DVec2::new(6000.0, -3800.0)], 300.0);
    draft.add(piece(PieceKind::Gate, &[[5800.0, -3900.0], [6100.0, -3600.0]]));
    let course = course_of(&draft.text().unwrap());
    let is_rock =
        |point: [f64; 2]| course.blocks.iter().any(|block| block.contains(DVec2::from(point) - draft.field.low));
    assert_eq!(
        [[1000.0, 200.0], [4000.0, -1800.0], [1000.0, 700.0], [6000.0, 1000.0], [100.0, -3800.0]].map(is_rock),
        [false, false, true, true, true]
    );
    assert_eq!(course.start.position + draft.field.low, DVec2::new(300.0, 200.0));
    assert!(course.guide().legs[0].is_found);
}

#[test]
fn a_flight_from_the_pointer_leaves_out_the_gates_before_it() {
    let course = course_of(&draft_of(TYPED).starting_at(DVec2::new(760.0, 420.0)).text().unwrap());
    assert_eq!(course.targets.iter().map(|target| target.centre().x).collect::<Vec<_>>(), [900.0, 1100.0, 950.0]);
}

#[test]
fn every_mistake_is_found_with_its_piece() {
    let text = "rules = 2\nstart = { at = [50, 50] }\nblocks = [[[0, 0], [200, 0], [0, 200]]]\n\
                gates = [[[500, 0], [500, 90]], [[10, 10], [20, 20]]]\nballs = [{ at = [9, 400], velocity = [1, 1] }]";
    let (_, mistakes) = course::check(Path::new("c.toml"), text, ship::built_in().unwrap()).unwrap();
    let pieces: Vec<_> = mistakes.iter().map(|mistake| mistake.piece.unwrap().to_string()).collect();
    assert_eq!(pieces, ["the start", "gate 2", "ball 1"]);
}

#[test]
fn a_gate_is_out_of_reach_only_if_the_smallest_ship_cannot_get_to_it() {
    let unreachable =
        |course: Course| out_of_reach(&course, course.targets.iter().map(|target| target.line()).collect());
    // The smallest ship is 8 wide, and a wall reaches 1.5 beyond its end.
    for (door, expected) in [(0, vec![1]), (7, vec![1]), (16, vec![])] {
        let walls = format!("[[[900, 0], [900, 333]], [[900, {}], [900, 720]]]", 333 + door);
        let gates = "[[[500, 0], [500, 90]], [[1000, 0], [1000, 90]], [[300, 0], [300, 90]]]";
        let text = format!("rules = 2\nstart = {{ at = [50, 50] }}\nwalls = {walls}\ngates = {gates}");
        assert_eq!(unreachable(course_of(&text)), expected, "{door}");
    }
    assert!(BUILT_IN.iter().all(|built_in| unreachable(course_of(built_in.course)).is_empty()));
}

//! The program as a whole: random play, and the layers of its source.

use crate::support::*;
use deltaship::internal::random;
use std::path::{Path, PathBuf};

const KEYS_WITHIN_A_SCENE: &str = "Up Down Left Right Shift A D S W Q E Z C V T F L K P Period Minus Equal 0 \
    PageUp PageDown Home G M F1";
/// Each of these may end or restart a recording.
const KEYS_THAT_LEAVE: &str = "Backspace Enter Tab R O H Y U N J Space 1 2 3 4 5 6";

/// A minute of presses of `keys`.
fn random_script(keys: &str, seed: u64) -> String {
    let (keys, mut random): (Vec<_>, _) = (keys.split_whitespace().collect(), random(seed));
    let press = |_| {
        let (time, key) = (random() * 60.0, keys[(random() * keys.len() as f64) as usize]);
        format!("{time} down {key}\n{} up {key}\n", time + random() / 2.0)
    };
    (0..600).map(press).collect()
}

#[test]
fn random_keys_break_nothing() {
    const STARTS: [&str; 7] = ["fly", "race", "swarm", "rush", "", "rush --track tide", "rush --track delta"];
    for seed in 0..14 {
        let script = random_script(&format!("{KEYS_WITHIN_A_SCENE} {KEYS_THAT_LEAVE}"), seed);
        let size = ["1x1", "97x411", "640x360", "1280x720"][seed as usize % 4];
        let options = format!("--balls 10 --size {size} --seconds 60 --screenshot shot.png");
        let sandbox = Sandbox::new();
        for start in [STARTS[seed as usize % STARTS.len()].to_owned() + " --record run", "replay run".into()] {
            let rows = sandbox.play(&format!("{start} {options}"), &script);
            let in_range = |row: &Row| (0.0..=1280.0).contains(&row.x) && (0.0..360.0).contains(&row.rotation);
            assert!(last(&rows).real_s >= 60.0);
            assert!(rows.iter().all(|row| row.x.is_nan() || in_range(row)));
        }
    }
}

#[test]
fn a_minute_of_random_keys_is_recorded_whole_and_verifies() {
    for (seed, scene) in (0..12).zip(["fly", "race", "swarm"].iter().cycle()) {
        let (sandbox, script) =
            (Sandbox::new(), "0 down Down\n".to_owned() + &random_script(KEYS_WITHIN_A_SCENE, seed));
        let rows = sandbox.play(&format!("{scene} --balls 10 --seconds 60 --record run"), &script);
        let steps: u64 = rows.iter().map(|row| row.steps).sum();
        assert!(steps > 100, "{scene}, seed {seed}: {steps}");
        assert!(sandbox.ok("replay run --verify").starts_with(&format!("steps {steps}\n")), "{scene}, seed {seed}");
    }
}

/// Each module, in order, and what it must not name besides the modules after it.
const LAYERS: [(&str, &[&str]); 14] = [
    ("time", &["glam::", "log::", "libm::", "anyhow"]),
    ("geometry", &["crate::time"]),
    ("world", &["std::fs"]),
    ("canvas", &["crate::world"]),
    ("music", &["crate::world", "crate::canvas"]),
    ("audio", &["crate::world", "crate::canvas"]),
    ("frame", &["crate::world"]),
    ("host", &["crate::world"]),
    ("files", &["crate::host"]),
    ("diagnosis", &["crate::host", "crate::world"]),
    ("services", &["crate::host"]),
    ("ui", &["crate::host"]),
    ("screens", &["crate::host"]),
    ("cli", &[]),
];

/// Adds `crate::a` and `crate::b` for `crate::{a::X, b}`, and `crate::a` for `super::super::a`.
fn with_groups_spelled_out(source: &str) -> String {
    let mut spelled = source.replace("super::super::", "crate::");
    for (_, group) in source.match_indices("crate::{").map(|(start, _)| source[start..].split_at("crate::".len())) {
        let statement = group.split(';').next().unwrap_or_default();
        spelled.extend(statement.split(['{', ',']).map(|path| format!(" crate::{}", path.trim())));
    }
    spelled
}

#[test]
fn the_layer_test_sees_through_groups() {
    for source in ["use crate::{world::X};", "use crate::{\n time::{A, B},\n world,\n};", "use super::super::world;"] {
        assert!(with_groups_spelled_out(source).contains("crate::world"), "{source}");
    }
}

fn check_folder(folder: &Path, banned: &[String]) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check_folder(&path, banned);
        } else if !path.to_string_lossy().ends_with("tests.rs") {
            let mut source = with_groups_spelled_out(&std::fs::read_to_string(&path).unwrap());
            // The sound thread times its attempts to open a device, which has nothing to do with the game's clock.
            if path.ends_with("audio/device/mod.rs") {
                source = source.replace("Instant", "");
            }
            assert_eq!(banned.iter().find(|name| source.contains(name.as_str())), None, "in {}", path.display());
        }
    }
}

#[test]
fn each_module_knows_only_what_it_may() {
    for (index, (module, unknown)) in LAYERS.into_iter().enumerate() {
        let mut banned: Vec<_> = LAYERS[index + 1..].iter().map(|(later, _)| format!("crate::{later}")).collect();
        let outside: &[&str] =
            if module == "host" { &[] } else { &["winit::", "pixels::", "softbuffer::", "Instant", "SystemTime"] };
        banned.extend(unknown.iter().chain(outside).map(|name| name.to_string()));
        check_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module), &banned);
    }
}

/// What is in `src/screens` besides screens.
const NO_SCREENS: [&str; 6] = ["history", "menu", "mod", "router", "testing", "tests"];

/// The screens that `source` names, if it is a file this many folders below `src/screens`.
fn screens_named<'a>(source: &str, depth: usize, screens: &'a [String]) -> Vec<&'a String> {
    let up_to_screens = format!("use {}", "super::".repeat(depth + 1));
    let source = source.replace("crate::screens::", "SCREENS::").replace(&up_to_screens, "SCREENS::");
    let paths = source.split("SCREENS::").skip(1).filter_map(|rest| rest.split(';').next());
    let words: Vec<_> =
        paths.flat_map(|path| path.split(|letter: char| !letter.is_alphanumeric() && letter != '_')).collect();
    screens.iter().filter(|screen| words.contains(&screen.as_str())).collect()
}

#[test]
fn the_test_of_screens_sees_every_way_to_import_one() {
    let screens = ["lab".to_owned()];
    for (source, depth) in [
        ("use super::lab::Lab;", 0),
        ("use super::{Screen,\n lab};", 0),
        ("use super::super::lab;", 1),
        ("let lab = crate::screens::lab::Lab::new(None);", 1),
    ] {
        assert_eq!(screens_named(source, depth, &screens).len(), 1, "{source}");
    }
    assert!(screens_named("use super::Screen; use crate::ui::lab;", 0, &screens).is_empty());
}

fn list(folder: &Path) -> Vec<PathBuf> {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// The file at `path`, or all that lie below it, each with the number of modules between it and `path`'s own.
fn files_at(path: &Path) -> Vec<(PathBuf, usize)> {
    if !path.is_dir() {
        return vec![(path.into(), 0)];
    }
    let below = |entry: PathBuf| {
        let step = usize::from(!entry.ends_with("mod.rs"));
        files_at(&entry).into_iter().map(move |(file, depth)| (file, depth + step))
    };
    list(path).into_iter().flat_map(below).collect()
}

#[test]
fn no_screen_imports_another() {
    let name = |path: &Path| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let mut paths = list(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/screens"));
    paths.retain(|path| !NO_SCREENS.contains(&name(path).as_str()));
    assert!(paths.len() >= 7);
    for screen in &paths {
        // The router knows every screen, and `Schedule` is the lab's, so neither may be a way around.
        let mut others = vec!["router".to_owned(), "Router".into(), "Schedule".into()];
        others.extend(paths.iter().filter(|other| *other != screen).map(|other| name(other)));
        for (file, depth) in files_at(screen) {
            let source = std::fs::read_to_string(&file).unwrap();
            let source = source.split("#[cfg(test)]").next().unwrap();
            assert_eq!(screens_named(source, depth, &others), [""; 0], "in {}", file.display());
        }
    }
}

/// The modules that `module`, a file or a folder, imports from among its `siblings`.
fn siblings_used_by(module: &Path, siblings: &[String]) -> Vec<String> {
    let mut used = Vec::new();
    for (file, depth) in files_at(module).into_iter().filter(|(file, _)| !file.to_string_lossy().contains("test")) {
        let (source, prefix) = (std::fs::read_to_string(file).unwrap(), format!("use {}", "super::".repeat(depth + 1)));
        let imports = source.split("#[cfg(test)]").next().unwrap().split(&prefix).skip(1);
        let words = imports
            .flat_map(|rest| rest.split(';').next().unwrap().split(|it: char| !it.is_alphanumeric() && it != '_'));
        used.extend(words.map(String::from).filter(|word| siblings.contains(word)));
    }
    used
}

fn assert_no_import_circle_in(folder: &Path) {
    let name = |path: &PathBuf| path.file_stem().unwrap().to_str().unwrap().to_owned();
    let modules: Vec<_> = list(folder).into_iter().filter(|path| name(path) != "mod").collect();
    let names: Vec<_> = modules.iter().map(name).collect();
    let mut left: Vec<_> = modules.iter().map(|module| (name(module), siblings_used_by(module, &names))).collect();
    // A module that imports none of those that are left is in no circle.
    while let Some(free) = left.iter().position(|(_, used)| left.iter().all(|(other, _)| !used.contains(other))) {
        left.remove(free);
    }
    assert_eq!(left, [], "in {}", folder.display());
    modules.iter().filter(|path| path.is_dir()).for_each(|path| assert_no_import_circle_in(path));
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_no_import_circle_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
}

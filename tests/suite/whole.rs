//! The program as a whole: random play, and the layers of its source.

use crate::support::*;
use deltaship::internal::random;
use std::path::Path;

const KEYS: &str = "Up Down Left Right Shift A D S W Q E Z C Backspace V T F L K P Period Minus Equal 0 \
    PageUp PageDown Home 1 2 3 4 G M F1 Enter Tab";

#[test]
fn random_keys_break_nothing_and_their_recordings_verify() {
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    for seed in 0..24 {
        let mut random = random(seed);
        let mut script = String::new();
        for _ in 0..600 {
            let (time, key) = (random() * 60.0, keys[(random() * keys.len() as f64) as usize]);
            script += &format!("{time} down {key}\n{} up {key}\n", time + random() / 2.0);
        }
        let (scene, size) =
            (["fly", "race", "swarm"][seed as usize % 3], ["1x1", "97x411", "640x360", "1280x720"][seed as usize % 4]);
        let sandbox = Sandbox::new();
        let options = format!("--balls 10 --size {size} --seconds 60 --screenshot shot.png");
        for rows in [
            sandbox.play(&format!("{scene} {options} --record run"), &script),
            sandbox.play(&format!("replay run {options}"), &script),
        ] {
            assert!(last(&rows).real_s >= 60.0);
            assert!(
                rows.iter()
                    .all(|row| row.x.is_nan()
                        || ((0.0..=1280.0).contains(&row.x) && (0.0..360.0).contains(&row.rotation)))
            );
        }
        assert!(sandbox.ok("replay run --verify").starts_with("steps "));
    }
}

/// Each module, in order, and what it must not name besides the modules after it.
const LAYERS: [(&str, &[&str]); 9] = [
    ("time", &["glam::", "log::", "libm::", "anyhow"]),
    ("geometry", &["crate::time"]),
    ("world", &["std::fs"]),
    ("canvas", &["crate::world"]),
    ("frame", &["crate::world"]),
    ("host", &["crate::world"]),
    ("files", &["crate::host"]),
    ("scenes", &["crate::host"]),
    ("cli", &[]),
];

fn check_folder(folder: &Path, banned: &[String]) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check_folder(&path, banned);
        } else if !path.ends_with("tests.rs") {
            let source = std::fs::read_to_string(&path).unwrap();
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

//! Sorts a capture's rows by process and swap chain, and picks one stream.

use super::MAX_FRAMES;
use crate::files::text::quoted;
use crate::time::Capture;
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::time::Duration;

/// Far more than any machine presents at once. It bounds the memory that names can take.
const MAX_STREAMS: usize = 10_000;

/// Application, process id and swap chain.
type Name = [String; 3];

pub(super) struct Streams<'a> {
    wanted: Option<&'a str>,
    streams: Vec<(Name, Capture)>,
    index: HashMap<Name, usize>,
    last: usize,
    frames: usize,
}

impl<'a> Streams<'a> {
    pub fn new(wanted: Option<&'a str>) -> Self {
        Self { wanted, streams: Vec::new(), index: HashMap::new(), last: 0, frames: 0 }
    }

    /// `shown` is `None` where the file has no display times.
    pub fn add(&mut self, name: [Cow<str>; 3], time: Duration, shown: Option<Option<Duration>>) -> Result<(), String> {
        if self.streams.get(self.last).is_none_or(|(last, _)| *last != name) {
            self.last = *self.index.entry(name.map(Cow::into_owned)).or_insert_with_key(|name| {
                self.streams.push((name.clone(), Capture::default()));
                self.streams.len() - 1
            });
        }
        let (name, capture) = &mut self.streams[self.last];
        if self.wanted.is_none_or(|wanted| answers_to(name, wanted)) {
            capture.frame_times.push(time);
            capture.display_gaps.extend(shown);
            self.frames += 1;
        }
        if self.frames > MAX_FRAMES {
            Err(format!("more than {} million frames; cut the file into parts", MAX_FRAMES / 1_000_000))
        } else if self.streams.len() > MAX_STREAMS {
            Err(format!("more than {MAX_STREAMS} processes and swap chains"))
        } else {
            Ok(())
        }
    }

    /// The stream with the most frames, which has at least one.
    pub fn choose(mut self, path: &Path) -> Result<Capture> {
        let names: BTreeSet<_> = self.streams.iter().map(|([application, ..], _)| quoted(application)).collect();
        let names = names.into_iter().take(10).collect::<Vec<_>>().join(", ");
        self.streams.retain(|(_, capture)| !capture.frame_times.is_empty());
        let count = self.streams.len();
        let busiest = self.streams.into_iter().rev().max_by_key(|(_, capture)| capture.frame_times.len());
        match (busiest, self.wanted) {
            (Some(([application, id, _], capture)), _) => {
                if count > 1 {
                    let (path, application) = (path.display(), quoted(&application));
                    log::warn!(
                        "{path}: of {count} streams, took {application} (process {id}), which has the most frames; --process chooses among {names}"
                    );
                }
                Ok(capture)
            }
            (None, Some(wanted)) if !names.is_empty() => {
                bail!("{}: no process is called {}; it has {names}", path.display(), quoted(wanted))
            }
            (None, _) => bail!("{}: line 1: the file has a header, but no frame times", path.display()),
        }
    }
}

/// By name in any letter case, with or without `.exe`, or by process id.
fn answers_to([application, id, _]: &Name, wanted: &str) -> bool {
    let stem = application.rsplit_once('.').map(|(stem, _)| stem);
    application.eq_ignore_ascii_case(wanted)
        || stem.is_some_and(|stem| stem.eq_ignore_ascii_case(wanted))
        || id == wanted
}

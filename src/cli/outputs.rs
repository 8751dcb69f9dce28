//! Joins a host's outputs to files.

use super::Usage;
use crate::canvas::Image;
use crate::files::trace::Trace;
use crate::files::{picture, write};
use crate::frame::{Notices, TraceRow};
use crate::host::Outputs;
use crate::services::jobs::{Jobs, Threads};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub struct FileOutputs {
    trace: Option<Trace>,
    screenshot: Option<PathBuf>,
    snapshots: Jobs<Result<PathBuf>>,
}

impl FileOutputs {
    pub fn open(trace: Option<&Path>, screenshot: Option<&Path>, threads: Threads) -> Result<Self> {
        screenshot.map(write::check).transpose()?;
        Ok(Self {
            trace: trace.map(Trace::open).transpose()?,
            screenshot: screenshot.map(Path::to_path_buf),
            snapshots: Jobs::new(threads),
        })
    }
}

impl Outputs for FileOutputs {
    fn trace(&mut self, row: &TraceRow) -> Result<()> {
        self.trace.as_mut().map_or(Ok(()), |trace| trace.write(row))
    }

    fn flush(&mut self) -> Result<()> {
        self.trace.as_mut().map_or(Ok(()), Trace::flush)
    }

    fn snapshot(&mut self, image: Image) {
        self.snapshots.save("saving the screenshot", move || picture::save_new(&image));
    }

    fn announce(&mut self, notices: &mut Notices) {
        while let Some(saved) = self.snapshots.next_finished() {
            match saved.flatten() {
                Ok(path) => notices.announce_saved(&path),
                Err(error) => notices.warn(error),
            }
        }
    }

    fn is_busy(&self) -> bool {
        self.snapshots.is_busy()
    }

    fn finish(&mut self, picture: &mut dyn FnMut() -> Image) -> Result<()> {
        self.snapshots.wait_for_saves(|| {});
        // Nobody sees these any more, but they go to the log too.
        self.announce(&mut Notices::default());
        self.flush()?;
        self.screenshot.as_ref().map_or(Ok(()), |path| picture::save(path, &picture()))
    }
}

/// Refuses to write over a file that the same run reads or writes, under whatever name.
pub fn check_outputs(inputs: &[impl AsRef<Path>], outputs: &[impl AsRef<Path>]) -> Result<()> {
    let mut taken: Vec<&Path> = inputs.iter().map(AsRef::as_ref).collect();
    for output in outputs.iter().map(AsRef::as_ref) {
        let clash = taken.iter().find(|other| write::is_same_file(other, output)).map(|other| other.display());
        let message = clash
            .map(|other| format!("writing {} would overwrite {other}, which this run also uses", output.display()));
        ensure!(message.is_none(), Usage(message.unwrap_or_default()));
        taken.push(output);
    }
    Ok(())
}

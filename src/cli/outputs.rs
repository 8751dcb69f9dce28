//! Joins a host's outputs to files.

use super::Usage;
use crate::canvas::Image;
use crate::files::trace::Trace;
use crate::files::{picture, write};
use crate::frame::{Notices, TraceRow};
use crate::host::Outputs;
use crate::services::jobs::{Jobs, Report, Threads};
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

pub struct FileOutputs {
    trace: Option<Trace>,
    screenshot: Option<PathBuf>,
    snapshots: Jobs,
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
        self.snapshots.save(move || Ok(Report::of_file("Saved", picture::save_new(&image)?)));
    }

    fn announce(&mut self, notices: &mut Notices) {
        // A screenshot that cannot be saved gives a warning, and never an error.
        self.snapshots.begin_frame(notices).ok();
    }

    fn is_busy(&self) -> bool {
        self.snapshots.is_busy()
    }

    fn finish(&mut self, picture: &mut dyn FnMut() -> Image) -> Result<()> {
        // Nobody sees these notices any more, but they go to the log too.
        self.snapshots.finish_saves(&mut Notices::default(), || {})?;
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

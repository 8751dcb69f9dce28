//! Joins a host's outputs to files.

use super::Usage;
use crate::canvas::Image;
use crate::files::trace::Trace;
use crate::files::{picture, write};
use crate::frame::TraceRow;
use crate::host::Outputs;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct FileOutputs {
    trace: Option<Trace>,
    screenshot: Option<PathBuf>,
}

impl FileOutputs {
    pub fn open(trace: Option<&Path>, screenshot: Option<&Path>) -> Result<Self> {
        screenshot.map(write::check).transpose()?;
        Ok(Self { trace: trace.map(Trace::open).transpose()?, screenshot: screenshot.map(Path::to_path_buf) })
    }
}

impl Outputs for FileOutputs {
    fn trace(&mut self, row: &TraceRow) -> Result<()> {
        self.trace.as_mut().map_or(Ok(()), |trace| trace.write(row))
    }

    fn flush(&mut self) -> Result<()> {
        self.trace.as_mut().map_or(Ok(()), Trace::flush)
    }

    fn snapshot(&mut self, image: &Image) -> Result<String> {
        Ok(picture::save_new(image)?.display().to_string())
    }

    fn finish(&mut self, picture: &mut dyn FnMut() -> Image) -> Result<()> {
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

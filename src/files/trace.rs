//! The trace: one CSV row a frame. No field is a user's text, so none needs quoting.

use super::write::{self, cannot_write};
use crate::frame::TraceRow;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const HEADER: &str = "frame,real_s,frame_ms,game_s,steps,x,y,rotation,scale,skew_x,skew_y,timing,vsync";

pub struct Trace {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Trace {
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self { path: path.into(), file: BufWriter::with_capacity(1 << 16, write::open(path)?) })
    }

    pub fn write(&mut self, row: &TraceRow) -> Result<()> {
        self.write_row(row).with_context(|| cannot_write(&self.path))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.file.flush().with_context(|| cannot_write(&self.path))
    }

    fn write_row(&mut self, row: &TraceRow) -> io::Result<()> {
        let file = &mut self.file;
        if row.frame == 0 {
            write::empty(file.get_ref())?;
            writeln!(file, "{HEADER}")?;
        }
        let nanos = |time: Duration| time.as_nanos() as f64;
        let (real, frame, game) = (nanos(row.real) / 1e9, nanos(row.frame_time) / 1e6, nanos(row.game) / 1e9);
        write!(file, "{},{real},{frame},{game},{},", row.frame, row.steps)?;
        match row.ship {
            Some(pose) => {
                for value in [pose.position.x, pose.position.y, pose.rotation, pose.scale, pose.skew_x, pose.skew_y] {
                    write!(file, "{value},")?;
                }
            }
            None => write!(file, ",,,,,,")?,
        }
        writeln!(file, "{},{}", row.strategy.name(), if row.vsync { "on" } else { "off" })
    }
}

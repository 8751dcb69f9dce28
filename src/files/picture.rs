//! Screenshots, as PNG.

use super::write;
use crate::canvas::Image;
use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

pub fn save(path: &Path, image: &Image) -> Result<()> {
    write::replace(path, &encode(image)?)
}

/// Saves under a new name in the user's pictures folder, or else the current one.
pub fn save_new(image: &Image) -> Result<PathBuf> {
    let png = encode(image)?;
    let create_in = |folder: &Path| write::create_new(|number| folder.join(format!("deltaship-{number:03}.png")));
    let pictures = directories::UserDirs::new().and_then(|dirs| create_in(dirs.picture_dir()?).ok());
    let (path, mut file) = pictures.map_or_else(|| create_in(Path::new("")), Ok)?;
    // Half a picture is of no use; failing to remove it changes nothing about the error.
    file.write_all(&png)
        .inspect_err(|_| drop(std::fs::remove_file(&path)))
        .with_context(|| write::cannot_write(&path))?;
    Ok(path)
}

fn encode(image: &Image) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, image.size.width.into(), image.size.height.into());
    encoder.set_color(png::ColorType::Rgba);
    // F12 saves between two frames.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels.as_flattened())?;
    writer.finish()?;
    Ok(png)
}

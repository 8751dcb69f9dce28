//! Screenshots, as PNG.

use super::write;
use crate::canvas::Image;
use anyhow::Result;
use directories::UserDirs;
use std::path::{Path, PathBuf};

pub fn save(path: &Path, image: &Image) -> Result<()> {
    write::replace(path, &encode(image)?)
}

/// Saves under a new name in the user's pictures folder, or else the current one.
pub fn save_new(image: &Image) -> Result<PathBuf> {
    write::save_for_user(UserDirs::picture_dir, "deltaship", "png", &encode(image)?)
}

fn encode(image: &Image) -> Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, image.size.width.into(), image.size.height.into());
    encoder.set_color(png::ColorType::Rgba);
    // The default takes seconds at 4K, which a player who quits would have to wait for.
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(image.pixels.as_flattened())?;
    writer.finish()?;
    Ok(png)
}

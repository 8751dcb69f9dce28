//! Gives the Windows program its manifest, which asks for no console window on a double click.

fn main() -> std::io::Result<()> {
    const MANIFEST: &str = "assets/deltaship.manifest";
    println!("cargo::rerun-if-changed={MANIFEST}");
    #[cfg(feature = "app")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        embed_manifest::embed_manifest_file(std::path::absolute(MANIFEST)?)?;
    }
    Ok(())
}

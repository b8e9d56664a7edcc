//! `cargo xtask import hexagon`.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("the hexagon importer is not written yet")
}

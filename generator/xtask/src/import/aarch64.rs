//! `cargo xtask import aarch64`.

pub fn run() -> anyhow::Result<()> {
    anyhow::bail!("the aarch64 importer is not written yet")
}

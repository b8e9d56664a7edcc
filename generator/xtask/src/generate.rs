//! `cargo xtask gen`.

pub fn run(_check: bool) -> anyhow::Result<()> {
    anyhow::bail!("the generator is not written yet")
}

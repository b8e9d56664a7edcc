//! `intrinsics-gen tblgen`.

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_: Arguments, _: &mut dyn std::io::Write) -> anyhow::Result<()> {
    anyhow::bail!("this subcommand is not implemented")
}

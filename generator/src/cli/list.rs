//! `intrinsics-gen list`.

use std::io::Write;

use super::input::Input;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  intrinsics-gen list defs/dsp.td
  intrinsics-gen list defs/dsp.td --json")]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print JSON in place of a table
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> anyhow::Result<()> {
    let definitions = arguments.input.load()?;
    let text = if arguments.json {
        definitions.to_json()
    } else {
        definitions.to_table()
    };
    Ok(out.write_all(text.as_bytes())?)
}

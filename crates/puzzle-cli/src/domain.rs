//! `--domain`, which several commands share.

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use puzzle_search::domains::AnyFamily;
use puzzle_search::{Registry, Spec};

use crate::output::terminal;

const COMMANDS: [&str; 7] =
    ["solve", "compare", "trace", "verify", "generate", "check-heuristic", "list"];

/// Adds the flag to a command that takes it.
pub(crate) fn add_flag(command: Command, registry: &Registry) -> Command {
    if !COMMANDS.contains(&command.get_name()) {
        return command;
    }
    let names: Vec<&str> = registry.families().map(|(about, _)| about.name).collect();
    let help = format!(
        "What to search, as name[:key=value,…]: tiles, {} [default: tiles]",
        names.join(", ")
    );
    let flag =
        Arg::new("domain").long("domain").value_name("SPEC").value_parser(str::parse::<Spec>);
    command.arg(flag.help(help).help_heading("Domain"))
}

/// The domain that a command's flags name, unless that is tiles. It refuses flags that it has no use for.
pub(crate) fn chosen<'a>(
    flags: &'a ArgMatches,
    registry: &Registry,
) -> anyhow::Result<Option<&'a Spec>> {
    let Ok(Some(spec)) = flags.try_get_one::<Spec>("domain") else { return Ok(None) };
    let ids = flags.ids().map(|id| id.as_str());
    let given = ids.filter(|id| flags.value_source(id) == Some(ValueSource::CommandLine));
    if registry.find_domain(spec.name())?.is_some() {
        puzzle_lab::refuse_tile_flags(given, spec.name())?;
    }
    Ok(Some(spec))
}

/// Tells the user of any new doubts about a domain's files.
pub(crate) fn warn(family: Option<&AnyFamily>) {
    family.into_iter().flat_map(AnyFamily::take_warnings).for_each(|it| terminal::warning(&it));
}

//! `--domain`, which several commands share.

use anyhow::bail;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};
use puzzle_search::domains::AnyFamily;
use puzzle_search::{Registry, Spec};

use crate::output::terminal;

const COMMANDS: [&str; 7] =
    ["solve", "compare", "trace", "verify", "generate", "check-heuristic", "list"];

/// The flags that mean something only for tiles.
const FOR_TILES: &str = "scramble from_solution distinct pairs header board_field id_field goal_field length_field stream metric \
    move_order all_solutions checkpoint notation steps walk depth unsolvable all";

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
    refuse_tile_flags(given, spec, registry)?;
    Ok(Some(spec))
}

/// Tells the user of any new doubts about a domain's files.
pub(crate) fn warn(family: Option<&AnyFamily>) {
    family.into_iter().flat_map(AnyFamily::take_warnings).for_each(|it| terminal::warning(&it));
}

/// Refuses those of the `given` flags that `domain` has no use for.
pub fn refuse_tile_flags<'a>(
    mut given: impl Iterator<Item = &'a str>,
    domain: &Spec,
    registry: &Registry,
) -> anyhow::Result<()> {
    if registry.find_domain(domain.name())?.is_some()
        && let Some(id) = given.find(|&id| FOR_TILES.split_whitespace().any(|it| it == id))
    {
        bail!("--{} is for sliding tiles, and not for `{}`", id.replace('_', "-"), domain.name());
    }
    Ok(())
}

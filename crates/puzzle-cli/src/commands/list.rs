//! `puzzle list`.

use puzzle_core::{Goal, GoalPattern, Metric, Size};
use puzzle_heuristics::Tables;
use puzzle_report::text::LABEL;
use puzzle_search::{About, Claims, Guarantee, Registry, Spec};

use crate::exit::Exit;
use crate::output::print;

/// List the algorithms, heuristics and domains, with their parameters and guarantees
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  puzzle list
  puzzle list | grep -A2 idastar")]
pub(super) struct List {}

impl List {
    pub(super) fn run(&self, registry: &Registry, domain: Option<&Spec>) -> anyhow::Result<Exit> {
        let domain: Option<&About> =
            domain.map(|it| registry.find_domain(it.name())).transpose()?.flatten();
        let mut text = format!(
            "{LABEL}Algorithms{LABEL:#} (-a), and what they find with an admissible heuristic\n"
        );
        let auto = About::new("auto", "a proof on every core, or else the best found");
        text += &entry(&auto, &Guarantee::ShortestInTime.to_string());
        for about in registry.algorithms() {
            let spec: Spec = about.name.parse()?;
            if domain.is_none() || !registry.claims(&spec)?.is_for_tiles {
                let mut about: About = about.clone();
                about.parameters.retain(|it| domain.is_none() || !it.is_for_tiles);
                text += &entry(&about, &promise(registry.claims(&spec)?));
            }
        }

        text += &format!("\n{LABEL}Heuristics{LABEL:#} (-H)\n");
        let families =
            || registry.families().filter(|(it, _)| domain.is_none_or(|own| own.name == it.name));
        match domain {
            Some(_) => {
                text.extend(families().flat_map(|(_, all)| all).map(|about| entry(&about, "")))
            }
            None => text += &heuristics_for_tiles(registry)?,
        }

        text += &format!(
            "\n{LABEL}Domains{LABEL:#} (--domain); `puzzle list --domain NAME` lists the heuristics of one\n"
        );
        if domain.is_none() {
            text += &entry(&About::new("tiles", "sliding tiles, the default"), "");
        }
        text.extend(families().map(|(about, _)| entry(about, "")));
        print(
            text + "\nWrite parameters as name:key=value,key=value. The first of several values is the default.\n",
        )?;
        Ok(Exit::Success)
    }
}

fn heuristics_for_tiles(registry: &Registry) -> anyhow::Result<String> {
    let auto = About::new("auto", "one that suits the algorithm, the metric and the size");
    // A heuristic states its quality once built, so each is built for a small board, in a way that suits it.
    let (mut text, size) = (entry(&auto, "consistent"), Size::new(2, 3)?);
    let goals = [Goal::default().board(size)?.into(), GoalPattern::parse("row", Some(size))?];
    for about in registry.heuristics() {
        let build = |spec: Spec| {
            let mut uses =
                goals.iter().flat_map(|goal| Metric::ALL.iter().map(move |&it| (goal, it)));
            uses.find_map(|(goal, metric)| {
                registry.guide(&spec, goal, metric, &Tables::default()).ok()
            })
        };
        let quality: &str = match about.bare().map(build) {
            Some(Some(guide)) => guide.heuristic().quality().name(),
            Some(None) => "`check-heuristic` tells",
            None => "at best as good as its parts",
        };
        text += &entry(about, quality);
    }
    Ok(text)
}

fn promise(claims: Claims) -> String {
    let condition = match claims {
        Claims { needs_unit_costs: true, .. } => ", where every move costs 1",
        Claims { needs_consistency: true, .. } => ", with a consistent heuristic",
        _ => "",
    };
    format!("{}{condition}", claims.guarantee)
}

fn entry(about: &About, promise: &str) -> String {
    let alias: String = about.alias.map(|alias| format!("; also `{alias}`")).unwrap_or_default();
    let promise: String = if promise.is_empty() { String::new() } else { format!(" [{promise}]") };
    let mut text =
        format!("  {LABEL}{:<22}{LABEL:#} {}{alias}{promise}\n", about.name, about.summary);
    for parameter in &about.parameters {
        let setting = format!("{}={}", parameter.key, parameter.values());
        text += &format!("      {setting:<30} {}\n", parameter.summary);
    }
    text
}

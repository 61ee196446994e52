//! Reads a `.scen` file: a line for each problem, with its bucket, the map's name, width and height, the
//! start's x and y, the goal's x and y, and the length of a shortest path.

use std::ops::RangeInclusive;

use puzzle_core::{Cost, Unit};
use puzzle_search::domains::Listing;

use super::map_file::Map;
use super::steps::Cell;

/// The problems, unless the text is no scenario. They must be for the map of those file names, if it has
/// any. With no `unit`, their lengths are not kept.
pub(super) fn read(
    text: &str,
    (map, names): (&Map, &[String]),
    unit: Option<Unit>,
    cell: impl Fn(&str, &str) -> Result<Cell, String>,
) -> Option<Vec<Listing<[Cell; 2]>>> {
    let is_version =
        |line: &str| line.get(..7).is_some_and(|it| it.eq_ignore_ascii_case("version"));
    let lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let (_, first) = lines.clone().next()?;
    if !is_version(first) && (first.split_whitespace().count() < 9 || !first.contains(".map")) {
        return None;
    }
    let problem = |line: &str| -> Result<([Cell; 2], RangeInclusive<f64>), String> {
        // The map's name may have spaces in it.
        let words: Vec<&str> = line.split_whitespace().collect();
        let [_, _, .., width, height, x, y, goal_x, goal_y, length] = words[..] else {
            return Err(format!("a line of a scenario has 9 fields, and this has {}", words.len()));
        };
        if (width.parse(), height.parse()) != (Ok(map.width), Ok(map.height)) {
            let Map { width: own_width, height: own_height, .. } = map;
            return Err(format!(
                "it is for a map that is {width} wide and {height} high, and this one is {own_width} by {own_height}"
            ));
        }
        let named: String = words[1..words.len() - 7].join(" ");
        if let Some(own) =
            names.first().filter(|_| !names.iter().any(|it| stem(it) == stem(&named)))
        {
            return Err(format!(
                "it is for the map `{named}`, and this one is `{own}`; if they are the same, give the file that name"
            ));
        }
        Ok(([cell(x, y)?, cell(goal_x, goal_y)?], rounded_to(length)?))
    };
    let listing = |(number, line): (usize, &str)| -> Listing<[Cell; 2]> {
        let problem = problem(line);
        let mut listing = Listing::new(number, problem.clone().map(|(ends, _)| ends));
        let costs =
            |((_, lengths), unit): ((_, RangeInclusive<f64>), Unit)| -> RangeInclusive<Cost> {
                unit.cost(*lengths.start())..=unit.cost(*lengths.end())
            };
        // Published files give the length 0 where there is no path.
        listing.is_unsolvable = matches!(&problem, Ok(([start, goal], lengths)) if start != goal && lengths.contains(&0.0));
        listing.cost = problem.ok().zip(unit).map(costs);
        listing
    };
    Some(lines.filter(|(_, line)| !is_version(line)).map(listing).collect())
}

/// A map's name without its folder, its ending and its case, which differ from one machine to the next.
fn stem(path: &str) -> String {
    let name: String = path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
    name.trim_end_matches(".txt").trim_end_matches(".map").to_owned()
}

/// The lengths that a file may have written as `text`. Published ones give eight decimals, or two, or
/// six digits in all.
fn rounded_to(text: &str) -> Result<RangeInclusive<f64>, String> {
    let length = text.parse().ok().filter(|length: &f64| (0.0..1e9).contains(length));
    let length: f64 = length.ok_or(format!("`{text}` is not a length"))?;
    let has_few_decimals: bool = text.split_once('.').is_some_and(|(_, it)| it.len() <= 2);
    let error: f64 = (1e-5 * length).max(if has_few_decimals { 0.01 } else { 1e-3 });
    Ok(length - error..=length + error)
}

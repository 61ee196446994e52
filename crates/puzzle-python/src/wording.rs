//! Puts the command's messages in Python's terms.

use puzzle_report::text::harmless;

/// The flags that messages mention, apart from the switches. Each is a keyword, with `_` for `-`.
const WITH_VALUES: &str = "goal size metric notation moves domain redo sweep jobs move-order threads time-limit \
    node-limit depth-limit memory-limit board-field id-field goal-field length-field count walk depth";
const SWITCHES: &str = "pairs header distinct all steps optimal all-solutions unsolvable textbook";
/// Words that follow a flag in a sentence, and are not its value.
const NO_VALUES: &str = "a for is or to and needs each";
/// What has no keyword, and what Python has in its place.
const PHRASES: [(&str, &str); 9] = [
    (
        "solution shortest; `auto` can",
        "solution shortest; if it never does, declare it with ps.Heuristic(function, admissible=True)",
    ),
    ("put --file before it", "give it as a pathlib.Path to solve_all"),
    ("--format moves gives", "`moves` has"),
    ("is for --random alone", "is for `generate` alone"),
    (", or write START -> GOAL", ""),
    ("`puzzle hint`", "the command `puzzle hint`"),
    ("the --goal to", "the goal= to"),
    ("`-a ", "`algorithm="),
    (" -H ", " heuristic="),
];

/// A message for the user, which names keywords where it named flags: `--size 3x4` becomes `size="3x4"`.
pub(crate) fn reworded(message: &str) -> String {
    let message: String = PHRASES.iter().fold(message.to_owned(), |it, (a, b)| it.replace(a, b));
    let mut parts = message.split("--");
    let first: String = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| text + &keyword(part).unwrap_or_else(|| format!("--{part}")))
}

/// A line in Python's terms, made safe to print, since it may quote the user's own text.
pub(crate) fn safely_reworded(line: &str) -> String {
    harmless(&reworded(line))
}

/// The text after `--`, if it begins with a flag's name, with that as a keyword.
fn keyword(text: &str) -> Option<String> {
    let is_among = |words: &str, word: &str| words.split_whitespace().any(|it| it == word);
    let end: usize =
        text.find(|it: char| !it.is_ascii_lowercase() && it != '-').unwrap_or(text.len());
    let (flag, rest) = text.split_at(end);
    let name: String = flag.replace('-', "_");
    if is_among(SWITCHES, flag) {
        return Some(format!("{name}=True{rest}"));
    }
    let word: &str =
        rest.strip_prefix(' ').and_then(|it| it.split([' ', '`', '\n']).next()).unwrap_or("");
    let value: &str = word.trim_end_matches([',', ';', '.', ':', ')']);
    is_among(WITH_VALUES, flag).then(|| match value {
        _ if value.is_empty() || is_among(NO_VALUES, value) => format!("{name}={rest}"),
        _ if value.parse::<f64>().is_ok() => format!("{name}={}", &rest[1..]),
        _ => format!("{name}=\"{value}\"{}", &rest[1 + value.len()..]),
    })
}

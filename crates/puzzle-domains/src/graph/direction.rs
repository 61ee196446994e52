//! Reads a column that says which edges lead one way only.

const ONE_WAY: [&str; 8] = ["directed", "oneway", "unidirectional", "->", "-->", "=>", "→", "⇒"];
const BOTH_WAYS: [&str; 10] =
    ["undirected", "twoway", "bothways", "bidirectional", "mutual", "<->", "<-->", "<=>", "↔", "⇔"];
const BACKWARD: [&str; 5] = ["<-", "<--", "<=", "←", "⇐"];

/// Whether a cell makes its edge one-way, or `None` if it is not about direction. It may name the
/// direction, as `Directed` does under `Type`, or answer its column's name, as `yes` does under `oneway`.
pub(super) fn is_one_way(column: &str, cell: &str) -> Result<Option<bool>, String> {
    let (name, value): (String, String) = (word(column), word(cell));
    let answer: Option<bool> = match value.as_str() {
        "true" | "yes" | "y" | "1" => Some(true),
        "false" | "no" | "n" | "0" => Some(false),
        _ => None,
    };
    let question: Option<bool> = meaning(name.strip_prefix("is").unwrap_or(&name));
    match (meaning(&value), question.zip(answer)) {
        (Some(is_one_way), _) => Ok(Some(is_one_way)),
        (_, Some((question, answer))) => Ok(Some(question == answer)),
        _ if BACKWARD.contains(&value.as_str()) => {
            Err(format!("`{cell}` is an edge that leads backward; swap its ends, and write `->`"))
        }
        _ if !is_about_it(column) || cell.is_empty() => Ok(None),
        _ if value == "forward" || value == "both" => Ok(Some(value == "forward")),
        _ => Err(format!(
            "`{cell}` under `{column}` is not `directed` or `undirected`; write one of those, or rename the column"
        )),
    }
}

/// Whether a column's name says that it gives directions.
pub(super) fn is_about_it(column: &str) -> bool {
    let name: String = word(column);
    meaning(name.strip_prefix("is").unwrap_or(&name)).is_some()
        || name == "dir"
        || name.starts_with("direction")
}

fn meaning(word: &str) -> Option<bool> {
    let is_one_way: bool = ONE_WAY.contains(&word);
    (is_one_way || BOTH_WAYS.contains(&word)).then_some(is_one_way)
}

/// Text in lower case, with nothing between its words.
fn word(text: &str) -> String {
    let text: String = text.to_lowercase();
    if text.starts_with(char::is_alphabetic) {
        text.replace([' ', '_', '-', '?'], "")
    } else {
        text
    }
}

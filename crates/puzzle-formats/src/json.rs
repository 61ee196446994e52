//! Records as JSON objects: one a line, or in an array.

use puzzle_core::Size;
use serde_json::{Deserializer, Map, Value};

use super::entry::{Entry, Fields, Lines, field};
use super::plain::is_title;

/// Whether the first line of `text` opens an object, or an array of them.
pub(super) fn starts(text: &str) -> bool {
    let line: &str = text.trim_start_matches([' ', '\t']);
    let object = line.strip_prefix('[').map_or(line, str::trim_start).strip_prefix('{');
    // A C array of quoted tiles opens alike, but no key is a single character or a number.
    let key: Option<&str> = object.and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.is_some_and(|key| key.chars().take(2).any(char::is_alphabetic) && !key.starts_with("x\""))
}

/// An array is read an object at a time too, so that a broken one costs only itself.
pub(super) fn read(lines: &mut Lines<'_>, size: Option<Size>, entries: &mut Vec<Entry>) {
    let (text, mut open_arrays): (&str, isize) = (lines.text, 0);
    let (mut rest, mut is_lost): (&str, bool) = (text, false);
    while let Some(symbol) = rest.chars().next() {
        let line: usize = lines.at(text.len() - rest.len());
        let rest_of_line = || rest.lines().next().unwrap_or_default();
        let taken: usize = match symbol {
            '{' => {
                let mut objects = Deserializer::from_str(rest).into_iter::<Map<String, Value>>();
                let object = objects.next().expect("the text is not empty");
                is_lost = object.is_err();
                entries.push(match object {
                    Ok(object) => Entry::of_fields(line, fields(object), size),
                    Err(error) => {
                        let cause: String = error.to_string();
                        let cause: &str = cause.split(" at line ").next().unwrap_or_default();
                        Entry::fault(line, format!("this object is not valid JSON: {cause}"))
                    }
                });
                if is_lost { rest_of_line().len() } else { objects.byte_offset() }
            }
            _ if symbol.is_whitespace() || symbol == ',' || symbol == '\u{feff}' => {
                symbol.len_utf8()
            }
            // The rest of a broken object.
            _ if is_lost => rest_of_line().len(),
            '[' if starts(rest) => {
                open_arrays += 1;
                1
            }
            ']' => {
                open_arrays -= 1;
                1
            }
            _ => {
                if symbol != '#' && !is_title(rest_of_line()) {
                    entries.push(Entry::fault(line, "this is not a JSON object like those above"));
                }
                rest_of_line().len()
            }
        };
        rest = &rest[taken..];
    }
    if open_arrays > 0 && !is_lost {
        entries.push(Entry::fault(lines.at(text.len()), "the JSON array is never closed"));
    }
}

fn fields(object: Map<String, Value>) -> Fields {
    let text = |value: Value| match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    };
    object.into_iter().filter_map(|(name, value)| Some((field(&name)?, text(value)))).collect()
}

//! JSON objects: one a line, or in an array.

use std::borrow::Cow;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::ReadError;
use crate::fields::is_named;
use crate::record::Records;
use crate::source::Source;
use crate::words::{is_title, mentions_a_goal};

/// Whether the first line of `text` opens an object, or an array of them.
pub(super) fn starts(text: &str) -> bool {
    let line: &str = text.trim_start_matches([' ', '\t']);
    let object = line.strip_prefix('[').map_or(line, str::trim_start).strip_prefix('{');
    // A C array of quoted tiles opens alike, but no key is a single character or a number.
    let key: Option<&str> = object.and_then(|rest| rest.trim_start().strip_prefix('"'));
    key.is_some_and(|key| key.chars().take(2).any(char::is_alphabetic) && !key.starts_with("x\""))
}

/// An array is read an object at a time too, so that a broken one costs only itself.
pub(super) fn read(source: &mut Source<'_>, records: &mut Records<'_>) -> Result<(), ReadError> {
    let (mut open_arrays, mut is_lost): (isize, bool) = (0, false);
    while source.fill(1)? {
        let symbol: char = source.rest().chars().next().unwrap_or_default();
        let taken: Option<usize> = match symbol {
            '{' => {
                let length: Option<usize> = read_object(source, records)?;
                is_lost = length.is_none();
                length
            }
            _ if symbol.is_whitespace() || symbol == ',' || symbol == '\u{feff}' => {
                Some(symbol.len_utf8())
            }
            // The rest of a broken object.
            _ if is_lost => None,
            '[' | ']' => {
                open_arrays += if symbol == '[' { 1 } else { -1 };
                Some(1)
            }
            _ => {
                let end: usize = source.line_end(0)?.unwrap_or_default();
                let text: &str = &source.rest()[..end];
                if is_title(text) && !text.contains('{') {
                    records
                        .reading
                        .warnings
                        .extend(mentions_a_goal(text).map(|it| (source.line, it)));
                } else if symbol != '#' && !text.starts_with("```") {
                    records.fault(source.line, "this is not a JSON object like those above");
                }
                None
            }
        };
        let rest_of_line = || source.line_end(0).map(Option::unwrap_or_default);
        let taken: usize = taken.map_or_else(rest_of_line, Ok)?;
        source.advance(taken);
    }
    if open_arrays > 0 && !is_lost {
        records.fault(source.line - 1, "the JSON array is never closed");
    }
    Ok(())
}

/// Reads the object that the source is at, and returns its length unless it is broken.
fn read_object(
    source: &mut Source<'_>,
    records: &mut Records<'_>,
) -> Result<Option<usize>, ReadError> {
    let mut has_more: bool = true;
    loop {
        let mut objects =
            serde_json::Deserializer::from_str(source.rest()).into_iter::<Object<'_>>();
        match objects.next().expect("the text is not empty") {
            Ok(Object(members)) => {
                let values: Vec<Cow<'_, str>> =
                    members.iter().map(|(_, value)| text(value)).collect();
                let fields: Vec<(&str, &str)> = members
                    .iter()
                    .zip(&values)
                    .map(|((name, _), value)| (name.as_str(), value.as_ref()))
                    .collect();
                let is_twice =
                    |name: &&str| fields.iter().filter(|it| is_named(it.0, name)).count() > 1;
                match ["board", "goal"].into_iter().find(is_twice) {
                    Some(name) => {
                        records.fault(source.line, format!("this object has `{name}` twice"))
                    }
                    None => records.add(source.line, &fields),
                }
                return Ok(Some(objects.byte_offset()));
            }
            // The text so far may end anywhere, even within a number.
            Err(error) if has_more && source.rest().split('\n').nth(error.line()).is_none() => {
                has_more = source.fill(2 * source.rest().len())?;
            }
            Err(error) => {
                let cause: String = error.to_string();
                let cause: &str = cause.split(" at line ").next().unwrap_or_default();
                records.fault(source.line, format!("this object is not valid JSON: {cause}"));
                return Ok(None);
            }
        }
    }
}

/// A string's content, and any other value exactly as it is written, so that the id `1.10` stays that.
fn text(value: &RawValue) -> Cow<'_, str> {
    match value.get() {
        "null" => "".into(),
        raw if raw.starts_with('"') => {
            serde_json::from_str::<String>(raw).map_or(raw.into(), Cow::from)
        }
        raw => raw.into(),
    }
}

/// An object's members in order. A map would lose one of two that have the same name.
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_map(Object(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}

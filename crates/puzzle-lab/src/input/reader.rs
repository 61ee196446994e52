//! One reader for arguments, files and streams, whatever the domain.

use std::io::Read;
use std::path::Path;

use puzzle_formats::{Case, Cases, Reader, decode_text, read_text};
use puzzle_search::Instance;

use super::instances::InstanceReader;
use super::{Input, of_boards};
use crate::LabError;
use crate::error::ensure;

/// Gathers problems from arguments and files. Its [cases](ProblemReader::cases) go to a
/// [`Batch`](crate::Batch) or an [`Experiment`](crate::compare::Experiment).
pub struct ProblemReader<'a>(Either<'a>);

enum Either<'a> {
    Tiles(Box<Reader>),
    Other(InstanceReader<'a>),
}

impl<'a> ProblemReader<'a> {
    /// A reader that has no problems yet.
    pub fn new(input: &'a Input) -> Result<Self, LabError> {
        let Some(family) = &input.family else {
            return Ok(Self(Either::Tiles(Box::new(Reader::new(input.settings()?)))));
        };
        ensure!(input.size.is_none(), "in this domain, --size is for --random alone");
        Ok(Self(Either::Other(InstanceReader::new(family, input.goal.as_deref()))))
    }

    /// Adds a problem as it would be typed: a board, or in another domain `START` or `START -> GOAL`.
    pub fn add_argument(&mut self, text: &str) -> Result<(), LabError> {
        match &mut self.0 {
            Either::Tiles(reader) => reader.add_argument(text)?,
            Either::Other(reader) => reader.add_argument(text),
        }
        Ok(())
    }

    /// Adds the problems in some bytes, which errors call `name`.
    pub fn add(&mut self, name: &str, bytes: impl Read) -> Result<(), LabError> {
        match &mut self.0 {
            Either::Tiles(reader) => Ok(reader.add(name, bytes)?),
            Either::Other(reader) => {
                reader.add(name, &decode_text(name, bytes, InstanceReader::MAX_BYTES)?)
            }
        }
    }

    /// Adds the problems of a file.
    pub fn add_file(&mut self, path: &Path) -> Result<(), LabError> {
        match &mut self.0 {
            Either::Tiles(reader) => Ok(reader.add_file(path)?),
            Either::Other(reader) => {
                let text: String = read_text(path, InstanceReader::MAX_BYTES)?;
                reader.add(&path.display().to_string(), &text)
            }
        }
    }

    /// The problems, in order. `warn` is told of any doubts about how they were read.
    pub fn cases(self, mut warn: impl FnMut(&str)) -> Cases<Instance> {
        match self.0 {
            Either::Tiles(reader) => {
                reader.warnings().iter().for_each(|warning| warn(warning));
                of_boards(reader.cases())
            }
            Either::Other(reader) => reader.cases(),
        }
    }

    /// The case on the next line of a stream, unless that is empty or a comment. The line is one problem,
    /// as text or as a JSON object. `place` is the stream's name and the line's number, for messages.
    pub fn read_line(
        &mut self,
        place: (&str, usize),
        line: &[u8],
        warn: impl FnMut(&str),
    ) -> Option<Case<Instance>> {
        let text = encoding_rs::UTF_8.decode(line).0;
        match &mut self.0 {
            Either::Tiles(reader) => {
                Some(reader.read_line(place, &text, warn)?.map(Instance::from))
            }
            Either::Other(reader) => reader.read_line(place, &text),
        }
    }
}

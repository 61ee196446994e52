//! Reads and draws the problems of any domain, by the rules that every front end shares.

mod any_size;
mod instances;
mod reader;
mod rows;

use puzzle_core::{Board, GoalPattern, Shuffler, Size};
use puzzle_formats::{Case, Cases, FieldNames, GoalText, Settings};
use puzzle_search::domains::AnyFamily;
use puzzle_search::{Instance, Registry};

pub use any_size::AnySize;
pub use reader::ProblemReader;

use crate::error::ensure;
use crate::{LabError, Span};

/// How problems are to be read or drawn. Start from [`Input::new`], and set what differs.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Input {
    /// The domain, unless that is tiles.
    pub family: Option<AnyFamily>,
    /// The size of the boards, or that of the random problems of another domain.
    pub size: Option<AnySize>,
    /// The goal, as a user writes it.
    pub goal: Option<String>,
    /// Whether every second board is the goal of the one before it.
    pub has_pairs: bool,
    /// Whether the first row of numbers names the columns, and is no board.
    pub has_header: bool,
    /// The columns or JSON keys that hold the boards and what is known of them.
    pub fields: FieldNames,
    /// Whether the results that a file of boards records are kept with them.
    pub keeps_results: bool,
}

impl Input {
    /// The settings for the problems of a registry's domain, with any size and goal that the user gave.
    pub fn new(registry: &Registry, size: Option<AnySize>, goal: Option<String>) -> Self {
        Self { family: registry.domain().cloned(), size, goal, ..Self::default() }
    }

    /// The start that the domain's file marks, as a maze's does.
    pub fn marked_start(&self) -> Option<String> {
        self.family.as_ref()?.marks().start
    }

    /// That many random problems that have a solution. A seed gives the same ones in every release.
    pub fn random(&self, count: usize, seed: u64) -> Result<Cases<Instance>, LabError> {
        let Some(family) = self.family.clone() else {
            return Ok(of_boards(puzzle_formats::random(&self.sized_goal()?, count, seed)));
        };
        ensure!(
            self.goal.is_none(),
            "in this domain, random problems have goals of their own, so leave out --goal"
        );
        let (size, mut shuffler) = (AnySize::of_instance(self.size)?, Shuffler::new(seed));
        family.draw(size, &mut shuffler.clone())?;
        let draw =
            move |index: usize| Case::of((index + 1).to_string(), family.draw(size, &mut shuffler));
        Ok(Box::new((0..count).map(draw)))
    }

    /// That many problems of another domain than tiles, which start a random walk before their goal. With no
    /// goal given, each has that of a [random](Input::random) problem.
    pub(crate) fn walks(
        &self,
        steps: Span,
        count: usize,
        seed: u64,
    ) -> Result<Cases<Instance>, LabError> {
        let family: AnyFamily = self.family.clone().ok_or("this is not for tiles".to_owned())?;
        let given =
            self.goal.as_deref().map(|goal| family.instance(goal, Some(goal))).transpose()?;
        let (size, mut shuffler) = (self.size_in_place_of_goal()?, Shuffler::new(seed));
        let walk = move |shuffler: &mut Shuffler| {
            let problem = given.clone().map_or_else(|| family.draw(size, shuffler), Ok)?;
            problem.scrambled(steps.draw(shuffler), shuffler)
        };
        walk(&mut shuffler.clone())?;
        Ok(Box::new((0..count).map(move |it| Case::of((it + 1).to_string(), walk(&mut shuffler)))))
    }

    /// In a domain other than tiles, the size of a random problem whose goal serves where none is given.
    pub(crate) fn size_in_place_of_goal(&self) -> Result<Option<usize>, LabError> {
        let size: Option<usize> = AnySize::of_instance(self.size)?;
        ensure!(
            size.is_none() || self.goal.is_none(),
            "in this domain, give --size or --goal, not both"
        );
        Ok(size)
    }

    /// The goal of boards that are made and not read. With no size, it is the goal's own, or else 3x3.
    pub fn sized_goal(&self) -> Result<GoalPattern, LabError> {
        Ok(GoalText::for_flags(self.goal.as_deref(), AnySize::of_board(self.size)?)?)
    }

    /// That goal, where it may have no open cells.
    pub fn whole_goal(&self) -> Result<Board, LabError> {
        Ok(GoalText::whole_for_flags(self.goal.as_deref(), AnySize::of_board(self.size)?)?)
    }

    /// The settings for reading boards.
    pub fn settings(&self) -> Result<Settings, LabError> {
        let size: Option<Size> = AnySize::of_board(self.size)?;
        let goal = self.goal.as_deref().map(|text| GoalText::parse(Some(text), size));
        let mut settings = Settings::default();
        (settings.size, settings.goal) = (size, goal.transpose()?);
        (settings.has_pairs, settings.has_header) = (self.has_pairs, self.has_header);
        (settings.fields, settings.keeps_results) = (self.fields.clone(), self.keeps_results);
        Ok(settings)
    }
}

/// Cases of boards, as cases of any domain.
pub fn of_boards(cases: Cases) -> Cases<Instance> {
    Box::new(cases.map(|case| case.map(Instance::from)))
}

/// Refuses any of the flags or keywords that are `given` which only sliding tiles have, for a problem of `domain`.
pub fn refuse_tile_flags<'a>(
    mut given: impl Iterator<Item = &'a str>,
    domain: &str,
) -> Result<(), LabError> {
    const FOR_TILES: &str = "scramble from_solution distinct pairs header board_field id_field goal_field \
        length_field metric move_order notation depth unsolvable all";
    match given.find(|&flag| FOR_TILES.split_whitespace().any(|it| it == flag)) {
        Some(flag) => Err(format!(
            "--{} is for sliding tiles, and not for `{domain}`",
            flag.replace('_', "-")
        ))?,
        None => Ok(()),
    }
}

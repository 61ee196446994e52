//! The Towers of Hanoi, with three pegs or more.

mod database;
mod towers;

use puzzle_core::Shuffler;
use puzzle_search::domains::{Aim, Family};
use puzzle_search::{About, Parameter, Parameters};

pub use database::AdditiveDatabase;
pub use towers::{Disks, Lift, MAX_DISKS, MAX_PEGS, Towers};

/// The disks of a random problem, unless the user gives their number.
const USUAL_DISKS: usize = 8;
/// How many random states a heuristic is tested on.
const SAMPLE: usize = 2000;

/// The family of the domain `hanoi`.
#[derive(Clone, Copy, Debug)]
pub struct Hanoi(Towers);

impl Hanoi {
    /// The towers with so many pegs.
    ///
    /// # Panics
    /// Unless those are from 3 to [`MAX_PEGS`].
    pub fn new(pegs: usize) -> Self {
        assert!((3..=MAX_PEGS).contains(&pegs), "the towers have 3 to {MAX_PEGS} pegs");
        Self(Towers { pegs: pegs as u8 })
    }

    fn tower(self, disks: usize) -> Disks {
        Disks::on(std::iter::repeat_n(self.0.pegs, disks))
    }

    fn shuffled(self, disks: usize, shuffler: &mut Shuffler) -> Disks {
        Disks::on((0..disks).map(|_| 1 + shuffler.below(self.0.pegs.into()) as u8))
    }
}

fn check_size(disks: usize) -> Result<(), String> {
    match disks {
        1..=MAX_DISKS => Ok(()),
        _ => Err(format!("the towers have 1 to {MAX_DISKS} disks, not {disks}")),
    }
}

impl Family for Hanoi {
    type State = Disks;
    type Domain = Towers;
    type Heuristic = AdditiveDatabase;

    fn domain(&self, _: &Disks) -> Towers {
        self.0
    }

    /// Reads each disk's peg, from the smallest disk up. A peg is one digit, so they need no spaces between them.
    fn read(&self, text: &str) -> Result<Disks, String> {
        let digits = text.chars().filter(|it| !it.is_whitespace() && !",;[]()".contains(*it));
        let peg = |digit: char| match digit.to_digit(10).map(|it| it as u8) {
            Some(peg) if (1..=self.0.pegs).contains(&peg) => Ok(peg),
            _ => Err(format!("a disk's peg is from 1 to {}, not `{digit}`", self.0.pegs)),
        };
        let pegs: Vec<u8> = digits.map(peg).collect::<Result<_, _>>()?;
        let words = || text.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
        if let Some(word) = words().find(|it| it.len() > 1).filter(|_| words().count() > 1) {
            return Err(format!("a disk's peg is from 1 to {}, not `{word}`", self.0.pegs));
        }
        check_size(pegs.len()).map(|()| Disks::on(pegs.into_iter()))
    }

    fn show(&self, disks: &Disks) -> String {
        disks.pegs().map(|peg| peg.to_string()).collect::<Vec<String>>().join(" ")
    }

    fn heuristics() -> Vec<About> {
        let summary: &str = "the disks of each group [default: what builds within seconds]";
        let about =
            About::new("pdb", "pattern databases: the sum of the true costs for groups of disks");
        vec![about.with(Parameter::lists("pieces", "1.2-3.4.5", summary))]
    }

    fn heuristic(
        &self,
        _: &str,
        parameters: &Parameters<'_>,
        aim: &Aim<'_, Disks>,
    ) -> Result<AdditiveDatabase, String> {
        AdditiveDatabase::new(
            self.0.pegs.into(),
            parameters.lists("pieces"),
            *aim.target,
            aim.tables,
        )
    }

    fn goal(&self, start: &Disks, text: Option<&str>) -> Result<Disks, String> {
        let disks: usize = start.pegs().len();
        let goal: Disks = text.map_or(Ok(self.tower(disks)), |text| self.read(text))?;
        match goal.pegs().len() {
            other if other != disks => {
                Err(format!("the start has {disks} disks, and the goal {other}"))
            }
            _ => Ok(goal),
        }
    }

    fn name_move(&self, Lift { from, to, .. }: Lift, _: &Disks) -> String {
        format!("{from}>{to}")
    }

    fn has_unit_costs(&self) -> bool {
        true
    }

    fn can_reach(&self, _: &Disks, _: &Disks) -> Option<bool> {
        Some(true)
    }

    fn draw(&self, size: Option<usize>, shuffler: &mut Shuffler) -> Result<[Disks; 2], String> {
        let disks: usize = size.unwrap_or(USUAL_DISKS);
        check_size(disks).map(|()| [self.shuffled(disks, shuffler), self.tower(disks)])
    }

    fn sample(&self, goal: &Disks) -> Vec<Disks> {
        let mut shuffler = Shuffler::new(0);
        (0..SAMPLE).map(|_| self.shuffled(goal.pegs().len(), &mut shuffler)).collect()
    }
}

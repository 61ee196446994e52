//! Keeps a run's progress in a file.

mod format;
mod journal;
mod purpose;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use puzzle_core::{Cancel, Cost};
use puzzle_formats::Cases;
use puzzle_heuristics::Tables;
use puzzle_search::parallel::ProofState;
use puzzle_search::{
    Answer, Details, Instance, Moves, Options, Setup, SolveError, Solver, Status, Stop,
};
use xxhash_rust::xxh3::xxh3_128;

use crate::LabError;
use crate::cases::ends;
use crate::error::ensure;
use crate::files::unwritable;
use crate::locked_file::LockedFile;
use crate::sync::{lock, with_ticks};
use format::{Begun, FINISHED, Finished, Purpose, Section, TaskId};
use journal::Journal;

const SAVE_EVERY: Duration = Duration::from_secs(2);
/// A save comes sooner if this many bytes wait for it, which is looked at every tick.
const MOST_UNSAVED: usize = 4 << 20;
const TICK: Duration = Duration::from_millis(50);

/// A file that keeps the finished boards of a [`Batch`](crate::Batch), and the state of the proofs
/// under way. The batch saves it every two seconds. No other run can open it until it is dropped.
pub struct Checkpoint {
    path: PathBuf,
    purpose: Purpose,
    has_subtrees: bool,
    /// The lines that earlier runs saved, and where each finished board is among them.
    earlier: Vec<u8>,
    finished: HashMap<TaskId, Range<usize>>,
    depth_limit: Option<Cost>,
    must_prove: bool,
    answers_at_limits: bool,
    tables: Tables,
    state: Mutex<State>,
    saved: Mutex<Saved>,
}

#[derive(Default)]
struct State {
    /// The lines of the boards that have been finished since the last save.
    unsaved: Vec<u8>,
    /// Proofs that no thread is working on, and which of them the next save must write.
    resting: BTreeMap<TaskId, Begun>,
    newly_resting: Vec<TaskId>,
    /// Those under way, each with the time at which this run began on it.
    running: BTreeMap<TaskId, (Begun, Instant, Arc<Mutex<ProofState>>)>,
}

struct Saved {
    journal: Journal,
    /// The bytes of proofs that have been added since the file was last written whole. Each save
    /// makes the earlier copies of a proof useless.
    proof_bytes: u64,
}

fn task_id(instance: &Instance) -> TaskId {
    TaskId(xxh3_128(ends(instance).as_bytes()))
}

impl Checkpoint {
    /// Reads the file, or starts one. It is refused, and left as it is, if another run has it or if it
    /// holds anything that `solver` would not compute for these cases.
    ///
    /// `given` are the solver's options with only the limits that the user gave, and none that vary
    /// from run to run.
    pub fn open(
        path: &Path,
        cases: &Cases<Instance>,
        solver: &Solver,
        given: &Options,
    ) -> Result<Self, LabError> {
        let refusal = |why: String| format!("cannot resume from {}: {why}", path.display());
        let (purpose, has_subtrees) = Purpose::new(cases.clone(), solver, given)?;
        ensure!(path.is_file() || !path.exists(), "{}", refusal("it is not a plain file".into()));
        let locked = LockedFile::open(path).map_err(unwritable(path))?;
        let locked = locked.ok_or_else(|| refusal("another run is using it".into()))?;
        let (journal, earlier) = Journal::read(locked).map_err(refusal)?;
        let mut this = Self {
            path: path.to_owned(),
            purpose,
            has_subtrees,
            earlier,
            finished: HashMap::new(),
            depth_limit: given
                .limits
                .depth
                .map(|it| it.saturating_mul(solver.registry().unit().one())),
            must_prove: given.optimal || given.all_solutions,
            answers_at_limits: purpose::answers_at_limits(solver)?,
            tables: solver.options().tables.clone(),
            state: Mutex::default(),
            saved: Mutex::new(Saved { journal, proof_bytes: 0 }),
        };
        this.load().map_err(refusal)?;
        if let Some((id, algorithm)) = this.stranded_proof(cases.clone(), solver)? {
            Err(refusal(format!(
                "the proof of board {id} was begun by `{algorithm}`, which this run cannot go on \
                 with; give it the tables that it was begun with"
            )))?;
        }
        this.save()?;
        Ok(this)
    }

    /// Whether the searches can be cut into subtrees, and so be saved within a problem.
    pub fn has_subtrees(&self) -> bool {
        self.has_subtrees
    }

    fn load(&mut self) -> Result<(), String> {
        let (mut state, mut saved, mut start) = (lock(&self.state), lock(&self.saved), 0);
        for line in self.earlier.split_inclusive(|&byte| byte == b'\n') {
            match (Section::read(line)?, start) {
                (Section::Purpose(purpose), 0) => purpose.check(&self.purpose)?,
                (Section::Purpose(_), _) | (_, 0) => Err("it is damaged")?,
                (Section::Finished(finished), _) => {
                    state.resting.remove(&finished.task);
                    self.finished.insert(finished.task, start..start + line.len());
                }
                (Section::Begun(begun), _) => {
                    saved.proof_bytes += line.len() as u64;
                    state.resting.insert(begun.task, begun);
                }
            }
            start += line.len();
        }
        state.resting.retain(|_, begun| !begun.proof.is_empty());
        Ok(())
    }

    /// The id and the algorithm of a saved proof that `solver` would have to begin again.
    fn stranded_proof(
        &self,
        cases: Cases<Instance>,
        solver: &Solver,
    ) -> Result<Option<(String, String)>, SolveError> {
        let resting = &lock(&self.state).resting;
        for case in cases.take_while(|_| !resting.is_empty()) {
            if let Ok(instance) = &case.task
                && let Some(begun) = resting.get(&task_id(instance))
                && !purpose::can_resume(solver, instance, begun)?
            {
                return Ok(Some((case.id, begun.algorithm.clone())));
            }
        }
        Ok(None)
    }

    /// Adds what is new to the file. Once half of that may be old copies of proofs, it is written whole.
    fn save(&self) -> Result<(), LabError> {
        let (Saved { journal, proof_bytes }, mut state) =
            (&mut *lock(&self.saved), lock(&self.state));
        let running = state.running.values().map(|(begun, since, proof)| Begun {
            time: begun.time + since.elapsed(),
            proof: lock(proof).clone(),
            ..begun.clone()
        });
        let mut proofs: Vec<Begun> = running.filter(|it| !it.proof.is_empty()).collect();
        let newly_resting: Vec<TaskId> = std::mem::take(&mut state.newly_resting);
        let mut lines: Vec<u8> = std::mem::take(&mut state.unsaved);
        if journal.len() > 0 && lines.is_empty() && proofs.is_empty() && newly_resting.is_empty() {
            return Ok(());
        }
        let is_whole: bool = !journal.can_append() || 2 * *proof_bytes > journal.len();
        match is_whole {
            true => proofs.extend(state.resting.values().cloned()),
            false => {
                proofs.extend(newly_resting.iter().filter_map(|it| state.resting.get(it)).cloned())
            }
        }
        drop(state);
        // The bounds of a proof are only as good as the tables that they came from.
        self.tables.check_unchanged().map_err(SolveError::from)?;

        let finished_bytes: usize = lines.len();
        proofs.into_iter().for_each(|begun| Section::Begun(begun).write(&mut lines));
        let written = if is_whole {
            let mut first: Vec<u8> = Vec::new();
            Section::Purpose(self.purpose.clone()).write(&mut first);
            *proof_bytes = 0;
            journal.rewrite(&first, FINISHED, &lines)
        } else {
            *proof_bytes += (lines.len() - finished_bytes) as u64;
            journal.append(&lines)
        };
        written.map_err(unwritable(&self.path))
    }

    /// Saves every so often while `run` goes on, and when it ends. A failure to save cancels it.
    pub(crate) fn during<T>(
        &self,
        cancel: &Cancel,
        run: impl FnOnce() -> T,
    ) -> Result<T, LabError> {
        let (mut last, mut saved) = (Instant::now(), Ok(()));
        let tick = || {
            let is_full: bool = lock(&self.state).unsaved.len() > MOST_UNSAVED;
            if saved.is_ok() && (is_full || last.elapsed() >= SAVE_EVERY) {
                saved = self.save().inspect_err(|_| cancel.cancel());
                last = Instant::now();
            }
        };
        let result: T = with_ticks(TICK, tick, run);
        saved.and_then(|()| self.save()).map(|()| result)
    }

    /// The answer that an earlier run found, if this run would find the same.
    fn earlier_answer(&self, task: TaskId, instance: &Instance) -> Option<Answer<Moves>> {
        let line: &[u8] = &self.earlier[self.finished.get(&task)?.clone()];
        let Ok(Section::Finished(finished)) = Section::read(line) else { return None };
        let had_same_limit: bool =
            self.answers_at_limits || finished.depth_limit == self.depth_limit;
        let mut answer: Answer<Moves> = finished.answer(instance)?;
        if !answer.is_proven_optimal() {
            return (had_same_limit && !self.must_prove).then_some(answer);
        }
        if self.depth_limit.is_some() && answer.cost > self.depth_limit {
            answer.status = Status::Stopped(Stop::Depth);
            (answer.moves, answer.cost, answer.solutions) = (None, None, None);
        }
        Some(answer)
    }

    /// The saved answer for a board, or else what `solve` gives with the saved state of its proof. The
    /// work of earlier runs is added to it.
    pub(crate) fn answer(
        &self,
        instance: &Instance,
        setup: &Setup,
        solve: impl FnOnce(Option<&Mutex<ProofState>>) -> Result<Answer<Moves>, SolveError>,
    ) -> Result<Answer<Moves>, SolveError> {
        let task: TaskId = task_id(instance);
        if let Some(answer) = self.earlier_answer(task, instance) {
            return Ok(answer);
        }
        let answer: Answer<Moves> = match setup.has_subtrees {
            true => self.prove(task, setup.algorithm.to_string(), solve)?,
            false => solve(None)?,
        };
        // A solution that a limit left unimproved may be improved under a higher one.
        if answer.status == Status::Solved && (self.answers_at_limits || answer.cut_short.is_none())
        {
            Finished::write(
                (task, instance),
                &answer,
                self.depth_limit,
                &mut lock(&self.state).unsaved,
            );
        }
        Ok(answer)
    }

    /// Runs a search whose state can be saved, from where it was left.
    fn prove(
        &self,
        task: TaskId,
        algorithm: String,
        solve: impl FnOnce(Option<&Mutex<ProofState>>) -> Result<Answer<Moves>, SolveError>,
    ) -> Result<Answer<Moves>, SolveError> {
        let mut state = lock(&self.state);
        // The same board may be in a batch twice. Then the first search alone is saved.
        if state.running.contains_key(&task) {
            drop(state);
            return solve(None);
        }
        let (time, proof) =
            state.resting.remove(&task).map(|it| (it.time, it.proof)).unwrap_or_default();
        let (before, proof) = ([proof.expanded, proof.generated], Arc::new(Mutex::new(proof)));
        let begun = Begun { task, algorithm, time, proof: ProofState::default() };
        state.running.insert(task, (begun, Instant::now(), proof.clone()));
        drop(state);

        let mut answer: Answer<Moves> = solve(Some(&proof))?;
        answer.counters.expanded += before[0];
        answer.counters.generated += before[1];
        answer.time += time;
        if before[0] > 0 {
            answer.details = Details::default(); // those of the earlier runs are not kept
        }
        let (mut state, proof) = (lock(&self.state), std::mem::take(&mut *lock(&proof)));
        let is_unfinished: bool = answer.status != Status::Solved || answer.cut_short.is_some();
        if let Some((begun, ..)) = state.running.remove(&task)
            && is_unfinished
            && !proof.is_empty()
        {
            state.resting.insert(task, Begun { time: answer.time, proof, ..begun });
            state.newly_resting.push(task);
        }
        Ok(answer)
    }
}

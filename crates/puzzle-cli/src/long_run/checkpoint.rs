//! Keeps a run's progress in a file.

use std::collections::{BTreeMap, HashMap};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use puzzle_core::{Board, Cancel};
use puzzle_search::internal::ProofState;
use puzzle_search::{Answer, SolveError, Status};
use xxhash_rust::xxh3::xxh3_128;

use super::saved::{self, Begun, Finished, Line};
use crate::output::files;
use crate::sync::lock;

const SAVE_EVERY: Duration = Duration::from_secs(2);

pub(crate) struct Checkpoint {
    path: PathBuf,
    /// The boards that earlier runs finished, by their tasks.
    earlier: HashMap<String, Finished>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The lines that will not change: what it is for, and the finished boards.
    settled: Vec<u8>,
    /// The proofs that are at rest, and those under way with the time that this run took them up.
    resting: BTreeMap<String, Begun>,
    running: BTreeMap<String, (Begun, Instant, Arc<Mutex<ProofState>>)>,
}

impl Checkpoint {
    /// Reads the file, or starts one. One that is not for these boards and this search is refused.
    pub(crate) fn open(path: &Path, boards: String, search: String) -> anyhow::Result<Self> {
        let mut state = State::default();
        Line::Run { boards: boards.clone(), search: search.clone() }.write(&mut state.settled);
        let mut this =
            Self { path: path.to_owned(), earlier: HashMap::new(), state: Mutex::new(state) };
        let loaded: anyhow::Result<()> = match std::fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            read => read.map_err(Into::into).and_then(|file| this.load(&file, &boards, &search)),
        };
        loaded.with_context(|| format!("cannot resume from {}", path.display()))?;
        this.save(&mut Vec::new())?;
        Ok(this)
    }

    fn load(&mut self, file: &[u8], own_boards: &str, own_search: &str) -> anyhow::Result<()> {
        let (mut lines, mut state) = (saved::unseal(file)?.into_iter(), lock(&self.state));
        let Some(Line::Run { boards, search }) = lines.next() else { bail!("it is damaged") };
        ensure!(
            boards == own_boards,
            "it was made for other boards, another goal or another shard"
        );
        ensure!(search == own_search, "it was made for `{search}`, and this is `{own_search}`");
        for line in lines {
            match line {
                Line::Finished(finished) => {
                    self.earlier.insert(finished.task.clone(), finished.clone());
                    Line::Finished(finished).write(&mut state.settled);
                }
                Line::Begun(begun) => drop(state.resting.insert(begun.task.clone(), begun)),
                Line::Run { .. } => bail!("it is damaged"),
            }
        }
        Ok(())
    }

    /// Writes the file, unless it would be the same as `last`.
    fn save(&self, last: &mut Vec<u8>) -> anyhow::Result<()> {
        let state = lock(&self.state);
        let running = state.running.values().map(|(begun, since, ledger)| Begun {
            time: begun.time + since.elapsed(),
            ledger: lock(ledger).clone(),
            ..begun.clone()
        });
        let (mut lines, begun): (Vec<u8>, Vec<Begun>) =
            (state.settled.clone(), running.chain(state.resting.values().cloned()).collect());
        drop(state);
        begun.into_iter().for_each(|begun| Line::Begun(begun).write(&mut lines));
        if lines != *last {
            files::write(&self.path, &saved::seal(&lines))?;
            *last = lines;
        }
        Ok(())
    }

    /// Saves every so often while `run` goes on, and when it ends. A failure to save cancels it.
    pub(crate) fn during<T>(
        &self,
        cancel: &Cancel,
        run: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        std::thread::scope(|scope| {
            let (running, ended) = mpsc::channel::<()>();
            let saver = scope.spawn(move || {
                let mut last: Vec<u8> = Vec::new();
                while ended.recv_timeout(SAVE_EVERY) == Err(RecvTimeoutError::Timeout) {
                    self.save(&mut last).inspect_err(|_| cancel.cancel())?;
                }
                self.save(&mut last)
            });
            let result: anyhow::Result<T> = run();
            drop(running);
            saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(result)
        })
    }

    /// The saved answer for a board, or else what `solve` gives with the ledger of its proof by
    /// `algorithm`. The work of earlier runs is added to it.
    pub(crate) fn answer(
        &self,
        [board, goal]: [&Board; 2],
        algorithm: impl FnOnce() -> Option<String>,
        solve: impl FnOnce(&Mutex<ProofState>) -> Result<Answer, SolveError>,
    ) -> Result<Answer, SolveError> {
        let task: String = format!("{:032x}", xxh3_128(format!("{board}>{goal}").as_bytes()));
        if let Some(finished) = self.earlier.get(&task) {
            return Ok(finished.clone().answer());
        }
        let (algorithm, mut state) = (algorithm(), lock(&self.state));
        // The same board may be in a batch twice. Then the first search alone is saved.
        let algorithm: Option<String> = algorithm.filter(|_| !state.running.contains_key(&task));
        let earlier = algorithm
            .as_ref()
            .and_then(|own| state.resting.remove(&task).filter(|it| it.algorithm == *own));
        let (time, ledger) = earlier.map(|it| (it.time, it.ledger)).unwrap_or_default();
        let (before, ledger) = ([ledger.expanded, ledger.generated], Arc::new(Mutex::new(ledger)));
        let begun = algorithm.map(|algorithm| Begun {
            task: task.clone(),
            algorithm,
            time,
            ledger: ProofState::default(),
        });
        state.running.extend(
            begun.clone().map(|begun| (task.clone(), (begun, Instant::now(), ledger.clone()))),
        );
        drop(state);

        let mut answer: Answer = solve(&ledger)?;
        answer.counters.expanded += before[0];
        answer.counters.generated += before[1];
        answer.time += time;
        let mut state = lock(&self.state);
        if let Some(begun) = begun {
            state.running.remove(&task);
            if let Status::Stopped(_) = answer.status {
                state.resting.insert(
                    task.clone(),
                    Begun { time: answer.time, ledger: lock(&ledger).clone(), ..begun },
                );
            }
        }
        if answer.status == Status::Solved {
            Line::Finished(Finished::new(task, &answer)).write(&mut state.settled);
        }
        Ok(answer)
    }
}

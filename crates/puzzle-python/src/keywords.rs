//! The keywords of a call. They come as the text that the command's flags would have.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use anyhow::anyhow;
use puzzle_heuristics::Tables;
use puzzle_heuristics::pdb::TableEvent;
use puzzle_lab::tables::{open_tables, table_warning};
use puzzle_lab::{Input, lock, refuse_tile_flags, values};
use puzzle_search::{Options, Registry, Solver, Spec};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::call::Call;
use crate::domain::Space;

/// What calls share, so that each need not open or build its tables again.
struct Kept {
    /// A forked process starts afresh, since its parent's threads may have held locks in these.
    process: u32,
    registry: Registry,
    tables: Tables,
    /// The [last solver](Keywords::kept_solver), with the keywords that it was made from.
    solver: Mutex<Option<(Given, Arc<Solver>)>>,
}

type Given = BTreeMap<String, String>;

/// It is locked only under the interpreter's lock, and so never during a fork.
static KEPT: Mutex<Option<Arc<Kept>>> = Mutex::new(None);

pub(crate) struct Keywords {
    given: Given,
    /// The domain, if it is the user's own.
    own_domain: Option<Space>,
    kept: Arc<Kept>,
}

impl FromPyObject<'_, '_> for Keywords {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let (mut given, mut own_domain): (Given, Option<Space>) = Default::default();
        for (name, value) in object.cast::<PyDict>()?.iter() {
            own_domain = own_domain.or(value.cast::<Space>().ok().map(|it| it.get().clone()));
            given.insert(name.extract()?, value.str()?.extract()?);
        }
        let (process, tables) =
            (std::process::id(), open_tables(given.get("tables").map(PathBuf::from)));
        let mut kept = lock(&KEPT);
        kept.take_if(|it| it.process != process || it.tables.folder() != tables.folder());
        let kept: &Arc<Kept> = kept.get_or_insert_with(|| {
            let mut registry = Registry::default();
            puzzle_domains::register(&mut registry);
            Arc::new(Kept { process, registry, tables, solver: Mutex::default() })
        });
        Ok(Self { given, own_domain, kept: kept.clone() })
    }
}

impl Keywords {
    /// Does the `work` of the call that they are for: on a thread of its own, unless it searches the user's domain.
    pub(crate) fn run<T: Send + 'static>(
        self,
        listener: &Bound<'_, PyAny>,
        work: impl FnOnce(&Self, &Arc<Call>) -> anyhow::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let Some(space) = &self.own_domain else {
            return Call::run(listener, move |call| work(&self, call));
        };
        let result: PyResult<T> = space.0.rules().call.run_here(listener, |call| work(&self, call));
        result.inspect_err(|_| space.tidy())
    }

    pub(crate) fn has_own_domain(&self) -> bool {
        self.own_domain.is_some()
    }

    pub(crate) fn text(&self, name: &str) -> Option<&str> {
        self.given.get(name).map(String::as_str)
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.given.contains_key(name)
    }

    pub(crate) fn are_among(&self, names: &[&str]) -> bool {
        self.given.keys().all(|name| names.contains(&name.as_str()))
    }

    /// A solver for tiles, which is the last one if that had the same keywords. It stays tied to the
    /// call that made it, so it is only for searches that need no progress, cancellation or stored table.
    pub(crate) fn kept_solver(&self, call: &Arc<Call>) -> anyhow::Result<Arc<Solver>> {
        let mut last = lock(&self.kept.solver);
        if let Some((_, solver)) = last.as_ref().filter(|(given, _)| *given == self.given) {
            return Ok(solver.clone());
        }
        let solver = Solver::with_registry(self.kept.registry.clone(), self.options(call)?)?;
        Ok(last.insert((self.given.clone(), Arc::new(solver))).1.clone())
    }

    pub(crate) fn get<T: FromStr<Err: Display>>(&self, name: &str) -> anyhow::Result<Option<T>> {
        self.parse(name, str::parse)
    }

    pub(crate) fn parse<T, E: Display>(
        &self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> anyhow::Result<Option<T>> {
        let read = |text| parse(text).map_err(|why| anyhow!("{name}={text}: {why}"));
        self.text(name).map(read).transpose()
    }

    /// The registry for the domain that they name.
    pub(crate) fn registry(&self, call: &Call) -> anyhow::Result<Registry> {
        let registry: Registry = self.kept.registry.clone();
        if let Some(space) = &self.own_domain {
            refuse_tile_flags(self.given.keys().map(String::as_str), "your domain")?;
            return space.open(registry);
        }
        let Some(domain) = self.get::<Spec>("domain")? else { return Ok(registry) };
        if registry.find_domain(domain.name())?.is_some() {
            refuse_tile_flags(self.given.keys().map(String::as_str), domain.name())?;
        }
        let registry: Registry = registry.in_domain(&domain)?;
        if let Some(family) = registry.domain().cloned() {
            call.domain_warnings.get_or_init(|| Box::new(move || family.take_warnings()));
        }
        Ok(registry)
    }

    /// How they say to read the problems of a registry's domain.
    pub(crate) fn input(&self, registry: &Registry) -> anyhow::Result<Input> {
        let mut input = Input::new(registry, self.get("size")?, self.get("goal")?);
        (input.has_pairs, input.has_header) = (self.has("pairs"), self.has("header"));
        input.keeps_results = self.has("keeps_results");
        let fields = &mut input.fields;
        (fields.board, fields.id) = (self.get("board_field")?, self.get("id_field")?);
        (fields.goal, fields.length) = (self.get("goal_field")?, self.get("length_field")?);
        Ok(input)
    }

    pub(crate) fn tables(&self, call: &Arc<Call>) -> Tables {
        let (tables, call) =
            (self.kept.tables.clone().with_cancel(call.cancel.clone()), call.clone());
        tables.with_listener(move |event| match event {
            TableEvent::Building { table, done } => {
                call.show(format!("building {table}: {:.0} %", done * 100.0));
            }
            _ => table_warning(&event).iter().for_each(|warning| call.warn(warning)),
        })
    }

    pub(crate) fn options(&self, call: &Arc<Call>) -> anyhow::Result<Options> {
        let mut options = Options::default();
        options.algorithm = self.get("algorithm")?.unwrap_or_default();
        options.heuristic = self.get("heuristic")?.unwrap_or_default();
        options.metric = self.get("metric")?.unwrap_or_default();
        options.move_order = self.get("move_order")?.unwrap_or_default();
        (options.optimal, options.all_solutions) = (self.has("optimal"), self.has("all_solutions"));
        options.textbook = self.has("textbook");
        options.threads = self.parse("threads", values::threads)?;
        options.limits.time = self.parse("time_limit", values::duration)?;
        options.limits.nodes = self.get("node_limit")?;
        options.limits.depth = self.get("depth_limit")?;
        options.limits.memory = self.parse("memory_limit", values::bytes)?;
        (options.tables, options.cancel) = (self.tables(call), call.cancel.clone());
        Ok(options)
    }
}

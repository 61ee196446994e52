//! How much memory a search may take, before the system would stop it.

use std::fs::read_to_string;
use std::path::Path;

use puzzle_search::{Options, Registry, SolveError, Solver};

/// Three quarters of the memory that is free, on the machine and in each control group that the
/// process is in, or less under a limit on its address space. `None` if the system does not say.
pub fn spare_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine: Option<u64> = Some(system.available_memory()).filter(|&free| free > 0);
    let groups: String = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let free = [machine, free_in_control_groups(&groups, Path::new("/sys/fs/cgroup"))];
    free.into_iter().flatten().map(|free| free / 4 * 3).chain(within_address_space()).min()
}

/// A solver for a batch of so many problems. Those that it searches side by side share the
/// [spare memory](spare_memory), unless the options limit it.
pub fn solver_for_batch(
    registry: Registry,
    mut options: Options,
    problems: usize,
) -> Result<Solver, SolveError> {
    let side_by_side = options.thread_count().min(problems).max(1) as u64;
    options.limits.memory = options.limits.memory.or_else(|| Some(spare_memory()? / side_by_side));
    Solver::with_registry(registry, options)
}

/// The number after `key` on its line of a table such as `/proc/self/status`.
fn value(table: &str, key: &str) -> Option<u64> {
    table.lines().find_map(|line| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok())
}

/// The least room in any of the process's `groups` or in one that encloses them, as Slurm, systemd and
/// containers set up. A group's cache of files does not count as used, since it would be given up. Its
/// shared memory does, such as the files in `/dev/shm`, although the system lists that as cache too.
fn free_in_control_groups(groups: &str, root: &Path) -> Option<u64> {
    const USED: &[&str] =
        &["anon ", "shmem ", "kernel_stack ", "pagetables ", "slab_unreclaimable ", "sock "];
    const USED_IN_VERSION_1: &[&str] = &["total_rss ", "total_shmem "];
    let free_in = |line: &str| -> Option<u64> {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (root, limits, used): (_, &[&str], &[&str]) = match controllers {
            "" => (root.to_owned(), &["memory.max", "memory.high"], USED),
            _ if controllers.split(',').any(|it| it == "memory") => {
                (root.join("memory"), &["memory.limit_in_bytes"], USED_IN_VERSION_1)
            }
            _ => return None,
        };
        let free = |group: &Path| -> Option<u64> {
            let read = |name: &str| read_to_string(root.join(group).join(name)).unwrap_or_default();
            let limit: u64 = limits.iter().filter_map(|name| value(&read(name), "")).min()?;
            let stat: String = read("memory.stat");
            Some(limit.saturating_sub(used.iter().filter_map(|key| value(&stat, key)).sum()))
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(free).min()
    };
    groups.lines().filter_map(free_in).min()
}

/// What nodes may take under `ulimit -v` or `ulimit -d`. Those count memory that is only reserved: an
/// array reserves up to twice what it holds, and the allocator reserves a heap for each thread.
fn within_address_space() -> Option<u64> {
    const THREAD_HEAP: u64 = 72 << 20;
    let [limits, status] =
        ["limits", "status"].map(|it| read_to_string(format!("/proc/self/{it}")));
    let (limits, status) = (limits.ok()?, status.ok()?);
    let free = |(limit, used): (&str, &str)| {
        Some(value(&limits, limit)?.saturating_sub(value(&status, used)? << 10))
    };
    let free: u64 = [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(free)
        .min()?;
    let threads: u64 = 3 + std::thread::available_parallelism().map_or(1, usize::from) as u64;
    Some((free.saturating_sub(threads * THREAD_HEAP) / 3).max(free / 16))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_tightest_enclosing_group_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, text) in [
            ("slurm/memory.max", "9000\n"),
            ("slurm/job/memory.max", "1000\n"),
            ("slurm/job/memory.stat", "file 700\nanon 200\nanon_thp 9\nshmem 50\npagetables 5\n"),
            ("slurm/job/step/memory.max", "max\n"),
            ("memory/job/memory.limit_in_bytes", "500\n"),
            ("memory/job/memory.stat", "rss 1\nshmem 2\ntotal_rss 100\ntotal_shmem 30\n"),
            ("memory/job/step/memory.limit_in_bytes", "9223372036854771712\n"),
        ] {
            let path = root.path().join(file);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        let free = |groups| super::free_in_control_groups(groups, root.path());
        assert_eq!(free("0::/slurm/job/step\n"), Some(745));
        assert_eq!(free("5:cpu:/other\n4:memory:/job/step\n0::/\n"), Some(370));
        assert_eq!(free("0::/elsewhere\n"), None);
    }
}

//! What the machine has to offer.

use bytesize::ByteSize;
use puzzle_report::internal::text::counted;

/// Three quarters of what the machine or container has free, where the system says.
pub fn spare_memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A container's own "free" leaves out its page cache, which it would give up.
    let container =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free: u64 = system.available_memory().min(container.unwrap_or(u64::MAX));
    (free > 0).then_some(free / 4 * 3)
}

/// The processor, memory and system, in a line.
pub(crate) fn description() -> String {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    format!(
        "{}, {}, {}, {} {}",
        system.cpus().first().map_or("unknown processor", |cpu| cpu.brand().trim()),
        counted(system.cpus().len() as u64, "core"),
        ByteSize(system.total_memory()),
        std::env::consts::OS,
        std::env::consts::ARCH,
    )
}

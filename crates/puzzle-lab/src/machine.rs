//! Describes the machine, for the record of a comparison.

use bytesize::ByteSize;
use puzzle_report::text::counted;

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

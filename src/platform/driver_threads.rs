//! Gives each of a software driver's threads a core of its own.
//!
//! They wake together for every pass, while the thread that wakes them still runs. Linux then often
//! puts two on one core and leaves another idle, and a long pass takes twice as long.

use crate::render::Gpu;

/// The threads name themselves when they first run, so it is too early as the device opens.
pub fn spread_driver_threads(gpu: &Gpu) {
    if gpu.is_software() {
        #[cfg(target_os = "linux")]
        linux::spread("llvmpipe-")
            .unwrap_or_else(|error| log::debug!("The driver's threads stay as they are: {error}"));
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{fs, io};

    use rustix::thread::{CpuSet, Pid, sched_getaffinity, sched_setaffinity};

    /// Pins the threads whose names start with `prefix`, if there is one for each core. With fewer,
    /// each finds an idle core by itself.
    pub fn spread(prefix: &str) -> io::Result<()> {
        let (threads, cores) = (threads_named(prefix)?, allowed_cores()?);
        if threads.len() != cores.len() {
            let (threads, cores) = (threads.len(), cores.len());
            return Err(io::Error::other(format!("there are {threads} for {cores} cores")));
        }
        for (thread, core) in threads.into_iter().zip(cores) {
            let mut only = CpuSet::new();
            only.set(core);
            sched_setaffinity(Some(thread), &only)?;
        }
        Ok(())
    }

    fn allowed_cores() -> io::Result<Vec<usize>> {
        let allowed = sched_getaffinity(None)?;
        Ok((0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect())
    }

    fn threads_named(prefix: &str) -> io::Result<Vec<Pid>> {
        let is_wanted = |task: &fs::DirEntry| {
            fs::read_to_string(task.path().join("comm")).is_ok_and(|name| name.starts_with(prefix))
        };
        let id = |task: fs::DirEntry| Pid::from_raw(task.file_name().to_str()?.parse().ok()?);
        Ok(fs::read_dir("/proc/self/task")?.flatten().filter(is_wanted).filter_map(id).collect())
    }

    #[cfg(test)]
    mod tests {
        use std::sync::Barrier;
        use std::thread;

        use super::*;

        /// The cores that each of `count` threads may use, once they have been spread.
        fn cores_after_spreading(count: usize) -> Vec<Vec<usize>> {
            let step = Barrier::new(count + 1);
            let report = || {
                step.wait();
                step.wait();
                allowed_cores().unwrap()
            };
            thread::scope(|scope| {
                let start =
                    |_| thread::Builder::new().name("raster".into()).spawn_scoped(scope, report);
                let threads: Vec<_> = (0..count).map(start).collect();
                step.wait();
                spread("raster").ok();
                step.wait();
                threads.into_iter().map(|thread| thread.unwrap().join().unwrap()).collect()
            })
        }

        #[test]
        fn threads_are_pinned_only_when_there_is_one_for_each_core() {
            let all = allowed_cores().unwrap();
            let mut pinned = cores_after_spreading(all.len()).concat();
            pinned.sort();
            assert_eq!(pinned, all);
            assert_eq!(allowed_cores().unwrap(), all);
            for count in [all.len() - 1, all.len() + 2] {
                assert_eq!(cores_after_spreading(count), vec![all.clone(); count]);
            }
        }
    }
}

//! Ends the processes that a program has left behind outside its process group. Only Linux can.

#[cfg(target_os = "linux")]
mod linux {
    use rustix::process::{self, Pid, Signal, WaitOptions};

    /// A process that leaves the program's group becomes our child when its parent dies.
    pub struct Orphans {
        /// The children that no program started, such as a shell's `>(tee log)`, and their groups.
        spared: Vec<Pid>,
    }

    impl Orphans {
        pub fn adopt() -> Self {
            let _ = process::set_child_subreaper(Some(process::getpid()));
            let own =
                children().flat_map(|child| [Some(child), process::getpgid(Some(child)).ok()]);
            Self { spared: own.flatten().chain([process::getpgrp()]).collect() }
        }

        pub fn kill(&self) {
            let is_left = |&child: &Pid| {
                let is_spared =
                    |group| self.spared.contains(&child) || self.spared.contains(&group);
                process::getpgid(Some(child)).is_ok_and(|group| !is_spared(group))
            };
            let kill = |&child: &Pid| {
                process::kill_process(child, Signal::KILL).is_ok()
                    && process::waitpid(Some(child), WaitOptions::empty()).is_ok()
            };
            // `wait` fails once there are no children, which is nearly always at once.
            while process::wait(WaitOptions::NOHANG).is_ok()
                && children().filter(is_left).filter(kill).count() > 0
            {}
        }
    }

    fn children() -> impl Iterator<Item = Pid> {
        let own = process::getpid().to_string();
        let is_ours = move |pid: &Pid| {
            let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
            status
                .lines()
                .any(|line| line.strip_prefix("PPid:").is_some_and(|parent| parent.trim() == own))
        };
        let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        processes
            .filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
            .filter(is_ours)
    }
}

#[cfg(target_os = "linux")]
pub use linux::Orphans;

#[cfg(not(target_os = "linux"))]
pub struct Orphans;

#[cfg(not(target_os = "linux"))]
impl Orphans {
    pub fn adopt() -> Self {
        Self
    }

    pub fn kill(&self) {}
}

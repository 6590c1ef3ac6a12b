//! A fence round a program and all that it starts. When it is dropped they are ended, and so they
//! are when this process dies, in whatever way.

pub(super) use platform::Fence;

#[cfg(unix)]
mod platform {
    use std::{
        hash::{BuildHasher, RandomState},
        io::{self, Write},
        os::unix::process::CommandExt,
        process::{Child, Command, Stdio},
    };

    /// A shell waits for a line, or for the end of its input, which comes when we die. It then kills
    /// its process group. Some programs leave their group, so first it kills whatever has inherited
    /// the mark `$0` in its environment, where the system shows that.
    const WATCHMAN: &str = r#"
        trap '' HUP INT QUIT TERM USR1 USR2
        read line
        for file in $(grep -lsF "$0" /proc/[0-9]*/environ); do
            process=${file#/proc/}
            kill -s KILL "${process%/environ}"
        done
        kill -s KILL 0
    "#;

    pub struct Fence {
        watchman: Child,
    }

    impl Fence {
        /// Starts `command` inside a new fence.
        pub fn around(command: &mut Command) -> io::Result<(Self, Child)> {
            let mark = format!("ZUGZWANG_{:016X}", RandomState::new().hash_one(()));
            let watchman = Command::new("/bin/sh")
                .args(["-c", WATCHMAN, &mark])
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .process_group(0)
                .spawn()?;
            let fence = Self { watchman };
            let group = fence.watchman.id() as i32;
            let child = command.env(mark, "1").process_group(group).spawn()?;
            Ok((fence, child))
        }
    }

    impl Drop for Fence {
        fn drop(&mut self) {
            // Closing the pipe would not do, since a fork of this process may hold it too.
            // These fail only if the program has killed its own group already.
            if let Some(input) = &mut self.watchman.stdin {
                let _ = input.write_all(b"\n");
            }
            let _ = self.watchman.wait();
        }
    }
}

#[cfg(windows)]
mod platform {
    use std::{
        io,
        os::windows::io::AsRawHandle,
        process::{Child, Command},
    };

    use win32job::{ExtendedLimitInfo, Job};

    /// Windows ends the processes of such a job when its last handle closes.
    pub struct Fence {
        _job: Job,
    }

    impl Fence {
        /// Starts `command` inside a new fence.
        pub fn around(command: &mut Command) -> io::Result<(Self, Child)> {
            let job =
                Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
            let child = command.spawn()?;
            job.assign_process(child.as_raw_handle() as isize)?;
            Ok((Self { _job: job }, child))
        }
    }
}

/// WebAssembly has no processes.
#[cfg(not(any(unix, windows)))]
mod platform {
    use std::{
        io,
        process::{Child, Command},
    };

    pub struct Fence;

    impl Fence {
        pub fn around(_command: &mut Command) -> io::Result<(Self, Child)> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }
}

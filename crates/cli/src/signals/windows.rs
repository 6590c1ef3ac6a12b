use std::{io, process, thread};

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::response::respond;

/// The status with which Windows ends a process on Ctrl-C.
const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

/// Takes over the console's events, for the rest of the process's life.
#[allow(unsafe_code)]
pub(crate) fn listen() -> io::Result<()> {
    // SAFETY: the handler is a plain function, which may be called on any thread at any time.
    if unsafe { SetConsoleCtrlHandler(Some(handle), 1) } == 0 {
        return Err(io::Error::last_os_error());
    }
    Ok(())
}

/// Windows calls this on a new thread for each event.
extern "system" fn handle(event: u32) -> i32 {
    let is_closing = !matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    respond(is_closing, || process::exit(STATUS_CONTROL_C_EXIT as i32));
    if is_closing {
        // Windows would end the process as soon as this returned. It waits five seconds at most,
        // in which the command saves and exits by itself.
        loop {
            thread::park();
        }
    }
    1
}

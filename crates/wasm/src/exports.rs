//! The functions that JavaScript calls. One buffer holds first the request and then the reply.
//!
//! A panic cannot unwind in WebAssembly: it traps, and drops nothing. So nothing shared stays
//! borrowed while a request is answered, and the module can go on after one.

use std::{cell::RefCell, panic};

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Has a panic leave its message in the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn zugzwang_start() {
    panic::set_hook(Box::new(|panic| BUFFER.set(panic.to_string().into_bytes())));
}

/// Makes room for a request of so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn zugzwang_reserve(length: usize) {
    BUFFER.set(vec![0; length]);
}

/// Replaces the request in the buffer with its reply.
#[unsafe(no_mangle)]
pub extern "C" fn zugzwang_call() {
    let request = BUFFER.take();
    BUFFER.set(crate::reply(&request).into_bytes());
}

/// Where the buffer starts in the module's memory.
#[unsafe(no_mangle)]
pub extern "C" fn zugzwang_buffer() -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// The number of bytes in the buffer.
#[unsafe(no_mangle)]
pub extern "C" fn zugzwang_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}

//! What crosses to C and back: text, owned pointers and errors, but never a panic.

use std::{
    ffi::{CStr, CString, c_char},
    panic::{self, AssertUnwindSafe},
    ptr,
};

use serde_json::json;
use zugzwang_files::{InputError, refuse};

/// # Safety
/// `pointer` is null, or points to text that ends with a zero byte and outlives the result.
pub(crate) unsafe fn borrow<'a>(pointer: *const c_char, name: &str) -> Result<&'a str, InputError> {
    if pointer.is_null() {
        refuse!("the {name} is NULL; pass a string");
    }
    // SAFETY: the caller promises the zero byte.
    unsafe { CStr::from_ptr(pointer) }
        .to_str()
        .map_err(|_| InputError::new(format!("the {name} is not UTF-8")))
}

/// The JSON that `work` gives, or else `{"error": "…"}`, for [`zugzwang_free_text`].
pub(crate) fn reply(work: impl FnOnce() -> Result<String, InputError>) -> *mut c_char {
    match contain(work) {
        Ok(reply) => give(&reply),
        Err(error) => give(&json!({"error": error.to_string()}).to_string()),
    }
}

/// What `make` gives, for [`free`]. If it fails the result is null, and `error` gets the message.
///
/// # Safety
/// `error` is null or writable.
pub(crate) unsafe fn create<T>(
    error: *mut *mut c_char,
    make: impl FnOnce() -> Result<T, InputError>,
) -> *mut T {
    let made = contain(make);
    if !error.is_null() {
        let message = match &made {
            Ok(_) => ptr::null_mut(),
            Err(cause) => give(&cause.to_string()),
        };
        // SAFETY: the caller promises that it is writable.
        unsafe { error.write(message) };
    }
    match made {
        Ok(value) => Box::into_raw(Box::new(value)),
        Err(_) => ptr::null_mut(),
    }
}

/// # Safety
/// `pointer` is null, or from [`create`] and not yet freed.
pub(crate) unsafe fn free<T>(pointer: *mut T) {
    if pointer.is_null() {
        return;
    }
    // SAFETY: it came from `Box::into_raw`.
    let value = unsafe { Box::from_raw(pointer) };
    // There is no reply in which to report a failure.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(value)));
}

/// Frees a reply or a message.
///
/// # Safety
/// `text` is null, or from this library and not yet freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zugzwang_free_text(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it came from `give`.
        drop(unsafe { CString::from_raw(text) });
    }
}

/// Turns a panic, which would abort the host, into an error.
fn contain<T>(work: impl FnOnce() -> Result<T, InputError>) -> Result<T, InputError> {
    // A room is changed by replacing it whole, so one that was in use is still good afterwards.
    let payload = match panic::catch_unwind(AssertUnwindSafe(work)) {
        Ok(result) => return result,
        Err(payload) => payload,
    };
    let formatted = payload.downcast_ref::<String>().map(String::as_str);
    let cause = formatted.or(payload.downcast_ref::<&str>().copied());
    refuse!(
        "Zugzwang failed, through no fault of this call: {}",
        cause.unwrap_or("it gave no reason")
    )
}

fn give(text: &str) -> *mut c_char {
    CString::new(text.replace('\0', ""))
        .unwrap_or_default()
        .into_raw()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take(text: *mut c_char) -> String {
        // SAFETY: it came from `give`.
        unsafe { CString::from_raw(text) }.into_string().unwrap()
    }

    // As in the library, a panic that got out of this function would abort the process.
    extern "C" fn panicking_call(turn: usize) -> *mut c_char {
        reply(|| panic!("no turn {turn}"))
    }

    #[test]
    fn a_panic_in_a_call_is_an_error_reply() {
        let reply: serde_json::Value = take(panicking_call(7)).parse().unwrap();
        assert!(reply["error"].as_str().unwrap().ends_with("no turn 7"));
    }

    #[test]
    fn a_panic_in_a_constructor_is_null_and_a_message() {
        let mut error = ptr::null_mut();
        // SAFETY: `error` is writable.
        let made: *mut u8 = unsafe { create(&raw mut error, || panic!("no room")) };
        assert!(made.is_null());
        assert!(take(error).ends_with("no room"));
    }

    #[test]
    fn a_panic_while_freeing_stays_inside() {
        struct Brittle<'a>(&'a mut bool);
        impl Drop for Brittle<'_> {
            fn drop(&mut self) {
                *self.0 = true;
                panic!("broken");
            }
        }
        let mut was_dropped = false;
        let brittle = Brittle(&mut was_dropped);
        // SAFETY: the pointer is fresh from `create`.
        unsafe { free(create(ptr::null_mut(), || Ok(brittle))) };
        assert!(was_dropped);
    }
}

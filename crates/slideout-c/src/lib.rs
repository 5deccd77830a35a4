//! The request layer behind a C boundary. The doc comments here become `include/slideout.h`.

#![expect(unsafe_code, reason = "C passes raw pointers, and finds functions by their plain names")]
#![warn(clippy::undocumented_unsafe_blocks)]

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use slideout_api::{Failure, FailureKind, Game, Host};

/// A level being played.
pub struct SlideoutGame(Mutex<Game>);

/// A switch that stops searches.
pub struct SlideoutCancel(Arc<AtomicBool>);

/// Answers a request, such as `{"command": "solve", "level": "X12./..X2/.3.."}`.
///
/// # Safety
/// `request_json` is null or a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slideout_call(request_json: *const c_char) -> *mut c_char {
    // SAFETY: the caller vouches for the string, and the switch may be null.
    unsafe { slideout_call_cancellable(request_json, None) }
}

/// As `slideout_call`, but a search ends as "unknown" soon after `cancel` is set. It may be null.
///
/// # Safety
/// `request_json` is null or a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slideout_call_cancellable(
    request_json: *const c_char,
    cancel: Option<&SlideoutCancel>,
) -> *mut c_char {
    // SAFETY: the caller vouches for the string.
    let request = unsafe { text(request_json) };
    answer(|| slideout_api::call(request?, &host(cancel)))
}

/// Frees an answer. Null is ignored.
///
/// # Safety
/// `answer` came from this library, is unchanged, and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slideout_free(answer: *mut c_char) {
    if !answer.is_null() {
        // SAFETY: every answer is made by `CString::into_raw`.
        drop(unsafe { CString::from_raw(answer) });
    }
}

/// Starts a game from a request such as `{"level": "X0.1"}`, or returns null if it cannot.
///
/// Unless `answer_json` is null, it receives an answer to free: the error, or any warnings.
///
/// # Safety
/// `request_json` is null or a NUL-terminated string. `answer_json` is null or can be written.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slideout_game_new(
    request_json: *const c_char,
    answer_json: *mut *mut c_char,
) -> Option<Box<SlideoutGame>> {
    // SAFETY: the caller vouches for the string.
    let request = unsafe { text(request_json) };
    let mut handle = None;
    let started = answer(|| {
        let (game, started) = Game::start(request?, &Host::default())?;
        handle = Some(Box::new(SlideoutGame(Mutex::new(game))));
        Ok(started)
    });
    if answer_json.is_null() {
        // SAFETY: the answer was just made, and nobody else has it.
        unsafe { slideout_free(started) };
    } else {
        // SAFETY: the caller vouches for the place, and `write` does not read what was there.
        unsafe { answer_json.write(started) };
    }
    handle
}

/// Answers a request about a game, such as `{"command": "hint"}`. `cancel` may be null.
///
/// # Safety
/// `request_json` is null or a NUL-terminated string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn slideout_game_call(
    game: Option<&SlideoutGame>,
    request_json: *const c_char,
    cancel: Option<&SlideoutCancel>,
) -> *mut c_char {
    // SAFETY: the caller vouches for the string.
    let request = unsafe { text(request_json) };
    answer(|| {
        let game = game.ok_or_else(|| invalid("the game is a null pointer"))?;
        let broken = |_| Failure::new(FailureKind::Internal, "an earlier fault broke this game");
        game.0.lock().map_err(broken)?.call(request?, &host(cancel))
    })
}

/// Frees a game. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn slideout_game_free(game: Option<Box<SlideoutGame>>) {
    drop(game);
}

/// Makes a switch that is not yet set.
#[unsafe(no_mangle)]
pub extern "C" fn slideout_cancel_new() -> Box<SlideoutCancel> {
    Box::new(SlideoutCancel(Arc::default()))
}

/// Sets a switch, for good. It stops the searches that have it, now or later. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn slideout_cancel(cancel: Option<&SlideoutCancel>) {
    if let Some(SlideoutCancel(flag)) = cancel {
        flag.store(true, Ordering::Relaxed);
    }
}

/// Frees a switch. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn slideout_cancel_free(cancel: Option<Box<SlideoutCancel>>) {
    drop(cancel);
}

fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(FailureKind::Invalid, message)
}

/// # Safety
/// `string` is null, or a NUL-terminated string that outlives the result.
unsafe fn text<'a>(string: *const c_char) -> Result<&'a str, Failure> {
    if string.is_null() {
        return Err(invalid("the request is a null pointer"));
    }
    // SAFETY: it is not null, and the caller vouches for the rest.
    let string = unsafe { CStr::from_ptr(string) };
    string.to_str().map_err(|error| invalid(format!("the request is not UTF-8: {error}")))
}

fn host(cancel: Option<&SlideoutCancel>) -> Host<'static> {
    let mut host = Host::default();
    if let Some(SlideoutCancel(flag)) = cancel {
        host.budget = host.budget.cancel_on(Arc::clone(flag));
    }
    host
}

/// Turns a result, or a panic, into a string that the caller owns.
fn answer(work: impl FnOnce() -> Result<String, Failure>) -> *mut c_char {
    // A panic can leave only a game half changed, and that game's lock remembers it.
    let result = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let owned = panic.downcast_ref::<String>().map(String::as_str);
        let why = owned.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
        Err(Failure::new(FailureKind::Internal, format!("slideout has a fault: {why}")))
    });
    let json = result.unwrap_or_else(|failure| failure.to_json());
    CString::new(json).expect("JSON escapes every NUL").into_raw()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error_answer() {
        // SAFETY: `answer` has just made it by `CString::into_raw`.
        let json = unsafe { CString::from_raw(answer(|| panic!("the reason"))) };
        let expected = r#""error":"slideout has a fault: the reason","kind":"internal""#;
        assert!(json.to_str().unwrap().contains(expected));
    }

    #[test]
    fn the_header_is_current() {
        let path = |file: &str| format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
        let config = cbindgen::Config::from_file(path("cbindgen.toml")).unwrap();
        let builder = cbindgen::Builder::new().with_config(config).with_src(path("src/lib.rs"));
        let mut header = Vec::new();
        builder.generate().unwrap().write(&mut header);
        if std::env::var_os("SLIDEOUT_UPDATE").is_some() {
            std::fs::write(path("include/slideout.h"), &header).unwrap();
        }
        let kept = std::fs::read_to_string(path("include/slideout.h")).unwrap();
        assert!(kept.replace("\r\n", "\n").as_bytes() == header, "run this with SLIDEOUT_UPDATE=1");
    }
}

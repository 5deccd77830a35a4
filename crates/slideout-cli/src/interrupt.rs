//! Tidies up when Ctrl-C ends the program.

use std::sync::{Mutex, Once, PoisonError};

type Cleanup = Box<dyn FnOnce() + Send>;

static CLEANUPS: Mutex<Vec<Cleanup>> = Mutex::new(Vec::new());

/// The shells' exit code for a program ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

/// Runs `cleanup` on Ctrl-C. It should be harmless once the work that needed it is done.
pub fn on_interrupt(cleanup: impl FnOnce() + Send + 'static) {
    static HANDLER: Once = Once::new();
    let cleanups = || CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner);
    cleanups().push(Box::new(cleanup));
    HANDLER.call_once(|| {
        // Without a handler Ctrl-C still ends the program, only less tidily.
        let _ = ctrlc::set_handler(move || {
            cleanups().drain(..).for_each(|cleanup| cleanup());
            std::process::exit(INTERRUPTED);
        });
    });
}

//! Tidies up when Ctrl-C, `kill` or a closed terminal ends the program.

use std::sync::{Mutex, MutexGuard, Once, PoisonError};

type Cleanups = Vec<Box<dyn FnOnce() + Send>>;

fn cleanups() -> MutexGuard<'static, Cleanups> {
    static CLEANUPS: Mutex<Cleanups> = Mutex::new(Vec::new());
    CLEANUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn clean_up() {
    cleanups().drain(..).for_each(|cleanup| cleanup());
}

/// Runs `cleanup` if a signal ends the program. It must be harmless once its work is done.
pub fn on_interrupt(cleanup: impl FnOnce() + Send + 'static) {
    static HANDLER: Once = Once::new();
    cleanups().push(Box::new(cleanup));
    // If no handler can be set, a signal still ends the program, only less tidily.
    HANDLER.call_once(|| drop(handle_signals()));
}

/// After tidying up, the program dies of the signal itself. Only then does a shell stop its loop.
#[cfg(unix)]
fn handle_signals() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // `nohup` and a shell's `&` rely on some signals staying ignored.
    let fatal = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(|&n| !is_ignored(n));
    let mut signals = signal_hook::iterator::Signals::new(fatal)?;
    std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            clean_up();
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    })?;
    Ok(())
}

/// Whether the program was started to ignore a signal.
#[cfg(unix)]
#[expect(unsafe_code, reason = "only C's `sigaction` tells this on every Unix; macOS has no /proc")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: `sigaction` is a plain C structure, for which all zeros are valid. With no new
    // action, the call only writes the present one into it.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0
            && present.sa_sigaction == libc::SIG_IGN
    }
}

#[cfg(not(unix))]
fn handle_signals() -> Result<(), ctrlc::Error> {
    const INTERRUPTED: i32 = 130;
    ctrlc::set_handler(|| {
        clean_up();
        std::process::exit(INTERRUPTED);
    })
}

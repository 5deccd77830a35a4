//! A route as its straight runs, each in one word.

use crate::route::kernel::{SEPARATOR, Stretch};
use crate::route::tally::Step;

/// A word holds a run's step in its three low bits, and its length above them.
const ONE_STEP: u64 = 8;
/// Longer runs are split. A stretch adds to a run unchecked, and this leaves it room.
const LONGEST: u64 = 1 << 60;
const NO_RUN: u64 = Step::Wait as u64;

pub(super) struct Runs {
    /// Never empty: it starts with a wait of no steps.
    words: Vec<u64>,
}

impl Default for Runs {
    fn default() -> Self {
        Self { words: vec![NO_RUN] }
    }
}

impl Runs {
    pub fn clear(&mut self) {
        self.words.clear();
        self.words.push(NO_RUN);
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.words.clone_from(&other.words);
    }

    pub fn len(&self) -> usize {
        self.words.len() - 1
    }

    pub fn push(&mut self, step: Step, mut length: u64) {
        while length > 0 {
            let part = length.min(LONGEST);
            length -= part;
            match self.words.last_mut() {
                Some(last)
                    if *last % ONE_STEP == step as u64 && *last / ONE_STEP + part <= LONGEST =>
                {
                    *last += part * ONE_STEP;
                }
                _ => self.words.push(part * ONE_STEP + step as u64),
            }
        }
    }

    /// Whether a random move starts a new run cannot be predicted, so this does not branch on it.
    pub fn push_stretch(&mut self, stretch: &Stretch) {
        let mut run = self.words.pop().unwrap_or(NO_RUN);
        let mut last_code = run % ONE_STEP;
        let mut ended = [0; 64];
        for bytes in stretch.bytes.chunks(ended.len()) {
            let mut count = 0;
            for code in bytes.iter().map(|&byte| stretch.charset.code(byte)) {
                if code != SEPARATOR {
                    let code = u64::from(code);
                    ended[count % 64] = run;
                    count += usize::from(code != last_code);
                    run = std::hint::select_unpredictable(code == last_code, run, code) + ONE_STEP;
                    last_code = code;
                }
            }
            self.words.extend_from_slice(&ended[..count]);
        }
        self.words.push(run);
    }

    /// Each run's step and length.
    pub fn iter(&self) -> impl Iterator<Item = (Step, u64)> {
        let step = |word: u64| Step::ALL[(word % ONE_STEP).min(NO_RUN) as usize];
        self.words.iter().map(move |&word| (step(word), word / ONE_STEP))
    }

    /// The runs that are not waits.
    pub fn moves(&self) -> impl Iterator<Item = (Step, u64)> {
        self.iter().filter(|&(step, _)| step != Step::Wait)
    }
}

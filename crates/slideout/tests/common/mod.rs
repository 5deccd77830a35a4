//! Helpers that the library's tests share.
#![allow(dead_code, reason = "each test binary uses some of them")]

pub mod simulation;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The text of a corpus file, or `None` when `SLIDEOUT_CORPUS` is not set.
pub fn corpus(file: &str) -> Option<String> {
    let path = std::path::PathBuf::from(std::env::var_os("SLIDEOUT_CORPUS")?).join(file);
    Some(
        std::fs::read_to_string(&path)
            .unwrap_or_else(|error| panic!("{}: {error}", path.display())),
    )
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

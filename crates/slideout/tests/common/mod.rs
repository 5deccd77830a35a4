//! Helpers that the library's tests share.

pub mod simulation;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

/// The text of a corpus file, for tests marked `#[ignore = "needs the corpus"]`.
pub fn corpus(file: &str) -> String {
    let folder = std::env::var("SLIDEOUT_CORPUS").expect("SLIDEOUT_CORPUS names the corpus");
    let path = format!("{folder}/{file}");
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

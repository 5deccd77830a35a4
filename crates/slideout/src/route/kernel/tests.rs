//! Holds the kernel against a scalar twin, on every instruction set that this processor has.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::route::Notation;

/// A set, its moves in the order of [`Step::ALL`], and all of its bytes, the moves first.
type Set = (&'static Charset, &'static [u8], &'static [u8]);

fn sets() -> [Set; 5] {
    let of = |notation| Charset::of(notation).unwrap();
    [
        (of(Notation::Plain), b"UDLR", b"UDLRudlr \t\r\n"),
        (of(Notation::Letters), b"UDLRW", b"UDLRudlrWw \t\r\n,;"),
        (of(Notation::Compass), b"NSWE", b"NSWEnswe \t\r\n,;"),
        (of(Notation::Freeman), b"1320", b"01230123 \t\r\n,;"),
        (of(Notation::Arrows), b"^V<>", b"^V<>^v<> \t\r\n,;"),
    ]
}

fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(
        [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
            .into_iter()
            .flatten(),
    );
    levels
}

fn twin((_, moves, accepted): Set, bytes: &[u8]) -> (usize, Tally) {
    let bytes = bytes.split(|byte| !accepted.contains(byte)).next().unwrap_or_default();
    let count = |letter| bytes.iter().filter(|byte| byte.eq_ignore_ascii_case(&letter)).count();
    let [up, down, left, right, wait] =
        [0, 1, 2, 3, 4].map(|step| moves.get(step).map_or(0, |&byte| count(byte) as i64));
    let steps = (up + down + left + right + wait) as u64;
    (bytes.len(), Tally { x: right - left, y: down - up, steps })
}

fn random(alphabet: &[u8], length: usize) -> Vec<u8> {
    let mut rng = ChaCha8Rng::seed_from_u64(length as u64);
    (0..length).map(|_| alphabet[rng.random_range(0..alphabet.len())]).collect()
}

fn agree(set: Set, bytes: &[u8]) {
    let expected = twin(set, bytes);
    for level in levels() {
        assert_eq!(set.0.prefix_at(level, bytes), expected, "{level:?}, {} bytes", bytes.len());
    }
}

#[test]
fn every_short_length_and_offset() {
    for set in sets() {
        for text in [random(&set.2[..8], 700), random(set.2, 700)] {
            for offset in 0..64 {
                (0..=620).for_each(|length| agree(set, &text[offset..offset + length]));
            }
        }
    }
}

#[test]
fn every_byte_value_in_every_part_of_a_block() {
    for set in sets() {
        for clean in [random(&set.2[..8], 900), random(set.2, 900)] {
            for byte in 0..=255 {
                for at in (usize::from(byte) % 23..clean.len()).step_by(23) {
                    let mut text = clean.clone();
                    text[at] = byte;
                    agree(set, &text);
                }
            }
        }
    }
}

#[test]
fn counters_hold_the_largest_blocks() {
    for set in sets().into_iter().take(4) {
        let [_, down, left, right] = [0, 1, 2, 3].map(|step| set.1[step]);
        for pattern in [&[right][..], &[down], &[left], &[right, right, right, b'\n']] {
            agree(set, &pattern.repeat(3 * LARGEST_BLOCK / pattern.len()));
        }
        let mut text = random(set.2, 3 * LARGEST_BLOCK);
        for at in [700_001, 400_000, 262_143, 19_000] {
            text[at] = b'?';
            agree(set, &text);
        }
    }
}

#[test]
fn each_kind_of_line_end_counts_once() {
    let mut texts: Vec<_> = (0..300).chain([40_000]).map(|n| random(b"R\r\n", n)).collect();
    texts.push(vec![b'\n'; 40_000]);
    for text in texts {
        let text = String::from_utf8(text).unwrap();
        let expected = text.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
        for level in levels() {
            assert_eq!(dispatch!(level, simd => count_line_ends(simd, text.as_bytes())), expected);
        }
    }
}

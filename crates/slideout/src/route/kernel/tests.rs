//! Holds the kernel against a scalar twin, on every instruction set that this processor has.

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const SETS: [(&Charset, &[u8]); 2] =
    [(&PLAIN, b"UDLRudlr \t\r\n"), (&LETTERS, b"UDLRudlrWw \t\r\n,;")];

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

fn twin(accepted: &[u8], bytes: &[u8]) -> (usize, Tally) {
    let bytes = bytes.split(|byte| !accepted.contains(byte)).next().unwrap_or_default();
    let count = |letter| bytes.iter().filter(|byte| byte.eq_ignore_ascii_case(&letter)).count();
    let [up, down, left, right, wait] = b"UDLRW".map(|letter| count(letter) as i64);
    let steps = (up + down + left + right + wait) as u64;
    (bytes.len(), Tally { x: right - left, y: down - up, steps })
}

fn random(alphabet: &[u8], length: usize) -> Vec<u8> {
    let mut rng = ChaCha8Rng::seed_from_u64(length as u64);
    (0..length).map(|_| alphabet[rng.random_range(0..alphabet.len())]).collect()
}

fn agree((set, accepted): (&Charset, &[u8]), bytes: &[u8]) {
    let expected = twin(accepted, bytes);
    for level in levels() {
        assert_eq!(set.prefix_at(level, bytes), expected, "{level:?}, {} bytes", bytes.len());
    }
}

#[test]
fn every_short_length_and_offset() {
    for set in SETS {
        for text in [random(&set.1[..8], 700), random(set.1, 700)] {
            for offset in 0..64 {
                (0..=620).for_each(|length| agree(set, &text[offset..offset + length]));
            }
        }
    }
}

#[test]
fn every_byte_value_in_every_part_of_a_block() {
    for set in SETS {
        for clean in [random(&set.1[..8], 900), random(set.1, 900)] {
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
    for set in SETS {
        for pattern in [&b"R"[..], b"d", b"L", b"RRRRRRR\n"] {
            agree(set, &pattern.repeat(3 * LARGEST_BLOCK / pattern.len()));
        }
        let mut text = random(set.1, 3 * LARGEST_BLOCK);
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

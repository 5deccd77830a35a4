//! Moves the bits of a word about, a byte at a time.

use crate::search::packed_key::Key;

/// For each byte of a word and each of its values, the image.
pub(super) struct BitPermutation<K>(Vec<[K; 256]>);

impl<K: Key> BitPermutation<K> {
    /// `images` says where each bit goes.
    pub(super) fn new(images: &[usize]) -> Self {
        let table = |images: &[usize]| {
            std::array::from_fn(|byte| {
                let bits = images
                    .iter()
                    .enumerate()
                    .map(|(bit, image)| (byte as u128 >> bit & 1) << image);
                K::truncate(bits.sum())
            })
        };
        Self(images.chunks(8).map(table).collect())
    }

    #[inline]
    pub(super) fn apply(&self, word: K) -> K {
        let bytes = word.into().to_le_bytes();
        let parts = self.0.iter().zip(&bytes[..size_of::<K>()]);
        parts.fold(K::default(), |image, (table, &byte)| image ^ table[usize::from(byte)])
    }
}

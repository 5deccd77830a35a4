//! Lets a value be written with the ids of its pieces in place of their indices.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::Level;

/// A value whose piece indices refer to a level.
pub(super) struct Named<'a, T: ?Sized>(pub(super) &'a Level, pub(super) &'a T);

/// Writes its keys into an object that may hold other keys too.
pub(super) trait Entries {
    fn write<M: SerializeMap>(&self, level: &Level, map: &mut M) -> Result<(), M::Error>;
}

impl<T: Entries> Serialize for Named<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.1.write(self.0, &mut map)?;
        map.end()
    }
}

impl<T: Entries> Serialize for Named<'_, [T]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.1.iter().map(|item| Named(self.0, item)))
    }
}

pub(super) fn ids<'a>(level: &'a Level, pieces: &[usize]) -> Vec<&'a str> {
    pieces.iter().map(|&piece| level.piece(piece).id()).collect()
}

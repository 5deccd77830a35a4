//! Each mechanic by itself.

//! Keeps the memory that the process holds close to what its searches hold.

/// Makes the allocator give large blocks back to the system as soon as they are freed.
///
/// By default glibc keeps freed blocks of up to 32 MiB for the thread that freed them. Tables that
/// a search has outgrown then stay in memory, outside every budget: under `--max-memory 200M
/// --threads 4`, six 15-puzzles peaked at up to 498 MiB without this setting, and 190 MiB with it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "only C's `mallopt` changes this setting")]
pub fn return_large_blocks() {
    // SAFETY: `mallopt` takes plain numbers, and is called before any other thread starts.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20);
        // Without some slack, a pack of small levels would shrink and grow the heap for each.
        libc::mallopt(libc::M_TRIM_THRESHOLD, 4 << 20);
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn return_large_blocks() {}

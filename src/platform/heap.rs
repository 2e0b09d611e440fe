//! Tunes the C library's allocator, which a software driver shares.

/// A software driver takes a few megabytes for each pass's triangles, and frees them after it. If
/// glibc hands them back to the kernel each time, getting them again is a seventh of a whole frame.
///
/// This also keeps large blocks off the heap from now on, so it must come before any is allocated.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it takes no pointer, and only sets a threshold under the allocator's own lock.
    unsafe {
        libc::mallopt(libc::M_TRIM_THRESHOLD, 32 << 20);
    }
}

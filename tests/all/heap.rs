//! The game's allocator, which can also count what is in use. The size of the process is no measure
//! of a leak, since an allocator keeps much of what it has been given back.

use mimalloc::MiMalloc;
use std::alloc::{GlobalAlloc, Layout};
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};

/// Each thread allocates from pages of its own, so with a count for each run of pages, threads
/// seldom wait for each other.
const COUNTS: usize = 256;
const PAGE_BYTES: usize = 1 << 16;

#[repr(align(64))]
struct Count(AtomicIsize);

static BYTES: [Count; COUNTS] = [const { Count(AtomicIsize::new(0)) }; COUNTS];
static IS_COUNTING: AtomicBool = AtomicBool::new(false);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn count(block: *mut u8, bytes: isize) -> *mut u8 {
    if IS_COUNTING.load(Relaxed) {
        BYTES[block.addr() / PAGE_BYTES % COUNTS]
            .0
            .fetch_add(bytes, Relaxed);
    }
    block
}

// SAFETY: every call is passed on as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(unsafe { MiMalloc.alloc(layout) }, layout.size() as isize)
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(
            unsafe { MiMalloc.alloc_zeroed(layout) },
            layout.size() as isize,
        )
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let growth = size as isize - layout.size() as isize;
        count(unsafe { MiMalloc.realloc(block, layout, size) }, growth)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { MiMalloc.dealloc(count(block, -(layout.size() as isize)), layout) }
    }
}

pub fn start_counting() {
    IS_COUNTING.store(true, Relaxed);
}

/// More than when the counting began.
pub fn in_use_mb() -> f64 {
    let bytes: isize = BYTES.iter().map(|count| count.0.load(Relaxed)).sum();
    bytes as f64 / (1024.0 * 1024.0)
}

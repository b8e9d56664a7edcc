//! The allocator of the command. The library leaves the choice to its user.

use std::alloc::{GlobalAlloc, Layout, System};

use mimalloc::MiMalloc;

/// Generating makes and frees millions of small blocks, at which mimalloc is faster. TableGen's tables are a
/// few large ones, which the system grows without a copy, where mimalloc would hold several times the memory.
struct BySize;

#[global_allocator]
static ALLOCATOR: BySize = BySize;

fn is_small(size: usize) -> bool {
    size < 64 << 10
}

// SAFETY: a block's size alone picks its allocator, and callers give the size that it was made with.
unsafe impl GlobalAlloc for BySize {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are passed on.
        unsafe {
            if is_small(layout.size()) {
                MiMalloc.alloc(layout)
            } else {
                System.alloc(layout)
            }
        }
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block came from the allocator for this size.
        unsafe {
            if is_small(layout.size()) {
                MiMalloc.dealloc(block, layout)
            } else {
                System.dealloc(block, layout)
            }
        }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the block came from the allocator for its old size, and the caller promises that the new
        // size makes a layout. A new block overlaps no other, and both hold the bytes that are copied.
        unsafe {
            match (is_small(layout.size()), is_small(size)) {
                (true, true) => MiMalloc.realloc(block, layout, size),
                (false, false) => System.realloc(block, layout, size),
                _ => {
                    let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                    if !moved.is_null() {
                        moved.copy_from_nonoverlapping(block, layout.size().min(size));
                        self.dealloc(block, layout);
                    }
                    moved
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_block_keeps_its_bytes_as_it_changes_allocator() {
        let mut numbers = Vec::new();
        (0..100_000_u32).for_each(|number| numbers.push(number));
        assert!(numbers.iter().copied().eq(0..100_000));
        numbers.truncate(100);
        numbers.shrink_to_fit();
        assert!(numbers.into_iter().eq(0..100));
    }
}

//! Makes the guide's calls, one for each line of its input.
//!
//! A line has the buffers, or `-`, and then each operand, as bytes in hexadecimal. It prints the outputs likewise.

#![allow(unused)]

use std::io::stdin;
use std::{ptr, slice};

const FIRST_ADDRESS: usize = 0x2000_0000;
const SPACING: usize = 0x1_0000;
const BUFFERS: usize = 3;
const BUFFER_BYTES: usize = 512;

const CALLS: &[fn(&mut Io)] = include!("calls.in");

struct Io {
    operands: std::vec::IntoIter<Vec<u8>>,
    printed: String,
}

impl Io {
    fn take<T>(&mut self) -> T {
        let bytes = self.operands.next().unwrap();
        assert_eq!(bytes.len(), size_of::<T>());
        // SAFETY: the sizes agree, and a `bool` is given as 0 or 1.
        unsafe { bytes.as_ptr().cast::<T>().read_unaligned() }
    }

    fn give<T>(&mut self, value: &T) {
        // SAFETY: no result has padding.
        let bytes = unsafe { slice::from_raw_parts(ptr::from_ref(value).cast(), size_of::<T>()) };
        self.printed += &format!(" {}", encode(bytes));
    }
}

fn encode(bytes: &[u8]) -> String {
    bytes.iter().map(|it| format!("{it:02x}")).collect()
}

fn decode(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[2 * at..][..2], 16).unwrap();
    (0..text.len() / 2).map(byte).collect()
}

/// Makes the addresses in the examples real.
fn map_buffers() -> *mut u8 {
    const READ_WRITE: i32 = 3;
    const PRIVATE_ANONYMOUS_FIXED_NOREPLACE: i32 = 0x10_0022;
    unsafe extern "C" {
        fn mmap(at: usize, size: usize, access: i32, flags: i32, file: i32, from: i64) -> *mut u8;
    }
    let flags = PRIVATE_ANONYMOUS_FIXED_NOREPLACE;
    // SAFETY: with these flags it replaces nothing.
    let start = unsafe { mmap(FIRST_ADDRESS, BUFFERS * SPACING, READ_WRITE, flags, -1, 0) };
    assert_eq!(start.addr(), FIRST_ADDRESS);
    start
}

fn main() {
    let start = map_buffers();
    // SAFETY: it is mapped, and no slice lives across a call.
    let buffer =
        |index| unsafe { slice::from_raw_parts_mut(start.add(index * SPACING), BUFFER_BYTES) };
    for (call, line) in CALLS.iter().zip(stdin().lines()) {
        let mut operands = Vec::from_iter(line.unwrap().split(' ').map(decode)).into_iter();
        let memory = operands.next().unwrap();
        for (index, bytes) in memory.chunks(BUFFER_BYTES).enumerate() {
            buffer(index).copy_from_slice(bytes);
        }
        let printed = String::new();
        let mut io = Io { operands, printed };
        call(&mut io);
        let memory = match memory.is_empty() {
            true => "-".to_owned(),
            false => (0..BUFFERS).map(|it| encode(buffer(it))).collect(),
        };
        println!("{memory}{}", io.printed);
    }
}

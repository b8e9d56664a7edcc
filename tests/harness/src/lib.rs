//! Cross compilers, QEMU and measurement for the tests.

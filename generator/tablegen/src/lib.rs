//! Reads LLVM TableGen source into records.

//! AArch64 target parser and function multiversioning.

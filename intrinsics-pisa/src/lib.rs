//! Intel PISA intrinsics.

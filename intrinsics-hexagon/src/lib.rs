//! Qualcomm Hexagon intrinsics.

//! Arm Custom Datapath Extension intrinsics.

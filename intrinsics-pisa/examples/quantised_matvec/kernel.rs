use intrinsics_pisa::*;

/// The number of values in a block.
pub const BLOCK: usize = 32;

element! {
    /// 32 weights of four bits. Each stands for `scale * (nibble - 8)`.
    #[derive(Clone, Copy)]
    #[repr(C)]
    pub struct Weights {
        pub scale: F16,
        /// The low nibbles of the 16 bytes are the first 16 weights, and the high ones the rest.
        pub nibbles: [u32; 4],
    }

    /// 32 values of eight bits. Each stands for `scale * byte`.
    #[derive(Clone, Copy)]
    #[repr(C)]
    pub struct Activations {
        pub scale: F16,
        pub bytes: [u32; 8],
    }
}

fn dot(weights: Weights, activations: Activations) -> f32 {
    let mut sum = 0;
    for (word, nibbles) in weights.nibbles.into_iter().enumerate() {
        for half in 0..2 {
            let bytes = activations.bytes[word + 4 * half];
            sum = dp4a_us::<false>(sum, nibbles >> (4 * half) & 0x0f0f_0f0f, bytes);
            // Each weight is 8 less than its nibble.
            sum = dp4a_ss::<false>(sum, I8x4::splat(-8).to_bits(), bytes);
        }
    }
    fmul_full::<RE, false, _>(weights.scale, activations.scale) * sum as f32
}

/// `product = matrix * vector`, with a work-group of one sub-group for each row.
pub fn matvec(matrix: Global<Weights>, vector: Global<Activations>, product: Global<f32>) {
    let row = matrix.slice_at(group_id_x() as usize * vector.len(), vector.len());
    let mut sum = 0.0;
    for block in (lane_id()..row.len() as u32).step_by(32) {
        sum += dot(row.load_at(block), vector.load_at(block));
    }
    // PISA has no reduction that adds floats.
    for distance in [16, 8, 4, 2, 1] {
        sum += shfl::<SHFL_XOR, false, _>(sum, distance, u32::MAX, 0.0);
    }
    if lane_id() == 0 {
        product.store_at(group_id_x(), sum);
    }
}

//! Detection on Windows, against the numbers in Microsoft's page on `IsProcessorFeaturePresent`.

use intrinsics_aarch64::cpu::from_windows;
use intrinsics_aarch64::target::FmvFeatures;

/// Each `PF_ARM_*` constant that tells of a feature, with the features that it shows by itself.
const DOCUMENTED: [(u32, &str, &str); 28] = [
    (18, "VFP_32_REGISTERS", "fp"),
    (19, "NEON", "simd"),
    (30, "V8_CRYPTO", "aes sha2"),
    (31, "V8_CRC32", "crc"),
    (34, "V81_ATOMIC", "lse"),
    (43, "V82_DP", "dotprod"),
    (44, "V83_JSCVT", "jscvt"),
    (45, "V83_LRCPC", "rcpc"),
    (46, "SVE", "sve fp16"),
    (47, "SVE2", "sve2"),
    (49, "SVE_AES", ""),
    (50, "SVE_PMULL128", ""),
    (51, "SVE_BITPERM", "sve2-bitperm"),
    (52, "SVE_BF16", "bf16"),
    (55, "SVE_SHA3", "sve2-sha3 sha3"),
    (56, "SVE_SM4", "sve2-sm4 sm4"),
    (57, "SVE_I8MM", "i8mm"),
    (58, "SVE_F32MM", "f32mm"),
    (59, "SVE_F64MM", "f64mm"),
    (64, "SHA3", ""),
    (65, "SHA512", ""),
    (66, "V82_I8MM", "i8mm"),
    (67, "V82_FP16", "fp16"),
    (68, "V86_BF16", "bf16"),
    (70, "SME", "sme fp16 bf16"),
    (71, "SME2", "sme2"),
    (85, "SME_F64F64", "sme-f64f64"),
    (86, "SME_I16I64", "sme-i16i64"),
];

#[test]
fn each_number_shows_its_features_and_no_other() {
    for number in 0..128 {
        let row = DOCUMENTED.iter().find(|row| row.0 == number);
        let names = row.map_or("", |row| row.2).split_whitespace();
        let expected: FmvFeatures = names.map(|name| name.parse().unwrap()).collect();
        assert_eq!(from_windows(|it| it == number), expected, "{number}");
    }
}

#[test]
fn a_version_is_chosen_once_its_own_constants_are_reported() {
    for (version, constants) in [
        ("sve", "SVE"),
        ("sve2", "SVE SVE2"),
        ("f64mm", "SVE SVE_F64MM"),
        ("sve2-aes", "SVE SVE2 SVE_AES SVE_PMULL128"),
        ("sve2-bitperm", "SVE SVE2 SVE_BITPERM"),
        ("sve2-sha3", "SVE SVE2 SVE_SHA3"),
        ("sve2-sm4", "SVE SVE2 SVE_SM4"),
        ("sha3", "SHA3 SHA512"),
        ("sme2", "SME SME2"),
        ("sme-i16i64", "SME SME_I16I64"),
    ] {
        let can_run_without = |missing: &str| {
            let base = ["VFP_32_REGISTERS", "NEON", "V8_CRYPTO"].into_iter();
            let reported =
                Vec::from_iter(base.chain(constants.split(' ')).filter(|&it| it != missing));
            let is_present = |number| {
                let mut rows = DOCUMENTED.iter();
                rows.any(|row| row.0 == number && reported.contains(&row.1))
            };
            from_windows(is_present).is_superset_of(version.parse().unwrap())
        };
        assert!(can_run_without(""), "{version}");
        assert!(!constants.split(' ').any(can_run_without), "{version}");
    }
}

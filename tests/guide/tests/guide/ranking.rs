//! A search of our crates puts first what it means.

use intrinsics_guide_tests::{Browser, file_url};
use intrinsics_harness::{Result, Suite, ensure};
use serde_json::json;

use crate::{in_browser, our_site};

pub fn add(suite: &mut Suite) {
    in_browser(suite, "ranking::a_query_finds_what_it_means", meanings);
    in_browser(suite, "ranking::a_name_finds_itself", names);
}

/// Model-labelled: each query, a pattern for its first result, and patterns that must each be among the first ten.
#[rustfmt::skip]
const JUDGEMENTS: &[(&str, &str, &[&str])] = &[
    // Names, in Rust and in C, as they are pasted.
    ("Q6_Vh_vmpy_VhVh_s1_rnd_sat", "Q6_Vh_vmpy_VhVh_s1_rnd_sat", &[]),
    ("q6_r_add_rr", "Q6_R_add_RR", &["Q6_R_add_RR_sat"]),
    ("vmpy_VhVh_s1", "Q6_Vh_vmpy_VhVh_s1_rnd_sat", &[]),
    ("__arm_cx3da", "cx3da", &[]),
    ("pisa_fadd_f16", "fadd", &[]),
    ("vcx2q::<0, 5, _>(v)", "vcx2q", &[]),
    ("__builtin_HEXAGON_V6_vmpyhvsrs_128B", "Q6_Vh_vmpy_VhVh_s1_rnd_sat", &[]),
    ("vqaddq_m", "vqaddq_m_.*", &["vqaddq_m_s16"]),
    // Mnemonics.
    ("vqadd.s16", "vqaddq_s16", &["vqaddq_n_s16"]),
    ("vqrdmulh", r"vqrdmulhq_s\d+", &[]),
    ("vmpyi", "Q6_V._vmpyi_.*", &[]),
    ("vcx3a", "vcx3.*a.*", &["vcx3qa"]),
    ("Vd32.h=vadd(Vu32.h,Vv32.h):sat", "Q6_Vh_vadd_VhVh_sat", &[]),
    // Plain words.
    ("saturating add", r"vqaddq_[su]\d+|Q6_._add_.._sat", &[r"vqaddq_[su]\d+", "Q6_._add_.._sat", r"Q6_V\w+_vadd_\w+_sat"]),
    ("add with saturation s16", "vqaddq_s16|Q6_Vh_vadd_VhVh_sat", &["vqaddq_s16", "Q6_Vh_vadd_VhVh_sat"]),
    ("hvx saturating subtract bytes", "Q6_Vu?b_vsub_Vu?bVu?b_sat", &[]),
    ("pisa saturating add f16", "fadd", &[]),
    ("helium add f32", "vaddq_f32", &[]),
    ("add", r"vaddq_.\d+|Q6_._add_(RR|PP)|[if]add", &[r"vaddq_.\d+", "Q6_._add_(RR|PP)"]),
    ("sub", r"vsubq_.\d+|Q6_._sub_..|[if]sub", &[]),
    ("multiply high", r"vmulhq_.\d+|Q6_R_mpy_RR", &[]),
    ("q15 multiply", r"vqr?dmulhq_s16|Q6_\w+_v?mpyh?_\w+_s1_sat", &["vqdmulhq_s16", "vqrdmulhq_s16"]),
    ("multiply accumulate", r"vmlaq_n_.\d+|Q6_._mpyi?acc_RR|vfmaq_f\d+|fma|smad", &[r"vmlaq_n_.\d+", "Q6_._mpyi?acc_RR"]),
    ("fused multiply add", r"vfmaq_f\d+|fma|Q6_R_sfmpyacc_RR", &[]),
    ("dot product", r"vmladava?q_.*|Q6_\w+_v[dr]mpy.*|dp4a_..", &[r"vmladava?q_.\d+", "dp4a_.."]),
    ("absolute difference", r"vabdq_.\d+|Q6_\w+_vabsdiff.*", &[r"vabdq_.\d+", r"Q6_V\w+_vabsdiff_.*"]),
    ("sum of absolute differences", r"vabavq_.\d+|Q6_P_vrsadub_PP", &[]),
    ("count leading zeros", r"vclzq_.\d+|Q6_R_cl0_.", &[r"vclzq_.\d+", "Q6_R_cl0_R"]),
    ("population count", r"Q6_\w+_v?popcount_.*", &[]),
    ("maximum", r"vmaxq_.\d+|[suf]max|Q6_._max_..", &[]),
    ("average", r"Q6_\w+_vavg.*|vr?haddq_.\d+", &[r"vr?haddq_.\d+", r"Q6_\w+_vavg.*"]),
    ("rounding shift right i16", "vrshrq_n_s16|Q6_P_vasrh_PI_rnd", &["vrshrq_n_s16"]),
    ("table lookup", r"Q6_\w+_vlut\d+_.*", &[]),
    ("broadcast", r"vdupq_n_.*|Q6_\w+_vsplat.*", &["vdupq_n_.*", r"Q6_\w+_vsplat_R"]),
    ("shuffle", r"shfl|Q6_\w+_(v?shuff|swiz|vr?delta).*", &[]),
    ("bitwise and", r"vandq_.\d+|Q6_._v?and_(RR|PP|VV)", &[]),
    ("compare equal", r"vcmpeqq_.\d+|Q6_\w+_v?cmp_eq_.*", &[]),
    ("horizontal sum", r"vaddvq_.\d+|Q6_\w+_vradd.*", &[]),
    ("f32 to i32", "vcvt.?q_s32_f32|Q6_R_convert_sf2w_R|fptosi_rnd", &["vcvtq_s32_f32"]),
    ("i32 to f32", "vcvtq_f32_s32|Q6_R_convert_w2sf_R|sitofp", &["vcvtq_f32_s32"]),
    ("minimum across vector", r"vminvq_.\d+|Q6_P_vrmin.*", &[]),
    ("predicated multiply f32", "vmulq_[mx]_f32", &[]),
    ("rounding average u8", "vrhaddq_u8|Q6_.*_rnd", &["vrhaddq_u8"]),
    ("square root", "fsqrt_.*", &[]),
    ("compare and swap", "iatom_cas|cas_fatom", &[]),
    ("tail predication", r"vctp\d+q", &[]),
    // Words that are unfinished or mistyped.
    ("absolute diffe", r"vabdq_.\d+|Q6_\w+_vabsdiff.*", &[]),
    ("add saturati", r"vqaddq_[su]\d+|Q6_._add_.._sat", &[]),
    ("satruating subtract", r"vqsubq_[su]\d+|Q6_._sub_.._sat", &[]),
];

/// Defines `ask`, which puts a query into the box and gives the first ten names.
const ASK: &str = "const ask = (query) => {
  Object.assign(document.querySelector('#query'), { value: query }).dispatchEvent(new Event('input'));
  return [...document.querySelectorAll('#results .name')].slice(0, 10).map((it) => it.textContent);
};";

fn meanings(browser: &Browser) -> Result<()> {
    browser.open(&file_url(our_site()?, ""))?;
    let script = format!(
        "{ASK}
        const is = (pattern) => (name) => new RegExp(`^(${{pattern}})$`).test(name);
        return arguments[0].flatMap(([query, first, others]) => {{
          const names = ask(query);
          const isRight = is(first)(names[0]) && others.every((it) => names.some(is(it)));
          return isRight ? [] : [`${{query}}: ${{names.join(' ')}}`];
        }});"
    );
    let wrong = browser.run(&script, json!([JUDGEMENTS]))?;
    ensure!(wrong == json!([]), "{wrong:#}");
    Ok(())
}

/// Every entry opens by each of its anchors, and one in 31 is searched for by all that it is called.
fn names(browser: &Browser) -> Result<()> {
    browser.open(&file_url(our_site()?, ""))?;
    let script = "const { intrinsics } = search;
        const wrong = intrinsics.filter((it) => search.open(it.anchor) !== it || search.open(it.name)?.name !== it.name);
        const sample = intrinsics.filter((it) => it.number % 31 === 0);
        const isFirst = (it, query) => {
          const [first] = search.find(query, NO_FILTERS);
          return first.name === it.name || (query !== it.name && first.aliases.includes(query));
        };
        wrong.push(...sample.filter((it) => ![it.name, ...it.aliases.slice(0, 1)].every((query) => isFirst(it, query))));
        return [sample.length > 150, wrong.map((it) => it.path)];";
    assert_eq!(browser.run(script, json!([]))?, json!([true, []]));
    Ok(())
}

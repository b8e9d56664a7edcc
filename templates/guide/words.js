// Turns a query and a summary into the same keys, however each puts it.

/**
 * Each has the words for it, and then patterns for the letters that stand for it inside a mnemonic.
 * @type {Record<string, [words: string, letters: string]>}
 */
const OPERATIONS = {
  absolute: ["abs magnitude", "abs abd"],
  accumulate: ["accumulation acc", "acc mla fma(?![kx])"],
  add: ["addition sum plus total", "add(?!r) mla fma(?![kx]) acc"],
  atomic: ["atomically", "atom"],
  average: ["avg mean", "avg hadd"],
  bitand: ["anded", "and"],
  bitor: ["ored", "orr"],
  broadcast: ["splat duplicate dup replicate", "splat vdup"],
  compare: ["cmp comparison whether", "cmp"],
  complex: ["imaginary", "cmpy cmul cmla cadd"],
  convert: ["cvt conversion", "cvt convert itofp fpto"],
  count: ["", "cl0 cl1 ct0 ct1 clz ctz"],
  deinterleave: ["deal unzip", "deal ld2 ld4 unzip"],
  divide: ["div division quotient", "div"],
  dot: ["", "dot mladav rmpy dmpy dp4"],
  extract: ["get", "extract get bfe"],
  gather: ["", "gather"],
  insert: ["", "insert vset bfi"],
  interleave: ["zip", "shuff st2 st4"],
  load: ["read", "load vld"],
  lookup: ["table lut", "lut"],
  maximum: ["max largest", "max"],
  minimum: ["min lesser smallest", "min"],
  multiply: ["mul mpy mult multiplication times product", "mul mpy mla fma(?![kx])"],
  narrow: ["pack", "movn movun shrn pack trun"],
  negate: ["neg negation", "neg"],
  normalize: ["normalise norm", "norm cls"],
  not: ["invert complement", "not mvn"],
  popcount: ["popcnt", "popc"],
  reciprocal: ["rcp inverse", "rcp"],
  reinterpret: ["cast bitcast transmute", "reinterpret"],
  reverse: ["rev reversal", "rev swiz"],
  rotate: ["rot", "rot rol ^v?ror"],
  scatter: ["", "scatter"],
  select: ["blend mux", "sel mux"],
  shift: ["", "shl shr asl asr lsl lsr"],
  shuffle: ["permute permutation swizzle", "shuf shfl delta swiz"],
  sqrt: ["", "sqrt"],
  store: ["write", "store vst"],
  subtract: ["sub minus difference diff", "sub(?!g)"],
  widen: ["extend extension unpack", "movl sxt zxt unpack"],
  xor: ["eor xored", "xor eor"],
};

/**
 * What changes an operation, in the same form.
 * @type {Record<string, [words: string, letters: string]>}
 */
const VARIATIONS = {
  carry: ["borrow", "adc sbc"],
  doubled: ["", ""],
  equal: ["eq equality", ""],
  even: ["bottom", ""],
  greater: ["gt", ""],
  half: ["halves", ""],
  high: ["upper top", ""],
  less: ["lt", ""],
  odd: ["", ""],
  predicate: ["mask", ""],
  reduce: ["reduction horizontal across", "(add|min|max|nm)[al]?v ^vr(add|min|max) ^[if]red"],
  round: ["rnd", "rnd round"],
  saturate: ["sat clamp clip", "sat clip"],
  unequal: ["ne", ""],
};

/** Other words that mean the same. */
const SYNONYMS = {
  cas: "cmpxchg",
  fraction: "fractional fixed",
  float: "floating fp",
  i8: "s8 int8 q7",
  i16: "s16 int16 q15",
  i32: "s32 int32 q31",
  i64: "s64 int64",
  u8: "uint8",
  u16: "uint16",
  u32: "uint32",
  u64: "uint64",
  f16: "fp16 float16",
  bf16: "bfloat bfloat16",
  f32: "fp32 float32",
  f64: "fp64 float64",
  integer: "int",
  item: "thread",
  vector: "simd",
  "8bit": "byte",
  "16bit": "halfword short",
  "32bit": "word",
  "64bit": "doubleword",
};

/** Words that stand for several. */
const SHORTHANDS = new Map([
  ["bswap", "reverse order"],
  ["clz", "count leading zeros"],
  ["ctz", "count trailing zeros"],
  ["distance", "absolute difference"],
  ["distances", "absolute difference"],
  ["fma", "multiply add"],
  ["mac", "multiply add"],
  ["madd", "multiply add"],
  ["rsqrt", "reciprocal sqrt"],
  ["sad", "sum absolute difference"],
]);

/** Who asks for the first expects the others with it. */
const IMPLICATIONS = new Map([
  ["accumulate", ["add"]],
  ["average", ["add", "half", "round"]],
  ["compare", ["predicate"]],
  ["complex", ["half", "high"]],
  ["deinterleave", ["load"]],
  ["dot", ["accumulate", "add", "multiply", "reduce"]],
  ["equal", ["compare", "predicate"]],
  ["gather", ["load", "add"]],
  ["greater", ["compare", "predicate"]],
  ["high", ["half"]],
  ["less", ["compare", "predicate"]],
  ["narrow", ["even", "odd", "half"]],
  ["reciprocal", ["divide"]],
  ["scatter", ["store", "add"]],
  ["shuffle", ["deinterleave", "even", "interleave", "odd", "reverse"]],
  ["unequal", ["compare", "predicate"]],
  ["widen", ["even", "odd"]],
]);

/**
 * Applied in this order, to text in lower case.
 * @type {[RegExp, string][]}
 */
const PHRASES = [
  [/\b(8|16|32|64)[- ]?bits?\b/g, "$1bit"],
  [/\bhalf[- ]precision\b/g, "f16"],
  [/\bsingle[- ]precision\b/g, "f32"],
  [/\bdouble[- ]precision\b/g, "f64"],
  [/\b(floating|fixed)[- ]point\b/g, "$1"],
  [/\b(population count|pop count|bit count|hamming weight)\b/g, "popcount"],
  [/\b(counts?|numbers? of)( the)? (set bits|ones|one bits|bits$)/g, "popcount"],
  [/\bnumbers? of\b/g, "count"],
  [/\bsquare roots?\b/g, "sqrt"],
  [/\blook[- ]up\b/g, "lookup"],
  [/\bexclusive[- ]or\b/g, "xor"],
  [/\bbyte[- ]?swap\b|\bswap bytes\b/g, "reverse order"],
  [/\bhalves the (exact )?sum\b|\bhalving add\b/g, "average halving add"],
  [/\b(greater|greatest|larger) of\b/g, "maximum"],
  [/\b(least|smaller) of\b/g, "minimum"],
  [/^which of\b/g, "compare"],
  [/\bnegatives? of\b/g, "negate"],
  // That is what happens when nothing is rounded.
  [/, rounding down\b/g, ""],
  [/\bnot equal\b/g, "unequal"],
  [/\badds up\b|\bsum of (all|(the )?(lanes|elements))\b/g, "add reduce"],
  [/\badd(s|ed) to\b/g, "add accumulate"],
  [/\bsubtracted from\b/g, "subtract accumulate"],
  [/\bcompare[- ]and[- ](swap|exchange)\b/g, "cas"],
  [/\btail[- ]predicat\w*/g, "predicate first"],
  [/\b(\d+)-byte\b/g, "$1byte"],
  [/\btwice (as wide|their width)\b/g, "widen"],
  [/\bhalf (as wide|its width|their width)\b/g, "narrow"],
  [/\bin every lane\b/g, "broadcast"],
  [/\b(is|are) (clear|set|true|false)\b/g, "$2"],
  [/\bfused\b/g, "float"],
];

/**
 * What a query of each kind likes, and does not insist on.
 * @type {[RegExp, string][]}
 */
const PREFERENCES = [
  [/\bq(7|15|31)\b.*\bmul|\bmul.*\bq(7|15|31)\b/i, "fraction doubled saturate"],
  [/\b(fused|fma)\b/i, "once"],
];

const OPERATORS = new Map([
  ["+", "add"],
  ["-", "subtract"],
  ["*", "multiply"],
  ["/", "divide"],
  ["<<", "shift left"],
  [">>", "shift right"],
  ["&", "bitand"],
  ["|", "bitor"],
  ["^", "xor"],
  ["==", "compare equal"],
  ["!=", "compare unequal"],
  ["<", "compare less"],
  ["<=", "compare less equal"],
  [">", "compare greater"],
  [">=", "compare greater equal"],
]);

/** A search does not depend on them. */
const FILLERS = new Set(
  `a an and are as at b between bitwise by do does each element elements every for from gets how i in instruction instructions
  into intrinsic intrinsics is it its lane lanes logical number numbers of on operation or than that the their them then
  to two value values which whose with`.split(/\s+/),
);

/**
 * A function that computes each answer once.
 * @template T
 * @param {(text: string) => T} compute
 * @returns {(text: string) => T}
 */
function remembering(compute) {
  const answers = new Map();
  return (text) => answers.get(text) ?? answers.set(text, compute(text)).get(text);
}

/**
 * The part of a word that its forms share.
 * @param {string} word
 */
function stem(word) {
  const short = word.replace(/(?<=[a-z]{3})ie[sd]$/, "y").replace(/(?<=[a-z]{3})(ings?|ions?|ed|es|(?<![su])s|e)$/, "");
  return short === word ? word : short.replace(/([nprt])\1$/, "$1");
}

/** @type {Map<string, string>} The key of each known word's stem. */
const KNOWN = new Map();
for (const [key, [words]] of Object.entries({ ...OPERATIONS, ...VARIATIONS })) {
  for (const word of `${key} ${words}`.trim().split(" ")) KNOWN.set(stem(word), key);
}
for (const [key, words] of Object.entries(SYNONYMS)) {
  for (const word of `${key} ${words}`.split(" ")) KNOWN.set(stem(word), key);
}

/** The keys that a word stands for. */
const keysOf = remembering((word) => {
  const words = SHORTHANDS.get(word)?.split(" ") ?? [word];
  return words.map(stem).map((it) => KNOWN.get(it) ?? it);
});

/**
 * In lower case, split at all but letters and digits.
 * @param {string} text
 */
function split(text) {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * The words of prose, with its phrases and operators put into known words.
 * @param {string} text
 */
function wordsOf(text) {
  const spelt = text
    .replace(/\b(AND|OR)\b/g, "bit$1")
    .replace(/(?<!\S)[-+*/<>&|^=!]+(?!\S)/g, (operator) => OPERATORS.get(operator) ?? "");
  return split(PHRASES.reduce((all, [phrase, words]) => all.replace(phrase, words), spelt.toLowerCase()));
}

/**
 * The keys of a definition's prose. Of its code, only the operators and the types count.
 * @param {string} text
 */
function keysOfProse(text) {
  const prose = text.replace(/`([^`]+)`/g, (_, /** @type {string} */ code) => {
    const kept = code.replace(/\[.*?\]/g, "").match(/[-+*/<>&|^=!]+(?=\s)|\b[a-z]{1,2}(8|16|32|64)\b/g);
    return ` ${kept?.join(" ") ?? ""} `;
  });
  const words = wordsOf(prose).filter((word) => !FILLERS.has(word));
  const keys = new Set(words.flatMap(keysOf));
  if (keys.has("multiply") && keys.has("add")) keys.add("accumulate");
  return [...keys];
}

const LETTERS = Object.entries({ ...OPERATIONS, ...VARIATIONS })
  .filter(([, [, letters]]) => letters !== "")
  .map(([key, [, letters]]) => ({ key, pattern: new RegExp(letters.replaceAll(" ", "|")) }));

/**
 * The operations and variations whose letters a mnemonic has.
 * @param {string} mnemonic
 */
function keysOfMnemonic(mnemonic) {
  return LETTERS.filter(({ pattern }) => pattern.test(mnemonic)).map(({ key }) => key);
}

/**
 * What can be said of a lane type, such as `i16`.
 * @param {string} lane
 */
function keysOfLane(lane) {
  const kind = lane.includes("f") ? "float" : `integer ${lane.startsWith("u") ? "unsigned" : "signed"}`;
  return split(`${lane} ${kind} ${lane.replace(/\D/g, "")}bit`).flatMap(keysOf);
}

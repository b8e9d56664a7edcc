// Finds the intrinsics that a query means, the likeliest first.
//
// Each word of the query must match, by its meaning or by its letters. An intrinsic then loses points for all that it
// does which nobody asked for. So "add" finds the plain sum before the rounded, saturated or accumulated ones.

/** What a match is worth, by where it is. */
const POINTS = {
  wholeName: 1000,
  startOfName: 200,
  insideName: 100,
  family: 12,
  summaryAndMnemonic: 10,
  summary: 8,
  lane: 8,
  partOfName: 8,
  mnemonicAlone: 7,
  home: 5,
  resultLane: 4,
  topic: 3,
  partOfAlias: 4,
  description: 3,
};

/** What an intrinsic loses. */
const COSTS = {
  otherOperation: 2,
  otherVariation: 0.7,
  otherLane: 1,
  word: 0.2,
  letter: 0.04,
  description: 0.2,
  requirement: 0.3,
  // Of the family, where each tends to stand for something more.
  letterOfFamily: 0.1,
  deprecated: 3,
  // For each better member of its family, so that one family does not fill the screen.
  sibling: 0.9,
  mostForSiblings: 3.6,
  // The same for its module.
  neighbour: 0.2,
  mostForNeighbours: 1.4,
};

/** Stands among an intrinsic's requirements when it has none. */
const NEEDS_NOTHING = "none";

const FACETS = /** @type {const} */ (["set", "topic", "lane", "needs", "evidence"]);

/** @typedef {(typeof FACETS)[number]} Facet */
/** @typedef {Record<Facet, string>} Filters  An empty one lets everything through. */

/**
 * @typedef {object} Term
 * @property {string} word
 * @property {number} weight  Below 1, the word need not match.
 */

/** @param {number} number */
const textAt = (number) => INDEX.texts[number] ?? "";

class Intrinsic {
  /**
   * @param {IndexRow} row
   * @param {number} number
   */
  constructor(row, number) {
    const [name, home, rank, family, topic, summary, description, syntax, ...rest] = row;
    const [aliases, mnemonics, lanes, resultLanes, needs, evidence, hasVectors, isPredicated, isDeprecated] = rest;
    this.number = number;
    this.name = name;
    /** Its set, and its module if it is in one. */
    this.home = textAt(home);
    this.set = this.home.replace(/::.*/, "");
    this.path = `${this.home}::${name}`;
    /** Among all of its name, the first is the one that the name alone opens. */
    this.rank = rank;
    this.anchor = rank === 0 ? name : this.path;
    this.family = textAt(family);
    this.topic = textAt(topic);
    this.summary = textAt(summary);
    this.description = textAt(description);
    this.syntax = textAt(syntax);
    this.aliases = aliases.map(textAt);
    this.mnemonics = mnemonics.map(textAt);
    this.resultLanes = resultLanes.map(textAt);
    this.hasVectors = hasVectors;
    this.isPredicated = isPredicated;
    /** @type {Record<Facet, string[]>} */
    this.facets = {
      set: this.set === this.home ? [this.set] : [this.set, this.home],
      topic: [this.topic],
      lane: lanes.map(textAt),
      needs: needs.length > 0 ? needs.map(textAt) : [NEEDS_NOTHING],
      evidence: evidence.map(textAt),
    };
    /** All that it is called, in lower case, each between two line breaks. Its name is first. */
    this.spellings = ["", name, ...this.aliases, this.path, this.syntax, ""].join("\n").toLowerCase();
    /** What it does, by its summary's first sentence. */
    this.keys = /** @type {string[]} */ ([]);
    this.handicap =
      name.length * COSTS.letter +
      Math.max(needs.length - 1, 0) * COSTS.requirement +
      (isDeprecated ? COSTS.deprecated : 0);
    /** The same for those that are one result, and for the members of a family. */
    this.identity = `${this.set}::${name}`;
    this.kin = `${this.set} ${this.family}`;
  }

  /**
   * @param {Filters} filters
   * @param {Facet} [ignored]
   */
  passes(filters, ignored) {
    return FACETS.every((it) => it === ignored || filters[it] === "" || this.facets[it].includes(filters[it]));
  }
}

/** For each token, the intrinsics that have it. */
class Postings {
  constructor() {
    /** @type {Map<string, number[]>} An intrinsic's number and its points, in turn. */
    this.lists = new Map();
  }

  /**
   * @param {string[]} tokens
   * @param {Intrinsic} intrinsic
   * @param {number} points
   */
  add(tokens, intrinsic, points) {
    for (const token of tokens) {
      const list = this.lists.get(token);
      if (list) list.push(intrinsic.number, points);
      else this.lists.set(token, [intrinsic.number, points]);
    }
  }

  /**
   * Raises the score of each intrinsic that has `token` to `share` of its points.
   * @param {Float32Array} scores
   * @param {string} token
   * @param {number} share
   */
  raise(scores, token, share) {
    const list = this.lists.get(token) ?? [];
    for (let at = 0; at < list.length; at += 2) {
      scores[list[at]] = Math.max(scores[list[at]], list[at + 1] * share);
    }
  }
}

/**
 * Whether one letter is wrong, missing or extra, or two are swapped.
 * @param {string} typed
 * @param {string} meant
 */
function isSlip(typed, meant) {
  if (Math.abs(typed.length - meant.length) > 1) return false;
  let same = 0;
  while (same < typed.length && typed[same] === meant[same]) same += 1;
  const [a, b] = [typed.slice(same), meant.slice(same)];
  return a.slice(1) === b.slice(1) || a.slice(1) === b || a === b.slice(1) || a === b[1] + b[0] + b.slice(2);
}

/**
 * @param {string} query
 * @returns {Term[]}
 */
function termsOf(query) {
  const words = wordsOf(query);
  const terms = words.map((word, at) => {
    // Between other words, they only join those.
    const isLogic = (word === "and" || word === "or") && (at === 0 || at === words.length - 1);
    const isOperation =
      isLogic && words.every((it, other) => other === at || !Object.hasOwn(OPERATIONS, keysOf(it)[0]));
    return isOperation ? { word: `bit${word}`, weight: 1 } : { word, weight: FILLERS.has(word) ? 0.1 : 1 };
  });
  if (terms.every((it) => it.weight < 1)) return terms.map(({ word }) => ({ word, weight: 1 }));
  const liked = PREFERENCES.flatMap(([kind, words]) => (kind.test(query) ? split(words) : []));
  if (targetOf(query)) liked.push("convert");
  return [...terms, ...liked.map((word) => ({ word, weight: 0.4 }))];
}

/**
 * The key of the second type, in a query such as "float to i32".
 * @param {string} query
 */
function targetOf(query) {
  const keys = wordsOf(query).flatMap(keysOf);
  const isType = (/** @type {string} */ key) => /^(float|integer|[a-z]{1,2}\d+|\d+bit)$/.test(key);
  const at = keys.indexOf("to");
  return at > 0 && keys.slice(0, at).some(isType) ? keys.slice(at).find(isType) : undefined;
}

/** The keys of each set and module. A set's lack those of its modules, which tell the modules apart. */
function keysOfHomes() {
  const homes = INDEX.homes.map(([path, summary]) => {
    return { path, keys: keysOfProse(`${path.replace(/.*::/, "")} ${textAt(summary)}`) };
  });
  const isOfModule = (/** @type {string} */ path, /** @type {string} */ key) =>
    key !== keysOf(path)[0] && homes.some((it) => it.path.startsWith(`${path}::`) && it.keys.includes(key));
  return new Map(homes.map(({ path, keys }) => [path, keys.filter((key) => !isOfModule(path, key))]));
}

class Search {
  constructor() {
    this.intrinsics = INDEX.rows.map((row, number) => new Intrinsic(row, number));
    /** By the keys of `words.js`. */
    this.meanings = new Postings();
    /** By the words of names and of assembly. */
    this.letters = new Postings();

    const homes = keysOfHomes();
    const [prose, parts, mnemonic, lane] = [keysOfProse, split, keysOfMnemonic, keysOfLane].map(remembering);
    // Every integer has some type, and most wrap.
    const wordiness = remembering((text) => prose(text).filter((it) => !/\d|^wrap$|^overflow$/.test(it)).length);
    const sentences = remembering((text) => /^(.*?)(?:(?:\. |; )(.*))?$/s.exec(text) ?? []);
    for (const it of this.intrinsics) {
      const [, first = "", rest = ""] = sentences(it.summary);
      const [family, lanes] = [it.family.toLowerCase(), it.facets.lane];
      it.keys = prose(first);
      it.handicap += (wordiness(first) + wordiness(rest) / 4) * COSTS.word + (it.description ? COSTS.description : 0);

      this.meanings.add(it.keys, it, POINTS.summary);
      for (const key of mnemonic(family)) {
        this.meanings.add([key], it, it.keys.includes(key) ? POINTS.summaryAndMnemonic : POINTS.mnemonicAlone);
      }
      const lanePoints = Math.max(POINTS.lane - (lanes.length - 1) * COSTS.otherLane, POINTS.lane / 2);
      for (const each of lanes) this.meanings.add(lane(each), it, lanePoints);
      this.meanings.add([it.hasVectors ? "vector" : "scalar"], it, lanePoints);
      if (it.isPredicated) this.meanings.add(["predicate"], it, POINTS.summary);
      for (const home of it.facets.set) this.meanings.add(homes.get(home) ?? [], it, POINTS.home);
      this.meanings.add(prose(it.topic), it, POINTS.topic);
      for (const text of [rest, it.description, ...it.facets.needs]) {
        if (text !== NEEDS_NOTHING) this.meanings.add(prose(text), it, POINTS.description);
      }

      this.letters.add([family, ...it.mnemonics.flatMap(parts)], it, POINTS.family);
      this.letters.add(split(it.name), it, POINTS.partOfName);
      this.letters.add(parts(it.syntax), it, POINTS.partOfAlias);
      for (const alias of it.aliases) if (alias !== it.name) this.letters.add(split(alias), it, POINTS.partOfAlias);
    }
    /** The stems that a word may be the start of, each with its key. */
    this.stems = new Map([...[...this.meanings.lists.keys()].map((it) => /** @type {const} */ ([it, it])), ...KNOWN]);
  }

  /**
   * What a word may mean, each with how likely that is.
   * @param {string} word
   * @returns {[keys: string[], share: number][]}
   */
  readings(word) {
    const whole = keysOf(word);
    const isKnown = KNOWN.has(stem(word)) || SHORTHANDS.has(word);
    if (isKnown || word.length < 2) return [[whole, 1]];
    // It may still be being typed.
    const endings = ["g", "ng", "n", "on", "d", "s", "es"].map((it) => stem(word + it));
    const begun = [...this.stems].filter(([it]) => it.startsWith(word) || endings.includes(it));
    const shorthands = [...SHORTHANDS.keys()].filter((it) => word.length > 3 && it.startsWith(word));
    const keys = [...begun.map(([, key]) => [key]), ...shorthands.map(keysOf)];
    return [[whole, 1], ...keys.map((it) => /** @type {[string[], number]} */ ([it, word.length > 3 ? 0.9 : 0.6]))];
  }

  /**
   * Each intrinsic's points for a word. It adds what the word means to `asked`.
   * @param {string} word
   * @param {Set<string>} asked
   */
  score(word, asked) {
    const scores = new Float32Array(this.intrinsics.length);
    /** @type {(keys: string[], share: number) => void} */
    const raise = (keys, share) => {
      if (!keys.every((key) => this.meanings.lists.has(key))) return;
      for (const key of keys) asked.add(key);
      if (keys.length === 1) return this.meanings.raise(scores, keys[0], share);
      const each = keys.map((key) => this.score(key, asked));
      scores.forEach((score, at) => {
        const isWhole = each.every((it) => it[at] > 0);
        if (isWhole) scores[at] = Math.max(score, (share * each.reduce((sum, it) => sum + it[at], 0)) / keys.length);
      });
    };
    for (const [keys, share] of this.readings(word)) raise(keys, share);

    // Where a word has a meaning, its letters count for less: `vaddq` is as much an "add" as `add` is.
    const worth = KNOWN.has(stem(word)) || SHORTHANDS.has(word) ? 0.55 : 1;
    for (const token of this.letters.lists.keys()) {
      const at = token.indexOf(word);
      if (at < 0 || (token !== word && word.length < (at === 0 ? 1 : 3))) continue;
      const covered = word.length / token.length;
      const share = token === word ? 1 : at === 0 ? 0.5 + 0.4 * covered : 0.3 + 0.3 * covered;
      this.letters.raise(scores, token, share * worth);
    }

    if (word.length > 3 && !scores.some((it) => it > 0)) {
      const typed = [word, stem(word)];
      for (const [it, key] of this.stems) if (typed.some((form) => isSlip(form, it))) raise([key], 1);
      for (const token of this.letters.lists.keys()) if (isSlip(word, token)) this.letters.raise(scores, token, 0.6);
    }
    return scores;
  }

  /**
   * The intrinsics that pass `filters` and match `query`, the best first. Of a set's namesakes it gives one.
   * @param {string} query
   * @param {Filters} filters
   */
  find(query, filters) {
    const isFiltered = FACETS.some((it) => filters[it] !== "");
    const passing = isFiltered ? this.intrinsics.filter((it) => it.passes(filters)) : this.intrinsics;
    if (query.trim() === "") return distinct(passing);

    const terms = termsOf(query);
    const asked = /** @type {Set<string>} */ (new Set());
    const scores = terms.map(({ word }) => this.score(word, FILLERS.has(word) && terms.length > 1 ? new Set() : asked));
    if (asked.has("multiply") && asked.has("add")) asked.add("accumulate");
    for (const key of [...asked]) for (const implied of IMPLICATIONS.get(key) ?? []) asked.add(implied);
    const [name, target] = [nameIn(query), targetOf(query)];
    const isTarget = remembering((lane) => keysOfLane(lane).includes(target ?? ""));
    const isInWords = !name.isPartial && [...asked].some((key) => costOf(key) > 0);
    const points = new Float32Array(this.intrinsics.length);
    const found = passing.filter((it) => {
      const named = pointsForName(it, name);
      const hasAll = terms.length > 0 && terms.every((term, at) => term.weight < 1 || scores[at][it.number] > 0);
      if (!hasAll && named === 0) return false;
      const gained = terms.reduce((sum, term, at) => sum + scores[at][it.number] * term.weight, 0);
      const lost = it.keys.reduce((sum, key) => sum + (asked.has(key) ? 0 : costOf(key)), 0);
      const directed = it.resultLanes.some(isTarget) ? POINTS.resultLane : 0;
      const unasked = isInWords ? lost + it.family.length * COSTS.letterOfFamily : lost / 10;
      points[it.number] = named + gained + directed - unasked - it.handicap;
      return true;
    });

    /** @type {(a: Intrinsic, b: Intrinsic) => number} */
    const byPoints = (a, b) => points[b.number] - points[a.number] || a.number - b.number;
    const results = distinct(found).sort(byPoints);
    if (!isInWords) return results;
    const better = new Map();
    for (const it of results) {
      const [siblings, neighbours] = [better.get(it.kin) ?? 0, better.get(it.home) ?? 0];
      points[it.number] -= Math.min(siblings * COSTS.sibling, COSTS.mostForSiblings);
      points[it.number] -= Math.min(neighbours * COSTS.neighbour, COSTS.mostForNeighbours);
      better.set(it.kin, siblings + 1).set(it.home, neighbours + 1);
    }
    return results.sort(byPoints);
  }

  /**
   * The intrinsic that a link names: by its name, its path or its name in C.
   * @param {string} anchor
   */
  open(anchor) {
    const all = this.intrinsics;
    const named = all.filter((it) => it.anchor === anchor || it.path === anchor);
    return distinct(named.length > 0 ? named : all.filter((it) => it.aliases.includes(anchor))).at(0);
  }
}

/** @param {string} key */
function costOf(key) {
  if (Object.hasOwn(OPERATIONS, key)) return COSTS.otherOperation;
  return Object.hasOwn(VARIATIONS, key) ? COSTS.otherVariation : 0;
}

/**
 * The query as a name, which may have been pasted with its call.
 * @param {string} query
 */
function nameIn(query) {
  const typed = query.trim();
  const bare = /^(?:\w+::)*(\w*_\w*|\w+(?=::<|\(\w*[,)]))(?:::<.*|\(.*)?$/.exec(typed)?.[1] ?? typed;
  return {
    typed,
    bare,
    /** As each would stand among an intrinsic's spellings. */
    whole: [...new Set([typed, bare, typed.replace(/\s+/g, "_")].map((it) => `\n${it.toLowerCase()}\n`))],
    /** It is plainly some of a name or of assembly, and no words. */
    isPartial: /^\S*[_.:(=]\S*$/.test(bare) && /\w/.test(bare),
    part: bare.toLowerCase(),
  };
}

/**
 * @param {Intrinsic} intrinsic
 * @param {ReturnType<typeof nameIn>} name
 */
function pointsForName(intrinsic, name) {
  const { spellings } = intrinsic;
  if (name.whole.some((it) => spellings.includes(it))) {
    // Its path, as typed, outweighs a namesake's name; and its own name another's alias.
    if (intrinsic.path === name.typed) return 4 * POINTS.wholeName;
    if (intrinsic.name === name.bare) return 3 * POINTS.wholeName;
    return (name.whole.some((it) => spellings.startsWith(it)) ? 2 : 1) * POINTS.wholeName;
  }
  if (!name.isPartial || !spellings.includes(name.part)) return 0;
  return spellings.includes(`\n${name.part}`) ? POINTS.startOfName : POINTS.insideName;
}

/**
 * Keeps, of the namesakes in each set, the one of the lowest rank.
 * @param {Intrinsic[]} intrinsics
 */
function distinct(intrinsics) {
  /** @type {Map<string, Intrinsic>} */
  const best = new Map();
  for (const it of intrinsics) {
    if (it.rank <= (best.get(it.identity)?.rank ?? it.rank)) best.set(it.identity, it);
  }
  return [...best.values()];
}

// The type of `assets/index.js`, which `emit/guide/index.rs` writes.

/** A place in `texts`. */
type TextNumber = number;

type IndexRow = [
  name: string,
  home: TextNumber,
  rank: number,
  family: TextNumber,
  topic: TextNumber,
  summary: TextNumber,
  description: TextNumber,
  syntax: TextNumber,
  aliases: TextNumber[],
  mnemonics: TextNumber[],
  lanes: TextNumber[],
  resultLanes: TextNumber[],
  needs: TextNumber[],
  evidence: TextNumber[],
  hasVectors: boolean,
  isPredicated: boolean,
  isDeprecated: boolean,
];

declare const INDEX: {
  /** So many entries are in each file of `entries/`. */
  batch: number;
  /** Each set and each module, by its path. */
  homes: [path: string, summary: TextNumber][];
  rows: IndexRow[];
  texts: string[];
};

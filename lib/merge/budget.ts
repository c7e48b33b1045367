/** Work is counted, never timed, so a browser and a server give up at the same place and agree. */
export const bounds = {
  /** Lines in one text. A longer one is compared only from its two ends. */
  lines: 120_000,
  /** Words read for one merge or diff, all versions together. */
  words: 600_000,
  /** Comparisons for one side of a merge, or for one diff. */
  steps: 4_000_000,
  /** Characters of changed text searched for a sentence that turns up in two places. */
  sentenceSearch: 1_000_000,
  /** Insertions and removals searched for between two anchors. */
  editLength: 1000,
  /** Questions for one merge. Nobody would answer more, so they become one. */
  conflicts: 300,
} as const;

export interface Budget {
  left: number;
}

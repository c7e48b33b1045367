/** Work is counted, never timed, so a browser and a server give up at the same place and agree. */
export const bounds = {
  /** Lines in one text. A longer one is compared only from its two ends. */
  lines: 120_000,
  /** Words of the sentences that both sides changed, or of one diff, all versions together. */
  words: 600_000,
  /** Comparisons for one parse, for matching one side, or for one diff. */
  steps: 4_000_000,
  /** Nodes in one tree. A block that nobody touched is one, and eight table cells count as one. */
  nodes: 100_000,
  /** Nodes that one side took from their place or put in a new one. One side alone may do more. */
  changes: 4000,
  /** Insertions and removals searched for between two anchors. */
  editLength: 1000,
  /** Questions for one merge. Nobody would answer more, so they become one. */
  conflicts: 300,
} as const;

export interface Budget {
  left: number;
}

/** Where the reader of printed boards puts the cells: every cell of each row in turn, from the top. */
export interface CellSink {
  /** Whether a cell may be any number. If not, only 0 and 1 are added, and other numbers are refused. */
  readonly takesNumbers: boolean
  /** How many cells the open row has. */
  readonly width: number

  add(value: number): void
  /** Closes the open row, which lies at `y`. */
  endRow(y: number): void
  /** The cure for text that stands where a cell should. */
  adviceFor(text: string): string
}

// The data that the Python modules beside this folder write, and what the scripts pass around.

type Tone = "" | "good" | "bad" | "unsure";
type Content = Node | string | false | 0 | null | undefined | Content[];
/** Parameters of an address. One that is null or empty is left out. */
type Changes = Record<string, string | string[] | null>;
/** The signal tells a view that it has been left. */
type View = (params: URLSearchParams, signal: AbortSignal) => Promise<Page>;
type Page = { title: string; content: Content };

// front.py

interface Front {
  lead: string | null;
  checked: string;
  notices: string[];
  tables: Setting[];
  designs: Design[];
  families: { title: string; colour: string; marker: string }[];
  sections: Summary[];
  files: Record<string, string>;
  bibtex: string;
  latex: Record<string, string>;
  words: Record<"columns" | "signs" | "terms", Record<string, string>> & { noise: string };
}

interface Setting {
  id: string;
  title: string;
  tech: string;
  stage: string;
  point: string;
  ties: string;
  meanings: Record<"tech" | "stage" | "point", string>;
  interfaces: { name: string; count: number; meaning: string }[];
}

interface Design {
  id: string;
  name: string;
  stem: string;
  family: string;
  interface: string;
  authors: string[];
  own: boolean;
  tables: string[];
}

// tables.py and figures.py

interface Table {
  figures: Figure[];
  rows: Row[];
  missing: string[];
  defaults: { interface: string; columns: string[]; headline: string[] }[];
  paragraphs: string[];
  methods: string;
  downloads: Downloads;
}

interface Figure {
  key: string;
  group: string;
  name: string;
  unit: string;
  label: string;
  meaning: string;
  /** 1 if more is better, -1 if less is, 0 if neither. */
  better: number;
}

/** Two values are tied if their spans from floor to ceiling overlap. */
type Value = { value: number; text: string; floor: number; ceiling: number; seeds?: string };

interface Row extends Record<"failed" | "own" | "stale" | "waived" | "masked", boolean> {
  id: string;
  name: string;
  signs: string;
  family: string;
  interface: string;
  algorithm: { key: number; nonce: number; tag: number; misuseResistant: boolean } | null;
  security: string;
  authors: string[];
  citation: string;
  marks: string[];
  notes: string[];
  figures: Record<string, Value>;
  rank?: { value: number; text: string };
  /** Only in a curve. */
  point?: string;
}

// sections.py

type Download = { name: string; caption: string; files: Record<string, string> };
type Downloads = { tables: Download[]; plots: Download[]; methods: Download };

interface Summary {
  id: string;
  study: string | null;
  title: string;
  where: string;
  tech: string;
  stage: string | null;
  credit: string;
  /** For each verdict that has any. */
  cautions: string[];
  verdicts: { text: string; tone: Tone; count: number; meaning: string }[];
}

interface Sheet {
  name: string;
  caption: string;
  columns: { heading: string; kind: string }[];
  rows: { group: string; own: boolean; cells: { text: string; detail: string; tone: Tone }[] }[];
  notes: string[];
}

type Section = { paragraphs: string[]; sheets: Sheet[]; methods: string; downloads: Downloads };

// designs.py

type DesignPage = { runs: Run[]; curves: Curve[]; studies: string[]; source: Source };
type Source = { builtIn: boolean | null; text: string | null; link: string | null; bibtex: string };
type Share = { text: string; share: number };

interface Run {
  table: string;
  source: Source;
  commands: string[];
  modules: { basis: string; rows: { name: string; area: Share; power: Share }[] } | null;
  path: { seed: number; points: { pin: string; cell: string; arrival: number }[] } | null;
  records: { seed: number; error: string | null; checks: string[][]; provenance: string[][] }[];
  moduleFigure: string;
  layout?: string;
  unreadable?: string;
}

interface Curve {
  tech: string;
  stage: string;
  title: string;
  figures: Figure[];
  rows: Row[];
  best: string;
  notice: string | null;
  commands: string[];
}

// The scripts' own.

interface Column<R> {
  key: string;
  name: string;
  unit?: string;
  meaning?: string;
  numeric?: boolean;
  /** Whether the first click puts the greatest on top. */
  falling?: boolean;
  order?: (row: R) => number | string | null;
  cell: (row: R) => Content;
}

interface Filter {
  words: string;
  /** What takes it out of the address. */
  undo: Changes;
  /** Null if the row lacks what is asked about. */
  allows: (row: Row) => boolean | null;
}

interface Axis {
  figure: Figure;
  log: boolean;
}

interface Plot {
  rows: Row[];
  x: Axis;
  y: Axis;
  /** The rows on the Pareto front. Without it, the rows are joined as a curve. */
  front?: Set<Row>;
  /** The designs that are ringed, or the points of a curve. */
  picked: Set<string>;
  bars: boolean;
  names: boolean;
  /** The two axes' ranges, in logarithms on a logarithmic axis. */
  zoom?: number[][];
  caption: string;
}

/** A table as a file holds it. The first cell of a line is a name. */
interface Export {
  caption: string;
  headings: string[];
  lines: { cells: string[]; marks?: string[]; notes?: string[]; citation?: string }[];
  notes: string[];
}

// deno-lint-ignore no-explicit-any
type Library = any;

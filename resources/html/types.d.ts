// The records that app/html writes. They are private to one page, and may change with any release.

type Chunk = {first: number, data: string};
type SideStores = {
  views: Chunk[], sketches: Chunk[], panels: Chunk[], tensors: Chunk[], search: Chunk[], partners?: Chunk[],
};
type Stores = {header: Chunk[], sides: SideStores[], comparison?: Chunk[]};

type Theme = {colors: Record<string, string>, categories: string[]};
type SideHeader = {
  name: string,
  colourings: string[],
  colouring: number,
  /** By paint and theme: the fill and the stroke of each shape. */
  paints: (string | null)[][][],
  /** By graph and level: its first view. */
  graphs: (number | null)[][],
  shortfall: string,
  learnsAttributes: boolean,
};
type Header = {themes: Theme[], fonts: string[], theme: number | null, hasStatistics: boolean, sides: SideHeader[]};

type Rect = [x: number, y: number, width: number, height: number];
type Shape = [kind: string, points: number[], numbers: number[], text?: string, width?: number];
type Look = {paints: number[], shapes: number[]};
type CardRow = {rect: Rect, panel: number, isGraph: boolean};
type Item = {
  kind: 'frame' | 'path' | 'title' | 'label' | 'box',
  rect: Rect,
  look: number,
  /** The script looks these two up. They are by colouring. */
  paints: number[],
  shapes: Shape[][],
  panel?: number,
  box?: number,
  isConnector?: boolean,
  isGroup?: boolean,
  opens?: number | 'left out',
  rows?: CardRow[],
  from?: number,
  to?: number,
};
type Legend = {title: string, keys: {color: string | null, text: string}[]};
type View = {
  title: string,
  parent: number | null,
  panel: number,
  graph: number,
  level: number,
  rect: Rect,
  flowsDown: boolean,
  entry: number,
  notice: string,
  legends: (Legend | null)[],
  items: Item[],
};

type Span = string | {
  text: string, tone?: string, category?: number, panel?: number, unfolds?: number, address?: string, tensor?: number,
};
type PanelRow = [label: Span[] | null, content: Span[], indent: number];
type Panel = {
  title: Span[],
  subtitle: Span[],
  sections: {heading: string, rows: PanelRow[]}[],
  homes: ({view: number, panel: number} | null)[],
};
type TensorSummary = {
  formula: string, problem: string, figures: [string, string][], lowest: number, highest: number, counts: number[],
};
type SearchEntry = [name: string, detail: string, panel: number];

/** A string is "inf", "-inf" or "nan". */
type Figure = number | string;
type TableRow = {cells: [text: string, figure: Figure | null][], panels: (number | null)[]};
type PlotPoint = {value: Figure, text: string, name: string, panels: (number | null)[]};
type Table = {
  title: string,
  colouring: string,
  showsLayers: boolean,
  summary: string[],
  columns: string[],
  rows: TableRow[],
  plot: {title: string, points: PlotPoint[]},
};
type Comparison = {summary: string, isComplete: boolean, notes: string[], first: number, tables: Table[]};

// Browsers have these, and TypeScript 4.8 does not know of them.
declare class DecompressionStream extends TransformStream {
  constructor(format: string);
}
interface CanvasRenderingContext2D {
  roundRect(x: number, y: number, width: number, height: number, radii: number | number[]): void;
}

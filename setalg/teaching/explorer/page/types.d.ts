// The records that the page exchanges with setalg. They mirror replies.py and assets.py.

export type Status = "yes" | "no" | "value" | "undecided" | "mistake" | "waiting" | "quiet";

export interface Step {
  line: number;
  status: Status;
  brief: string;
  html: string;
}

export interface Answer {
  status: Status;
  brief: string;
  html: string;
  underline?: { line: number; column: number; width: number; message: string } | null;
  steps?: Step[];
  certified?: boolean;
  /** Set by the page, on a row that can be run again. */
  interrupted?: boolean;
}

export interface Picture {
  name: string;
  heading: string;
  /** Undefined until it has been tried, and empty if it does not apply. */
  html?: string;
}

export interface Row {
  first: number;
  last: number;
  beside: number;
  text: string;
  answer: Answer | null;
  main: boolean;
  /** Set by the page, once the row has been selected. */
  pictures?: Picture[];
}

export type Download = "certificate" | "report" | "proof" | "lean";

export interface File {
  content: string;
  /** What it lacks, if anything. */
  remark: string;
}

export interface Request {
  task: "outline" | "answer" | "pictures" | "picture" | "form" | Download;
  text: string;
  sheet?: string;
  row?: number;
  name?: string;
  room?: number;
}

export interface Reply {
  value?: unknown;
  failure?: Answer;
}

export interface Engine {
  /** False while it starts. */
  ready: boolean;
  /** Rejects with an `Interruption` or an `Outage`. */
  ask(request: Request): Promise<Reply>;
  stop(): void;
}

/** A text in the editor. With a `sheet`, it holds the answers to that sheet. */
export interface Content {
  name: string;
  text: string;
  sheet: string;
}

export interface Work extends Content {
  id: string;
  changed: number;
}

export interface Example {
  key: string;
  name: string;
  title: string;
  chapter: string;
  text: string;
  /** For a sheet, the text in which its answers are filled in. */
  form: string;
}

export interface Catalogue {
  engine: "server" | "browser";
  examples: Example[];
  opening: string;
  /** Whether the opening file was named on the command line, and so comes before earlier work. */
  given: boolean;
  notation: Record<string, Record<string, string>>;
  keywords: string[];
  words: string[];
  symbols: Record<string, string>;
}

export interface Original {
  /** A file's name, or whatever a page is to be called in messages. */
  name: string;
  bytes: Uint8Array;
  /** A Content-Type, with its charset if it has one. */
  mediaType?: string;
  url?: string;
}

export interface Extracted {
  title: string;
  /** Markdown. */
  text: string;
  /** What could not be read, or may have been read wrongly. */
  warnings: string[];
  /** YYYY-MM-DD, or as much of that as is known. */
  published?: string;
  authors?: string[];
  /** A web page's links, each address once. */
  links?: { url: string; text: string }[];
}

/** Counts pages, slides or sheets. */
export interface Progress {
  page: number;
  pages: number;
}

export type Report = (progress: Progress) => void;

/** What the reader of one format found. */
export type Reading = Partial<Extracted> & { text: string };

import { createContext, type ReactNode } from "react";

export interface MarkdownFile {
  project: string;
  path: string;
}

export const FileContext = createContext<{ file?: MarkdownFile; streaming?: boolean }>({});

/** Words that every Markdown below the provider renders specially, such as the ids of records. */
export interface Terms {
  /** With the `g` flag. Keep its identity: a new one parses every text again. */
  pattern: RegExp;
  render: (term: string) => ReactNode;
}

export const TermsContext = createContext<Terms | undefined>(undefined);

/** The badges of the citations in the bracket at this offset. */
export const BadgesContext = createContext<((start: number) => ReactNode) | undefined>(undefined);

/** What to show beneath a top-level block, such as comments on it. Between them the blocks cover every Markdown line. */
export const BeneathContext = createContext<((firstLine: number, lastLine: number) => ReactNode) | undefined>(
  undefined,
);

export const BRIEF_FORMATS = {
  word: {
    label: "Word",
    extension: ".docx",
    type: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  },
  html: { label: "HTML", extension: ".html", type: "text/html; charset=utf-8" },
  markdown: { label: "Markdown", extension: ".md", type: "text/markdown; charset=utf-8" },
};
export type BriefFormat = keyof typeof BRIEF_FORMATS;

export const BRIEF_FORMAT_NAMES = Object.keys(BRIEF_FORMATS) as [BriefFormat, ...BriefFormat[]];

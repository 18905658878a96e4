import { markdown, markdownLanguage } from "@codemirror/lang-markdown";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { linter, lintGutter, setDiagnostics } from "@codemirror/lint";
import { tags } from "@lezer/highlight";
import CodeMirror, { EditorView, Prec, keymap, type ViewUpdate } from "@uiw/react-codemirror";
import { Decoration, MatchDecorator, ViewPlugin } from "@uiw/react-codemirror";
import { useCallback, useEffect, useMemo, useState } from "react";
import { cn } from "./cn";

const indents = new MatchDecorator({
  regexp: /^ +/g,
  decorate(add, from, to) {
    const style = `margin-left: ${to - from}ch; text-indent: -${to - from}ch`;
    add(from, from, Decoration.line({ attributes: { style } }));
  },
});

/** A line that wraps goes on under its own start, so that indentation still shows what belongs to what. */
const hangingIndent = ViewPlugin.define(
  (view) => ({
    lines: indents.createDeco(view),
    update(update: ViewUpdate) {
      if (update.docChanged || update.viewportChanged) this.lines = indents.createDeco(update.view);
    },
  }),
  { decorations: ({ lines }) => lines },
);

const LANGUAGES = {
  markdown: () => markdown({ base: markdownLanguage }),
  yaml: () => [yaml(), hangingIndent],
  text: () => [],
};
const SETUP = { foldGutter: false, autocompletion: false, closeBrackets: false };

const colour = (token: string) => `var(--color-${token})`;

const LOOK = [
  EditorView.lineWrapping,
  EditorView.theme({
    "&": { height: "100%" },
    "&.cm-focused": { outline: "none" },
    ".cm-scroller": { fontFamily: "var(--font-mono)", fontVariantLigatures: "none", lineHeight: "1.6" },
    ".cm-gutters, .cm-panels": {
      background: colour("subtle"),
      color: colour("faint"),
      borderColor: colour("line"),
    },
    ".cm-lineNumbers .cm-gutterElement": { padding: "0 6px 0 10px" },
    ".cm-line": { padding: "0 10px" },
    ".cm-activeLine, .cm-activeLineGutter": { background: "rgb(128 128 128 / 0.07)" },
    ".cm-cursor": { borderColor: colour("fg") },
    ".cm-selectionBackground": {
      background: `color-mix(in srgb, ${colour("accent")} 22%, transparent) !important`,
    },
    ".cm-tooltip": { background: colour("raised"), borderColor: colour("line-strong") },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: [tags.heading, tags.strong], fontWeight: "700" },
      { tag: tags.emphasis, fontStyle: "italic" },
      { tag: [tags.propertyName, tags.link], color: colour("accent") },
      { tag: [tags.string, tags.monospace], color: colour("success") },
      { tag: [tags.comment, tags.processingInstruction, tags.punctuation], color: colour("faint") },
    ]),
  ),
  // Left to the surrounding form, which submits on it.
  Prec.highest(keymap.of([{ key: "Mod-Enter", run: () => true }])),
];

interface CodeEditorProps {
  label: string;
  value: string;
  onChange?: (value: string) => void;
  language?: keyof typeof LANGUAGES;
  problems?: readonly { line: number; message: string; severity?: "error" | "warning" | "info" }[];
  /** Moves the cursor to this line, whenever it changes. */
  line?: number;
  /** Told the line that the cursor is on. */
  onLine?: (line: number) => void;
  readOnly?: boolean;
  autoFocus?: boolean;
  /** Give it a height here. */
  className?: string;
}

const lineAt = ({ state: { doc } }: EditorView, line: number) =>
  doc.line(Math.max(1, Math.min(line, doc.lines)));

export function CodeMirrorEditor({
  label,
  language = "text",
  problems,
  line,
  onLine,
  className,
  ...props
}: CodeEditorProps) {
  const [view, setView] = useState<EditorView>();
  const linted = problems !== undefined;
  const extensions = useMemo(
    () => [
      LOOK,
      LANGUAGES[language](),
      // Without a linter of its own, the editor drops its marks whenever a prop reconfigures it.
      linted ? [linter(null), lintGutter()] : [],
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
    ],
    [label, language, linted],
  );

  useEffect(() => {
    if (!view || !problems) return;
    const diagnostics = problems.map(({ line, message, severity = "error" }) => {
      const { from, to } = lineAt(view, line);
      return { from, to, message, severity };
    });
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [view, problems]);

  useEffect(() => {
    if (!view || !line) return;
    const anchor = lineAt(view, line).from;
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }, [view, line]);

  const onUpdate = useCallback(
    ({ selectionSet, state }: ViewUpdate) =>
      selectionSet && onLine?.(state.doc.lineAt(state.selection.main.head).number),
    [onLine],
  );

  return (
    <CodeMirror
      {...props}
      theme="none"
      height="100%"
      basicSetup={SETUP}
      indentWithTab={false}
      extensions={extensions}
      onCreateEditor={setView}
      onUpdate={onUpdate}
      className={cn(
        "h-96 min-w-0 overflow-hidden rounded-lg border border-line-strong bg-surface text-[12.5px] pointer-coarse:text-[16px] focus-within:border-accent",
        className,
      )}
    />
  );
}

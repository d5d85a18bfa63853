import { KeyCode, KeyMod, MarkerSeverity, Uri, editor, type IRange } from 'monaco-editor/editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
// All of them: the JSON service fails on a chosen few.
import 'monaco-editor/features/register.all';
import 'monaco-editor/languages/definitions/python/register';
import 'monaco-editor/languages/definitions/typescript/register';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';
import { jsonDefaults } from 'monaco-editor/languages/features/json/register';
import type { EditorLanguage, Marker } from './marker';
import { pageTheme } from './theme';

self.MonacoEnvironment = {
  getWorker: (_id, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()),
};

const FONT_PX = 13;
const LINE_PX = 20;
const schemas = new Map<string, object>();
let made = 0;

const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  automaticLayout: true,
  bracketPairColorization: { enabled: false },
  editContext: false,
  fixedOverflowWidgets: true,
  folding: false,
  lineDecorationsWidth: 8,
  lineNumbersMinChars: 3,
  minimap: { enabled: false },
  occurrencesHighlight: 'off',
  overviewRulerLanes: 0,
  padding: { top: 8, bottom: 8 },
  renderFinalNewline: 'on',
  renderLineHighlightOnlyWhenFocus: true,
  scrollBeyondLastLine: false,
  scrollbar: { alwaysConsumeMouseWheel: false, useShadows: false, verticalScrollbarSize: 8 },
  stickyScroll: { enabled: false },
  tabFocusMode: true,
  unicodeHighlight: { ambiguousCharacters: false },
  wordWrap: 'on',
  wrappingIndent: 'indent',
};

function rangeOf(model: editor.ITextModel, marker: Marker): IRange {
  if ('start' in marker) {
    const [from, to] = [marker.start, marker.end].map((offset) => model.getPositionAt(offset));
    return {
      startLineNumber: from.lineNumber,
      startColumn: from.column,
      endLineNumber: to.lineNumber,
      endColumn: to.column,
    };
  }
  const line = Math.min(Math.max(marker.line, 1), model.getLineCount());
  return {
    startLineNumber: line,
    startColumn: marker.column ?? model.getLineFirstNonWhitespaceColumn(line),
    endLineNumber: line,
    endColumn: model.getLineMaxColumn(line),
  };
}

/** Tab leaves the editor until the user starts work in it, and again after Escape. So it traps nobody. */
function releaseTab(view: editor.IStandaloneCodeEditor) {
  const tabLeaves = (tabFocusMode: boolean) => view.updateOptions({ tabFocusMode });
  view.onMouseDown(() => tabLeaves(false));
  view.onDidBlurEditorText(() => tabLeaves(true));
  view.onKeyDown(({ keyCode }) => {
    if (keyCode !== KeyCode.Tab && keyCode !== KeyCode.Shift) tabLeaves(keyCode === KeyCode.Escape);
  });
}

interface Setup {
  value: string;
  language: EditorLanguage;
  onchange(text: string): void;
  onrun(): void;
  onheight(px: number): void;
}

export function openEditor(host: HTMLElement, { value, language, onchange, onrun, onheight }: Setup) {
  const uri = Uri.parse(`tidemark:/${++made}`);
  const model = editor.createModel(value, language, uri);
  model.updateOptions({
    tabSize: language === 'python' ? 4 : 2,
    bracketColorizationOptions: { enabled: false, independentColorPoolPerBracketType: false },
  });
  model.setEOL(editor.EndOfLineSequence.LF);
  const view = editor.create(host, {
    ...OPTIONS,
    model,
    folding: language === 'json',
    // In code, a list of the file's own words would only get in a beginner's way.
    quickSuggestions: language === 'json' && { other: true, strings: true },
    wordBasedSuggestions: language === 'json' ? 'off' : 'currentDocument',
  });
  const markedLines = view.createDecorationsCollection();
  let replacing = false;

  releaseTab(view);
  view.onDidChangeModelContent(() => replacing || onchange(model.getValue()));
  view.onDidContentSizeChange(({ contentHeight }) => onheight(contentHeight));
  view.addAction({ id: 'run', label: 'Run', keybindings: [KeyMod.CtrlCmd | KeyCode.Enter], run: onrun });
  onheight(view.getContentHeight());

  function setSchema(schema: object | undefined) {
    if (schema) schemas.set(uri.toString(), schema);
    else if (!schemas.delete(uri.toString())) return;
    jsonDefaults.setDiagnosticsOptions({
      // The owner's markers say what is wrong, in the product's own words.
      validate: false,
      schemas: [...schemas].map(([file, schema]) => ({ uri: `${file}.schema`, fileMatch: [file], schema })),
    });
  }

  return {
    setSchema,
    /** Replaces the text as one edit, which Undo takes back. */
    setValue(text: string) {
      if (text === model.getValue()) return;
      replacing = true;
      const selections = view.getSelections();
      model.pushStackElement();
      model.pushEditOperations(selections, [{ range: model.getFullModelRange(), text }], () => selections);
      model.pushStackElement();
      replacing = false;
    },
    setMarkers(markers: readonly Marker[]) {
      const placed = markers.map((marker) => ({ ...rangeOf(model, marker), message: marker.message }));
      editor.setModelMarkers(
        model,
        'tidemark',
        placed.map((marker) => ({ ...marker, severity: MarkerSeverity.Error })),
      );
      markedLines.set(
        placed.map((range) => ({ range, options: { isWholeLine: true, className: 'marked-line' } })),
      );
    },
    setLook(ariaLabel: string, scale: number) {
      editor.defineTheme('page', pageTheme());
      editor.setTheme('page');
      const { fontFamily } = getComputedStyle(host);
      view.updateOptions({ ariaLabel, fontFamily, fontSize: FONT_PX * scale, lineHeight: LINE_PX * scale });
    },
    focusAt(offset: number) {
      view.setPosition(model.getPositionAt(offset));
      view.focus();
    },
    close() {
      setSchema(undefined);
      view.dispose();
      model.dispose();
    },
  };
}

export type OpenEditor = ReturnType<typeof openEditor>;

// A CodeMirror editor that can mark lines.
import { defaultKeymap, history, historyKeymap, indentWithTab } from '@codemirror/commands';
import {
    bracketMatching,
    indentOnInput,
    indentUnit,
    syntaxHighlighting,
} from '@codemirror/language';
import { StateEffect, StateField, Transaction } from '@codemirror/state';
import {
    Decoration,
    type DecorationSet,
    EditorView,
    highlightSpecialChars,
    keymap,
    lineNumbers,
} from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { openclMode } from './opencl_mode.ts';

export interface EditorOptions {
    text: string;
    label: string; // for a screen reader
    isCode: boolean;
    onChange(): void;
    onRun(): void;
}

const setMarks = StateEffect.define<DecorationSet>();

// A mark moves with its line, as the text round it changes.
const marks = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(old, { effects, changes }) {
        return effects.find((effect) => effect.is(setMarks))?.value ?? old.map(changes);
    },
    provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
    readonly view: EditorView;

    constructor(options: EditorOptions) {
        const run = () => {
            options.onRun();
            return true;
        };
        this.view = new EditorView({
            doc: options.text,
            extensions: [
                lineNumbers(),
                history(),
                highlightSpecialChars(),
                bracketMatching(),
                indentOnInput(),
                indentUnit.of('    '),
                options.isCode ? [openclMode, syntaxHighlighting(classHighlighter)] : [],
                marks,
                keymap.of([
                    { key: 'Ctrl-Enter', run },
                    { key: 'Cmd-Enter', run },
                    indentWithTab,
                    ...defaultKeymap,
                    ...historyKeymap,
                ]),
                EditorView.contentAttributes.of({ 'aria-label': options.label }),
                EditorView.updateListener.of((update) => {
                    if (update.docChanged) options.onChange();
                }),
            ],
        });
        // Sphinx would take a typed "/" for its shortcut to the search.
        this.view.dom.addEventListener('keydown', (event) => event.stopPropagation());
    }

    get text(): string {
        return this.view.state.doc.toString();
    }

    setText(text: string, { canUndo }: { canUndo: boolean }): void {
        this.view.dispatch({
            changes: { from: 0, to: this.view.state.doc.length, insert: text },
            effects: setMarks.of(Decoration.none),
            annotations: Transaction.addToHistory.of(canUndo),
        });
    }

    /** Gives these lines a class, and takes it from all others. */
    markLines(numbers: number[], className: string): void {
        const { doc } = this.view.state;
        const mark = Decoration.line({ class: className });
        const ranges = [...new Set(numbers)]
            .filter((number) => number >= 1 && number <= doc.lines)
            .map((number) => mark.range(doc.line(number).from));
        this.view.dispatch({ effects: setMarks.of(Decoration.set(ranges, true)) });
    }
}

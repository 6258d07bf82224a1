// The workbench of a kernel exercise or a quiz.
import type { Job, Report } from '../messages.ts';
import { fingerprintOf, readProgress, stateOf, writeEntry } from './progress.ts';
import { readFiles } from './store.ts';
import { Workbench } from './workbench.ts';
import { downloadZip } from './zip.ts';

/** As docs/site/editors.py writes it into the page. */
export type Exercise = { name: string; path: string; starter: string } & (
    | { kind: 'kernel'; program: string; signature: string; day: number }
    | { kind: 'quiz'; key: string }
);

function makeJob(exercise: Exercise, text: string): Job {
    const { name, path } = exercise;
    if (exercise.kind === 'quiz') {
        return {
            program: 'check_quiz',
            args: [path, name, 'key.txt'],
            files: { [path]: text, 'key.txt': exercise.key },
            needsClang: false,
        };
    }
    return {
        program: exercise.program,
        args: [path, name, exercise.signature, String(exercise.day)],
        files: { [path]: text },
        needsClang: true,
    };
}

function record(name: string, report: Report, text: string): void {
    if (report.outcome === 'not-checked') return;
    writeEntry(name, {
        result: report.outcome === 'passed' ? 'passed' : 'failed',
        fingerprint: fingerprintOf(text),
        hints: readProgress().get(name)?.hints ?? 0,
        stars: report.stars ?? 0,
    });
}

export function startExercise(place: Element, exercise: Exercise): void {
    const workbench = new Workbench(place, {
        path: exercise.path,
        starter: exercise.starter,
        runLabel: 'Check',
        makeJob: (text) => makeJob(exercise, text),
        onReport: (report, text) => record(exercise.name, report, text),
    });
    if (stateOf(exercise.path, readProgress().get(exercise.name)) === 'passed') {
        workbench.setVerdict(`${exercise.name}: passed`, workbench.editor.text);
    }
    // The editor's text is in the zip even if the store had no room for it.
    workbench.addButton('Download answers.zip', () => {
        downloadZip(readFiles('answers/').set(exercise.path, workbench.editor.text));
    });
}

// answers/.progress, in the coach's format: see tools/coach/progress.c.
import { readFile, writeFile } from './store.ts';

const PROGRESS_PATH = 'answers/.progress';
const HEADING = 'coach-progress 1';

export interface Entry {
    result: string; // "passed", "passed-partly", "failed" or "none"
    fingerprint: string; // of the answer that the result holds for
    hints: number;
    stars: number;
}

/** The 64-bit FNV-1a hash of a file's content. */
export function fingerprintOf(content: string | Uint8Array): string {
    let hash = 0xcbf29ce484222325n;
    for (const byte of typeof content === 'string' ? new TextEncoder().encode(content) : content) {
        hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
    }
    return hash.toString(16).padStart(16, '0');
}

/** Returns the entries by the names of their exercises. A later format has none that we can read. */
export function parseProgress(text: string): Map<string, Entry> {
    const entries = new Map<string, Entry>();
    const [heading, ...lines] = text.split('\n');
    if (heading.trim() !== HEADING) return entries;
    for (const line of lines) {
        const [name, result, fingerprint, hints, stars] = line.trim().split(/\s+/);
        if (fingerprint === undefined) continue;
        entries.set(name, {
            result,
            fingerprint,
            hints: Number(hints) || 0,
            stars: Number(stars) || 0,
        });
    }
    return entries;
}

export function readProgress(): Map<string, Entry> {
    return parseProgress(readFile(PROGRESS_PATH) ?? '');
}

export function writeEntry(name: string, entry: Entry): void {
    let text = `${HEADING}\n`;
    for (const [key, { result, fingerprint, hints, stars }] of readProgress().set(name, entry)) {
        text += `${key} ${result} ${fingerprint} ${hints}${stars > 0 ? ` ${stars}` : ''}\n`;
    }
    writeFile(PROGRESS_PATH, text);
}

const STATE_WORDS = new Map([
    ['passed', 'passed'],
    ['passed-partly', 'values ok'],
    ['failed', 'failed'],
]);

/** Returns undefined for an answer that has not been started. */
export function stateOf(path: string, entry: Entry | undefined): string | undefined {
    const text = readFile(path);
    if (text === undefined) return undefined;
    const isChecked = entry?.fingerprint === fingerprintOf(text);
    return (isChecked ? STATE_WORDS.get(entry.result) : undefined) ?? 'unchecked';
}

/** "fill" for the file "fill.cl". */
export function exerciseOf(fileName: string): string {
    return fileName.split('.')[0];
}

// The answers/ folder as a zip: downloading it, and loading one.
import { strToU8, type UnzipFileInfo, unzipSync, zipSync } from 'fflate';
import { html } from '../../report/lanes/parts.js';
import { exerciseOf, fingerprintOf, parseProgress, writeEntry } from './progress.ts';
import { runJob } from './runner.ts';
import { keepBackup, readFile, readFiles, writeFile } from './store.ts';

const MAX_ZIP_BYTES = 50 << 20;
const MAX_FILE_BYTES = 1 << 20; // as for the coach
const BACKUP_ENDING = /\.\d+\.bak$/;

export function downloadZip(files: Map<string, string> = readFiles('answers/')): void {
    if (files.size === 0) throw new Error('There are no answers to download yet.');
    const entries = [...files].map(([path, text]) => [path, strToU8(text)]);
    const zip = zipSync(Object.fromEntries(entries)) as Uint8Array<ArrayBuffer>;
    const href = URL.createObjectURL(new Blob([zip], { type: 'application/zip' }));
    (html('a', { href, download: 'answers.zip' }) as HTMLElement).click();
}

// Some of Windows's programs write backslashes into a zip.
function splitPath(path: string): string[] {
    return path.toLowerCase().split(/[\\/]/);
}

// Notepad saves fill.cl as fill.cl.txt.
function fileNameOf(path: string): string {
    return (splitPath(path).at(-1) ?? '').replace(/(\.cl|\.c|\.txt)\.txt$/, '$1');
}

/** Returns the size of each file in a zip, by its path. */
function listZip(name: string, bytes: Uint8Array): Map<string, number> {
    const sizes = new Map<string, number>();
    const note = (file: UnzipFileInfo) => {
        sizes.set(file.name, file.originalSize);
        return false; // so that nothing is unpacked
    };
    try {
        unzipSync(bytes, { filter: note });
    } catch {
        throw new Error(`${name} is not a zip file. Pack your answers folder as one.`);
    }
    return sizes;
}

/** Unpacks the answers, their backups and the progress, and returns them by their files' names. */
async function unpack(
    zip: File,
    answerNames: string[],
    remarks: string[],
): Promise<Map<string, Uint8Array>> {
    if (zip.size > MAX_ZIP_BYTES) throw new Error(`${zip.name} is larger than 50 MiB.`);
    const bytes = new Uint8Array(await zip.arrayBuffer());
    const sizes = listZip(zip.name, bytes);

    // A zip of the whole course also has lessons' kernels with the names of exercises.
    const inAnswers = [...sizes].filter(([path]) => splitPath(path).at(-2) === 'answers');
    const chosen = new Map<string, string>();
    for (const [path, size] of inAnswers.length > 0 ? inAnswers : sizes) {
        const name = fileNameOf(path);
        if (name !== '.progress' && !answerNames.includes(name.replace(BACKUP_ENDING, ''))) {
            if (/^[^.].*\.(cl|c|txt)$/.test(name))
                remarks.push(`Left out ${name}: no exercise has that name.`);
            continue;
        }
        if (chosen.has(name))
            throw new Error(`${zip.name} has both ${chosen.get(name)} and ${path}.`);
        if (size > MAX_FILE_BYTES) throw new Error(`${path} is larger than 1 MiB.`);
        chosen.set(name, path);
    }
    if (chosen.size === 0) throw new Error(`${zip.name} has no answer, such as answers/fill.cl.`);
    try {
        const paths = [...chosen.values()];
        const files = unzipSync(bytes, { filter: ({ name }) => paths.includes(name) });
        return new Map([...chosen].map(([name, path]) => [name, files[path]]));
    } catch {
        throw new Error(`${zip.name} is damaged, or has a password.`);
    }
}

/** Reads files as the coach does, whatever their encoding and their line ends. */
async function readTexts(
    files: Map<string, Uint8Array>,
    remarks: string[],
): Promise<Map<string, string>> {
    const texts = new Map<string, string>();
    for (const [name, bytes] of files) {
        const job = {
            program: 'read_text',
            args: [name],
            files: { [name]: bytes },
            needsClang: false,
        };
        const { outcome, text } = await runJob(job);
        if (outcome === 'passed') texts.set(name, text);
        else remarks.push(`Left out ${text.trim()}.`);
        if (text.includes('\uFFFD')) {
            remarks.push(`Some letters of ${name} show as \uFFFD. To keep them, save it as UTF-8.`);
        }
    }
    return texts;
}

/** Loads a zip's answers into the store, and returns sentences that say what it has done. */
export async function loadZip(zip: File, answerNames: string[]): Promise<string[]> {
    const remarks: string[] = [];
    const files = await unpack(zip, answerNames, remarks);
    const texts = await readTexts(files, remarks);
    const progress = parseProgress(texts.get('.progress') ?? '');
    if (texts.delete('.progress') && progress.size === 0) {
        remarks.push('Its progress is damaged, or from a later release: check the answers again.');
    }

    let count = 0;
    for (const [name, text] of texts) {
        const path = `answers/${name.replace(BACKUP_ENDING, '')}`;
        if (BACKUP_ENDING.test(name)) {
            keepBackup(path, text);
            continue;
        }
        const own = readFile(path);
        if (own !== undefined && own !== text) {
            remarks.push(
                `What this browser had of ${name} is earlier version ${keepBackup(path, own)}.`,
            );
        }
        writeFile(path, text);
        count++;
        // A result that held for the file's bytes also holds for its text.
        const entry = progress.get(exerciseOf(name));
        if (entry?.fingerprint === fingerprintOf(files.get(name) ?? '')) {
            writeEntry(exerciseOf(name), { ...entry, fingerprint: fingerprintOf(text) });
        }
    }
    return [`Loaded ${count} ${count === 1 ? 'answer' : 'answers'}.`, ...remarks];
}

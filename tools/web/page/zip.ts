// The answers/ folder as a zip: downloading it, and loading one.
import { strToU8, unzipSync, zipSync } from 'fflate';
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

function fileNameOf(path: string): string {
    return splitPath(path).at(-1) ?? '';
}

/** Unpacks the answers, their backups and the progress, and returns them by their files' names. */
async function unpack(zip: File, answerNames: string[]): Promise<Map<string, Uint8Array>> {
    if (zip.size > MAX_ZIP_BYTES) throw new Error(`${zip.name} is larger than 50 MiB.`);
    const bytes = new Uint8Array(await zip.arrayBuffer());
    const known = new Set([...answerNames, '.progress']);
    const sizes = new Map<string, number>();
    try {
        unzipSync(bytes, {
            filter: ({ name, originalSize }) => {
                const isKnown = known.has(fileNameOf(name).replace(BACKUP_ENDING, ''));
                if (isKnown) sizes.set(name, originalSize);
                return false; // this pass only lists them
            },
        });
    } catch {
        throw new Error(`${zip.name} is not a zip file. Pack your answers folder as one.`);
    }

    // A zip of the whole course also has lessons' kernels with the names of exercises.
    const inAnswers = [...sizes].filter(([path]) => splitPath(path).at(-2) === 'answers');
    const chosen = new Map<string, string>();
    for (const [path, size] of inAnswers.length > 0 ? inAnswers : sizes) {
        const twin = chosen.get(fileNameOf(path));
        if (twin !== undefined) throw new Error(`${zip.name} has both ${twin} and ${path}.`);
        if (size > MAX_FILE_BYTES) throw new Error(`${path} is larger than 1 MiB.`);
        chosen.set(fileNameOf(path), path);
    }
    if (chosen.size === 0) throw new Error(`${zip.name} has no answer, such as answers/fill.cl.`);
    try {
        const files = unzipSync(bytes, {
            filter: ({ name }) => chosen.get(fileNameOf(name)) === name,
        });
        return new Map([...chosen].map(([name, path]) => [name, files[path]]));
    } catch {
        throw new Error(`${zip.name} is damaged, or has a password.`);
    }
}

/** Loads a zip's answers into the store, and returns sentences that say what it has done. */
export async function loadZip(zip: File, answerNames: string[]): Promise<string[]> {
    const files = await unpack(zip, answerNames);
    const texts = new Map<string, string>();
    const remarks: string[] = [];
    for (const [name, bytes] of files) {
        const job = {
            program: 'read_text',
            args: [name],
            files: { [name]: bytes },
            needsClang: false,
        };
        const report = await runJob(job);
        if (report.outcome === 'passed') texts.set(name, report.text);
        else remarks.push(`Left out ${report.text.trim()}.`);
    }
    const progress = parseProgress(texts.get('.progress') ?? '');
    texts.delete('.progress');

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
        // Reading has changed the file's bytes if they were not plain UTF-8, but not the answer.
        const entry = progress.get(exerciseOf(name));
        if (entry?.fingerprint === fingerprintOf(files.get(name) ?? '')) {
            writeEntry(exerciseOf(name), { ...entry, fingerprint: fingerprintOf(text) });
        }
    }
    return [`Loaded ${count} ${count === 1 ? 'answer' : 'answers'}.`, ...remarks];
}

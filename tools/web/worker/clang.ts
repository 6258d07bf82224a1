// clang, as WebAssembly. It is downloaded once, as one zip, whose files then stay in IndexedDB.
import { type Unzipped, unzipSync } from 'fflate';
import { createStore, get, set } from 'idb-keyval';
import type { Reply } from '../messages.ts';
import { DownloadError, download } from './download.ts';

export interface ClangRun {
    hasSucceeded: boolean;
    streams: [stdout: number[], stderr: number[]]; // their bytes
}

export type Clang = (args: string[], files: Record<string, string>) => ClangRun;

type Package = typeof import('@yowasp/clang');

declare const CLANG_VERSION: string; // from build.mk

interface StoredFiles {
    version: string;
    files: Unzipped;
}

const STORE = createStore('opencl-in-five-days', 'compiler');

async function downloadFiles(reply: (message: Reply) => void): Promise<Unzipped> {
    const megabytes = (bytes: number) => Math.round(bytes / 1e6);
    const showProgress = (done: number, total: number) => {
        const amount = total > 0 ? `${megabytes(done)} of ${megabytes(total)}` : megabytes(done);
        const text = `Downloading the compiler, which happens only once: ${amount} MB`;
        reply({ progress: { text, share: total > 0 ? done / total : undefined } });
    };
    let files: Unzipped;
    try {
        const archive = await download(`clang-${CLANG_VERSION}.zip`, showProgress);
        files = unzipSync(new Uint8Array(archive));
    } catch (error) {
        throw new DownloadError('The compiler', error);
    }
    const stored: StoredFiles = { version: CLANG_VERSION, files };
    try {
        await set('clang', stored, STORE);
    } catch {
        reply({ warning: 'The browser cannot store the compiler, so it may be downloaded again.' });
    }
    return files;
}

/** Returns undefined if there is no usable copy, whatever the reason. */
async function readStoredFiles(): Promise<Unzipped | undefined> {
    try {
        const stored = await get<StoredFiles>('clang', STORE);
        return stored?.version === CLANG_VERSION ? stored.files : undefined;
    } catch {
        return undefined;
    }
}

// The package gets its files through the fetch() that it finds as it is imported, and offers no
// other way to give them. So for that moment, fetch() is a function that reads the archive.
async function importPackage(files: Unzipped): Promise<Package> {
    const networkFetch = self.fetch;
    self.fetch = async (url) => {
        const name = String(url).replace(/.*\//, '');
        const file = files[name] as Uint8Array<ArrayBuffer>;
        delete files[name]; // each is read once, and they are large
        return new Response(file, { headers: { 'Content-Type': 'application/wasm' } });
    };
    try {
        return await import('@yowasp/clang');
    } finally {
        self.fetch = networkFetch;
    }
}

function run(llvm: Package, args: string[], files: Record<string, string>): ClangRun {
    const streams: ClangRun['streams'] = [[], []];
    const [stdout, stderr] = streams.map((stream) => (bytes: Uint8Array | null) => {
        for (const byte of bytes ?? []) stream.push(byte);
    });
    try {
        // The package unpacks the archive's one header into /usr.
        const options = { synchronously: true, stdout, stderr };
        llvm.commands.clang(['-isystem', '/usr', ...args], files, options);
        return { hasSucceeded: true, streams };
    } catch (error) {
        if (error instanceof llvm.Exit) return { hasSucceeded: false, streams };
        throw error;
    }
}

export async function loadClang(reply: (message: Reply) => void): Promise<Clang> {
    reply({ progress: { text: 'Starting the compiler…' } });
    const llvm = await importPackage((await readStoredFiles()) ?? (await downloadFiles(reply)));
    // Without arguments this only loads the files. It would log its progress to the console.
    await llvm.runLLVM(undefined, {}, { fetchProgress: () => {} });
    return (args, files) => run(llvm, args, files);
}

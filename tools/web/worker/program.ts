// Runs a program of ../wasm/, and gives it the functions that web.h and json.h declare.
import {
    ConsoleStdout,
    Directory,
    File,
    OpenFile,
    PreopenDirectory,
    WASI,
} from '@bjorn3/browser_wasi_shim';
import type { Job, Report } from '../messages.ts';
import type { Clang, ClangRun } from './clang.ts';

type Exports = {
    memory: WebAssembly.Memory;
    _start(): void;
};

/** Makes a folder of files whose paths may name subfolders. */
function makeFolder(files: Job['files']): Directory {
    const root = new Directory(new Map());
    for (const [path, content] of Object.entries(files)) {
        const folderNames = path.split('/');
        const fileName = folderNames.pop() ?? '';
        let folder = root;
        for (const name of folderNames) {
            const inner = folder.contents.get(name) ?? new Directory(new Map());
            folder.contents.set(name, inner);
            folder = inner as Directory;
        }
        const bytes = typeof content === 'string' ? new TextEncoder().encode(content) : content;
        folder.contents.set(fileName, new File(bytes));
    }
    return root;
}

function readString({ memory }: Exports, pointer: number): string {
    const bytes = new Uint8Array(memory.buffer, pointer >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

export async function runProgram(
    module: WebAssembly.Module,
    job: Job,
    clang: Clang | undefined,
): Promise<Report> {
    let report: Report | undefined;
    let lastRun: ClangRun | undefined;
    let errors = '';
    const stderr = ConsoleStdout.lineBuffered((line) => {
        errors += line;
    });
    const folder = new PreopenDirectory('.', makeFolder(job.files).contents);
    const streams = [new OpenFile(new File([])), stderr, stderr, folder];
    const wasi = new WASI([job.program, ...job.args], [], streams, { debug: false });

    // In the program, a `json_t *` is the index of a value in this list.
    const values: unknown[] = [undefined];
    const add = (value: unknown) => values.push(value) - 1;
    const env = {
        object_json: () => add({}),
        array_json: () => add([]),
        count_json: (count: bigint) => add(Number(count)),
        real_json: (real: number) => add(real),
        text_json: (text: number) => add(readString(exports, text)),
        flag_json: (flag: number) => add(flag !== 0),
        null_json: () => add(null),
        put(object: number, key: number, value: number) {
            (values[object] as Record<string, unknown>)[readString(exports, key)] = values[value];
        },
        push(array: number, value: number) {
            (values[array] as unknown[]).push(values[value]);
        },
        send_report(value: number) {
            report = values[value] as Report;
        },
        run_clang(args: number, files: number): boolean {
            const words = readString(exports, args).trim().split(/ +/);
            lastRun = clang?.(words, values[files] as Record<string, string>);
            return lastRun?.hasSucceeded ?? false;
        },
        read_clang(stream: number, buffer: number, size: number): number {
            const bytes = lastRun?.streams[stream] ?? [];
            new Uint8Array(exports.memory.buffer).set(bytes.slice(0, size), buffer >>> 0);
            return bytes.length;
        },
    };
    const imports = { env, wasi_snapshot_preview1: wasi.wasiImport };
    const exports = (await WebAssembly.instantiate(module, imports)).exports as Exports;
    wasi.start({ exports });
    if (report === undefined) throw new Error(errors);
    return report;
}

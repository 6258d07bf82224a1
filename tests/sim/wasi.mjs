// Runs a WebAssembly program with our standard input and output.
//     node wasi.mjs PROGRAM [ARGUMENT ...]
import { readFileSync } from 'node:fs';
import { WASI } from 'node:wasi';

const wasi = new WASI({ version: 'preview1', args: process.argv.slice(2), returnOnExit: true });
const imports = {
    wasi_snapshot_preview1: wasi.wasiImport,
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), imports);
process.exitCode = wasi.start(instance);

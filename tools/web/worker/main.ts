// The worker does a page's jobs, so that the page stays usable and can stop them.
import { type Job, messageOf, type Reply, type Report } from '../messages.ts';
import { type Clang, loadClang } from './clang.ts';
import { DownloadError, download } from './download.ts';
import { runProgram } from './program.ts';

const programs = new Map<string, WebAssembly.Module>();
let clang: Clang | undefined;

function reply(message: Reply): void {
    postMessage(message);
}

async function loadProgram(name: string): Promise<WebAssembly.Module> {
    try {
        const module =
            programs.get(name) ?? (await WebAssembly.compile(await download(`${name}.wasm`)));
        programs.set(name, module);
        return module;
    } catch (error) {
        throw new DownloadError('A part of this page', error);
    }
}

async function doJob(job: Job): Promise<Report> {
    const program = await loadProgram(job.program);
    if (job.needsClang) clang ??= await loadClang(reply);
    reply({ progress: { text: 'Running…' } });
    return runProgram(program, job, clang);
}

addEventListener('message', async (event: MessageEvent<Job>) => {
    try {
        reply({ report: await doJob(event.data) });
    } catch (error) {
        const message = messageOf(error);
        reply({
            error:
                error instanceof DownloadError
                    ? message
                    : `The browser could not finish this run: ${message}`,
        });
    }
});

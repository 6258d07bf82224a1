// Gives jobs to the page's one worker.
import type { Job, JobProgress, Reply, Report } from '../messages.ts';

/** The address of this script, beside which the worker and the programs lie. */
export const SCRIPT_URL = (document.currentScript as HTMLScriptElement).src;

export interface Listener {
    showProgress(progress: JobProgress): void;
    showWarning(text: string): void;
}

let worker: Worker | undefined;
let rejectJob: ((error: Error) => void) | undefined; // of the job that is running

// WebAssembly can be stopped only by ending its worker. After a failure too, the next job gets a
// new one.
function endWorker(reason: string): void {
    worker?.terminate();
    worker = undefined;
    rejectJob?.(new Error(reason));
    rejectJob = undefined;
}

export function stopJob(): void {
    if (rejectJob !== undefined) endWorker('Stopped.');
}

/** Stops any job that is running, and runs this one. A failure's message is for the learner. */
export async function runJob(job: Job, listener?: Listener): Promise<Report> {
    if (location.protocol === 'file:') {
        throw new Error(
            "A browser runs no compiler for a page that is opened as a file. In the site's folder, " +
                'run "python3 -m http.server", and open the address that it prints.',
        );
    }
    stopJob();
    worker ??= new Worker(new URL('worker.js', SCRIPT_URL), { type: 'module' });
    const running = worker;
    return new Promise((resolve, reject) => {
        rejectJob = reject;
        running.onerror = () => {
            endWorker(
                'A part of this page could not be loaded. Check your connection and try again.',
            );
        };
        running.onmessage = ({ data }: MessageEvent<Reply>) => {
            if ('progress' in data) {
                listener?.showProgress(data.progress);
            } else if ('warning' in data) {
                listener?.showWarning(data.warning);
            } else if ('error' in data) {
                endWorker(data.error);
            } else {
                rejectJob = undefined;
                resolve(data.report);
            }
        };
        running.postMessage(job);
    });
}

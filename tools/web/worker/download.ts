// Fetches the site's own files.
import { messageOf } from '../messages.ts';

export class DownloadError extends Error {
    constructor(what: string, cause: unknown) {
        super(
            `${what} could not be downloaded (${messageOf(cause)}). ` +
                'Check your connection and try again.',
        );
    }
}

/** `onProgress` gets the bytes so far, and their total or 0 if the server does not give it. */
export async function download(
    path: string,
    onProgress?: (done: number, total: number) => void,
): Promise<ArrayBuffer> {
    // Asking the server each time keeps the programs in step with the pages.
    const response = await fetch(new URL(path, location.href), { cache: 'no-cache' });
    if (!response.ok || response.body === null) {
        throw new Error(`the server answered ${response.status}`);
    }
    const total = Number(response.headers.get('Content-Length'));
    let done = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform(chunk, output) {
            done += chunk.length;
            onProgress?.(done, total);
            output.enqueue(chunk);
        },
    });
    return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

// The workbench of the playground, or of an experiment in a lesson. A link can hold its whole text.
import { deflateSync, inflateSync, strFromU8, strToU8 } from 'fflate';
import { html } from '../../report/lanes/parts.js';
import { SCRIPT_URL } from './runner.ts';
import { Workbench } from './workbench.ts';

/** As docs/site/editors.py writes it into the page. */
export interface Playground {
    fileName: string;
    path: string;
    starter: string;
}

const PLAYGROUND_URL = new URL('../../docs/playground.html', SCRIPT_URL).href;
const LINK_MARKER = '#kernel1='; // the number is the version of this format
const MAX_SHARED_BYTES = 65536;

function makeLink(text: string): string {
    const bytes = strToU8(text);
    if (bytes.length > MAX_SHARED_BYTES) throw new Error('A link can hold up to 64 KiB of text.');
    const base64 = btoa(strFromU8(deflateSync(bytes), true));
    // In this variant of Base64, no character ends a link in a mail or a chat.
    const code = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
    return PLAYGROUND_URL + LINK_MARKER + code;
}

function readLink(code: string): string {
    let bytes: Uint8Array | undefined;
    try {
        const packed = strToU8(atob(code.replaceAll('-', '+').replaceAll('_', '/')), true);
        bytes = inflateSync(packed, { out: new Uint8Array(MAX_SHARED_BYTES + 1) });
    } catch {
        bytes = undefined;
    }
    if (bytes === undefined || code === '' || bytes.length > MAX_SHARED_BYTES) {
        throw new Error('This link is damaged, or was cut short. Ask for the whole of it.');
    }
    return strFromU8(bytes);
}

function showLink(workbench: Workbench): void {
    const value = makeLink(workbench.editor.text);
    const field = html('input', { readonly: '', value }) as HTMLInputElement;
    workbench.showStatus(html('label', {}, 'Copy this link. It holds the whole text: ', field));
    field.focus();
    field.select();
}

function openLink(workbench: Workbench): void {
    if (!location.hash.startsWith(LINK_MARKER)) return;
    const text = readLink(location.hash.slice(LINK_MARKER.length));
    workbench.replaceText(text, 'This is the kernel from the link.');
    history.replaceState(null, '', location.pathname); // or a reload would open it again
}

export function startPlayground(place: Element, { fileName, path, starter }: Playground): void {
    let lastEstimate: string | undefined;
    const workbench = new Workbench(place, {
        path,
        starter,
        runLabel: 'Run',
        makeJob: (text) => ({
            program: 'playground',
            args: [fileName],
            files: { [fileName]: text },
            needsClang: true,
        }),
        onReport({ estimate }) {
            if (estimate === undefined) return;
            if (lastEstimate !== undefined && lastEstimate !== estimate) {
                const comparison = `Before: ${lastEstimate}. Now: ${estimate}.`;
                workbench.reportView.prepend(html('p', { class: 'comparison' }, comparison));
            }
            lastEstimate = estimate;
        },
    });
    workbench.addButton('Share', () => showLink(workbench));

    const open = () => workbench.attempt(() => openLink(workbench));
    addEventListener('hashchange', open);
    void open();
}

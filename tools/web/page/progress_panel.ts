// On a list of exercises: how far the learner is, and the buttons for answers.zip.
import { html } from '../../report/lanes/parts.js';
import { messageOf } from '../messages.ts';
import { exerciseOf, readProgress, stateOf } from './progress.ts';
import { watchFiles } from './store.ts';
import { downloadZip, loadZip } from './zip.ts';

/** The page of each exercise, by the name of its answer's file. docs/site/editors.py writes it. */
export type Catalog = Record<string, string>;

function isHostCode(fileName: string): boolean {
    return fileName.endsWith('.c');
}

/** Puts its state after each link to an exercise, and returns how many have passed. */
function markLinks(catalog: Catalog): number {
    for (const mark of document.querySelectorAll('.state')) mark.remove();
    const links = [...document.querySelectorAll<HTMLAnchorElement>('article a')];
    const progress = readProgress();
    let passed = 0;
    for (const [fileName, page] of Object.entries(catalog)) {
        const entry = progress.get(exerciseOf(fileName));
        const unstarted = isHostCode(fileName) ? 'coach only' : undefined;
        const state = stateOf(`answers/${fileName}`, entry) ?? unstarted;
        if (state === undefined) continue;
        const stars = state === 'passed' && entry?.stars ? `, ${entry.stars} of 3 stars` : '';
        for (const link of links.filter(({ href }) => href.endsWith(`/${page}`))) {
            link.after(html('span', { class: 'state', 'data-state': state }, state + stars));
        }
        if (state === 'passed') passed++;
    }
    return passed;
}

export function startProgressPanel(place: Element, catalog: Catalog): void {
    const fileNames = Object.keys(catalog);
    const summary = html('p', { class: 'summary' });
    const status = html('p', { role: 'status' });
    const redraw = () => {
        summary.textContent =
            `You have passed ${markLinks(catalog)} of ${fileNames.length}. ` +
            `The ${fileNames.filter(isHostCode).length} in host code need the coach.`;
    };

    const downloadButton = html('button', { type: 'button' }, 'Download answers.zip');
    downloadButton.addEventListener('click', () => {
        try {
            downloadZip();
        } catch (error) {
            status.textContent = messageOf(error);
        }
    });

    const chooser = html('input', { type: 'file', accept: '.zip', hidden: '' }) as HTMLInputElement;
    const loadButton = html('button', { type: 'button' }, 'Load a zip…');
    loadButton.addEventListener('click', () => chooser.click());
    chooser.addEventListener('change', async () => {
        const zip = chooser.files?.[0];
        if (zip === undefined) return;
        status.textContent = 'Loading…';
        try {
            status.textContent = (await loadZip(zip, fileNames)).join(' ');
        } catch (error) {
            status.textContent = messageOf(error);
        }
        chooser.value = ''; // so that the same file can be chosen again
        redraw();
    });

    const toolbar = html('div', { class: 'toolbar' }, downloadButton, loadButton, chooser);
    place.replaceChildren(summary, toolbar, status);
    redraw();
    watchFiles(redraw);
}

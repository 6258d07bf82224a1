// The page itself. Its address ends in #KERNEL/LINE, which says what is picked.

/** @import { Line, Work } from '../../report/lanes/parts.js' */
/** @import { Finding } from './findings.js' */
import {
    badge,
    describeLackOfWaste,
    drawLine,
    placeOfWorstLine,
    wastesAny,
} from '../../report/lanes/line.js';
import { counted, html, sum, wasted } from '../../report/lanes/parts.js';
import { tabulate } from '../../report/lanes/totals.js';
import { drawFinding } from './findings.js';
import { drawRoofline } from './roofline.js';

/**
 * @typedef {{file: string, first_line: number, lines: string[]}} Listing
 * @typedef {Work & {name: string, file: string, launches: number, items: number,
 *     listings: Listing[], lines: (Line & {listing?: number})[], worst_line?: number,
 *     estimate: string, advice: {line: number, text: string}[]}} Kernel
 * @typedef {{command: string, warp: number, coverage: string, findings: Finding[],
 *     notes: Finding[], kernels: Kernel[], worst_kernel: number}} Run
 */

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Run} */
const run = JSON.parse(byId('data').textContent ?? '');

// How much of its kernel's memory costs, or of its lanes, a line wastes.
/** @type {(kernel: Kernel) => (line: Line) => number} */
function heatIn(kernel) {
    const costs = sum(kernel.lines.flatMap((line) => line.uses.map((use) => use.cost)));
    const laneSteps = kernel.steps / kernel.active_lanes;
    return (line) =>
        Math.max(
            sum(line.uses.map(wasted)) / costs || 0,
            (line.steps / line.active_lanes - line.steps) / laneSteps || 0,
        );
}

/** @type {(k: number) => Element} */
function drawSource(k) {
    const kernel = run.kernels[k];
    const heatOf = heatIn(kernel);
    const unplaced = new Set(kernel.lines.keys());
    /** @type {(number: number, text: string, place: number) => Element} */
    const row = (number, text, place) => {
        const parts = [html('span', { class: 'number' }, String(number)), html('code', {}, text)];
        if (!unplaced.delete(place)) return html('div', { class: 'row' }, ...parts);
        const line = kernel.lines[place];
        return html(
            'a',
            {
                class: 'row',
                href: `#${k}/${place}`,
                style: `--heat: ${50 * Math.sqrt(heatOf(line))}%`,
            },
            ...parts,
            html('span', { class: 'badge' }, badge(line)),
        );
    };
    const rows = kernel.listings.flatMap((listing, l) =>
        listing.lines.length === 0
            ? []
            : [
                  html('div', { class: 'file' }, listing.file),
                  ...listing.lines.map((text, i) =>
                      row(
                          listing.first_line + i,
                          text,
                          kernel.lines.findIndex(
                              (line) => line.listing === l && line.line === listing.first_line + i,
                          ),
                      ),
                  ),
              ],
    );
    if (unplaced.size > 0)
        rows.push(
            html('div', { class: 'file' }, 'lines whose text is not known'),
            ...[...unplaced].map((place) =>
                row(kernel.lines[place].line, kernel.lines[place].file, place),
            ),
        );
    return html('div', { class: 'source' }, ...rows);
}

/** @type {(kernel: Kernel, k: number) => Element} */
function drawKernelLink(kernel, k) {
    const file = html('span', { class: 'faint' }, kernel.file.replace(/.*\//, ''));
    return html('a', { href: `#${k}` }, kernel.name, ' ', file);
}

// Links are only marked, and not drawn again, so that the one which was picked keeps the focus.
/** @type {(links: string, href: string) => void} */
function markCurrent(links, href) {
    for (const link of document.querySelectorAll(links))
        link.ariaCurrent = link.getAttribute('href') === href ? 'true' : null;
}

/** @type {(k: number) => void} */
function showKernel(k) {
    const kernel = run.kernels[k];
    markCurrent('#kernels a', `#${k}`);
    byId('kernel').replaceChildren(
        html('h2', {}, 'Kernel ', html('code', {}, kernel.name)),
        html('p', {}, `The estimate is ${kernel.estimate}.`),
        ...kernel.advice.map(({ line, text }) =>
            html('p', { class: 'advice' }, line > 0 ? `Line ${line}: ` : '', text),
        ),
        html('p', {}, describeLackOfWaste(kernel.lines)),
        html(
            'p',
            {},
            kernel.lines.some(wastesAny) ? 'The more orange a line, the more it wastes. ' : '',
            'Pick a line to see what a warp does there.',
        ),
        drawSource(k),
        html(
            'h3',
            {},
            `In all: ${counted(kernel.launches, 'launches')}, ${counted(
                kernel.items,
                'work-items',
            )}`,
        ),
        tabulate(kernel),
        ...drawRoofline(kernel),
    );
}

/** @type {(k: number, l: number) => void} */
function showLine(k, l) {
    const line = run.kernels[k].lines[l];
    const remark = l === run.kernels[k].worst_line ? ', which wastes most' : '';
    byId('line').replaceChildren(
        html('h2', {}, `Line ${line.line}${remark}`),
        html('pre', {}, line.text.trim()),
        drawLine(line),
    );
    markCurrent('a.row', `#${k}/${l}`);
}

let shownKernel = -1;

function showPicked() {
    const [wantedKernel, wantedLine] = location.hash
        .slice(1)
        .split('/')
        .map((part) => parseInt(part, 10));
    const k = wantedKernel in run.kernels ? wantedKernel : run.worst_kernel;
    const kernel = run.kernels[k];
    const isNew = k !== shownKernel;
    shownKernel = k;
    if (isNew) showKernel(k);
    const l =
        wantedLine in kernel.lines
            ? wantedLine
            : (kernel.worst_line ?? placeOfWorstLine(kernel.lines));
    byId('line').replaceChildren();
    if (l in kernel.lines) showLine(k, l);

    const row = document.querySelector('a.row[aria-current]');
    // On a narrow screen the line's pictures are below the source, and may be out of sight.
    const top = byId('line').getBoundingClientRect().top;
    if (isNew && row instanceof HTMLElement)
        row.parentElement?.scrollTo(0, row.offsetTop - row.parentElement.clientHeight / 2);
    else if (top < 0 || top > innerHeight * 0.8) byId('line').scrollIntoView();
}

// Following the link would add an entry to the history, and take the focus away. A click with a key
// held down is left to the browser, which opens a new tab or window.
/** @type {(event: MouseEvent) => void} */
function pickInPlace(event) {
    const link = /** @type {Element} */ (event.target).closest('a[href^="#"]');
    if (link === null || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    history.replaceState(null, '', link.getAttribute('href'));
    showPicked();
}

document.title = `xray ${run.command}`;
byId('command').textContent = run.command;
byId('warp').textContent = String(run.warp);
if (run.findings.length > 0) {
    const heading = html('h2', {}, `${counted(run.findings.length, 'faults')} to mend first`);
    byId('findings').append(heading, ...run.findings.map(drawFinding));
}
if (run.notes.length > 0)
    byId('findings').append(
        html('h2', {}, counted(run.notes.length, 'notes')),
        ...run.notes.map(drawFinding),
    );
if (run.kernels.length === 0)
    byId('notice').textContent = 'No kernel ran, so there is nothing to count.';
else byId('notice').textContent = run.coverage;
if (run.kernels.length > 1) byId('kernels').append(...run.kernels.map(drawKernelLink));
if (run.kernels.length > 0) {
    showPicked();
    addEventListener('click', pickInPlace);
    addEventListener('hashchange', showPicked);
}

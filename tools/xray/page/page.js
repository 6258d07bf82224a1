// The page itself. Its address ends in #KERNEL/LINE, which says what is picked.

/** @import { Line, Work } from '../../report/lanes/parts.js' */
/** @import { Finding } from './findings.js' */
import { badge, drawLine, placeOfWorstLine } from '../../report/lanes/line.js';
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
                'data-line': place,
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

/** @type {(k: number) => void} */
function showKernel(k) {
    const kernel = run.kernels[k];
    byId('kernels').replaceChildren(
        ...(run.kernels.length === 1 ? [] : run.kernels).map((other, i) =>
            html(
                'a',
                { href: `#${i}`, 'aria-current': i === k ? 'true' : undefined },
                other.name,
                ' ',
                html('span', { class: 'faint' }, other.file.replace(/.*\//, '')),
            ),
        ),
    );
    byId('kernel').replaceChildren(
        html('h2', {}, 'Kernel ', html('code', {}, kernel.name)),
        html('p', {}, `The estimate is ${kernel.estimate}.`),
        ...kernel.advice.map(({ line, text }) =>
            html('p', { class: 'advice' }, line > 0 ? `Line ${line}: ` : '', text),
        ),
        html(
            'p',
            {},
            'The more orange a line, the more it wastes. ',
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
    for (const row of document.querySelectorAll('a.row')) row.removeAttribute('aria-current');
    document.querySelector(`a.row[data-line="${l}"]`)?.setAttribute('aria-current', 'true');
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
if (run.kernels.length > 0) {
    showPicked();
    addEventListener('hashchange', showPicked);
}

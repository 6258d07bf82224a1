// The cells of an array that one work-group touches, laid out in rows.

/** @import { Use } from './parts.js' */
import { counted, html, number, svg } from './parts.js';
import { activeLanes } from './request.js';

const CELLS_WIDTH = 448;
const ROW_LABEL = 56;

/**
 * A kernel does not say how long its rows are. The guess is the commonest long jump between the
 * starts of runs: of one request's lanes, or else of the group's cells.
 * @type {(use: Use) => number}
 */
function guessRowLength({ worst, footprint }) {
    for (const offsets of [
        activeLanes(worst).map(({ offset }) => offset),
        footprint.cells.map(([offset]) => offset),
    ]) {
        const cells = [...new Set(offsets.map((offset) => Math.floor(offset / footprint.size)))];
        const starts = cells.filter((cell, i) => i === 0 || cell !== cells[i - 1] + 1);
        const jumps = starts
            .slice(1)
            .map((start, i) => start - starts[i])
            .filter((jump) => jump >= 8);
        const votes = jumps.map((jump) => jumps.filter((other) => other === jump).length);
        if (jumps.length > 0) return jumps[votes.indexOf(Math.max(...votes))];
    }
    return 32;
}

/** @type {(use: Use, length: number) => Element} */
function drawGrid({ worst, footprint }, length) {
    const inRequest = new Set(footprint.holds_worst ? worst.offsets : []);
    const cells = footprint.cells.map(([offset, touches]) => {
        const index = Math.floor(offset / footprint.size);
        return { offset, touches, index, row: Math.floor(index / length), column: index % length };
    });
    const most = Math.max(...cells.map(({ touches }) => touches));
    // Long rows are cut down to the columns in use, and rows that are not in use are left out.
    const columns = cells.map(({ column }) => column);
    const left = length > 64 ? Math.min(...columns) : 0;
    const across = length > 64 ? Math.max(...columns) - left + 1 : length;
    const wide = Math.min(16, CELLS_WIDTH / across);
    const high = Math.max(wide, 4);

    /** @type {Map<number, number>} */
    const tops = new Map();
    const shapes = [];
    let bottom = 4;
    let labelled = -Infinity;
    for (const row of new Set(cells.map((cell) => cell.row))) {
        const top = bottom + (tops.size > 0 && !tops.has(row - 1) ? 6 : 0);
        tops.set(row, top);
        bottom = top + high;
        shapes.push(
            svg('rect', {
                class: 'untouched',
                x: ROW_LABEL,
                y: top,
                width: across * wide,
                height: high,
            }),
        );
        if (top - labelled >= 14) {
            shapes.push(svg('text', { x: 0, y: top + high / 2 + 4 }, `row ${row}`));
            labelled = top;
        }
    }
    for (const { offset, touches, index, row, column } of cells) {
        const box = {
            class: inRequest.has(offset) ? 'in-request' : 'touched',
            x: ROW_LABEL + (column - left) * wide + 0.5,
            y: (tops.get(row) ?? 0) + 0.5,
            width: Math.max(wide - 1, 1),
            height: high - 1,
            opacity: inRequest.has(offset) ? 1 : 0.25 + (0.45 * touches) / most,
        };
        shapes.push(
            svg('rect', box, svg('title', {}, `cell ${index}: ${counted(touches, 'times')}`)),
        );
    }
    const width = ROW_LABEL + CELLS_WIDTH + 2;
    const viewBox = `0 0 ${width} ${bottom + 6}`;
    return svg(
        'svg',
        { class: 'cells', role: 'img', 'aria-label': 'Cells', width, viewBox },
        ...shapes,
    );
}

/** @type {(use: Use) => Element} */
export function drawFootprint(use) {
    const { cells, group, dropped, holds_worst } = use.footprint;
    if (cells.length === 0) return html('div', {});
    const touches = cells.reduce((sum, [, times]) => sum + times, 0);
    const reuse = touches / cells.length;

    const input = /** @type {HTMLInputElement} */ (
        html('input', { type: 'number', min: 1, value: guessRowLength(use) })
    );
    const grid = html('div', { class: 'scrolls' });
    const redraw = () =>
        grid.replaceChildren(drawGrid(use, Math.max(1, Math.floor(Number(input.value)))));
    input.addEventListener('input', redraw);
    redraw();
    return html(
        'div',
        { class: 'footprint' },
        html('h3', {}, 'The whole group, over the whole kernel'),
        html(
            'p',
            {},
            `On this line, group ${group} ${use.verb} ${dropped > 0 ? 'more than ' : ''}` +
                `${counted(cells.length, 'cells')} of `,
            html('code', {}, `${use.array}[]`),
            dropped > 0
                ? '. The first are shown.'
                : reuse === 1
                  ? ', once each.'
                  : `, ${number(reuse)} times each on average.`,
            use.kind === 'global_load' && reuse >= 4
                ? ' What a group reads again and again, it could keep in local memory.'
                : '',
            holds_worst ? ' The orange cells are those of the request above.' : '',
        ),
        grid,
        html(
            'label',
            { class: 'faint' },
            'Cells in a row (a guess, which you can change): ',
            input,
        ),
    );
}

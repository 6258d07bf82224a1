// The cells of an array that one work-group touches, laid out in rows.

/** @import { Footprint, Rows, Use } from './parts.js' */
import { counted, html, number, svg } from './parts.js';
import { activeLanes } from './request.js';

const CELLS_WIDTH = 448;
const ROW_LABEL = 56;
const SHORTEST_ROW = 8; // a shorter step is likelier to pass over the members of one element

/**
 * Returns the row in which an offset lies, and its distance in bytes from that row's start.
 * @type {(rows: Rows, offset: number) => {row: number, byte: number}}
 */
function locate({ size, count, start, spacing }, offset) {
    const struct = Math.floor((offset - start) / spacing);
    const within = (offset - start) % spacing;
    return { row: struct * count + Math.floor(within / size), byte: within % size };
}

/**
 * Returns the rows that the array is declared with, unless the line also uses cells outside them,
 * as in another member of a struct.
 * @type {(footprint: Footprint) => Rows | undefined}
 */
function declaredRows({ rows, cells }) {
    if (rows === undefined) return undefined;
    const { size, count, start, spacing } = rows;
    const fits = cells.every(
        ([offset]) => offset >= start && (offset - start) % spacing < size * count,
    );
    return fits ? rows : undefined;
}

/**
 * A flat array does not say how long its rows are. The guess is the commonest long jump between
 * the starts of runs: of one request's lanes, or else of the group's cells. Without a jump, it is
 * the width of a group that has rows itself, since a tile mostly has its group's shape.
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
            .filter((jump) => jump >= SHORTEST_ROW);
        const votes = jumps.map((jump) => jumps.filter((other) => other === jump).length);
        if (jumps.length > 0) return jumps[votes.indexOf(Math.max(...votes))];
    }
    return footprint.group_width >= SHORTEST_ROW ? footprint.group_width : 32;
}

/** @type {(use: Use, rows: Rows) => Element} */
function drawGrid({ worst, footprint }, rows) {
    const length = Math.ceil(rows.size / footprint.size);
    const inRequest = new Set(footprint.holds_worst ? worst.offsets : []);
    const cells = footprint.cells.map(([offset, touches]) => {
        const index = Math.floor(offset / footprint.size);
        const { row, byte } = locate(rows, offset);
        return { offset, touches, index, row, column: Math.floor(byte / footprint.size) };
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

// The grid, and a line that says where its rows come from. A guess can be changed there.
/** @type {(use: Use) => Element[]} */
function drawCells(use) {
    const { size } = use.footprint;
    const grid = html('div', { class: 'scrolls' });
    const rows = declaredRows(use.footprint);
    if (rows !== undefined) {
        grid.append(drawGrid(use, rows));
        const length = counted(Math.ceil(rows.size / size), 'cells');
        return [grid, html('div', { class: 'faint' }, `A row has ${length}, as it is declared.`)];
    }

    const input = /** @type {HTMLInputElement} */ (
        html('input', { type: 'number', min: 1, value: guessRowLength(use) })
    );
    const redraw = () => {
        const bytes = size * Math.max(1, Math.floor(Number(input.value)));
        grid.replaceChildren(drawGrid(use, { size: bytes, count: 1, start: 0, spacing: bytes }));
    };
    input.addEventListener('input', redraw);
    redraw();
    const words = 'Cells in a row (a guess, which you can change): ';
    return [grid, html('label', { class: 'faint' }, words, input)];
}

/** @type {(use: Use) => Element} */
export function drawFootprint(use) {
    const { cells, group, dropped, holds_worst } = use.footprint;
    if (cells.length === 0) return html('div', {});
    const touches = cells.reduce((sum, [, times]) => sum + times, 0);
    const reuse = touches / cells.length;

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
        ...drawCells(use),
    );
}

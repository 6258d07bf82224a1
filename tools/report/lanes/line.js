// All that there is to show of one line of a kernel. It needs the styles of lanes.css.

/** @import { Line, Use } from './parts.js' */
import { drawFootprint } from './cells.js';
import { html, number, percent, placeOfMost, sum, wasted } from './parts.js';
import { drawRequest } from './request.js';
import { tabulate } from './totals.js';

// A few words on what a line wastes, to stand beside it in a listing. They may be none.
/** @type {(line: Line) => string} */
export function badge(line) {
    const use = line.uses[placeOfMost(line.uses.map(wasted))];
    if (use !== undefined && wasted(use) > 0)
        return `${number(use.cost / use.fewest)}\u00d7 ${use.unit}`;
    return line.active_lanes < 0.9 ? `${percent(line.active_lanes)} of lanes` : '';
}

/** @type {(line: Line) => boolean} */
export function wastesAny(line) {
    return line.active_lanes < 1 || line.uses.some((use) => wasted(use) > 0);
}

// Says so if none of a kernel's lines stands out for its waste. Otherwise it returns ''.
/** @type {(lines: Line[]) => string} */
export function describeLackOfWaste(lines) {
    if (lines.some((line) => line.waste !== undefined)) return '';
    if (lines.some(wastesAny)) return 'No line of this kernel wastes much.';
    return 'This kernel wastes nothing: each request costs the least it can, and no lane is idle.';
}

// The line to show first if none stands out for its waste: the one that costs memory most.
/** @type {(lines: Line[]) => number} */
export function placeOfWorstLine(lines) {
    return placeOfMost(lines.map((line) => sum(line.uses.map((use) => use.cost))));
}

// A button for each use, and the pictures of the one that is pressed. The buttons are never
// replaced, so they keep the focus.
/** @type {(uses: Use[]) => Element} */
function drawUses(uses) {
    const pictures = html('div', {});
    const buttons = uses.map((use) =>
        html('button', { type: 'button' }, `${use.verb} `, html('code', {}, `${use.array}[]`)),
    );
    /** @type {(place: number) => void} */
    const pick = (place) => {
        for (const [i, button] of buttons.entries())
            button.setAttribute('aria-pressed', String(i === place));
        pictures.replaceChildren(drawRequest(uses[place]), drawFootprint(uses[place]));
    };
    for (const [i, button] of buttons.entries()) button.addEventListener('click', () => pick(i));
    pick(placeOfMost(uses.map(wasted)));
    return html('div', {}, html('div', { class: 'choices' }, ...buttons), pictures);
}

/** @type {(line: Line) => Element} */
export function drawLine(line) {
    const view = html('div', { class: 'line' });
    if (line.waste !== undefined) view.append(html('p', { class: 'note' }, line.waste));
    if (line.advice !== undefined) view.append(html('p', { class: 'advice' }, line.advice));
    if (line.uses.length > 0) view.append(drawUses(line.uses));
    else view.append(html('p', {}, 'This line makes no request to global or local memory.'));
    view.append(html('h3', {}, 'This line in all'), tabulate(line));
    return view;
}

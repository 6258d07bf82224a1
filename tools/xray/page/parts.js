'use strict';
// The data's shape, and small helpers. Strings only ever become text nodes.

/**
 * @typedef {{requests: number, fewest?: number, collisions?: number, [unit: string]: any}} Tally
 * @typedef {{active_lanes: number, barriers: number, steps: number, busiest_steps: number,
 *     mean_steps: number, global_bytes: number, flops: number, flops_per_byte: number}} Work
 * @typedef {{offsets: (number|null)[], group: number, first_item: number, size: number,
 *     cost: number, fewest: number}} WarpRequest
 * @typedef {{cells: [number, number][], group: number, size: number, dropped: number,
 *     holds_worst: boolean}} Footprint
 * @typedef {{kind: string, verb: string, unit: string, array: string, cost: number, fewest: number,
 *     worst: WarpRequest, footprint: Footprint}} Use
 * @typedef {Work & {file: string, line: number, text: string, listing?: number, uses: Use[],
 *     waste?: string, advice?: string}} Line
 * @typedef {{file: string, first_line: number, lines: string[]}} Listing
 * @typedef {Work & {name: string, file: string, launches: number, items: number,
 *     listings: Listing[], lines: Line[], worst_line?: number, estimate: string,
 *     advice: {line: number, text: string}[]}} Kernel
 * @typedef {{kind: string, file: string|null, line: number, text: string, items?: string[],
 *     other_line?: number, cell?: string}} Finding
 * @typedef {{command: string, warp: number, coverage: string, findings: Finding[], notes:
 * Finding[], kernels: Kernel[], worst_kernel: number}} Run
 * @typedef {Node|string} Child
 * @typedef {Record<string, string|number|undefined>} Attributes
 */

/** @type {(element: Element, attributes: Attributes, children: Child[]) => Element} */
function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes))
        if (value !== undefined)
            element.setAttribute(name, String(value));
    element.append(...children);
    return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => Element} */
function html(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => Element} */
function svg(tag, attributes, ...children) {
    return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @type {(value: number) => string} */
function number(value) {
    return value.toLocaleString('en-US', {maximumFractionDigits: value < 100 ? 1 : 0});
}

// "1 sector", "2 sectors".
/** @type {(count: number, plural: string) => string} */
function counted(count, plural) {
    return `${number(count)} ${count === 1 ? plural.replace(/(?<=ss|ch)es$|s$/, '') : plural}`;
}

/** @type {(count: number) => number[]} */
function upTo(count) {
    return [...Array(count).keys()];
}

/** @type {(share: number) => string} */
const percent = share => `${Math.round(100 * share)}%`;

/** @type {(use: Use) => number} */
const wasted = use => use.cost - use.fewest;

/** @type {(values: number[]) => number} */
const sum = values => values.reduce((a, b) => a + b, 0);

/** @type {(values: number[]) => number} */
const placeOfMost = values => values.reduce((best, value, i) => value > values[best] ? i : best, 0);

/** @type {(href: string, isPicked: boolean) => Attributes} */
const link = (href, isPicked) => ({href, 'aria-current': isPicked ? 'true' : undefined});

// The shape of the data that line_json.c makes, and small helpers.
// Strings only ever become text nodes.

/**
 * @typedef {'global_load'|'global_store'|'local_load'|'local_store'|'constant_load'|
 *     'global_atomic'|'local_atomic'} AccessKind
 * @typedef {Record<string, number>} Tally Its keys are `requests`, `bytes`, the unit of its cost,
 *     and either `fewest` or `collisions`.
 * @typedef {Record<AccessKind, Tally> & {active_lanes: number, barriers: number, steps: number,
 *     busiest_steps: number, mean_steps: number, global_bytes: number, flops: number,
 *     flops_per_byte: number}} Work
 * @typedef {{offsets: (number|null)[], group: number, first_item: number, size: number,
 *     cost: number, fewest: number}} WarpRequest
 * @typedef {{size: number, count: number, start: number, spacing: number}} Rows
 * @typedef {{cells: [number, number][], group: number, size: number, dropped: number,
 *     rows?: Rows, group_width: number, holds_worst: boolean}} Footprint
 * @typedef {{kind: AccessKind, verb: string, unit: string, array: string, cost: number,
 *     fewest: number, worst: WarpRequest, footprint: Footprint}} Use
 * @typedef {Work & {file: string, line: number, text: string, uses: Use[], waste?: string,
 *     advice?: string}} Line
 * @typedef {Node|string} Child
 * @typedef {Record<string, string|number|undefined>} Attributes
 */

/** @type {(element: Element, attributes: Attributes, children: Child[]) => Element} */
export function fill(element, attributes, children) {
    for (const [name, value] of Object.entries(attributes))
        if (value !== undefined) element.setAttribute(name, String(value));
    element.append(...children);
    return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => Element} */
export function html(tag, attributes, ...children) {
    return fill(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => Element} */
export function svg(tag, attributes, ...children) {
    return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** @type {(value: number) => string} */
export function number(value) {
    return value.toLocaleString('en-US', { maximumFractionDigits: value < 100 ? 1 : 0 });
}

// "1 sector", "2 sectors".
/** @type {(count: number, plural: string) => string} */
export function counted(count, plural) {
    return `${number(count)} ${count === 1 ? plural.replace(/(?<=ss|ch)es$|s$/, '') : plural}`;
}

/** @type {(count: number) => number[]} */
export function upTo(count) {
    return [...Array(count).keys()];
}

/** @type {(share: number) => string} */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @type {(use: Use) => number} */
export const wasted = (use) => use.cost - use.fewest;

/** @type {(values: number[]) => number} */
export const sum = (values) => values.reduce((a, b) => a + b, 0);

/** @type {(values: number[]) => number} */
export const placeOfMost = (values) =>
    values.reduce((best, value, i) => (value > values[best] ? i : best), 0);

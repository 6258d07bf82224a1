// The counts of a line or a kernel, as a table.

/** @import { AccessKind, Work } from './parts.js' */
import { counted, html, number, percent } from './parts.js';

/** @type {[AccessKind, string][]} */
const KINDS = [
    ['global_load', 'sectors'],
    ['global_store', 'sectors'],
    ['local_load', 'passes'],
    ['local_store', 'passes'],
    ['constant_load', 'addresses'],
    ['global_atomic', 'operations'],
    ['local_atomic', 'operations'],
];

/** @type {(work: Work) => Element} */
export function tabulate(work) {
    const rows = KINDS.flatMap(([kind, unit]) => {
        const tally = work[kind];
        const against =
            tally.fewest === undefined
                ? `${number(tally.collisions)} collide`
                : `fewest: ${number(tally.fewest)}`;
        return tally.requests === 0
            ? []
            : [
                  [
                      `${kind.replace('_', ' ')}s`,
                      `${counted(tally.requests, 'requests')}, ${counted(tally[unit], unit)} (${against})`,
                  ],
              ];
    });
    rows.push(
        ['active lanes', percent(work.active_lanes)],
        [
            'steps',
            `${number(work.busiest_steps)} for the busiest item; the mean is ${number(work.mean_steps)}`,
        ],
    );
    if (work.barriers > 0)
        rows.push(['barriers', `${number(work.barriers)}, in all groups together`]);
    if (work.flops + work.global_bytes > 0)
        rows.push([
            'work',
            `${counted(work.flops, 'float operations')}, ` +
                `${counted(work.global_bytes, 'bytes')} of global memory`,
        ]);
    return html(
        'table',
        {},
        ...rows.map(([name, value]) => html('tr', {}, html('th', {}, name), html('td', {}, value))),
    );
}

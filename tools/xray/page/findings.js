// The faults.

/** @import { Child } from '../../report/lanes/parts.js' */
import { html } from '../../report/lanes/parts.js';

/**
 * @typedef {{kind: string, file: string|null, line: number, text: string, items?: string[],
 *     other_line?: number, cell?: string}} Finding
 */

/** @type {(finding: Finding) => Child[]} */
function drawRace({ items, line, other_line, cell }) {
    if (items === undefined) return [];
    /** @type {(deed: string, at?: number) => Element} */
    const item = (deed, at) => html('div', {}, deed, html('small', {}, at ? `on line ${at}` : ''));
    return [
        html(
            'div',
            { class: 'race' },
            item(items[0], line),
            html('b', {}, '\u2192'),
            html('div', { class: 'cell' }, 'one cell', html('small', {}, cell ?? '')),
            html('b', {}, '\u2190'),
            item(items[1], other_line),
        ),
    ];
}

/** @type {(finding: Finding) => Element} */
export function drawFinding(finding) {
    const heading = finding.kind + (finding.file ? ` in ${finding.file}:${finding.line}` : '');
    return html(
        'div',
        { class: 'finding' },
        html('h3', {}, heading),
        ...drawRace(finding),
        html('pre', {}, finding.text),
    );
}

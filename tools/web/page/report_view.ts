// Draws a report: its words, its pictures, and xray's view of the lanes.
import { badge, drawLine, placeOfWorstLine } from '../../report/lanes/line.js';
import { html } from '../../report/lanes/parts.js';
import type { Lanes, Picture, Report } from '../messages.ts';
import { SCRIPT_URL } from './runner.ts';

function drawPicture({ name, width, colours }: Picture): Element {
    const height = colours.length / width;
    const image = new ImageData(width, height);
    for (const [i, colour] of colours.entries()) {
        image.data.set([colour >> 16, (colour >> 8) & 0xff, colour & 0xff, 0xff], 4 * i);
    }
    const canvas = html('canvas', {
        width,
        height,
        role: 'img',
        'aria-label': `The ${name} picture`,
    });
    (canvas as HTMLCanvasElement).getContext('2d')?.putImageData(image, 0, 0);
    return html('figure', {}, canvas, html('figcaption', {}, name));
}

// A line that the feedback quotes comes first, if it touches memory.
function chooseLine({ lines }: Lanes, quotedLines: number[]): number {
    const quoted = lines.findIndex(
        ({ line, uses }) => quotedLines.includes(line) && uses.length > 0,
    );
    return quoted >= 0 ? quoted : placeOfWorstLine(lines);
}

function drawLanes(lanes: Lanes, quotedLines: number[], source: string): Element {
    const sourceLines = source.split('\n');
    const choices = lanes.lines.map((line) => {
        const waste = badge(line) === '' ? '' : ` (${badge(line)})`;
        const text = sourceLines[line.line - 1]?.trim() ?? '';
        return html('option', {}, `${line.line}${waste}: ${text}`);
    });
    const select = html('select', {}, ...choices) as HTMLSelectElement;
    select.selectedIndex = chooseLine(lanes, quotedLines);

    // xray's styles and the site's must not meet.
    const view = html('div', { class: 'lane-view' });
    const shadow = view.attachShadow({ mode: 'open' });
    const drawing = html('div', {});
    const href = new URL('lanes.css', SCRIPT_URL).href;
    shadow.append(html('link', { rel: 'stylesheet', href }), drawing);
    // The advice is left to the report's words, which know the task and the kernel's faults.
    const redraw = () => {
        const line = lanes.lines[select.selectedIndex];
        drawing.replaceChildren(drawLine({ ...line, waste: undefined, advice: undefined }));
    };
    select.addEventListener('change', redraw);
    redraw();
    return html(
        'section',
        { class: 'lanes', 'aria-label': 'The lanes' },
        html('p', {}, html('b', {}, 'What a warp does'), ` (${lanes.label})`),
        html('label', {}, 'Line ', select),
        view,
    );
}

/** `source` is the text that the report is about. */
export function drawReport(report: Report, source: string): Element[] {
    const { text, pictures, lanes, quotedLines } = report;
    const words = html('div', { class: 'words' });
    words.append(html('pre', { class: `feedback ${report.outcome}`, tabindex: 0 }, text));
    if (pictures !== undefined) {
        words.append(
            html('div', { class: 'pictures' }, ...pictures.map(drawPicture)),
            html('p', {}, 'Magenta means never written, or NaN.'),
        );
    }
    if (lanes === undefined || lanes.lines.length === 0) return [words];
    return [words, drawLanes(lanes, quotedLines, source)];
}

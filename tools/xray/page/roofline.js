// A kernel's place on the roofline.

/** @import { Child, Work } from '../../report/lanes/parts.js' */
import { html, svg } from '../../report/lanes/parts.js';

/** @type {(kernel: Work) => Child[]} */
export function drawRoofline({ flops_per_byte }) {
    if (flops_per_byte === 0) return [];
    const corner = 20; // about where day 5 finds it on a GPU
    /** @type {(intensity: number) => [number, number]} */
    const point = (intensity) => [
        170 + 80 * Math.log10(intensity),
        30 + 28 * Math.max(0, Math.log10(corner / intensity)),
    ];
    const [x, y] = point(Math.min(Math.max(flops_per_byte, 0.02), 300));
    const figure = flops_per_byte.toPrecision(flops_per_byte < 100 ? 2 : 4);
    return [
        html('h3', {}, 'On the roofline'),
        svg(
            'svg',
            {
                class: 'roofline',
                width: 380,
                viewBox: '0 0 380 135',
                role: 'img',
                'aria-label': 'The roofline',
            },
            svg('path', { d: `M${point(0.01)} L${point(corner)} L${point(400)}` }),
            svg('text', { class: 'faint', x: 110, y: 112 }, 'memory is the limit'),
            svg('text', { class: 'faint', x: 255, y: 55 }, 'arithmetic is the limit'),
            svg('circle', { cx: x, cy: y, r: 6 }),
            svg(
                'text',
                { x: Math.min(Math.max(x - 12, 50), 325), y: y - 19, 'text-anchor': 'middle' },
                `${figure} FLOP/byte`,
            ),
        ),
        html(
            'p',
            {},
            `The kernel does ${figure} float operations for each byte of global memory `,
            `that it asks for. A GPU needs about ${corner} to keep its arithmetic busy. `,
            'Its caches help with bytes that are asked for twice.',
        ),
    ];
}

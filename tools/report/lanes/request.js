// One request: its lanes, and the sectors, banks or addresses that they hit.

/** @import { Child, Use, WarpRequest } from './parts.js' */
import { counted, fill, html, number, upTo } from './parts.js';

const SECTOR = 32;
const WORD = 4;
const BANKS = 32;

/** @type {(request: WarpRequest) => {lane: number, offset: number}[]} */
export function activeLanes(request) {
    return request.offsets.flatMap((offset, lane) => (offset === null ? [] : [{ lane, offset }]));
}

// The lanes that use a word of memory.
/** @type {(request: WarpRequest, word: number) => number[]} */
function lanesOfWord(request, word) {
    return activeLanes(request)
        .filter(({ offset }) => offset < (word + 1) * WORD && offset + request.size > word * WORD)
        .map(({ lane }) => lane);
}

// A box for some lanes, in the colour of a piece.
/** @type {(lanes: number[], piece: number) => Element} */
function usedBox(lanes, piece) {
    const attributes = {
        class: 'used',
        style: `--hue: ${(210 + piece * 137.5) % 360}`,
        title: `lane${lanes.length > 1 ? 's' : ''} ${lanes.join(', ')}`,
        'data-lanes': lanes.join(' '),
    };
    return html('span', attributes, lanes.length > 1 ? '+' : String(lanes[0]));
}

/** @type {(request: WarpRequest, pieceOf: (offset: number) => number) => Element} */
function drawLanes(request, pieceOf) {
    const boxes = request.offsets.map((offset, lane) => {
        if (offset === null) return html('span', { title: `lane ${lane} is idle` }, String(lane));
        return fill(
            usedBox([lane], pieceOf(offset)),
            { title: `lane ${lane}: byte ${offset}` },
            [],
        );
    });
    return html('div', { class: 'lanes' }, ...boxes);
}

/** @type {(request: WarpRequest, bytes: number) => number[]} */
function distinctPieces(request, bytes) {
    const pieces = activeLanes(request).map(({ offset }) => Math.floor(offset / bytes));
    return [...new Set(pieces)].sort((a, b) => a - b);
}

/** @type {(use: Use) => Child[]} */
function drawSectors({ worst, array }) {
    const sectors = distinctPieces(worst, SECTOR);
    const boxes = sectors.map((sector, piece) => {
        const words = upTo(SECTOR / WORD).map((i) =>
            lanesOfWord(worst, (sector * SECTOR) / WORD + i),
        );
        return html(
            'div',
            { class: 'sector' },
            html('small', {}, `from byte ${number(sector * SECTOR)}`),
            ...words.map((lanes) => (lanes.length > 0 ? usedBox(lanes, piece) : html('span', {}))),
        );
    });
    return [
        drawLanes(worst, (offset) => sectors.indexOf(Math.floor(offset / SECTOR))),
        html(
            'p',
            {},
            `Global memory moves whole sectors of 32 bytes. These are the sectors of `,
            html('code', {}, `${array}[]`),
            ' that the lanes hit. A box is 4 bytes, and shows the lane ' +
                'that uses it, or + for several. ' +
                'Striped boxes move too, though no lane asked for them.',
        ),
        html('div', { class: 'sectors' }, ...boxes),
    ];
}

/** @type {(use: Use) => Child[]} */
function drawBanks({ worst }) {
    const width = Math.max(1, worst.size / WORD);
    const words = distinctPieces(worst, width * WORD).flatMap((piece) =>
        upTo(width).map((i) => piece * width + i),
    );
    const queues = upTo(BANKS).map((bank) => words.filter((word) => word % BANKS === bank));
    const rows = upTo(Math.max(...queues.map((queue) => queue.length))).flatMap((place) => [
        html('small', {}, String(place + 1)),
        ...queues.map((queue, bank) =>
            place < queue.length
                ? usedBox(lanesOfWord(worst, queue[place]), Math.floor(bank / width))
                : html('span', {}),
        ),
    ]);
    return [
        drawLanes(worst, (offset) => Math.floor(((offset / WORD) % BANKS) / width)),
        html(
            'p',
            {},
            'Local memory has 32 banks, the columns below. In one pass each bank serves ' +
                'one word of 4 bytes, so the words of one bank queue up. A box shows the ' +
                'lane that wants the word, or + for several.' +
                (width > 1
                    ? ' Accesses this wide are also served only a part of the warp at a time.'
                    : ''),
        ),
        html(
            'div',
            { class: 'scrolls' },
            html(
                'div',
                { class: 'banks' },
                html('small', {}, 'bank'),
                ...upTo(BANKS).map((bank) => html('small', {}, String(bank))),
                ...rows,
            ),
        ),
    ];
}

/** @type {(use: Use) => Child[]} */
function drawAddresses({ worst, kind }) {
    const addresses = distinctPieces(worst, worst.size);
    return [
        drawLanes(worst, (offset) => addresses.indexOf(Math.floor(offset / worst.size))),
        html(
            'p',
            {},
            'Lanes of one colour use one address. ' +
                (kind === 'constant_load'
                    ? 'Constant memory serves one address at a time, to all lanes that want it.'
                    : 'Their atomics collide: they have to take effect one after another.'),
        ),
    ];
}

// Pointing at a lane lights up its memory, and the other way round.
/** @type {(figure: Element, event: Event) => void} */
function lightUp(figure, event) {
    /** @type {(element: Element) => string[]} */
    const lanesOf = (element) => element.getAttribute('data-lanes')?.split(' ') ?? [];
    const lanes = lanesOf(/** @type {Element} */ (event.target));
    for (const box of figure.querySelectorAll('.used'))
        box.classList.toggle(
            'lit',
            lanesOf(box).some((lane) => lanes.includes(lane)),
        );
}

/** @type {(use: Use) => Element} */
export function drawRequest(use) {
    const { worst } = use;
    const active = activeLanes(worst);
    const draw = /^global_(load|store)/.test(use.kind)
        ? drawSectors
        : /^local_(load|store)/.test(use.kind)
          ? drawBanks
          : drawAddresses;
    const isWasteful = worst.cost > worst.fewest;
    const figure = html(
        'div',
        { class: 'request' },
        html(
            'h3',
            {},
            isWasteful ? 'One warp, at its worst request' : 'One warp, at one of its requests',
        ),
        html(
            'p',
            {},
            `Each active lane ${use.verb} ${counted(worst.size, 'bytes')}. That takes `,
            html('b', {}, counted(worst.cost, use.unit)),
            isWasteful ? `, where ${worst.fewest} would do.` : ', the fewest there can be.',
        ),
        html(
            'div',
            { class: 'faint' },
            `The lanes; lane 0 is item ${worst.first_item} of group ${worst.group}.` +
                (active.length < worst.offsets.length ? ' The dashed ones are idle.' : ''),
        ),
        ...draw(use),
    );
    figure.addEventListener('pointerover', (event) => lightUp(figure, event));
    return figure;
}

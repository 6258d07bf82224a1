// What the course adds to Marp. In a deck, each heading starts a slide, and a comment is a speaker
// note. A slide of the class `question` asks the room, and the next has the class `answer`.
const fs = require('node:fs');
const path = require('node:path');

// The comments that docs/scripts/pages.sh reads are no speaker notes.
function dropListingMarkers(state) {
    state.tokens = state.tokens.filter(
        (token) => !(token.type === 'marpit_comment' && token.content.startsWith('listing ')),
    );
}

// The presenter's window would keep the line breaks of a note's source.
function joinNoteLines(state) {
    for (const token of state.tokens.filter((block) => block.type === 'marpit_comment')) {
        token.content = token.content.replaceAll('\n', ' ');
    }
}

// Puts each figure into the page, so that a deck is one file that works anywhere.
function embedFigures(state) {
    for (const token of state.tokens.flatMap((block) => block.children ?? [])) {
        if (token.type === 'image') {
            const file = path.resolve(__dirname, token.attrGet('src'));
            const format = file.endsWith('.svg') ? 'svg+xml' : path.extname(file).slice(1);
            token.attrSet('src', `data:image/${format};base64,${fs.readFileSync(file, 'base64')}`);
        }
    }
}

// Tells the theme how wide each listing is, so that it can choose the largest type that fits.
function measureListings(state) {
    for (const token of state.tokens.filter((block) => block.type === 'fence')) {
        const columns = Math.max(...token.content.split('\n').map((line) => line.length));
        token.attrSet('style', `--columns: ${columns}`);
    }
}

module.exports = {
    engine: ({ marp }) =>
        marp.use(({ core }) => {
            core.ruler.after('block', 'drop_listing_markers', dropListingMarkers);
            core.ruler.after('block', 'join_note_lines', joinNoteLines);
            core.ruler.push('embed_figures', embedFigures);
            core.ruler.push('measure_listings', measureListings);
        }),
    lang: 'en',
    theme: path.join(__dirname, 'theme.css'),
    options: {
        headingDivider: 2,
        markdown: { breaks: false },
        // Marp would fetch pictures and fonts for these two from another host.
        emoji: { shortcode: false, unicode: false },
        math: false,
    },
};

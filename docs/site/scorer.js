/// <reference path="sphinx.d.ts" />
// Ranks the search's results. A definition of what was asked for comes first, and a lesson comes
// before any other page that matches as well.

/**
 * Returns the stems of the words and numbers in a text.
 * @param {string} text
 */
function stemsOf(text) {
    const stemmer = new Stemmer();
    const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
    return words.map((word) => stemmer.stemWord(word));
}

/**
 * Returns the share of a name's words that the query has, from 0 to 1.
 * @param {string} name
 */
function shareInQuery(name) {
    const query = stemsOf(new URLSearchParams(location.search).get('q') ?? '');
    const stems = stemsOf(name);
    return stems.filter((stem) => query.includes(stem)).length / stems.length;
}

/**
 * Returns the score of a term, or of an error, which has two names: "CL_INVALID_VALUE (-30)".
 * A whole name beats any heading, which gets up to 100. Half a name is worth about one word of a
 * heading, and a third is worth less than a word in the text.
 * @param {string} title
 */
function definitionScore(title) {
    const share = Math.max(...title.split('(').map(shareInQuery));
    return 200 * share ** 4;
}

// biome-ignore lint/correctness/noUnusedVariables: Sphinx's search reads it.
var Scorer = {
    // These are Sphinx's own scores for a word in a heading and in the text.
    title: 15,
    partialTitle: 7,
    term: 5,
    partialTerm: 2,
    objPrio: {},

    /**
     * Only a definition has a description. Of two lessons that tie, the earlier comes first.
     * @param {[string, string, string, string | null, number]} result
     */
    score([page, title, _anchor, description, sphinxScore]) {
        const score = description ? definitionScore(title) : sphinxScore;
        const day = page.match(/^day(\d+)\w*\/index$/);
        return day ? score * (2 - Number(day[1]) / 100) : score;
    },
};

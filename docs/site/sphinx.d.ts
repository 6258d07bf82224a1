// What our scripts use of Sphinx's search page.

declare const Search: { htmlToText: (html: string) => string };

declare class Stemmer {
    stemWord(word: string): string;
}

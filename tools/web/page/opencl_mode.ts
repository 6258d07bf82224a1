// Colours and indents OpenCL C.
import { StreamLanguage, type StringStream } from '@codemirror/language';
import { clike } from '@codemirror/legacy-modes/mode/clike';

const BLOCK_KEYWORDS = 'case do else for if struct switch while'.split(' ');
const KEYWORDS =
    'break const continue default enum inline restrict return sizeof static typedef union volatile'.split(
        ' ',
    );
const QUALIFIERS = 'constant global kernel local private read_only write_only'.split(' ');
const NUMBERS = 'char uchar short ushort int uint long ulong half float double'.split(' ');
const WIDTHS = ['', '2', '3', '4', '8', '16'];
const OTHER_TYPES = 'bool signed size_t unsigned void'.split(' ');

function wordSet(words: string[]): Record<string, boolean> {
    return Object.fromEntries(words.map((word) => [word, true]));
}

function skipDirective(stream: StringStream): string {
    stream.eatWhile(/\w/);
    return 'meta';
}

export const openclMode = StreamLanguage.define(
    clike({
        name: 'opencl',
        blockKeywords: wordSet(BLOCK_KEYWORDS),
        keywords: wordSet([
            ...BLOCK_KEYWORDS,
            ...KEYWORDS,
            ...QUALIFIERS.flatMap((word) => [word, `__${word}`]),
        ]),
        types: wordSet([
            ...NUMBERS.flatMap((type) => WIDTHS.map((width) => type + width)),
            ...OTHER_TYPES,
        ]),
        hooks: { '#': skipDirective },
    }),
);

package io.snowmig.lex;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A word or a quoted name, and its key. Recent ones are shared, since the trees of an estate hold the same names millions of times. */
record Word(String text, String key) {
    /** Threads may overwrite each other's entries, which costs a copy and nothing more. */
    private static final @Nullable Word[] RECENT = new Word[1 << 15];

    static Word of(String source, int start, int end) {
        int hash = 0;
        int seen = 0;
        for (int i = start; i < end; i++) {
            char c = source.charAt(i);
            hash = 31 * hash + c;
            seen |= c;
        }
        int slot = (hash ^ hash >>> 15) & (RECENT.length - 1);
        Word word = RECENT[slot];
        if (word == null || word.text.length() != end - start || !source.startsWith(word.text, start)) {
            String text = source.substring(start, end);
            // Every keyword is ASCII, and some other letters have an ASCII upper case.
            word = new Word(text, seen < 128 ? text.toUpperCase(Locale.ROOT) : text);
            RECENT[slot] = word;
        }
        return word;
    }
}

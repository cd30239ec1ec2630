package io.snowmig.diagnostic;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The text of one input file, or of a piece of it that starts at {@code firstLine}. */
public final class SourceFile {
    public static final SourceFile NONE = new SourceFile("", "");

    private final String path;
    private final String text;
    private final int firstLine;
    private volatile int @Nullable [] lineStarts;

    public SourceFile(String path, String text) {
        this(path, text, 1);
    }

    public SourceFile(String path, String text, int firstLine) {
        this.path = path;
        this.text = text;
        this.firstLine = firstLine;
    }

    /** The path as it is shown to the user. */
    public String path() {
        return path;
    }

    public String text() {
        return text;
    }

    public int line(int offset) {
        return firstLine + (offset == 0 ? 0 : lineIndex(offset));
    }

    public int column(int offset) {
        return offset - lineStarts()[lineIndex(offset)] + 1;
    }

    public String lineText(int offset) {
        int[] starts = lineStarts();
        int index = lineIndex(offset);
        return text.substring(starts[index], index + 1 < starts.length ? starts[index + 1] : text.length())
                .stripTrailing();
    }

    private int lineIndex(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return found >= 0 ? found : -found - 2;
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            IntStream.Builder found = IntStream.builder().add(0);
            for (int i = 0; i < text.length(); i++) {
                char c = text.charAt(i);
                if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
                    found.add(i + 1);
                }
            }
            starts = found.build().toArray();
            lineStarts = starts;
        }
        return starts;
    }
}

package io.snowmig.value;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows that are streamed, and can be read any number of times. */
@FunctionalInterface
public interface RowSource {
    RowSource EMPTY = action -> {};

    /** The most rows of a small source. */
    int FEW_ROWS = 1000;

    /** About the most characters of a small source. */
    int FEW_CHARACTERS = 100_000;

    void forEach(Consumer<List<@Nullable Object>> action);

    /** Whether it is known to be small without asking a server. It is a hint, on which no result may depend. */
    default boolean isSmall() {
        return false;
    }
}

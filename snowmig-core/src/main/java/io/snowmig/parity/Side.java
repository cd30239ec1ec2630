package io.snowmig.parity;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One side of a comparison. A failure to read it is thrown unchecked. */
interface Side {
    int SAMPLE_ROWS = 1000;

    /** @param columns the figures of each column, for people: they decide nothing */
    record Summary(Digest digest, List<ColumnProfile.Figures> columns) {}

    /** @param values in their normal form */
    record Row(int bucket, long hash, List<@Nullable Object> values) {}

    /** One scan. */
    Summary summary();

    /** One scan at most. What the summary knows of the rows may spare a part of it. */
    void forEachIn(Summary summary, List<Integer> buckets, Consumer<Row> action);

    /** Rows from all over it, which takes no scan of a large side. It is asked for after the summary has counted them. */
    List<Row> sample(long rows);
}

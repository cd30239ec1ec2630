package io.snowmig.parity;

import io.snowmig.extract.ExtractWriter;
import io.snowmig.result.ModelColumn;
import io.snowmig.type.SqlType;
import io.snowmig.type.TypeKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Rows of the source that are saved for people to read, each with what became of it. They are those with the least
 * hashes: as good as drawn by lot, yet the same in whatever order they come.
 */
final class Sample {
    /** Rows of long texts make the sample smaller. */
    private static final long MOST_CHARACTERS = 4_000_000;

    private static final ModelColumn OUTCOME =
            new ModelColumn("(in the target)", "", SqlType.sized(TypeKind.VARCHAR, SqlType.MAX), Set.of());

    /** The row that would be the first to go is at the head. */
    private final PriorityQueue<Side.Row> rows =
            new PriorityQueue<>(Comparator.comparingLong(Side.Row::hash).reversed());

    private long characters;
    private long leastDropped = Long.MAX_VALUE;

    void offer(Side.Row row) {
        if (row.hash() >= leastDropped) {
            return;
        }
        rows.add(row);
        characters += RowCodec.size(row.values());
        while (rows.size() > Side.SAMPLE_ROWS || (characters > MOST_CHARACTERS && rows.size() > 1)) {
            Side.Row dropped = rows.remove();
            characters -= RowCodec.size(dropped.values());
            leastDropped = dropped.hash();
        }
    }

    List<Side.Row> rows() {
        return List.copyOf(rows);
    }

    static void write(
            Path folder, String name, Layout layout, List<Side.Row> rows, Function<Side.Row, String> outcome) {
        List<ModelColumn> columns = new ArrayList<>(List.of(OUTCOME));
        layout.columns().forEach(column -> columns.add(new ModelColumn(column.label(), "", column.type(), Set.of())));
        ExtractWriter.write(
                folder,
                name,
                columns,
                action -> rows.stream()
                        .sorted(Comparator.comparing(
                                Side.Row::values, ValueOrder.by(layout.key().isEmpty() ? layout.all() : layout.key())))
                        .forEach(row -> {
                            List<@Nullable Object> line = new ArrayList<>(row.values());
                            line.add(0, outcome.apply(row));
                            action.accept(line);
                        }));
    }
}
